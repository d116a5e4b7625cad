"""A table as plain values: its setup, its state, and the record lines of its hands."""

from __future__ import annotations

import json
from typing import Any, Final

from spurv.game.deals import Deal
from spurv.game.hosting import event_log, present_deal, resume_at
from spurv.records.entries import RecordLine, entry_of
from spurv.records.record import Record, transcript_of
from spurv.records.seals import HEADER_FIELD
from spurv.records.verify import play_again
from spurv.tables.setup import Person, Remark, Setup, names_of
from spurv.tables.table import Table

_PLAIN_FIELDS: Final = (
    *("history", "seals", "rematch", "pace", "host_left", "abandoned"),
    *("beat_at", "attended_at"),
)
"""A table that was stored without one of these has a new table's value."""


def take_new_lines(table: Table) -> list[RecordLine]:
    """Those of one more change, which the table then counts as stored."""
    deal, log = present_deal(table.game), event_log(table.game)
    news = log[table.stored_events :]
    table.number, table.stored_events = table.number + 1, len(log)
    return [entry_of(event, deal) for event in news]


def state_of(table: Table) -> dict[str, Any]:
    deal = present_deal(table.game)
    return {
        "people": [vars(person) for person in table.people],
        "deal": [deal.number, deal.passes, deal.totals],
        **({"east_wins": deal.east_wins} if deal.east_wins else {}),
        "remarks": table.remarks,
        **{name: getattr(table, name) for name in _PLAIN_FIELDS},
    }


def hand_in(state: dict[str, Any]) -> int:
    """The number of the hand whose lines `restored` needs."""
    return int(state["deal"][0])


def restored(id: str, number: int, setup: Setup, state: dict[str, Any], lines: str) -> Table:
    """Only the last hand is played again, so a long game loads as quickly as a short one."""
    hand, passes, totals = state["deal"]
    entries = json.loads(f"[{','.join(lines.splitlines())}]")
    table = Table(id, setup, [Person(**person) for person in state["people"]])
    resume_at(table.game, Deal(setup.rules, hand, passes, tuple(totals), state.get("east_wins", 0)))
    play_again(table.game, entries, range(1, len(entries) + 1))
    table.number, table.stored_events = number, len(entries)
    table.remarks = [Remark(*remark) for remark in state.get("remarks", [])]
    for name in state.keys() & _PLAIN_FIELDS:
        setattr(table, name, state[name])
    return table


def record_header(table: Table) -> str:
    record = Record(table.setup.rules, [name or "" for name in names_of(table.people)])
    if any(finished := table.seals[: len(table.history)]):
        transcript_of(record).extras[HEADER_FIELD] = finished
    return str(record)
