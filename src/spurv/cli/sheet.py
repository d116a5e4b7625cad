"""`spurv sheet`: the totals of a score sheet, or the standings of several."""

from __future__ import annotations

import os
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

import typer

from spurv.cli.common import (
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
from spurv.scoring.payment import fewest_payments

if TYPE_CHECKING:
    from spurv.sheets.files.reading import SheetFile
    from spurv.sheets.standings import Standing


def sheet(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="CSV or xlsx.")],
    rules: RulesOption = None,
    settings: SetOption = None,
    as_json: JsonOption = False,
    lang: LanguageOption = None,
) -> None:
    """Total a score sheet, or several as a club's standings.

    --rules and --set serve the files that carry no rules of their own.
    """
    from spurv.sheets.files.reading import load_sheet
    from spurv.sheets.standings import standings

    book = load_rules(rules, settings)
    read: dict[str, SheetFile] = {}
    for path in files:
        file = load_sheet(path, book)
        if any(os.path.samefile(path, other) for other in read):
            raise Error("repeated_sheet").at(file=path)
        read[path] = file
    for path, file in read.items():
        asked = book.replace(players=file.sheet.rules.players)
        _warn(path, file, rules_ignored=bool(rules or settings) and file.sheet.rules != asked)
    people = standings((file.sheet, file.hands) for file in read.values())
    if as_json:
        print_json(
            {
                "totals": {person.name: person.total for person in people},
                "standings": [asdict(person) for person in _ranked(people)],
                "sheets": [_summary(path, file) for path, file in read.items()],
            }
        )
    elif len(read) == 1:
        _print_sheet(read[files[0]], people)
    else:
        _print_standings(people, "wins", "hands", "sheets")


def _warn(path: str, file: SheetFile, rules_ignored: bool) -> None:
    words = language()
    if rules_ignored:
        complain(words.error(Error("carries_own_rules").at(file=path)))
    for hand in file.hands:
        for warning in hand.warnings:
            place = words("sheets.hand", number=hand.before.number)
            complain(words.error(warning.at(file=path, field=place)))


def _ranked(people: list[Standing]) -> list[Standing]:
    return sorted(people, key=lambda person: person.place)


def _summary(path: str, file: SheetFile) -> dict[str, Any]:
    from spurv.sheets.tally import games_of, position_after

    names, totals = file.sheet.names, position_after(file.hands, file.sheet).totals
    return {
        "file": path,
        "rules": file.sheet.rules.name,
        "options": file.sheet.rules.changes,
        "games": [
            game._asdict() | {"totals": dict(zip(names, game.totals, strict=True))}
            for game in games_of(file.hands)
        ],
        "payments": [
            {"from": names[payer], "to": names[payee], "amount": amount}
            for payer, payee, amount in fewest_payments(totals)
        ],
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


def _print_sheet(file: SheetFile, people: list[Standing]) -> None:
    from spurv.sheets.tally import games_of

    words, screen, rules = language(), console(), file.sheet.rules
    names, games = [printable(name) for name in file.sheet.names], games_of(file.hands)
    book = words(f"names.book.{rules.name}")
    if house_rules := len(rules.changes.keys() - {"players"}):
        book = words("site.with_house_rules", book=book, count=house_rules)
    facts = [book, words("sheets.hands", count=len(file.hands))]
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
