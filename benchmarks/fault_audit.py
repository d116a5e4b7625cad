"""Holds what the fault test's clients were promised against what the database has."""

from __future__ import annotations

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

import httpx
import sqlalchemy as sa

import spurv
from benchmarks.fault_clients import Edit, Ledger, Move
from benchmarks.fault_clubs import findings_of_clubs
from spurv.game.events import PRIVATE
from spurv.server.storage.schema import sheet_changes, table_events, tables
from spurv.tokens import hashed


def unfinished(connection: sa.Connection, ledger: Ledger) -> set[str]:
    return ledger.tables - set(connection.scalars(sa.select(tables.c.id).where(tables.c.over)))


def findings(connection: sa.Connection, servers: list[str], ledger: Ledger) -> list[str]:
    """Nothing, if all is well."""
    found = [f"unfinished: {id}" for id in unfinished(connection, ledger)]
    with httpx.Client(timeout=60, trust_env=False) as http:

        def agreed(path: str, token: str = "") -> str:
            bearer = {"Authorization": f"Bearer {token}"} if token else {}
            answers = (http.get(f"{url}/api/{path}", headers=bearer) for url in servers)
            texts = {answer.raise_for_status().text for answer in answers}
            found.extend([f"the servers differ on {path}"] * (len(texts) > 1))
            return texts.pop()

        records = {id: agreed(f"tables/{id}/record") for id in ledger.tables}
        totals = {id: json.loads(agreed(f"tables/{id}/view"))["totals"] for id in ledger.tables}
        sheets = {id: json.loads(agreed(f"sheets/{id}?hands=1000")) for id in ledger.sheets}
        of_clubs = list(
            findings_of_clubs(connection, lambda *asked: json.loads(agreed(*asked)), sheets, ledger)
        )
    found += _of_moves(connection, ledger)
    found += _of_records(records, totals, ledger)
    found += _of_sheets(connection, sheets, ledger)
    return found + of_clubs


def _of_moves(connection: sa.Connection, ledger: Ledger) -> Iterator[str]:
    stored, numbers = defaultdict(list), defaultdict(list)
    for row in connection.execute(sa.select(table_events).order_by(table_events.c.number)):
        numbers[row.table_id].append(row.number)
        if row.action is not None:
            stored[row.table_id, row.player, row.decision].append(row.action)
    for table in connection.execute(sa.select(tables.c.id, tables.c.number)):
        if numbers[table.id] != list(range(1, table.number + 1)):
            yield f"changes are missing: {table.id}"
    yield from (f"decided twice: {place}" for place, all in stored.items() if len(all) > 1)
    for move in ledger.acknowledged:
        if isinstance(move, Move) and stored[move[:3]] != [move.action]:
            yield f"not stored once: {move}"


def _of_records(
    records: dict[str, str], totals: dict[str, list[int]], ledger: Ledger
) -> Iterator[str]:
    public: dict[tuple[str, int], list[dict[str, Any]]] = defaultdict(list)
    for id, text in records.items():
        try:
            if list(spurv.Record.parse(text).verify().totals) != totals[id]:
                yield f"the totals are not the record's: {id}"
        except spurv.Error as error:
            yield f"does not verify: {id}, {error}"
        hand = 0
        for entry in map(json.loads, text.splitlines()[1:]):
            hand += entry["event"] == "deal"
            if entry["event"] not in PRIVATE:
                public[id, hand].append(entry)
    for id, hand, at, event in ledger.seen:
        recorded = public[id, hand][at : at + 1]
        if not recorded or recorded[0] | json.loads(event) != recorded[0]:
            yield f"forked: {id} showed {event}, and its record has {recorded}"


def _of_sheets(connection: sa.Connection, views: dict[str, Any], ledger: Ledger) -> Iterator[str]:
    stored = Counter(
        (row.sheet_id, row.key_hash) for row in connection.execute(sa.select(sheet_changes))
    )
    notes = Counter(
        (id, hand["fields"].get("note")) for id, view in views.items() for hand in view["hands"]
    )
    for edit in ledger.acknowledged:
        if isinstance(edit, Edit):
            if stored[edit.sheet, hashed(edit.key)] != 1:
                yield f"not stored once: {edit}"
            if edit.action == "insert" and notes[edit.sheet, edit.key] != 1:
                yield f"not on its sheet once: {edit}"
