"""Keeps a bot from the mistakes that `mistakes = true` allows, and from breaking its call."""

from __future__ import annotations

from spurv.bots.winning_score import winning_score
from spurv.errors import Error
from spurv.game.actions import (
    ACCEPT,
    CHECK,
    DECLARE,
    DISCARD,
    DISCARDS,
    DRAW,
    END,
    KEEP,
    PASS,
    REACH,
    WIN,
    Action,
)
from spurv.game.events import ROBBABLE
from spurv.game.original_call import BY_CALL
from spurv.game.view import View, public_state
from spurv.scoring.scorer import has_minimum
from spurv.shapes.distance import distance
from spurv.shapes.shanten import wait_mask
from spurv.tiles.hand import HAND_SIZE
from spurv.tiles.kinds import MAJORS, NO_TILE, has, kinds_in
from spurv.tiles.meld import CHOW, KONG, PUNG


def owed_actions(view: View) -> tuple[Action, ...]:
    actions = view._actions
    if not actions:
        raise Error("nothing_to_decide", player=view.player)
    return actions


def careful_actions(view: View) -> tuple[Action, ...]:
    """The moves that are no mistake and break no original call. The call itself is no move."""
    actions = owed_actions(view)
    if actions[-1] is DECLARE:
        actions = actions[:-1]
    if view.rules.mistakes:
        actions = _without_mistakes(view, actions)
    if not is_bound(view):
        return actions
    if actions[0].type == DISCARD and not has(public_state(view).called, view._player):
        return (_widest_wait(view, actions),)
    barring = barring_actions(view)
    return tuple([action for action in actions if action not in barring]) or actions


def should_declare(view: View) -> bool:
    """The original call is worth making whenever the hand has not won already."""
    return owed_actions(view)[-1] is DECLARE and WIN not in careful_actions(view)


def is_bound(view: View) -> bool:
    return view._dealt_ready and view.rules.dealt_ready_by == BY_CALL


def barring_actions(view: View) -> list[Action]:
    """Those that would break the player's original call, so that they could not win (G3)."""
    if not is_bound(view) or not has(public_state(view).called, view._player):
        return []
    drawn = (
        None if view._drawn == NO_TILE or view._drawn >= len(DISCARDS) else DISCARDS[view._drawn]
    )
    changes = DISCARD, CHOW, PUNG, KONG, END.type
    return [action for action in view._actions if action.type in changes and action is not drawn]


def is_barred(view: View) -> bool:
    return view._player >= 0 and has(public_state(view).barred, view._player)


def _widest_wait(view: View, discards: tuple[Action, ...]) -> Action:
    """Of the discards that a call just declared allows."""
    unseen = view.unseen
    waits = [wait_mask(view._counts.minus(action._kind), (), view.rules) for action in discards]
    widths = [sum([unseen[kind] for kind in kinds_in(mask)]) for mask in waits]
    return discards[widths.index(max(widths))]


def _without_mistakes(view: View, actions: tuple[Action, ...]) -> tuple[Action, ...]:
    if ACCEPT in actions:
        return (CHECK,)
    if KEEP in actions:
        return (PASS,)
    if PASS not in actions and DRAW in actions:
        return (REACH,) if REACH in actions else (DRAW,)
    mistakes = (
        (DRAW, REACH, END) if WIN in actions and _would_win(view) else (DRAW, REACH, END, WIN)
    )
    return tuple([action for action in actions if action not in mistakes])


def _would_win(view: View) -> bool:
    hand, offer = view.hand, view.offer
    tile = view.drawn if offer is None else offer.tile
    robs_concealed = offer is not None and offer.type == ROBBABLE
    if is_barred(view) or (
        robs_concealed and tile and hand._counts.ones | 1 << tile.kind != MAJORS
    ):
        return False
    if tile is None:
        whole = distance(hand._counts, (), view.rules) == 0  # the dealer's dealt tiles
    else:
        hand = hand.minus(tile) if offer is None else hand
        waits = wait_mask(hand._counts, hand.melds, view.rules) if hand.size == HAND_SIZE else 0
        whole = has(waits, tile.kind)
    return whole and (not has_minimum(view.rules) or winning_score(view) is not None)
