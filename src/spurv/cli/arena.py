"""`spurv arena`: bots against bots."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import Annotated

import typer
from rich.progress import Progress

from spurv.analysis.arena import Standing, play_arena
from spurv.cli.common import (
    JsonOption,
    LanguageOption,
    RulesOption,
    SetOption,
    columns,
    console,
    language,
    load_rules,
    print_json,
)
from spurv.errors import printable
from spurv.files import refusing_os_errors


def arena(
    bots: Annotated[
        str,
        typer.Option(metavar="A,B,C,D", help="A bot for each seat: a name, or module:function."),
    ],
    hands: Annotated[int, typer.Option(min=1, help="How many hands to play.")] = 1000,
    seed: Annotated[int, typer.Option(help="The same seed gives the same figures.")] = 0,
    records: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save a record of each hand here.")
    ] = None,
    rules: RulesOption = None,
    settings: SetOption = None,
    as_json: JsonOption = False,
    lang: LanguageOption = None,
) -> None:
    """Play bots against each other. Each wall is played with the bots in every seat."""
    book, words, names = load_rules(rules, settings), language(), bot_names(bots)
    if records is not None:
        with refusing_os_errors(records, "unwritable_file"):
            records.mkdir(parents=True, exist_ok=True)
    standings: list[Standing] = []
    errors = console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as progress:
        task = progress.add_task(words("commands.arena.playing"), total=hands)
        for standings in play_arena(names, hands, seed, book, records):
            progress.update(task, completed=standings[0].hands)

    if as_json:
        figures = [
            {
                "name": bot.name,
                "win_share": bot.wins / hands,
                "net_per_hand": bot.net_per_hand,
                "interval": bot.interval,
            }
            for bot in standings
        ]
        print_json({"hands": hands, "bots": figures})
        return
    rows = [
        (
            printable(b.name),
            f"{b.wins / hands:.1%}",
            f"{b.net_per_hand:+.1f}",
            f"± {b.interval:.1f}",
        )
        for b in standings
    ]
    header = [words(f"commands.arena.{key}") for key in ("bot", "win_share", "net", "interval")]
    print(words("commands.arena.hands", count=hands))
    console().print(columns(rows, "lrrr", header))


def bot_names(option: str) -> list[str]:
    """The names in `--bots`. One's own bot may lie in the current folder."""
    if ":" in option:
        sys.path.append(os.getcwd())
    return [name.strip() for name in option.split(",")]
