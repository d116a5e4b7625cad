"""A file's cells as text, whatever its format."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Final, NamedTuple

from spurv.errors import Error
from spurv.sheets.files.cells import keyword, vocabulary
from spurv.sheets.sheet import MOST_HANDS

MOST_COLUMNS: Final = 100
HEADER_WITHIN: Final = 100
"""How many rows with text, such as titles, are searched for the header."""
_MOST_ROWS: Final = MOST_HANDS + 5000

Table = list[list[str | int | None]]
"""Cells to write, by row."""


class Cells(NamedTuple):
    """A row that is not empty."""

    number: int
    """From 1, as a spreadsheet numbers it."""
    texts: list[str]

    def at(self, column: int | None) -> str:
        return self.texts[column] if column is not None and column < len(self.texts) else ""


class Grid(NamedTuple):
    header: Cells
    body: list[Cells]
    commas: bool = False
    """Commas part the cells, so a decimal comma may have cut one in two."""

    def place(self, error: Error, row: Cells, column: int | None = None) -> Error:
        """The error, at a cell. A column is named by its letter and its title."""
        if column is None:
            return error.at(row=row.number)
        tens, ones = divmod(column, 26)
        letter = (chr(64 + tens) if tens else "") + chr(65 + ones)
        title = self.header.at(column)[:50]
        return error.at(row=row.number, column=f"{letter} ({title})" if title else letter)


def header_among(rows: Iterator[Cells]) -> Cells | None:
    """Passes over the titles, and leaves `rows` at the first hand."""
    for row in islice(rows, HEADER_WITHIN):
        titles = [text for text in row.texts if text]
        if len(titles) >= 3 and not vocabulary("winner").isdisjoint(map(keyword, titles)):
            return row
    return None


def body_of(rows: Iterable[Cells]) -> list[Cells]:
    body = list(islice(rows, _MOST_ROWS + 1))
    if len(body) > _MOST_ROWS:
        raise Error("too_many_hands", limit=MOST_HANDS)
    return body
