"""Reads the `tiles` of a special hand: `123456789a, pung of honours, pair of honours`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations, product
from math import prod
from typing import Final, NamedTuple

from spurv.errors import Error
from spurv.rules.layouts import Group, Layout, Pool, fifth_copy, fill, is_set
from spurv.tiles import kinds
from spurv.tiles.kinds import FIRST_WIND, kinds_in, mask_of
from spurv.tiles.notation import NAMES, read_kinds

MOST_LAYOUTS: Final = 250
"""Of one definition: the choices of its suits, and of the numbers of its written tiles."""
MOST_HANDS: Final = 20_000_000
"""Of one definition. Seven pairs of any tiles come to nearly this."""

_SIZES: Final = {"tile": 1, "pair": 2, "pung": 3, "kong": 3, "chow": 3, "set": 3}
_SORTS: Final = {
    "honours": kinds.HONOURS,
    "honors": kinds.HONOURS,
    "winds": kinds.WINDS,
    "dragons": kinds.DRAGONS,
    "terminals": kinds.TERMINALS,
    "majors": kinds.MAJORS,
    "minors": kinds.PLAYING & ~kinds.MAJORS,
    "suits": kinds.SUITED,
}
# These are compiled when first needed.
_FREE: Final = rf"(?:([1-9][0-9]?) )?(different )?((?i:{'|'.join(_SIZES)}))s?(?: of (.+))?"
_WRITTEN: Final = r"(?:([1-9][0-9]?) (different )?[x×] )?(.+?)( in any number)?"
_TILES: Final = r"(?:[1-9]+[abcmps]|[1-7]+z|[ESWNPFC])+"
_ANY_SUIT: Final = r"(?:(?<=[0-9])|\b)[abc](?![a-z])"

_Suits = dict[int, str]
"""For `str.translate`: from a, b and c to m, p and s."""


class _Part(NamedTuple):
    """What stands between two commas."""

    text: str
    times: int
    different: bool
    group: str
    """One of `_SIZES`, or empty for written tiles."""
    words: list[str]
    """The written tiles, or what the group is made of."""
    slides: bool

    @property
    def size(self) -> int:
        written = len(re.findall("[1-9ESWNPFC]", "".join(self.words)))
        return self.times * (_SIZES[self.group] if self.group else written)


@lru_cache(maxsize=1024)
def layouts_of(tiles: str) -> tuple[Layout, ...]:
    """Each different layout that can be made. A definition with a fault is refused."""
    layouts: dict[Layout, None] = {}
    for way in tiles.split(" or "):
        layouts |= dict.fromkeys(_possible(way))
        _check_layouts(len(layouts))
    breadth = sum(layout.breadth for layout in layouts)
    if breadth > MOST_HANDS:
        raise Error("special_too_broad", limit=MOST_HANDS)
    return tuple(layouts)


def _check_layouts(count: int) -> None:
    if count > MOST_LAYOUTS:
        raise Error("special_too_many_layouts", limit=MOST_LAYOUTS)


def _possible(way: str) -> list[Layout]:
    parts = [_part(text.strip()) for text in way.split(",") if text.strip()]
    if (size := sum(part.size for part in parts)) != 14:
        raise Error("special_size", text=way, count=size)
    letters = sorted(set(re.findall(_ANY_SUIT, way)))
    layouts: dict[Layout, None] = {}
    for suits in permutations("mps", len(letters)):
        layouts |= dict.fromkeys(_laid_out(parts, dict(zip(map(ord, letters), suits, strict=True))))
        _check_layouts(len(layouts))
    steps = iter(range(1000 + 50 * len(layouts)))
    possible = [layout for layout in layouts if fill(layout, steps) is not None]
    if not possible:
        kind = next((fifth_copy(layout) for layout in layouts), None)
        if kind is None:
            raise Error("special_impossible", text=way)
        raise Error("special_fifth_copy", text=way, tile=NAMES[kind])
    return possible


def _part(text: str) -> _Part:
    if free := re.fullmatch(_FREE, text):
        words = [word for word in (free[4] or "").split() if word != "and"]
        for word in words:
            if word not in (*_SORTS, *"abcmps") and not re.fullmatch(_TILES, word):
                raise Error("special_unknown_sort", text=word, sorts=tuple(_SORTS))
        return _Part(text, int(free[1] or 1), bool(free[2]), free[3].lower(), words, False)
    written = re.fullmatch(_WRITTEN, text)
    if not written or not all(re.fullmatch(_TILES, word) for word in written[3].split()):
        raise Error("special_unreadable", text=text)
    times = int(written[1] or 1)
    return _Part(text, times, bool(written[2]), "", written[3].split(), bool(written[4]))


def _laid_out(parts: list[_Part], suits: _Suits) -> Iterator[Layout]:
    pools: list[Pool] = []
    fixed: list[list[list[Group]]] = []
    for part in parts:
        if part.group:
            options = _groups(part.group, _among(part.words, suits))
        elif part.different or (part.slides and part.times > 1):
            options = [tuple(sorted(sum(words, ()))) for words in _placings(part, suits)]
        else:
            fixed.append([words * part.times for words in _placings(part, suits)])
            continue
        if not options:
            return
        pools.append(Pool(tuple(options), part.times, part.different, part.group == "kong"))
    _check_layouts(prod(map(len, fixed)))
    pools.sort(key=lambda pool: (len(pool.options), pool))  # the narrowest is searched first
    for chosen in product(*fixed):
        yield _layout([word for words in chosen for word in words], tuple(pools))


def _layout(words: list[Group], pools: tuple[Pool, ...]) -> Layout:
    """Each word is read from the left, and three tiles that make a set are taken as one."""
    sets, others = [], []
    for word in words:
        while word:
            if is_set(three := tuple(sorted(word[:3]))):
                sets.append(three)
                word = word[3:]
            else:
                others.append(word[0])
                word = word[1:]
    return Layout(tuple(sorted(sets)), tuple(sorted(others)), pools)


def _placings(part: _Part, suits: _Suits) -> list[list[Group]]:
    """The written words, or every way to slide all their numbers up or down together."""
    words = [tuple(read_kinds(word.translate(suits))) for word in part.words]
    numbers = [kind % 9 for word in words for kind in word if kind < FIRST_WIND]
    if part.slides and not numbers:
        raise Error("special_no_numbers", text=part.text)
    return [
        [tuple(kind + step * (kind < FIRST_WIND) for kind in word) for word in words]
        for step in (range(-min(numbers), 9 - max(numbers)) if part.slides else (0,))
    ]


def _among(words: list[str], suits: _Suits) -> int:
    among = 0 if words else kinds.PLAYING
    for word in words:
        tiles = f"123456789{word}" if word in tuple("abcmps") else word
        among |= _SORTS.get(word) or mask_of(read_kinds(tiles.translate(suits)))
    return among


def _groups(group: str, among: int) -> list[Group]:
    alike: list[Group] = [(kind,) * _SIZES[group] for kind in kinds_in(among)]
    starts = kinds_in(among & among >> 1 & among >> 2 & kinds.CHOW_STARTS)
    chows: list[Group] = [(first, first + 1, first + 2) for first in starts]
    return chows if group == "chow" else alike + chows if group == "set" else alike
