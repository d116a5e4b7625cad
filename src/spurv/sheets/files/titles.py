"""What a column's title says: `Winner`, `Anna`, `Anna's total`, `Anna (South)`."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from typing import Final, NamedTuple

from spurv.sheets.files.cells import TILES_OF, is_stamp, mentions, says, vocabulary, wind_in
from spurv.sheets.files.grid import SAMPLE, Grid
from spurv.sheets.sheet import folded

_MEANINGS: Final = ("winner", "hand", "giver", "false", "dealer", "note", "adjustment", "other")
_ASPECTS: Final = ("score", "points", "doubles", "net", "totals", "seat")
_GENITIVES: Final = ("", "'s", "’s", "s", "n", "in")
_GAP: Final = re.compile(r"[\s(:/_,]*(?: - |[\s(:/_,])[\s(:/_,]*")


class Title(NamedTuple):
    name: str
    """The player's, should the column be a player's."""
    meaning: str | None = None
    """What the whole title is a word for."""
    aspect: str | None = None
    """What it holds of that player's: one of `_ASPECTS`, or `other`."""
    seat: int | None = None

    @property
    def key(self) -> str:
        return folded(self.name)


def aspect_of(text: str) -> str | None:
    return next((aspect for aspect in _ASPECTS if text and says(text, aspect)), None)


def titles_of(grid: Grid) -> list[Title]:
    whole = [grid.title(column) for column in range(len(grid.titles))]
    written = {
        folded(title).removeprefix(TILES_OF) for title in whole if title.startswith(TILES_OF)
    }
    for row in grid.body[:SAMPLE]:
        own = (text for at, text in enumerate(row.texts) if text not in grid.titles[at])
        written.update(folded(text) for text in own if text and not text.isdecimal())
    known = written | set(map(folded, whole))
    shared = Counter(rest for title in set(whole) for _, rest in _splits(title))
    titles: list[Title] = []
    for parts, text in zip(grid.titles, whole, strict=True):
        if len(parts) > 1:
            titles.append(_of_parts(parts, written))
        elif whole.count(text) > 1 and aspect_of(text) and titles and not titles[-1].meaning:
            titles.append(Title(titles[-1].name, None, aspect_of(text)))  # Anna, sum, Ben, sum
        elif folded(text) in written or _is_spelt_out(text):
            titles.append(Title(text, _meaning(text)))
        else:
            titles.append(_of_words(text, written, known, shared))
    return titles


def _meaning(text: str) -> str | None:
    exact = next((each for each in _MEANINGS if says(text, each)), None) or aspect_of(text)
    loose = (each for each in ("note", "totals") if mentions(text, each))
    return exact or next(loose, None)


def _is_spelt_out(text: str) -> bool:
    """A title of ours, or a phrase such as `Grand total`."""
    phrase = folded(text)
    is_phrase = any(phrase in vocabulary(each) for each in (*_MEANINGS, *_ASPECTS))
    return is_phrase or is_stamp(text) or phrase.startswith(TILES_OF)


def _splits(text: str) -> Iterator[tuple[str, str]]:
    """Each way to part a name from a word about its column, whichever comes first."""
    for gap in _GAP.finditer(text[:100]):
        left, right = text[: gap.start()], text[gap.end() :].rstrip(")")
        for name, rest in (left, right), (right, left):
            is_seat = bool(gap[0].strip()) and wind_in(rest) is not None
            if name and (is_seat or aspect_of(rest)):
                yield name, "seat" if is_seat else rest


def _of_words(text: str, written: set[str], known: set[str], shared: Counter[str]) -> Title:
    for name, rest in _splits(text):
        stems = (name.removesuffix(ending) for ending in _GENITIVES)
        stem = next((each for each in stems if each and folded(each) in known), None)
        if (stem or shared[rest] > 1) and (not _meaning(name) or folded(name) in written):
            seat = wind_in(text.replace(name, "", 1).strip(" ():/_,-"))
            aspect = aspect_of(rest) if seat is None else None
            return Title(stem or name.removesuffix("'s"), None, aspect, seat)
    return Title(text, _meaning(text))


def _of_parts(parts: list[str], written: set[str]) -> Title:
    """From a header of several rows."""
    text = " ".join(parts)
    plain = [part for part in parts if not aspect_of(part) and wind_in(part) is None]
    names = [part for part in parts if folded(part) in written and wind_in(part) is None] or plain
    if _is_spelt_out(text) or not names:
        return Title(text, _meaning(text) or _meaning(parts[-1]))
    if not aspect_of(parts[-1]) and wind_in(parts[-1]) is None and _meaning(parts[-1]):
        return Title(parts[-1], _meaning(parts[-1]))  # what is above belongs to its neighbour
    rest = [part for part in parts if part != names[0]]
    if says(names[0], *_MEANINGS) and folded(names[0]) not in written:
        return Title(names[0], _meaning(names[0]))
    seats = [seat for seat in map(wind_in, rest) if seat is not None]
    aspects = [aspect_of(part) or "other" for part in rest if wind_in(part) is None]
    return Title(names[0], None, aspects[-1] if aspects else None, seats[0] if seats else None)
