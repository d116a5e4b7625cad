"""New tables: one that is asked for, and a rematch."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from spurv.errors import Error
from spurv.rules.link import rules_from_link
from spurv.tables.setup import HUMAN, Person, Setup, people_for, seated
from spurv.tables.table import STAND_IN, Table
from spurv.tokens import hashed, new_id, new_token


def new_table(
    host_token: str,
    now: float,
    *,
    rules: str,
    options: Mapping[str, Any],
    seats: Sequence[str] | None,
    pace: float,
    clock: float,
    hints: bool,
) -> Table:
    """`rules` are spelt as in a link. Unless they say how many play, the `seats` do."""
    in_force = rules_from_link(rules, options)
    seats = [HUMAN] + [STAND_IN] * (in_force.players - 1) if seats is None else seats
    if "players" not in {*options, *in_force.changes} and 2 <= len(seats) <= 4:
        in_force = in_force.replace(players=len(seats))
    setup = Setup(in_force, pace, clock, hints, hashed(host_token), new_token())
    return _drawn_for(new_id(), setup, people_for(seats, in_force), now)


def name_rematch(table: Table) -> str:
    """The id of the next game, which is the same for all who ask."""
    if not table.over:
        raise Error("game_not_over")
    if table.rematch is None:
        table.rematch, table.changed = new_id(), True
    return table.rematch


def rematch_of(table: Table, wait: bool, now: float) -> Table:
    """With `wait`, the deal waits until each person has come."""
    people = [
        Person(
            one.chair, one.bot, one.name, one.token, awaited=wait and not one.bot, passes=one.passes
        )
        for one in table.people
    ]
    rematch = _drawn_for(name_rematch(table), replace(table.setup, pace=table.pace), people, now)
    rematch.host_left = table.host_left
    return rematch


def _drawn_for(id: str, setup: Setup, people: Sequence[Person], now: float) -> Table:
    table = Table(id, *seated(setup, people))
    table.start_if_full(now)
    return table
