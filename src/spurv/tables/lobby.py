"""What the host, or the players of a rematch, can do about the seats before the deal."""

from __future__ import annotations

from spurv.errors import Error
from spurv.tables.setup import Person
from spurv.tables.table import STAND_IN, Table


def seat_bots(table: Table, token: str | None, bot: str, now: float) -> None:
    _check_host(table, token)
    _fill(table, bot, now)


def free_seat(table: Table, token: str | None, player: int) -> None:
    """Empties a person's or a bot's seat. Its token ends with that."""
    _check_host(table, token)
    if table.started:
        raise Error("already_dealt")
    if not 0 <= player < len(table.people):
        raise Error("no_such_player", player=player, last=len(table.people) - 1)
    table.people[player], table.changed = Person(table.people[player].chair), True


def start_without_the_awaited(table: Table, token: str | None, now: float) -> None:
    """They keep their seats, and a bot plays until they come. Bots get any empty seats."""
    table.come_back(table.seat_of(token), now)
    if awaited := [person for person in table.people if person.awaited]:
        _fill(table, STAND_IN, now)
        for person in awaited:
            person.awaited, person.away = False, True
        table.start_if_full(now)


def _fill(table: Table, bot: str, now: float) -> None:
    for player in table.empty_seats():
        table.people[player].bot = bot
        table.start_if_full(now)


def _check_host(table: Table, token: str | None) -> None:
    """Once the host has left, any player may do what the host could."""
    if not table.setup.is_hosts(token):
        table.seat_of(token if table.host_left else None)
