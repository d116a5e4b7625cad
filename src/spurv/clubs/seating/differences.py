"""Searches for a difference family: one round that gives all the others by shifting.

People stand in three rings of an odd `length`, and a few outside. From round to round those in
the rings move one step along. Two people then meet twice only if the first round has two pairs
that lie alike: in the same rings, and as far apart. The first round is also made to look the same
from each ring, once distances are multiplied by `twist`. So only a third of one round is sought:
a ring and a table for each spot.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import product
from math import gcd
from random import Random

from spurv.clubs.seating.rounds import Tables

_LONGEST_RING = 45  # longer ones take too many tries
_TRIES = 40
_STEPS_A_TRY = 5000

_Person = tuple[int, int]  # a ring, and a spot in it
_Group = tuple[_Person, ...]
"""Four are a table. Three, one of each ring, sit with an outsider. So do one and its two images."""


def shifted_rounds(players: int, known: int, wanted: int) -> list[Tables]:
    """More than `known` rounds without repeats, and `wanted` if it can; or none."""
    possible = range(max(known + 1, players // 4), min((players - 1) // 3, _LONGEST_RING) + 1)
    lengths = [length for length in possible if length % 2 and _layouts(players, length)]
    enough, fewer = [n for n in lengths if n >= wanted], [n for n in lengths if n < wanted]
    for length in [*enough[:2], *reversed(fewer)][:3]:
        if first := _first_round(players, length):
            return [
                [[_shifted(person, steps, length) for person in table] for table in first]
                for steps in range(length)
            ]
    return []


def _shifted(person: int, steps: int, length: int) -> int:
    ring, spot = divmod(person, length)
    return ring * length + (spot + steps) % length if ring < 3 else person


def _layouts(players: int, length: int) -> list[tuple[int, Counter[int]]]:
    """Each twist that could work, with how many groups of each size it would take."""
    outside = players - 3 * length
    return [
        (twist, Counter({4: (length - outside) // 4, 3: (outside - ones) // 3, 1: ones}))
        for twist, ones in product(range(1, length), range(outside % 3, outside + 1, 3))
        if pow(twist, 3, length) == 1 and ones <= length // gcd(twist - 1, length)
    ]


@cache
def _first_round(players: int, length: int) -> Tables:
    layouts = _layouts(players, length)
    chance = Random(0)  # whether one is found must not depend on the plan's seed
    for _ in range(_TRIES):
        twist, sizes = chance.choice(layouts)
        spots = chance.sample(range(length), length)
        if groups := _Backtracking(length, twist).groups(spots, sizes, 0):
            return _tables(groups, length, twist)
    return []


def _tables(groups: list[_Group], length: int, twist: int) -> Tables:
    def number(ring: int, spot: int) -> int:
        return ring * length + spot * pow(twist, ring, length) % length

    tables: Tables = []
    for group in groups:
        images = [[number((ring + turn) % 3, spot) for ring, spot in group] for turn in range(3)]
        tables += images if len(group) > 1 else [[person for [person] in images]]
    for outsider, table in enumerate([each for each in tables if len(each) == 3], 3 * length):
        table.append(outsider)
    return tables


class _Backtracking:
    """`used` has a bit for each way that a pair can lie."""

    def __init__(self, length: int, twist: int) -> None:
        self._length, self._twist, self._steps = length, twist, _STEPS_A_TRY

    def groups(self, spots: list[int], sizes: Counter[int], used: int) -> list[_Group] | None:
        """Puts the spots in so many groups of each size, unless it runs out of steps."""
        if not spots:
            return []
        for size in +sizes:
            for group, now_used in self._grown(((0, spots[0]),), size, spots[1:], used):
                taken = {spot for _, spot in group}
                left = [spot for spot in spots if spot not in taken]
                if (others := self.groups(left, sizes - Counter([size]), now_used)) is not None:
                    return [group, *others]
        return None

    def _grown(
        self, group: _Group, size: int, spots: list[int], used: int
    ) -> Iterator[tuple[_Group, int]]:
        if len(group) == size:
            with_image = self._lie(group[0], (1, group[0][1])) if size == 1 else 0
            if not with_image & used:
                yield group, used | with_image
            return
        for (at, spot), ring in product(enumerate(spots), range(3)):
            self._steps -= 1
            if self._steps < 0:
                return
            if size == 3 and any(ring == taken for taken, _ in group):
                continue
            now_used = used
            for other in group:
                lie = self._lie(other, (ring, spot))
                if lie & now_used:
                    break
                now_used |= lie
            else:
                yield from self._grown((*group, (ring, spot)), size, spots[at + 1 :], now_used)

    def _lie(self, one: _Person, other: _Person) -> int:
        if one[0] == other[0]:
            return 1 << min((one[1] - other[1]) % self._length, (other[1] - one[1]) % self._length)
        (_, behind), (_, ahead) = (one, other) if (one[0] + 1) % 3 == other[0] else (other, one)
        return 1 << self._length + (self._twist * ahead - behind) % self._length
