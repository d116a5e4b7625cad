"""`spurv rules`: the rules in force, as a file to edit."""

from __future__ import annotations

import sys
from typing import Annotated

import typer

from spurv.cli.common import (
    JsonOption,
    LanguageOption,
    RulesOption,
    SetOption,
    language,
    load_rules,
    print_json,
)
from spurv.rules.house import write_toml
from spurv.rules.options import OPTIONS, spelled
from spurv.rules.rules import cite


def rules(
    name: Annotated[str | None, typer.Argument(help="A rulebook, or a house-rule file.")] = None,
    source: RulesOption = None,
    settings: SetOption = None,
    as_json: JsonOption = False,
    lang: LanguageOption = None,
) -> None:
    """Print the rules in force, as a house-rule file to edit."""
    book, words = load_rules(name or source, settings), language()
    if as_json:
        print_json(book.to_json())
        return
    notes = {}
    for setting in book.settings:
        if setting not in OPTIONS:
            notes[setting] = f"{words.pattern(setting.rpartition('.')[2])} ({cite(book, setting)})"
            continue
        notes[setting] = words(f"names.option.{setting}")
        choices = [spelled(choice) for choice in OPTIONS[setting].choices]
        if choices and "true" not in choices:
            notes[setting] += f": {', '.join(choices)}"
    sys.stdout.buffer.write(write_toml(book.name, book.settings, notes).encode())  # TOML is UTF-8
