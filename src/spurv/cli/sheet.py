"""`spurv sheet`: the totals of a score sheet, or the standings of several."""

from __future__ import annotations

import os
from copy import copy
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

import typer

from spurv.cli.common import (
    REFUSED,
    JsonOption,
    LanguageOption,
    RulesOption,
    SetOption,
    columns,
    complain,
    console,
    language,
    load_rules,
    print_json,
    signed,
)
from spurv.cli.drawing import indented, payment_lines
from spurv.errors import Error, printable
from spurv.files import read_bytes
from spurv.scoring.payment import fewest_payments

if TYPE_CHECKING:
    from spurv.rules.rules import Rules
    from spurv.sheets.files.account import Account, Choices
    from spurv.sheets.standings import Standing

ColumnOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="COLUMN=ROLE",
        help="Say what a column holds, by its letter or title, as in F=giver. The roles are score, "
        "net, running, winner, points, giver, false, dealer, first-east, hand, note and ignore.",
    ),
]
RowOption = Annotated[
    list[str] | None,
    typer.Option(metavar="ROW=ROLE", help="Say what a row is: hand, payment or ignore."),
]


def sheet(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="CSV or xlsx.")],
    rules: RulesOption = None,
    settings: SetOption = None,
    as_json: JsonOption = False,
    lang: LanguageOption = None,
    column: ColumnOption = None,
    row: RowOption = None,
    tab: Annotated[str | None, typer.Option(metavar="NAME", help="The worksheet to read.")] = None,
    players_in: Annotated[
        str | None, typer.Option(metavar="columns|rows", help="Where the players are.")
    ] = None,
) -> None:
    """Total a score sheet, or several as a club's standings.

    --rules and --set serve the files that carry no rules of their own.
    """
    from spurv.sheets.files.account import Choices
    from spurv.sheets.standings import standings

    book = load_rules(rules, settings)
    choices = Choices.parse(column or (), row or (), tab, players_in)
    read: dict[str, Account] = {}
    for path in files:
        file = _read(path, book, choices)
        if any(os.path.samefile(path, other) for other in read):
            raise Error("repeated_sheet").at(file=path)
        read[path] = file
    for path, file in read.items():
        asked = book.replace(players=file.rules.players)
        _warn(path, file, rules_ignored=bool(rules or settings) and file.rules != asked)
    people = standings((file.sheet, file.hands) for file in read.values())
    if as_json:
        print_json(
            {
                "totals": {person.name: person.total for person in people},
                "standings": [asdict(person) for person in _ranked(people)],
                "sheets": [_summary(path, file) for path, file in read.items()],
            }
        )
        return
    if len(read) == 1:
        _print_sheet(read[files[0]], people)
    else:
        _print_standings(people, "wins", "hands", "sheets")
    for path, file in read.items():
        console().print()
        _print_account(path, file, brief=len(read) > 1)


def _read(path: str, rules: Rules, choices: Choices) -> Account:
    """Refuses a file with all its questions, and says how to answer them."""
    from spurv.sheets.files.account import COLUMN_ROLES, ROW_ROLES
    from spurv.sheets.files.reading import LARGEST_FILE, examine

    words, data = language(), read_bytes(path, LARGEST_FILE)
    try:
        account = examine(data, rules, choices)
    except Error as error:
        raise error.at(file=path) from None
    if not account.questions:
        return account
    for question in account.questions:
        complain(words.error(question.at(file=path)))
    if account.questions[0].code == "several_tabs":
        complain(words("sheet-files.how_to_choose_tab"))
    else:
        place = {key: str(at).partition(" ")[0] for key, at in account.questions[0].place.items()}
        across, down = ("row", "column") if account.grid.turned_from else ("column", "row")
        roles = {"column_roles": ", ".join(COLUMN_ROLES), "row_roles": ", ".join(ROW_ROLES)}
        labels = {"column": place.get(across, "COLUMN"), "row": place.get(down, "ROW")}
        complain(words("sheet-files.how_to_choose", **labels, **roles))
    raise typer.Exit(REFUSED)


