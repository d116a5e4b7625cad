"""The pages of clubs."""

from __future__ import annotations

import asyncio
from typing import Annotated

from fastapi import APIRouter, Body
from starlette.requests import Request
from starlette.responses import Response

from spurv.clubs.links import READ
from spurv.present.pages import clubs as pages
from spurv.server.bearer import Token
from spurv.server.clubs.open_clubs import TheClubs
from spurv.server.qr import qr_code
from spurv.server.showing import show
from spurv.server.site import COSTLY, TheSite

LinkPath = Annotated[str, Body(embed=True, pattern=r"^/(clubs|sheets)/[a-z0-9]{14}#[0-9a-f]{40}$")]

router = APIRouter(include_in_schema=False)


@router.get("/clubs")
async def start_page(request: Request, rules: str = "") -> Response:
    return show(pages.clubs_page(rules), request)


@router.get("/clubs/{id}")
async def club_page(request: Request, id: str, site: TheSite, clubs: TheClubs) -> Response:
    await clubs.open(id)
    return show(pages.club_page(id, site.link(request, "")), request)


@router.get("/clubs/{id}/projector")
async def projector_page(request: Request, id: str, site: TheSite, clubs: TheClubs) -> Response:
    await clubs.open(id)
    return show(pages.projector_page(id, site.link(request, "")), request)


@router.post("/clubs/{id}/qr")
async def link_qr_code(
    request: Request, id: str, path: LinkPath, token: Token, site: TheSite, clubs: TheClubs
) -> Response:
    """Of one of the club's links, or a table's."""
    site.allowance.spend(request, COSTLY // 2)  # a tournament's cards are asked for together
    await (await clubs.open(id)).admit(token, READ)
    return await asyncio.to_thread(qr_code, site.link(request, path))
