"""Names that may be one person's, and the other texts that an organiser types."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache
from typing import Final

from spurv.errors import Error
from spurv.sheets.rows import NOT_TEXT
from spurv.sheets.sheet import folded, tidied

LONGEST_TITLE: Final = 60
LONGEST_REASON: Final = 200

_SHORTEST_WITH_TYPO: Final = 5
_PLAIN_LETTERS: Final = str.maketrans({"ø": "o", "æ": "a", "ł": "l", "đ": "d", "ı": "i"})


def checked_text(given: str, longest: int = LONGEST_TITLE, *, needed: bool = True) -> str:
    text = tidied(given)
    if len(text) > longest or NOT_TEXT.search(text):
        raise Error("bad_club_text", text=text, limit=longest)
    if needed and not text:
        raise Error("club_text_missing")
    return text


def are_alike(one: str, other: str) -> bool:
    """As Matti is to "Matti K", "Korhonen, Matti" and Mati, but "Matti K" is not to "Matti L"."""
    shorter, longer = sorted((_words(one), _words(other)), key=len)
    if not shorter or re.findall(r"\d+", one) != re.findall(r"\d+", other):
        return False
    if len(shorter) == 1 and shorter[0] in longer:
        return True
    if len(shorter) > 1 and (_abridges(shorter, longer) or _abridges(shorter, longer[::-1])):
        return True
    initials_differ = len(shorter[-1]) == len(longer[-1]) == 1 and shorter[-1] != longer[-1]
    return not initials_differ and _one_slip_apart("".join(shorter), "".join(longer))


@lru_cache(maxsize=4096)
def _words(name: str) -> tuple[str, ...]:
    letters = unicodedata.normalize("NFKD", folded(name).translate(_PLAIN_LETTERS))
    bare = "".join(each for each in letters if not unicodedata.combining(each))
    return tuple(re.findall(r"\w+", bare))


def _abridges(shorter: tuple[str, ...], longer: tuple[str, ...]) -> bool:
    """Each word of one begins, or is begun by, a word of the other, in order."""
    rest = iter(longer)
    return all(
        any(word.startswith(each) or each.startswith(word) for each in rest) for word in shorter
    )


def _one_slip_apart(one: str, other: str) -> bool:
    if one == other:
        return True
    if max(len(one), len(other)) < _SHORTEST_WITH_TYPO or abs(len(one) - len(other)) > 1:
        return False
    while one[:1] == other[:1]:
        one, other = one[1:], other[1:]
    swapped = one[:2] == other[1::-1] and one[2:] == other[2:]
    return swapped or one[1:] in (other, other[1:]) or one == other[1:]
