"""What sets and plans are worth to one seat, read from the rules in play."""

from __future__ import annotations

from functools import lru_cache
from typing import Final, final

from spurv.bots.expert.rare_prices import RarePrices
from spurv.bots.expert.ways import Factors
from spurv.rules.rules import Rules, chow_limit
from spurv.scoring.lines import Line, Score
from spurv.scoring.reading import Reading
from spurv.scoring.tariff import tariff_of
from spurv.tiles.kinds import (
    BAMBOO,
    CHARACTERS,
    CIRCLES,
    DRAGONS,
    FIRST_BONUS,
    FIRST_WIND,
    HONOURS,
    has,
)
from spurv.tiles.meld import KONG, PAIR, PUNG, Meld, meld_of

# A plan is a sort of winning hand. Each hand belongs to one.
MIXED: Final = 0
CHOWS: Final = 1
PUNGS: Final = 2
ONE_SUIT: Final = 3
ONE_SUIT_PUNGS: Final = 4
LONG_ROW: Final = 5
PAIRS: Final = 6
RARE: Final = 7
"""Any limit hand or special hand that no other plan stands for."""
PLANS: Final[tuple[tuple[str, ...], ...]] = (
    (),
    ("all_chows",),
    ("no_chows",),
    ("one_suit_with_honours",),
    ("one_suit_with_honours", "no_chows"),
    ("long_row",),
    ("seven_pairs",),
    (),
)
"""The patterns that each plan earns."""

SUITS: Final = (CHARACTERS, CIRCLES, BAMBOO)
_SELF_DRAWN: Final = 0.3
"""About this share of the tiles that complete a set or a hand are one's own draws."""
_KONG_FROM_HAND: Final = 0.25
"""How often a pung in hand becomes a kong while its fourth tile is unseen."""


@final
class Worth:
    __slots__ = ("doubles", "points")

    def __init__(self, lines: list[Line]) -> None:
        self.points: Final[int] = sum([line.points for line in lines])
        self.doubles: Final[int] = sum([line.doubles for line in lines])

    def factor(self, points: float) -> float:
        """What it multiplies a hand of so many points by."""
        return (1.0 + self.points / points) * (1 << self.doubles)


