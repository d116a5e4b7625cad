"""Keeps a bot from the mistakes that `mistakes = true` allows."""

from __future__ import annotations

from spurv.bots.winning_score import winning_score
from spurv.errors import Error
from spurv.game.actions import ACCEPT, CHECK, DRAW, END, KEEP, PASS, REACH, WIN, Action
from spurv.game.view import View
from spurv.scoring.scorer import has_minimum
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
        whole = distance(hand._counts, (), view.rules) == 0  # the dealer's dealt tiles
    else:
        hand = hand.minus(tile) if offer is None else hand
        waits = wait_mask(hand._counts, hand.melds, view.rules) if hand.size == HAND_SIZE else 0
        whole = has(waits, tile.kind)
    return whole and (not has_minimum(view.rules) or winning_score(view) is not None)
