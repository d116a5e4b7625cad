"""A club's standings, results and penalties as files."""

from __future__ import annotations

import asyncio
from typing import Final, Literal

from fastapi import APIRouter
from starlette.requests import Request
from starlette.responses import Response

from spurv.clubs.club import Club
from spurv.clubs.links import READ
from spurv.present.clubs import files
from spurv.present.sheet_files import MEDIA_TYPES
from spurv.server.bearer import Token
from spurv.server.clubs.messages import By
from spurv.server.clubs.open_clubs import TheClubs
from spurv.server.refusals import words_of
from spurv.server.site import COSTLY, TheSite

_QUICK_EXPORT: Final = 500

router = APIRouter()


@router.get("/api/clubs/{id}/file", response_class=Response)
async def export_club(
    request: Request,
    id: str,
    token: Token,
    site: TheSite,
    clubs: TheClubs,
    season: int | None = None,
    evening: int | None = None,
    by: By | None = None,
    format: Literal["csv", "xlsx"] = "csv",
    part: Literal["standings", "results", "penalties"] = "standings",
    delimiter: Literal["comma", "semicolon"] = "comma",
) -> Response:
    """Of a season, or of one evening. CSV holds one `part`, and xlsx all three."""
    site.allowance.spend(request, COSTLY)
    words = words_of(request)

    def parts_of(club: Club, role: str) -> files.Parts:
        if evening is None:
            return files.season_parts(club, season, by, words)
        return files.evening_parts(club, evening, words)

    parts = await (await clubs.open(id)).look_as(READ, token, parts_of)
    if format == "csv":
        data = await asyncio.to_thread(files.as_csv, parts[part], delimiter)
    elif sum(map(len, parts.values())) <= _QUICK_EXPORT:
        data = await asyncio.to_thread(files.as_xlsx, parts, words.language)
    else:
        data = await site.run_in_worker(files.as_xlsx, parts, words.language)
    name = f"spurv-{part if format == 'csv' else 'club'}.{format}"
    attachment = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(data, media_type=MEDIA_TYPES[format], headers=attachment)
