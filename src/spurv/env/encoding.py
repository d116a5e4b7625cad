"""Views as arrays, and actions as numbers. `docs/environment.md` describes both."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import accumulate
from types import MappingProxyType
from typing import Any, Final, NamedTuple

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from spurv.errors import Error, as_text, whole_number
from spurv.game import actions, events
from spurv.game.actions import DECLARE, Action, indexes_of
from spurv.game.events import NOBODY
from spurv.game.original_call import BY_CALL
from spurv.game.view import View, deal_of, own_counts, public_state
from spurv.rules.rules import CLASSICAL, Rules
from spurv.tiles.kinds import FIRST_BONUS, KINDS, has, kinds_in
from spurv.tiles.meld import CHOW, PUNG, Meld

Observation = dict[str, NDArray[Any]]

ACTIONS: Final = tuple(action for action in actions.ACTIONS if action is not DECLARE)
"""Each action, at its number. Rules that have the original call add `declare` after them."""
_WITH_CALL: Final = (*ACTIONS, DECLARE)

_SEATS: Final = 4
_MOST_TILES: Final = 144
_LARGE: Final = 10**9
_OFFERS: Final = (events.DISCARD, events.ADD, events.STRAY)


class _Part(NamedTuple):
    size: int
    most: int = 1
    least: int = 0


_PARTS: Final = {
    "hand": _Part(FIRST_BONUS, 4),
    "unseen": _Part(FIRST_BONUS, 4),
    "drawn": _Part(KINDS),
    "offer": _Part(FIRST_BONUS),
    "chows": _Part(_SEATS * FIRST_BONUS, 4),
    "pungs": _Part(_SEATS * FIRST_BONUS),
    "kongs": _Part(_SEATS * FIRST_BONUS),
    "concealed_kongs": _Part(_SEATS * FIRST_BONUS),
    "discards": _Part(_SEATS * FIRST_BONUS, 4),
    "discard_order": _Part(_SEATS * FIRST_BONUS, _MOST_TILES),
    "bonus": _Part(_SEATS * (KINDS - FIRST_BONUS)),
    "seats": _Part(_SEATS * 4),
    "held": _Part(_SEATS, _MOST_TILES),
    "ready": _Part(_SEATS),
    "turn": _Part(_SEATS),
    "giver": _Part(_SEATS),
    "early": _Part(_SEATS),
    "caller": _Part(_SEATS),
    "totals": _Part(_SEATS, _LARGE, -_LARGE),
    "round": _Part(4),
    "offer_type": _Part(len(_OFFERS)),
    "dealt_ready": _Part(1),
    "tiles_left": _Part(1, _MOST_TILES),
    "hand_number": _Part(1, _LARGE),
}
_SIZES: Final = [part.size for part in _PARTS.values()]
_LENGTH: Final = sum(_SIZES)
_AT: Final = dict(zip(_PARTS, accumulate(_SIZES, initial=0), strict=False))

OBSERVATION: Final[Mapping[str, slice]] = MappingProxyType(
    {name: slice(at, at + _PARTS[name].size) for name, at in _AT.items()}
)
"""Where each part lies in the observation array."""


def action_number(action: object) -> int:
    """The number of an action, or of its text."""
    return indexes_of((Action.parse(action),))[0]


def actions_under(rules: Rules) -> tuple[Action, ...]:
    return _WITH_CALL if rules.dealt_ready_by == BY_CALL else ACTIONS


def action_of(given: object, rules: Rules = CLASSICAL) -> Action:
    """The action that a number, a text or an action stands for."""
    if isinstance(given, str | Action):
        return Action.parse(given)
    number, known = whole_number(given), actions_under(rules)
    if number is None or not 0 <= number < len(known):
        raise Error("no_such_action_number", number=as_text(given), last=len(known) - 1)
    return known[number]


def observation_space(rules: Rules = CLASSICAL) -> spaces.Dict:
    least = np.repeat([part.least for part in _PARTS.values()], _SIZES).astype(np.float32)
    most = np.repeat([part.most for part in _PARTS.values()], _SIZES).astype(np.float32)
    mask = spaces.Box(0, 1, (len(actions_under(rules)),), np.int8)
    return spaces.Dict({"observation": spaces.Box(least, most), "action_mask": mask})


def observe(view: View) -> Observation:
    """A view's `observation` and `action_mask`, so that a trained agent can play as a bot."""
    if not isinstance(view, View):
        raise Error("not_a_view", given=type(view).__name__)
    array, mask = np.zeros(_LENGTH, np.float32), np.zeros(len(actions_under(view.rules)), np.int8)
    mask[indexes_of(view.actions)] = 1
    _write_own(array, view)
    _write_players(array, view)
    _write_table(array, view)
    return {"observation": array, "action_mask": mask}


def _place(view: View, player: int) -> int:
    """0 for the observer, 1 for the next in turn, and so on. A spectator sits with player 0."""
    return (player - max(0, view.player)) % view.rules.players


def _write_own(array: NDArray[np.float32], view: View) -> None:
    for kind in own_counts(view).kinds():
        array[_AT["hand"] + kind] += 1
    array[OBSERVATION["unseen"]] = view.unseen
    if (drawn := view.drawn) is not None:
        array[_AT["drawn"] + drawn.kind] = 1
    array[_AT["dealt_ready"]] = view.dealt_ready


def _write_players(array: NDArray[np.float32], view: View) -> None:
    public, deal = public_state(view), deal_of(view)
    places = [_place(view, player) for player in range(view.rules.players)]
    for player, (place, total) in enumerate(zip(places, view.totals, strict=True)):
        for meld in public.melds[player]:
            array[_AT[_part_of(meld)] + place * FIRST_BONUS + meld.tiles[0].kind] += 1
        for kind in kinds_in(public.bonus[player] >> FIRST_BONUS):
            array[_AT["bonus"] + place * (KINDS - FIRST_BONUS) + kind] = 1
        array[_AT["seats"] + place * 4 + deal.seat_of(player)] = 1
        array[_AT["held"] + place] = public.held[player]
        array[_AT["ready"] + place] = public.ready[player] or has(
            public.called & ~public.barred, player
        )
        array[_AT["totals"] + place] = max(-_LARGE, min(_LARGE, total))
    for number, event in enumerate(public.discards, 1):
        if event.tile is not None and event.tile.kind < FIRST_BONUS:
            at = places[event.player] * FIRST_BONUS + event.tile.kind
            array[_AT["discards"] + at] += 1
            array[_AT["discard_order"] + at] = number


def _write_table(array: NDArray[np.float32], view: View) -> None:
    public = public_state(view)
    roles = {"turn": public.turn, "early": public.early, "caller": public.caller}
    if public.offer is not None and public.offer.tile is not None:
        roles["giver"] = public.offer.player
        array[_AT["offer"] + public.offer.tile.kind] = 1
        offer_type = events.ADD if public.offer.type in events.FROM_A_KONG else public.offer.type
        array[_AT["offer_type"] + _OFFERS.index(offer_type)] = 1
    for role, player in roles.items():
        if player != NOBODY:
            array[_AT[role] + _place(view, player)] = 1
    array[_AT["round"] + deal_of(view).round] = 1
    array[_AT["tiles_left"]] = view.tiles_left
    array[_AT["hand_number"]] = min(_LARGE, view.hand_number)


def _part_of(meld: Meld) -> str:
    if meld.type in (CHOW, PUNG):
        return "chows" if meld.type == CHOW else "pungs"
    return "concealed_kongs" if meld.concealed else "kongs"
