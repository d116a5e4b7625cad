"""The original call that is declared with one's first discard, and binds the hand (G3)."""

from __future__ import annotations

from typing import Final

from spurv.game.actions import DECLARE, DISCARDS, Action
from spurv.game.seat import Seat
from spurv.rules.rules import Rules
from spurv.shapes.shanten import wait_mask
from spurv.tiles.hand import HAND_SIZE
from spurv.tiles.kinds import kinds_in

# Two values of `dealt_ready_by`.
AT_THE_DEAL: Final = "deal"
BY_CALL: Final = "call"


def first_turn_actions(seat: Seat, rules: Rules) -> tuple[Action, ...]:
    """The seat's actions with the call last, or once it is declared, the discards that suit it."""
    if seat.melds or seat.caught or not seat.source or seat.counts.size != HAND_SIZE + 1:
        return seat.actions
    kinds = [
        kind for kind in kinds_in(seat.counts.ones) if wait_mask(seat.counts.minus(kind), (), rules)
    ]
    if seat.dealt_ready:
        return tuple([DISCARDS[kind] for kind in kinds])
    return (*seat.actions, DECLARE) if kinds else seat.actions
