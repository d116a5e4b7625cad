"""What the special hands that rules define are worth."""

from __future__ import annotations

from typing import Final, final

from spurv.rules.options import SPECIAL
from spurv.rules.rules import NOTIONAL_LIMIT, Rules, cite
from spurv.rules.special import Special, specials_in
from spurv.scoring.lines import Line

_WON: Final = ("points", "doubles", "points_times", "limit_percent")
_FISHING: Final = ("fishing_points", "fishing_doubles", "fishing_points_times", "fishing_percent")


@final
class Value:
    """Of one special hand, to its winner or to a loser who is fishing for it."""

    def __init__(self, special: Special, fields: tuple[str, ...], rules: Rules) -> None:
        points, doubles, times, percent = [int(getattr(special, field)) for field in fields]
        cited = [cite(rules, f"{SPECIAL}{special.key}.{field}") for field in fields]
        name = special.pattern
        self.pattern: Final[str] = name
        lines = [Line(name, (), points, 0, cited[0]), Line(name, (), 0, doubles, cited[1])]
        self.added: Final = [line for line in lines if line.points or line.doubles]
        """To the ordinary lines."""
        self.times: Final = times
        self._per_point: Final = Line(name, (), times, 0, cited[2])
        share = (rules.limit or NOTIONAL_LIMIT) * percent // 100
        self._flat: Final = Line(name, (), share, 0, cited[3])

    def instead(self, points: int) -> Line | None:
        """The line that may stand for the ordinary ones, which hold so many `points`."""
        line = self._per_point
        if self.times * points > self._flat.points:
            return Line(line.pattern, (), self.times * points, 0, line.rule)
        return self._flat if self._flat.points else None


def values_of(rules: Rules, fishing: bool) -> dict[str, Value]:
    fields = _FISHING if fishing else _WON
    return {
        special.key: Value(special, fields, rules)
        for special in specials_in(rules.settings)
        if any([getattr(special, field) for field in fields])
    }
