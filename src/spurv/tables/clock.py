"""A table's clock, which runs only while a player is there. It has no I/O, and is told the time.

A process that has a player connected, or is asked for a seat's view, calls `attend`. Only that
makes a clock run out, and it gives back the time for which nobody attended.
"""

from __future__ import annotations

from typing import Final

from spurv.tables.table import Table

_CALLS_A_BREAK: Final = 3
_LEAST_STEP: Final = 1.0
"""The clocks of two machines may differ by this much."""


def first_deadline(table: Table) -> float | None:
    deadlines = map(table.deadline, range(len(table.people)))
    return min((each for each in deadlines if each is not None), default=None)


def has_run_out(table: Table, now: float) -> bool:
    deadline = first_deadline(table)
    return deadline is not None and deadline <= now


def attend_at(table: Table) -> float | None:
    """When the table next needs to hear that somebody is still there."""
    deadline, call = first_deadline(table), table.attended_at + table.lapse / _CALLS_A_BREAK
    if deadline is not None:
        return min(deadline, call)
    return call if table.all_away and not table.over else None


def attend(table: Table, now: float, since: float) -> None:
    """A player is here. Before `since` there may have been no server to be at."""
    if not table.setup.clock:
        return
    unattended = now - table.attended_at
    was_a_break = table.attended_at < since or unattended > table.lapse
    for player, person in enumerate(table.people):
        if was_a_break and person.asked_at is not None:
            person.asked_at = min(now, person.asked_at + unattended)
        if (deadline := table.deadline(player)) is not None and deadline <= now:
            person.away = True
    table.attended_at, table.changed = now, True


def step_back(table: Table, now: float) -> float:
    """How far the system's clock has been set back, to judge by times that cannot have come yet."""
    latest = max(table.attended_at, table.beat_at - table.longest_pause)
    for person in table.people:
        latest = max(latest, person.asked_at or 0, person.seen_at)
    return latest - now if latest - now > _LEAST_STEP else 0


def follow_step_back(table: Table, now: float) -> None:
    if step := step_back(table, now):
        table.attended_at -= step
        table.beat_at -= step
        for person in table.people:
            person.seen_at -= step
            person.asked_at = None if person.asked_at is None else person.asked_at - step
        table.changed = True
