"""A round, the sizes of its tables, and the limits of a plan."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from spurv.errors import Error

FEWEST_PLAYERS = 3
MOST_PLAYERS = 500
MOST_ROUNDS = 100

Tables = list[list[int]]
"""A round in the making, with people numbered from 0. Whoever rests has a table alone."""


@dataclass(frozen=True)
class Round:
    tables: tuple[tuple[int, ...], ...]
    """Each in the order of its seats, East first."""
    resting: tuple[int, ...]


def table_sizes(players: int, threes: bool) -> list[int]:
    """Fours, and then either threes or a 1 for each who rests. Three always play; five cannot."""
    short = -players % 4
    if (threes or players == 3) and 3 * short <= players:
        return [4] * ((players - 3 * short) // 4) + [3] * short
    return [4] * (players // 4) + [1] * (players % 4)


def check_size(players: int, rounds: int) -> None:
    if not FEWEST_PLAYERS <= players <= MOST_PLAYERS:
        raise Error("players_to_seat", count=players, least=FEWEST_PLAYERS, most=MOST_PLAYERS)
    if not 1 <= rounds <= MOST_ROUNDS:
        raise Error("rounds_to_seat", count=rounds, most=MOST_ROUNDS)


def check_once_each(present: Sequence[int]) -> None:
    [(player, times)] = Counter(present).most_common(1)
    if times > 1:
        raise Error("present_twice", player=player)
