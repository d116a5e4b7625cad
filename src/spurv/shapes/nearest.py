"""The nearest of several winning shapes."""

from __future__ import annotations

from typing import Final, final

from spurv.tiles.counts import Counts
from spurv.tiles.kinds import count_of

WHOLE: Final = 14
NEVER: Final = 15
"""The distance of a shape that cannot be reached."""


@final
class Nearest:
    """The fewest tiles lacking so far, and the kinds that lower that."""

    __slots__ = ("lacking", "useful")

    def __init__(self, lacking: int) -> None:
        self.lacking = lacking
        self.useful = 0

    def offer(self, lacking: int, useful: int) -> None:
        if lacking < self.lacking:
            self.lacking, self.useful = lacking, useful
        elif lacking == self.lacking:
            self.useful |= useful


def overlap(one: Counts, other: Counts) -> int:
    """How many tiles the two have in common."""
    common = count_of(one.ones & other.ones)
    if other.twos:
        common += count_of(one.twos & other.twos)
        if other.threes:
            common += count_of(one.threes & other.threes) + count_of(one.fours & other.fours)
    return common


def beyond(one: Counts, other: Counts) -> int:
    """The kinds that `one` holds more often than the `other`."""
    return (
        one.ones & ~other.ones
        | one.twos & ~other.twos
        | one.threes & ~other.threes
        | one.fours & ~other.fours
    )


def fit_together(one: Counts, other: Counts) -> bool:
    """Whether they need no fifth copy."""
    return not (
        one.ones & other.fours
        | one.twos & other.threes
        | one.threes & other.twos
        | one.fours & other.ones
    )
