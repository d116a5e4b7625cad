"""How near a hand is to the limit hands, and to those that the rules define."""

from __future__ import annotations

from typing import Final

from spurv.bots.expert.flow import Flow
from spurv.bots.expert.parts import Parts
from spurv.bots.expert.prospects import Prospects
from spurv.bots.expert.rare_prices import Goal, RarePrices
from spurv.bots.expert.ways import DRAW, EVEN, USUAL, Ways
from spurv.shapes.forms import Form
from spurv.shapes.nearest import beyond
from spurv.shapes.sieve import Entry
from spurv.tiles.counts import Counts
from spurv.tiles.hand import Hand
from spurv.tiles.kinds import DRAGONS, HONOURS, MAJORS, TERMINALS, WINDS, count_of, kinds_in

FURTHEST: Final = 5
"""A defined hand that lacks more tiles is not played for."""
_ANY_GIVER: Final = 4.0
"""What it multiplies a way by that its last tile may be anyone's discard."""
_CLAIMS: Final = 2.0
"""The same for each other tile, where sets may be claimed."""
_OTHER_WAYS: Final = 1.5
_HURRY: Final = 0.25
"""What a tile weighs at the hurried pace, beside the usual one."""
_CONCEALED: Final = 0.4
"""What a tile weighs at the usual pace, beside the unaided one, and with no claim at all."""


def tiles_among(hand: Hand, kinds: int) -> int:
    """A kind counts at most three times."""
    counts = hand._counts
    held = count_of(counts.ones & kinds) + count_of(counts.twos & kinds)
    return held + count_of(counts.threes & kinds) + 3 * _melds_among(hand, kinds)


def _melds_among(hand: Hand, kinds: int) -> int:
    melds = 0
    for meld in hand._melds:
        melds += 0 if meld._mask & ~kinds else 1
    return melds


def plan_honours(found: Prospects, rare: RarePrices, parts: Parts, suits: Ways, sets: int) -> None:
    """The hands of dragons, winds and terminals. The `suits` may make any other sets."""
    hand = found.hand
    near_dragons, near_winds = tiles_among(hand, DRAGONS) >= 4, tiles_among(hand, WINDS) >= 6
    if near_dragons or near_winds:
        winds, dragons = parts.winds_and_dragons(hand._counts)
        if near_dragons:
            wanted, rest = 3 - _melds_among(hand, DRAGONS), suits.beside(winds)
            _plan_family(
                found, rare.three_dragons, rare.little_dragons, dragons, wanted, rest, sets
            )
        if near_winds:
            wanted, rest = 4 - _melds_among(hand, WINDS), suits.beside(dragons)
            _plan_family(found, rare.four_winds, rare.little_winds, winds, wanted, rest, sets)
    if tiles_among(hand, MAJORS) >= 8:
        _plan_only(found, rare.majors, MAJORS, parts, sets)
        _plan_only(found, rare.honours, HONOURS, parts, sets)
        _plan_only(found, rare.terminals, TERMINALS, parts, sets)


def _plan_family(
    found: Prospects, great: Goal, little: Goal, family: Ways, wanted: int, rest: Ways, sets: int
) -> None:
    """The great hand wants a set of each kind of the family, and the little one a pair of one."""
    if wanted <= sets:
        found.add_goal(great, family.bare(wanted) * rest.finished(sets - wanted))
    if 0 < wanted <= sets + 1:
        found.add_goal(little, family.finished(wanted - 1) * rest.bare(sets - wanted + 1))


def _plan_only(found: Prospects, goal: Goal, kinds: int, parts: Parts, sets: int) -> None:
    hand = found.hand
    if _melds_among(hand, kinds) == len(hand._melds) and tiles_among(hand, kinds) >= 8:
        ways = parts.tally.without_chows(hand._counts, kinds, EVEN, USUAL)
        found.add_goal(goal, ways.finished(sets))


def plan_concealed_pungs(found: Prospects, rare: RarePrices) -> None:
    hand = found.hand
    counts, kongs = hand._counts, len(hand._melds)
    lacking = 9 - min(5, count_of(counts.twos) + kongs) - min(4, count_of(counts.threes) + kongs)
    if lacking <= FURTHEST and all([meld.concealed for meld in hand._melds]):
        found.add_goal(rare.concealed_pungs, found.unaided_pungs * _CONCEALED**lacking)


def plan_wonders(found: Prospects, rare: RarePrices, flow: Flow) -> None:
    counts = found.hand._counts
    if count_of(counts.ones & MAJORS) + (counts.twos & MAJORS != 0) >= 8:
        nearness = 1.0 if counts.twos & MAJORS else DRAW * flow.live(MAJORS & counts.ones)
        for kind in kinds_in(MAJORS & ~counts.ones):
            nearness *= flow.coming(1 << kind) * DRAW
        found.add_goal(rare.wonders, _ANY_GIVER * nearness)


def plan_defined(found: Prospects, rare: RarePrices, near: list[Entry], flow: Flow) -> list[Form]:
    """Each tile that such a hand lacks is taken to come as readily as the next one.

    Gives the nearest of those that would not win anyway, as sets and a pair.
    """
    counts, melds = found.hand._counts, found.hand._melds
    nearest: list[Form] = []
    least = FURTHEST
    for entry in near:
        for form in entry.forms(melds):
            lacking = form.lacking(counts, FURTHEST)
            if not 0 < lacking <= FURTHEST:
                continue
            each = _useful_tiles(form, counts, lacking, flow) * DRAW / lacking
            claims = _CLAIMS if entry.special.melds == "any" else 1.0
            nearness = _ANY_GIVER * each * (claims * each) ** (lacking - 1)
            found.add_goal(rare.defined[entry.special.key], nearness)
            if not entry.regular:
                found.hurried += nearness * _HURRY**lacking
                found.unaided += nearness
                if lacking <= least:
                    nearest, least = [*nearest, form] if lacking == least else [form], lacking
    return nearest


def _useful_tiles(form: Form, counts: Counts, lacking: int, flow: Flow) -> float:
    """Far off, it is too slow to find them all, so one way to make it stands for the rest."""
    way = form.within(counts, lacking) if lacking > 3 and form.choices else None
    if way is None:
        return flow.coming(form.useful(counts, lacking, 0))
    return _OTHER_WAYS * flow.coming(beyond(way, counts))
