"""Score sheets to and from CSV and xlsx files."""

from __future__ import annotations

import asyncio
import json
from collections.abc import Callable
from typing import Final, Literal

from fastapi import APIRouter
from starlette.requests import Request
from starlette.responses import Response

from spurv.rules.link import rules_from_link
from spurv.rules.rules import Rules
from spurv.server.sheets.desk import TheDesk
from spurv.server.sheets.messages import SheetMade
from spurv.server.sheets.routes import create
from spurv.server.site import COSTLY, TheSite
from spurv.server.tokens import Token
from spurv.sheets.files.reading import read_sheet
from spurv.sheets.files.writing import to_csv, to_xlsx
from spurv.sheets.sheet import Sheet

_QUICK_EXPORT: Final = 300
_FORMATS: Final[dict[str, tuple[Callable[[Sheet], bytes], str]]] = {
    "csv": (to_csv, "text/csv"),
    "xlsx": (to_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}
_FILE_BODY: Final = {"content": {"application/octet-stream": {}}, "required": True}

router = APIRouter(tags=["sheets"])


@router.post("/api/sheets/import", status_code=201, openapi_extra={"requestBody": _FILE_BODY})
async def import_sheet(
    request: Request, key: Token, site: TheSite, desk: TheDesk, rules: str = "classical"
) -> SheetMade:
    """A new sheet from CSV or xlsx. `rules` serve a file that carries none. Repeats as above."""
    site.allowance.spend(request, COSTLY)
    start = await site.work_hard(_imported, await request.body(), rules_from_link(rules))
    return await create(start, key, request, site, desk)


@router.get("/api/sheets/{id}/file", response_class=Response)
async def export_sheet(
    request: Request, id: str, site: TheSite, desk: TheDesk, format: Literal["csv", "xlsx"] = "csv"
) -> Response:
    """The saved hands and the rules."""
    site.allowance.spend(request, COSTLY)
    write, media_type = _FORMATS[format]
    sheet = await desk.look(id, lambda pad: pad.sheet)
    if len(sheet.rows) <= _QUICK_EXPORT:
        data = await asyncio.to_thread(write, sheet)
    else:
        data = await site.work_hard(write, sheet)
    attachment = {"Content-Disposition": f'attachment; filename="spurv-{id[:4]}.{format}"'}
    return Response(data, media_type=media_type, headers=attachment)


def _imported(data: bytes, rules: Rules) -> str:
    return json.dumps(read_sheet(data, rules).sheet.to_json())
