"""The actions that a player is asked to confirm, and what the table notes of each player."""

from __future__ import annotations

from spurv.bots.avoid_mistakes import barring_actions
from spurv.game.actions import DECLARE, DISCARDS, Action
from spurv.game.danger import dangerous_discards
from spurv.game.view import View, public_state
from spurv.tiles.kinds import has, kinds_in


def warnings_for(view: View) -> dict[Action, str]:
    """Each with the name of its sentence under `table.warning`."""
    if not view.actions:
        return {}
    found = {DISCARDS[kind]: "dangerous" for kind in kinds_in(dangerous_discards(view))}
    found |= dict.fromkeys(barring_actions(view), "barring") | {DECLARE: "binding"}
    return {action: found[action] for action in view.actions if action in found}


def call_of(view: View, player: int) -> str | None:
    """How the player's original call stands, as a name under `table`."""
    public = public_state(view)
    if has(public.barred, player):
        return "barred"
    return "called" if has(public.called, player) else None


def liable_to(view: View, player: int) -> list[int]:
    """Whose win the player would pay for alone."""
    return [winner for winner, payer in enumerate(public_state(view).liable) if payer == player]
