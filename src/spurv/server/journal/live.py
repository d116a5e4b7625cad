"""A document's WebSocket: its `news` at first, and again after each change."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from spurv.errors import Error
from spurv.server.heartbeat import PING, PONG
from spurv.server.journal.documents import Document, Documents, Watcher
from spurv.server.refusals import body_of
from spurv.server.site import Site


async def tell_numbers(socket: WebSocket, id: str, site: Site, documents: Documents[Any]) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect, RuntimeError):  # the other end has gone
        try:
            with site.connection_slot():
                await _tell(socket, await documents.open(id))
        except Error as error:
            await socket.send_json(body_of(error, socket))
        await socket.close()


async def _tell(socket: WebSocket, document: Document[Any]) -> None:
    watcher, told = Watcher(), None
    document.watchers.add(watcher)
    listening = asyncio.create_task(_answer_pings(socket))
    listening.add_done_callback(lambda _: watcher.dismiss())
    try:
        await document.refresh()
        while not watcher.dismissed:
            watcher.news.clear()
            if document.news != told:
                await socket.send_json(told := document.news)
            await watcher.news.wait()
    finally:
        document.watchers.discard(watcher)
        listening.cancel()


async def _answer_pings(socket: WebSocket) -> None:
    """Until the other end has gone."""
    with suppress(WebSocketDisconnect, RuntimeError):
        while (message := await socket.receive())["type"] != "websocket.disconnect":
            if message.get("text") == PING:
                await socket.send_text(PONG)
            await asyncio.sleep(0.1)  # little is expected, so a flood can wait
