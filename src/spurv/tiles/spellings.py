"""Tiles as they are written elsewhere: Unicode's pictures, Chinese names, and other notations."""

from __future__ import annotations

import re
import unicodedata
from typing import Final

from spurv.errors import NotationError

USUAL_FLOWERS: Final = ("plum", "bamboo", "chrysanthemum", "orchid")
"""The order in which flowers are numbered where no rules are given."""

PICTURES: Final = "🀇🀈🀉🀊🀋🀌🀍🀎🀏🀙🀚🀛🀜🀝🀞🀟🀠🀡🀐🀑🀒🀓🀔🀕🀖🀗🀘🀀🀁🀂🀃🀆🀅🀄🀢🀤🀥🀣🀦🀧🀨🀩"
"""In the order of the kinds."""
_FLOWERS: Final = dict(zip(USUAL_FLOWERS, "🀢🀤🀥🀣", strict=True))

_NUMERALS: Final = (
    "一壹幺么",
    "二貳贰兩两",
    "三參叁参",
    "四肆",
    "五伍",
    "六陸陆",
    "七柒",
    "八捌",
    "九玖",
)
_RANKS: Final = {numeral: rank for rank, forms in enumerate(_NUMERALS) for numeral in forms}
_SUITS: Final = dict(zip("萬万筒餅饼索條条", "mmpppsss", strict=True))
_NAMES: Final = {
    name: picture
    for picture, names in {
        "🀐": "幺雞 幺鸡 么雞 么鸡",
        "🀀": "東風 东风 東 东",
        "🀁": "南風 南风 南",
        "🀂": "西風 西风 西",
        "🀃": "北風 北风 北",
        "🀆": "白板 白",
        "🀅": "發財 发财 青發 青发 綠發 绿发 發 发 発",
        "🀄": "紅中 红中 中",
        "🀢": "梅",
        "🀣": "蘭 兰",
        "🀤": "竹",
        "🀥": "菊",
        "🀦": "春",
        "🀧": "夏",
        "🀨": "秋",
        "🀩": "冬",
    }.items()
    for name in names.split()
}
# These are compiled when first needed, which for most programs is never.
_NAMED: Final = "|".join(_NAMES)
_NUMBERED: Final = f"([{''.join(_RANKS)}]+|[0-9]+)([{''.join(_SUITS)}])子?"
_INVISIBLE: Final = "[\ufe0e\ufe0f\ufeff\u200b-\u200d]"

# A suit's letter before its number, as in B3. Then Kajongg's two letters a tile, as in WeWeWe or
# fe, which would pass for our honours. `ww` and `[wwww]` are ours alone.
_OTHER_NOTATION: Final = (
    r"(?<![A-Za-z0-9])"
    r"(?:[A-Za-z][0-9]+|(?!ww\b|wwww[\])])R?(?:[SBCsbc][1-9]|[WFYwfy][eswn]|[Dd][bgr])+)"
    r"(?![A-Za-z0-9])"
)


def plainly(text: str, flowers: tuple[str, ...]) -> str:
    """The text in ASCII and `PICTURES`, with each flower as the usual one of its number."""
    for character in text:
        if unicodedata.category(character) == "No":  # ① is a circle in Japan, not just a 1
            raise NotationError("unknown_character", character=character, text=text)
    plain = re.sub(_INVISIBLE, "", unicodedata.normalize("NFKC", text)).replace("、", ",")
    plain = re.sub(_NAMED, _named, re.sub(_NUMBERED, _numbered, plain))
    in_order = "".join([_FLOWERS[flower] for flower in flowers])
    return plain.translate(str.maketrans(in_order, "".join(_FLOWERS.values())))


def refuse_other_notations(plain: str, text: str) -> None:
    found = re.search(_OTHER_NOTATION, plain)
    if found:
        raise NotationError("other_notation", tiles=found[0], text=text)


def _named(found: re.Match[str]) -> str:
    return _NAMES[found[0]]


def _numbered(found: re.Match[str]) -> str:
    numbers, suit = found[1], _SUITS[found[2]]
    if numbers.isascii():
        return numbers + suit
    return "".join([PICTURES[9 * "mps".index(suit) + _RANKS[numeral]] for numeral in numbers])
