"""Gives out the winds at tables whose people are settled.

East is given first, then South among the rest, and then West. If a wind could be cut in pieces,
everybody at a table would get an equal piece. Flows have whole solutions, so it can also be given
whole, with each person's total rounded up or down; and passing it on for as long as that evens
things out ends at such a solution. Since rests and tables of three are even to within one, no
whole number lies between two people's shares of East. So their times as East differ by one at most.
"""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from spurv.clubs.seating.history import TURN, History
from spurv.clubs.seating.rounds import Round, Tables


def with_winds(
    plan: Sequence[Tables], present: Sequence[int], history: History, chance: Random
) -> list[Round]:
    tables = [table for tables in plan for table in tables if len(table) > 1]
    for table in tables:
        chance.shuffle(table)
    for wind, surplus in enumerate(history.winds):
        _give(wind, tables, list(surplus))
    return [
        Round(
            tuple(tuple(present[each] for each in table) for table in tables if len(table) > 1),
            tuple(present[each] for each in sorted(t[0] for t in tables if len(t) == 1)),
        )
        for tables in plan
    ]


def _give(wind: int, tables: Tables, surplus: list[int]) -> None:
    """Fills that seat of each table from those who have no seat yet."""
    tables_of: list[Tables] = [[] for _ in surplus]
    for table in tables:
        for person in table[wind:]:
            surplus[person] -= TURN // (len(table) - wind)
            tables_of[person].append(table)
        _seat(min(table[wind:], key=surplus.__getitem__), wind, table)
        surplus[table[wind]] += TURN
    unsettled = set(range(len(surplus)))
    while unsettled:
        giver = max(sorted(unsettled), key=surplus.__getitem__)
        _pass_on(giver, wind, tables_of, surplus, unsettled)


def _pass_on(
    giver: int, wind: int, tables_of: list[Tables], surplus: list[int], unsettled: set[int]
) -> None:
    """Moves one turn along a chain of tables to somebody with less, or settles all in reach."""
    reached, reached_at = [giver], {giver: list[int]()}
    for holder in reached:
        for table in tables_of[holder]:
            for taker in table[wind + 1 :] if table[wind] == holder else ():
                if taker in reached_at or taker not in unsettled:
                    continue
                reached.append(taker)
                reached_at[taker] = table
                if surplus[taker] + TURN < surplus[giver]:
                    surplus[taker] += TURN
                    surplus[giver] -= TURN
                    while taker != giver:
                        taker = _seat(taker, wind, reached_at[taker])
                    return
    unsettled.difference_update(reached)


def _seat(person: int, wind: int, table: list[int]) -> int:
    """Returns whoever had the seat."""
    at, holder = table.index(person), table[wind]
    table[wind], table[at] = person, holder
    return holder
