"""The form for house rules, and their way to and from a file."""

from __future__ import annotations

from typing import Any

from fastapi import APIRouter, Request
from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from spurv.present.hand_editor import edit_hand
from spurv.present.pages.house import house_file, house_page, opened_house_file
from spurv.server.refusals import words_of
from spurv.server.showing import show
from spurv.server.site import COSTLY, TheSite

router = APIRouter(include_in_schema=False)


@router.get("/house")
def form(request: Request, site: TheSite, rules: str = "") -> Response:
    return show(house_page(rules, site.link(request, "/house"), words_of(request)), request)


@router.get("/house/file")
def download(request: Request, rules: str = "") -> Response:
    return Response(
        house_file(rules, words_of(request)),
        media_type="application/toml; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="house-rules.toml"'},
    )


@router.post("/house/file")
async def open_file(request: Request) -> dict[str, str]:
    return await run_in_threadpool(opened_house_file, await request.body(), words_of(request))


@router.post("/house/hand")
def hand(request: Request, site: TheSite, asked: dict[str, Any]) -> dict[str, Any]:
    site.allowance.spend(request, COSTLY)
    return edit_hand(asked, words_of(request))
