"""WebSocket clients that put a load on a server, and time its answers."""

from __future__ import annotations

import asyncio
import json
import random
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from itertools import cycle, islice
from typing import Any, NamedTuple

import httpx
import psutil
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.servers import ServerProcess

Client = Callable[[list[float]], Coroutine[Any, Any, None]]
"""It adds to the list the seconds that each answer took."""


class Load(NamedTuple):
    waits: list[float]
    """Sorted."""
    seconds: float
    cpu_seconds: float
    megabytes: float

    @property
    def rate(self) -> float:
        return len(self.waits) / self.seconds

    def milliseconds(self, share: float) -> float:
        return self.waits[int(share * (len(self.waits) - 1))] * 1000


def measure(server: ServerProcess, clients: list[Client], warm_up: float, seconds: float) -> Load:
    process, waits = psutil.Process(server.process.pid), list[float]()

    async def watch() -> Load:
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(client(waits)) for client in clients]
            await asyncio.sleep(warm_up)
            waits.clear()
            started, cpu, memory = time.monotonic(), sum(process.cpu_times()[:2]), 0
            while time.monotonic() < started + seconds:
                await asyncio.sleep(0.25)
                memory = max(memory, process.memory_info().rss)
            cpu = sum(process.cpu_times()[:2]) - cpu
            load = Load(sorted(waits), time.monotonic() - started, cpu, memory / 1e6)
            for task in tasks:
                task.cancel()
        return load

    return asyncio.run(watch())


def _connect(server: ServerProcess, path: str) -> connect:
    address = f"ws://127.0.0.1:{server.port}{path}"
    return connect(address, proxy=None, ping_interval=None, open_timeout=60, close_timeout=0.1)


async def bare_client(server: ServerProcess, way: str, waits: list[float]) -> None:
    async with _connect(server, f"/{way}") as live:
        while True:
            sent_at = time.monotonic()
            await live.send(json.dumps({"decision": 1, "action": "discard 1m"}))
            json.loads(await live.recv())
            waits.append(time.monotonic() - sent_at)


def players(
    *servers: ServerProcess, tables: int, humans: int, pace: float, every: float, hands: int = 1000
) -> list[Client]:
    """The other seats are `steady` bots. Each person acts about `every` so many seconds.

    Those at one table connect to each server in turn.
    """
    seats = ["human"] * humans + ["steady"] * (4 - humans)
    asked = {"seats": seats, "pace": pace, "options": {"hands": hands}}
    clients: list[Client] = []
    with httpx.Client(base_url=servers[0].url, timeout=60, trust_env=False) as http:
        for _ in range(tables):
            id = http.post("/api/tables", json=asked).raise_for_status().json()["id"]
            for server in islice(cycle(servers), humans):
                joined = http.post(f"/api/tables/{id}/join", json={"name": "One"})
                clients.append(partial(_play, server, id, joined.json()["token"], every))
    return clients


async def _play(
    server: ServerProcess, table: str, token: str, every: float, waits: list[float]
) -> None:
    await asyncio.sleep(random.uniform(0, every))
    async with _connect(server, f"/api/tables/{table}/live") as live:
        await live.send(token)
        view, acts_at = await _next_view(live), time.monotonic()
        while not view["over"]:
            if view["decision"] is None:
                view = await _next_view(live)
            elif (thought := acts_at - time.monotonic()) > 0:
                with suppress(TimeoutError):
                    async with asyncio.timeout(thought):
                        view = await _next_view(live)
            else:
                decision, sent_at = view["decision"], time.monotonic()
                await live.send(json.dumps({"decision": decision, "action": _plain_move(view)}))
                while view["next_decision"] == decision:
                    view = await _next_view(live)
                waits.append(time.monotonic() - sent_at)
                acts_at = sent_at + every * random.uniform(0.8, 1.2)


async def _next_view(live: ClientConnection) -> dict[str, Any]:
    while "code" in (message := dict(json.loads(await live.recv()))):
        assert message["code"] == "past_decision", message  # a stronger claim came first
    return message


def _plain_move(view: dict[str, Any]) -> str:
    wanted = "win", "continue", "pass", f"discard {view['drawn']}", view["actions"][-1]
    return str(next(action for action in wanted if action in view["actions"]))
