"""The clubs of the fault test: two organisers who seat at once, and the phones at the tables."""

from __future__ import annotations

import asyncio
import secrets
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

import sqlalchemy as sa

from benchmarks.fault_clients import ClubChange, Crowd, Edit, Json, Ledger, Request
from spurv.server.storage.schema import club_changes, club_sheets
from spurv.tokens import hashed

_MEMBERS = 9


async def keep_club(crowd: Crowd) -> None:
    made = (await crowd.ask("clubs", secrets.token_hex(), {"name": "Sparrows"})).json()
    id, token = made["id"], made["tokens"]["organise"]
    crowd.ledger.clubs[id] = token

    async def change(action: str, **fields: object) -> None:
        key = secrets.token_hex()
        body = {"key": key, "action": action, **fields}
        await crowd.do(Request(f"clubs/{id}/changes", token, body, ClubChange(id, key)))

    async def read(path: str) -> Any:
        return (await crowd.ask(f"clubs/{id}{path}", token)).json()

    await change("add_members", names=[f"Member {number}" for number in range(_MEMBERS)])
    evening = 0
    while not (evening and crowd.leaving):
        evening += 1
        await change("open_evening", date="2031-01-31")
        seating = {"evening": evening, "present": list(range(1, _MEMBERS + 1))}
        seen = (await read(""))["number"]
        await asyncio.gather(*[change("seat", **seating, seen=seen) for _ in range(2)])
        tables = (await read(f"/evenings/{evening}"))["rounds"][0]["tables"]
        await asyncio.gather(*[_keep_score(crowd, table) for table in tables])
        await change("penalise", evening=evening, member=1, total=evening, reason="Late")
        await change("close", sheets=[tables[0]["sheet"]])


async def _keep_score(crowd: Crowd, table: Json) -> None:
    sheet = table["sheet"]
    crowd.ledger.sheets.add(sheet)
    for gain in range(1, 5):
        key = secrets.token_hex()
        body = {"key": key, "action": "add", "now": {"net": [3 * gain, -gain, -gain, -gain]}}
        path = f"sheets/{sheet}/changes?hands=0"
        await crowd.do(Request(path, table["token"], body, Edit(sheet, key, "add")))
        await asyncio.sleep(0.2)


def findings_of_clubs(
    connection: sa.Connection, read: Callable[[str, str], Any], sheets: Json, ledger: Ledger
) -> Iterator[str]:
    """`sheets` has each sheet's own view, from which the standings are added up again."""
    rows = connection.execute(sa.select(club_changes))
    stored = Counter((row.club_id, row.key_hash) for row in rows)
    for deed in ledger.acknowledged:
        if isinstance(deed, ClubChange) and stored[deed.club, hashed(deed.key)] != 1:
            yield f"not stored once: {deed}"
    for id, token in ledger.clubs.items():
        totals, seated = Counter[int](), set()
        for about in read(f"clubs/{id}", token)["evenings"]:
            evening = read(f"clubs/{id}/evenings/{about['id']}", token)
            if len(evening["rounds"]) != 1 or len(evening["penalties"]) != 1:
                yield f"seated or penalised twice: {id}, evening {about['id']}"
            totals.subtract({each["member"]: each["total"] for each in evening["penalties"]})
            for table in evening["rounds"][0]["tables"]:
                seated.add(table["sheet"])
                members = [player["member"] for player in table["players"]]
                totals.update(dict(zip(members, sheets[table["sheet"]]["totals"], strict=True)))
        standings = read(f"clubs/{id}/standings", token)["standings"]
        if {each["member"]: each["total"] for each in standings} != dict(totals):
            yield f"the standings are not those of the sheets: {id}"
        made = sa.select(club_sheets.c.sheet_id).where(club_sheets.c.club_id == id)
        if set(connection.scalars(made)) != seated:
            yield f"sheets without a table: {id}"
