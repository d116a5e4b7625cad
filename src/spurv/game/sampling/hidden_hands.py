"""Shares out unseen tiles among hands of which a little is known."""

from __future__ import annotations

from random import Random
from typing import Final, final

from spurv.game.sampling.ready_hands import ready_hand
from spurv.rules.rules import Rules
from spurv.shapes.distance import distance
from spurv.shapes.shanten import wait_mask
from spurv.tiles.counts import counts_of
from spurv.tiles.kinds import NO_TILE, has
from spurv.tiles.meld import Meld

_DEALS: Final = 100
_FAIR_DEALS: Final = 50
"""So many deals may give a silent player a ready hand before one is altered instead."""
_SWAPS: Final = 10_000
_STEP_BACK: Final = 0.003
"""The chance of keeping a swap that leaves the hands one tile further from what is known."""


@final
class HiddenHand:
    """Another player's concealed tiles, without any that they have just drawn."""

    def __init__(self, player: int, size: int, melds: tuple[Meld, ...], rules: Rules) -> None:
        self.player: Final = player
        self.size: Final = size
        self.rules: Final = rules
        self.melds = melds
        self.laid: list[int] = []
        """Laid down since `ready` was said of the hand. Their meld is not among `melds`."""
        self.ready: bool | None = None
        self.wait = NO_TILE
        """A kind that the hand must wait for."""
        self.tiles: list[int] = []

    def ready_tiles(self, tiles: list[int], chance: Random) -> list[int] | None:
        return ready_hand(tiles, self.melds, self.laid, self.wait, self.rules, chance)

    def waits(self) -> int:
        return wait_mask(counts_of(self.tiles + self.laid), self.melds, self.rules)

    def misfit(self) -> int:
        """About how many tiles must change for the hand to agree with what is known."""
        if self.ready is None:
            return 0
        counts = counts_of(self.tiles + self.laid)
        waits = wait_mask(counts, self.melds, self.rules)
        if not self.ready:
            return 1 if waits else 0
        if waits != 0 if self.wait == NO_TILE else has(waits, self.wait):
            return 0
        return max(1, distance(counts, self.melds, self.rules) - 1)


def take(tiles: list[int], count: int, chance: Random) -> list[int]:
    """Removes so many tiles at random, and returns them."""
    taken: list[int] = []
    random = chance.random
    for left in range(len(tiles), len(tiles) - count, -1):
        luck: float = random()
        at = int(luck * left)
        taken.append(tiles[at])
        tiles[at] = tiles[left - 1]
    del tiles[len(tiles) - count :]
    return taken


def share_out(tiles: list[int], hands: list[HiddenHand], chance: Random) -> list[int] | None:
    """Fills the hands from `tiles`, and returns the rest. None if no way to do so is found."""
    for deal in range(_DEALS):
        rest = tiles[:]
        all_found = _deal(rest, hands, chance)
        if all_found and not any([hand.misfit() for hand in hands if not hand.ready]):
            return rest
        if (not all_found or deal >= _FAIR_DEALS) and _swap_to_fit(rest, hands, chance):
            return rest
    return None


def _deal(tiles: list[int], hands: list[HiddenHand], chance: Random) -> bool:
    """Deals the ready hands first. False if one of them had to be dealt at random."""
    all_found = True
    ready = [at for at, hand in enumerate(hands) if hand.ready]
    for at in take(ready, len(ready), chance):
        hand = hands[at]
        found = hand.ready_tiles(tiles, chance)
        if found is None:
            hand.tiles, all_found = take(tiles, hand.size, chance), False
        else:
            hand.tiles = found
            for kind in found:
                tiles.remove(kind)
    for hand in hands:
        if not hand.ready:
            hand.tiles = take(tiles, hand.size, chance)
    return all_found


def _swap_to_fit(rest: list[int], hands: list[HiddenHand], chance: Random) -> bool:
    """Swaps tiles until every hand fits. It is for when few deals do, as at the wall's end."""
    places = [(hand.tiles, at) for hand in hands for at in range(hand.size)]
    owners = [owner for owner, hand in enumerate(hands) for _ in range(hand.size)]
    places += [(rest, at) for at in range(len(rest))]
    misfits = [hand.misfit() for hand in hands]
    for _ in range(_SWAPS):
        if not any(misfits):
            return True
        one, other = chance.randrange(len(owners)), chance.randrange(len(places))
        (these, here), (those, there) = places[one], places[other]
        if these is those or these[here] == those[there]:
            continue
        these[here], those[there] = those[there], these[here]
        after = misfits[:]
        for place in one, other:
            if place < len(owners):
                after[owners[place]] = hands[owners[place]].misfit()
        worse = sum(after) - sum(misfits)
        if worse <= 0 or (worse == 1 and chance.random() < _STEP_BACK):
            misfits = after
        else:
            these[here], those[there] = those[there], these[here]
    return False
