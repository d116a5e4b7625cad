"""A file's cells as text, whatever its format."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, NamedTuple

from spurv.errors import Error
from spurv.sheets.sheet import MOST_HANDS

MOST_COLUMNS: Final = 100
MOST_ROWS: Final = MOST_HANDS + 5000
SAMPLE: Final = 500
"""How many rows are looked at to tell what a column is."""

Worksheet = list[list[str | float | None]]
"""Cells to write, by row."""


class Cells(NamedTuple):
    """A row that is not empty."""

    number: int
    """From 1, as a spreadsheet numbers it."""
    texts: list[str]

    def at(self, column: int | None) -> str:
        return self.texts[column] if column is not None and column < len(self.texts) else ""


class Tab(NamedTuple):
    """A worksheet, or all of a CSV file."""

    name: str
    rows: list[Cells]
    commas: bool = False
    """Commas part the cells, so a decimal comma may have cut one in two."""
    too_wide: bool = False
    """There are cells beyond `MOST_COLUMNS`."""
    hidden: bool = False


class Grid(NamedTuple):
    """A tab with a row for each hand. One that had a column for each has been turned."""

    above: list[Cells]
    headers: list[Cells]
    body: list[Cells]
    titles: list[list[str]]
    """Each column's title, in a part from each row of the header."""
    commas: bool = False
    turned_from: Sequence[int] = ()
    """The numbers of the file's rows, if they are the columns here."""

    def title(self, column: int) -> str:
        return " ".join(self.titles[column]) if column < len(self.titles) else ""

    def column_label(self, column: int) -> str:
        return str(self.turned_from[column]) if self.turned_from else letters(column)

    def row_label(self, row: Cells) -> str:
        return letters(row.number - 1) if self.turned_from else str(row.number)

    def where(self, row: Cells | None, column: int | None = None) -> dict[str, object]:
        """A place as the file has it. A column is named with its title."""
        down: object = None if row is None else row.number
        across = None if column is None else self.column_label(column)
        if column is not None and (title := self.title(column)[:50]):
            across = f"{across} ({title})"
        if self.turned_from:
            down, across = across, None if row is None else self.row_label(row)
        return {name: at for name, at in (("row", down), ("column", across)) if at is not None}

    def place(self, error: Error, row: Cells | None, column: int | None = None) -> Error:
        return error.at(**self.where(row, column))


def letters(column: int) -> str:
    tens, ones = divmod(column, 26)
    return (chr(64 + tens) if tens else "") + chr(65 + ones)
