"""A game against bots. It has one person, and whoever holds the device is that one."""

from __future__ import annotations

import time
from contextlib import suppress
from typing import Any

from spurv.device import table_store
from spurv.device.asking import Answer, Request, live, refusal_of
from spurv.device.store import Overtaken, own_id
from spurv.errors import Error
from spurv.present.advice import hints_for
from spurv.present.frames import open_frame, own_frame, time_left
from spurv.present.pages.page import Page
from spurv.present.pages.playing import table_page
from spurv.present.statuses import Refusal
from spurv.tables import clock
from spurv.tables.setup import clean_name
from spurv.tables.starting import name_rematch, new_table, rematch_of
from spurv.tables.table import Table

TOKEN = "device"
"""Pages expect one, but there is nobody to keep out."""
_RETRY_SECONDS = 6


async def create(request: Request) -> dict[str, Any]:
    table = new_table(TOKEN, time.time(), **request.json())
    if table.humans != 1:
        raise Refusal(503, "needs_server")
    id = await adopt(request, table, own_id())
    return {"id": id, "link": f"/t/{id}", "host_token": TOKEN}


async def adopt(request: Request, table: Table, id: str) -> str:
    """Stores a new table under an id of the device's."""
    vars(table)["id"] = id
    await table_store.save(request.store, table)
    return id


async def join(request: Request, id: str) -> dict[str, Any]:
    table = await table_store.load(request.store, id)
    player = table.join(clean_name(request.json()["name"]), TOKEN, time.time())
    await table_store.save(request.store, table)
    return {"token": TOKEN, "player": player}


async def page(request: Request, id: str) -> Page:
    return table_page(id, (await table_store.load(request.store, id)).setup.rules, f"/t/{id}")


async def recognise(request: Request, id: str) -> dict[str, Any]:
    return {"token": TOKEN, "player": _person(await table_store.load(request.store, id))}


async def view(request: Request, id: str) -> dict[str, Any]:
    return _frame(await table_store.load(request.store, id))


async def play(request: Request, id: str) -> dict[str, Any]:
    """Takes the person's move or lets the bots make theirs, and shows only what is stored."""
    table = await table_store.load(request.store, id)
    try:
        _move_on(table, request.json(), time.time())
        if table.changed:
            await table_store.save(request.store, table)
    except Error as error:
        table = await table_store.load(request.store, id)
        wait = _wait(table)
        if error.code.startswith("store_") and wait is not None:
            wait = _RETRY_SECONDS
        return live(_frame(table), refusal_of(error, request), wake_in=wait)
    return live(_frame(table), wake_in=_wait(table))


def _move_on(table: Table, asked: dict[str, Any], now: float) -> None:
    player, move = _person(table), asked.get("message")
    clock.follow_step_back(table, now)
    if player is None:
        return
    if asked.get("arrives"):
        table.come_back(player, now)
    if move:
        table.act(player, move["decision"], move["action"], now)
    if table.changed or ((due := clock.attend_at(table)) is not None and due <= now):
        clock.attend(table, now, since=now if asked.get("arrives") else 0)
    if not move:  # one's own move is shown before any bot thinks
        table.run(now)


def _wait(table: Table) -> float | None:
    times = [due for due in (table.due_at(), clock.attend_at(table)) if due is not None]
    return max(0, min(times) - time.time()) if times else None


def _person(table: Table) -> int | None:
    """None until they have sat down."""
    return next((at for at, person in enumerate(table.people) if person.token), None)


def _frame(table: Table) -> dict[str, Any]:
    player = _person(table)
    return own_frame(table, player) | time_left(table, player, time.time()) | open_frame(table)


async def hints(request: Request, id: str) -> dict[str, Any]:
    table = await table_store.load(request.store, id)
    return hints_for(table.game.view(_person(table)), request.words)


async def record(request: Request, id: str) -> Answer:
    text = await table_store.record(request.store, id)
    return Answer(text, "text/plain", file_name=f"spurv-{id}.jsonl")


async def rematch(request: Request, id: str) -> dict[str, Any]:
    table = await table_store.load(request.store, id)
    is_new = table.rematch is None
    name_rematch(table)  # refuses a game that is not over
    if is_new:
        table.rematch = own_id()
        await table_store.save(request.store, table)
    following = rematch_of(table, wait=False, now=time.time())
    with suppress(Overtaken):  # it was asked for before
        await table_store.save(request.store, following)
    return {"id": following.id, "link": f"/t/{following.id}"}
