"""The one encoder: writes views as rows of bytes. It is compiled, and knows nothing of NumPy."""

from __future__ import annotations

from itertools import accumulate
from typing import Final, NamedTuple, final

from spurv.game import events
from spurv.game.events import NOBODY
from spurv.game.public_state import PublicState
from spurv.game.view import View, public_state
from spurv.tiles.kinds import FIRST_BONUS, KINDS, NO_TILE, has, lowest
from spurv.tiles.meld import CHOW, PUNG, Meld

_SEATS: Final = 4
_MOST_TILES: Final = 144
_BONUS_KINDS: Final = KINDS - FIRST_BONUS
_LARGE: Final = 1_000_000_000


class Part(NamedTuple):
    size: int
    most: int = 1
    least: int = 0


PARTS: Final = {
    "hand": Part(FIRST_BONUS, 4),
    "unseen": Part(FIRST_BONUS, 4),
    "drawn": Part(KINDS),
    "offer": Part(FIRST_BONUS),
    "chows": Part(_SEATS * FIRST_BONUS, 4),
    "pungs": Part(_SEATS * FIRST_BONUS),
    "kongs": Part(_SEATS * FIRST_BONUS),
    "concealed_kongs": Part(_SEATS * FIRST_BONUS),
    "discards": Part(_SEATS * FIRST_BONUS, 4),
    "discard_order": Part(_SEATS * FIRST_BONUS, _MOST_TILES),
    "bonus": Part(_SEATS * _BONUS_KINDS),
    "seats": Part(_SEATS * 4),
    "held": Part(_SEATS, _MOST_TILES),
    "ready": Part(_SEATS),
    "turn": Part(_SEATS),
    "giver": Part(_SEATS),
    "early": Part(_SEATS),
    "caller": Part(_SEATS),
    "totals": Part(_SEATS, _LARGE, -_LARGE),
    "round": Part(4),
    "offer_type": Part(3),
    "dealt_ready": Part(1),
    "tiles_left": Part(1, _MOST_TILES),
    "hand_number": Part(1, _LARGE),
}
SIZES: Final = [part.size for part in PARTS.values()]
LENGTH: Final = sum(SIZES)
STARTS: Final = dict(zip(PARTS, accumulate(SIZES, initial=0), strict=False))

# Compiled code reads a constant far quicker than a dict.
_HAND: Final = STARTS["hand"]
_UNSEEN: Final = STARTS["unseen"]
_DRAWN: Final = STARTS["drawn"]
_OFFER: Final = STARTS["offer"]
_CHOWS: Final = STARTS["chows"]
_PUNGS: Final = STARTS["pungs"]
_KONGS: Final = STARTS["kongs"]
_CONCEALED_KONGS: Final = STARTS["concealed_kongs"]
_DISCARDS: Final = STARTS["discards"]
_DISCARD_ORDER: Final = STARTS["discard_order"]
_BONUS: Final = STARTS["bonus"]
_SEAT_WINDS: Final = STARTS["seats"]
_HELD: Final = STARTS["held"]
_READY: Final = STARTS["ready"]
_TURN: Final = STARTS["turn"]
_GIVER: Final = STARTS["giver"]
_EARLY: Final = STARTS["early"]
_CALLER: Final = STARTS["caller"]
_TOTALS: Final = STARTS["totals"]
_ROUND: Final = STARTS["round"]
_OFFER_TYPE: Final = STARTS["offer_type"]
_DEALT_READY: Final = STARTS["dealt_ready"]
_TILES_LEFT: Final = STARTS["tiles_left"]
_HAND_NUMBER: Final = STARTS["hand_number"]


