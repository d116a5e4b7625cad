"""What a table tells one seat, or a spectator. `docs/http.md` describes the fields."""

from __future__ import annotations

from typing import Any

from spurv.present.scene import open_scene, own_scene
from spurv.tables.setup import names_of
from spurv.tables.table import CONTINUE, Table

Frame = dict[str, Any]


def open_frame(table: Table) -> Frame:
    frame = open_scene(table.game.view(None))
    for seat, person, name in zip(
        frame["players"], table.people, names_of(table.people), strict=True
    ):
        seat |= {
            "name": name,
            "bot": person.bot,
            "chair": person.chair,
            "away": person.away,
            "continued": person.continued,
            "awaited": person.awaited,
        }
    stage = "playing" if table.in_hand else "over" if table.over else "between"
    return frame | {
        "stage": stage if table.started else "waiting",
        "over": table.over,
        "cut_short": table.over and not table.game.over,
        "throws": [] if table.history else table.setup.throws,
        "history": table.history,
        "clock": table.setup.clock,
        "hints": table.setup.hints or table.humans == 1,
        "rematch": table.rematch,
    }


def own_frame(table: Table, player: int | None) -> Frame:
    frame = own_scene(table.game.view(player))
    if player is None:
        return frame | {"decision": None, "next_decision": None}
    owes, number = table.owes(player), table.people[player].decisions
    if owes and not table.in_hand:
        frame["actions"] = [CONTINUE]
    return frame | {"decision": number if owes else None, "next_decision": number}


def time_left(table: Table, player: int | None, now: float) -> Frame:
    deadline = None if player is None else table.deadline(player)
    return {"seconds_left": None if deadline is None else round(max(0, deadline - now), 1)}
