"""Rounds in which any two meet exactly three times, as in a whist tournament.

People stand in a ring, and move one step along it from round to round. Two then meet as often as
the first round has pairs that stand as far apart. So only that round is sought.
"""

from __future__ import annotations

from functools import cache
from itertools import combinations
from random import Random

from spurv.clubs.seating.rounds import Tables

_LONGEST_RING = 25  # longer ones take too many swaps
_SWAPS = 20_000
_SETBACK_ODDS = 0.1  # of taking a swap for the worse, for each 2 that it is worse by


def meeting_thrice(players: int) -> list[Tables]:
    """For 4n players, one of whom stays put, or 4n + 1, who each rest once. It may find none."""
    ring = players - 1 + players % 2
    if players % 4 > 1 or ring > _LONGEST_RING or not (spots := _first_round(ring)):
        return []
    moved = ([(spot + steps) % ring for spot in spots] + [ring] for steps in range(ring))
    return [_in_fours(people[:players]) for people in moved]


@cache
def _first_round(ring: int) -> list[int]:
    chance = Random(0)  # whether one is found must not depend on the plan's seed
    spots = list(range(ring))
    unevenness = _unevenness(spots)
    for _ in range(_SWAPS):
        if not unevenness:
            return spots
        one, other = chance.sample(range(ring), 2)
        swapped = list(spots)
        swapped[one], swapped[other] = spots[other], spots[one]
        then = _unevenness(swapped)
        if all(chance.random() < _SETBACK_ODDS for _ in range(unevenness, then, 2)):
            spots, unevenness = swapped, then
    return []


def _unevenness(spots: list[int]) -> int:
    pairs = [0] * len(spots)  # by how far apart, counted either way round
    for table in _in_fours(spots):
        for one, other in combinations(table, 2):
            pairs[one - other] += 1
            pairs[other - one] += 1
    return sum((count - 3) ** 2 for count in pairs[1 : len(spots) // 2 + 1])


def _in_fours(people: list[int]) -> Tables:
    return [people[first : first + 4] for first in range(0, len(people), 4)]
