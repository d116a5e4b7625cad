"""A round in which neighbours in the standings play each other."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from random import Random

from spurv.clubs.seating.history import History
from spurv.clubs.seating.rounds import Round, Tables, check_once_each, check_size, table_sizes
from spurv.clubs.seating.winds import with_winds

NEAR = 3
"""How many places from a table's own somebody may stand, and still be moved to it."""


def round_by_standing(
    ranked: Sequence[int], past: Sequence[Round], *, threes: bool = False, seed: int = 0
) -> Round:
    """`ranked` has the best first, and so have the tables. The lowest of those due to rest do."""
    check_size(len(ranked), 1)
    check_once_each(ranked)
    history, sizes = History(ranked, past), table_sizes(len(ranked), threes)
    due = sorted(range(len(ranked)), key=lambda place: (history.rests[place], -place))
    resting, playing = due[: sizes.count(1)], sorted(due[sizes.count(1) :])
    tables = _cut(playing, sizes.count(3), history.threes)
    _avoid_repeats(tables, history)
    return with_winds([tables + [[each] for each in resting]], ranked, history, Random(seed))[0]


def _cut(playing: list[int], threes: int, surplus: list[int]) -> Tables:
    """Tables in order, with those of three where people have had them least, or else last."""
    best: dict[int, tuple[int, Tables]] = {0: (0, [])}  # by how many people are seated
    for _ in range((len(playing) + threes) // 4):
        longer: dict[int, tuple[int, Tables]] = {}
        for size, (seated, (burden, tables)) in product((3, 4), best.items()):
            table = playing[seated : seated + size]
            burden += sum(surplus[each] for each in table) if size == 3 else 0
            fits = len(table) == size and 4 * (len(tables) + 1) - (seated + size) <= threes
            if fits and (seated + size not in longer or burden < longer[seated + size][0]):
                longer[seated + size] = burden, [*tables, table]
        best = longer
    return best[len(playing)][1]


def _avoid_repeats(tables: Tables, history: History) -> None:
    """Swaps people between tables next to each other, for as long as that lessens `faults`."""
    place = {person: at for at, person in enumerate(each for table in tables for each in table)}
    spans = [(place[table[0]], place[table[-1]]) for table in tables]

    def strays(at: int, table: list[int]) -> list[int]:
        first, last = spans[at]
        return [max(first - place[each], place[each] - last, 0) for each in table]

    def faults(at: int, upper: list[int], lower: list[int]) -> tuple[bool, int, int, int]:
        both, moves = (upper, lower), strays(at, upper) + strays(at + 1, lower)
        repeats = sum(history.met[a][b] for table in both for a in table for b in table)
        unfair = sum(history.threes[x] > 0 for table in both if len(table) == 3 for x in table)
        return max(moves) > NEAR, unfair, repeats, sum(moves)

    improved = True
    while improved:
        improved = False
        for at in range(len(tables) - 1):
            upper, lower = tables[at : at + 2]
            choices = [(upper, lower)] + [
                ([b if x == a else x for x in upper], [a if x == b else x for x in lower])
                for a, b in product(upper, lower)
            ]
            best = min(choices, key=lambda choice: faults(at, *choice))
            improved |= best != (upper, lower)
            tables[at : at + 2] = best
