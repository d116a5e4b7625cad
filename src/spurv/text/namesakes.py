"""Tells people of one name apart."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from itertools import count


def told_apart(names: Sequence[str]) -> list[str]:
    """The first Anna keeps her name, and the next is "Anna (2)". An empty name stays empty."""
    typed, used, shown = set(map(_looks, names)), set[str](), []
    for name in names:
        if name and _looks(name) in used:
            numbered = (f"{name} ({number})" for number in count(2))
            name = next(each for each in numbered if _looks(each) not in typed | used)
        used.add(_looks(name))
        shown.append(name)
    return shown


def _looks(name: str) -> str:
    letters = unicodedata.normalize("NFKC", name).casefold()
    return "".join(each for each in letters if unicodedata.category(each) not in ("Cf", "Zs"))
