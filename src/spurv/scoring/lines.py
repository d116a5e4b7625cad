"""A score is its lines."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Final, final

from spurv.mypyc_support import mypyc_attr
from spurv.tiles.meld import Meld
from spurv.tiles.notation import spell
from spurv.tiles.tile import Tile

EXACT: Final = "exact"


@final
@dataclass(frozen=True, slots=True)
class Line:
    """One reason for points or doubles. `tiles` is empty where it is about the whole hand."""

    pattern: str
    tiles: tuple[Tile, ...]
    points: int
    doubles: int
    rule: str

    def to_json(self) -> dict[str, Any]:
        return {
            "pattern": self.pattern,
            "tiles": spell(tile.kind for tile in self.tiles),
            "points": self.points,
            "doubles": self.doubles,
            "rule": self.rule,
        }

    def __reduce__(self) -> tuple[object, ...]:
        return Line, (self.pattern, self.tiles, self.points, self.doubles, self.rule)


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Score:
    """A hand's lines, and the grouping that earned them."""

    __slots__ = ("_doubles", "_groups", "_limit", "_lines", "_points", "_rounding", "_total")

    def __init__(
        self, lines: tuple[Line, ...], groups: tuple[Meld, ...], limit: int | None, rounding: str
    ) -> None:
        points = doubles = 0
        for line in lines:
            points += line.points
            doubles += line.doubles
        self._lines: Final = lines
        self._groups: Final = groups
        self._limit: Final = limit
        self._rounding: Final = rounding
        self._points: Final = points
        self._doubles: Final = doubles
        uncapped = _rounded(points << doubles, rounding)
        self._total: Final = uncapped if limit is None else min(limit, uncapped)

    @property
    def lines(self) -> tuple[Line, ...]:
        """Points first, then doubles. A limit hand has one line, whose points are its worth."""
        return tuple(sorted(self._lines, key=_only_doubles))

    @property
    def groups(self) -> tuple[Meld, ...]:
        """The sets and pairs. One that a claimed winning tile completed is exposed."""
        return self._groups

    @property
    def points(self) -> int:
        return self._points

    @property
    def doubles(self) -> int:
        return self._doubles

    @property
    def uncapped(self) -> int:
        """The points, doubled once for each double, and rounded if the rules say so."""
        return _rounded(self._points << self._doubles, self._rounding)

    @property
    def total(self) -> int:
        """The same, held to the limit."""
        return self._total

    def to_json(self) -> dict[str, Any]:
        rounded = (
            {} if self.uncapped == self._points << self._doubles else {"rounded": self.uncapped}
        )
        return {
            "score": self.total,
            **rounded,
            "points": self._points,
            "doubles": self._doubles,
            "groups": [str(group) for group in self._groups],
            "lines": [line.to_json() for line in self.lines],
        }

    def __repr__(self) -> str:
        return f"<Score {self.total}: {', '.join([line.pattern for line in self.lines])}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Score) and self.to_json() == other.to_json()

    def __hash__(self) -> int:
        return hash(self.lines)

    def __reduce__(self) -> tuple[object, ...]:
        return Score, (self._lines, self._groups, self._limit, self._rounding)


def _rounded(points: int, rounding: str) -> int:
    if rounding == EXACT:
        return points
    return (points + (5 if rounding == "nearest_ten" else 9)) // 10 * 10


NO_SCORE: Final = Score((), (), None, EXACT)


def _only_doubles(line: Line) -> bool:
    return line.points == 0
