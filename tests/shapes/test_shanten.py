import zlib
from collections import Counter
from random import Random

import pytest

import spurv
from scripts import build_shanten_tables
from spurv import Hand, Rules
from spurv.tiles.notation import spell
from tests.helpers import ROOT
from tests.shapes import brute_force

PROBLEMS = ROOT.parent / "shared" / "cases" / "shanten"


def waits(hand, rules=None):
    return " ".join(map(str, spurv.waits(hand, rules)))


def test_c29_the_books_example():
    assert waits("789s3456p [888m] [444z]") == "3p 6p"


@pytest.mark.parametrize(
    ("hand", "shanten", "waiting"),
    [
        ("1112345678999m", 0, "1m 2m 3m 4m 5m 6m 7m 8m 9m"),
        ("89m55p123456789s", 0, "7m"),
        ("1133m2255p4488s3z", 0, "3z"),
        ("19m19p19s1234566z", 0, "7z"),
        ("123456789m1111p", 1, ""),
        ("1p [111p] [123m] [456m] [789m]", 1, ""),
        ("13p55s [2222p] [123m] [456m]", 1, ""),
        ("23p55s (1111p) [123m] [456m]", 0, "4p"),
        ("147m258p369s1234z", 6, ""),
    ],
)
def test_c9_c16_faults_3_and_5_what_a_hand_waits_for(hand, shanten, waiting):
    assert (spurv.shanten(hand), waits(hand)) == (shanten, waiting)


def test_c9_n6_special_hands_are_options():
    assert spurv.shanten("1133m2255p4488s33z") == spurv.shanten("19m19p19s12345677z") == -1
    assert spurv.shanten("1133m2255p4488s33z", Rules.load(seven_pairs=False)) == 3
    assert waits("19m19p19s1234567z", Rules.load(thirteen_wonders=False)) == ""


def test_other_sizes_are_refused():
    with pytest.raises(spurv.Error, match="has 3 tiles"):
        spurv.shanten("123m")
    with pytest.raises(spurv.Error, match="has 14 tiles"):
        spurv.waits("1133m2255p4488s33z")


@pytest.mark.slow
def test_the_shipped_tables_are_what_the_script_builds():
    assert build_shanten_tables.build() == zlib.decompress(build_shanten_tables.TARGET.read_bytes())


@pytest.mark.slow
@pytest.mark.skipif(not PROBLEMS.exists(), reason="the public problems are not here")
@pytest.mark.parametrize("name", ["normal", "hon", "tin", "koku"])
def test_the_public_problems(name):
    books = Rules.load("national"), Rules.load("xmj"), Rules.load("classical")
    for line in (PROBLEMS / f"p_{name}_10000.txt").read_text().splitlines():
        *tiles, sets, wonders, pairs = map(int, line.split())
        hand = Hand.parse(spell(tiles))
        expected = [sets, min(sets, wonders), min(sets, wonders, pairs)]
        assert [spurv.shanten(hand, rules) for rules in books] == expected, line


def crowded_hand(chance):
    """From so few kinds that melds often hold the copies that the rest of the hand needs."""
    first = chance.randrange(27)
    kinds = [*range(first, first + chance.randint(2, 7)), *chance.sample(range(34), 3)]
    while True:
        melds = []
        for _ in range(chance.choice([0, 0, 1, 2, 2, 3, 3, 4])):
            kind = chance.choice(kinds)
            chows = [[kind, kind + 1, kind + 2]] if kind < 27 and kind % 9 < 7 else []
            melds.append(chance.choice([[kind] * 3, [kind] * 4, *chows]))
        melded = Counter(kind for meld in melds for kind in meld)
        left = [kind for kind in set(kinds) for _ in range(4 - melded[kind])]
        size = chance.choice([13, 13, 14]) - 3 * len(melds)
        if len(left) >= size and max(melded.values(), default=0) <= 4:
            return Counter(chance.sample(left, size)), melded, melds
        kinds.append(chance.randrange(34))


@pytest.mark.parametrize(
    "options",
    [
        {},
        pytest.param({"seven_pairs_distinct": False}, marks=pytest.mark.slow),
        pytest.param({"sets_to_win": 3, "seven_pairs": False}, marks=pytest.mark.slow),
    ],
)
def test_a_brute_force_agrees(options):
    rules, chance, blocked = Rules.load(**options), Random(str(options)), 0
    for _ in range(200):
        held, melded, melds = crowded_hand(chance)
        text = spell(held.elements()) + "".join(f" [{spell(meld)}]" for meld in melds)
        hand = Hand.parse(text)
        lacking = brute_force.lacking(held, melded, len(melds), rules)
        blocked += lacking > brute_force.lacking(held, Counter(), len(melds), rules)
        if hand.size == 13:
            waiting = brute_force.waits(held, melded, len(melds), rules) if lacking < 2 else []
            assert [tile.kind for tile in spurv.waits(hand, rules)] == waiting, text
            lacking = lacking or (1 if waiting else 2)  # three sets, but no winning tile yet
        assert spurv.shanten(hand, rules) == lacking - 1, text
    assert blocked, "no meld held a needed copy, so these hands prove too little"
