"""The compiled build and plain Python are the same program. CI runs this on both."""

import copy
import hashlib
import os
import pickle
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from random import Random

import pytest

import spurv
from spurv import Game, Hand, Record, Rules, Win
from spurv.build import COMPILED
from spurv.game.claims import Window
from spurv.game.deals import Deal
from spurv.game.dice import break_in_wall, draw_seats
from spurv.game.hosting import can_proceed, paced_game, proceed
from spurv.game.play import Play
from spurv.game.public_state import History
from spurv.game.seat import Seat
from spurv.game.wall import Wall
from spurv.tiles.counts import Counts
from tests.game.test_properties import choose, clumped_wall

PACKAGE = Path(spurv.__file__).parent
BOTS = spurv.bots.NAMES
DIGESTS = {
    ("classical", "random", False): "b9319e4823efccec",
    ("classical", "casual", False): "250fcd7daf4dd506",
    ("classical", "steady", False): "71e5ee742d41fdd4",
    ("national", "random", False): "1a4d866bba189c98",
    ("national", "casual", False): "99bbaaf1357353b1",
    ("national", "steady", False): "1f3ede41e5ee4d42",
    ("xmj", "random", False): "e7d89b4092a4d310",
    ("xmj", "casual", False): "fb1cb20662111a39",
    ("xmj", "steady", False): "8bff172d1de13a20",
    ("classical", "random", True): "cf1022d37dfb9b5a",
    ("classical", "casual", True): "955662cf59c86410",
    ("classical", "steady", True): "29bb6040922a54a2",
}


def digest_of_a_game(book, bot, mistakes):
    rules = Rules.load(book, rounds=None, hands=12, mistakes=mistakes)
    game, record = Game(rules, seed=5), Record(rules)
    bots = [spurv.bots.load(bot, seed=player) for player in range(4)]
    while not game.over:
        game.deal()
        while game.to_act:
            player = game.to_act[0]
            game.act(player, bots[player](game.view(player)))
        record.add(game)
    events = str(record).partition("\n")[2]
    return hashlib.sha256(events.encode()).hexdigest()[:16]


@pytest.mark.parametrize(("book", "bot", "mistakes"), DIGESTS)
def test_the_same_seeds_give_the_same_record(book, bot, mistakes):
    assert digest_of_a_game(book, bot, mistakes) == DIGESTS[book, bot, mistakes]


def test_the_build_is_the_expected_one_all_through():
    assert COMPILED or os.environ.get("SPURV_EXPECT_COMPILED") != "1"
    for folder in "tiles", "shapes", "scoring", "game", "bots":
        for source in (PACKAGE / folder).rglob("[a-z]*.py"):
            module = import_module(
                ".".join(source.relative_to(PACKAGE.parent).with_suffix("").parts)
            )
            assert module.__file__.endswith(".py") != COMPILED, module


def state_of(value):
    """Every attribute, also one that `__reduce__` might forget."""
    if isinstance(value, list):
        return [state_of(item) for item in value]
    if isinstance(value, History):
        return value.events  # the rest of it is a cache
    if not isinstance(value, Game | Play | Deal | Seat | Counts | Window | Wall):
        return value
    sort = type(value)
    names = (
        getattr(sort, "__mypyc_attrs__", None) or getattr(sort, "__slots__", None) or vars(value)
    )
    return {name: state_of(getattr(value, name)) for name in names}


def moments(rules, paced):
    """A game before its deal, at every step of a hand, and after it."""
    chance, game = Random(2), paced_game(rules) if paced else Game(rules, seed=2)
    yield game
    game.deal(clumped_wall(rules, chance))
    while game.result is None:
        yield game
        if can_proceed(game):
            proceed(game)
        else:
            game.act(*choose(game, chance))
    yield game


@pytest.mark.parametrize("paced", [False, True])
@pytest.mark.parametrize("mistakes", [False, True])
def test_a_game_is_pickled_and_copied_whole_at_every_moment(mistakes, paced):
    in_mid_window = 0
    for game in moments(Rules.load(mistakes=mistakes), paced):
        for twin in pickle.loads(pickle.dumps(game)), copy.deepcopy(game):
            assert state_of(twin) == state_of(game)
            if game.to_act:
                twin.act(game.to_act[0], game.view(game.to_act[0]).actions[-1])
                assert twin.events != game.events
        in_mid_window += game.view(None).offer is not None
    assert in_mid_window


def play_on(game, bot):
    while not game.over:
        if not game.to_act:
            game.deal()
        game.act(game.to_act[0], bot(game.view(game.to_act[0])))
    return game.events


def begun(name):
    game, bot = Game(Rules.load(hands=2, mistakes=True), seed=4), spurv.bots.load(name, seed=4)
    game.deal()
    while game.view(None).offer is None:
        game.act(game.to_act[0], bot(game.view(game.to_act[0])))
    return game, bot


@pytest.mark.slow
@pytest.mark.parametrize("name", BOTS)
def test_a_copy_of_a_bot_plays_on_as_it_does(name):
    first = begun(name)
    pickled, copied = pickle.loads(pickle.dumps(first)), copy.deepcopy(first)
    assert play_on(*pickled) == play_on(*copied) == play_on(*first)


@pytest.mark.slow
def test_pickles_go_to_plain_python_and_come_back(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "spurv", ignore=shutil.ignore_patterns("*.so", "*.pyd"))
    over, _ = won = begun("steady")
    play_on(*won)
    rules = Rules.load("national", limit=300)
    seating = draw_seats(rules, Random(1))
    values = [
        *(rules, Hand.parse("123m [444p] (5555s) 1f"), Win("1m", "loose", last=True)),
        *(over.view(1), over.result, over.result.payments, over.events),
        *(seating, break_in_wall(seating.dice, rules)),
    ]
    with pytest.raises(spurv.IllegalAction) as refusal:
        begun("steady")[0].act(0, "discard 1m")
    games = [begun(name) for name in BOTS]
    script = (
        "import pickle, sys, spurv.build; assert not spurv.build.COMPILED;"
        "pickle.dump(pickle.load(sys.stdin.buffer), sys.stdout.buffer)"
    )
    sent = pickle.dumps((values, refusal.value, games))
    back = subprocess.check_output([sys.executable, "-c", script], input=sent, cwd=tmp_path)
    values_back, error_back, games_back = pickle.loads(back)
    assert values_back == values
    assert (type(error_back), str(error_back)) == (spurv.IllegalAction, str(refusal.value))
    assert [play_on(*pair) for pair in games_back] == [play_on(*pair) for pair in games]
