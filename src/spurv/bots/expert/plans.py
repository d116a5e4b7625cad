"""How near 13 tiles are to each sort of winning hand, and what it would score."""

from __future__ import annotations

from math import log
from typing import Final, final

from spurv.bots.expert import prices as plan
from spurv.bots.expert.flow import Flow
from spurv.bots.expert.house_rules import (
    HURRY,
    ONE_MORE_TILE,
    defined_hands,
    share_with_minimum,
    share_within_chows,
)
from spurv.bots.expert.prices import PLANS, Prices, Worth, plan_of
from spurv.bots.expert.ways import DRAW, EVEN, HURRIED, UNAIDED, Factors, Tally, Ways
from spurv.scoring.scorer import has_minimum, score_loser, score_winner
from spurv.scoring.win import DISCARD, WALL, Win
from spurv.shapes.distance import distance, improving, sets_wanted
from spurv.shapes.shanten import wait_mask
from spurv.shapes.winning import shapes_of
from spurv.tiles.counts import Counts
from spurv.tiles.hand import HAND_SIZE, MOST_MELDS, Hand
from spurv.tiles.kinds import (
    FIRST_WIND,
    HONOURS,
    MAJORS,
    SUITED,
    count_of,
    kinds_in,
)
from spurv.tiles.meld import CHOW
from spurv.tiles.tile import TILES

IMPOSSIBLE: Final = -60.0
"""As log odds."""
_NO_PLAN: Final = -1
FAINTEST: Final = 1e-10


@final
class _Part:
    """The ways of some suits. Those `priced` are each multiplied by what their sets earn."""

    __slots__ = ("any", "any_priced", "chows", "hurried", "pungs", "pungs_priced", "unaided")

    def __init__(
        self,
        any: Ways,
        any_priced: Ways,
        pungs: Ways,
        pungs_priced: Ways,
        chows: Ways,
        hurried: Ways,
        unaided: Ways,
    ) -> None:
        self.any: Final = any
        self.any_priced: Final = any_priced
        self.pungs: Final = pungs
        self.pungs_priced: Final = pungs_priced
        self.chows: Final = chows
        self.hurried: Final = hurried
        self.unaided: Final = unaided

    def beside(self, other: _Part) -> _Part:
        return _Part(
            self.any.beside(other.any),
            self.any_priced.beside(other.any_priced),
            self.pungs.beside(other.pungs),
            self.pungs_priced.beside(other.pungs_priced),
            self.chows.beside(other.chows),
            self.hurried.beside(other.hurried),
            self.unaided.beside(other.unaided),
        )


@final
class Prospects:
    """What can be counted of a hand between turns. The lists are by plan."""

    def __init__(self, hand: Hand, laid: Worth) -> None:
        self.hand: Final = hand
        self.laid: Final = laid
        """What its melds and bonus tiles are worth."""
        self.nearness: Final = [0.0] * len(PLANS)
        """The weight of all ways to win by the plan."""
        self.scores: Final = [0.0] * len(PLANS)
        self.hurried = self.hurried_in_one_suit = self.unaided = 0.0
        """The weight of all ways to win with sets, at the other paces."""
        self.lacking = 0
        """How many tiles the nearest win lacks: 1 is ready."""
        self.useful = 0
        """The kinds that bring it nearer."""
        self.drawn_gain = 0.0
        """The logarithm of what drawing the winning tile multiplies a ready hand by."""
        self.as_loser = 0
        self.weight = self.weighted_score = 0.0
        """The sums, over all plans, of the nearness and of the nearness times the score."""
        self.log_shares: list[float] = []
        """The logarithm of each plan's part of that weight."""
        self.odds: list[float] = []
        """A rough guess at the log odds of winning by each plan. The model corrects it."""
        self.scales: list[float] = []
        """The same for what each rival then pays, and last for the score as a loser."""

    def move(self, wider: int, narrower: int, ways: Ways, priced: Ways, sets: int) -> None:
        nearness, score = ways.finished(sets), priced.finished(sets)
        self.nearness[narrower] += nearness
        self.scores[narrower] += score
        if wider != _NO_PLAN:
            self.nearness[wider] -= nearness
            self.scores[wider] -= score


