"""A table's WebSocket: a token in, then views out and actions in."""

from __future__ import annotations

import asyncio
import json
from contextlib import suppress
from typing import Final

from pydantic import ValidationError
from starlette.websockets import WebSocket, WebSocketDisconnect

from spurv.errors import Error
from spurv.present.statuses import Refusal, status_of
from spurv.server.heartbeat import PING, PONG
from spurv.server.refusals import body_of, invalid
from spurv.server.tables.messages import Move
from spurv.server.tables.open_table import OpenTable
from spurv.server.tables.open_tables import OpenTables, TheTables
from spurv.server.tables.watcher import Watcher, compact

_TOKEN_SECONDS: Final = 3
"""Whoever says nothing for this long is shown the spectator's view, until a token comes."""
_POLICY_VIOLATION: Final = 1008
_TRY_AGAIN_LATER: Final = 1013


async def live(socket: WebSocket, id: str, tables: TheTables) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect, RuntimeError):  # the other end has gone
        try:
            with tables.site.connection_slot():
                await _serve(socket, await tables.open(id), tables)
        except Error as error:
            await socket.send_text(_refusal(error, socket))
            await socket.close(_TRY_AGAIN_LATER if status_of(error) == 503 else _POLICY_VIOLATION)


async def _serve(socket: WebSocket, opened: OpenTable, tables: OpenTables) -> None:
    wishes, seat_lost = socket.query_params, _refusal(Error("wrong_token"), socket)
    watcher = Watcher(seat_lost, "phrases" in wishes, wishes.get("events") == "all")
    opened.watchers.add(watcher)  # at once, so that the table stays in memory
    sending = asyncio.create_task(_send_all(socket, watcher))
    try:
        try:
            greeting = await asyncio.wait_for(_receive(socket), _TOKEN_SECONDS)
        except TimeoutError:
            await _seat(watcher, opened, None)
            greeting = await _receive(socket)
        await _seat(watcher, opened, _token_in(greeting))
        while True:
            message = await _receive(socket)
            try:
                tables.site.allowance.spend(socket)
                if message == PING:
                    watcher.say(PONG)
                else:
                    with tables.site.metrics.actions.time():
                        await _act(watcher, opened, message)
            except Error as error:
                watcher.say(_refusal(error, socket))
                await asyncio.sleep(0.1 if status_of(error) == 429 else 0)
    finally:
        opened.watchers.discard(watcher)
        sending.cancel()


async def _seat(watcher: Watcher, opened: OpenTable, token: str | None) -> None:
    player = await opened.welcome(token)
    watcher.seat(opened.table, player)
    opened.show_to(watcher)


async def _act(watcher: Watcher, opened: OpenTable, message: str) -> None:
    if watcher.player is None:
        raise Refusal(401, "wrong_token")
    try:
        move = Move.model_validate_json(message)
    except ValidationError as problem:
        raise invalid(problem.errors()) from None
    if not await opened.act(watcher.player, move.decision, move.action):
        opened.show_to(watcher)


async def _send_all(socket: WebSocket, watcher: Watcher) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):
        while message := await watcher.next_message():
            await socket.send_text(message)
        await socket.close(_TRY_AGAIN_LATER)


async def _receive(socket: WebSocket) -> str:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    text: str | None = message.get("text")
    return (message.get("bytes") or b"").decode(errors="replace") if text is None else text


def _token_in(greeting: str) -> str | None:
    """The token by itself, or as `{"token": ...}`. A spectator sends an empty one."""
    token: object = greeting.strip()
    if greeting.lstrip().startswith(("{", '"', "null")):
        with suppress(ValueError, RecursionError):
            token = json.loads(greeting)
    if isinstance(token, dict):
        token = token.get("token")
    return str(token) if token else None


def _refusal(error: Error, socket: WebSocket) -> str:
    return compact({**body_of(error, socket), "status": status_of(error)})
