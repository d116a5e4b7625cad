"""The clubs that this process holds, each with the latest results of its sheets."""

from __future__ import annotations

import asyncio
import json
import time
from collections.abc import Callable, Mapping
from functools import partial
from typing import Annotated, Any, Final, TypeVar

from fastapi import Depends
from starlette.requests import HTTPConnection

from spurv.clubs.club import Club
from spurv.clubs.links import ROLES
from spurv.clubs.results import Result, result_of
from spurv.present.clubs.evenings import belonging_view
from spurv.present.statuses import Refusal
from spurv.server.journal.documents import Document, Documents
from spurv.server.sheets.open_sheets import OpenSheets
from spurv.server.storage import club_sheets, schema
from spurv.server.storage.change_log import ChangeLog, Head
from spurv.server.storage.club_sheets import Mark

T = TypeVar("T")

_KEPT_AT_ONCE: Final = 100


class OpenClub(Document[Club]):
    def __init__(self, id: str, head: Head, all_open: OpenClubs) -> None:
        super().__init__(id, head, all_open)
        self.tick = 0
        """Counts the changes to its sheets, as far as this process has heard of them."""
        self._sheets = all_open.sheets
        self._counted: tuple[Club, int] | None = None
        """The content, and the tick up to which it has its sheets' results."""
        self._unkept: dict[str, Mark] = {}

    @property
    def news(self) -> dict[str, int]:
        return super().news | {"tick": self.tick}

    async def look_as(self, role: str, token: str | None, read: Callable[[Club, str], T]) -> T:
        """`read` is also told the token's own role, which may be a higher one."""
        return await self.look(lambda club: read(club, checked_role(club, token, role)))

    async def admit(self, token: str | None, role: str) -> None:
        await self.look(lambda club: checked_role(club, token, role))

    async def refresh(self) -> None:
        await super().refresh()
        ticks = await self._database.read(lambda db: club_sheets.ticks(db, [self.id]))
        if ticks.get(self.id, 0) > self.tick:
            self.tick = ticks[self.id]
            self._follow(self.latest)

    def forget_content(self) -> None:
        super().forget_content()
        if self._content is None:
            self._counted = None

    async def _up_to_its_number(self) -> Club:
        club = await super()._up_to_its_number()
        counted = self._counted[1] if self._counted and self._counted[0] is club else 0
        marks = await self._read(club_sheets.marks_after, counted)
        if marks:
            results = {mark.sheet: mark.result or await self._work_out(mark) for mark in marks}
            await asyncio.to_thread(_take_results, club, results)
            self._counted = club, max(mark.tick for mark in marks)
        return club

    async def _work_out(self, mark: Mark) -> str:
        """The sheet may be past its mark by now, but then it has a later one too."""
        text = await self._sheets.look(mark.sheet, lambda pad: json.dumps(result_of(pad).to_json()))
        self._unkept[mark.sheet] = mark._replace(result=text)
        self.soon("keep", self._keep_results)
        return text

    async def _keep_results(self) -> None:
        while some := [self._unkept.pop(sheet) for sheet in list(self._unkept)[:_KEPT_AT_ONCE]]:
            await self._database.write(partial(club_sheets.keep_results, marks=some))


class OpenClubs(Documents[Club]):
    """It also answers what a sheet asks about its club."""

    def __init__(self, sheets: OpenSheets) -> None:
        log = ChangeLog("club", schema.clubs, schema.club_changes)
        super().__init__(sheets.database, log, Club)
        self.sheets: Final = sheets
        sheets.clubs = self

    async def open(self, id: str) -> OpenClub:
        club = await super().open(id)
        assert isinstance(club, OpenClub)
        return club

    async def lets_write(self, club: str, sheet: str, token: str) -> bool:
        return await self.look(club, lambda content: content.links.is_table_token(sheet, token))

    async def place_of(self, club: str, sheet: str) -> dict[str, Any]:
        view = await self.look(club, lambda content: belonging_view(content, sheet, time.time()))
        return {"id": club, **view}

    def _document(self, id: str, head: Head) -> OpenClub:
        return OpenClub(id, head, self)

    async def _make_round(self) -> None:
        await super()._make_round()
        watched = [id for id, club in self.copies.items() if club.watchers]
        if watched:
            ticks = await self.database.read(lambda db: club_sheets.ticks(db, watched))
            for id, tick in ticks.items():
                if isinstance(club := self.copies.get(id), OpenClub) and tick > club.tick:
                    club.soon("refresh", club.refresh)


def checked_role(club: Club, token: str | None, needed: str) -> str:
    role = club.links.role_of(token or "")
    if role is None:
        raise Refusal(401, "wrong_club_link")
    if ROLES.index(role) > ROLES.index(needed):
        raise Refusal(403, "only_organiser")
    return role


def _take_results(club: Club, results: Mapping[str, str]) -> None:
    for sheet, text in results.items():
        club.take_result(sheet, Result.from_json(json.loads(text)))


async def _clubs(connection: HTTPConnection) -> OpenClubs:
    clubs: OpenClubs = connection.app.state.open_clubs
    return clubs


TheClubs = Annotated[OpenClubs, Depends(_clubs)]
