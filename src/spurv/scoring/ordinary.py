"""Spares the scorer from asking an ordinary win about patterns that it cannot make."""

from __future__ import annotations

from typing import Final

from spurv.scoring import patterns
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
        and not patterns.is_one_suit(hand.kinds & SUITED)
        and count_of(hand.pungs & DRAGONS) < 2
        and (win.source == WALL or win.source == DISCARD)
        and not (win.last or win.dealt_ready or win.heavenly)
    )


ORDINARY: Final = (
    "mah_jong",
    "drawn_from_wall",
    "drawn_from_live_wall",
    "only_possible_tile",
    "all_chows",
    "minor_pair_completed",
    "major_pair_completed",
    "wholly_concealed",
    "concealed_with_honours",
)
"""The winner's patterns that an ordinary win can make."""


def ordinary_patterns(hand: Reading, finish: Finish) -> int:
    """A mask of those that hold. Compiled, a call by name is far quicker than one from a table."""
    return (
        patterns.mah_jong(hand, finish) << 0
        | patterns.drawn_from_wall(hand, finish) << 1
        | patterns.drawn_from_live_wall(hand, finish) << 2
        | patterns.only_possible_tile(hand, finish) << 3
        | patterns.all_chows(hand, finish) << 4
        | patterns.minor_pair_completed(hand, finish) << 5
        | patterns.major_pair_completed(hand, finish) << 6
        | patterns.wholly_concealed(hand, finish) << 7
        | patterns.concealed_with_honours(hand, finish) << 8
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
"""A new pattern must be put on one of the two lists, or no rules that value it can score."""
