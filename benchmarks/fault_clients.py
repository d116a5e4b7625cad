"""The people of the fault test. They go to any server, and write down what they are promised."""

from __future__ import annotations

import asyncio
import json
import socket
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any, Final, NamedTuple

import httpx
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

Json = dict[str, Any]

_BROKEN: Final = (OSError, httpx.TransportError, WebSocketException)
_PATIENCE_SECONDS: Final = 30
_NEVER_ASKED: Final = json.dumps({"decision": 2**31 - 1, "action": "pass"})


class Move(NamedTuple):
    table: str
    player: int
    decision: int
    action: str


class Edit(NamedTuple):
    sheet: str
    key: str
    action: str


class ClubChange(NamedTuple):
    club: str
    key: str


class Request(NamedTuple):
    path: str
    token: str
    body: Json
    deed: Move | Edit | ClubChange


@dataclass
class Ledger:
    tables: set[str] = field(default_factory=set)
    sheets: set[str] = field(default_factory=set)
    clubs: dict[str, str] = field(default_factory=dict)
    """Each with its organiser's token."""
    acknowledged: set[Move | Edit | ClubChange] = field(default_factory=set)
    seen: set[tuple[str, int, int, str]] = field(default_factory=set)
    """A table, a hand, and the number and JSON of an event that somebody was shown."""

    def note(self, table: str, view: Json) -> None:
        first = view["event_count"] - len(view["events"]) - (view["result"] is not None)
        for at, event in enumerate(view["events"], first):
            self.seen.add((table, view["hand_number"], at, json.dumps(event)))


