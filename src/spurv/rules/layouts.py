"""A special hand's tiles once its suits and numbers are chosen, and the hands that those make."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from math import comb, prod
from random import Random
from typing import NamedTuple

from spurv.errors import Error

Group = tuple[int, ...]
"""Kinds, in order."""


class Pool(NamedTuple):
    """So many groups, each freely chosen from the options."""

    options: tuple[Group, ...]
    wanted: int
    different: bool = False
    """No kind of one of these groups appears elsewhere in the hand."""
    kongs: bool = False
    """The options are pungs that must be declared as kongs."""


class Layout(NamedTuple):
    sets: tuple[Group, ...]
    """The fixed tiles that could be melded."""
    others: Group
    pools: tuple[Pool, ...]

    @property
    def fixed(self) -> Group:
        return tuple(sorted(sum(self.sets, self.others)))

    @property
    def breadth(self) -> int:
        """In how many ways its free groups can be chosen."""
        return prod(
            comb(len(pool.options) + (0 if pool.different else pool.wanted - 1), pool.wanted)
            for pool in self.pools
        )

    @property
    def is_regular(self) -> bool:
        """Whether it is written as four sets and a pair."""
        groups = [pool.options[0] for pool in self.pools for _ in range(pool.wanted)]
        rest = [group for group in (*groups, self.others) if group and not is_set(group)]
        return len(rest) == 1 and rest[0] == (rest[0][0],) * 2

    @property
    def most_chows(self) -> int:
        free = sum(pool.wanted for pool in self.pools if any(map(_is_chow, pool.options)))
        return free + sum(map(_is_chow, self.sets))


def is_set(group: Group) -> bool:
    return len(group) == 3 and (group[0] == group[2] or _is_chow(group))


def _is_chow(group: Group) -> bool:
    first = group[0]
    return group == (first, first + 1, first + 2) and first < 27 and first % 9 < 7


def fill(layout: Layout, steps: Iterator[int], chance: Random | None = None) -> list[Group] | None:
    """Groups for the pools that need no fifth copy, or None if there are none.

    Each try takes one of the `steps`. With `chance` the groups are chosen at random.
    """
    places: list[tuple[Pool, list[Group]]] = []
    for pool in layout.pools:
        options = [group + group[:1] if pool.kongs else group for group in pool.options]
        if chance is not None:
            chance.shuffle(options)
        places += [(pool, options)] * pool.wanted

    def go_on(at: int, start: int, used: Group, barred: Group) -> list[Group] | None:
        if at == len(places):
            return []
        pool, options = places[at]
        for number in range(start if at and places[at - 1][1] is options else 0, len(options)):
            if next(steps, None) is None:
                raise Error("special_too_tangled")
            group = options[number]
            tiles, taken = used + group, used if pool.different else barred
            if all(kind not in taken and tiles.count(kind) <= 4 for kind in group):
                rest = go_on(at + 1, number, tiles, barred + group * pool.different)
                if rest is not None:
                    return [group, *rest]
        return None

    return None if fifth_copy(layout) is not None else go_on(0, 0, layout.fixed, ())


def fifth_copy(layout: Layout) -> int | None:
    """A kind that the fixed tiles hold too often."""
    return next((kind for kind, copies in Counter(layout.fixed).items() if copies > 4), None)
