"""The coach's pages, and the requests that only pages make of it."""

from __future__ import annotations

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from spurv.present import puzzles
from spurv.present.advice import advice_for
from spurv.present.pages.progress import progress_page, puzzles_page
from spurv.present.statuses import Refusal
from spurv.server.bearer import Token
from spurv.server.refusals import words_of
from spurv.server.showing import show
from spurv.server.site import COSTLY, TheSite
from spurv.server.tables.open_tables import TheTables

router = APIRouter(include_in_schema=False)

Number = Annotated[int, Query(ge=0, lt=2**32)]


@router.get("/progress")
def progress(request: Request) -> Response:
    return show(progress_page(), request)


@router.get("/puzzles")
def puzzle(request: Request, rules: str = "") -> Response:
    return show(puzzles_page(rules), request)


@router.get("/api/puzzles/new")
async def new_puzzle(rules: str, seed: Number, request: Request, site: TheSite) -> Response:
    site.allowance.spend(request, COSTLY)
    language = words_of(request).language
    return JSONResponse(await site.run_in_worker(puzzles.new_puzzle, rules, seed, language))


@router.post("/api/puzzles/kept")
async def kept_puzzle(player: Number, request: Request, site: TheSite) -> Response:
    site.allowance.spend(request, COSTLY)
    record, language = await request.body(), words_of(request).language
    return JSONResponse(await site.run_in_worker(puzzles.kept_puzzle, record, player, language))


@router.get("/api/tables/{id}/advice")
async def advice(id: str, token: Token, request: Request, tables: TheTables) -> Response:
    """As `/hints`, with what the table's page draws."""
    tables.site.allowance.spend(request, COSTLY)
    opened = await tables.open(id)
    await opened.refresh()
    player, table = await opened.player_of(token), opened.table
    if player is None:
        raise Refusal(401, "wrong_token")
    if table.humans > 1 and not table.setup.hints:
        raise Refusal(403, "no_hints")
    thought = partial(advice_for, table.game.view(player), words_of(request))
    return JSONResponse(await tables.thinker.think_slowly(thought))
