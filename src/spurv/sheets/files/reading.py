"""Reads a sheet from CSV or xlsx, as people really keep them."""

from __future__ import annotations

from typing import Final

from spurv.errors import Error
from spurv.rules.rules import CLASSICAL, Rules
from spurv.sheets.files.account import Account, Choices, Line
from spurv.sheets.files.columns import read_columns
from spurv.sheets.files.csv_files import read_csv
from spurv.sheets.files.doubts import raise_doubts
from spurv.sheets.files.grid import MOST_COLUMNS, Grid, Tab
from spurv.sheets.files.hands import Hands
from spurv.sheets.files.headers import HEADER_WITHIN, grids_of, names_winner
from spurv.sheets.files.running import tell_running_totals
from spurv.sheets.files.seating import Dealers, seat_players
from spurv.sheets.sheet import folded

LARGEST_FILE: Final = 5_000_000
_ZIP: Final = b"PK\x03\x04"
_OLD_OR_LOCKED_WORKBOOK: Final = b"\xd0\xcf\x11\xe0"
_QUOTE_OUR_SUMS: Final = ("totals_disagree", "check_disagrees")
_NO_CHOICES: Final = Choices()


def read_sheet(data: bytes, rules: Rules = CLASSICAL, choices: Choices = _NO_CHOICES) -> Account:
    """Refuses a file by its first question."""
    account = examine(data, rules, choices)
    if account.questions:
        raise account.questions[0]
    return account


def examine(data: bytes, rules: Rules = CLASSICAL, choices: Choices = _NO_CHOICES) -> Account:
    """The content tells the format. `rules` serve a file that carries none."""
    if len(data) > LARGEST_FILE:
        raise Error("file_too_large", limit=LARGEST_FILE)
    if is_workbook(data):
        from spurv.sheets.files.xlsx_files import read_xlsx  # slow to import

        tabs = read_xlsx(data)
    else:
        tabs = [read_csv(data)]
    sheets = _with_sheets(tabs, rules)
    tab = _chosen_tab(tabs, sheets, choices.tab)
    account = _read_tab(tab, rules, choices)
    account.tab, account.tabs = tab.name, tuple(each.name for each in sheets)
    if len(sheets) > 1 and choices.tab is None:
        account.questions.insert(0, Error("several_tabs", tabs=account.tabs))
    if others := [each.name for each in tabs if each is not tab and (each.rows or each.hidden)]:
        account.warn(Error("tabs_not_read", tabs=tuple(others)))
    if tab.too_wide:
        report = account.ask if account.grid.turned_from else account.warn
        report(Error("too_wide", limit=MOST_COLUMNS))
    return account


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OR_LOCKED_WORKBOOK))


def _with_sheets(tabs: list[Tab], rules: Rules) -> list[Tab]:
    """Those that name a winner; failing that, those with any header."""
    named = [tab for tab in tabs if any(map(names_winner, tab.rows[:HEADER_WITHIN]))]
    titled = named or [tab for tab in tabs if grids_of(tab)]
    if named or len(titled) < 2:
        return titled
    return [tab for tab in titled if _read_tab(tab, rules, _NO_CHOICES).hands] or titled


def _chosen_tab(tabs: list[Tab], sheets: list[Tab], name: str | None) -> Tab:
    found = sheets if name is None else [tab for tab in tabs if folded(tab.name) == folded(name)]
    if not found:
        raise Error("no_header") if name is None else Error("no_such_tab", text=name)
    return found[0]


def _read_tab(tab: Tab, rules: Rules, choices: Choices) -> Account:
    """The less likely way round is taken only if it reads better."""
    grids = grids_of(tab, choices.players_in)
    if not grids:
        raise Error("no_header")
    if choices.players_in is None and (choices.columns or choices.rows) and len(grids) > 1:
        grids = [_read_tab(tab, rules, _NO_CHOICES).grid]
    account = _read_grid(grids[0], rules, choices)
    if len(grids) > 1 and (account.questions or not account.hands):
        other = _read_grid(grids[1], rules, choices)
        if other.hands and not (other.questions and account.questions):
            account = other
    if kept := account.grid.turned_from:
        account.warnings.insert(0, Error("players_in_rows"))
        for row in tab.rows:
            if row.number not in kept:
                error = Error("cell_not_read", text="".join(row.texts))
                account.warn(error.at(row=row.number))
    return account


def _read_grid(grid: Grid, rules: Rules, choices: Choices) -> Account:
    rows = [*grid.above, *grid.body]
    if choices.rows:
        for label in choices.rows.keys() - {folded(grid.row_label(row)) for row in rows}:
            raise Error("no_such_row", text=label)
    kept = [row for row in grid.body if choices.rows.get(grid.row_label(row).lower()) != "ignore"]
    account = Account(grid._replace(body=kept), rules)  # an ignored row says nothing of a column
    read_columns(account, choices)
    if account.names:
        tell_running_totals(account)
    account.grid = grid
    if account.questions:
        kinds = (grid.above, "unread"), (grid.headers, "header"), (grid.body, "waiting")
        account.lines = [Line(row, kind) for part, kind in kinds for row in part]
        return account
    dealers = Dealers(account)
    seat_players(account, dealers)
    Hands(account, dealers, choices.rows).read()
    raise_doubts(account, choices)
    if account.questions:  # our sums may be the wrong ones
        account.warnings = [each for each in account.warnings if each.code not in _QUOTE_OUR_SUMS]
    return account