class Crowd:
    def __init__(self, http: httpx.AsyncClient, ports: list[int], seed: int) -> None:
        self.ledger = Ledger()
        self.leaving = False
        """They finish their games, and start no more."""
        self.recent: deque[Request] = deque(maxlen=200)
        self.sockets: set[ClientConnection] = set()
        self.deaf: list[ClientConnection] = []
        self._playing: set[str] = set()
        self._http, self._ports, self._chance = http, ports, Random(seed)

    # Requests.

    async def ask(self, path: str, token: str = "", body: Json | None = None) -> httpx.Response:
        """Sends it to one server after another, until one gives a final answer."""
        method = "GET" if body is None else "POST"
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        while True:
            with suppress(*_BROKEN):
                url = f"http://127.0.0.1:{self._chance.choice(self._ports)}/api/{path}"
                answer = await self._http.request(method, url, json=body, headers=headers)
                if answer.status_code not in (429, 503):
                    assert answer.status_code in (200, 201, 409), (path, body, answer.text)
                    return answer
            await asyncio.sleep(0.1)

    async def send(self, request: Request) -> None:
        answer = await self.ask(request.path, request.token, request.body)
        if answer.status_code == 200:
            self.ledger.acknowledged.add(request.deed)
        else:
            assert request.deed not in self.ledger.acknowledged, (request, answer.text)

    async def do(self, request: Request) -> None:
        """A fault may send it again."""
        self.recent.append(request)
        await self.send(request)

    def _key(self) -> str:
        return self._chance.randbytes(12).hex()

    def _live(self, table: str, port: int, **options: Any) -> connect:
        address = f"ws://127.0.0.1:{port}/api/tables/{table}/live"
        return connect(address, proxy=None, ping_interval=None, close_timeout=0.1, **options)

    # Tables.

    async def play_games(self, humans: int) -> None:
        while not self.leaving:
            await self.new_game(humans)

    async def new_game(self, humans: int) -> None:
        """With no human it is left alone: a server has to find it, after whatever happens."""
        asked = {
            "rules": self._chance.choice(["classical", "national"]),
            "options": {"hands": 2 if humans == 1 else 1},
            "seats": ["human"] * humans + ["steady"] * (4 - humans),
            "pace": self._chance.choice([0, 0.02]) if humans else 0.05,
        }
        table = (await self.ask("tables", body=asked)).json()["id"]
        self.ledger.tables.add(table)
        self._playing.add(table)
        await asyncio.gather(*[self._sit(table) for _ in range(humans)])
        self._playing.remove(table)

    async def _sit(self, table: str) -> None:
        joined = await self.ask(f"tables/{table}/join", body={"name": "One", "key": self._key()})
        token = joined.json()["token"]
        while True:
            with suppress(*_BROKEN):
                async with self._live(table, self._chance.choice(self._ports)) as live:
                    self.sockets.add(live)
                    try:
                        await live.send(token)
                        if await self._play(live, table, token):
                            return
                    finally:
                        self.sockets.remove(live)
            await asyncio.sleep(0.1)

    async def _play(self, live: ClientConnection, table: str, token: str) -> bool:
        """True once the game is over, and false to connect again."""
        answered = -1
        unconfirmed: deque[Move] = deque()
        refused = False
        while True:
            message = json.loads(await asyncio.wait_for(live.recv(), _PATIENCE_SECONDS))
            if message.get("status") in (429, 503):
                return False
            if message.get("code") == "future_decision":  # answers come in order
                move = unconfirmed.popleft()
                self.ledger.acknowledged |= set() if refused else {move}
                refused = False
            elif "code" in message:
                assert message["code"] == "past_decision", message
                refused = True
            else:
                self.ledger.note(table, message)
                if message["over"]:
                    return True
                if message["decision"] is not None and message["decision"] > answered:
                    answered = message["decision"]
                    unconfirmed += await self._decide(live, table, token, message)

    async def _decide(
        self, live: ClientConnection, table: str, token: str, view: Json
    ) -> list[Move]:
        """Now and then a second device sends another action at the same moment, by HTTP."""

        def request() -> Request:
            action = self._chance.choice(view["actions"])
            move = Move(table, view["player"], view["decision"], action)
            body = {"decision": move.decision, "action": move.action}
            self.recent.append(Request(f"tables/{table}/actions", token, body, move))
            return self.recent[-1]

        by_socket = [request()] if self._chance.random() < 0.6 else []
        by_http = [request() for _ in range((not by_socket) + (self._chance.random() < 0.2))]
        for each in by_socket:
            await live.send(json.dumps(each.body))
            await live.send(_NEVER_ASKED)
        await asyncio.gather(*map(self.send, by_http))
        return [each.deed for each in by_socket if isinstance(each.deed, Move)]

    async def add_deaf_watcher(self) -> None:
        """It is answered and shown a game, and reads none of it."""
        port = self._chance.choice(self._ports)
        line = socket.socket()
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        try:
            line.connect(("127.0.0.1", port))
            table = self._chance.choice(sorted(self._playing or self.ledger.tables))
            self.deaf.append(live := await self._live(table, port, sock=line))
            live.transport.pause_reading()
            for _ in range(100):
                await live.send("")
        except _BROKEN:
            line.close()

    # Sheets.

    async def keep_sheets(self) -> None:
        """Two people write on each sheet at once."""
        while not self.leaving:
            made = (await self.ask("sheets", self._key(), {"names": list("ABCD")})).json()
            self.ledger.sheets.add(made["id"])
            await asyncio.gather(*[self._write(made["id"], made["token"]) for _ in range(2)])

    async def _write(self, sheet: str, token: str) -> None:
        async def edit(action: str, key: str, **change: object) -> None:
            body = {"key": key, "action": action, **change}
            path = f"sheets/{sheet}/changes?hands=0"
            await self.do(Request(path, token, body, Edit(sheet, key, action)))

        dead = {"outcome": {"kind": "dead"}}
        for _ in range(10):
            hand = (await self.ask(f"sheets/{sheet}?hands=0")).json()["next"]["id"]
            await edit("write", self._key(), hand=hand, were={}, now=dead)
            await edit("save", self._key(), hand=hand)
            await edit("insert", key := self._key(), hand=hand, now={**dead, "note": key})
            if self.leaving:
                return
            await asyncio.sleep(0.1)
