"""The start page and the table's page."""

from __future__ import annotations

from fastapi import APIRouter
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from spurv.present.pages import playing
from spurv.server.qr import qr_code
from spurv.server.showing import show
from spurv.server.tables.open_tables import TheTables

router = APIRouter(include_in_schema=False)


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
