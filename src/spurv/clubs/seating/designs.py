"""Rounds from design theory, for plans so tight that swapping people would never find them.

A design numbers its people from 0. Where some never meet each other, the last ones are such.
"""

from __future__ import annotations

from itertools import product

from spurv.clubs.seating.differences import shifted_rounds
from spurv.clubs.seating.fields import Field, prime_powers
from spurv.clubs.seating.rounds import Tables


def without_repeats(players: int, rounds: int) -> list[Tables]:
    """Rounds for 4n players in which no two meet twice: `rounds` or more, or all that it can."""
    found = _everybody_meets_once(players) or _four_teams(players, rounds)
    return found if len(found) >= rounds else shifted_rounds(players, len(found), rounds) or found


def _everybody_meets_once(players: int) -> list[Tables]:
    """Moore's design for 16, 28, 40, 52, 76... players: three copies of a field, and one more."""
    size, left = divmod(players - 1, 3)
    if left or size % 4 != 1 or len(prime_powers(size)) != 1:
        return []
    field, quarter = Field(size), size // 4
    first = [
        [((copy + seat % 2) % 3, field.power(at + seat * quarter)) for seat in range(4)]
        for at, copy in product(range(quarter), range(3))
    ]
    return [
        [[copy * size + field.add(element, shift) for copy, element in table] for table in first]
        + [[shift, size + shift, 2 * size + shift, 3 * size]]
        for shift in range(size)
    ]


def _four_teams(players: int, rounds: int) -> list[Tables]:
    """A transversal design: each table has one of each team. Then each team plays by itself."""
    team = players // 4
    sizes = [size for _, size in prime_powers(team)]
    if min(sizes, default=1) < 4:
        return [[list(range(first, first + 4)) for first in range(0, players, 4)]]
    members = [[[0, 0, 0, 0]]]  # by round, table and team
    for size in sizes:
        members = [
            [
                [high * size + low for high, low in zip(one, other, strict=True)]
                for one, other in product(tables, lines)
            ]
            for tables, lines in product(members, _parallel_lines(Field(size)))
        ]
    between = [
        [[at * team + member for at, member in enumerate(table)] for table in tables]
        for tables in members
    ]
    within = without_repeats(team, rounds - team) if team % 4 == 0 else []
    return between + [
        [[at * team + member for member in table] for at in range(4) for table in tables]
        for tables in within
    ]


def _parallel_lines(field: Field) -> list[Tables]:
    """For each slope, the heights of all its lines at four places. Two points fix one line."""
    rises = [[0, *(field.power(slope + at) for at in range(3))] for slope in range(field.size - 1)]
    return [
        [[field.add(start, each) for each in rise] for start in range(field.size)]
        for rise in [[0, 0, 0, 0], *rises]
    ]
