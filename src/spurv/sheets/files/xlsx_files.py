"""Cells to and from xlsx."""

from __future__ import annotations

import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import closing
from itertools import islice
from typing import Any, Final

from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.utils.escape import unescape

from spurv.errors import Error
from spurv.sheets.files.grid import MOST_COLUMNS, Cells, Tab, Worksheet

LARGEST_UNPACKED: Final = 30_000_000
MOST_ELEMENTS: Final = 1_000_000
_MOST_OTHER_ELEMENTS: Final = 100_000
"""Styles and the like, which are loaded whole."""
_MOST_TABS: Final = 100
_LAST_ROW: Final = 100_000
_RIGHT_OF_CV: Final = re.compile(rb'<c r="(?:C[W-Z]|[D-Z][A-Z]|[A-Z]{3})\d+"[^<>/]{0,99}>')


def read_xlsx(data: bytes) -> list[Tab]:
    """A hidden tab is given with no rows."""
    try:
        _check_size(data)
        with warnings.catch_warnings(action="ignore"):  # about features that hold no scores
            tabs = _tabs(data, computed=False)
            if any(text.startswith("=") for tab in tabs for row in tab.rows for text in row.texts):
                for tab, computed in zip(tabs, _tabs(data, computed=True), strict=True):
                    _fill_in_values(tab.rows, computed.rows)
            too_wide = _has_far_cells(data)
        return [tab._replace(too_wide=too_wide) for tab in tabs]
    except Error:
        raise
    except Exception:  # a damaged file can fail in openpyxl, zipfile or the XML parser, in any way
        raise Error("not_a_workbook") from None


def write_xlsx(table: Worksheet) -> bytes:
    return write_workbook({"spurv": table})


def write_workbook(tables: Mapping[str, Worksheet]) -> bytes:
    """A tab for each, by its title."""
    book, file = Workbook(write_only=True), io.BytesIO()
    for title, table in tables.items():
        _write_tab(book.create_sheet(title), table)
    book.save(file)
    return file.getvalue()


def _write_tab(tab: Any, table: Worksheet) -> None:
    tab.freeze_panes = "A2"
    for column, cells in enumerate(zip(*table[:200], strict=True), 1):
        widest = max(len(str(cell or "")) for cell in cells)
        tab.column_dimensions[get_column_letter(column)].width = min(max(widest + 3, 8), 50)
    for number, row in enumerate(table):
        tab.append([_cell(tab, value, bold=number == 0) for value in row])


def _cell(tab: Any, value: str | float | None, bold: bool) -> object:
    if not isinstance(value, str):
        return value
    cell = WriteOnlyCell(tab, re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005f_", value))
    cell.data_type = "s"  # never a formula
    if value[0] in "=+-@'":
        cell.quotePrefix = True  # nor after somebody edits it
    if bold:
        cell.font = Font(name="Calibri", size=11, bold=True)
    return cell


def _check_size(data: bytes) -> None:
    """`zipfile` never unpacks more than a part declares."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > LARGEST_UNPACKED:
            raise Error("unpacks_too_large", limit=LARGEST_UNPACKED)
        in_cells = elsewhere = 0
        for part in parts:
            content = archive.read(part)
            elements = content.count(b"<") - content.count(b"</")
            if re.search("worksheets/[^/]*$|sharedStrings|calcChain|media/", part.filename):
                in_cells += elements
            else:
                elsewhere += elements
        for count, limit in (in_cells, MOST_ELEMENTS), (elsewhere, _MOST_OTHER_ELEMENTS):
            if count > limit:
                raise Error("too_many_elements", limit=limit)


def _has_far_cells(data: bytes) -> bool:
    """Loading them would let one cell in each row cost as much as 16,000."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        tabs = (name for name in archive.namelist() if "worksheets/" in name)
        return any(_RIGHT_OF_CV.search(archive.read(name)) for name in tabs)


def _tabs(data: bytes, computed: bool) -> list[Tab]:
    opened = load_workbook(io.BytesIO(data), read_only=True, data_only=computed, keep_links=False)
    with closing(opened) as book:
        tabs = []
        for at, tab in enumerate(book.worksheets):
            is_read = tab.sheet_state == "visible" and at < _MOST_TABS
            rows = list(_rows(tab)) if is_read else []
            tabs.append(Tab(tab.title, rows, hidden=not is_read))
        return tabs


def _rows(tab: Any) -> Iterator[Cells]:
    tab.reset_dimensions()  # some programs state them wrongly
    rows = tab.iter_rows(max_col=MOST_COLUMNS, values_only=True)
    for number, values in enumerate(islice(rows, _LAST_ROW), 1):
        if values.count(None) < len(values):
            texts = ["" if value is None else _text(value) for value in values]
            while texts and not texts[-1]:
                texts.pop()
            if texts:
                yield Cells(number, texts)
    if next(rows, None) is not None:
        raise Error("too_many_rows", limit=_LAST_ROW)


def _text(value: object) -> str:
    if isinstance(value, float):
        # No more digits than a spreadsheet shows; and never three decimals, which look like 1,000.
        text = f"{value:.15g}"
        return f"{text}0" if re.search(r"\.\d{3}$", text) else text
    if hasattr(value, "ref"):  # an array formula
        return str(getattr(value, "text", None) or "=")
    return unescape(str(value)).strip()


def _fill_in_values(written: list[Cells], computed: list[Cells]) -> None:
    """A formula stays as it is in a file that no spreadsheet has computed."""
    values = {row.number: row for row in computed}
    rows = [(row, values.get(row.number, Cells(0, []))) for row in written]
    formulas = [
        (row, column, saved.at(column))
        for row, saved in rows
        for column, text in enumerate(row.texts)
        if text.startswith("=") and saved.at(column) != text
    ]
    if any(value for _, _, value in formulas):
        for row, column, value in formulas:
            row.texts[column] = value
