"""Spares the scorer from asking an ordinary win about patterns that it cannot make."""

from __future__ import annotations

from typing import Final

from spurv.scoring.patterns import is_one_suit
from spurv.scoring.reading import Finish, Reading
from spurv.scoring.win import DISCARD, WALL
from spurv.tiles.kinds import DRAGONS, SUITED, count_of


def is_ordinary(hand: Reading, finish: Finish) -> bool:
    """Like most wins: a chow, mixed suits, at most one dragon set, and no rare circumstance."""
    win = finish.win
    return (
        finish.in_sets
        and not finish.specials
        and hand.chows > 0
        and not is_one_suit(hand.kinds & SUITED)
        and count_of(hand.pungs & DRAGONS) < 2
        and (win.source == WALL or win.source == DISCARD)
        and not (win.last or win.dealt_ready or win.heavenly)
    )


NEVER_ORDINARY: Final = (
    "loose_tile",
    "robbed_kong",
    "no_chows",
    "one_suit_with_honours",
    "all_majors",
    "last_wall_tile",
    "last_discard",
    "dealt_ready",
    "long_row",
    "three_little_masters",
    "nine_stones",
    "heads_and_tails",
    "three_great_masters",
    "four_blessings",
    "winds_and_dragons",
    "thirteen_wonders",
    "hidden_treasure",
    "seven_pairs",
    "seven_pairs_claimed",
    "heavenly_harmony",
    "earthly_harmony",
    "plum_blossom",
    "moon_from_the_sea",
    "carrying_pole",
    "four_kongs",
    "three_great_scholars",
    "imperial_jade",
    "nine_gates",
    "wriggling_snake",
    "concealed_long_row",
    "twofold_fortune",
)
"""Only these are skipped, so a new pattern is always asked about until it is listed here."""
