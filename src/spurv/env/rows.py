"""The one encoder: writes views as rows of bytes. It is compiled, and knows nothing of NumPy."""

from __future__ import annotations

from itertools import accumulate
from typing import Final, NamedTuple, final

from spurv.game import events
from spurv.game.events import NOBODY
from spurv.game.public_state import PublicState
from spurv.game.view import View
from spurv.mypyc_support import i64
from spurv.tiles.counts import masks_of
from spurv.tiles.kinds import FIRST_BONUS, KINDS, NO_TILE, has, lowest
from spurv.tiles.meld import CHOW, Meld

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
    """Observations and their masks. Each is made from one view and nothing else."""

    def __init__(self, actions: int, room: int = 0) -> None:
        """A mask has so many `actions`. `room` is for the rows that are sure to come."""
        self.width: Final = LENGTH + actions
        self.count = 0
        self.cells: Final = bytearray(room * self.width)
        """Row after row: an observation, and then its mask."""
        self.large: Final[dict[tuple[int, int], int]] = {}
        """By row and column, the few numbers that no byte can hold."""
        self._row: Final = bytearray(self.width)
        """Each is made here first, where it stays in the processor's cache."""
        self._blank: Final = bytes(self.width)

    def add(self, view: View, public: PublicState) -> None:
        """Writes the next row. `public` is what has followed the view's events."""
        row = self._row
        row[:] = self._blank
        _write_own(row, view, public)
        _write_players(row, view, public)
        _write_discards(row, view, public)
        _write_table(row, view, public)
        deal, result = view._deal, public.result
        for player, total in enumerate((deal if result is None else deal.following(result)).totals):
            if total:
                self._write_number(row, _TOTALS + _place(view, player), total)
        self._write_number(row, _TILES_LEFT, public.tiles_left(deal.rules))
        self._write_number(row, _HAND_NUMBER, deal.number)
        self.cells[self.count * self.width : (self.count + 1) * self.width] = row
        self.count += 1

    def _write_number(self, row: bytearray, column: int, number: int) -> None:
        if 0 <= number < 256:
            row[column] = number
        else:
            self.large[self.count, column] = max(-_LARGE, min(_LARGE, number))


def _write_own(row: bytearray, view: View, public: PublicState) -> None:
    ones, twos, threes, fours = masks_of(view._counts)
    for kind, shown in enumerate(public.shown):
        held = (ones >> kind & 1) + (twos >> kind & 1) + (threes >> kind & 1) + (fours >> kind & 1)
        row[_HAND + kind], row[_UNSEEN + kind] = held, 4 - held - shown
    if view._drawn != NO_TILE:
        row[_DRAWN + view._drawn] = 1
    if view._dealt_ready:
        row[_DEALT_READY] = 1
    for action in view._actions:
        row[LENGTH + action._index] = 1


def _write_players(row: bytearray, view: View, public: PublicState) -> None:
    calling = public.called & ~public.barred
    for player, melds in enumerate(public.melds):
        place = _place(view, player)
        for meld in melds:
            at = _part_of(meld) + place * FIRST_BONUS + lowest(meld._mask)
            row[at] = row[at] + 1  # compiled, `+=` on an item is far slower
        bonus: i64 = public.bonus[player] >> FIRST_BONUS
        while bonus:
            row[_BONUS + place * _BONUS_KINDS + lowest(bonus)] = 1
            bonus &= bonus - 1
        row[_SEAT_WINDS + place * 4 + view._deal.seat_of(player)] = 1
        row[_HELD + place] = public.held[player]
        if public.ready[player] or (calling and has(calling, player)):
            row[_READY + place] = 1


def _write_discards(row: bytearray, view: View, public: PublicState) -> None:
    observer: i64 = max(0, view._player)
    players: i64 = view.rules.players
    for earlier, event in enumerate(public.discards):
        tile = event.tile
        if tile is not None and tile.kind < FIRST_BONUS:
            at = _seats_between(observer, event.player, players) * FIRST_BONUS + tile.kind
            row[_DISCARDS + at] = row[_DISCARDS + at] + 1
            row[_DISCARD_ORDER + at] = earlier + 1


def _write_table(row: bytearray, view: View, public: PublicState) -> None:
    offer = public.offer
    if offer is not None and offer.tile is not None:
        row[_OFFER + offer.tile.kind] = 1
        row[_OFFER_TYPE + _offer_type(offer.type)] = 1
        row[_GIVER + _place(view, offer.player)] = 1
    if public.turn != NOBODY:
        row[_TURN + _place(view, public.turn)] = 1
    if public.early != NOBODY:
        row[_EARLY + _place(view, public.early)] = 1
    if public.caller != NOBODY:
        row[_CALLER + _place(view, public.caller)] = 1
    row[_ROUND + view._deal.round] = 1


def _place(view: View, player: int) -> i64:
    """0 for the observer, 1 for the next in turn, and so on. A spectator sits with player 0."""
    return _seats_between(max(0, view._player), player, view.rules.players)


def _seats_between(first: i64, last: i64, players: i64) -> i64:
    return last - first + players * i64(last < first)  # a branch here could not be foreseen


def _part_of(meld: Meld) -> int:
    if len(meld.tiles) == 4:
        return _CONCEALED_KONGS if meld.concealed else _KONGS
    return _CHOWS if meld.type == CHOW else _PUNGS


def _offer_type(type: str) -> int:
    """Discarded, taken from a kong, or drawn out of turn."""
    return 0 if type == events.DISCARD else 2 if type == events.STRAY else 1
