"""A special hand's layout, made ready for asking how near some tiles are to it."""

from __future__ import annotations

from functools import lru_cache
from typing import Final, final

from spurv.rules.layouts import Layout, Pool
from spurv.shapes.nearest import beyond, fit_together, overlap
from spurv.tiles.counts import NO_TILES, Counts, counts_of
from spurv.tiles.kinds import count_of, kinds_in, lowest
from spurv.tiles.meld import KONG, Meld


@final
class Choice:
    """A pool's options."""

    def __init__(self, pool: Pool) -> None:
        self.options: Final = [counts_of(group) for group in pool.options]
        self.size: Final = len(pool.options[0])
        self.different: Final = pool.different
        self.kongs: Final = pool.kongs
        kinds = 0
        for option in self.options:
            kinds |= option.ones
        self.kinds: Final = kinds
        self.alike: Final = all([count_of(option.ones) == 1 for option in self.options])

    def most_held(self, left: Counts, wanted: int) -> int:
        """No choice of so many groups has more of these tiles."""
        kinds, size = self.kinds, self.size
        ones, twos = count_of(left.ones & kinds), count_of(left.twos & kinds)
        threes, fours = count_of(left.threes & kinds), count_of(left.fours & kinds)
        if size == 1:
            return min(wanted, ones if self.different else ones + twos + threes + fours)
        if self.alike:
            if size == 2 and not self.different:
                return min(wanted, ones + threes) + min(wanted, twos + fours)
            longer = min(wanted, threes) + (min(wanted, fours) if size > 3 else 0)
            return min(wanted, ones) + min(wanted, twos) + (longer if size > 2 else 0)
        # Each byte counts the groups that would hold at least one tile, two tiles, and so on.
        at_least = 0
        for option in self.options:
            if option.ones & left.ones:
                if option.twos:
                    at_least += _AT_LEAST[min(7, overlap(left, option))] * min(2, wanted)
                    continue
                at_least += _AT_LEAST[min(7, count_of(option.ones & left.ones))]
                if option.ones & left.twos and not self.different:
                    for more in left.twos, left.threes, left.fours:
                        at_least += _AT_LEAST[min(7, count_of(option.ones & more))]
        most = wanted * max(0, size - 7)
        while at_least:
            most += min(wanted, at_least & 255)
            at_least >>= 8
        return min(most, ones + twos + threes + fours)


_AT_LEAST: Final = [sum([1 << 8 * byte for byte in range(tiles)]) for tiles in range(8)]


@lru_cache(maxsize=4096)
def _choice(pool: Pool) -> Choice:
    return Choice(pool)


