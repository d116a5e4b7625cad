"""What a player may set in mid-game: what to pass by itself, and the pace."""

from __future__ import annotations

from spurv.errors import Error
from spurv.tables.passing import UNWANTED_CLAIMS
from spurv.tables.table import Table


def choose_passes(table: Table, token: str | None, passes: str, now: float) -> None:
    """A question that the player has been shown already is still theirs to answer."""
    player = table.seat_of(token)
    if passes not in UNWANTED_CLAIMS:
        raise Error("unknown_choice_at_table", name=passes, choices=tuple(UNWANTED_CLAIMS))
    person = table.people[player]
    person.passes, table.changed = passes, True
    if table.owes(player) and person.asked_at is None:
        person.asked_at = now


def choose_pace(table: Table, token: str | None, pace: float, now: float) -> None:
    """Among several people the pauses hide who could claim, so they stay as agreed."""
    table.seat_of(token)
    if table.humans > 1:
        raise Error("pace_is_shared")
    table.pace, table.changed = pace, True
    table.beat_at = min(table.beat_at, now + pace)
