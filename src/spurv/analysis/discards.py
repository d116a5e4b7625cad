"""Shanten, useful tiles and discards of a hand that is looked at alone."""

from __future__ import annotations

from typing import Any, NamedTuple

from spurv.rules.rules import Rules
from spurv.shapes.shanten import shanten, waits
from spurv.tiles.hand import Hand, concealed_counts
from spurv.tiles.kinds import FIRST_BONUS, has
from spurv.tiles.meld import with_melds
from spurv.tiles.tile import TILES, Tile


class Prospect(NamedTuple):
    """Where 13 tiles stand, after a `discard` if there was one."""

    discard: Tile | None
    shanten: int
    useful: tuple[Tile, ...]
    """The tiles that lower the shanten. At shanten 0 they are the waits."""
    copies: int
    """How many of them are not among the player's own tiles."""

    def to_json(self) -> dict[str, Any]:
        tile = {} if self.discard is None else {"tile": str(self.discard)}
        useful = [str(tile) for tile in self.useful]
        return {**tile, "shanten": self.shanten, "useful": useful, "copies": self.copies}


def prospect(hand: Hand, rules: Rules, discard: Tile | None = None) -> Prospect:
    own = with_melds(concealed_counts(hand), hand.melds)
    kept = hand if discard is None else hand.minus(discard)
    now, full = shanten(kept, rules), with_melds(concealed_counts(kept), kept.melds).fours
    useful = waits(kept, rules) or tuple(
        tile
        for tile in TILES[:FIRST_BONUS]
        if not has(full, tile.kind) and shanten(kept.plus(tile), rules) < now
    )
    return Prospect(discard, now, useful, sum(4 - own.count(tile.kind) for tile in useful))


def ranked_discards(hand: Hand, rules: Rules) -> list[Prospect]:
    """Of 14 tiles: the lowest shanten first, and then the most useful tiles."""
    prospects = [prospect(hand, rules, tile) for tile in sorted(set(hand.concealed), reverse=True)]
    return sorted(prospects, key=lambda each: (each.shanten, -each.copies))
