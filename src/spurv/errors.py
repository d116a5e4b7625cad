"""Refusals. Each is a code with values, so that any language can word it."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping
from typing import Any, Self

_LONGEST_VALUE = 200
_GROUPED_SIZES = range(10_000, 10**21)
# The placeholders whose numbers are no quantities. Pages are sent the same.
_LABELS = {"hand", "id", "name", "number", "player", "port", "seed", "status", "version", "year"}
_PLACES = {"column", "first", "last", "line", "row"}
_QUOTED = {"expected", "found", "known", "text", "value"}
NEVER_GROUPED = _LABELS | _PLACES | _QUOTED

english_templates: Callable[[], Mapping[str, str]] = dict
"""The words belong to a higher layer, so `spurv/__init__.py` sets this."""


class Error(ValueError):
    """Input that spurv refuses. `str()` gives the cause and the place, in English."""

    def __init__(self, code: str, /, **values: object) -> None:
        super().__init__(code)
        self.code = code
        self.values = values
        self.place: dict[str, object] = {}

    def at(self, **place: object) -> Self:
        """Adds where it happened: a `file`, `line`, `row`, `column` or `field`."""
        self.place = {name: at for name, at in place.items() if at is not None} | self.place
        return self

    def worded(self, templates: Mapping[str, str]) -> str:
        return word_error(self, templates, "{:,}".format)

    def __str__(self) -> str:
        return self.worded(english_templates())


class NotationError(Error):
    """Text that spells no tile, hand or action."""


class IllegalAction(Error):
    """A well-formed action that the player may not take now."""


def word_error(error: Error, templates: Mapping[str, str], grouped: Callable[[int], str]) -> str:
    values = {name: _shown(value) for name, value in error.values.items()}
    cause = templates[error.code].format_map(values | grouped_quantities(error.values, grouped))
    place = [templates[f"at_{name}"].format(_shown(at)) for name, at in error.place.items()]
    return f"{', '.join(place)}: {cause}" if place else cause


def grouped_quantities(
    values: Mapping[str, object], grouped: Callable[[int], str]
) -> dict[str, str]:
    """Those of a sentence's values that are quantities of five digits or more, in groups."""
    return {
        name: grouped(value)
        for name, value in values.items()
        if type(value) is int and abs(value) in _GROUPED_SIZES and name not in NEVER_GROUPED
    }


def printable(text: str) -> str:
    """The text with its control characters spelled out, so that it cannot drive a terminal."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def whole_number(value: Any) -> int | None:
    """The value, if it is an integer of Python's or NumPy's. True and False are not."""
    try:
        return None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        return None


def as_text(value: object) -> str:
    """`str`, for any value that a caller may give."""
    try:
        return str(value)
    except (ValueError, RecursionError):  # the longest numbers, and the deepest lists
        return "…"


def _shown(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(_shown(item) for item in value)
    text = as_text(value)
    if len(text) > _LONGEST_VALUE:
        text = f"{text[: _LONGEST_VALUE // 2]}…{text[-_LONGEST_VALUE // 2 :]}"
    return printable(text)