@final
class Form:
    """The concealed tiles still wanted: `fixed` ones, and so many groups of each choice."""

    def __init__(
        self,
        fixed: Counts,
        sets: list[Counts],
        choices: list[Choice],
        wanted: list[int],
        used: Counts,
        barred: int,
    ) -> None:
        self.fixed: Final = fixed
        self.sets: Final = sets
        """Those of the fixed tiles that may be melded."""
        self.choices: Final = choices
        self.wanted: Final = wanted
        self.used: Final = used
        """The fixed tiles and the melds."""
        self.barred: Final = barred
        """The kinds that no further group may have."""
        size, kinds, lacks_kongs = fixed.size, fixed.ones, False
        for at, choice in enumerate(choices):
            if wanted[at]:
                size, kinds = size + wanted[at] * choice.size, kinds | choice.kinds
                lacks_kongs = lacks_kongs or choice.kongs
        self.size: Final = size
        self.kinds: Final = kinds
        self.lacks_kongs: Final = lacks_kongs

    def after(self, melds: tuple[Meld, ...]) -> list[Form]:
        """What is left of it, for each place that these sets can take in it."""
        forms = [self]
        for meld in melds:
            forms = [left for form in forms for left in form._after(meld)]
        return forms

    def _after(self, meld: Meld) -> list[Form]:
        forms: list[Form] = []
        if meld._mask & ~self.kinds or meld._mask & self.barred:
            return forms
        for at, fixed in enumerate(self.sets):
            rest = self.used.without_all(fixed)
            if fixed.ones == meld._mask and fit_together(rest, meld._counts):
                sets, used = self.sets[:at] + self.sets[at + 1 :], rest.with_all(meld._counts)
                left = self.fixed.without_all(fixed)
                forms.append(Form(left, sets, self.choices, self.wanted, used, self.barred))
                break
        if not fit_together(self.used, meld._counts):
            return forms
        for at, choice in enumerate(self.choices):
            if not self.wanted[at] or choice.size != 3 or (choice.kongs and meld.type != KONG):
                continue
            clashes = choice.different and meld._mask & self.used.ones != 0
            if not clashes and any([option.ones == meld._mask for option in choice.options]):
                wanted, used = self.wanted[:], self.used.with_all(meld._counts)
                wanted[at] -= 1
                barred = self.barred | meld._mask if choice.different else self.barred
                forms.append(Form(self.fixed, self.sets, self.choices, wanted, used, barred))
        return forms

    def within(self, counts: Counts, lacking: int) -> Counts | None:
        """Concealed tiles that make it, of which `counts` lacks at most so many."""
        if self.lacks_kongs:
            return None
        needed = self.size - lacking - overlap(counts, self.fixed)
        if self.size == self.fixed.size:
            return self.fixed if needed <= 0 else None
        left = counts.without_all(self.fixed)
        first = self.wanted[0] if self.wanted else 0
        used = self._complete(left, self.used, self.barred, needed, 0, first, 0)
        return None if used is None else used.without_all(self.used).with_all(self.fixed)

    def lacking(self, counts: Counts, most: int) -> int:
        """The tiles lacking for it, or `most` + 1 if that is more than `most`."""
        while most >= 0:
            found = self.within(counts, most)
            if found is None:
                break
            most = self.size - overlap(counts, found) - 1
        return most + 1

    def useful(self, counts: Counts, lacking: int, known: int) -> int:
        """Adds to the `known` kinds those that lower its distance, which is `lacking`."""
        if self.size == self.fixed.size:
            return known | beyond(self.fixed, counts)
        untried = self.kinds & ~counts.fours & ~known
        while untried:
            kind = lowest(untried)
            found = self.within(counts.plus(kind), lacking - 1)
            if found is not None:
                known |= beyond(found, counts)
            untried &= ~known & ~(1 << kind)
        return known

    def _complete(
        self, left: Counts, used: Counts, barred: int, needed: int, at: int, wanted: int, start: int
    ) -> Counts | None:
        """Adds the groups still `wanted` of choice `at`, and all later ones, to the `used` tiles.

        They must hold so many `needed` tiles of those `left`.
        """
        while wanted == 0:
            at, start = at + 1, 0
            if at >= len(self.choices):
                return used if needed <= 0 else None
            wanted = self.wanted[at]
        choice, later = self.choices[at], 0
        if needed > 0:
            for other in range(at + 1, len(self.choices)):
                later += self.choices[other].most_held(left, self.wanted[other])
            if choice.most_held(left, wanted) + later < needed:
                return None
            later += choice.most_held(left, wanted - 1) if wanted > 1 else 0
        taken = used.ones if choice.different else barred
        for number in range(start, len(choice.options)):
            option = choice.options[number]
            short = needed - overlap(left, option)
            if short <= later and not option.ones & taken and fit_together(used, option):
                found = self._complete(
                    left.without_all(option),
                    used.with_all(option),
                    barred | option.ones if choice.different else barred,
                    short,
                    at,
                    wanted - 1,
                    number,
                )
                if found is not None:
                    return found
        return None

    def envelope(self) -> list[int]:
        """Each kind that it can hold, as often as it can."""
        tiles = self.fixed.kinds()
        for at, choice in enumerate(self.choices):
            groups = 1 if choice.different else self.wanted[at]
            each = choice.size if any([option.twos for option in choice.options]) else 1
            tiles += kinds_in(choice.kinds) * min(4, groups * each)
        return tiles


def form_of(layout: Layout) -> Form:
    fixed = counts_of(layout.fixed) if layout.fixed else NO_TILES
    sets = [counts_of(group) for group in layout.sets]
    choices = [_choice(pool) for pool in layout.pools]
    return Form(fixed, sets, choices, [pool.wanted for pool in layout.pools], fixed, 0)
