"""Cells to and from CSV."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Final

from spurv.errors import Error
from spurv.files import decode
from spurv.sheets.files.grid import MOST_COLUMNS, MOST_ROWS, Cells, Tab, Worksheet
from spurv.sheets.files.headers import HEADER_WITHIN, first_titles, has_numbers, names_winner

_SEPARATORS: Final = ",;\t|"
_SEARCHED: Final = 200_000
_END: Final = "\ud800"
"""No decoded text holds it. It is read as a last row, unless an open quote swallows it."""

# A spreadsheet would run these as formulas. Apostrophes count too, so that the guard comes off.
_FORMULA: Final = re.compile(r"'*[=+\-@]")


def read_csv(data: bytes) -> Tab:
    text = decode(data).replace("\0", "")
    separator = max(_SEPARATORS, key=lambda each: _fit(text[:_SEARCHED], each))
    rows = list(islice(_rows(text, separator), MOST_ROWS + HEADER_WITHIN + 1))
    too_wide = any(len(row.texts) > MOST_COLUMNS for row in rows)
    for row in rows:
        del row.texts[MOST_COLUMNS:]
    return Tab("", rows, commas=separator == ",", too_wide=too_wide)


def write_csv(table: Worksheet, separator: str) -> bytes:
    file = io.StringIO()
    rows = ([_written(cell, separator) for cell in row] for row in table)
    csv.writer(file, delimiter=separator).writerows(rows)
    text = file.getvalue()
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")  # Excel needs the mark


def _fit(text: str, separator: str) -> tuple[int, ...]:
    """Best is the first header that names a winner; then the most rows of numbers."""
    rows: list[Cells] = []
    with suppress(Error):
        rows.extend(islice(_rows(text, separator), HEADER_WITHIN))
    header = next(filter(names_winner, rows), None)
    if header is not None:
        return 1, -header.number, len(header.texts)
    return 0, first_titles(rows) is not None, sum(map(has_numbers, rows))


def _rows(text: str, separator: str) -> Iterator[Cells]:
    reader = csv.reader(
        chain(io.StringIO(text), [_END]), delimiter=separator, skipinitialspace=True
    )
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                raise Error("unclosed_quote").at(row=number)
            beyond = "".join(cells[MOST_COLUMNS:]).strip()
            texts = list(map(_unguarded, cells[:MOST_COLUMNS])) + ([beyond] if beyond else [])
            if any(texts):
                yield Cells(number, texts)
    except csv.Error:  # a cell without end
        raise Error("unclosed_quote").at(row=number + 1) from None


def _written(cell: str | float | None, separator: str) -> str | int | None:
    if isinstance(cell, float):  # where semicolons part the cells, commas mark the decimals
        return str(cell).removesuffix(".0").replace(".", "," if separator == ";" else ".")
    return f"'{cell}" if isinstance(cell, str) and cell != "-" and _FORMULA.match(cell) else cell


def _unguarded(cell: str) -> str:
    text = cell.strip()
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
