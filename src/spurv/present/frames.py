"""What a table tells one seat, or a spectator. `docs/http.md` describes the fields."""

from __future__ import annotations

from typing import Any

from spurv.game.actions import DRAW, REACH
from spurv.present.scene import open_scene, own_scene
from spurv.records.seals import Seal, wall_of
from spurv.tables.setup import Remark, names_of
from spurv.tables.table import CONTINUE, Table

Frame = dict[str, Any]


def open_frame(table: Table, all_events: bool = False) -> Frame:
    frame = open_scene(table.game.view(None), all_events)
    for seat, person, name in zip(
        frame["players"], table.people, names_of(table.people), strict=True
    ):
        seat |= {
            "name": name,
            "bot": person.named_bot,
            "chair": person.chair,
            "away": person.away or person.left,
            "left": person.left,
            "continued": person.continued,
            "awaited": person.awaited,
        }
    stage = "playing" if table.in_hand else "over" if table.over else "between"
    return frame | {
        "stage": stage if table.started else "waiting",
        "over": table.over,
        "cut_short": table.over and not table.game.over and not table.abandoned,
        "abandoned": table.abandoned,
        "host_left": table.host_left,
        "pace": table.pace,
        "throws": [] if table.history else table.setup.throws,
        "history": table.history,
        "clock": table.setup.clock,
        "hints": table.setup.hints or table.humans == 1,
        "rematch": table.rematch,
        **_wall_hash(table),
    }


def _wall_hash(table: Table) -> Frame:
    """The salt and the wall follow once the hand is over."""
    hand = len(table.history) + table.in_hand
    if not hand or len(table.seals) < hand:
        return {"wall_hash": None, "wall_proof": None}
    seal = Seal.parse(table.seals[-1])
    proof = None if table.in_hand else {"salt": seal.salt, "tiles": wall_of(table.game)}
    return {"wall_hash": seal.hash, "wall_proof": proof}


def own_frame(table: Table, player: int | None) -> Frame:
    frame = own_scene(table.game.view(player))
    if player is None:
        return frame | {"decision": None, "next_decision": None}
    owes, person = table.owes(player), table.people[player]
    if owes and not table.in_hand:
        frame["actions"] = [CONTINUE]
    elif table.passes_by_itself(player):
        frame["actions"] = [text for text in frame["actions"] if text in (DRAW.type, REACH.type)]
    return frame | {
        "decision": person.decisions if owes else None,
        "next_decision": person.decisions,
        "passes": person.passes,
        "stood_in": person.stood_in,
    }


def remark_frame(remark: Remark) -> Frame:
    """Without the number of its change, which would count the others' private answers."""
    return {"said": remark.phrase, "by": remark.player}


def time_left(table: Table, player: int | None, now: float) -> Frame:
    deadline = None if player is None else table.deadline(player)
    return {"seconds_left": None if deadline is None else round(max(0, deadline - now), 1)}
