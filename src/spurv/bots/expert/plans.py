"""How near 13 tiles are to each sort of winning hand, and what it would score."""

from __future__ import annotations

from math import log
from typing import Final, final

from spurv.bots.expert import prices as plan
from spurv.bots.expert import rare_hands
from spurv.bots.expert.flow import Flow
from spurv.bots.expert.house_rules import ONE_MORE_TILE, share_with_minimum, share_within_chows
from spurv.bots.expert.parts import SLIGHT, Measures, Part, Parts
from spurv.bots.expert.prices import PLANS, Prices, plan_of
from spurv.bots.expert.prospects import FAINTEST, IMPOSSIBLE, Prospects
from spurv.bots.expert.ways import DRAW, Tally, Ways
from spurv.scoring.scorer import has_minimum, score_loser, score_winner
from spurv.scoring.win import DISCARD, WALL, Win
from spurv.shapes.distance import distance_to, improving_for, sets_wanted
from spurv.shapes.nearest import NEVER
from spurv.shapes.shanten import wait_mask
from spurv.shapes.winning import shapes_of
from spurv.tiles.hand import HAND_SIZE, Hand
from spurv.tiles.kinds import HONOURS, SUITED, count_of, kinds_in
from spurv.tiles.meld import CHOW
from spurv.tiles.tile import TILES

_NO_PLAN: Final = -1


@final
class _Sets:
    """Reads ways as whole hands, for one that wants so many sets and may add so many chows."""

    def __init__(self, sets: int, chows: int) -> None:
        self.sets: Final = sets
        self.chows: Final = chows
        self.chows_are_few: Final = chows < sets and chows < 2

    def weight(self, ways: Ways, without_chows: Ways) -> float:
        if not self.chows_are_few:
            return ways.finished(self.sets)
        pungs = without_chows.finished(self.sets)
        return pungs + (ways.finished(self.sets) - pungs) / SLIGHT if self.chows > 0 else pungs

    def move(
        self, found: Prospects, wider: int, narrower: int, ways: Measures, pungs: Measures
    ) -> None:
        nearness, score = (
            self.weight(ways.usual, pungs.usual),
            self.weight(ways.priced, pungs.priced),
        )
        _move(found, wider, narrower, nearness, score)


def _move(found: Prospects, wider: int, narrower: int, nearness: float, score: float) -> None:
    found.nearness[narrower] += nearness
    found.scores[narrower] += score
    if wider != _NO_PLAN:
        found.nearness[wider] -= nearness
        found.scores[wider] -= score


