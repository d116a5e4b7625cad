"""The scorer asks only a few patterns of an ordinary win. That must never cost it a line."""

from contextlib import suppress
from random import Random

import pytest

import spurv
from spurv import Hand, Rules, Win
from spurv.scoring.ordinary import NEVER_ORDINARY, ORDINARY, is_ordinary, ordinary_patterns
from spurv.scoring.patterns import WINNER_PATTERNS
from spurv.scoring.reading import winner_readings
from spurv.scoring.win import ALL_FLAGS, SOURCES

RULES = Rules.load(), Rules.load(sets_to_win=3)
GROUPS = ["123m", "123m", "111m", "999m", "456m", "789m", "234s", "666s", "123p", "555p", "111p"]
GROUPS += [f"{number}{number}{number}z" for number in (1, 2, 3, 4, 5, 5, 6, 6, 7, 7)]
RARE_HANDS = ["1112345678999m", "1199m1199p1199s1z", "19m19p19s1234567z", "234s666888s666z2s"]
RARE_HANDS += ["[1111m] [2222p] [3333s] (4444s) 5z", "111222333444z5m", "111999m111999p1s"]


def readings(count):
    chance = Random(1)
    for _ in range(count):
        *sets, pair = chance.sample(GROUPS, 5)
        text = " ".join(chance.choice(["{}", "{}", "[{}]"]).format(group) for group in sets)
        text = chance.choice(RARE_HANDS) if chance.random() < 0.1 else f"{text} {pair[2:]}"
        rules = RULES[chance.random() < 0.2]
        with suppress(spurv.Error):  # a fifth copy, or circumstances that contradict each other
            hand = Hand.parse(text)
            for tile in spurv.waits(hand, rules):
                flags = {flag: chance.random() < 0.15 for flag in ALL_FLAGS}
                win = Win(tile, chance.choice(SOURCES), **flags)
                yield from winner_readings(hand, win, 0, 0, rules)


def test_every_pattern_is_listed_as_ordinary_or_as_never_so():
    assert sorted(ORDINARY + NEVER_ORDINARY) == sorted(WINNER_PATTERNS)


def test_the_mask_of_ordinary_patterns_is_in_the_order_of_their_list():
    for reading, finish in readings(200):
        holding = [WINNER_PATTERNS[name](reading, finish) for name in ORDINARY]
        assert ordinary_patterns(reading, finish) == sum(it << at for at, it in enumerate(holding))


@pytest.mark.slow
def test_an_ordinary_win_makes_no_pattern_that_is_skipped():
    made = {True: set(), False: set()}
    for reading, finish in readings(4000):
        holding = [name for name, holds in WINNER_PATTERNS.items() if holds(reading, finish)]
        made[is_ordinary(reading, finish)].update(holding)
    assert made[True] and not made[True] & set(NEVER_ORDINARY)
    assert made[False] == set(WINNER_PATTERNS)
