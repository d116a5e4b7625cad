"""The bot that plays for speed."""

from __future__ import annotations

from typing import final

from spurv.bots.avoid_mistakes import careful_actions, should_declare
from spurv.bots.evaluation import Outlook, steps_of
from spurv.game.actions import DECLARE, DISCARDS, PASS, WIN, Action
from spurv.game.view import View
from spurv.tiles.kinds import has
from spurv.tiles.meld import CHOW, KONG, meld_of, with_kong_added, without_meld


@final
class Steady:
    """Plays for the lowest shanten and the most unseen improving tiles, and keeps what scores."""

    def __call__(self, view: View) -> Action:
        if should_declare(view):
            return DECLARE
        actions = careful_actions(view)
        if len(actions) == 1 or actions[0] is WIN:
            return actions[0]
        offer, outlook = view.offer, Outlook(view)
        if offer is not None and offer.tile is not None:
            return _answer(outlook, actions, offer.tile.kind)
        return _turn(outlook, actions)

    def __reduce__(self) -> tuple[object, ...]:
        return Steady, ()


def _turn(outlook: Outlook, actions: tuple[Action, ...]) -> Action:
    counts, melds = outlook.held, outlook.melds
    kind, promise = outlook.best_discard(counts, melds)
    for action in actions:
        if action.type != KONG:
            break
        if has(counts.fours, action._kind):
            kong = meld_of(KONG, action._kind, True)
            after = outlook.promise(without_meld(counts, kong), (*melds, kong))
        else:
            with_kong = with_kong_added(melds, meld_of(KONG, action._kind, False))
            after = outlook.promise(counts.minus(action._kind), with_kong)
        if steps_of(after) >= steps_of(promise):
            return action
    return DISCARDS[kind]


def _answer(outlook: Outlook, actions: tuple[Action, ...], kind: int) -> Action:
    """Claims what lowers the shanten, and what scores well without raising it."""
    now = steps_of(outlook.promise(outlook.held, outlook.melds))
    best, best_promise = PASS, 0
    for action in actions[:-1]:
        meld = meld_of(action.type, action._kind, False)
        left, melds = without_meld(outlook.held.plus(kind), meld), (*outlook.melds, meld)
        if action.type == KONG:
            promise = outlook.promise(left, melds)
            if steps_of(promise) >= now and outlook.may_meld(left, melds, promise):
                return action
            continue
        promise = outlook.best_discard(left, melds)[1]
        doubles = action.type != CHOW and has(outlook.valued, kind)
        helps = steps_of(promise) > now or (doubles and steps_of(promise) == now)
        helps = helps and (doubles or outlook.may_meld(left, melds, promise))
        if helps and (best is PASS or promise > best_promise):
            best, best_promise = action, promise
    return best
