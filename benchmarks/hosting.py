"""What one server process can take. Run as `python -m benchmarks.hosting`, on a compiled build."""

from __future__ import annotations

import argparse
import asyncio
import signal
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from typing import Final

import httpx
import sqlalchemy as sa

from benchmarks.arena import report
from benchmarks.hosting_clients import Client, Load, bare_client, measure, players
from benchmarks.servers import KINDS, ServerProcess, databases
from spurv.server.storage.opening import open_database
from spurv.server.storage.schema import table_events, tables

NewDatabase = Callable[[], str]

CLIENTS: Final = 100
STORED_GAMES: Final = 10_000
UNLIMITED: Final = ("--request-rate", 1_000_000)


class BareServer(ServerProcess):
    program = ("benchmarks.bare_server",)


def idle(new_database: NewDatabase, seconds: float) -> Iterator[bool]:
    with ServerProcess(new_database()) as server:
        clients = players(server, tables=1, humans=1, pace=0, every=0.1)
        load = measure(server, clients, 1, seconds / 4)
    wait = load.milliseconds(0.5)
    yield report("idle, median from action to answer, under 20 ms", f"{wait:.1f} ms", wait < 20)


def throughput(new_database: NewDatabase, seconds: float) -> Iterator[bool]:
    """Each client sends its next message as soon as it can."""
    database, rates = new_database(), {}
    with BareServer(database) as bare:
        for way in "threads", "inline":
            clients: list[Client] = [partial(bare_client, bare, way)] * CLIENTS
            rates[way] = measure(bare, clients, 1, seconds / 4).rate
    print("bare handler:", ", ".join(f"{rate:.0f} a second {way}" for way, rate in rates.items()))
    for humans, who in (4, "four people"), (1, "one person and three bots"):
        with ServerProcess(database, *UNLIMITED) as server:
            clients = players(server, tables=CLIENTS, humans=humans, pace=0, every=0)
            load = measure(server, clients, 2, seconds / 4)
        share = load.rate / max(rates.values())
        figure = f"{load.rate:.0f} a second, {share:.2f} of it"
        figure += f", {load.cpu_seconds / len(load.waits) * 1000:.2f} ms of CPU each"
        yield report(f"actions of {who}, at least half of the better rate", figure, share >= 0.5)


def crowd(new_database: NewDatabase, seconds: float) -> Iterator[bool]:
    loads: list[Load] = []
    for count in 100, 1000:
        with ServerProcess(new_database(), *UNLIMITED) as server:
            clients = players(server, tables=count, humans=1, pace=1, every=5)
            load = measure(server, clients, 10, seconds)
        loads.append(load)
        figure = f"{load.rate:.0f} actions a second, median {load.milliseconds(0.5):.0f} ms"
        figure += f", 99th percentile {load.milliseconds(0.99):.0f} ms, {load.megabytes:.0f} MB"
        figure += f", {load.cpu_seconds / load.seconds:.0%} of a core"
        kept_up = load.rate > 0.9 * count / 5
        met = kept_up and load.milliseconds(0.99) < 250 and load.megabytes < 500
        yield report(f"{count} tables, under 250 ms and 500 MB", figure, met)
    few, many = loads
    for what, growth in {
        "CPU time": many.cpu_seconds / few.cpu_seconds,
        "median wait": many.milliseconds(0.5) / few.milliseconds(0.5),
        "99th percentile": many.milliseconds(0.99) / few.milliseconds(0.99),
        "memory": many.megabytes / few.megabytes,
    }.items():
        yield report(f"{what}, 1000 tables to 100, at most 10", f"{growth:.1f}", growth <= 10)


def friends(new_database: NewDatabase, seconds: float) -> Iterator[bool]:
    """What it costs a process that half of the people at its tables are on another. No target."""
    for count in 1, 2:
        database = new_database()
        if not database.startswith("sqlite"):
            with ServerProcess(database, *UNLIMITED) as one, ServerProcess(database) as other:
                servers = (one, other)[:count]
                clients = players(*servers, tables=100, humans=4, pace=1, every=5)
                load = measure(one, clients, 15, seconds / 2)
            figure = f"{load.cpu_seconds / load.seconds:.0%} of a core"
            figure += f", 99th percentile {load.milliseconds(0.99):.0f} ms"
            print(f"100 tables of four people on {count} of two processes: {figure}")
    yield from ()


