"""What the text of a cell means."""

from __future__ import annotations

import re
from decimal import Decimal
from functools import cache, lru_cache
from typing import Final

from spurv.errors import Error
from spurv.rules.link import link_of_rules, rules_from_link
from spurv.rules.rules import Rules
from spurv.scoring.win import ALL_FLAGS
from spurv.sheets.rows import LONG, SHORT, PlayerScore
from spurv.sheets.sheet import DASHES, VERSION, check_version, folded, tidied
from spurv.text.words import LANGUAGES, Words
from spurv.tiles.winds import WIND_LETTERS

TILES_OF: Final = "tiles of "
"""Starts the title of a column that holds a player's tiles."""

_CALLED: Final = "dealt_ready"
_CLAIMED: Final = "claimed="
_NO_KONG: Final = "none"
_PLAIN: Final = re.compile(r"\d{1,18}(?:[.,]\d{0,18})?(?:e[+-]?\d{1,2})?", re.IGNORECASE)
_GROUPED: Final = re.compile(r"[1-9]\d{0,2}([ '’.,])\d{3}(?:\1\d{3}){0,4}(?:(?!\1)[.,]\d{1,18})?")
_EITHER_WAY: Final = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_WIDE_SIGNS: Final = str.maketrans("－＋", "-+")
_STAMP: Final = re.compile(r"spurv (\d{1,9}) (\w+)((?: \S+=\S+)*)")


@cache
def vocabulary(meaning: str) -> frozenset[str]:
    """What people write for something, in any of the languages."""
    lists = (Words(language)(f"sheet-spellings.{meaning}") for language in LANGUAGES)
    return frozenset(folded(word) for words in lists for word in words.split(","))


@lru_cache(maxsize=1024)
def keyword(text: str) -> str:
    """A title or a label without its decoration: `Winner:`, `Note (optional)`, `Notes 2`."""
    return re.sub(r" ?\(.*\)$| ?\d+$", "", folded(text[:100])).strip(" :.*?!'_")


def says(text: str, *meanings: str) -> bool:
    return any(keyword(text[:100]) in vocabulary(meaning) for meaning in meanings)


def wind_in(text: str) -> int | None:
    """From 0 for East."""
    return next((at for at, wind in enumerate(WIND_LETTERS) if says(text, f"wind.{wind}")), None)


def is_dash(text: str) -> bool:
    return bool(text) and not text.removeprefix("'").strip(DASHES)


def is_nobody(text: str) -> bool:
    return not text or is_dash(text) or text == "0" or says(text, "nobody")


def mentions(text: str, meaning: str) -> bool:
    """`Grand total` mentions the totals."""
    return not vocabulary(meaning).isdisjoint(re.findall(r"\w+", folded(text[:100])))


def number_in(text: str) -> Decimal | None:
    """`42`, `42,0`, `1 000` and the like. `1,000` is taken for 1: see `amount_in`."""
    if len(text) < 10 and text.isdecimal():
        return Decimal(text)
    sign, digits = _signed(text)
    if grouped := not _EITHER_WAY.fullmatch(digits) and _GROUPED.fullmatch(digits):
        digits = digits.replace(grouped[1], "")
    return sign * Decimal(digits.replace(",", ".")) if _PLAIN.fullmatch(digits) else None


def amount_in(text: str) -> int | None:
    """None for an empty cell. A dash is nought, as accountants write it."""
    if not text or is_dash(text):
        return 0 if text else None
    if text.isdecimal() and len(text) < 10:
        return int(text)
    number = number_in(text)
    if number is None:
        raise Error("formula_without_value" if text[0] == "=" else "not_a_score", text=text)
    if _EITHER_WAY.fullmatch(_signed(text)[1]):
        raise Error("ambiguous_number", text=text, whole=re.sub(r"[.,]", "", text))
    if number != int(number):
        raise Error("score_not_whole", text=text)
    return int(number)


def _signed(text: str) -> tuple[int, str]:
    """Spreadsheets keep a number as text by `'42` or `="42"`, and accountants write -42 `(42)`."""
    bare = tidied(text[:100]).removeprefix("'").removeprefix("=").strip('"').translate(_WIDE_SIGNS)
    if bare[:1].isdigit() and bare[-1] in DASHES and bare[-2] not in ",.":  # `42,-` is 42 kroner
        return -1, bare[:-1].rstrip()
    if bare[:1] == "(" and bare[-1:] == ")":
        return -1, bare[1:-1].strip()
    if bare[:1] in DASHES:
        return -1, bare[1:].lstrip()
    return 1, bare.removeprefix("+").lstrip()


def tiles_text(entry: PlayerScore) -> str:
    """As in `789s3456p [888m] [444z] + 3p discard last`, `111m short` or `long`."""
    parts = [] if entry.hand is None else [str(entry.hand)]
    if entry.win is not None:
        flags = [flag for flag in ALL_FLAGS if getattr(entry.win, flag)]
        parts += ["+", str(entry.win.tile), entry.win.source, *flags]
    if entry.dealt_ready:
        parts.append(_CALLED)
    if entry.claimed_kongs is not None:
        parts.append(_CLAIMED + (entry.claimed_kongs or _NO_KONG))
    return " ".join([*parts, entry.size] if entry.size else parts)


def entry_in(tiles: str, score: int | None, name: str, rules: Rules) -> PlayerScore:
    """The tiles, where there are any, and else the score."""
    parts = folded(tiles).split()
    size = parts.pop() if parts and parts[-1] in (SHORT, LONG) else None
    if not parts:
        return PlayerScore.from_json({"score": score, "size": size}, name, rules)
    facts: dict[str, object] = {"size": size}
    if claimed := [part for part in parts if part.startswith(_CLAIMED)]:
        parts.remove(claimed[0])
        facts["claimed_kongs"] = claimed[0].removeprefix(_CLAIMED).replace(_NO_KONG, "")
    if _CALLED in parts and "+" not in "".join(parts):
        parts.remove(_CALLED)
        facts["dealt_ready"] = True
    hand, plus, circumstances = " ".join(parts).partition("+")
    win = None
    if plus:
        tile, source, *flags = [*circumstances.split(), "", ""]
        win = {"tile": tile, "from": source, **dict.fromkeys(filter(None, flags), True)}
    return PlayerScore.from_json({"hand": hand, "win": win, **facts}, name, rules)


def stamp_text(rules: Rules) -> str:
    """The title that carries the format's version and the rules: `spurv 1 classical limit=1000`."""
    return f"spurv {VERSION} {link_of_rules(rules).replace(',', ' ')}"


def is_stamp(title: str) -> bool:
    return re.match(r"spurv \d+ \w", folded(title[:100])) is not None


def rules_in(stamp: str) -> Rules:
    text = folded(stamp)
    check_version(int(text.split()[1][:9]))
    parts = _STAMP.fullmatch(text)
    if parts is None:
        raise Error("bad_stamp", text=stamp)
    return rules_from_link(",".join([parts[2], *parts[3].split()]))
