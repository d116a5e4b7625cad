"""The sheet or the game that a link leads to, as a club would take it."""

from __future__ import annotations

import re
from typing import Annotated, Final, NamedTuple

from fastapi import Depends

from spurv.clubs.actions.sheets import check_not_added, check_rules
from spurv.clubs.results import Result, result_of
from spurv.errors import Error
from spurv.present.clubs.copies import copy_of_game, copy_of_sheet
from spurv.present.statuses import Refusal
from spurv.rules.rules import Rules
from spurv.server.clubs.open_clubs import OpenClub
from spurv.server.sheets.open_sheets import TheSheets
from spurv.server.site import TheSite
from spurv.server.tables.open_tables import TheTables

_LINK: Final = re.compile(r"(?:^|/)(sheets|t)/([\w-]+)/?(?:\?[^#]*)?(?:#(.*))?$")


class Offer(NamedTuple):
    id: str
    rules: Rules
    result: Result
    copy: str | None = None
    """The start of a new sheet, where the club cannot have the thing itself."""


class Offers:
    def __init__(self, site: TheSite, sheets: TheSheets, tables: TheTables) -> None:
        self._site, self._sheets, self._tables = site, sheets, tables

    async def behind(self, link: str, club: OpenClub) -> Offer:
        """Refuses what the club has already, or was played under other rules."""
        found = _LINK.search(link.strip())
        if found is None:
            raise Error("not_a_sheets_link")
        kind, id, token = found.groups()
        if id.startswith("my-"):
            raise Error("only_on_a_device")
        await club.look(lambda content: check_not_added(content, id))
        offer = await (self._game(id) if kind == "t" else self._sheet(id, token, club.id))
        await club.look(lambda content: check_rules(content, offer.rules))
        return offer

    async def _sheet(self, id: str, token: str | None, club: str) -> Offer:
        """One who may only read a sheet cannot give it away, so the club gets a copy."""
        sheet, owner = await self._sheets.open(id), await self._sheets.club_of(id)
        if owner == club or (owner is None and sheet.has_token(token)):
            return await sheet.look(lambda pad: Offer(id, pad.rules, result_of(pad)))
        return await sheet.look(lambda pad: Offer(id, *copy_of_sheet(pad.sheet)))

    async def _game(self, id: str) -> Offer:
        game = await self._tables.open(id)
        await game.refresh()
        if not game.table.over:
            raise Refusal(409, "game_not_over")
        record = await self._tables.store.record(game.table)
        return Offer(id, *await self._site.run_in_worker(copy_of_game, record))


TheOffers = Annotated[Offers, Depends()]
