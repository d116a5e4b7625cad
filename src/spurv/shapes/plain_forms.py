"""The two sorts of layout that are so simple that a few masks measure them."""

from __future__ import annotations

from typing import Final, final

from spurv.shapes.forms import Form
from spurv.shapes.nearest import WHOLE
from spurv.tiles.counts import Counts
from spurv.tiles.kinds import count_of


@final
class Pairs:
    """Seven pairs of some kinds."""

    def __init__(self, kinds: int, different: bool) -> None:
        self.kinds: Final = kinds
        self.different: Final = different

    def lacking(self, counts: Counts) -> int:
        kinds = self.kinds
        pairs, begun = count_of(counts.twos & kinds), count_of(counts.ones & kinds)
        if not self.different:
            pairs += count_of(counts.fours & kinds)
            begun += count_of(counts.threes & kinds)
        return WHOLE - min(7, pairs) - min(7, begun)

    def useful(self, counts: Counts) -> int:
        kinds = self.kinds
        if self.different:
            return (
                kinds & ~counts.twos & (kinds if count_of(counts.ones & kinds) < 7 else counts.ones)
            )
        if count_of(counts.ones & kinds) + count_of(counts.threes & kinds) < 7:
            return kinds & ~counts.fours
        return kinds & (counts.ones ^ counts.twos | counts.threes ^ counts.fours)


@final
class Singles:
    """Thirteen different tiles, and any of them again."""

    def __init__(self, kinds: int) -> None:
        self.kinds: Final = kinds

    def lacking(self, counts: Counts) -> int:
        return WHOLE - count_of(counts.ones & self.kinds) - (1 if counts.twos & self.kinds else 0)

    def useful(self, counts: Counts) -> int:
        return self.kinds & ~counts.ones if counts.twos & self.kinds else self.kinds


def plain_form(form: Form) -> Pairs | Singles | None:
    if len(form.choices) != 1 or not form.choices[0].alike:
        return None
    choice, fixed = form.choices[0], form.fixed
    if choice.size == 2 and fixed.size == 0:
        return Pairs(choice.kinds, choice.different)
    if fixed.size == WHOLE - 1 and not fixed.twos and choice.kinds == fixed.ones and not form.sets:
        return Singles(choice.kinds)
    return None