@final
class Rows:
    """So many observations and masks, end to end. Each is made from one view and nothing else."""

    def __init__(self, count: int, actions: int) -> None:
        self.count: Final = count
        self.actions: Final = actions
        """The length of a mask."""
        self.cells: Final = bytearray(count * LENGTH)
        self.masks: Final = bytearray(count * actions)
        self.large: Final[dict[int, int]] = {}
        """By their places in `cells`, the few numbers that no byte can hold."""
        self._written = 0

    def add(self, view: View) -> None:
        row, public = self._written, public_state(view)
        self._written += 1
        for action in view._actions:
            self.masks[row * self.actions + action._index] = 1
        self._write_own(row * LENGTH, view, public)
        self._write_players(row * LENGTH, view, public)
        self._write_discards(row * LENGTH, view, public)
        self._write_table(row * LENGTH, view, public)

    def _write_own(self, start: int, view: View, public: PublicState) -> None:
        cells, counts, shown = self.cells, view._counts, public.shown
        for kind in range(FIRST_BONUS):
            held = counts.count(kind)
            cells[start + _HAND + kind] = held
            cells[start + _UNSEEN + kind] = 4 - shown[kind] - held
        if view._drawn != NO_TILE:
            cells[start + _DRAWN + view._drawn] = 1
        if view._dealt_ready:
            cells[start + _DEALT_READY] = 1

    def _write_players(self, start: int, view: View, public: PublicState) -> None:
        cells, totals = self.cells, view.totals
        for player in range(len(totals)):
            place = _place(view, player)
            for meld in public.melds[player]:
                cells[start + _part_of(meld) + place * FIRST_BONUS + meld.tiles[0].kind] += 1
            bonus = public.bonus[player] >> FIRST_BONUS
            while bonus:
                cells[start + _BONUS + place * _BONUS_KINDS + lowest(bonus)] = 1
                bonus &= bonus - 1
            cells[start + _SEAT_WINDS + place * 4 + view._deal.seat_of(player)] = 1
            cells[start + _HELD + place] = public.held[player]
            if public.ready[player] or has(public.called & ~public.barred, player):
                cells[start + _READY + place] = 1
            self._write_number(start + _TOTALS + place, totals[player])

    def _write_discards(self, start: int, view: View, public: PublicState) -> None:
        cells = self.cells
        for number, event in enumerate(public.discards):
            tile = event.tile
            if tile is not None and tile.kind < FIRST_BONUS:
                at = start + _place(view, event.player) * FIRST_BONUS + tile.kind
                cells[at + _DISCARDS] += 1
                cells[at + _DISCARD_ORDER] = number + 1

    def _write_table(self, start: int, view: View, public: PublicState) -> None:
        cells, offer = self.cells, public.offer
        if offer is not None and offer.tile is not None:
            cells[start + _OFFER + offer.tile.kind] = 1
            cells[start + _OFFER_TYPE + _offer_type(offer.type)] = 1
            self._mark(start + _GIVER, view, offer.player)
        self._mark(start + _TURN, view, public.turn)
        self._mark(start + _EARLY, view, public.early)
        self._mark(start + _CALLER, view, public.caller)
        cells[start + _ROUND + view._deal.round] = 1
        self._write_number(start + _TILES_LEFT, view.tiles_left)
        self._write_number(start + _HAND_NUMBER, view.hand_number)

    def _mark(self, part: int, view: View, player: int) -> None:
        if player != NOBODY:
            self.cells[part + _place(view, player)] = 1

    def _write_number(self, at: int, number: int) -> None:
        if 0 <= number < 256:
            self.cells[at] = number
        else:
            self.large[at] = max(-_LARGE, min(_LARGE, number))


def _place(view: View, player: int) -> int:
    """0 for the observer, 1 for the next in turn, and so on. A spectator sits with player 0."""
    place = player - max(0, view._player)
    return place if place >= 0 else place + view._deal.rules.players


def _part_of(meld: Meld) -> int:
    if meld.type == CHOW:
        return _CHOWS
    if meld.type == PUNG:
        return _PUNGS
    return _CONCEALED_KONGS if meld.concealed else _KONGS


def _offer_type(type: str) -> int:
    """Discarded, taken from a kong, or drawn out of turn."""
    return 0 if type == events.DISCARD else 2 if type == events.STRAY else 1
