"""Reads what people type, and writes the one spelling that spurv prints."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Final

from spurv.errors import NotationError
from spurv.tiles.kinds import FIRST_BONUS, FIRST_WIND
from spurv.tiles.spellings import PICTURES, USUAL_FLOWERS, plainly, refuse_other_notations

LONGEST_NOTATION: Final = 1000

_SUITS: Final = {
    "m": range(9),
    "p": range(9, 18),
    "s": range(18, FIRST_WIND),
    "z": range(FIRST_WIND, FIRST_BONUS),
    "f": range(FIRST_BONUS, FIRST_BONUS + 8),
}
NAMES: Final = tuple(
    f"{number + 1}{suit}" for suit, kinds in _SUITS.items() for number in range(len(kinds))
)

_SINGLE_CHARACTERS: Final = {picture: kind for kind, picture in enumerate(PICTURES)} | {
    letter: FIRST_WIND + offset for offset, letter in enumerate("eswnpfc")
}

# Lone digits may be spaced, as in "1, 2, 3m". In "123 456p" a suit was more likely forgotten.
_TOKEN: Final = re.compile(r"((?:[0-9][\s,]+)+[0-9](?![0-9])|[0-9]+)([a-z]?)|([^\s,])")
_CLOSERS: Final = {"[": "]", "(": ")"}


def spell(kinds: Iterable[int]) -> str:
    """`123m55z` for those five kinds, in the order given."""
    text = ""
    for kind in kinds:
        name = NAMES[kind]
        text = text.removesuffix(name[1]) + name
    return text


def read_kinds(text: str, flowers: tuple[str, ...] = USUAL_FLOWERS) -> list[int]:
    """The tiles of a text without melds, in the order written."""
    # The kong in an action comes in lower case, and is not Kajongg's pair of West.
    loose, bracketed = read_parts("WWWW" if text == "wwww" else text, flowers)
    if bracketed:
        raise NotationError("meld_among_tiles", text=text)
    return loose


def read_parts(
    text: str, flowers: tuple[str, ...] = USUAL_FLOWERS
) -> tuple[list[int], list[tuple[str, list[int]]]]:
    """The tiles outside brackets, and each opening bracket with the tiles inside it."""
    if len(text) > LONGEST_NOTATION:
        raise NotationError("notation_too_long", limit=LONGEST_NOTATION)
    loose: list[int] = []
    bracketed: list[tuple[str, list[int]]] = []
    kinds, closer = loose, ""
    plain, has_letters = text if text.isascii() else plainly(text, flowers), False
    for digits, suit, sign in _TOKEN.findall(plain.lower()):
        if not digits and not has_letters and sign.isalpha():
            has_letters = True
            refuse_other_notations(plain, text)
        if digits:
            kinds.extend(_numbered(digits, suit, text))
        elif sign in _SINGLE_CHARACTERS:
            kinds.append(_SINGLE_CHARACTERS[sign])
        elif sign in _CLOSERS and not closer:
            kinds, closer = [], _CLOSERS[sign]
            bracketed.append((sign, kinds))
        elif sign == closer:
            kinds, closer = loose, ""
        elif sign in "[]()":
            raise NotationError("stray_bracket", bracket=sign, text=text)
        else:
            raise NotationError("unknown_character", character=sign, text=text)
    if closer:
        raise NotationError("unclosed_bracket", bracket=closer, text=text)
    return loose, bracketed


def _numbered(digits: str, suit: str, text: str) -> list[int]:
    if not suit:
        raise NotationError("missing_suit", digits=digits, text=text)
    numbers = [int(digit) for digit in digits if digit.isdigit()]
    if suit not in _SUITS:
        raise NotationError("unknown_suit", tiles=digits + suit, suit=suit, text=text)
    kinds = _SUITS[suit]
    for number in numbers:
        if not 1 <= number <= len(kinds):
            raise NotationError(
                "no_such_tile", tile=f"{number}{suit}", text=text, suit=suit, last=len(kinds)
            )
    return [kinds[number - 1] for number in numbers]
