"""The ways of each suit and of the honours, counted once for all the hands of a decision."""

from __future__ import annotations

from typing import Final, final

from spurv.bots.expert.ways import EVEN, HURRIED, UNAIDED, USUAL, Factors, Tally, Ways
from spurv.tiles.counts import Counts
from spurv.tiles.kinds import CHARACTERS, DRAGONS, HONOURS, WINDS

SLIGHT: Final = 1e-6
"""With chows of this weight, the ways with one chow stand out from those with none or more."""


@final
class Measures:
    """The same ways, weighed five times. Those `priced` are multiplied by what their sets earn."""

    __slots__ = ("hurried", "hurried_priced", "priced", "unaided", "usual")

    def __init__(
        self, usual: Ways, priced: Ways, hurried: Ways, hurried_priced: Ways, unaided: Ways
    ) -> None:
        self.usual: Final = usual
        self.priced: Final = priced
        self.hurried: Final = hurried
        self.hurried_priced: Final = hurried_priced
        self.unaided: Final = unaided

    def beside(self, other: Measures) -> Measures:
        return Measures(
            self.usual.beside(other.usual),
            self.priced.beside(other.priced),
            self.hurried.beside(other.hurried),
            self.hurried_priced.beside(other.hurried_priced),
            self.unaided.beside(other.unaided),
        )


@final
class Part:
    __slots__ = ("any", "chows", "pungs")

    def __init__(self, any: Measures, pungs: Measures, chows: Ways) -> None:
        self.any: Final = any
        self.pungs: Final = pungs
        self.chows: Final = chows
        """With only chows and a worthless pair."""

    def beside(self, other: Part) -> Part:
        pungs, chows = self.pungs.beside(other.pungs), self.chows.beside(other.chows)
        return Part(self.any.beside(other.any), pungs, chows)


@final
class Parts:
    def __init__(self, tally: Tally, priced: Factors, only_chows: Factors) -> None:
        self.tally: Final = tally
        self._priced: Final = priced
        self._only_chows: Final = only_chows
        self._suits: Final[dict[int, Part]] = {}
        self._honours: Final[dict[int, Part]] = {}
        self._families: Final[dict[int, tuple[Ways, Ways]]] = {}

    def suit(self, counts: Counts, first: int, key: int, chows_are_few: bool) -> Part:
        at = 64 * key + first + (32 if chows_are_few else 0)
        part = self._suits.get(at)
        if part is None:
            tally, chow = self.tally, SLIGHT if chows_are_few else 1.0
            with_chows = Measures(
                tally.of_suit(counts, first, EVEN, USUAL, chow),
                tally.of_suit(counts, first, self._priced, USUAL, chow),
                tally.of_suit(counts, first, EVEN, HURRIED, chow),
                tally.of_suit(counts, first, self._priced, HURRIED, chow),
                tally.of_suit(counts, first, EVEN, UNAIDED, chow),
            )
            chows = tally.of_suit(counts, first, self._only_chows, USUAL, 1.0)
            pungs = self._pungs(counts, CHARACTERS << first)
            part = self._suits[at] = Part(with_chows, pungs, chows)
        return part

    def honours(self, counts: Counts) -> Part:
        part = self._honours.get(counts.z)
        if part is None:
            pungs = self._pungs(counts, HONOURS)
            pair = self.tally.without_chows(counts, HONOURS, self._only_chows, USUAL)
            part = self._honours[counts.z] = Part(pungs, pungs, pair)
        return part

    def winds_and_dragons(self, counts: Counts) -> tuple[Ways, Ways]:
        families = self._families.get(counts.z)
        if families is None:
            winds = self.tally.without_chows(counts, WINDS, EVEN, USUAL)
            dragons = self.tally.without_chows(counts, DRAGONS, EVEN, USUAL)
            families = self._families[counts.z] = winds, dragons
        return families

    def _pungs(self, counts: Counts, kinds: int) -> Measures:
        tally = self.tally
        return Measures(
            tally.without_chows(counts, kinds, EVEN, USUAL),
            tally.without_chows(counts, kinds, self._priced, USUAL),
            tally.without_chows(counts, kinds, EVEN, HURRIED),
            tally.without_chows(counts, kinds, self._priced, HURRIED),
            tally.without_chows(counts, kinds, EVEN, UNAIDED),
        )
