"""Takes in a sheet that was begun on a device: its start, and then its changes in order.

Each request can be repeated, so a lost answer makes no second sheet and no second hand.
"""

from __future__ import annotations

from typing import Annotated, Final

from fastapi import APIRouter, Body
from pydantic import Field
from starlette.requests import Request

from spurv.present.sheet_files import checked_start
from spurv.server.bearer import Token
from spurv.server.sheets.messages import SheetChange, SheetMade
from spurv.server.sheets.open_sheets import TheSheets
from spurv.server.sheets.routes import create
from spurv.server.site import COSTLY, TheSite

_MOST_AT_ONCE: Final = 100

Changes = Annotated[
    list[Annotated[SheetChange, Field(discriminator="action")]], Body(max_length=_MOST_AT_ONCE)
]

router = APIRouter(include_in_schema=False)


@router.post("/api/sheets/import/start", status_code=201)
async def take_start(request: Request, key: Token, site: TheSite, sheets: TheSheets) -> SheetMade:
    site.allowance.spend(request, COSTLY)
    start = await site.run_in_worker(checked_start, await request.body())
    return await create(start, key, request, site, sheets)


@router.post("/api/sheets/import/changes/{id}")
async def take_changes(
    request: Request, id: str, changes: Changes, token: Token, site: TheSite, sheets: TheSheets
) -> dict[str, int]:
    site.allowance.spend(request, COSTLY)
    sheet = await sheets.to_write(id, token)
    for change in changes:
        await sheets.change(sheet, change.key, change.for_pad())
    return {"number": sheet.latest.number}
