"""The tables' API."""

from __future__ import annotations

import time
from contextlib import suppress
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from spurv.present.advice import hints_for
from spurv.present.frames import open_frame, own_frame, time_left
from spurv.present.statuses import Refusal
from spurv.server.bearer import Token
from spurv.server.refusals import words_of
from spurv.server.site import COSTLY
from spurv.server.storage.database import Conflict
from spurv.server.tables import controls, live, messages, pages
from spurv.server.tables.open_table import OpenTable
from spurv.server.tables.open_tables import TheTables
from spurv.server.tables.watcher import compact
from spurv.tables import lobby
from spurv.tables.setup import (
    built_in_bot,
    clean_name,
)
from spurv.tables.starting import name_rematch, new_table, rematch_of
from spurv.tokens import derived_token, hashed, new_token

router = APIRouter(tags=["tables"])
router.include_router(pages.router)
router.include_router(controls.router)
router.add_api_websocket_route("/api/tables/{id}/live", live.live)


@router.post("/api/tables", status_code=201)
async def create_table(
    asked: messages.NewTable, request: Request, tables: TheTables
) -> messages.MadeTable:
    """Makes a table, and draws for its seats. Play starts when every human seat is taken."""
    tables.site.allowance.spend(request, COSTLY)
    host_token = new_token()
    table = new_table(host_token, time.time(), **asked.model_dump())
    await tables.create(table)
    link = tables.site.link(request, f"/t/{table.id}")
    return messages.MadeTable(id=table.id, link=link, host_token=host_token)


@router.post("/api/tables/{id}/join")
async def join(id: str, asked: messages.Join, tables: TheTables) -> messages.Joined:
    """Takes the first empty seat."""
    opened, name = await tables.open(id), clean_name(asked.name)
    token = derived_token(opened.table.setup.secret, asked.key) if asked.key else new_token()
    player = await opened.change(lambda table: table.join(name, token, time.time()))
    return messages.Joined(token=token, player=player)


@router.post("/api/tables/{id}/bots")
async def seat_bots(
    id: str, asked: messages.SeatBots, token: Token, tables: TheTables
) -> messages.Done:
    """Gives all empty seats to bots. It takes the host's token."""
    opened, bot = await tables.open(id), built_in_bot(asked.bot)
    await opened.refresh()  # a seat may have been freed through another process
    await opened.change(lambda table: lobby.seat_bots(table, token, bot, time.time()))
    return messages.Done()


@router.get("/api/tables/{id}/view", response_model=messages.TableView)
async def view(
    id: str, token: Token, tables: TheTables, events: messages.WhichEvents = "latest"
) -> Response:
    """A seat's view, or without a token a spectator's. Asking takes a seat back from its bot."""
    opened = await tables.open(id)
    player, table = await opened.welcome(token, polls=True), opened.table
    frame = own_frame(table, player) | time_left(table, player, time.time())
    frame |= open_frame(table, all_events=events == "all")
    return Response(compact(frame), media_type="application/json")


@router.post("/api/tables/{id}/actions")
async def act(id: str, move: messages.Move, token: Token, tables: TheTables) -> messages.Done:
    """Answers once the action is stored. The same request again does nothing."""
    opened = await tables.open(id)
    await opened.act(await _player(opened, token), move.decision, move.action)
    return messages.Done()


@router.get("/api/tables/{id}/hints")
async def hints(id: str, token: Token, request: Request, tables: TheTables) -> messages.Hints:
    """The seat's moves, ranked in expected points. Among several people the host must allow it."""
    tables.site.allowance.spend(request, COSTLY)
    opened = await tables.open(id)
    await opened.refresh()
    player, table = await _player(opened, token), opened.table
    if table.humans > 1 and not table.setup.hints:
        raise Refusal(403, "no_hints")
    thought = partial(hints_for, table.game.view(player), words_of(request))
    return messages.Hints(**await tables.thinker.think_slowly(thought))


@router.get("/api/tables/{id}/record", response_class=PlainTextResponse)
async def record(id: str, request: Request, tables: TheTables) -> Response:
    """The record of the finished hands, as JSON Lines."""
    tables.site.allowance.spend(request, COSTLY)
    opened = await tables.open(id)
    await opened.refresh()
    download = {"Content-Disposition": f'attachment; filename="spurv-{id}.jsonl"'}
    return PlainTextResponse(await tables.store.record(opened.table), headers=download)


@router.post("/api/tables/{id}/rematch")
async def rematch(
    id: str,
    token: Token,
    request: Request,
    tables: TheTables,
    wait: Annotated[bool, Query(include_in_schema=False)] = False,
) -> messages.Rematch:
    """A new game for the same people, whose tokens hold there too. All who ask get the same one."""
    # The page asks to `wait` with the deal until each has connected, or asked for their view.
    opened = await tables.open(id)
    await _player(opened, token)
    next_id = await opened.change(name_rematch)
    with suppress(Conflict):
        await tables.create(rematch_of(opened.table, wait, time.time()))
    return messages.Rematch(id=next_id, link=tables.site.link(request, f"/t/{next_id}"))


@router.post("/api/tables/{id}/start", include_in_schema=False)
async def start(id: str, token: Token, tables: TheTables) -> messages.Done:
    """Deals a rematch without those who have not come. Any player may, as the host may be one."""
    opened = await tables.open(id)
    await opened.change(lambda table: lobby.start_without_the_awaited(table, token, time.time()))
    return messages.Done()


@router.post("/api/tables/{id}/recognise", include_in_schema=False)
async def recognise(id: str, held: messages.Tokens, tables: TheTables) -> messages.Recognised:
    """Which of a browser's tokens has a seat here. Unlike a view, it takes no seat from a bot."""
    opened = await tables.open(id)
    await opened.refresh()
    players = {person.token: player for player, person in enumerate(opened.table.people)}
    for token in held.tokens:
        if hashed(token) in players:
            return messages.Recognised(token=token, player=players[hashed(token)])
    return messages.Recognised()


async def _player(opened: OpenTable, token: str | None) -> int:
    player = await opened.player_of(token)
    if player is None:
        raise Refusal(401, "wrong_token")
    return player