def restart(new_database: NewDatabase, seconds: float) -> Iterator[bool]:
    empty, full = new_database(), new_database()
    open_database(empty).dispose()
    _store_games(full)
    times = [[_seconds_to_start(database) for database in (empty, full)] for _ in range(7)]
    none, many = map(median, zip(*times, strict=True))
    what = f"ready with {STORED_GAMES} games stored, within a tenth of the time with none"
    yield report(what, f"{many:.2f} s against {none:.2f} s", many < 1.1 * none)


def _store_games(database: str) -> None:
    """One game of one hand is played, and copied."""
    with ServerProcess(database) as server:
        asyncio.run(players(server, tables=1, humans=1, pace=0, every=0, hands=1)[0]([]))
    engine = open_database(database)
    with engine.begin() as connection:
        for table, key in (tables, "id"), (table_events, "table_id"):
            rows = connection.execute(sa.select(table)).mappings().all()
            for first in range(0, STORED_GAMES, 100):
                ids = [f"copy{number}" for number in range(first, first + 100)]
                connection.execute(table.insert(), [{**row, key: id} for id in ids for row in rows])
    engine.dispose()


def _seconds_to_start(database: str) -> float:
    with httpx.Client(timeout=60, trust_env=False) as http:
        started = time.monotonic()
        with ServerProcess(database) as server:
            http.get(f"{server.url}/healthz").raise_for_status()
            return time.monotonic() - started


def takeover(new_database: NewDatabase, seconds: float) -> Iterator[bool]:
    """Until each of 200 tables of bots, which the other process has never seen, has moved."""
    for name, blow in ("killed", signal.SIGKILL), ("frozen", signal.SIGSTOP):
        database = new_database()
        engine = open_database(database)
        if name == "frozen" and engine.name == "sqlite":
            return  # it may hold the file's one lock
        with ServerProcess(database, *UNLIMITED) as first, ServerProcess(database):
            players(first, tables=200, humans=0, pace=1, every=0)
            time.sleep(5)
            first.process.send_signal(blow)
            struck_at = time.time()
            waiting = sa.select(tables.c.id).where(tables.c.changed_at < struck_at + 0.1).limit(1)
            with engine.connect() as connection:
                while connection.scalar(waiting) and time.time() < struck_at + 60:
                    time.sleep(0.05)
            took = time.time() - struck_at
            first.kill()
        engine.dispose()
        yield report(f"takeover from a {name} process, within 5 s", f"{took:.1f} s", took < 5)


def spare(new_database: NewDatabase, seconds: float) -> Iterator[bool]:
    """One player's hint, on an idle server and beside ten tables of four `expert` at pace 0."""
    with (
        ServerProcess(new_database()) as server,
        httpx.Client(base_url=f"{server.url}/api/", timeout=60, trust_env=False) as http,
    ):
        table = f"tables/{http.post('tables', json={'pace': 0}).json()['id']}"
        token = http.post(f"{table}/join", json={"name": "One"}).json()["token"]
        http.headers["Authorization"] = f"Bearer {token}"

        def hint() -> float:
            time.sleep(0.1)
            return http.get(f"{table}/hints").raise_for_status().elapsed.total_seconds() * 1000

        alone = median(hint() for _ in range(41))
        for _ in range(10):
            http.post("tables", json={"seats": ["expert"] * 4, "pace": 0}).raise_for_status()
        beside = median(hint() for _ in range(41))
    figure = f"{beside:.1f} ms, and {alone:.1f} ms without them"
    yield report(
        "a hint beside ten tables of bots, at most 1.5 times", figure, beside <= 1.5 * alone
    )


PARTS: Final = {
    part.__name__: part for part in (idle, throughput, crowd, friends, restart, takeover, spare)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--db", choices=KINDS, nargs="+", default=KINDS)
    parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS)
    parser.add_argument("--seconds", type=float, default=40, help="of each run of `crowd`")
    given, met = parser.parse_args(), list[bool]()
    for kind in given.db:
        print(f"== {kind}", flush=True)
        with databases(kind) as (new_database, _):
            for part in given.only:
                met += PARTS[part](new_database, given.seconds)
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
