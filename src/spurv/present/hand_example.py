"""Makes a special hand's `tiles` from one example, and from what may vary in it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import groupby
from typing import Final, NamedTuple

from spurv.rules.layouts import Group, is_set
from spurv.tiles.kinds import DRAGONS, FIRST_WIND, MAJORS, has

AS_SHOWN: Final = "as_shown"
_HONOUR_LETTERS: Final = "ESWNPFC"
_ALIKE: Final = {1: "tile", 2: "pair", 3: "pung", 4: "kong"}


class Part(NamedTuple):
    group: Group
    choices: tuple[str, ...]
    """What may stand in its place. The first is `AS_SHOWN`."""
    chosen: str


class Definition(NamedTuple):
    tiles: str
    parts: list[Part]
    switches: list[str]
    """Those that make a difference to this example."""


def define(tapped: Sequence[Group], vary: Sequence[str], switches: Collection[str]) -> Definition:
    """`vary` has a choice for each part, and one that the part lacks counts as `AS_SHOWN`.

    The switches are `suits` (any suits), `numbers` (they may slide together), `four_alike` (may
    be two pairs) and `apart` (single tiles are not gathered into groups).
    """
    loose = tuple(sorted(group[0] for group in tapped if len(group) == 1))
    gathered = _gathered(loose)
    groups = [group for group in tapped if len(group) > 1]
    groups += gathered if gathered and "apart" not in switches else [(kind,) for kind in loose]
    suits = list(dict.fromkeys(kind // 9 for g in groups for kind in g if kind < FIRST_WIND))
    letters = {
        suit: "abc"[at] if "suits" in switches else "mps"[suit] for at, suit in enumerate(suits)
    }
    parts = []
    for at, group in enumerate(groups):
        choices = (AS_SHOWN, *_phrases(group, letters))
        chosen = vary[at] if at < len(vary) and vary[at] in choices else AS_SHOWN
        parts.append(Part(group, choices, chosen))
    offered = {
        "suits": bool(suits),
        "numbers": _may_slide([part.group for part in parts if part.chosen == AS_SHOWN]),
        "four_alike": _has_free_pairs(parts),
        "apart": bool(gathered),
    }
    slides = offered["numbers"] and "numbers" in switches
    different = offered["four_alike"] and "four_alike" not in switches
    tiles = _spelled(parts, letters, slides, different)
    return Definition(tiles, parts, [name for name in offered if offered[name]])


def shape_of(group: Group) -> str:
    if len(set(group)) == 1:
        return _ALIKE[len(group)]
    return "chow" if is_set(group) else "knitted"


def _gathered(loose: Group) -> list[Group] | None:
    """Single tiles as pairs, as sets and a pair, as one number in several suits, or by kind."""
    if len(loose) > 6 and loose[::2] == loose[1::2]:
        return [(kind, kind) for kind in loose[::2]]
    return _sets(loose, len(loose) % 3 == 2) or _knitted(loose) or _alike(loose)


def _alike(tiles: Group) -> list[Group] | None:
    """Four alike stay single, since they are no kong."""
    groups: list[Group] = []
    for kind, copies in Counter(tiles).items():
        groups += [(kind,) * copies] if copies < 4 else [(kind,)] * copies
    return groups if len(groups) < len(tiles) else None


def _sets(tiles: Group, with_pair: bool) -> list[Group] | None:
    if not tiles:
        return []
    first = tiles[0]
    for group in (first,) * 3, (first, first + 1, first + 2), (first,) * 2:
        is_pair = len(group) == 2
        if (with_pair if is_pair else is_set(group)) and Counter(group) <= Counter(tiles):
            left = tuple((Counter(tiles) - Counter(group)).elements())
            if (rest := _sets(left, with_pair and not is_pair)) is not None:
                return [group, *rest]
    return None


def _knitted(tiles: Group) -> list[Group] | None:
    left, groups = Counter(tiles), []
    while left:
        number = min(kind % 9 for kind in left)
        groups.append(tuple(kind for kind in range(number, FIRST_WIND, 9) if kind in left))
        if len(groups[-1]) < 2:
            return None
        left -= Counter(groups[-1])
    return groups


def _phrases(group: Group, letters: dict[int, str]) -> dict[str, str]:
    """Each choice for a group, as a definition writes it. The group itself fits them all."""
    shape, kind = shape_of(group), group[0]
    if shape == "knitted":
        return {"number": " ".join(f"1{letters[each // 9]}" for each in group) + " in any number"}
    suit = letters.get(kind // 9)
    if suit:
        sorts = {"suit": suit}
        if len(letters) == 2:
            sorts["two_suits"] = " and ".join(letters.values())
        if shape != "chow":
            sorts["suit_or_honours"] = f"{suit} and honours"
    else:
        sort = "dragons" if has(DRAGONS, kind) else "winds"
        sorts = {sort: sort, "honours": "honours"}
    if shape != "chow" and has(MAJORS, kind):
        sorts |= {"terminals": "terminals", "majors": "majors"} if suit else {"majors": "majors"}
    phrases = {choice: f"{shape} of {sort}" for choice, sort in sorts.items()} | {"any": shape}
    if len(group) >= 3:
        phrases |= {"set_of_suit": f"set of {suit}", "set": "set"} if suit else {"set": "set"}
    return phrases


def _may_slide(groups: list[Group]) -> bool:
    """A definition cannot slide a kong, nor numbers that reach from 1 to 9."""
    suited = [group for group in groups if group[0] < FIRST_WIND]
    numbers = {kind % 9 for group in suited for kind in group}
    return bool(numbers) and not {0, 8} <= numbers and all(len(group) < 4 for group in suited)


def _has_free_pairs(parts: list[Part]) -> bool:
    """Among several pairs, and not where the example itself uses their tiles again."""
    pairs = [part for part in parts if shape_of(part.group) == "pair"]
    free = [part.group[0] for part in pairs if part.chosen != AS_SHOWN]
    copies = Counter(kind for part in parts for kind in part.group)
    return len(pairs) > 1 and bool(free) and all(copies[kind] == 2 for kind in free)


def _spelled(parts: list[Part], letters: dict[int, str], slides: bool, different: bool) -> str:
    shown = [part.group for part in parts if part.chosen == AS_SHOWN]
    singles = sorted(group[0] for group in shown if len(group) == 1)
    words = [group for group in shown if len(group) in (2, 3)]
    words += [tuple(kinds) for _, kinds in groupby(singles, lambda kind: kind // 9)]
    written = " ".join(_word(word, letters) for word in words) + " in any number" * slides
    free = Counter(f"kong of {_word(group[:1], letters)}" for group in shown if len(group) == 4)
    free.update(_phrases(group, letters)[to] for group, _, to in parts if to != AS_SHOWN)
    counted = (_counted(phrase, times, different) for phrase, times in free.items())
    return ", ".join(filter(None, [written, *counted]))


def _word(group: Group, letters: dict[int, str]) -> str:
    if group[0] >= FIRST_WIND:
        return "".join(_HONOUR_LETTERS[kind - FIRST_WIND] for kind in group)
    return " ".join(
        "".join(str(kind % 9 + 1) for kind in kinds) + letters[suit]
        for suit, kinds in groupby(group, lambda kind: kind // 9)
    )


def _counted(phrase: str, times: int, different: bool) -> str:
    if phrase[0].isdigit():
        return f"{times} x {phrase}" if times > 1 else phrase
    shape, _, sort = phrase.partition(" ")
    marked = "different " * (different and shape == "pair") + shape
    return f"{times} {marked}s {sort}".strip() if times > 1 else f"{marked} {sort}".strip()
