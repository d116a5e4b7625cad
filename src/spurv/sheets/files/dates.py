"""Dates and times beside the hands, which tell their order and where an evening ends."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Final

_DATE: Final = re.compile(r"(\d{1,4})([-./])(\d{1,2})\2(\d{1,4})")
_TIME: Final = re.compile(r"(\d{1,2}):(\d\d)(?::(\d\d))?(?: ?([ap])\.?m)?", re.IGNORECASE)


def date_in(text: str) -> str | None:
    found = _DATE.search(text[:100])
    return found[0] if found else None


def run_backwards(texts: Sequence[str]) -> bool:
    """Whether they do so however the day and the month are to be read."""
    readings = ([_moment(text[:100], order) for text in texts] for order in (1, -1))
    possible = [moments for moments in readings if all(moments)]
    return bool(possible) and all(
        moments[0] > moments[-1] and all(one >= other for one, other in pairwise(moments))
        for moments in possible
    )


def _moment(text: str, order: int) -> tuple[int, ...]:
    """From the year down to the second, of what is given. Empty if it cannot be read so."""
    moment: tuple[int, ...] = ()
    if date := _DATE.search(text):
        first, second, third = int(date[1]), int(date[3]), int(date[4])
        is_year_first = len(date[1]) == 4
        day_and_month = (second, first)[:: order if date[2] == "/" else 1]
        moment = (first, second, third) if is_year_first else (third, *day_and_month)
        if moment[1] > 12:
            return ()
    if time := _TIME.search(text):
        hour = int(time[1]) % 12 + 12 * (time[4] in "pP") if time[4] else int(time[1])
        moment += hour, int(time[2]), int(time[3] or 0)
    return moment
