"""The sheets that this process holds."""

from __future__ import annotations

from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from spurv.server.journal.documents import Documents
from spurv.server.storage import schema
from spurv.server.storage.change_log import ChangeLog
from spurv.server.storage.database import Database
from spurv.sheets.pad import Pad
from spurv.sheets.sheet import Sheet


class OpenSheets(Documents[Pad]):
    def __init__(self, database: Database) -> None:
        log = ChangeLog("sheet", schema.sheets, schema.sheet_changes)
        super().__init__(database, log, lambda start: Pad(Sheet.from_json(start)))


async def _sheets(connection: HTTPConnection) -> OpenSheets:
    sheets: OpenSheets = connection.app.state.open_sheets
    return sheets


TheSheets = Annotated[OpenSheets, Depends(_sheets)]
