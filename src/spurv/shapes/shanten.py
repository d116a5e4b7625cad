"""Waits and shanten of whole hands, never counting on a fifth copy."""

from __future__ import annotations

from spurv.errors import Error
from spurv.mypyc_support import Given
from spurv.rules.rules import Rules, RulesLike, chow_limit, rules_or_default
from spurv.shapes.distance import distance, distance_to, improving, improving_for
from spurv.shapes.groupings import winning_groupings
from spurv.shapes.nearest import NEVER
from spurv.shapes.winning import shapes_of
from spurv.tiles.counts import Counts
from spurv.tiles.hand import HAND_SIZE, Hand
from spurv.tiles.kinds import PLAYING, kinds_in, mask_of
from spurv.tiles.meld import Meld, with_melds
from spurv.tiles.tile import Tile, tiles_in


def shanten(hand: Given[Hand | str], rules: RulesLike = None) -> int:
    """How many tiles a hand of 13 or 14 is short of ready: 0 is ready, and -1 complete."""
    held = hand if isinstance(hand, Hand) else Hand.parse(hand)
    book = rules_or_default(rules)
    counts, melds = held._counts, held._melds
    size = counts.size + 3 * len(melds)
    if size != HAND_SIZE and size != HAND_SIZE + 1:
        raise Error("shanten_size", hand=str(held), count=size)
    lacking = distance(counts, melds, book)
    if lacking == NEVER:
        raise Error("too_many_chows", hand=str(held), limit=chow_limit(book))
    if lacking == 0 and size == HAND_SIZE:
        return 0 if wait_mask(counts, melds, book) else 1  # only where three sets win
    if melds:
        own = with_melds(counts, melds)
        while not _can_complete(counts, own, melds, lacking, PLAYING, book):
            lacking += 1
    return lacking - 1


def can_win(hand: Hand, rules: Rules) -> bool:
    """False if it has melded more chows than any winning hand has."""
    return distance(hand._counts, hand._melds, rules) < NEVER


def waits(hand: Given[Hand | str], rules: RulesLike = None) -> tuple[Tile, ...]:
    """The tiles that complete a hand of 13, in order."""
    held = Hand.parse(hand)
    if held.size != HAND_SIZE:
        raise Error("waits_size", hand=str(held), count=held.size)
    return tiles_in(wait_mask(held._counts, held._melds, rules_or_default(rules)))


def wait_mask(counts: Counts, melds: tuple[Meld, ...], rules: Rules) -> int:
    """The kinds that complete 13 tiles."""
    shapes = shapes_of(rules)
    lacking = distance_to(shapes, counts, melds, 1, None)
    if lacking > 1:
        return 0
    if lacking == 1:
        return _available(improving_for(shapes, counts, melds, 1, None), counts, melds)
    # Three sets win and the hand has them already, but the winning tile must be part of them.
    available = _available(PLAYING, counts, melds)
    return mask_of(
        [kind for kind in kinds_in(available) if _wins(counts.plus(kind), melds, kind, rules)]
    )


def _available(kinds: int, counts: Counts, melds: tuple[Meld, ...]) -> int:
    """Those of which the hand does not have all four."""
    for meld in melds:
        if meld._mask & kinds:
            counts = counts.with_all(meld._counts)
    return kinds & ~counts.fours


def _wins(counts: Counts, melds: tuple[Meld, ...], tile: int, rules: Rules) -> bool:
    as_sets = winning_groupings(counts, melds, tile, rules)
    return len(as_sets) > 0 or len(shapes_of(rules).made(counts, melds)) > 0


def _can_complete(
    counts: Counts, own: Counts, melds: tuple[Meld, ...], draws: int, allowed: int, rules: Rules
) -> bool:
    """Whether so many `allowed` tiles complete the hand, with no fifth copy of its `own` tiles."""
    lacking = distance(counts, melds, rules)
    if lacking == 0 or lacking > draws:
        return lacking == 0
    allowed &= ~own.fours
    useful = improving(counts, melds, rules) & allowed
    for kind in kinds_in(useful) + (kinds_in(allowed & ~useful) if lacking < draws else []):
        if _can_complete(counts.plus(kind), own.plus(kind), melds, draws - 1, allowed, rules):
            return True
        allowed &= ~(1 << kind)  # no way through another of this kind is left to try
    return False
