"""What the table's page lets a player do besides playing."""

from __future__ import annotations

import time
from collections.abc import Callable

from spurv.device import table_store
from spurv.device.asking import Request
from spurv.device.tables import TOKEN
from spurv.tables import choices
from spurv.tables.table import Table


async def passes(request: Request, id: str) -> dict[str, bool]:
    chosen = request.json()["passes"]
    return await _change(
        request, id, lambda it: choices.choose_passes(it, TOKEN, chosen, time.time())
    )


async def pace(request: Request, id: str) -> dict[str, bool]:
    chosen = request.json()["pace"]
    return await _change(
        request, id, lambda it: choices.choose_pace(it, TOKEN, chosen, time.time())
    )


async def _change(request: Request, id: str, make: Callable[[Table], None]) -> dict[str, bool]:
    table = await table_store.load(request.store, id)
    make(table)
    await table_store.save(request.store, table)
    return {"ok": True}
