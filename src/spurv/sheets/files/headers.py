"""Finds the header, which may take several rows or run down the first column."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Final

from spurv.errors import Error
from spurv.sheets.files.cells import is_stamp, number_in, says, wind_in
from spurv.sheets.files.grid import MOST_COLUMNS, MOST_ROWS, Cells, Grid, Tab
from spurv.sheets.files.titles import aspect_of
from spurv.sheets.sheet import MOST_HANDS

HEADER_WITHIN: Final = 100
"""How many rows with text, such as titles, are searched for the header."""
_TALLEST: Final = 4


def grids_of(tab: Tab, players_in: str | None = None) -> list[Grid]:
    """The ways to read a tab, the likelier first."""
    plain = None if players_in == "rows" else _grid(tab.rows, tab.commas)
    if plain and any(map(is_stamp, plain.headers[0].texts)):
        return [plain]
    turned = None if players_in == "columns" else _turned(tab.rows)
    top = [*plain.above, *plain.headers] if plain else []
    grids = (turned, plain) if any(map(_numbers_hands, top)) else (plain, turned)
    return [grid for grid in grids if grid]


def names_winner(row: Cells) -> bool:
    titles = [text for text in row.texts if text]
    enough = len(titles) >= 3 or any(says(title, "score", "points") for title in titles)
    return enough and any(says(title, "winner") for title in titles)


def has_numbers(row: Cells, least: int = 2) -> bool:
    return sum(number_in(text) is not None for text in row.texts if text) >= least


def first_titles(rows: Sequence[Cells]) -> int | None:
    """The header of a sheet that names no winner: the last different words above numbers."""
    titles = None
    for at, row in enumerate(rows[:HEADER_WITHIN]):
        if not has_numbers(row):
            words = {text for text in row.texts if re.search(r"\w", text) and not text.isdigit()}
            is_subtitles = titles == at - 1 and len(words) * 2 <= len(row.texts)
            titles = at if len(words) >= 2 and not is_subtitles else titles
        elif titles is not None:
            return titles
    return None


def _grid(rows: list[Cells], commas: bool = False) -> Grid | None:
    named = (at for at, row in enumerate(rows[:HEADER_WITHIN]) if names_winner(row))
    first = last = next(named, first_titles(rows))
    if first is None or last is None:
        return None
    if len(rows) - first - 1 > MOST_ROWS:
        raise Error("too_many_hands", limit=MOST_HANDS)
    while last + 1 < min(len(rows), first + _TALLEST) and _goes_below(rows[first], rows[last + 1]):
        last += 1
    while first and last - first + 1 < _TALLEST and _goes_above(rows[first - 1], rows[first]):
        first -= 1
    headers, width = rows[first : last + 1], max(len(row.texts) for row in rows[first:])
    titles = [_parts(headers, column) for column in range(width)]
    return Grid(rows[:first], headers, rows[last + 1 :], titles, commas)


def _subtitles(row: Cells) -> int:
    """How many cells say what a player's column holds, or where the player sits."""
    return sum(aspect_of(text) is not None or wind_in(text) is not None for text in row.texts)


def _wants_names(header: Cells) -> bool:
    return _subtitles(header) * 2 > sum(map(bool, header.texts))


def _goes_below(header: Cells, row: Cells) -> bool:
    winners = [row.at(at) for at, title in enumerate(header.texts) if says(title, "winner")]
    is_hand = any(text in header.texts and not says(text, "winner") for text in winners if text)
    are_names = _wants_names(header) and not any(winners) and sum(map(bool, row.texts)) > 1
    return (_subtitles(row) >= 2 or are_names) and not is_hand and not has_numbers(row, 1)


def _goes_above(row: Cells, header: Cells) -> bool:
    if row.number + 1 != header.number or has_numbers(row, 1) or sum(map(bool, row.texts)) < 2:
        return False
    return _subtitles(row) >= 2 or _wants_names(header)


def _parts(headers: list[Cells], column: int) -> list[str]:
    """A merged cell has its text at the left, and spans the titles below it."""
    parts = [row.at(column) for row in headers]
    for at, row in enumerate(headers[:-1]):
        if not parts[at] and any(parts[at + 1 :]):
            parts[at] = next(filter(None, reversed(row.texts[:column])), "")
    return list(dict.fromkeys(filter(None, parts)))


def _numbers_hands(row: Cells) -> bool:
    """As in `player,1,2,3` or `,Hand 1,Hand 2`."""
    found = [re.fullmatch(r"(\D*)(\d{1,3})\.?", text) for text in row.texts[1:]]
    numbers = [int(each[2]) for each in found if each and _is_counter(each[1])]
    return len(numbers) >= 2 and numbers == list(range(1, len(numbers) + 1))


def _is_counter(word: str) -> bool:
    return len(word) < 2 or says(word, "hand", "other")


def _turned(rows: list[Cells]) -> Grid | None:
    """A row of one cell is a title or a remark, and is left out."""
    kept = [row for row in rows[: MOST_COLUMNS + 1] if sum(map(bool, row.texts)) > 1]
    if not kept or len(rows) > MOST_COLUMNS:
        return None
    width = max(len(row.texts) for row in kept)
    columns = [Cells(at + 1, [row.at(at) for row in kept]) for at in range(width)]
    grid = _grid([column for column in columns if any(column.texts)])
    return grid and grid._replace(turned_from=[row.number for row in kept])
