"""The replay page, and the requests that it makes. Each sends a record as its body."""

from __future__ import annotations

import time
from typing import Annotated

from fastapi import APIRouter, Query
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from spurv.present import replays as jobs
from spurv.present.pages.playing import replay_page
from spurv.server.refusals import words_of
from spurv.server.showing import show
from spurv.server.site import COSTLY, Site, TheSite
from spurv.server.tables.open_tables import TheTables
from spurv.tokens import new_token

router = APIRouter(include_in_schema=False)

Number = Annotated[int, Query(ge=0, le=1_000_000)]


@router.get("/replay")
async def page(request: Request) -> Response:
    return show(replay_page(), request)


@router.post("/api/records/scenes")
async def scenes(hand: Number, request: Request, site: TheSite) -> Response:
    return JSONResponse(await site.run_in_worker(jobs.scenes, await _record(request, site), hand))


@router.post("/api/records/mistakes")
async def mistakes(hand: Number, player: Number, request: Request, site: TheSite) -> Response:
    record, language = await _record(request, site), words_of(request).language
    return JSONResponse(await site.run_in_worker(jobs.mistakes, record, hand, player, language))


@router.post("/api/records/practice")
async def practice(
    hand: Number, step: Number, player: Number, request: Request, tables: TheTables
) -> Response:
    record = await _record(request, tables.site)
    start = await tables.site.run_in_worker(jobs.position, record, hand, step, player)
    token = new_token()
    table = jobs.practice_table(start, token, words_of(request), time.time())
    await tables.create(table)
    return JSONResponse({"id": table.id, "token": token}, 201)


async def _record(request: Request, site: Site) -> bytes:
    site.allowance.spend(request, COSTLY)
    return await request.body()
