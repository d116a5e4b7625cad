"""The yardstick for hosting: a FastAPI handler that commits one row a message, and answers."""

from __future__ import annotations

import argparse
import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import sqlalchemy as sa
import uvicorn
from fastapi import FastAPI, WebSocket, WebSocketDisconnect

from spurv.server.running import address_of, listen
from spurv.server.storage.opening import open_database

messages = sa.Table(
    "bare_messages",
    sa.MetaData(),
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("text", sa.Text),
)


def bare_app(engine: sa.Engine) -> FastAPI:
    app, insert = FastAPI(), messages.insert().inline()
    threads = ThreadPoolExecutor(1 if engine.name == "sqlite" else 5)  # SQLite has one writer

    def commit(text: str) -> None:
        with engine.begin() as connection:
            connection.execute(insert, {"text": text})

    @app.websocket("/{way}")
    async def live(socket: WebSocket, way: str) -> None:
        """Which way is quicker depends on the database and its disk."""
        await socket.accept()
        with suppress(WebSocketDisconnect):
            while True:
                text = await socket.receive_text()
                if way == "threads":
                    await asyncio.wrap_future(threads.submit(commit, text))
                else:
                    commit(text)
                await socket.send_text("{}")

    return app


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--db", required=True)
    parser.add_argument("--port", type=int, default=0)
    given = parser.parse_args()
    engine = open_database(given.db)
    messages.create(engine, checkfirst=True)
    config = uvicorn.Config(
        bare_app(engine), log_level="critical", ws="websockets-sansio", ws_per_message_deflate=False
    )
    with listen("127.0.0.1", given.port) as listener:
        print(address_of(listener), flush=True)
        uvicorn.Server(config).run([listener])


if __name__ == "__main__":
    main()
