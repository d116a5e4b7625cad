"""Picks out, from many special hands at once, the few that some tiles may be near.

One long number holds a small counter for each layout, so that one addition counts a kind for all.
"""

from __future__ import annotations

from typing import Final, final

from spurv.rules.layouts import Layout
from spurv.rules.special import Special
from spurv.shapes.forms import Form, form_of
from spurv.shapes.nearest import WHOLE
from spurv.tiles.counts import Counts
from spurv.tiles.kinds import FIRST_BONUS, lowest
from spurv.tiles.meld import KONG, Meld

_BITS: Final = 5
_FULL: Final = 1 << _BITS - 1
"""A counter's top bit. Each starts so far below it that enough tiles just reach it."""


@final
class Entry:
    def __init__(self, special: Special, layout: Layout) -> None:
        self.special: Final = special
        self.form: Final = form_of(layout)
        self.regular: Final = layout.is_regular
        self.most_chows: Final = layout.most_chows
        self._melds: Final[str] = special.melds

    def forms(self, melds: tuple[Meld, ...]) -> list[Form]:
        """What the concealed tiles may be beside these melds."""
        for meld in melds:
            if self._melds == "none" or (self._melds == "concealed" and not meld.concealed):
                return []
        return self.form.after(melds)


@final
class Sieve:
    def __init__(self, entries: list[Entry]) -> None:
        self.entries: Final = entries
        # At `5 * kind + copies`: how many of them each layout could hold, and has as fixed tiles.
        self._fitting: Final = _counters([entry.form.envelope() for entry in entries])
        self._fixed: Final = _counters([entry.form.fixed.kinds() for entry in entries])
        one = free = meldable = 0
        for at, entry in enumerate(entries):
            one |= 1 << _BITS * at
            free |= WHOLE - entry.form.fixed.size << _BITS * at
            meldable |= _FULL << _BITS * at if entry.special.melds != "none" else 0
        self._starts: Final = [one * (_FULL - WHOLE + lacking) for lacking in range(WHOLE + 1)]
        self._free: Final = free
        self._all: Final = one * _FULL
        self._meldable: Final = meldable

    def near(self, counts: Counts, melds: tuple[Meld, ...], lacking: int) -> list[Entry]:
        """Every entry for which the hand lacks at most so many tiles, and perhaps some others."""
        found: list[Entry] = []
        passed = self._meldable if melds else self._all
        if not passed:
            return found
        for meld in melds:
            counts = counts.with_all(meld._counts)
            if meld.type == KONG:
                counts = counts.minus(lowest(meld._mask))
        if lacking < WHOLE:
            passed &= _counted(self._starts[lacking], self._fitting, counts)
            if passed:
                passed &= _counted(self._starts[lacking] + self._free, self._fixed, counts)
        while passed:
            top = passed.bit_length() - 1
            found.append(self.entries[top // _BITS])
            passed ^= 1 << top
        return found


def _counted(total: int, counters: list[int], counts: Counts) -> int:
    kinds = counts.ones
    while kinds:
        kind = lowest(kinds)
        kinds &= kinds - 1
        total += counters[5 * kind + counts.count(kind)]
    return total


def _counters(tiles: list[list[int]]) -> list[int]:
    counters = [0] * (5 * FIRST_BONUS)
    for at, kinds in enumerate(tiles):
        for kind in set(kinds):
            most = kinds.count(kind)
            for copies in range(1, 5):
                counters[5 * kind + copies] |= min(copies, most) << _BITS * at
    return counters
