"""A sheet's WebSocket: `{"number"}` at first, and again after each change."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from typing import Final

from starlette.websockets import WebSocket, WebSocketDisconnect

from spurv.errors import Error
from spurv.server.heartbeat import PING, PONG
from spurv.server.refusals import body_of
from spurv.server.sheets.open_sheets import OpenSheets, TheSheets
from spurv.server.site import TheSite

_RECHECK_SECONDS: Final = 2
"""News from another process may never come."""


async def live(socket: WebSocket, id: str, site: TheSite, sheets: TheSheets) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect, RuntimeError):  # the other end has gone
        try:
            with site.connection_slot(), sheets.watching(id) as news:
                await _tell(socket, id, sheets, news)
        except Error as error:
            await socket.send_json(body_of(error, socket))
            await socket.close()


async def _tell(socket: WebSocket, id: str, sheets: OpenSheets, news: asyncio.Event) -> None:
    gone, told = asyncio.create_task(_answer_pings(socket)), None
    gone.add_done_callback(lambda _: news.set())
    try:
        while not gone.done():
            news.clear()
            number = (await sheets.head(id)).number
            if number != told:
                await socket.send_json({"number": (told := number)})
            with suppress(TimeoutError):
                await asyncio.wait_for(news.wait(), _RECHECK_SECONDS)
    finally:
        gone.cancel()


async def _answer_pings(socket: WebSocket) -> None:
    """Until the other end has gone."""
    with suppress(WebSocketDisconnect, RuntimeError):
        while (message := await socket.receive())["type"] != "websocket.disconnect":
            if message.get("text") == PING:
                await socket.send_text(PONG)
            await asyncio.sleep(0.1)  # little is expected, so a flood can wait
