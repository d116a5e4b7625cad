import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations_with_replacement
from pathlib import Path
from statistics import fmean

import pytest

import spurv
from spurv import Game, Hand, Rules
from spurv.analysis.hints import rank_moves
from spurv.analysis.position import imagined_view
from spurv.analysis.review import judge_decision
from spurv.bots.expert.judge import Judge
from spurv.bots.expert.network import Model, shipped_model, weights_path
from spurv.bots.expert.ways import EVEN, USUAL, Tally
from spurv.game.deals import Deal
from spurv.game.public_state import History
from spurv.game.view import View, own_counts
from spurv.tiles.kinds import NO_TILE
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
        ("german", {"players": 3, "discard_paid_by": "giver_double"}),
        ("british", {"players": 2, "minimum_doubles": 2}),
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


def ranked(hand, rules=None, **table):
    return rank_moves(imagined_view(Hand.parse(hand), rules or Rules.load(), seat="S", **table))


def aims(move):
    return [list(reason.values["patterns"]) for reason in move.reasons if reason.code == "aims_for"]


def test_it_sees_a_limit_hand_coming_where_the_rules_have_it():
    hand = "99m58p1199s [111p] [111m]"
    assert aims(ranked(hand)[0]) == [["heads_and_tails"]]
    without = Rules.load(**{"winner.limit_percent.heads_and_tails": 0})
    assert ranked(hand)[0].expected > 1.3 * ranked(hand, without)[0].expected


def test_where_points_only_add_it_keeps_a_ready_hand_of_scoring_pungs():
    """Its waits score 10 and 12, which three players pay at most."""
    best = ranked("555z666z77z123m99p4s", Rules.load("national"))[0]
    assert str(best.action) == "discard 4s" and best.expected < 3 * 12


@pytest.mark.slow
def test_with_two_players_it_wins_about_as_often_as_it_foresees():
    steady, foreseen, wins = spurv.bots.load("steady"), 0.0, 0
    for seed in range(60):
        game = Game(Rules.load(players=2), seed)
        game.deal()
        foreseen += rank_moves(game.view(EAST))[0].win_chance
        while game.to_act:
            player = game.to_act[0]
            game.act(player, expert(game, EAST) if player == EAST else steady(game.view(player)))
        wins += game.result.winner == EAST
    assert wins == pytest.approx(foreseen, abs=10)


def test_it_hopes_for_more_among_slow_rivals_and_for_no_more_where_nobody_calls_ready():
    def chance_to_win(book, model):
        games = [Game(Rules.load(book), seed) for seed in range(30)]
        for game in games:
            game.deal()
        return fmean(Judge(game.view(EAST), model).ranked()[0].win_chance for game in games)

    slow = pickle.loads(pickle.dumps(Model(Path(weights_path()).read_bytes(), slow_rivals=True)))
    usual = chance_to_win("classical", shipped_model())
    assert chance_to_win("german", shipped_model()) == pytest.approx(usual, abs=0.035)
    assert chance_to_win("xmj", slow) > chance_to_win("xmj", shipped_model()) + 0.03


def test_it_plays_for_a_clubs_own_hand():
    club = Rules.from_toml("""
        [special.knitted]
        name = "Knitted"
        tiles = "147a 258b 369c ESWN P"
        melds = "none"
        limit_percent = 100
    """)
    hand = "1478m2358p369s123z"
    best = ranked(hand, club)[0]
    assert str(best.action) in ("discard 8m", "discard 3p") and aims(best) == [["Knitted"]]
    assert str(ranked(hand)[0].action) not in ("discard 8m", "discard 3p")


def test_where_the_giver_pays_a_hand_is_worth_more_for_holding_safe_tiles():
    """The two hands are equally hopeless, and both throw the 9s."""
    table = {"ready": "EW", "tiles_left": 30, "seen": [spurv.Tile.parse("1z")] * 2}

    def after_the_9s(hand):
        moves = ranked(hand, Rules.load(discard_paid_by="giver"), **table)
        return next(move.expected for move in moves if str(move.action) == "discard 9s")

    assert after_the_9s("258m258p2589s1134z") > after_the_9s("2458m24568p25689s")


def offered_a_cheap_win(tiles_left, totals, hand_number):
    """South is offered 120 points, in a game of 16 hands."""
    hand, offer = Hand.parse("23m456789p12355s"), spurv.Tile.parse("4m")
    seen = imagined_view(hand, Rules.load(), seat="S", offer=offer, tiles_left=tiles_left)
    deal, told = Deal(Rules.load(hands=16), hand_number, 0, totals), History(4, list(seen.events))
    return View(deal, told, SOUTH, own_counts(seen), NO_TILE, False, seen.actions)


@pytest.mark.parametrize(
    ("tiles_left", "totals", "for_points", "for_place"),
    [(75, (-20, 60, -20, -20), "pass", "win"), (40, (60, -140, 40, 40), "win", "pass")],
    ids=["ahead", "behind"],
)
def test_in_the_last_hand_it_plays_for_its_place(tiles_left, totals, for_points, for_place):
    bot = spurv.bots.load("expert")
    assert str(bot(offered_a_cheap_win(tiles_left, totals, 8))) == for_points
    last = offered_a_cheap_win(tiles_left, totals, 16)
    assert str(bot(last)) == for_place

    hinted, other, *_ = rank_moves(last)
    assert (str(hinted.action), str(other.action)) == (for_points, for_place)
    assert other.reasons[0].code == "for_the_place" and other.for_place > 0
    assert not any(judge_decision(last, 0, move.action).mistake for move in (hinted, other))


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
        tally = Tally(counts, [0] * 34, [1.0] * 34, [1.0] * 34)
        ways = tally.of_suit(counts, 0, EVEN, USUAL, 1.0)
        for sets in range(4):
            hands = [
                [kind for group in chosen for kind in group] + [pair, pair]
                for chosen in combinations_with_replacement(groups, sets)
                for pair in range(9)
            ]
            held = sum(all(hand.count(k) <= counts.count(k) for k in hand) for hand in hands)
            assert ways.finished(sets) == held
