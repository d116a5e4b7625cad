"""Whether a club's standings cost more with more sheets.

Run as `python -m benchmarks.clubs`. One real server is asked for the standings. Corrections and
merges go through a second one, so that the first has to find out about them.
"""

from __future__ import annotations

import argparse
import json
import secrets
import sys
import time
from collections.abc import Callable
from random import Random
from statistics import median
from typing import Any, Final, NamedTuple

import httpx
import psutil

from benchmarks.servers import KINDS, ServerProcess, databases
from spurv.server.storage import club_sheets
from spurv.server.storage.opening import open_database
from spurv.server.storage.schema import sheet_changes

MEMBERS, HANDS, FEW, MANY = 200, 16, 200, 2000
REQUESTS: Final = 60
MOST_MILLISECONDS, MOST_RATIO, MOST_MEGABYTES = 100, 3, 300


class Cost(NamedTuple):
    """In milliseconds."""

    wait: float
    cpu: float


class Club:
    """Every member plays on each evening. Half of the evenings are closed."""

    def __init__(self, http: httpx.Client, server: ServerProcess, sheets: int) -> None:
        self._http, self._server, self._chance = http, server, Random(sheets)
        made = http.post(f"{server.url}/api/clubs", json={"name": "Large"}).json()
        self.id, self._token = made["id"], made["tokens"]["organise"]
        self._change("add_members", names=[f"Member {number}" for number in range(MEMBERS + 1)])
        self.tables: list[dict[str, Any]] = []
        for evening in range(1, 1 + sheets * 4 // MEMBERS):
            drawn = self._chance.sample(range(1, MEMBERS + 1), MEMBERS)
            self._change("open_evening", date="2031-01-31")
            seated = [drawn[at : at + 4] for at in range(0, MEMBERS, 4)]
            self._change("seat_by_hand", evening=evening, round=1, tables=seated)
            self.tables += self.read(server, f"evenings/{evening}")["rounds"][0]["tables"]
        self._is_merged = False
        self._fill_sheets()

    def _fill_sheets(self) -> None:
        """Straight into the database, and with no result worked out yet."""
        engine = open_database(self._server.database)
        with engine.begin() as connection:
            for table in self.tables:
                rows = [
                    {"sheet_id": table["sheet"], "number": number, "key_hash": str(number)}
                    | {"change": json.dumps({"action": "add", "now": self._hand()})}
                    for number in range(1, HANDS + 1)
                ]
                connection.execute(sheet_changes.insert(), rows)
                club_sheets.mark(connection, self.id, table["sheet"])
        engine.dispose()

    def _hand(self) -> dict[str, Any]:
        scores = {f"entry{each}": {"score": self._chance.randrange(20, 90, 2)} for each in range(4)}
        return {"outcome": {"kind": "won", "player": self._chance.randrange(4)}, **scores}

    def close_half(self) -> None:
        self._change("close", sheets=[table["sheet"] for table in self.tables[::2]])

    def correct(self) -> None:
        table = self._chance.choice(self.tables[1::2])
        change = {"action": "write", "hand": "+1", "now": self._hand()}
        sheet = self._http.get(f"{self._server.url}/api/sheets/{table['sheet']}").json()
        change["were"] = sheet["hands"][0]["fields"]
        self._post(f"sheets/{table['sheet']}", table["token"], change)

    def merge_or_separate(self) -> None:
        """With the one member who has not played, since all the others have played at once."""
        self._is_merged = not self._is_merged
        into = {"into": MEMBERS + 1} if self._is_merged else {}
        self._change("merge" if self._is_merged else "separate", member=1, **into)

    def read(self, server: ServerProcess, what: str = "standings") -> Any:
        url, bearer = f"{server.url}/api/clubs/{self.id}/{what}", f"Bearer {self._token}"
        return self._http.get(url, headers={"Authorization": bearer}).raise_for_status().json()

    def _change(self, action: str, **fields: object) -> None:
        self._post(f"clubs/{self.id}", self._token, {"action": action, **fields})

    def _post(self, path: str, token: str, change: dict[str, Any]) -> None:
        url, body = f"{self._server.url}/api/{path}/changes", {"key": secrets.token_hex(), **change}
        bearer = {"Authorization": f"Bearer {token}"}
        self._http.post(url, json=body, headers=bearer).raise_for_status()


def cost(
    club: Club, server: ServerProcess, times: int, before: Callable[[Club], None] | None = None
) -> Cost:
    """The median wait, and the mean of all the CPU time that the server spent meanwhile."""
    process, waits, last = psutil.Process(server.process.pid), [], None
    cpu = -sum(process.cpu_times()[:2])
    for _ in range(times):
        if before:
            before(club)
        started = time.perf_counter()
        standings = club.read(server)["standings"]
        waits.append(time.perf_counter() - started)
        assert len(standings) == MEMBERS and sum(each["total"] for each in standings) == 0
        assert not before or standings != last
        last = standings
    cpu += sum(process.cpu_times()[:2])
    return Cost(1000 * median(waits), 1000 * cpu / times)


def page_cost(club: Club, server: ServerProcess, what: str) -> Cost:
    process, waits = psutil.Process(server.process.pid), []
    cpu = -sum(process.cpu_times()[:2])
    for _ in range(REQUESTS):
        started = time.perf_counter()
        assert club.read(server, what)["best_hands"]
        waits.append(time.perf_counter() - started)
    cpu += sum(process.cpu_times()[:2])
    return Cost(1000 * median(waits), 1000 * cpu / REQUESTS)


def report(what: str, few: Cost, many: Cost) -> bool:
    print(
        f"{what}: {few.wait:,.1f} ms at {FEW} sheets and {many.wait:,.1f} at {MANY:,}, or"
        f" {many.wait / few.wait:.2f} times. CPU {few.cpu:,.1f} and {many.cpu:,.1f} ms"
    )
    return many.wait < MOST_MILLISECONDS and many.wait <= MOST_RATIO * few.wait


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--db", choices=KINDS, default="sqlite")
    with (
        databases(parser.parse_args().db) as (new_database, _),
        ServerProcess(database := new_database()) as writer,
        ServerProcess(database) as server,
        httpx.Client(timeout=600, trust_env=False) as http,
    ):
        small, *clubs = (Club(http, writer, sheets) for sheets in (MEMBERS // 4, FEW, MANY))
        report("with no result stored", *(cost(club, server, 1) for club in clubs))
        for club in clubs:
            club.close_half()
        met = report("unchanged", *(cost(club, server, REQUESTS) for club in clubs))
        for what, deed in ("a correction", Club.correct), ("a merge", Club.merge_or_separate):
            met &= report(f"after {what}", *(cost(club, server, REQUESTS, deed) for club in clubs))
        for page in "records", "members/2":
            report(page, *(page_cost(club, server, page) for club in clubs))
        megabytes = psutil.Process(server.process.pid).memory_info().rss / 1e6
        print(f"memory after all that: {megabytes:.0f} MB (at most {MOST_MEGABYTES})")
        server.stop()
        server.start()
        small.read(server)  # so that neither of the two pays for the process's first request
        report("first after a restart", *(cost(club, server, 1) for club in clubs))
    return 0 if met and megabytes < MOST_MEGABYTES else 1


if __name__ == "__main__":
    sys.exit(main())
