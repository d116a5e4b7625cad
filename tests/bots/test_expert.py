from concurrent.futures import ThreadPoolExecutor
from itertools import combinations_with_replacement

import pytest

import spurv
from spurv import Game, Hand, Rules
from spurv.analysis.position import imagined_view
from spurv.bots.expert.judge import Judge
from spurv.bots.expert.network import shipped_model
from spurv.bots.expert.ways import EVEN, Tally
from tests.bots.test_bots import MISTAKES, hands_played
from tests.game.staging import EAST, SOUTH, WEST, dealt, play


def expert(game, player):
    return str(spurv.bots.load("expert")(game.view(player)))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("book", "options"),
    [
        ("classical", {"limit": 2}),
        ("classical", {"players": 2, "limit": None, "winner.doubles.no_chows": 20}),
        ("classical", {"discard_paid_by": "giver", "seven_pairs_distinct": False}),
        ("national", {"players": 3, "sets_to_win": 3, "points.bonus_tile": 1_000_000}),
        ("xmj", {"bonus_tiles": False, "ruin": 32}),
    ],
)
def test_it_makes_no_mistakes_under_any_rules_whatever_the_others_do(book, options):
    rules = Rules.load(book, mistakes=True, hands=1, **options)
    for game in hands_played(["expert", "steady", "random", "casual"], rules):
        assert not MISTAKES & {event.type for event in game.events if event.player == 0}
        assert game.result.offender != 0


def test_threads_that_share_it_get_the_same_moves():
    bot, views = spurv.bots.load("expert", seed=1), []
    for seed in range(8):
        game = Game(seed=seed)
        game.deal()
        views.append(game.view(EAST))
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(bot, views)) == list(map(spurv.bots.load("expert"), views))


def test_it_takes_a_win():
    game = dealt(east="4m ...", south="23m456789p12355s")
    play(game, east="discard 4m")
    assert expert(game, SOUTH) == "win"


def test_it_gives_up_a_cheap_discard_for_a_doubled_draw_only_while_there_is_time():
    hand, offer = Hand.parse("23m456789p12355s"), spurv.Tile.parse("4m")
    for tiles_left, answer in (75, "pass"), (20, "win"):
        view = imagined_view(hand, Rules.load(), seat="S", offer=offer, tiles_left=tiles_left)
        assert str(spurv.bots.load("expert")(view)) == answer


def test_it_gets_ready():
    assert expert(dealt(east="23m456789p12355s4z"), EAST) == "discard 4z"


def test_it_pungs_dragons():
    game = dealt(east="7z ...", west="239m4569p1258s77z")
    play(game, east="discard 7z")
    assert expert(game, WEST) == "pung 7z"


def test_it_plays_for_seven_pairs_only_where_they_win():
    for seven_pairs, answer in (True, "pass"), (False, "pung 2m"):
        game = dealt(east="2m ...", west="2299m1188p559s34z", seven_pairs=seven_pairs)
        play(game, east="discard 2m")
        assert expert(game, WEST) == answer


def test_it_breaks_up_a_cheap_hand_for_one_suit_only_where_that_pays():
    hand = "45m112334567899s"
    assert expert(dealt(east=hand), EAST) in ("discard 4m", "discard 5m")
    plain = {"winner.doubles.long_row": 0, "winner.doubles.one_suit_with_honours": 0}
    assert expert(dealt(east=hand, **plain), EAST) == "discard 1s"


def test_it_adds_to_its_score_with_a_kong():
    assert expert(dealt(east="9999m456p23s1157z9p"), EAST) == "kong 9m"


def test_it_foresees_which_unseen_tiles_the_rivals_hold():
    steady, misses, even_misses = spurv.bots.load("steady"), 0.0, 0.0
    for seed in range(60):
        game = Game(seed=seed)
        game.deal()
        while game.to_act and game.view(EAST).tiles_left > 55:
            game.act(game.to_act[0], steady(game.view(game.to_act[0])))
        flow = Judge(game.view(EAST), shipped_model()).flow
        held = [tile.kind for rival in (1, 2, 3) for tile in game.view(rival).hand.concealed]
        share = 1 - len(held) / sum(flow.unseen)
        for kind, copies in enumerate(flow.unseen if game.to_act else ()):
            in_wall = copies - held.count(kind)
            misses += (copies * share * flow.in_wall[kind] - in_wall) ** 2
            even_misses += (copies * share - in_wall) ** 2
    assert misses < 0.9 * even_misses


def test_the_ways_of_a_suit_are_those_that_can_be_listed():
    """With nothing unseen, a way has weight 1 if its tiles are held, and else none."""
    groups = [(k, k + 1, k + 2) for k in range(7)] + [(k, k, k) for k in range(9)]
    for text in "1112345678999m", "22334455m", "1233345577m":
        counts = Hand.parse(text)._counts
        ways = Tally([0] * 34, [1.0] * 34, [1.0] * 34).ways(counts, 0, EVEN, True)
        for sets in range(4):
            hands = [
                [kind for group in chosen for kind in group] + [pair, pair]
                for chosen in combinations_with_replacement(groups, sets)
                for pair in range(9)
            ]
            held = sum(all(hand.count(k) <= counts.count(k) for k in hand) for hand in hands)
            assert ways.finished(sets) == held
