"""Running figures with 95% intervals.

All sums are whole numbers, so the order of adding changes nothing, and nor does their count change
the memory that they take.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import NamedTuple

NANOSECONDS = 10**9


class Ratio(NamedTuple):
    """An amount for each unit, such as points a hand, summed over samples that are independent.

    The hands of one wall are not independent, so a whole wall is one sample.
    """

    samples: int = 0
    amount: int = 0
    units: int = 0
    amount_squares: int = 0
    unit_squares: int = 0
    products: int = 0

    @staticmethod
    def of(amount: int, units: int) -> Ratio:
        """One sample."""
        return Ratio(int(units > 0), amount, units, amount**2, units**2, amount * units)

    def plus(self, other: Ratio) -> Ratio:
        return Ratio(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))

    @property
    def mean(self) -> float | None:
        return self.amount / self.units if self.units else None

    @property
    def interval(self) -> float | None:
        """The 95% half-width of `mean`. One sample tells nothing of it."""
        if self.samples < 2:
            return None
        scatter = (  # each sample's squared distance from the mean, times `units` squared
            self.amount_squares * self.units**2
            - 2 * self.products * self.amount * self.units
            + self.unit_squares * self.amount**2
        )
        variance = scatter * self.samples / ((self.samples - 1) * self.units**4)
        return _student(self.samples - 1) * math.sqrt(variance)


def _student(freedom: int) -> float:
    """The 97.5th percentile of Student's t, to within 0.2%."""
    if freedom <= 4:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    return 1.96 + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3


@dataclass(frozen=True)
class Standing:
    """One bot's figures."""

    name: str
    net: Ratio = field(default_factory=Ratio)
    """Points a hand."""
    wins: Ratio = field(default_factory=Ratio)
    """Wins a hand."""
    score: Ratio = field(default_factory=Ratio)
    """Its hand's score for each win."""
    time: Ratio = field(default_factory=Ratio)
    """Nanoseconds a decision."""
    slowest: int = 0
    """Its longest decision, in nanoseconds."""

    @property
    def hands(self) -> int:
        return self.net.units

    def plus(self, other: Standing) -> Standing:
        return Standing(
            self.name,
            self.net.plus(other.net),
            self.wins.plus(other.wins),
            self.score.plus(other.score),
            self.time.plus(other.time),
            max(self.slowest, other.slowest),
        )

    def to_json(self) -> dict[str, str | float | None]:
        return {
            "name": self.name,
            "net_per_hand": self.net.mean,
            "interval": self.net.interval,
            "win_share": self.wins.mean,
            "win_share_interval": self.wins.interval,
            "winning_score": self.score.mean,
            "winning_score_interval": self.score.interval,
            "decision_seconds": _seconds(self.time.mean),
            "decision_seconds_interval": _seconds(self.time.interval),
            "slowest_decision_seconds": _seconds(self.slowest),
        }


def _seconds(nanoseconds: float | None) -> float | None:
    return None if nanoseconds is None else nanoseconds / NANOSECONDS


@dataclass
class Sample:
    """What one bot did in hands that count as one sample."""

    hands: int = 0
    net: int = 0
    wins: int = 0
    score: int = 0
    decisions: int = 0
    time: int = 0
    slowest: int = 0

    def add_decision(self, nanoseconds: int) -> None:
        self.decisions += 1
        self.time += nanoseconds
        self.slowest = max(self.slowest, nanoseconds)

    def add_hand(self, net: int, won: bool, score: int) -> None:
        self.hands += 1
        self.net += net
        self.wins += won
        self.score += score if won else 0

    def standing(self, name: str) -> Standing:
        return Standing(
            name,
            Ratio.of(self.net, self.hands),
            Ratio.of(self.wins, self.hands),
            Ratio.of(self.score, self.wins),
            Ratio.of(self.time, self.decisions),
            self.slowest,
        )
