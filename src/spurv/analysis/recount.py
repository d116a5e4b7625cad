"""The bot's quick count may rest on a copy that lies in its own melds. A hint's may not."""

from __future__ import annotations

from spurv.analysis.discards import prospect
from spurv.bots.expert.prospects import Prospects
from spurv.rules.rules import Rules
from spurv.shapes.shanten import can_win, shanten
from spurv.tiles.hand import HAND_SIZE, concealed_counts
from spurv.tiles.kinds import kinds_in, mask_of
from spurv.tiles.meld import with_melds
from spurv.tiles.tile import TILES


def recount(left: Prospects, rules: Rules) -> None:
    """Makes its distance and useful tiles those of `shanten`. The move keeps its value."""
    hand = left.hand
    if not hand.melds or hand.size != HAND_SIZE or not can_win(hand, rules):
        return
    short = shanten(hand, rules)
    if short != left.lacking - 1:
        left.lacking = short + 1
        left.useful = mask_of([tile.kind for tile in prospect(hand, rules).useful])
    elif short > 0:
        kinds = kinds_in(left.useful & ~with_melds(concealed_counts(hand), hand.melds).fours)
        left.useful = mask_of([k for k in kinds if shanten(hand.plus(TILES[k]), rules) < short])
