"""The sheets that a club makes. It may run in the server's worker process, so JSON is text."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

from spurv.clubs.club import Club
from spurv.clubs.games import sheet_of_game
from spurv.clubs.results import Result, result_of
from spurv.records.record import Record
from spurv.rules.rules import Rules
from spurv.sheets.pad import Pad
from spurv.sheets.sheet import Sheet


def copy_of_sheet(sheet: Sheet) -> tuple[Rules, Result, str]:
    return sheet.rules, result_of(Pad(sheet)), json.dumps(sheet.to_json())


def copy_of_game(record: str) -> tuple[Rules, Result, str]:
    return copy_of_sheet(sheet_of_game(Record.parse(record)))


def blank_sheets(club: Club, seating: Mapping[str, Any]) -> dict[str, str]:
    """The start of each new table's sheet, by its id."""
    tables = [table for round in seating["rounds"] for table in round["tables"]]
    names = {
        table["sheet"]: [club.person(member).name for member in table["members"]]
        for table in tables
        if table["sheet"] not in club.tables
    }
    return {id: json.dumps(Sheet.start(each, club.rules).to_json()) for id, each in names.items()}