@final
class Planner:
    """Looks at the hands that one decision can lead to. It keeps the suits that they share."""

    def __init__(self, prices: Prices, hand: Hand, flow: Flow) -> None:
        self._prices: Final = prices
        self._shapes: Final = shapes_of(prices.rules)
        self._givers: Final = 0.85 * (prices.rules.players - 1)
        self._melds: Final = hand._melds
        self._laid: Final = prices.laid(hand._melds, hand._bonus)
        tally = Tally(hand._counts, flow.unseen, flow.in_wall, flow.thrown)
        self._parts: Final = Parts(
            tally, prices.factors(self._laid, flow.unseen), prices.only_chows
        )
        defined, reach = prices.rare.defined, rare_hands.FURTHEST + 1
        near = self._shapes.made(hand._counts, hand._melds, reach) if defined else []
        self._defined_near: Final = [entry for entry in near if entry.special.key in defined]

    def prospects(self, hand: Hand, flow: Flow, dealt_ready: bool, exact: bool) -> Prospects:
        """Unless it is `exact`, the distance overlooks special hands that are far off."""
        prices, rules, shapes = self._prices, self._prices.rules, self._shapes
        counts, melds = hand._counts, hand._melds
        laid = self._laid if melds is self._melds else prices.laid(melds, hand._bonus)
        found = Prospects(hand, laid)
        found.as_loser = score_loser(hand, prices.seat, prices.round, rules).total
        if hand.size != HAND_SIZE:  # a short or a long hand cannot win (C33)
            found.lacking = max(1, distance_to(shapes, counts, melds, NEVER - 1, None))
            self._guess(found)
            return found
        wanted = _Sets(sets_wanted(len(melds), rules), shapes.chows_left(melds))
        self._plan_sets(found, wanted)
        self._heed_house_rules(found, wanted)
        rare_hands.plan_concealed_pungs(found, prices.rare)
        nearest = rare_hands.plan_defined(found, prices.rare, self._defined_near, flow)
        if not melds:
            rare_hands.plan_wonders(found, prices.rare, flow)
            self._plan_pairs(found, flow)
        forms = None if exact else nearest
        lacking = distance_to(shapes, counts, melds, NEVER - 1, forms)
        found.lacking = max(1, lacking)
        if found.lacking == 1:
            self._score_waits(found, flow, dealt_ready)
        else:
            found.useful = improving_for(shapes, counts, melds, lacking, forms)
        self._guess(found)
        return found

    def _plan_sets(self, found: Prospects, wanted: _Sets) -> None:
        counts, parts, few = found.hand._counts, self._parts, wanted.chows_are_few
        suits = [
            parts.suit(counts, 0, counts.m, few),
            parts.suit(counts, 9, counts.p, few),
            parts.suit(counts, 18, counts.s, few),
        ]
        suited, honours = suits[0].beside(suits[1]).beside(suits[2]), parts.honours(counts)
        whole = suited.beside(honours)
        ways, pungs = whole.any, whole.pungs
        found.hurried = wanted.weight(ways.hurried, pungs.hurried)
        hurried_priced = wanted.weight(ways.hurried_priced, pungs.hurried_priced)
        found.hurried_factor = hurried_priced / (found.hurried + FAINTEST**3)
        found.unaided = wanted.weight(ways.unaided, pungs.unaided)
        found.unaided_pungs = pungs.unaided.finished(wanted.sets)
        self._share_out(found, wanted, whole, suits, honours)
        rounding = 1e-9 * wanted.weight(ways.usual, pungs.usual)
        for at, nearness in enumerate(found.nearness):
            if nearness > rounding:
                factor = max(1.0, found.scores[at] / nearness)
                found.scores[at] = self._prices.score_of(at, found.laid, factor)
            else:
                found.nearness[at] = found.scores[at] = 0.0
        rare_hands.plan_honours(found, self._prices.rare, parts, suited.any.usual, wanted.sets)

    def _share_out(
        self, found: Prospects, wanted: _Sets, whole: Part, suits: list[Part], honours: Part
    ) -> None:
        """Each hand counts for its narrowest plan alone, and so is moved out of the wider ones."""
        melds, melded, chows = found.hand._melds, 0, 0
        for meld in melds:
            melded |= meld._mask
            chows += 1 if meld.type == CHOW else 0
        all_chows, no_chows = chows == len(melds) and wanted.chows >= wanted.sets, chows == 0
        wanted.move(found, _NO_PLAN, plan.MIXED, whole.any, whole.pungs)
        if all_chows:
            nearness = whole.chows.finished(wanted.sets)
            _move(found, plan.MIXED, plan.CHOWS, nearness, nearness)
        if no_chows:
            wanted.move(found, plan.MIXED, plan.PUNGS, whole.pungs, whole.pungs)
        for at, kinds in enumerate(self._prices.suits):
            if melded & SUITED & ~kinds:
                continue
            suit = suits[at]
            both = suit.beside(honours)
            found.hurried_in_one_suit += wanted.weight(both.any.hurried, both.pungs.hurried)
            wanted.move(found, plan.MIXED, plan.ONE_SUIT, both.any, both.pungs)
            if all_chows:
                nearness = both.chows.finished(wanted.sets)
                _move(found, plan.CHOWS, plan.MIXED, nearness, nearness)
            if no_chows:
                wanted.move(found, plan.PUNGS, plan.MIXED, both.pungs, both.pungs)
                wanted.move(found, plan.ONE_SUIT, plan.ONE_SUIT_PUNGS, both.pungs, both.pungs)
            if not melded & HONOURS:
                wanted.move(found, plan.ONE_SUIT, plan.LONG_ROW, suit.any, suit.pungs)
                if no_chows:
                    wanted.move(found, plan.ONE_SUIT_PUNGS, plan.ONE_SUIT, suit.pungs, suit.pungs)

    def _plan_pairs(self, found: Prospects, flow: Flow) -> None:
        counts, rules = found.hand._counts, self._prices.rules
        if not rules.seven_pairs:
            return
        pairs, singles = count_of(counts.twos), counts.ones ^ counts.twos
        if not rules.seven_pairs_distinct:
            pairs += count_of(counts.fours)
            singles |= counts.threes ^ counts.fours
        # By the number of new pairs: at first from kinds not held, and then from singles too.
        ways = [1.0]
        for more in range(1, 8 - pairs):
            ways.append(ways[-1] * 40 * DRAW * DRAW / more)
        for kind in kinds_in(singles):
            coming = flow.coming(1 << kind) * DRAW
            for more in range(7 - pairs, 0, -1):
                ways[more] += ways[more - 1] * coming
        found.nearness[plan.PAIRS] = 4 * ways[-1]
        found.scores[plan.PAIRS] = self._prices.score_of(plan.PAIRS, found.laid, 1.0)

    def _heed_house_rules(self, found: Prospects, wanted: _Sets) -> None:
        """Corrects the plans for a limit of two or three chows, and for a minimum."""
        hand, prices = found.hand, self._prices
        if wanted.chows < wanted.sets and not wanted.chows_are_few:
            share = share_within_chows(hand, prices.rules)
            for at in plan.MIXED, plan.ONE_SUIT, plan.LONG_ROW:
                found.nearness[at] *= share
            found.hurried *= share
            found.hurried_in_one_suit *= share
            found.unaided *= share
        if has_minimum(prices.rules):
            for at in range(plan.PAIRS):
                found.nearness[at] *= share_with_minimum(
                    hand, at, found.laid, found.scores[at], prices
                )

    def _score_waits(self, found: Prospects, flow: Flow, dealt_ready: bool) -> None:
        """A ready hand needs no guess: the scorer says what each of its waits is worth."""
        hand, prices, rules = found.hand, self._prices, self._prices.rules
        found.useful = wait_mask(hand._counts, hand._melds, rules)
        tiles, sums = [0.0] * len(PLANS), [0.0] * len(PLANS)
        claimed = drawn = 0.1 * prices.unit
        all_tiles = all_sums = 0.0
        for kind in kinds_in(found.useful):
            copies = flow.unseen[kind]
            for source in (DISCARD, WALL) if copies else ():
                win = Win(TILES[kind], source, False, dealt_ready)
                score = score_winner(hand, win, prices.seat, prices.round, rules)
                if score is None:
                    continue
                readily = flow.in_wall[kind] if source == WALL else self._givers * flow.thrown[kind]
                at, often = plan_of(score, prices), copies * readily
                tiles[at], sums[at] = tiles[at] + often, sums[at] + often * score.total
                all_tiles, all_sums = all_tiles + often, all_sums + often * score.total
                drawn += copies * score.total if source == WALL else 0
                claimed += 0 if source == WALL else copies * score.total
                found.rare_pattern = prices.rare.named_in(score) or found.rare_pattern
        found.drawn_gain = log(drawn / claimed)
        found.wait_score = all_sums / all_tiles + 0.05 * prices.unit if all_tiles else 0.0
        if has_minimum(rules) and not all_tiles:  # it must change before it can win
            for at in range(len(PLANS)):
                found.nearness[at] *= ONE_MORE_TILE
        for at, often in enumerate(tiles):
            if often:
                found.scores[at] = sums[at] / often + 0.05 * prices.unit
                found.nearness[at] = max(found.nearness[at], often * DRAW / 3)

    def _guess(self, found: Prospects) -> None:
        rules, weight = self._prices.rules, 0.0
        for at, nearness in enumerate(found.nearness):
            weight += nearness
            found.weighted_score += nearness * found.scores[at]
        found.weight = weight = weight + FAINTEST
        found.weighted_score += FAINTEST
        paying = 0.55 if rules.discard_paid_by == "giver" else 1.0
        for at, nearness in enumerate(found.nearness):
            possible = nearness > 0.0
            share = log(nearness / weight) if possible else IMPOSSIBLE
            found.log_shares.append(share)
            found.odds.append(1 + 0.4 * log(weight) + 0.75 * share if possible else IMPOSSIBLE)
            found.scales.append(paying * found.scores[at])
        found.scales.append(found.as_loser + 0.2 * self._prices.unit if rules.losers_score else 0.0)
