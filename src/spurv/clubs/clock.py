"""A round's clock. Time is an argument, and pages are told only how much of it is left."""

from __future__ import annotations

from typing import NamedTuple

from spurv.clubs.things import Evening


class Clock(NamedTuple):
    round: int
    seconds: float
    """What was left when it was last started or stopped."""
    started_at: float | None = None

    def left(self, now: float) -> float:
        gone = 0 if self.started_at is None else max(0, now - self.started_at)
        return max(0, self.seconds - gone)

    def after(self, press: str, now: float) -> Clock:
        """`start`, `pause`, or `extend` by a minute."""
        runs = press == "start" or (press == "extend" and self.started_at is not None)
        return Clock(self.round, self.left(now) + 60 * (press == "extend"), now if runs else None)


def clock_of(evening: Evening, last_set: Clock | None) -> Clock:
    """Each round begins with its full time."""
    if last_set is not None and last_set.round == evening.playing:
        return last_set
    return Clock(evening.playing, 60 * evening.minutes)
