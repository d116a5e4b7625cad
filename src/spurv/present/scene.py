"""A view with what a page needs in order to draw it, since the browser knows no rules."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, Final

from spurv.bots.avoid_mistakes import careful_actions, is_barred
from spurv.game.actions import WIN
from spurv.game.deals import places_of
from spurv.game.dice import Break, break_in_wall, stacks_a_side
from spurv.game.ending import debts_behind, doubles_east, payment_rule
from spurv.game.events import NOBODY
from spurv.game.result import Result
from spurv.game.view import View, event_count, open_json, own_json, public_state
from spurv.present.warnings import call_of, liable_to, warnings_for
from spurv.shapes.shanten import waits
from spurv.text.narration import outcome_for, sentence_for
from spurv.tiles.hand import HAND_SIZE
from spurv.tiles.winds import WIND_LETTERS

RECENT_EVENTS: Final = 24


def open_scene(view: View, all_events: bool = False) -> dict[str, Any]:
    """What everybody sees."""
    wanted = event_count(view) if all_events else RECENT_EVENTS
    public, scene = public_state(view), open_json(view, wanted)
    if view.result is not None:
        scene["result"] |= _payments(view, view.result) | _outcomes(view.result)
    if public.called or max(public.liable) != NOBODY:
        for player, shown in enumerate(scene["players"]):
            shown |= {"call": call_of(view, player), "liable_to": liable_to(view, player)}
    latest = view.events[-wanted:]
    return scene | {
        "event_count": event_count(view),
        "told": [sentence_for(event) for event in latest if event.result is None],
        "wall": _wall(view),
        "last_discard": public.discards[-1].player if public.discards else None,
        "caller": None if public.caller == NOBODY else public.caller,
        "places": places_of(scene["totals"]),
        "losers_score": view.rules.losers_score,
    }


def own_scene(view: View) -> dict[str, Any]:
    """What only the view's player sees."""
    hand, early = view.hand, public_state(view).early == view.player != NOBODY
    if view.drawn is not None and not early:
        hand = hand.minus(view.drawn)
    waiting = hand.size == HAND_SIZE and view.result is None and not is_barred(view)
    return own_json(view) | {
        "drew_early": early,
        "waits": [str(tile) for tile in waits(hand, view.rules)] if waiting else [],
        "winning": WIN in view.actions and WIN in careful_actions(view),
        "warnings": {str(action): why for action, why in warnings_for(view).items()},
    }


def _outcomes(result: Result) -> dict[str, Any]:
    by_player = [outcome_for(result, player) for player in range(len(result.net))]
    return {"told": outcome_for(result, None), "told_to": by_player}


def _payments(view: View, result: Result) -> dict[str, Any]:
    return {
        "debts": debts_behind(result, view.dealer, view.rules),
        "debts_rule": payment_rule(result, view.rules),
        "doubled": view.dealer if doubles_east(result, view.rules) else None,
        "giver_doubles": view.rules.discard_paid_by == "giver_double" and result.giver is not None,
        "payments": result.payments,
    }


def _wall(view: View) -> dict[str, Any]:
    public, rules = public_state(view), view.rules
    gap = break_in_wall(view.dice, rules) if view.dice else Break(0, 1)
    lifted = bool(view.dice) and rules.wall_break == "two_throws"
    ruin = rules.ruin if view.dice else 0
    if ruin and not rules.ruin_refilled:
        ruin -= public.back
    length = stacks_a_side(rules)
    marks = _marks(4 * length, lifted, ruin, public.front, public.back)
    cut = -((-gap.side % 4) * length + gap.stack - 1 + lifted) % len(marks)
    around = marks[cut:] + marks[:cut]  # each side from its right end
    sides = {WIND_LETTERS[-side % 4]: around[side * length :][:length] for side in range(4)}
    return {"sides": sides, "side": WIND_LETTERS[gap.side], "stack": gap.stack, "lifted": lifted}


@lru_cache(maxsize=4096)
def _marks(stacks: int, lifted: bool, ruin: int, front: int, back: int) -> str:
    """A letter a stack, in the order of drawing.

    `0` to `2` count live tiles. `r` is a stack of the ruin, and `l` one under a loose tile.
    """
    tiles, marks = 2 * stacks, []
    for at in range(stacks):
        height = max(0, min(2 * at + 2, tiles - back) - max(2 * at, front))
        marks.append("r" if height and ruin and 2 * at >= tiles - back - ruin else str(height))
    last = (tiles - back - 1) // 2
    if lifted and ruin > 4:  # the last stack lies spread on the two before it (C5, C7)
        marks[last], marks[last - 1] = "0", "l"
        marks[last - 2] = marks[last - 2] if back % 2 else "l"
    return "".join(marks)
