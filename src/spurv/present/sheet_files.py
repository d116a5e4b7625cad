"""Score sheets to and from files. It runs in the server's worker process, so JSON is text."""

from __future__ import annotations

import json
from typing import Final

from spurv.errors import Error
from spurv.rules.rules import Rules
from spurv.sheets.files.account import COLUMN_ROLES, ROW_ROLES, Choices
from spurv.sheets.files.reading import examine, read_sheet
from spurv.sheets.files.report import report
from spurv.sheets.files.writing import to_csv, to_xlsx
from spurv.sheets.sheet import MOST_HANDS, Sheet, checked_names
from spurv.text.words import Words

MEDIA_TYPES: Final = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
SEPARATORS: Final = {"comma": ",", "semicolon": ";"}


def imported(data: bytes, rules: Rules, choices: Choices, language: str) -> tuple[str, list[str]]:
    """The sheet, and the warnings."""
    account = read_sheet(data, rules, choices)
    return json.dumps(account.sheet.to_json()), list(map(Words(language).error, account.warnings))


def account_of(data: bytes, rules: Rules, choices: Choices, language: str) -> str:
    roles = {"column_roles": COLUMN_ROLES, "row_roles": ROW_ROLES}
    return json.dumps(report(examine(data, rules, choices), Words(language)) | roles)


def checked_start(data: bytes) -> str:
    """From the JSON of a sheet that a device has begun."""
    try:
        fields = json.loads(data)
        if len(fields["hands"]) > MOST_HANDS:
            raise Error("too_many_hands", limit=MOST_HANDS)
        sheet = Sheet.from_json({**fields, "names": checked_names(fields["names"])})
    except Error:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise Error("sheet_unreadable") from None
    if len(sheet.names) != sheet.rules.players:
        raise Error("names_for_players", count=len(sheet.names), players=sheet.rules.players)
    return json.dumps(sheet.to_json())


def exported(sheet: Sheet, format: str, delimiter: str) -> bytes:
    return to_xlsx(sheet) if format == "xlsx" else to_csv(sheet, separator=SEPARATORS[delimiter])