def _warn(path: str, file: Account, rules_ignored: bool) -> None:
    from spurv.sheets.files.report import warnings_of

    words = language()
    if rules_ignored:
        complain(words.error(Error("carries_own_rules").at(file=path)))
    for warning in warnings_of(file, words):
        complain(words.error(copy(warning).at(file=path)))


def _ranked(people: list[Standing]) -> list[Standing]:
    return sorted(people, key=lambda person: person.place)


def _summary(path: str, file: Account) -> dict[str, Any]:
    from spurv.sheets.files.report import report
    from spurv.sheets.tally import games_of, position_after

    names, totals = file.names, position_after(file.hands, file.sheet).totals
    return {
        "file": path,
        "rules": file.rules.name,
        "options": file.rules.changes,
        "games": [
            game._asdict() | {"totals": dict(zip(names, game.totals, strict=True))}
            for game in games_of(file.hands)
        ],
        "payments": [
            {"from": names[payer], "to": names[payee], "amount": amount}
            for payer, payee, amount in fewest_payments(totals)
        ],
        "account": report(file, language()),
    }


def _print_standings(people: list[Standing], *counts: str) -> None:
    words = language()
    header = ["", *(words(f"sheets.column.{title}") for title in ("player", "total", *counts))]
    rows = [
        [f"{person.place}.", printable(person.name), signed(person.total)]
        + [str(getattr(person, count)) for count in counts]
        for person in _ranked(people)
    ]
    console().print(columns(rows, "rlr" + "r" * len(counts), header))


def _print_sheet(file: Account, people: list[Standing]) -> None:
    from spurv.sheets.files.report import rules_text
    from spurv.sheets.tally import games_of

    words, screen = language(), console()
    names, games = [printable(name) for name in file.names], games_of(file.hands)
    facts = [rules_text(file, words), words("sheets.hands", count=len(file.hands))]
    if games and games[-1].over:
        facts.append(words("sheets.game_over"))
    screen.print(" · ".join(facts), style="bold")
    _print_standings(people, "wins")
    if len(games) > 1:
        rows = [[str(at), *map(signed, game.totals)] for at, game in enumerate(games, 1)]
        screen.print()
        screen.print(columns(rows, "r" * (len(names) + 1), [words("sheets.column.game"), *names]))
    screen.print()
    screen.print(words("commands.settle.transfers"), style="bold")
    transfers = fewest_payments([person.total for person in people])
    screen.print(indented(payment_lines(transfers, names, words)))


def _print_account(path: str, file: Account, brief: bool) -> None:
    from spurv.sheets.files.report import report

    words, screen = language(), console()
    account = report(file, words, brief)
    across, down = ("row", "column") if file.grid.turned_from else ("column", "row")
    heading = [words("sheet-files.title"), *([path] if brief else []), file.tab]
    screen.print(printable(" · ".join(filter(None, heading))), style="bold")
    lines = [
        [words(f"sheet-files.{across}", label=each["label"]), each["title"], each["reading"]]
        for each in account["columns"]
    ]
    screen.print(indented(columns([list(map(printable, line)) for line in lines], "lll")))
    screen.print()
    lines = [
        [
            words(f"sheet-files.{down}", label="–".join(filter(None, [row["label"], row["last"]]))),
            row["reading"]
            + (f": {row['text']}" if row["text"] and row["kind"] != "header" else ""),
            *(map(signed, row["net"]) if row["net"] else [""] * len(file.names)),
        ]
        for row in account["rows"]
    ]
    header = ["", "", *map(printable, file.names)] if any(line[-1] for line in lines) else None
    rows = [list(map(printable, line)) for line in lines]
    screen.print(indented(columns(rows, "ll" + "r" * len(file.names), header)))
