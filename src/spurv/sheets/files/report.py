"""An account in a language's words, for the page and the command alike."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import Any, Final

from spurv.errors import Error
from spurv.rules.link import count_changes
from spurv.sheets.files.account import PLAYERS_ROLES, Account, Column, Line
from spurv.sheets.files.grid import SAMPLE
from spurv.text.words import Words

_MOST_LISTED: Final = 200
"""In a longer file, rows of one kind that follow each other are told together."""
_ABOUT_A_ROLE: Final = (
    *("player_or_not", "too_many_columns", "repeated_column", "which_points", "mixed_roles"),
    *("net_or_running", "names_in_column", "adjustment_column", "dealer_disagrees"),
    *("doubles_or_not", "new_game", "newest_first"),
)
_OF_A_PLAYER: Final = (*PLAYERS_ROLES, "tiles", "doubles", "seat", "check")


def report(account: Account, words: Words, brief: bool = False) -> dict[str, Any]:
    """Plain values. There are no `totals` while there are `questions`."""
    totals = account.hands[-1].after.totals if account.hands else (0,) * len(account.names)
    return {
        "tab": account.tab,
        "tabs": list(account.tabs),
        "players_in": "rows" if account.grid.turned_from else "columns",
        "rules": rules_text(account, words),
        "carries_rules": account.carries_rules,
        "names": list(account.names),
        "hands": len(account.hands),
        "totals": None if account.questions else list(totals),
        "questions": [_finding(error, words) for error in account.questions],
        "warnings": [_finding(error, words) for error in warnings_of(account, words)],
        "columns": [
            _column(account, column, words)
            for column in account.columns
            if column.role != "ignore" or column.chosen or account.grid.titles[column.at]
        ],
        "rows": list(_rows(account, words, brief or len(account.lines) > _MOST_LISTED)),
    }


def rules_text(account: Account, words: Words) -> str:
    book = words(f"names.book.{account.rules.name}")
    house_rules = count_changes(account.rules, but=["players"])
    return words("site.with_house_rules", book=book, count=house_rules) if house_rules else book


def warnings_of(account: Account, words: Words) -> Iterator[Error]:
    """The file's, and then those that the sheet itself will show."""
    yield from account.warnings
    for hand in account.hands:
        for warning in hand.warnings:
            yield warning.at(field=words("sheets.hand", number=hand.before.number))


def _finding(error: Error, words: Words) -> dict[str, str]:
    return {"code": error.code, "message": words.error(error)}


def _column(account: Account, column: Column, words: Words) -> dict[str, Any]:
    grid = account.grid
    place = grid.where(None, column.at).items()
    asked = (each for each in account.questions if each.code in _ABOUT_A_ROLE)
    texts = dict.fromkeys(row.at(column.at)[:30] for row in grid.body[:SAMPLE])
    return {
        "label": grid.column_label(column.at),
        "title": grid.title(column.at)[:100],
        "role": column.role,
        "player": column.title.name if column.role in _OF_A_PLAYER else None,
        "reading": words(f"sheet-files.role.{column.role}"),
        "examples": list(filter(None, texts))[:3],
        "asked": any(place <= each.place.items() for each in asked),
    }


def _rows(account: Account, words: Words, together: bool) -> Iterator[dict[str, Any]]:
    def run_of(line: Line) -> object:
        if not together or line.kind == "unclear":
            return line.cells.number
        return "hands" if line.hand else line.kind

    label = account.grid.row_label
    for _, run in groupby(account.lines, run_of):
        first, *rest = run
        hand = None if rest or account.questions else first.hand
        yield {
            "label": label(first.cells),
            "last": label(rest[-1].cells) if rest else None,
            "kind": "hands" if rest and first.hand else first.kind,
            "reading": _reading(account, first, len(rest) + 1, words),
            "text": "" if rest or hand else " · ".join(filter(None, first.cells.texts))[:200],
            "net": list(hand.net) if hand else None,
        }


def _reading(account: Account, line: Line, count: int, words: Words) -> str:
    if line.hand and count > 1:
        return words("sheets.hands", count=count)
    if line.hand is None or line.kind == "payment":
        return words(f"sheet-files.kind.{line.kind}")
    row, names = line.hand.row, account.names
    player = row.offender if row.winner is None else row.winner
    kind = "given" if row.giver is not None else line.kind
    text = words(
        f"sheet-files.kind.{kind}",
        name="" if player is None else names[player],
        giver="" if row.giver is None else names[row.giver],
    )
    if row.net is not None or account.questions or not account.rules.east_doubles:
        return text
    return words("sheet-files.with_east", text=text, name=names[line.hand.before.deal.dealer])
