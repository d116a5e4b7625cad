"""The start page and the table's page."""

from __future__ import annotations

from fastapi import APIRouter
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from spurv import bots
from spurv.rules.link import rules_from_link
from spurv.server.qr import qr_code
from spurv.server.tables.open_tables import TheTables
from spurv.tables.setup import LONGEST_NAME
from spurv.web.rendering import page

router = APIRouter(include_in_schema=False)


@router.get("/")
async def start_page(request: Request, rules: str = "classical") -> Response:
    chosen = rules_from_link(rules)
    return page(
        request,
        "start.html",
        script_words=["start"],
        rules=chosen,
        bots=bots.NAMES,
        longest_name=LONGEST_NAME,
    )


@router.get("/favicon.ico")
async def icon() -> Response:
    return RedirectResponse("/static/icon.svg")


@router.get("/t/{id}")
async def table_page(id: str, request: Request, tables: TheTables) -> Response:
    table = (await tables.open(id)).table
    return page(
        request,
        "table.html",
        script_words=["table", "events"],
        rules=table.setup.rules,
        table={"id": id, "link": tables.site.link(request, f"/t/{id}"), "bots": bots.NAMES},
        longest_name=LONGEST_NAME,
    )


@router.get("/t/{id}/qr.svg")
async def table_code(id: str, request: Request, tables: TheTables) -> Response:
    await tables.open(id)
    return qr_code(tables.site.link(request, f"/t/{id}"))
