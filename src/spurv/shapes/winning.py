"""The shapes that win under some rules. They are worked out when first needed."""

from __future__ import annotations

from functools import lru_cache
from typing import Final, final

from spurv.rules.rules import Rules, chow_limit
from spurv.rules.special import specials_in
from spurv.shapes.forms import Form
from spurv.shapes.plain_forms import Pairs, Singles, plain_form
from spurv.shapes.sieve import Entry, Sieve
from spurv.tiles.counts import Counts
from spurv.tiles.hand import MOST_MELDS
from spurv.tiles.meld import CHOW, Meld


@final
class Shapes:
    def __init__(self, rules: Rules) -> None:
        self.sets: Final = rules.sets_to_win
        self.chows: Final = chow_limit(rules)
        specials = specials_in(rules.settings)
        self.entries: Final = [Entry(it, layout) for it in specials for layout in it.layouts]
        """Every layout of every special hand."""
        self.unusual: Final = [
            entry for entry in self.entries if not entry.regular or entry.most_chows > self.chows
        ]
        """Those that would not win anyway, as sets and a pair."""
        self.pairs: Pairs | None = None
        self.singles: Singles | None = None
        others: list[Entry] = []
        for entry in self.unusual:
            plain = plain_form(entry.form)
            if isinstance(plain, Pairs) and self.pairs is None:
                self.pairs = plain
            elif isinstance(plain, Singles) and self.singles is None:
                self.singles = plain
            else:
                others.append(entry)
        self.sieve: Final = Sieve(others) if others else None
        """The unusual ones, but for the `pairs` and the `singles`."""
        self.plain: Final = self.chows == MOST_MELDS and not others
        """The tables and those two say it all."""
        self._all: Sieve | None = None

    def chows_left(self, melds: tuple[Meld, ...]) -> int:
        """Negative where the melds hold too many."""
        left = self.chows
        for meld in melds:
            if meld.type == CHOW:
                left -= 1
        return left

    def forms_near(self, counts: Counts, melds: tuple[Meld, ...], lacking: int) -> list[Form]:
        """Those of the sieve that may lack no more than so many tiles."""
        forms: list[Form] = []
        if self.sieve is not None:
            for entry in self.sieve.near(counts, melds, lacking):
                forms += entry.forms(melds)
        return forms

    def made(self, counts: Counts, melds: tuple[Meld, ...], lacking: int = 0) -> list[Entry]:
        """The layouts that the hand makes, or lacks no more than so many tiles for."""
        if self.sieve is None and len(self.entries) == len(self.unusual):  # the masks can tell
            pairs, singles = self.pairs, self.singles
            if (pairs is None or pairs.lacking(counts) > lacking) and (
                singles is None or singles.lacking(counts) > lacking
            ):
                return []
        if self._all is None:
            self._all = Sieve(self.entries)
        return [
            entry
            for entry in reversed(self._all.near(counts, melds, lacking))
            if any([form.within(counts, lacking) is not None for form in entry.forms(melds)])
        ]


def shapes_of(rules: Rules) -> Shapes:
    kept = rules._shapes
    if not kept:
        kept.append(_shapes_of(rules))
    shapes: Shapes = kept[0]
    return shapes


@lru_cache(maxsize=64)
def _shapes_of(rules: Rules) -> Shapes:
    return Shapes(rules)
