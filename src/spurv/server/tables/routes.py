"""The tables' API."""

from __future__ import annotations

import asyncio
import time
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Query
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from spurv.present.advice import hints_for
from spurv.present.frames import open_frame, own_frame, time_left
from spurv.present.statuses import Refusal
from spurv.rules.link import rules_from_link
from spurv.server.bearer import Token
from spurv.server.refusals import words_of
from spurv.server.site import COSTLY
from spurv.server.storage.database import Conflict
from spurv.server.tables import live, messages, pages
from spurv.server.tables.open_table import OpenTable
from spurv.server.tables.open_tables import TheTables
from spurv.server.tables.thinking import EXPERT_THREAD
from spurv.server.tables.watcher import compact
from spurv.tables.setup import (
    HUMAN,
    Person,
    Setup,
    built_in_bot,
    clean_name,
    people_for,
    seated,
)
from spurv.tables.table import STAND_IN, Table
from spurv.tokens import derived_token, hashed, new_id, new_token

router = APIRouter(tags=["tables"])
router.include_router(pages.router)
router.add_api_websocket_route("/api/tables/{id}/live", live.live)


@router.post("/api/tables", status_code=201)
async def create_table(
    asked: messages.NewTable, request: Request, tables: TheTables
) -> messages.MadeTable:
    """Makes a table, and draws for its seats. Play starts when every human seat is taken."""
    tables.site.allowance.spend(request, COSTLY)
    rules = rules_from_link(asked.rules, asked.options)
    seats = [HUMAN] + [STAND_IN] * (rules.players - 1) if asked.seats is None else asked.seats
    if "players" not in {*asked.options, *rules.changes} and 2 <= len(seats) <= 4:
        rules = rules.replace(players=len(seats))
    host_token = new_token()
    setup = Setup(rules, asked.pace, asked.clock, asked.hints, hashed(host_token), new_token())
    table = Table(new_id(), *seated(setup, people_for(seats, rules)))
    table.start_if_full(time.time())
    await tables.create(table)
    link = tables.site.link(request, f"/t/{table.id}")
    return messages.MadeTable(id=table.id, link=link, host_token=host_token)


@router.post("/api/tables/{id}/join")
async def join(id: str, asked: messages.Join, tables: TheTables) -> messages.Joined:
    """Takes the first empty seat."""
    room, name = await tables.open(id), clean_name(asked.name)
    token = derived_token(room.table.setup.secret, asked.key) if asked.key else new_token()
    player = await room.change(lambda table: table.join(name, token, time.time()))
    return messages.Joined(token=token, player=player)


@router.post("/api/tables/{id}/bots")
async def seat_bots(
    id: str, asked: messages.SeatBots, token: Token, tables: TheTables
) -> messages.Done:
    """Gives all empty seats to bots. It takes the host's token."""
    room, bot = await tables.open(id), built_in_bot(asked.bot)
    if token is None or hashed(token) != room.table.setup.host:
        raise Refusal(401, "wrong_token")
    await room.change(lambda table: table.seat_bots(bot, time.time()))
    return messages.Done()


@router.get("/api/tables/{id}/view", response_model=messages.TableView)
async def view(id: str, token: Token, tables: TheTables) -> Response:
    """A seat's view, or without a token a spectator's. Asking takes a seat back from its bot."""
    room = await tables.open(id)
    player, table = await room.welcome(token, polls=True), room.table
    frame = own_frame(table, player) | time_left(table, player, time.time()) | open_frame(table)
    return Response(compact(frame), media_type="application/json")


@router.post("/api/tables/{id}/actions")
async def act(id: str, move: messages.Move, token: Token, tables: TheTables) -> messages.Done:
    """Answers once the action is stored. The same request again does nothing."""
    room = await tables.open(id)
    await room.act(await _player(room, token), move.decision, move.action)
    return messages.Done()


@router.get("/api/tables/{id}/hints")
async def hints(id: str, token: Token, request: Request, tables: TheTables) -> messages.Hints:
    """The seat's moves, ranked in expected points. Among several people the host must allow it."""
    tables.site.allowance.spend(request, COSTLY)
    room = await tables.open(id)
    await room.refresh()
    player, table = await _player(room, token), room.table
    if table.humans > 1 and not table.setup.hints:
        raise Refusal(403, "no_hints")
    thought = EXPERT_THREAD.submit(hints_for, table.game.view(player), words_of(request))
    return messages.Hints(**await asyncio.wrap_future(thought))


@router.get("/api/tables/{id}/record", response_class=PlainTextResponse)
async def record(id: str, request: Request, tables: TheTables) -> Response:
    """The record of the finished hands, as JSON Lines."""
    tables.site.allowance.spend(request, COSTLY)
    room = await tables.open(id)
    await room.refresh()
    download = {"Content-Disposition": f'attachment; filename="spurv-{id}.jsonl"'}
    return PlainTextResponse(await tables.store.record(room.table), headers=download)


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
    room = await tables.open(id)
    await _player(room, token)
    next_id = await room.change(_name_rematch)
    people = [
        Person(one.chair, one.bot, one.name, one.token, awaited=wait and one.bot is None)
        for one in room.table.people
    ]
    table = Table(next_id, *seated(room.table.setup, people))
    table.start_if_full(time.time())
    with suppress(Conflict):
        await tables.create(table)
    return messages.Rematch(id=next_id, link=tables.site.link(request, f"/t/{next_id}"))


@router.post("/api/tables/{id}/start", include_in_schema=False)
async def start(id: str, token: Token, tables: TheTables) -> messages.Done:
    """Deals a rematch without those who have not come. Any player may, as the host may be one."""
    room = await tables.open(id)
    player = await _player(room, token)

    def make(table: Table) -> None:
        table.come_back(player, now := time.time())
        table.start_without_the_awaited(now)

    await room.change(make)
    return messages.Done()


@router.post("/api/tables/{id}/recognise", include_in_schema=False)
async def recognise(id: str, held: messages.Tokens, tables: TheTables) -> messages.Recognised:
    """Which of a browser's tokens has a seat here. Unlike a view, it takes no seat from a bot."""
    room = await tables.open(id)
    await room.refresh()
    players = {person.token: player for player, person in enumerate(room.table.people)}
    for token in held.tokens:
        if hashed(token) in players:
            return messages.Recognised(token=token, player=players[hashed(token)])
    return messages.Recognised()


def _name_rematch(table: Table) -> str:
    if not table.over:
        raise Refusal(409, "game_not_over")
    if table.rematch is None:
        table.rematch, table.changed = new_id(), True
    return table.rematch


async def _player(room: OpenTable, token: str | None) -> int:
    player = await room.player_of(token)
    if player is None:
        raise Refusal(401, "wrong_token")
    return player
