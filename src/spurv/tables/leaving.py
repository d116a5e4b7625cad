"""Giving up a seat. Its token ends with that."""

from __future__ import annotations

from spurv.errors import Error
from spurv.tables.setup import Person
from spurv.tables.table import STAND_IN, Table


def leave(table: Table, token: str | None, host_token: str | None = None) -> None:
    """Before the deal the seat is empty again. After it, a bot has it for good."""
    player = table.seat_of(token)
    if table.over:
        raise Error("game_over")
    person = table.people[player]
    if table.started:
        table.people[player] = Person(person.chair, STAND_IN, person.name, left=True)
        table.abandoned = table.humans == 0
    else:
        table.people[player] = Person(person.chair)
    table.host_left |= table.setup.is_hosts(host_token)
    table.changed = True
