"""The form for house rules, and their way to and from a file."""

from __future__ import annotations

from fastapi import APIRouter, Request
from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from spurv.present.pages.house import house_file, house_page, opened_house_file
from spurv.server.refusals import words_of
from spurv.server.showing import show
from spurv.server.site import TheSite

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
