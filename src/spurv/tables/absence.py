"""Notices a player who keeps others waiting because they are gone.

Each process knows only who is connected to it. So it vouches for those, in the database, while they
think; and it hands a bot the seat of one whom nobody has vouched for.
"""

from __future__ import annotations

from typing import NamedTuple

from spurv.tables.table import Table


class Presence(NamedTuple):
    present: set[int]
    now: float
    patience: float
    since: float
    """Before this there may have been no server to connect to, or no database to vouch in."""

    def news(self, table: Table) -> dict[int, bool]:
        """The players to note as gone (true) or as still here (false)."""
        if not self.present or table.humans < 2:
            return {}
        found = {}
        for player, person in enumerate(table.people):
            if person.bot is None and not person.away and person.asked_at is not None:
                heard_at = max(person.asked_at, person.seen_at)
                if player in self.present:
                    if self.now - heard_at > self.patience / 3:
                        found[player] = False
                elif self.now - max(heard_at, self.since) > self.patience:
                    found[player] = True
        return found

    def note(self, table: Table) -> None:
        for player, gone in self.news(table).items():
            table.people[player].away, table.people[player].seen_at = gone, self.now
            table.changed = True
