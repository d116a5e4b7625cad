"""A rulebook's values laid out for the scorer: a ready-made line for each pattern that counts."""

from __future__ import annotations

from functools import lru_cache
from typing import Final, final

from spurv.rules.rules import NOTIONAL_LIMIT, Rules, cite
from spurv.scoring.lines import Line
from spurv.scoring.ordinary import NEVER_ORDINARY, ORDINARY
from spurv.scoring.patterns import (
    HAND_PATTERNS,
    WINNER_PATTERNS,
    HandPattern,
    WinnerPattern,
    bonus_patterns,
    group_patterns,
)
from spurv.scoring.special_values import Value, values_of
from spurv.tiles.kinds import WINDS
from spurv.tiles.meld import INDEXES, Meld
from spurv.tiles.tile import Tile, tiles_in

Priced = list[tuple[WinnerPattern, Line]]


@final
class Tariff:
    def __init__(self, rules: Rules) -> None:
        self._rules: Final = rules
        self._settings: Final = rules.settings
        self._of_groups: Final[list[list[Line] | None]] = [None] * (16 * INDEXES)
        self._of_bonus: Final[dict[int, list[Line]]] = {}
        self.everyone: Final[list[tuple[HandPattern, Line]]] = []
        self.winner: Final[Priced] = []
        self.limit_hands: Final[Priced] = []
        """The highest first."""

        for name, of_hand in HAND_PATTERNS.items():
            self.everyone.extend([(of_hand, line) for line in self._lines("", name, ())])
        for name, holds in WINNER_PATTERNS.items():
            self.winner.extend([(holds, line) for line in self._lines("winner.", name, ())])
            setting = f"winner.limit_percent.{name}"
            if percent := self.worth(setting):
                points = (rules.limit or NOTIONAL_LIMIT) * percent // 100
                self.limit_hands.append((holds, Line(name, (), points, 0, cite(rules, setting))))
        self.limit_hands.sort(key=lambda pair: -pair[1].points)
        self.ordinary_winner: Final = [
            (1 << ORDINARY.index(line.pattern), line) for _, line in _of_ordinary_wins(self.winner)
        ]
        """Each with its bit in `ordinary_patterns`."""
        self.ordinary_limit_hands: Final = _of_ordinary_wins(self.limit_hands)
        self._valued: Final = {line.pattern for _, line in self.winner + self.limit_hands} | {
            line.pattern for _, line in self.everyone
        }
        self.won: Final[dict[str, Value]] = values_of(rules, False)
        """The special hands that are worth something, by their keys."""
        self.fishing: Final[dict[str, Value]] = values_of(rules, True)

    def of_group(self, group: Meld, seat: int, round: int) -> list[Line]:
        key = group._index + (INDEXES * (4 * seat + round) if group._mask & WINDS else 0)
        lines = self._of_groups[key]
        if lines is None:
            names = group_patterns(group, seat, round, self._rules)
            lines = [line for name in names for line in self._lines("", name, group.tiles)]
            self._of_groups[key] = lines
        return lines

    def of_bonus(self, bonus: int, seat: int) -> list[Line]:
        lines = self._of_bonus.get(bonus + seat)
        if lines is None:
            made = bonus_patterns(bonus, seat, self._rules)
            lines = [line for name, mask in made for line in self._lines("", name, tiles_in(mask))]
            self._of_bonus[bonus + seat] = lines
        return lines

    def _lines(self, whose: str, name: str, tiles: tuple[Tile, ...]) -> list[Line]:
        lines = []
        for_points, for_doubles = f"{whose}points.{name}", f"{whose}doubles.{name}"
        if points := self.worth(for_points):
            lines.append(Line(name, tiles, points, 0, cite(self._rules, for_points)))
        if doubles := self.worth(for_doubles):
            lines.append(Line(name, tiles, 0, doubles, cite(self._rules, for_doubles)))
        return lines

    def values(self, pattern: str) -> bool:
        """Whether a pattern of the whole hand is worth anything."""
        return pattern in self._valued

    def worth(self, setting: str) -> int:
        return int(self._settings.get(setting) or 0)


def _of_ordinary_wins(priced: Priced) -> Priced:
    return [(holds, line) for holds, line in priced if line.pattern not in NEVER_ORDINARY]


def tariff_of(rules: Rules) -> Tariff:
    kept = rules._tariff
    if not kept:
        kept.append(_tariff_of(rules))
    tariff: Tariff = kept[0]
    return tariff


@lru_cache(maxsize=64)
def _tariff_of(rules: Rules) -> Tariff:
    return Tariff(rules)
