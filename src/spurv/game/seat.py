"""One player's state during a hand, and the actions that it allows."""

from __future__ import annotations

from typing import Final, final

from spurv.game.actions import CHOWS, DISCARDS, KONGS, PUNGS, Action
from spurv.mypyc_support import reduced
from spurv.rules.rules import Rules
from spurv.shapes.winning import shapes_of
from spurv.tiles.counts import NO_TILES, Counts
from spurv.tiles.hand import MOST_MELDS, Hand
from spurv.tiles.kinds import CHOW_STARTS, NO_TILE, kinds_in, lowest
from spurv.tiles.meld import Meld

# How a player came by their turn, beside the sources of a drawn tile.
DEALT: Final = "dealt"
CLAIMED: Final = "claimed"


@final
class Seat:
    __slots__ = (
        "actions",
        "barred",
        "bonus",
        "caught",
        "counts",
        "dealt_ready",
        "discarded",
        "drawn",
        "last",
        "melds",
        "pungs",
        "ready",
        "source",
        "waits",
    )

    def __init__(self) -> None:
        self.counts: Counts = NO_TILES
        self.melds: tuple[Meld, ...] = ()
        self.pungs = 0
        """The kinds of the exposed pungs."""
        self.bonus = 0
        self.waits = 0
        """The kinds that complete the hand as it was before this turn's tile."""
        self.ready = False
        self.dealt_ready = False
        self.discarded = False
        """Has made their first discard. It is kept only where `dealt_ready` goes by that."""
        self.barred = False
        """Broke their original call, and cannot win (G3)."""
        self.drawn = NO_TILE
        self.source = ""
        """Where this turn's tile came from; empty between turns."""
        self.last = False
        """Drawing this turn's tile emptied the live wall."""
        self.caught = False
        """Was caught in a false Mah-Jong on this turn, and can only discard (C34)."""
        self.actions: tuple[Action, ...] = ()

    def hand(self) -> Hand:
        return Hand(self.counts, self.melds, self.bonus)

    def discards(self) -> tuple[Action, ...]:
        held = self.counts.ones
        kinds = _KINDS[held & 511] + _KINDS[512 | held >> 9 & 511]
        kinds = kinds + _KINDS[1024 | held >> 18 & 511] + _KINDS[1536 | held >> 27]
        return tuple(DISCARDS[kind] for kind in kinds)

    def kongs(self) -> tuple[Action, ...]:
        """The concealed and the added kongs that the tiles allow (C14, C15)."""
        kinds = self.counts.ones & self.pungs
        if self.counts.fours and len(self.melds) < MOST_MELDS:
            kinds |= self.counts.fours
        return tuple([KONGS[kind] for kind in kinds_in(kinds)]) if kinds else ()

    def claims(self, kind: int, next_in_turn: bool, rules: Rules) -> tuple[Action, ...]:
        """The sets that a discard would complete (C11), within the limit on chows (B2)."""
        counts = self.counts
        claims: tuple[Action, ...] = ()
        if counts.twos >> kind & 1:
            claims = (KONGS[kind], PUNGS[kind]) if counts.threes >> kind & 1 else (PUNGS[kind],)
        if next_in_turn:
            held = counts.ones | 1 << kind
            starts = held & held >> 1 & held >> 2 & CHOW_STARTS & 0b111 << kind >> 2
            while starts and self._may_chow(rules):
                claims += (CHOWS[lowest(starts)],)
                starts &= starts - 1
        return claims

    def _may_chow(self, rules: Rules) -> bool:
        shapes = shapes_of(rules)
        return shapes.chows == MOST_MELDS or shapes.chows_left(self.melds) > 0

    def copy(self) -> Seat:
        seat = Seat()
        seat.counts, seat.melds, seat.pungs = self.counts, self.melds, self.pungs
        seat.bonus, seat.waits, seat.actions = self.bonus, self.waits, self.actions
        seat.ready, seat.dealt_ready, seat.caught = self.ready, self.dealt_ready, self.caught
        seat.drawn, seat.source, seat.last = self.drawn, self.source, self.last
        seat.discarded, seat.barred = self.discarded, self.barred
        return seat

    def __reduce__(self) -> tuple[object, ...]:
        tiles = "counts", "melds", "pungs", "bonus", "waits", "ready", "dealt_ready"
        turn = "drawn", "source", "last", "caught", "actions"
        return reduced(self, (), (*tiles, *turn, "discarded", "barred"))


def _every_choice(first: int) -> list[bytes]:
    """At each mask of a suit's nine numbers, the kinds that its bits choose."""
    choices = [b""]
    for kind in range(first, first + 9):
        choices += [chosen + bytes([kind]) for chosen in choices]
    return choices


_KINDS: Final = tuple([kinds for first in (0, 9, 18, 27) for kinds in _every_choice(first)])