@final
class Prices:
    """The lists are by kind."""

    def __init__(self, rules: Rules, seat: int, round: int) -> None:
        self.rules: Final = rules
        self.seat: Final = seat
        self.round: Final = round
        self._tariff: Final = tariff_of(rules)
        self.most_chows: Final = chow_limit(rules)
        self.giver_doubles: Final = rules.discard_paid_by == "giver_double"
        self.rare: Final = RarePrices(rules, seat, round)
        self.pair: Final = self._by_kind(PAIR, True)
        self.pung: Final = self._by_kind(PUNG, False)
        self.held_pung: Final = self._by_kind(PUNG, True)
        self.kong: Final = self._by_kind(KONG, False)
        self.valued: Final = DRAGONS | 1 << FIRST_WIND + seat | 1 << FIRST_WIND + round
        self.going_out: Final = self._of_patterns(("mah_jong",))
        self.concealed: Final = self._of_patterns(("wholly_concealed",))
        self._plans: Final = [self._of_patterns(("mah_jong", *plan)) for plan in PLANS]
        self._floors: Final = [self._flat(plan) for plan in PLANS]
        self._floors[PAIRS] *= _SELF_DRAWN
        self._floors[PAIRS] += (1 - _SELF_DRAWN) * self._flat(("seven_pairs_claimed",))
        one_suit = self._of_patterns((*PLANS[ONE_SUIT], *PLANS[LONG_ROW]))
        self.suits: Final[list[int]] = list(SUITS) if one_suit.points or one_suit.doubles else []
        """Those that are worth collecting: none, where a hand of one suit earns nothing more."""
        modest = self.going_out.points + 2 * self.pung[0].points + 2 * self.pung[-1].points
        self.unit: Final = self.capped(float(max(1, modest) << self.going_out.doubles))
        """The score of a modest win. Sums are measured in it, so that any rules look alike."""
        sets_double = any([each.doubles for each in self.pung + self.held_pung + self.pair])
        self._least_base: Final = self.unit * (0.5 if sets_double else 30.0)
        """Each set's points are a factor on a base. On a small one they would multiply, not add."""
        worthless = [0.0 if has(self.valued, kind) else 1.0 for kind in range(FIRST_BONUS)]
        self.only_chows: Final = Factors(worthless, [0.0] * FIRST_BONUS, [0.0] * FIRST_BONUS)

    def _by_kind(self, type: str, concealed: bool) -> list[Worth]:
        return [self.laid((meld_of(type, kind, concealed),), 0) for kind in range(FIRST_BONUS)]

    def _of_patterns(self, names: tuple[str, ...]) -> Worth:
        return Worth([line for _, line in self._tariff.winner if line.pattern in names])

    def _flat(self, names: tuple[str, ...]) -> float:
        flats = [line.points for _, line in self._tariff.limit_hands if line.pattern in names]
        defined = [self._tariff.won[name].instead(0) for name in names if name in self._tariff.won]
        return float(max([0, *flats, *[line.points for line in defined if line is not None]]))

    def doubles_of(self, plan: int) -> int:
        return self._plans[plan].doubles

    def capped(self, score: float) -> float:
        limit = self.rules.limit
        return score if limit is None or score < limit else float(limit)

    def laid(self, melds: tuple[Meld, ...], bonus: int) -> Worth:
        """Of the melds and bonus tiles on the table."""
        lines = list(self._tariff.of_bonus(bonus, self.seat))
        for meld in melds:
            lines += self._tariff.of_group(meld, self.seat, self.round)
        return Worth(lines)

    def points_with(self, laid: Worth) -> float:
        """A winner's points for what is laid, with a little for what may yet come."""
        return self.going_out.points + laid.points + 0.1 * self.unit

    def factors(self, laid: Worth, unseen: list[int]) -> Factors:
        points = max(self.points_with(laid), self._least_base)
        pungs, held_pungs = [], []
        for kind in range(FIRST_BONUS):
            held = self.held_pung[kind].factor(points)
            pungs.append(_SELF_DRAWN * held + (1 - _SELF_DRAWN) * self.pung[kind].factor(points))
            if unseen[kind]:
                held += _KONG_FROM_HAND * max(0.0, self.kong[kind].factor(points) - held)
            held_pungs.append(held)
        return Factors([pair.factor(points) for pair in self.pair], pungs, held_pungs)

    def score_of(self, plan: int, laid: Worth, factor: float) -> float:
        """Of a win by this plan, whose sets in hand multiply what is laid by `factor`."""
        worth, base = self._plans[plan], self.points_with(laid)
        points = (base + worth.points - self.going_out.points) * factor
        points += max(0.0, self._least_base - base) * (factor - 1)
        doubled = points * (1 << laid.doubles + worth.doubles)
        return self.capped(max(doubled, self._floors[plan]))


@lru_cache(maxsize=256)
def prices_of(rules: Rules, seat: int, round: int) -> Prices:
    return Prices(rules, seat, round)


def plan_of(score: Score, prices: Prices) -> int:
    """The plan that a winner's hand belongs to."""
    if prices.rare.named_in(score) is not None:
        return RARE
    if len(score.groups) == 7 and prices.rules.seven_pairs:
        return PAIRS
    if len(score.groups) < 4 or len(score.groups) == 7:
        return MIXED
    hand = Reading(score.groups)
    for suit in prices.suits:
        if not hand.kinds & ~suit:
            return LONG_ROW
        if not hand.kinds & ~(suit | HONOURS):
            return ONE_SUIT if hand.chows else ONE_SUIT_PUNGS
    if not hand.chows:
        return PUNGS
    return MIXED if hand.pungs or hand.pairs & prices.valued else CHOWS
