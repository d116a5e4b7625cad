"""A table as plain values: its setup, its state, and the record lines of its hands."""

from __future__ import annotations

import json
from typing import Any

from spurv.game.deals import Deal
from spurv.game.hosting import event_log, present_deal, resume_at
from spurv.records.entries import RecordLine, entry_of
from spurv.records.record import Record
from spurv.records.verify import play_again
from spurv.tables.setup import Person, Setup, names_of
from spurv.tables.table import Table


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
        "history": table.history,
        "rematch": table.rematch,
        "beat_at": table.beat_at,
        "attended_at": table.attended_at,
    }


def hand_in(state: dict[str, Any]) -> int:
    """The number of the hand whose lines `restored` needs."""
    return int(state["deal"][0])


def restored(id: str, number: int, setup: Setup, state: dict[str, Any], lines: str) -> Table:
    """Only the last hand is played again, so a long game loads as quickly as a short one."""
    hand, passes, totals = state["deal"]
    entries = json.loads(f"[{','.join(lines.splitlines())}]")
    table = Table(id, setup, [Person(**person) for person in state["people"]])
    resume_at(table.game, Deal(setup.rules, hand, passes, tuple(totals)))
    play_again(table.game, entries, range(1, len(entries) + 1))
    table.number, table.stored_events = number, len(entries)
    table.history, table.rematch = state["history"], state["rematch"]
    table.beat_at, table.attended_at = state["beat_at"], state.get("attended_at", 0.0)
    return table


def record_header(table: Table) -> str:
    return str(Record(table.setup.rules, [name or "" for name in names_of(table.people)]))
