"""What people are ranked by, and the sums that it takes."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Final

from spurv.clubs.results import Placing, Result, Share
from spurv.errors import Error

_PARTS: Final = 24
"""Points are counted in these parts, so that a half shared by two, three or four is exact."""


@dataclass(frozen=True, slots=True)
class Ranking:
    by: str = "total"
    """`total`, `mean` or `points`."""
    tie_breaks: tuple[str, ...] = ()
    """Those, or `firsts` or `wins`. People who are equal in all of them share a place."""
    points: tuple[int, ...] = (4, 2, 1, 0)
    least_games: int = 0

    @staticmethod
    def from_json(fields: Mapping[str, Any]) -> Ranking:
        ranking = Ranking(**fields)
        return replace(ranking, tie_breaks=tuple(ranking.tie_breaks), points=tuple(ranking.points))

    @property
    def measures(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([self.by, *self.tie_breaks]))

    def check(self) -> None:
        if len(self.points) != 4 or list(self.points) != sorted(self.points, reverse=True):
            raise Error("bad_place_points")


def points_at(points: tuple[int, ...], players: int) -> tuple[float, ...]:
    """First and last get the same at any table, and the middle one of three the middle's mean."""
    first, second, third, last = points
    return {2: (first, last), 3: (first, (second + third) / 2, last), 4: points}[players]


@lru_cache(maxsize=1024)
def _parts_for(placing: Placing, points: tuple[int, ...]) -> int:
    shared = points_at(points, placing.players)[placing.place - 1 :][: placing.shared_by]
    return round(_PARTS * sum(shared) / placing.shared_by)


@dataclass(slots=True)
class Tally:
    """One person's sums. Whatever was counted can be taken away again, with `times=-1`."""

    total: int = 0
    hands: int = 0
    games: int = 0
    wins: int = 0
    placings: dict[Placing, int] = field(default_factory=dict)
    lost_total: int = 0
    lost_points: int = 0

    def count(self, result: Result, share: Share, times: int = 1) -> None:
        self.total += times * share.total
        self.hands += times * result.hands
        self.games += times * result.games
        self.wins += times * share.wins
        for placing, games in share.placings:
            self.placings[placing] = self.placings.get(placing, 0) + times * games

    def penalise(self, total: int, points: int) -> None:
        self.lost_total += total
        self.lost_points += points

    def __add__(self, other: Tally) -> Tally:
        mine, theirs = self.placings, other.placings
        return Tally(
            self.total + other.total,
            self.hands + other.hands,
            self.games + other.games,
            self.wins + other.wins,
            {each: mine.get(each, 0) + theirs.get(each, 0) for each in mine | theirs},
            self.lost_total + other.lost_total,
            self.lost_points + other.lost_points,
        )

    def measured(self, points: tuple[int, ...]) -> dict[str, float]:
        """With the penalties taken off."""
        total, parts, firsts = self.total - self.lost_total, 0, 0
        for placing, games in self.placings.items():
            parts += games * _parts_for(placing, points)
            firsts += games * (placing.place == 1)
        return {
            "total": total,
            "mean": total / self.hands if self.hands else 0.0,
            "points": (parts - _PARTS * self.lost_points) / _PARTS,
            "firsts": firsts,
            "wins": self.wins,
        }
