"""Counts the ways to finish a hand, each weighted by how easily its missing tiles come.

One sum over all winning hands measures nearness more finely than shanten does: it sees second
chances, spare shapes, tiles that are gone, and that anyone's discard makes a pung.
"""

from __future__ import annotations

from math import comb
from typing import Final, final

from spurv.tiles.counts import Counts
from spurv.tiles.kinds import FIRST_BONUS, lowest

DRAW: Final = 0.02
"""The weight of one unseen tile. It is small, so that the nearest hands count most."""
_PICKS: Final = [float(comb(unseen, lacking)) for unseen in range(5) for lacking in range(7)]


@final
class Ways:
    """The weight of making 0-4 sets, without a pair (`s0` to `s4`) and with one (`p0` to `p4`)."""

    __slots__ = ("p0", "p1", "p2", "p3", "p4", "s0", "s1", "s2", "s3", "s4")

    def __init__(self, nothing: float = 0.0) -> None:
        self.s0 = nothing
        self.s1 = self.s2 = self.s3 = self.s4 = 0.0
        self.p0 = self.p1 = self.p2 = self.p3 = self.p4 = 0.0

    def clear(self, nothing: float) -> None:
        self.s0 = nothing
        self.s1 = self.s2 = self.s3 = self.s4 = 0.0
        self.p0 = self.p1 = self.p2 = self.p3 = self.p4 = 0.0

    def finished(self, sets: int) -> float:
        """The weight of this many sets and a pair."""
        if sets < 2:
            return self.p1 if sets else self.p0
        return self.p2 if sets == 2 else self.p3 if sets == 3 else self.p4

    def bare(self, sets: int) -> float:
        """The weight of this many sets and no pair."""
        if sets < 2:
            return self.s1 if sets else self.s0
        return self.s2 if sets == 2 else self.s3 if sets == 3 else self.s4

    def beside(self, other: Ways) -> Ways:
        """The ways of two suits together."""
        both = Ways()
        both.add(self, other.s0, other.p0, other.s1)
        s0, s1, s2, s3 = self.s0, self.s1, self.s2, self.s3
        o2, o3, o4 = other.s2, other.s3, other.s4
        both.s2 += s0 * o2
        both.s3 += s0 * o3 + s1 * o2
        both.s4 += s0 * o4 + s1 * o3 + s2 * o2
        both.p1 += s0 * other.p1
        both.p2 += s0 * other.p2 + s1 * other.p1 + self.p0 * o2
        both.p3 += s0 * other.p3 + s1 * other.p2 + s2 * other.p1 + self.p0 * o3 + self.p1 * o2
        both.p4 += s0 * other.p4 + s1 * other.p3 + s2 * other.p2 + s3 * other.p1
        both.p4 += self.p0 * o4 + self.p1 * o3 + self.p2 * o2
        return both

    def add(self, old: Ways, bare: float, pair: float, pung: float) -> None:
        """Adds the `old` ways, continued by a kind that makes nothing, the pair, or a pung."""
        self.s0 += old.s0 * bare
        self.s1 += old.s1 * bare + old.s0 * pung
        self.s2 += old.s2 * bare + old.s1 * pung
        self.s3 += old.s3 * bare + old.s2 * pung
        self.s4 += old.s4 * bare + old.s3 * pung
        self.p0 += old.p0 * bare + old.s0 * pair
        self.p1 += old.p1 * bare + old.s1 * pair + old.p0 * pung
        self.p2 += old.p2 * bare + old.s2 * pair + old.p1 * pung
        self.p3 += old.p3 * bare + old.s3 * pair + old.p2 * pung
        self.p4 += old.p4 * bare + old.s4 * pair + old.p3 * pung

    def count_a_chow(self, weight: float) -> None:
        self.s4, self.s3, self.s2 = weight * self.s3, weight * self.s2, weight * self.s1
        self.p4, self.p3, self.p2 = weight * self.p3, weight * self.p2, weight * self.p1
        self.s1, self.p1, self.s0, self.p0 = weight * self.s0, weight * self.p0, 0.0, 0.0


@final
class Factors:
    """By kind, what a pair, a pung still to be made and a pung in hand multiply a way by."""

    def __init__(self, pair: list[float], pung: list[float], held_pung: list[float]) -> None:
        self.pair: Final = pair
        self.pung: Final = pung
        self.held_pung: Final = held_pung


EVEN: Final = Factors([1.0] * FIRST_BONUS, [1.0] * FIRST_BONUS, [1.0] * FIRST_BONUS)


@final
class _Supply:
    """The weight of getting one kind's tiles for some chows: alone, with a pair, with a pung."""

    __slots__ = ("bare", "pair", "pung")

    def __init__(self, bare: float, pair: float, pung: float) -> None:
        self.bare: Final = bare
        self.pair: Final = pair
        self.pung: Final = pung


