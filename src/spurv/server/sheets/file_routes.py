"""Score sheets to and from CSV and xlsx files."""

from __future__ import annotations

import asyncio
from typing import Annotated, Final, Literal

from fastapi import APIRouter, Depends, Query
from pydantic import Field
from starlette.requests import Request
from starlette.responses import Response

from spurv.present.sheet_files import MEDIA_TYPES, account_of, exported, imported
from spurv.rules.link import rules_from_link
from spurv.server.bearer import Token
from spurv.server.refusals import words_of
from spurv.server.sheets import sharing_routes
from spurv.server.sheets.messages import SheetMade
from spurv.server.sheets.open_sheets import TheSheets
from spurv.server.sheets.routes import create
from spurv.server.site import COSTLY, TheSite
from spurv.sheets.files.account import COLUMN_ROLES, ROW_ROLES, Choices

_QUICK_EXPORT: Final = 300
_FILE_BODY: Final = {
    "requestBody": {"content": {"application/octet-stream": {}}, "required": True},
}

router = APIRouter(tags=["sheets"])
router.include_router(sharing_routes.router)


class SheetImported(SheetMade):
    warnings: list[str] = Field(description="What was assumed, or not read.")


async def _choices(
    column: Annotated[
        list[str] | None, Query(description=f"As in `F=giver`: {', '.join(COLUMN_ROLES)}.")
    ] = None,
    row: Annotated[
        list[str] | None, Query(description=f"As in `7=ignore`: {', '.join(ROW_ROLES)}.")
    ] = None,
    tab: str | None = None,
    players_in: Literal["columns", "rows"] | None = None,
) -> Choices:
    return Choices.parse(column or (), row or (), tab, players_in)


Chosen = Annotated[Choices, Depends(_choices)]


@router.post("/api/sheets/import", status_code=201, openapi_extra=_FILE_BODY)
async def import_sheet(
    request: Request,
    key: Token,
    site: TheSite,
    sheets: TheSheets,
    choices: Chosen,
    rules: str = "classical",
) -> SheetImported:
    """A new sheet from CSV or xlsx. `rules` serve a file that carries none. Repeats as above."""
    site.allowance.spend(request, COSTLY)
    given = await request.body(), rules_from_link(rules), choices, words_of(request).language
    start, warnings = await site.run_in_worker(imported, *given)
    made = await create(start, key, request, site, sheets)
    return SheetImported(**made.model_dump(), warnings=warnings)


@router.post("/api/sheets/import/account", openapi_extra=_FILE_BODY)
async def account_of_file(
    request: Request, site: TheSite, choices: Chosen, rules: str = "classical"
) -> Response:
    """How an import would read each column and row, with its `questions` or else its `totals`."""
    site.allowance.spend(request, COSTLY)
    given = await request.body(), rules_from_link(rules), choices, words_of(request).language
    return Response(await site.run_in_worker(account_of, *given), media_type="application/json")


@router.get("/api/sheets/{id}/file", response_class=Response)
async def export_sheet(
    request: Request,
    id: str,
    site: TheSite,
    sheets: TheSheets,
    format: Literal["csv", "xlsx"] = "csv",
    delimiter: Literal["comma", "semicolon"] = "comma",
) -> Response:
    """The saved hands and the rules. Finnish and Norwegian Excel split CSV at semicolons."""
    site.allowance.spend(request, COSTLY)
    sheet = await sheets.look(id, lambda pad: pad.sheet)
    if len(sheet.rows) <= _QUICK_EXPORT:
        data = await asyncio.to_thread(exported, sheet, format, delimiter)
    else:
        data = await site.run_in_worker(exported, sheet, format, delimiter)
    attachment = {"Content-Disposition": f'attachment; filename="spurv-{id[:4]}.{format}"'}
    return Response(data, media_type=MEDIA_TYPES[format], headers=attachment)
