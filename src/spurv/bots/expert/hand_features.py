"""What the hand network is told of 13 tiles. The weights were trained on this order and scale."""

from __future__ import annotations

from math import log, sqrt

from spurv.bots.expert.flow import Flow
from spurv.bots.expert.network import flag, in_units
from spurv.bots.expert.prices import PAIRS, Prices
from spurv.bots.expert.prospects import FAINTEST, Prospects
from spurv.bots.expert.rare_hands import tiles_among
from spurv.tiles.hand import Hand
from spurv.tiles.kinds import (
    DRAGONS,
    HONOURS,
    MAJORS,
    MIDDLE,
    SUITED,
    WINDS,
    count_of,
    has,
    kinds_in,
)
from spurv.tiles.meld import PUNG


def hand_features(found: Prospects, prices: Prices, flow: Flow) -> list[float]:
    features = _each_plan(found)
    features.extend(_all_plans(found, prices))
    features.extend(_steps_to_go(found))
    features.extend(_useful_tiles(found, flow))
    features.extend(_pairs_and_pungs(found.hand, flow))
    features.extend(_melds(found.hand, prices, flow))
    features.extend(_honours_and_terminals(found.hand, prices, flow))
    features.extend(_towards_patterns(found.hand, prices))
    features.extend(_worth_so_far(found, prices))
    features.extend(_waits(found, prices))
    return features


def _each_plan(found: Prospects) -> list[float]:
    features: list[float] = []
    for at, log_share in enumerate(found.log_shares):
        if log_share < -12:
            features.extend([0.0, 0.0, 0.0])
        else:
            share = found.nearness[at] / found.weight
            score_to_mean = found.scores[at] * found.weight / found.weighted_score
            features.extend([1.5 + log_share / 8, sqrt(share), in_units(score_to_mean, 1.0)])
    return features


def _all_plans(found: Prospects, prices: Prices) -> list[float]:
    nearness = 1.5 + log(found.weight) / 4
    mean_score = in_units(found.weighted_score / found.weight, prices.unit)
    when_hurried = log(0.01 + found.hurried / found.weight) + 2
    when_unaided = log(0.01 + found.unaided / found.weight)
    one_suit_when_hurried = sqrt(found.hurried_in_one_suit / (found.hurried + FAINTEST**2))
    hurried_score = in_units(found.hurried_factor, 1.0)
    paces = [when_hurried, when_unaided, one_suit_when_hurried, hurried_score]
    return [nearness, mean_score, sqrt(found.unaided_pungs / (found.unaided + FAINTEST**2))] + paces


def _steps_to_go(found: Prospects) -> list[float]:
    pairs_of_seven = count_of(found.hand._counts.twos) if found.nearness[PAIRS] else 0
    tiles_lacking = [flag(found.lacking == tiles) for tiles in range(1, 6)]
    return tiles_lacking + [flag(pairs_of_seven == pairs) for pairs in range(4, 7)]


def _useful_tiles(found: Prospects, flow: Flow) -> list[float]:
    useful, ready = found.useful, found.lacking == 1
    drawn = log(1 + flow.coming(useful)) / 2
    from_one_rival = log(1 + flow.coming(useful, 1)) / 2
    for_pungs = log(1 + flow.coming(useful & found.hand._counts.twos, 3)) / 2
    honours = log(1 + flow.coming(useful & HONOURS)) / 2
    edges = log(1 + flow.coming(useful & SUITED & ~MIDDLE)) / 2
    waits_from_anyone = log(1 + flow.coming(useful, 3)) if ready else 0.0
    waits_drawn = 2 * drawn if ready else 0.0
    waits = [waits_from_anyone, waits_drawn, min(3.0, found.drawn_gain)]
    return [drawn, from_one_rival, for_pungs, honours, edges] + waits


def _pairs_and_pungs(hand: Hand, flow: Flow) -> list[float]:
    twos, threes = hand._counts.twos, hand._counts.threes
    pairs, pungs, kongs = count_of(twos) / 3, count_of(threes) / 2, count_of(hand._counts.fours) / 1
    major_thirds = flow.coming(twos & ~threes & MAJORS, 3) / 4
    minor_thirds = flow.coming(twos & ~threes & ~MAJORS, 3) / 4
    major_fourths = flow.coming(threes & MAJORS, 3)
    minor_fourths = flow.coming(threes & ~MAJORS, 3)
    return [pairs, major_thirds, minor_thirds, pungs, major_fourths, minor_fourths, kongs]


def _melds(hand: Hand, prices: Prices, flow: Flow) -> list[float]:
    concealed, kong_points = 1.0, 0.0
    for meld in hand._melds:
        concealed *= flag(meld.concealed)
        kind = meld.tiles[0].kind
        if meld.type == PUNG and (flow.unseen[kind] or has(hand._counts.ones, kind)):
            kong_points += prices.kong[kind].points - prices.pung[kind].points
    doubles_for_concealed = concealed * min(2, prices.concealed.doubles)
    gain_from_kongs = min(3.0, kong_points / prices.unit)
    return [len(hand._melds) / 2, concealed, doubles_for_concealed, gain_from_kongs]


def _honours_and_terminals(hand: Hand, prices: Prices, flow: Flow) -> list[float]:
    """What those that are in no set yet could still add."""
    counts = hand._counts
    doubles_from_singles = doubles_from_pairs = 0.0
    for kind in kinds_in(counts.ones & ~counts.threes & prices.valued):
        doubles = min(3, prices.pung[kind].doubles)
        if has(counts.twos, kind):
            doubles_from_pairs += doubles * sqrt(flow.coming(1 << kind, 3))
        else:
            doubles_from_singles += doubles * max(0, flow.unseen[kind] - 1) * flow.in_wall[kind]
    honours_to_pair = flow.coming(counts.ones & ~counts.twos & HONOURS) / 8
    terminals_to_pair = flow.coming(counts.ones & ~counts.twos & MAJORS & SUITED) / 8
    return [doubles_from_singles / 4, doubles_from_pairs / 2, honours_to_pair, terminals_to_pair]


def _towards_patterns(hand: Hand, prices: Prices) -> list[float]:
    melded = in_suit = 0
    for meld in hand._melds:
        melded |= meld._mask
    for suit in prices.suits:
        if not melded & SUITED & ~suit:
            in_suit = max(in_suit, tiles_among(hand, suit))
    held, grouped = hand._counts.ones | melded, hand._counts.twos | melded
    dragons = max(0, count_of(grouped & DRAGONS) + count_of(held & DRAGONS) - 3) / 2
    winds = max(0, count_of(grouped & WINDS) - 1) / 2
    majors = max(0, count_of(grouped & MAJORS) - 2) / 2
    one_suit = max(0, in_suit - 5) / 4
    one_suit_and_honours = max(0, in_suit + tiles_among(hand, HONOURS) - 7) / 3
    return [dragons, winds, majors, one_suit, one_suit_and_honours]


def _worth_so_far(found: Prospects, prices: Prices) -> list[float]:
    doubles = min(4, found.laid.doubles) / 2
    points = in_units(prices.points_with(found.laid), prices.unit)
    as_loser = in_units(found.scales[-1], prices.unit)
    return [doubles, points, as_loser]


def _waits(found: Prospects, prices: Prices) -> list[float]:
    """What the scorer says of a ready hand."""
    if not found.wait_score:
        return [0.0, 0.0, 0.0]
    score_to_mean = found.wait_score * found.weight / found.weighted_score
    return [1.0, in_units(found.wait_score, prices.unit), in_units(score_to_mean, 1.0)]