@final
class Pace:
    """How easily tiles come: the weight of one, and the share that claiming adds to a group's."""

    def __init__(self, draw: float, chow: float, pair: float, pung: float) -> None:
        self._draw: Final = draw
        self._chow: Final = chow
        self._pair: Final = pair
        self._pung: Final = pung

    def supplies(self, held: int, unseen: int, in_wall: float, thrown: float) -> list[_Supply]:
        """Of one kind, by the number of chows that use it."""
        draw, claiming = self._draw * in_wall, thrown / in_wall
        chow, pair = 1 + self._chow * claiming, 1 + self._pair * claiming
        pung = (1 + self._pung * claiming) * (1.0 if held > 1 else 1.3)
        return [
            _Supply(
                _weight(chows - held, unseen, draw, chow),
                _weight(chows + 2 - held, unseen, draw, chow if chows else pair),
                _weight(chows + 3 - held, unseen, draw, pung),
            )
            for chows in range(held + 2 if held < 2 else 4)
        ]


def _weight(lacking: int, unseen: int, draw: float, claiming: float) -> float:
    if lacking <= 0:
        return 1.0
    weight = _PICKS[7 * unseen + lacking] * claiming
    for _ in range(lacking):
        weight *= draw
    return weight


USUAL: Final = 0
HURRIED: Final = 1
"""For a hand that has few turns left, of which the last tile may be anyone's discard."""
UNAIDED: Final = 2
"""For a hand that claims nothing."""
_PACES: Final = [Pace(DRAW, 0.85, 0.35, 2.4), Pace(0.005, 1.5, 0.9, 2.4), Pace(0.04, 0.0, 0.0, 0.0)]


@final
class Tally:
    """Counts the ways of some kinds. It reuses its sums, so threads must not share one.

    Tiles beyond those `held` now are taken to have come from the unseen ones.
    """

    def __init__(
        self, held: Counts, unseen: list[int], in_wall: list[float], thrown: list[float]
    ) -> None:
        self._held: Final = held
        self._unseen: Final = unseen
        self._in_wall: Final = in_wall
        self._thrown: Final = thrown
        self._supplies: Final[list[list[_Supply] | None]] = [None] * (len(_PACES) * FIRST_BONUS * 5)
        # At `3 * older + newer`: the ways with so many chows begun two kinds ago, and one kind ago.
        self._before = [Ways() for _ in range(9)]
        self._after = [Ways() for _ in range(9)]

    def _supplies_of(self, pace: int, kind: int, held: int) -> list[_Supply]:
        at = 5 * (FIRST_BONUS * pace + kind) + held
        supplies = self._supplies[at]
        if supplies is None:
            unseen = max(0, self._unseen[kind] - max(0, held - self._held.count(kind)))
            supplies = self._supplies[at] = _PACES[pace].supplies(
                held, unseen, self._in_wall[kind], self._thrown[kind]
            )
        return supplies

    def without_chows(self, counts: Counts, kinds: int, factors: Factors, pace: int) -> Ways:
        ways, spare = Ways(1.0), Ways()
        while kinds:
            kind = lowest(kinds)
            kinds &= kinds - 1
            held = counts.count(kind)
            supply = self._supplies_of(pace, kind, held)[0]
            pung = factors.held_pung[kind] if held > 2 else factors.pung[kind]
            spare.clear(0.0)
            spare.add(ways, 1.0, supply.pair * factors.pair[kind], supply.pung * pung)
            ways, spare = spare, ways
        return ways

    def of_suit(self, counts: Counts, first: int, factors: Factors, pace: int, chow: float) -> Ways:
        """Each chow multiplies a way by `chow`. Those that lack a kind twice are left out."""
        before, after = self._before, self._after
        before[0].clear(1.0)
        most_older = most_newer = most_before = 0
        for kind in range(first, first + 9):
            held = counts.count(kind)
            supplies = self._supplies_of(pace, kind, held)
            pair = factors.pair[kind]
            pung = factors.held_pung[kind] if held > 2 else factors.pung[kind]
            most = held + 1 if held < 2 else 3
            most_begun = 0 if kind - first > 6 else most if most < 2 else 2
            most_newer = most_newer if most_newer < most else most
            for newer in range(most_newer + 1):
                for begun in range(most_begun + 1):
                    if newer + begun > most:
                        break
                    ways = after[3 * newer + begun]
                    ways.clear(0.0)
                    for older in range(most_older + 1):
                        if older + newer + begun > most or older + newer > most_before:
                            break
                        supply, old = supplies[older + newer + begun], before[3 * older + newer]
                        ways.add(old, supply.bare, supply.pair * pair, supply.pung * pung)
                    for _ in range(begun):
                        ways.count_a_chow(chow)
            before, after = after, before
            most_older, most_newer, most_before = most_newer, most_begun, most
        ways = Ways()
        ways.add(before[0], 1.0, 0.0, 0.0)
        return ways
