"""`spurv settle`: who pays whom."""

from __future__ import annotations

import re
from typing import Annotated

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
from spurv.errors import Error
from spurv.rules.rules import cite
from spurv.scoring.payment import ANY_CLAIM, NEVER, debts_by_wind, fewest_payments, net_of
from spurv.tiles.winds import WIND_LETTERS, occupied_winds


def settle(
    scores: Annotated[
        list[str], typer.Argument(metavar="SCORES", help="By wind, as in E=18 S=28 W=42 N=10.")
    ],
    winner: Annotated[str, typer.Option(metavar="WIND", help="Who won.")],
    giver: Annotated[
        str | None,
        typer.Option(metavar="WIND", help="Who gave the winning tile. Leave out if it was drawn."),
    ] = None,
    pays_for_all: Annotated[
        str | None, typer.Option(metavar="WIND", help="Who made a dangerous discard.")
    ] = None,
    rules: RulesOption = None,
    settings: SetOption = None,
    as_json: JsonOption = False,
    lang: LanguageOption = None,
) -> None:
    """Work out who pays whom after a hand."""
    book, words = load_rules(rules, settings), language()
    debts = debts_by_wind(_read_scores(scores), winner, giver, book, pays_for_all)
    giver_is_known = giver is not None or (pays_for_all and book.pays_for_all != ANY_CLAIM)
    if not giver_is_known and book.discard_paid_by != "all":
        complain(words("commands.settle.assumed_drawn"))
    if pays_for_all is None and book.pays_for_all != NEVER:
        complain(words("commands.settle.assumed_safe"))
    net = net_of(debts, book.players)
    payments = fewest_payments(net)
    winds = [WIND_LETTERS[wind] for wind in occupied_winds(book.players)]
    if as_json:
        paid = [{"from": winds[a], "to": winds[b], "amount": amount} for a, b, amount in payments]
        print_json({"net": dict(zip(winds, net, strict=True)), "payments": paid})
        return
    names, screen = [words.wind(wind) for wind in winds], console()
    parts = {
        "debts": payment_lines(debts, names, words),
        "net": columns(zip(names, map(signed, net), strict=True), "lr"),
    }
    if sorted(payments) != sorted(debts):
        parts["transfers"] = payment_lines(payments, names, words)
    rule = words.rule(cite(book, "payment" if pays_for_all is None else "pays_for_all"))
    for title, content in parts.items():
        screen.print(words(f"commands.settle.{title}", rule=rule), style="bold")
        screen.print(indented(content))


def _read_scores(arguments: list[str]) -> dict[str, int | str]:
    scores: dict[str, int | str] = {}
    for argument in re.split(r"[\s;]+|,(?!\d)", re.sub(r"\s*[=:]\s*", "=", " ".join(arguments))):
        wind, equals, value = argument.partition("=")
        if argument and not equals:
            raise Error("bad_seat_score", text=argument)
        if wind in scores:
            raise Error("repeated_seat", seat=wind)
        if argument:
            scores[wind] = int(value) if re.fullmatch("[0-9]{1,18}", value) else value
    return scores
