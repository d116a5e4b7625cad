"""`spurv analyse`: shanten, waits, and the discards ranked."""

from __future__ import annotations

from typing import Annotated

import typer

from spurv.analysis.discards import prospect, ranked_discards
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
from spurv.cli.drawing import notation
from spurv.shapes.shanten import shanten
from spurv.tiles.hand import HAND_SIZE, Hand


def analyse(
    hand: Annotated[list[str], typer.Argument(help="13 or 14 tiles, as in 123m456p789s1122z.")],
    rules: RulesOption = None,
    settings: SetOption = None,
    as_json: JsonOption = False,
    lang: LanguageOption = None,
) -> None:
    """Show how far a hand is from winning, and what to discard."""
    book, words, held = load_rules(rules, settings), language(), Hand.parse(" ".join(hand))
    short = shanten(held, book)
    now = prospect(held, book) if held.size == HAND_SIZE else None
    discards = [] if now else ranked_discards(held, book)
    if as_json:
        useful = [str(tile) for tile in now.useful] if now else []
        print_json(
            {
                "hand": str(held),
                "shanten": short,
                "waits": useful if short == 0 else [],
                "useful": useful,
                "discards": [each.to_json() for each in discards],
            }
        )
        return

    screen = console()
    screen.print(str(held), style="bold")
    state = {-1: "complete", 0: "ready"}.get(short, "short")
    screen.print(words(f"commands.analyse.{state}", count=short))
    if now:
        key = "commands.analyse.waits" if short == 0 else "commands.analyse.useful"
        screen.print(words(key, tiles=" ".join(map(str, now.useful)), count=now.copies))
    else:
        keys = "discard", "shanten", "copies", "improved_by"
        rows = [
            (str(e.discard), str(e.shanten), str(e.copies), notation(e.useful)) for e in discards
        ]
        screen.print(columns(rows, "lrrl", [words(f"commands.analyse.{key}") for key in keys]))
