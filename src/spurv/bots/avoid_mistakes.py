"""Keeps a bot from the mistakes that `mistakes = true` allows."""

from __future__ import annotations

from spurv.errors import Error
from spurv.game.actions import ACCEPT, CHECK, DRAW, END, KEEP, PASS, REACH, WIN, Action
from spurv.game.view import View
from spurv.shapes.distance import distance
from spurv.shapes.shanten import wait_mask
from spurv.tiles.hand import HAND_SIZE
from spurv.tiles.kinds import has


def owed_actions(view: View) -> tuple[Action, ...]:
    actions = view._actions
    if not actions:
        raise Error("nothing_to_decide", player=view.player)
    return actions


def careful_actions(view: View) -> tuple[Action, ...]:
    """The actions that are no mistake: those that would be listed under `mistakes = false`."""
    actions = owed_actions(view)
    if not view.rules.mistakes:
        return actions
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
    if tile is None:
        return distance(hand._counts, 0, view.rules) == 0  # the dealer's dealt tiles
    if offer is None:
        hand = hand.minus(tile)
    return hand.size == HAND_SIZE and has(
        wait_mask(hand._counts, hand.melds, view.rules), tile.kind
    )
