"""`spurv rules`: the rules in force, as a file to edit."""

from __future__ import annotations

import textwrap
from typing import Annotated

import typer

from spurv.cli.common import (
    WIDTH,
    JsonOption,
    LanguageOption,
    RulesOption,
    SetOption,
    language,
    load_rules,
    print_json,
)
from spurv.errors import Error
from spurv.rules.house import write_toml
from spurv.rules.options import OPTIONS, SPECIAL, spelled
from spurv.rules.rules import cite


def rules(
    name: Annotated[str | None, typer.Argument(help="A rulebook, or a house-rule file.")] = None,
    source: RulesOption = None,
    settings: SetOption = None,
    as_json: JsonOption = False,
    lang: LanguageOption = None,
) -> None:
    """Print the rules in force, as a house-rule file to edit."""
    if name is not None and source is not None:
        raise Error("two_rulebooks", name=name)
    book, words = load_rules(name or source, settings), language()
    if as_json:
        print_json(book.to_json())
        return
    notes = {}
    for setting in book.settings:
        if setting.startswith(SPECIAL):
            if setting.endswith(".tiles"):
                notes[setting] = f"{words.setting(setting, book)} ({cite(book, setting)})"
            continue
        if setting not in OPTIONS:
            notes[setting] = f"{words.pattern(setting.rpartition('.')[2])} ({cite(book, setting)})"
            continue
        notes[setting] = words(f"names.option.{setting}")
        choices = [spelled(choice) for choice in OPTIONS[setting].choices]
        if choices and "true" not in choices:
            notes[setting] += f": {', '.join(choices)}"
    lines = write_toml(book.name, book.settings, notes).splitlines()
    typer.echo("\n".join(map(_within_width, lines)).encode())  # TOML is UTF-8 in any locale


def _within_width(line: str) -> str:
    """A comment that does not fit beside its setting goes above it."""
    setting, _, comment = line.partition("# ")
    if setting.startswith("name = "):  # it has no comment, and may hold any sign
        return line
    if not comment or len(line) <= WIDTH:
        return line
    above = textwrap.wrap(comment, WIDTH, initial_indent="# ", subsequent_indent="# ")
    return "\n".join([*above, setting.rstrip()])
