"""The library as a careless caller meets it."""

import copy
import pickle
import subprocess
import sys
from decimal import Decimal
from itertools import repeat

import numpy as np
import pytest

import spurv
from spurv import Action, Game, Hand, Rules, Tile, Win
from tests.game.staging import dealt, idle

HAND = "23m456789p12355s"
SCORES = {"E": 18, "S": 28, "W": 42, "N": 10}
CIRCULAR = []
CIRCULAR.append(CIRCULAR)
WILD = [
    *(None, True, -1, 7, 10**5000, 1.5, float("nan"), Decimal("sNaN"), 1j, object(), print, int),
    *("", " ", "\0", "\ud800", "{x}", "²m", "x" * 200_000, "a/\ud800.toml", b"1m", bytearray(b"E")),
    *([], [None], [[]], [10**5000], (10**5000,), CIRCULAR, {1}, {}, {(1, 2): 3}, {10**5000: 1}),
    *({"points": 1}, {"points": {1: 1}}, range(10**30), repeat("1m"), repeat(""), [repeat(1)] * 2),
    *(np.array([1, 2]), np.array([]), np.array(1.5), np.array(["E", "S"]), np.float32(2)),
    *(Tile.parse("1f"), Hand.parse("1m"), Rules.load(), Win("1m", "wall")),
]
CALLS = {
    "Hand.parse": Hand.parse,
    "Hand.plus": Hand.parse(HAND).plus,
    "Hand.minus": Hand.parse(HAND).minus,
    "Tile.parse": Tile.parse,
    "Action.parse": Action.parse,
    "Rules.load": Rules.load,
    "Rules.load limit": lambda wild: Rules.load(limit=wild),
    "Rules.load players": lambda wild: Rules.load(players=wild),
    "Rules.load points": lambda wild: Rules.load(points=wild),
    "Rules.from_toml": Rules.from_toml,
    "Rules.from_json": Rules.from_json,
    "Rules.from_json extends": lambda wild: Rules.from_json({"extends": wild}),
    "Rules.from_json version": lambda wild: Rules.from_json({"version": wild}),
    "Win tile": lambda wild: Win(wild, "wall"),
    "Win source": lambda wild: Win("1m", wild),
    "Win flag": lambda wild: Win("1m", "wall", last=wild),
    "Win.from_json": Win.from_json,
    "View.from_json": spurv.View.from_json,
    "shanten": spurv.shanten,
    "shanten rules": lambda wild: spurv.shanten(HAND, wild),
    "waits": spurv.waits,
    "waits rules": lambda wild: spurv.waits(HAND, wild),
    "score": spurv.score,
    "score seat": lambda wild: spurv.score(HAND, seat=wild),
    "score round": lambda wild: spurv.score(HAND, round=wild),
    "score win": lambda wild: spurv.score(HAND, win=wild),
    "score rules": lambda wild: spurv.score(HAND, rules=wild),
    "settle": lambda wild: spurv.settle(wild, "W"),
    "settle score": lambda wild: spurv.settle(SCORES | {"N": wild}, "W"),
    "settle winner": lambda wild: spurv.settle(SCORES, wild),
    "settle giver": lambda wild: spurv.settle(SCORES, "W", wild),
    "settle rules": lambda wild: spurv.settle(SCORES, "W", rules=wild),
    "Game": Game,
    "Game seed": lambda wild: Game(seed=wild).deal(),
    "deal wall": lambda wild: Game().deal(wall=wild),
    "deal dice": lambda wild: Game().deal(dice=wild),
    "view": lambda wild: Game().view(wild),
    "act player": lambda wild: Game().act(wild, "pass"),
    "act action": lambda wild: Game().act(0, wild),
    "bots.load seed": lambda wild: spurv.bots.load("random", wild),
}


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_a_wild_value_is_taken_or_refused_in_one_short_sentence(call):
    for wild in WILD:
        try:
            call(wild)
        except spurv.Error as error:
            assert str(error).isprintable() and len(str(error)) < 600


def test_numpys_numbers_and_flags_serve_as_pythons():
    game = Game(Rules.load(limit=np.int64(100)), seed=np.int32(1))
    game.deal(dice=np.array([[1, 2], [3, 4]]))
    assert game.view(np.int8(0)).rules.limit == 100
    assert Win("1m", "wall", last=np.True_).last is True
    assert spurv.settle({wind: np.int64(n) for wind, n in SCORES.items()}, "W")["W"] == 168


def values():
    game = dealt()
    idle(game)
    score = spurv.score("111m")
    hand, win = Hand.parse("1m [222p]"), Win("1m", "wall")
    return [hand, Rules.load(limit=2), win, game.view(0), game.result, score, score.lines[0]]


@pytest.mark.parametrize("value", values(), ids=lambda value: type(value).__name__)
def test_values_cannot_be_changed_and_can_be_copied_and_pickled(value):
    for name in [name for name in dir(value) if not name.startswith("_")]:
        with pytest.raises((AttributeError, TypeError)):  # a frozen dataclass raises either
            setattr(value, name, None)
        assert not isinstance(getattr(value, name), list | set)
    assert pickle.loads(pickle.dumps(value)) == copy.deepcopy(value) == value
    assert hash(copy.copy(value)) == hash(value)


def test_what_a_value_hands_out_is_not_its_own():
    rules, view = Rules.load(limit=2), dealt().view(0)
    before = copy.deepcopy((rules.to_json(), view.to_json()))
    for handed in (
        rules.settings,
        rules.changes,
        rules.to_json()["points"],
        view.to_json()["players"],
    ):
        handed.clear()
    assert (rules.to_json(), view.to_json()) == before


def test_an_error_survives_pickling():
    with pytest.raises(spurv.NotationError) as refusal:
        Hand.parse("8z")
    error = refusal.value.at(line=3)
    assert isinstance(error, ValueError) and str(pickle.loads(pickle.dumps(error))) == str(error)


def test_importing_spurv_loads_only_the_standard_library():
    script = "import sys; old = set(sys.modules); import spurv; print(*set(sys.modules) - old)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    packages = {name.partition(".")[0] for name in loaded if not name.endswith("__mypyc")}
    assert packages - sys.stdlib_module_names == {"spurv"}
