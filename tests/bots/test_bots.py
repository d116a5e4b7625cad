from collections import Counter

import pytest

import spurv
from spurv import Game, Rules
from tests.game.staging import EAST, SOUTH, WEST, dealt, play

MISTAKES = {"early", "reach", "stray", "short", "long", "caught"}


def hands_played(names, rules, seed=1):
    game, bots = Game(rules, seed=seed), [spurv.bots.load(name, seed=seed) for name in names]
    while not game.over:
        game.deal()
        while game.to_act:
            view = game.view(game.to_act[0])
            action = bots[view.player](view)
            assert action in view.actions
            game.act(view.player, action)
        yield game


def steady(game, player):
    return str(spurv.bots.load("steady")(game.view(player)))


@pytest.mark.parametrize("name", ["casual", "steady"])
@pytest.mark.parametrize("book", ["classical", "national", "xmj"])
@pytest.mark.parametrize("options", [{}, {"players": 2}, {"players": 3, "sets_to_win": 3}])
def test_only_random_makes_mistakes(name, book, options):
    for game in hands_played([name] * 4, Rules.load(book, mistakes=True, hands=3, **options)):
        assert not MISTAKES & {event.type for event in game.events}
        assert game.result.offender is None


@pytest.mark.parametrize("name", ["casual", "steady"])
def test_bots_play_on_soundly_among_those_who_make_mistakes(name):
    for game in hands_played([name, "random", name, "random"], Rules.load(mistakes=True, hands=40)):
        assert not MISTAKES & {event.type for event in game.events if event.player in (0, 2)}


def test_random_takes_every_action_about_as_often():
    view, bot = dealt().view(EAST), spurv.bots.load("random", seed=1)
    taken = Counter(bot(view) for _ in range(200 * len(view.actions)))
    assert set(taken) == set(view.actions) and min(taken.values()) > 150


@pytest.mark.parametrize("name", ["random", "casual", "steady"])
def test_the_same_seed_plays_the_same_game(name):
    first, second = (next(hands_played([name] * 4, Rules.load())).events for _ in range(2))
    assert first == second


@pytest.mark.parametrize(
    ("name", "others", "share"), [("steady", "random", 0.9), ("casual", "random", 0.8)]
)
def test_a_plan_beats_none(name, others, share):
    games = hands_played([name] + [others] * 3, Rules.load(hands=40))
    winners = [game.result.winner for game in games if game.result.winner is not None]
    assert winners.count(0) >= share * len(winners) > 0


@pytest.mark.parametrize("name", ["casual", "steady"])
def test_a_win_is_taken(name):
    game = dealt(east="4m ...", south="23m456789p12355s")
    play(game, east="discard 4m")
    assert str(spurv.bots.load(name, seed=1)(game.view(SOUTH))) == "win"


def test_steady_keeps_the_lowest_shanten_and_the_most_improving_tiles():
    assert steady(dealt(east="23m456789p12355s7z"), EAST) == "discard 7z"
    assert steady(dealt(east="134m456789p12355s"), EAST) == "discard 1m"


def test_steady_counts_only_unseen_tiles():
    for gone, thrown in ("5m", "discard 4m"), ("7m", "discard 8m"):
        game = dealt(east=f"{gone * 4}7z ...", south="46m456789p12355s", draws="8m", loose="6z")
        play(game, east=f"kong {gone}")
        play(game, east="discard 7z")
        assert steady(game, SOUTH) == thrown


def test_steady_keeps_what_scores():
    assert steady(dealt(east="123m456789p123s37z"), EAST) == "discard 3z"
    assert steady(dealt(east="123m456789p123s14z"), EAST) == "discard 4z"


@pytest.mark.parametrize(
    ("hand", "answer"),
    [("44m456789p2355s3z", "pung 4m"), ("44m456789p123s23s", "pass"), ("344556m789p2355s", "pass")],
)
def test_steady_claims_only_when_that_helps(hand, answer):
    game = dealt(east="4m ...", west=hand)
    play(game, east="discard 4m")
    assert steady(game, WEST) == answer


@pytest.mark.parametrize("name", ["random", "casual", "steady"])
def test_a_bot_with_nothing_to_decide_says_so(name):
    with pytest.raises(spurv.Error, match="nothing to decide"):
        spurv.bots.load(name)(dealt().view(SOUTH))


def test_ones_own_bot_is_loaded_with_its_seed(tmp_path, monkeypatch):
    (tmp_path / "my_own_bot.py").write_text("def make(seed):\n    return lambda view: seed\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert spurv.bots.load("my_own_bot:make", seed=7)(None) == 7


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("stedy", "unknown_bot"),
        ("no_such_module:make", "broken_bot"),
        ("math:no_such_name", "broken_bot"),
        ("math:sqrt", "not_a_bot"),
    ],
)
def test_what_is_no_bot_is_refused(name, code):
    with pytest.raises(spurv.Error) as refusal:
        spurv.bots.load(name, seed=1)
    assert refusal.value.code == code
