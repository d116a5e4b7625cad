"""`spurv.batch` answers as the single calls do."""

from random import Random

import numpy as np
import pytest

import spurv
from spurv import Hand, Rules
from spurv.tiles.kinds import MAJORS, kinds_in
from spurv.tiles.notation import spell

EVERY_SHAPE = [
    None,
    "national",
    "xmj",
    Rules.load(seven_pairs_distinct=False),
    Rules.load(sets_to_win=3),
    Rules.load("national", sets_to_win=3),
]


def some_hands(count):
    """Each is dealt from a few kinds, so that every shape and every count of a kind is common."""
    chance, hands = Random(1), []
    for _ in range(count):
        run = chance.randrange(28)
        few = chance.sample(range(34), chance.choice([4, 7, 9, 34]))
        wall = chance.choice([few * 4, [*range(run, run + 7)] * 4, kinds_in(MAJORS) * 4])
        hands.append(chance.sample(wall, chance.choice([13, 14])))
    return hands + [kinds_in(MAJORS), [*kinds_in(MAJORS), 0], [*range(9), 27, 27, 28, 29]]


HANDS = some_hands(600)
COUNTS = np.array([np.bincount(kinds, minlength=34) for kinds in HANDS])


def refusal(counts):
    with pytest.raises(spurv.Error) as refused:
        spurv.batch.shanten(counts)
    return str(refused.value)


@pytest.mark.parametrize("rules", EVERY_SHAPE, ids=repr)
def test_each_row_has_the_shanten_of_its_hand(rules):
    book = Rules.load(rules) if isinstance(rules, str) else rules
    expected = [spurv.shanten(Hand.parse(spell(kinds)), book) for kinds in HANDS]
    assert spurv.batch.shanten(COUNTS, rules).tolist() == expected
    assert {-1, 0, 1, 2, 3} <= set(expected)


@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", ">i4", ">u2"])
def test_any_integer_type_and_layout_will_do_and_is_left_as_it_was(dtype):
    counts, expected = COUNTS.astype(dtype), spurv.batch.shanten(COUNTS).tolist()
    counts.flags.writeable = False
    spread = np.repeat(counts, 2, axis=1)[:, ::2]
    for given in counts, np.asfortranarray(counts), spread, counts.tolist():
        assert spurv.batch.shanten(given).tolist() == expected
    assert spurv.batch.shanten(counts[::-3]).tolist() == expected[::-3]
    assert spurv.batch.shanten(counts[:1]).tolist() == expected[:1]


def test_a_long_batch_is_answered_in_order():
    answers = spurv.batch.shanten(np.tile(COUNTS, (70, 1)))
    assert answers.tolist() == spurv.batch.shanten(COUNTS).tolist() * 70


def test_no_hands_have_no_answers():
    assert spurv.batch.shanten(np.zeros((0, 34), int)).shape == (0,)


@pytest.mark.parametrize("shape", [(), (34,), (3, 33), (3, 42), (0, 33), (34, 3), (2, 3, 34)])
def test_a_wrong_shape_is_refused(shape):
    assert f"the shape {shape}" in refusal(np.zeros(shape, int))


@pytest.mark.parametrize("dtype", [float, bool, str, object])
def test_only_whole_numbers_are_counts(dtype):
    assert "must be whole numbers" in refusal(COUNTS.astype(dtype))


@pytest.mark.parametrize("row", [[1] * 13, 7, [[1, 2], *[0] * 33]])
def test_a_list_with_an_odd_row_is_refused_by_that_row(row):
    assert refusal([COUNTS[0].tolist(), row]).startswith("row 1: a hand is a row of 34")


@pytest.mark.parametrize(
    ("dtype", "count"), [("i1", -1), ("u1", 5), ("i2", 257), ("i8", -256), ("u8", 2**63 + 1)]
)
def test_an_impossible_count_is_refused_by_row_and_tile(dtype, count):
    counts = np.tile(COUNTS, (70, 1)).astype(dtype)
    counts[40_000, 11] = count
    assert refusal(counts).startswith(f"row 40000: {count:,} of 3p")


@pytest.mark.parametrize("size", [0, 12, 15, 34])
def test_the_first_row_of_a_wrong_size_is_refused(size):
    counts = COUNTS.copy()
    counts[7], counts[9, 0] = np.arange(34) < size, 5
    assert refusal(counts) == refusal(counts[:8]) == f"row 7: {size} tiles: shanten needs 13 or 14"
