"""Cells to and from CSV."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain
from typing import Final

from spurv.errors import Error
from spurv.files import decode
from spurv.sheets.files.grid import MOST_COLUMNS, Cells, Grid, Table, body_of, header_among

_SEPARATORS: Final = ",;\t|"
_SEARCHED: Final = 200_000
_END: Final = "\ud800"
"""No decoded text holds it. It is read as a last row, unless an open quote swallows it."""

# A spreadsheet would run these as formulas. Apostrophes count too, so that the guard comes off.
_FORMULA: Final = re.compile(r"'*[=+\-@]")


def read_csv(data: bytes) -> Grid:
    text = decode(data).replace("\0", "")
    headers = {each: _header(text[:_SEARCHED], each) for each in _SEPARATORS}
    found = [(row.number, -len(row.texts), each) for each, row in headers.items() if row]
    separator = min(found)[2] if found else ","
    rows = _rows(text if found else text[:_SEARCHED], separator)
    header = header_among(rows)
    if header is None:
        raise Error("no_header")
    return Grid(header, body_of(rows), commas=separator == ",")


def write_csv(table: Table) -> bytes:
    file = io.StringIO()
    csv.writer(file).writerows([map(_guarded, row) for row in table])
    text = file.getvalue()
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")  # Excel needs the mark


def _header(text: str, separator: str) -> Cells | None:
    try:
        return header_among(_rows(text, separator))
    except Error:
        return None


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
            if any(cells) and any(texts := list(map(_unguarded, cells[:MOST_COLUMNS]))):
                yield Cells(number, texts)
    except csv.Error:  # a cell without end
        raise Error("unclosed_quote").at(row=number + 1) from None


def _guarded(cell: str | int | None) -> str | int | None:
    return f"'{cell}" if isinstance(cell, str) and cell != "-" and _FORMULA.match(cell) else cell


def _unguarded(cell: str) -> str:
    text = cell.strip()
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
