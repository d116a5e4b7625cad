"""The sheets that this process holds."""

from __future__ import annotations

from typing import Annotated, Any, Protocol

from fastapi import Depends
from sqlalchemy import Connection
from starlette.requests import HTTPConnection

from spurv.present.statuses import Refusal
from spurv.server.journal.documents import Document, Documents
from spurv.server.storage import club_sheets, schema
from spurv.server.storage.change_log import ChangeLog
from spurv.server.storage.database import Database
from spurv.sheets.pad import Change, Pad
from spurv.sheets.sheet import Sheet
from spurv.tokens import is_id


class Clubs(Protocol):
    """What a club's sheet needs of the clubs."""

    async def lets_write(self, club: str, sheet: str, token: str) -> bool: ...
    async def place_of(self, club: str, sheet: str) -> dict[str, Any]: ...
    def hear(self, topic: str) -> None: ...


class OpenSheets(Documents[Pad]):
    clubs: Clubs

    def __init__(self, database: Database) -> None:
        log = ChangeLog("sheet", schema.sheets, schema.sheet_changes)
        super().__init__(database, log, lambda start: Pad(Sheet.from_json(start)))

    async def club_of(self, id: str) -> str | None:
        return await self.database.read(lambda db: club_sheets.club_of(db, id))

    async def place_in_club(self, id: str) -> dict[str, Any]:
        """What the sheet's view gains by being a club's."""
        club = is_id(id) and await self.club_of(id)
        return {"club": await self.clubs.place_of(club, id)} if club else {}

    async def to_write(self, id: str, token: str | None) -> Document[Pad]:
        sheet = await self.open(id)
        if not sheet.has_token(token):
            club = token and await self.club_of(id)
            if not token or not club:
                raise Refusal(401, "only_reads")
            if not await self.clubs.lets_write(club, id, token):
                raise Refusal(401, "table_link_replaced")
        return sheet

    async def change(self, sheet: Document[Pad], key: str, change: Change) -> None:
        """Its club, if it has one, is told in the same transaction."""
        topics: list[str] = []

        def tell_club(connection: Connection) -> None:
            if club := club_sheets.club_of(connection, sheet.id):
                club_sheets.mark(connection, club, sheet.id)
                topics.append(f"club:{club}")
                self.database.peers.announce(connection, topics)

        only_fills_in = change["action"] == "fill" and not change.get("save")
        await sheet.change(key, change, None if only_fills_in else tell_club)
        for topic in topics:
            self.clubs.hear(topic)


async def _sheets(connection: HTTPConnection) -> OpenSheets:
    sheets: OpenSheets = connection.app.state.open_sheets
    return sheets


TheSheets = Annotated[OpenSheets, Depends(_sheets)]
