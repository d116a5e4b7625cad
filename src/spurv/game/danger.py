"""Dangerous discards, and who pays for all because of one (G5, B9)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from spurv.game import events
from spurv.game.events import NOBODY, Event
from spurv.game.public_state import History
from spurv.game.view import View, own_counts, public_state
from spurv.rules.rules import Rules
from spurv.scoring.payment import NEVER
from spurv.tiles.kinds import (
    BAMBOO,
    CHARACTERS,
    CIRCLES,
    DRAGONS,
    FIRST_BONUS,
    GREEN,
    HONOURS,
    TERMINALS,
    WINDS,
    has,
)
from spurv.tiles.meld import Meld

_SORTS: Final = (GREEN, CHARACTERS, CIRCLES, BAMBOO, TERMINALS, HONOURS)
_TELLING_MELDS: Final = 3


def dangerous_discards(view: View) -> int:
    """The kinds in the player's hand whose discard now could make them pay for all."""
    if view.rules.pays_for_all == NEVER or view.player == NOBODY:
        return 0
    public, held = public_state(view), own_counts(view).ones
    live = view.tiles_left
    if public.early == view.player and view.drawn is not None:  # it is still in the wall (C30)
        held, live = held | 1 << view.drawn.kind, live - 1
    kinds = _dangerous(view.player, public.melds, public.shown, live, view.rules)
    excused = _is_excused(view.player, held, kinds, view.events)
    return 0 if excused else held & kinds


def offer_is_dangerous(history: History, kept: int, live: int, rules: Rules) -> bool:
    """Whether the discard on offer is, and has no excuse. `kept` are its player's other kinds."""
    public = history.state_after(len(history.events))
    offer = public.offer
    if offer is None or offer.tile is None or offer.type not in (events.DISCARD, events.STRAY):
        return False
    kind, shown = offer.tile.kind, public.shown[:]
    shown[kind] -= 1
    kinds = _dangerous(offer.player, public.melds, shown, live, rules)
    if not has(kinds, kind) or offer.type == events.STRAY:  # nobody has to draw out of turn
        return has(kinds, kind)
    thrown = max([at for at, event in enumerate(history.events) if event.type == events.DISCARD])
    return not _is_excused(offer.player, kept, kinds, history.events[:thrown])


def _dangerous(
    player: int, melds: list[tuple[Meld, ...]], shown: list[int], live: int, rules: Rules
) -> int:
    kinds = 0
    for other, laid in enumerate(melds):
        if other != player:
            kinds |= _wanted_by(laid)
    if rules.dangerous_wall_end is not None and live <= rules.dangerous_wall_end:
        kinds |= sum([1 << kind for kind in range(FIRST_BONUS) if not shown[kind]])
    return kinds


def _wanted_by(melds: tuple[Meld, ...]) -> int:
    laid = kinds = 0
    for meld in melds:
        laid |= meld._mask
    if len(melds) >= _TELLING_MELDS:
        for sort in _SORTS:
            kinds |= 0 if laid & ~sort else sort
    for family in DRAGONS, WINDS:
        missing = family & ~laid
        kinds |= 0 if missing & missing - 1 else missing
    return kinds


def _is_excused(player: int, held: int, dangerous: int, before: Sequence[Event]) -> bool:
    """One who holds nothing safe is, unless their turn began with a claim."""
    if held & ~dangerous:
        return False
    for event in reversed(before):
        if event.type in (events.CLAIM, events.DISCARD, events.LONG):
            return event.type != events.CLAIM or event.player != player
    return True
