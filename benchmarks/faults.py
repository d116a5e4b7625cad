"""Breaks real servers while people play, keep score and run a club. Nothing may be lost.

Run as `python -m benchmarks.faults`. The seed fixes the faults and their order. The walls and
the timing differ from run to run.
"""

from __future__ import annotations

import argparse
import asyncio
import signal
import sys
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import islice
from random import Random
from typing import Final, NamedTuple

import httpx
import psycopg

from benchmarks.cluster import Cluster, spare_port
from benchmarks.fault_audit import findings, unfinished
from benchmarks.fault_clients import Crowd, Ledger
from benchmarks.fault_clubs import keep_club
from benchmarks.servers import KINDS, ServerProcess, databases
from spurv.server.storage.opening import open_database

Fault = Callable[[], Awaitable[None]]

_DEEDS_BETWEEN_FAULTS: Final = 15
_STUCK_SECONDS: Final = 180


class Outcome(NamedTuple):
    faults: Counter[str]
    ledger: Ledger
    findings: list[str]


class Mischief:
    def __init__(
        self, servers: list[ServerProcess], cluster: Cluster | None, crowd: Crowd, seed: int
    ) -> None:
        self._servers, self._cluster, self._crowd, self._seed = servers, cluster, crowd, seed
        self._chance = Random(seed)

    def faults(self, longest_freeze: float) -> Iterator[Fault]:
        """Each kind once in a shuffled order, again and again."""
        self._longest_freeze, order = longest_freeze, Random(self._seed)
        kinds: list[Fault] = [self.kill_server, self.freeze_server, self.drop_clients]
        kinds += [self.repeat_requests, self.reorder_requests, self._crowd.add_deaf_watcher]
        if self._cluster:
            kinds += [self.restart_postgres, self.freeze_postgres, self.drop_postgres_connections]
        while True:
            yield from order.sample(kinds, len(kinds))

    async def kill_server(self) -> None:
        """One time in four, all of them."""
        await self._crowd.new_game(humans=0)
        everyone = self._chance.random() < 0.25
        victims = self._servers if everyone else [self._chance.choice(self._servers)]
        for server in victims:
            server.kill()
        await asyncio.gather(*[asyncio.to_thread(server.start) for server in victims])

    async def freeze_server(self) -> None:
        process = self._chance.choice(self._servers).process
        process.send_signal(signal.SIGSTOP)
        try:
            await asyncio.sleep(self._chance.uniform(0, self._longest_freeze))
        finally:
            process.send_signal(signal.SIGCONT)

    async def drop_clients(self) -> None:
        for live in self._crowd.sockets:
            live.transport.abort()

    async def repeat_requests(self) -> None:
        """The newest ones, some of which are still under way, three times at once."""
        await asyncio.gather(*map(self._crowd.send, list(self._crowd.recent)[-8:] * 3))

    async def reorder_requests(self) -> None:
        recent = list(self._crowd.recent)
        self._chance.shuffle(recent)
        await asyncio.gather(*map(self._crowd.send, recent[:24]))

    async def restart_postgres(self) -> None:
        assert self._cluster
        await asyncio.to_thread(self._cluster.stop, crash=self._chance.random() < 0.5)
        await asyncio.to_thread(self._cluster.start)

    async def freeze_postgres(self) -> None:
        assert self._cluster
        with self._cluster.frozen():
            await asyncio.sleep(self._chance.uniform(0, self._longest_freeze))

    async def drop_postgres_connections(self) -> None:
        async with await psycopg.AsyncConnection.connect(self._servers[0].database) as session:
            await session.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                " WHERE application_name = 'spurv' AND datname = current_database()"
            )


def run(
    database: str,
    cluster: Cluster | None,
    faults: int,
    seed: int,
    processes: int = 3,
    longest_freeze: float = 7,
) -> Outcome:
    with ExitStack() as stack, ThreadPoolExecutor() as threads:
        starts = [
            threads.submit(ServerProcess, database, "--away-after", 3600, port=spare_port())
            for _ in range(processes)
        ]
        started = [stack.enter_context(each.result()) for each in starts if not each.exception()]
        servers = [each.result() for each in starts]
        done, ledger = asyncio.run(_play(started, cluster, faults, seed, longest_freeze))
        engine = open_database(database)
        stack.callback(engine.dispose)
        with engine.connect() as connection:
            deadline = time.monotonic() + _STUCK_SECONDS
            while unfinished(connection, ledger) and time.monotonic() < deadline:
                time.sleep(0.1)  # nobody asks for these: the servers have to find them
            return Outcome(done, ledger, findings(connection, [s.url for s in servers], ledger))


async def _play(
    servers: list[ServerProcess], cluster: Cluster | None, faults: int, seed: int, freeze: float
) -> tuple[Counter[str], Ledger]:
    done: Counter[str] = Counter()
    async with httpx.AsyncClient(timeout=30, trust_env=False) as http:
        crowd = Crowd(http, [server.port for server in servers], seed)
        async with asyncio.timeout(None) as stuck, asyncio.TaskGroup() as people:
            for humans in 1, 2, 4:
                people.create_task(crowd.play_games(humans))
            people.create_task(crowd.keep_sheets())
            people.create_task(keep_club(crowd))
            for fault in islice(Mischief(servers, cluster, crowd, seed).faults(freeze), faults):
                stuck.reschedule(asyncio.get_running_loop().time() + _STUCK_SECONDS)
                enough = len(crowd.ledger.acknowledged) + _DEEDS_BETWEEN_FAULTS
                while len(crowd.ledger.acknowledged) < enough or not crowd.ledger.tables:
                    await asyncio.sleep(0.01)
                await fault()
                done[fault.__name__.replace("_", " ")] += 1
            crowd.leaving = True
        for live in crowd.deaf:
            live.transport.abort()
    return done, crowd.ledger


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--db", choices=KINDS, default="postgres")
    given = parser.parse_args()
    with databases(given.db) as (new_database, cluster):
        done, ledger, found = run(new_database(), cluster, given.faults, given.seed)
    print(f"{done.total()} faults:", ", ".join(f"{kind} {times}" for kind, times in done.items()))
    print(
        f"{len(ledger.tables)} games, {len(ledger.sheets)} sheets and a club, with"
        f" {len(ledger.acknowledged)} acknowledged actions and {len(ledger.seen)} events shown"
    )
    print("\n".join(found) or "Nothing was lost, doubled or forked, and every game ended.")
    sys.exit(1 if found else 0)


if __name__ == "__main__":
    main()
