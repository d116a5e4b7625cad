"""The start page, the table's page, and the page that moves games to another device."""

from __future__ import annotations

from fastapi import APIRouter
from pydantic import Field
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from spurv.present.pages import playing
from spurv.server.qr import qr_code
from spurv.server.showing import show
from spurv.server.site import COSTLY, TheSite
from spurv.server.tables.messages import Strict
from spurv.server.tables.open_tables import TheTables

router = APIRouter(include_in_schema=False)


class SeatsLink(Strict):
    place: str = Field(max_length=1000, pattern="^/(move|t/[a-z0-9]+)#[a-z0-9.-]+$")


@router.get("/")
async def start_page(request: Request, rules: str = "classical") -> Response:
    return show(playing.start_page(rules), request)


@router.get("/favicon.ico")
async def icon() -> Response:
    return RedirectResponse("/static/icon.svg")


@router.get("/t/{id}")
async def table_page(id: str, request: Request, tables: TheTables) -> Response:
    rules = (await tables.open(id)).table.setup.rules
    return show(playing.table_page(id, rules, tables.site.link(request, f"/t/{id}")), request)


@router.get("/t/{id}/qr.svg")
async def table_code(id: str, request: Request, tables: TheTables) -> Response:
    await tables.open(id)
    return qr_code(tables.site.link(request, f"/t/{id}"))


@router.get("/move")
async def move_page(request: Request, site: TheSite) -> Response:
    return show(playing.move_page(site.link(request, "/move")), request)


@router.post("/move/qr")
async def seats_code(asked: SeatsLink, request: Request, site: TheSite) -> Response:
    """The link comes in the body, which no log keeps."""
    site.allowance.spend(request, COSTLY)
    return qr_code(site.link(request, asked.place))
