"""A bag of playing tiles, kept in the two forms that the rules are quickest to ask in."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final, final

from spurv.mypyc_support import i64, mypyc_attr
from spurv.tiles.kinds import FIRST_BONUS, kinds_in

STEP: Final[tuple[int, ...]] = tuple(5 ** (kind % 9) for kind in range(FIRST_BONUS))
"""What one tile of each kind adds to the key of its suit."""

Masks = tuple[i64, i64, i64, i64]
"""`ones` to `fours`, for the innermost loops. Compiled, they take no memory but the stack's."""


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Counts:
    """Up to four tiles of each kind. Never changed, so hands, seats and views can share one.

    `ones` to `fours` are masks of the kinds held at least that often. `m`, `p`, `s` and `z` are
    each suit's counts read in base 5: the keys of the shanten tables.
    """

    __slots__ = ("fours", "m", "ones", "p", "s", "size", "threes", "twos", "z")

    def __init__(
        self,
        size: int,
        ones: int,
        twos: int,
        threes: int,
        fours: int,
        m: int,
        p: int,
        s: int,
        z: int,
    ) -> None:
        self.size: Final = size
        self.ones: Final = ones
        self.twos: Final = twos
        self.threes: Final = threes
        self.fours: Final = fours
        self.m: Final = m
        self.p: Final = p
        self.s: Final = s
        self.z: Final = z

    def plus(self, kind: int) -> Counts:
        bit = 1 << kind
        return self._changed(
            kind,
            1,
            self.ones | bit,
            self.twos | self.ones & bit,
            self.threes | self.twos & bit,
            self.fours | self.threes & bit,
        )

    def minus(self, kind: int) -> Counts:
        others = ~(1 << kind)
        return self._changed(
            kind,
            -1,
            self.ones & others | self.twos,
            self.twos & others | self.threes,
            self.threes & others | self.fours,
            self.fours & others,
        )

    def _changed(self, kind: int, by: int, ones: int, twos: int, threes: int, fours: int) -> Counts:
        size, step = self.size + by, STEP[kind] if by == 1 else -STEP[kind]
        if kind < 9:
            return Counts(size, ones, twos, threes, fours, self.m + step, self.p, self.s, self.z)
        if kind < 18:
            return Counts(size, ones, twos, threes, fours, self.m, self.p + step, self.s, self.z)
        if kind < 27:
            return Counts(size, ones, twos, threes, fours, self.m, self.p, self.s + step, self.z)
        return Counts(size, ones, twos, threes, fours, self.m, self.p, self.s, self.z + step)

    def with_all(self, other: Counts) -> Counts:
        ones, twos, threes = self.ones, self.twos, self.threes
        one, two, three = other.ones, other.twos, other.threes
        return Counts(
            self.size + other.size,
            ones | one,
            twos | ones & one | two,
            threes | twos & one | ones & two | three,
            self.fours | threes & one | twos & two | ones & three | other.fours,
            self.m + other.m,
            self.p + other.p,
            self.s + other.s,
            self.z + other.z,
        )

    def without_all(self, other: Counts) -> Counts:
        """Where `other` has tiles that this lacks, only the masks are right."""
        twos, threes, fours = self.twos, self.threes, self.fours
        under_one, under_two, under_three = ~other.ones, ~other.twos, ~other.threes
        return Counts(
            self.size - other.size,
            self.ones & under_one | twos & under_two | threes & under_three | fours & ~other.fours,
            twos & under_one | threes & under_two | fours & under_three,
            threes & under_one | fours & under_two,
            fours & under_one,
            self.m - other.m,
            self.p - other.p,
            self.s - other.s,
            self.z - other.z,
        )

    def count(self, kind: int) -> int:
        return (
            (self.ones >> kind & 1)
            + (self.twos >> kind & 1)
            + (self.threes >> kind & 1)
            + (self.fours >> kind & 1)
        )

    def kinds(self) -> list[int]:
        """Every tile, in order."""
        return [kind for kind in kinds_in(self.ones) for _ in range(self.count(kind))]

    def __reduce__(self) -> tuple[object, ...]:
        return counts_of, (self.kinds(),)


NO_TILES: Final = Counts(0, 0, 0, 0, 0, 0, 0, 0, 0)


def masks_of(counts: Counts) -> Masks:
    return i64(counts.ones), i64(counts.twos), i64(counts.threes), i64(counts.fours)


def counts_of(kinds: Iterable[int]) -> Counts:
    counts = NO_TILES
    for kind in kinds:
        counts = counts.plus(kind)
    return counts