@final
class Planner:
    """Looks at the hands that one decision can leave. They share most suits, so it keeps those."""

    def __init__(self, prices: Prices, hand: Hand, flow: Flow) -> None:
        self._prices: Final = prices
        self._flow: Final = flow
        self._unseen: Final = flow.unseen
        self._melds: Final = hand._melds
        self._laid: Final = prices.laid(hand._melds, hand._bonus)
        self._factors: Final[Factors] = prices.factors(self._laid, flow.unseen)
        self._tally: Final = Tally(flow.unseen, flow.in_wall, flow.thrown)
        self._parts: Final[dict[int, _Part]] = {}

    def prospects(self, hand: Hand, dealt_ready: bool) -> Prospects:
        prices, rules = self._prices, self._prices.rules
        counts, melds = hand._counts, hand._melds
        laid = self._laid if melds is self._melds else prices.laid(melds, hand._bonus)
        found = Prospects(hand, laid)
        found.as_loser = score_loser(hand, prices.seat, prices.round, rules).total
        found.lacking = max(1, distance(counts, melds, rules))
        if hand.size == HAND_SIZE:  # a short or a long hand cannot win (C33)
            self._plan_sets(found, laid)
            if not melds:
                self._plan_special_hands(found, laid)
            self._heed_house_rules(found)
            if found.lacking == 1:
                self._score_waits(found, dealt_ready)
            else:
                found.useful = improving(counts, melds, rules)
        self._guess(found)
        return found

    def _part(self, counts: Counts, first: int, key: int) -> _Part:
        part = self._parts.get(32 * key + first)
        if part is None:
            tally, priced, suited = self._tally, self._factors, first < FIRST_WIND
            pungs = tally.ways(counts, first, EVEN, False)
            pungs_priced = tally.ways(counts, first, priced, False)
            part = _Part(
                tally.ways(counts, first, EVEN, True) if suited else pungs,
                tally.ways(counts, first, priced, True) if suited else pungs_priced,
                pungs,
                pungs_priced,
                tally.ways(counts, first, self._prices.only_chows, suited),
                tally.ways(counts, first, EVEN, suited, HURRIED),
                tally.ways(counts, first, EVEN, suited, UNAIDED),
            )
            self._parts[32 * key + first] = part
        return part

    def _plan_sets(self, found: Prospects, laid: Worth) -> None:
        counts, melds = found.hand._counts, found.hand._melds
        sets = sets_wanted(len(melds), self._prices.rules)
        melded = chows = 0
        for meld in melds:
            melded |= meld._mask
            chows += 1 if meld.type == CHOW else 0
        suits = [
            self._part(counts, 0, counts.m),
            self._part(counts, 9, counts.p),
            self._part(counts, 18, counts.s),
        ]
        honours = self._part(counts, FIRST_WIND, counts.z)
        whole = suits[0].beside(suits[1]).beside(suits[2]).beside(honours)
        found.hurried, found.unaided = whole.hurried.finished(sets), whole.unaided.finished(sets)

        # Each hand counts for its narrowest plan alone, and so is moved out of the wider ones.
        all_chows, no_chows = chows == len(melds), chows == 0
        found.move(_NO_PLAN, plan.MIXED, whole.any, whole.any_priced, sets)
        if all_chows:
            found.move(plan.MIXED, plan.CHOWS, whole.chows, whole.chows, sets)
        if no_chows:
            found.move(plan.MIXED, plan.PUNGS, whole.pungs, whole.pungs_priced, sets)
        for at, kinds in enumerate(self._prices.suits):
            if melded & SUITED & ~kinds:
                continue
            suit = suits[at]
            both = suit.beside(honours)
            found.hurried_in_one_suit += both.hurried.finished(sets)
            found.move(plan.MIXED, plan.ONE_SUIT, both.any, both.any_priced, sets)
            if all_chows:
                found.move(plan.CHOWS, plan.MIXED, both.chows, both.chows, sets)
            if no_chows:
                found.move(plan.PUNGS, plan.MIXED, both.pungs, both.pungs_priced, sets)
                found.move(plan.ONE_SUIT, plan.ONE_SUIT_PUNGS, both.pungs, both.pungs_priced, sets)
            if not melded & HONOURS:
                found.move(plan.ONE_SUIT, plan.LONG_ROW, suit.any, suit.any_priced, sets)
                if no_chows:
                    ways, priced = suit.pungs, suit.pungs_priced
                    found.move(plan.ONE_SUIT_PUNGS, plan.ONE_SUIT, ways, priced, sets)
        rounding = 1e-9 * whole.any.finished(sets)
        for at, nearness in enumerate(found.nearness):
            if nearness > rounding:
                factor = max(1.0, found.scores[at] / nearness)
                found.scores[at] = self._prices.score_of(at, laid, factor)
            else:
                found.nearness[at] = found.scores[at] = 0.0

    def _plan_special_hands(self, found: Prospects, laid: Worth) -> None:
        counts, rules, flow = found.hand._counts, self._prices.rules, self._flow
        if rules.seven_pairs:
            pairs, singles = count_of(counts.twos), counts.ones ^ counts.twos
            if not rules.seven_pairs_distinct:
                pairs += count_of(counts.fours)
                singles |= counts.threes ^ counts.fours
            # By the number of new pairs: at first from kinds not held, and then from singles too.
            ways = [1.0]
            for more in range(1, 8 - pairs):
                ways.append(ways[-1] * 40 * DRAW * DRAW / more)
            for kind in kinds_in(singles):
                for more in range(7 - pairs, 0, -1):
                    ways[more] += ways[more - 1] * flow.coming(1 << kind) * DRAW
            found.nearness[plan.PAIRS] = 4 * ways[-1]
            found.scores[plan.PAIRS] = self._prices.score_of(plan.PAIRS, laid, 1.0)
        if (
            rules.thirteen_wonders
            and count_of(counts.ones & MAJORS) + (counts.twos & MAJORS != 0) >= 8
        ):
            nearness = 4.0 if counts.twos & MAJORS else 4 * DRAW * flow.live(MAJORS & counts.ones)
            for kind in kinds_in(MAJORS & ~counts.ones):
                nearness *= flow.coming(1 << kind) * DRAW
            found.nearness[plan.WONDERS] = nearness
            found.scores[plan.WONDERS] = self._prices.score_of(plan.WONDERS, laid, 1.0)

    def _heed_house_rules(self, found: Prospects) -> None:
        """Corrects the plans for a limit on chows, a minimum, and the hands that rules define."""
        hand, prices = found.hand, self._prices
        if shapes_of(prices.rules).chows < MOST_MELDS:
            share = share_within_chows(hand, prices.rules)
            for at in plan.MIXED, plan.ONE_SUIT, plan.LONG_ROW:
                found.nearness[at] *= share
            found.nearness[plan.CHOWS] = 0.0
            found.hurried *= share
            found.hurried_in_one_suit *= share
            found.unaided *= share
        if has_minimum(prices.rules):
            for at in range(plan.PAIRS):
                found.nearness[at] *= share_with_minimum(
                    hand, at, found.laid, found.scores[at], prices
                )
        for nearness, score in defined_hands(hand, prices, self._flow):
            together = found.nearness[plan.MIXED] + nearness
            found.scores[plan.MIXED] += (score - found.scores[plan.MIXED]) * nearness / together
            found.nearness[plan.MIXED] = together
            found.hurried += nearness * HURRY**found.lacking
            found.unaided += nearness

    def _score_waits(self, found: Prospects, dealt_ready: bool) -> None:
        """A ready hand needs no guess: the scorer says what each of its waits is worth."""
        hand, prices, rules = found.hand, self._prices, self._prices.rules
        found.useful = wait_mask(hand._counts, hand._melds, rules)
        flow, tiles, sums = self._flow, [0.0] * len(PLANS), [0.0] * len(PLANS)
        claimed = drawn = 0.1 * prices.unit
        for kind in kinds_in(found.useful):
            copies = self._unseen[kind]
            for source in (DISCARD, WALL) if copies else ():
                win = Win(TILES[kind], source, False, dealt_ready)
                score = score_winner(hand, win, prices.seat, prices.round, rules)
                if score is not None:
                    readily = flow.in_wall[kind] if source == WALL else 2.5 * flow.thrown[kind]
                    at, often = plan_of(score, prices), copies * readily
                    tiles[at] += often
                    sums[at] += often * score.total
                    drawn += copies * score.total if source == WALL else 0
                    claimed += 0 if source == WALL else copies * score.total
        found.drawn_gain = log(drawn / claimed)
        if has_minimum(rules) and not any(tiles):  # it must change before it can win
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
        paying = 0.55 if rules.discard_paid_by == "giver" else 1.0
        for at, nearness in enumerate(found.nearness):
            possible = nearness > 0.0
            share = log(nearness / weight) if possible else IMPOSSIBLE
            found.log_shares.append(share)
            found.odds.append(1 + 0.4 * log(weight) + 0.75 * share if possible else IMPOSSIBLE)
            found.scales.append(paying * found.scores[at])
        found.scales.append(found.as_loser + 0.2 * self._prices.unit if rules.losers_score else 0.0)
