"""The replay page, and the requests that it makes. Each sends a record as its body."""

from __future__ import annotations

import time
from typing import Annotated

from fastapi import APIRouter, Query
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from spurv.present import replays as jobs
from spurv.records.verify import play_again
from spurv.server.refusals import words_of
from spurv.server.site import COSTLY, Site, TheSite
from spurv.server.tables.open_tables import TheTables
from spurv.tables.setup import Person, Setup
from spurv.tables.table import STAND_IN, Table
from spurv.tokens import hashed, new_id, new_token
from spurv.web.rendering import page

router = APIRouter(include_in_schema=False)

Number = Annotated[int, Query(ge=0, le=1_000_000)]
_PRACTICE_PACE = 0.8


@router.get("/replay")
async def replay_page(request: Request) -> Response:
    return page(request, "replay.html", script_words=["table", "events", "replay"])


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
    """A table against bots that starts at a recorded decision, on the same wall."""
    record = await _record(request, tables.site)
    start = await tables.site.run_in_worker(jobs.position, record, hand, step, player)
    token, name = new_token(), words_of(request)("start.player")
    people = [Person(chair, STAND_IN) for chair in range(start.rules.players)]
    people[start.player] = Person(start.player, None, name, hashed(token), decisions=1)
    setup = Setup(start.rules, _PRACTICE_PACE, 0, True, hashed(token), new_token())
    table = Table(new_id(), setup, people)
    play_again(table.game, start.entries, range(len(start.entries)))
    table.note_step(time.time(), new_question=True)
    await tables.create(table)
    return JSONResponse({"id": table.id, "token": token}, 201)


async def _record(request: Request, site: Site) -> bytes:
    site.allowance.spend(request, COSTLY)
    return await request.body()
