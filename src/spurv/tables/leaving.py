"""Giving up a seat, and the host's say over the seats. A seat's token ends with it."""

from __future__ import annotations

from spurv.errors import Error
from spurv.tables.setup import Person
from spurv.tables.table import STAND_IN, Table
from spurv.tokens import hashed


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
    table.host_left |= _is_hosts(table, host_token)
    table.changed = True


def free_seat(table: Table, token: str | None, player: int) -> None:
    """Empties a person's or a bot's seat before the deal."""
    check_host(table, token)
    if table.started:
        raise Error("already_dealt")
    if not 0 <= player < len(table.people):
        raise Error("no_such_player", player=player, last=len(table.people) - 1)
    table.people[player], table.changed = Person(table.people[player].chair), True


def check_host(table: Table, token: str | None) -> None:
    """Once the host has left, any player may do what the host could."""
    if not _is_hosts(table, token):
        table.seat_of(token if table.host_left else None)


def _is_hosts(table: Table, token: str | None) -> bool:
    return token is not None and hashed(token) == table.setup.host
