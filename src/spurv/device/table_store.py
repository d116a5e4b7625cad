"""A table as a document: its head has the state, and each change has its new record lines."""

from __future__ import annotations

from typing import Final

from spurv.device.store import Store, is_own_id
from spurv.game.hosting import present_deal
from spurv.present.frames import open_frame
from spurv.present.statuses import Refusal
from spurv.records.record import line_of
from spurv.tables import saving
from spurv.tables.setup import Setup
from spurv.tables.table import Table

_KIND: Final = "table"
_VERSION: Final = 1
_LISTED: Final = "stage", "over", "hand_number", "totals", "rules", "history"
_LISTED_OF_PLAYERS: Final = "name", "bot", "chair"

_last: tuple[Store, Table] | None = None
"""A page has one table, which is played again from its deal only if another tab has moved."""


async def load(store: Store, id: str) -> Table:
    """A draft, which counts for nothing until it is saved."""
    global _last
    if not is_own_id(id):
        raise Refusal(503, "needs_server")
    stored = await store.read(id, None)
    if stored and _last and (_last[0], _last[1].id, _last[1].number) == (store, id, stored.number):
        return _last[1].draft()
    if (stored := await store.read(id)) is None:
        raise Refusal(404, "not_on_this_device")
    try:
        if stored.head["version"] > _VERSION:
            raise LookupError("version")
        state, setup = stored.head["state"], Setup.from_json(stored.head["setup"])
        lines = [each["lines"] for each in stored.changes if each["hand"] == saving.hand_in(state)]
        _last = store, saving.restored(id, stored.number, setup, state, "".join(lines))
    except (ValueError, LookupError, TypeError):
        raise Refusal(500, "table_unreadable") from None
    return _last[1].draft()


async def save(store: Store, table: Table) -> None:
    global _last
    lines = "".join(map(line_of, saving.take_new_lines(table)))
    change = {"hand": present_deal(table.game).number, "lines": lines}
    head = {
        "version": _VERSION,
        "setup": table.setup.to_json(),
        "state": saving.state_of(table),
        "listed": _listed(table),
    }
    await store.write(_KIND, table.id, table.number, head, change, table.in_hand and not table.over)
    _last = store, table.draft()


async def record(store: Store, id: str) -> str:
    """The finished hands only."""
    table, stored = await load(store, id), await store.read(id)
    finished = (
        [each for each in stored.changes if each["hand"] <= len(table.history)] if stored else []
    )
    return saving.record_header(table) + "".join(each["lines"] for each in finished)


def _listed(table: Table) -> dict[str, object]:
    """What the start page shows, so that it need not start Python."""
    frame = open_frame(table)
    players = [{name: seat[name] for name in _LISTED_OF_PLAYERS} for seat in frame["players"]]
    return {name: frame[name] for name in _LISTED} | {"players": players}
