"""Notices a player who keeps others waiting because they are gone.

Each process knows only who is connected to it. So it vouches for those, in the database, while they
think; and it hands a bot the seat of one whom nobody has vouched for.
"""

from __future__ import annotations

from spurv.server.tables.table import Table


def absences(table: Table, present: set[int], now: float, patience: float) -> dict[int, bool]:
    """The players to note as gone (true) or as still here (false)."""
    if table.humans < 2 or not present:
        return {}
    found = {}
    for player, person in enumerate(table.people):
        if person.bot is None and not person.away and person.asked_at is not None:
            silence = now - max(person.asked_at, person.seen_at)
            if silence > (patience / 3 if player in present else patience):
                found[player] = player not in present
    return found


def note_absences(table: Table, present: set[int], now: float, patience: float) -> None:
    for player, gone in absences(table, present, now, patience).items():
        table.people[player].away, table.people[player].seen_at = gone, now
        table.changed = True
