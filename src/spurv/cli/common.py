"""Options and output that the commands share."""

from __future__ import annotations

import json
import os
import re
import sys
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated

import typer
from rich.console import Console, ConsoleOptions, ConsoleRenderable, RenderHook, RenderResult
from rich.segment import Segment
from rich.table import Table
from rich.text import Text

from spurv.errors import Error
from spurv.rules.link import typed_settings
from spurv.rules.rules import Rules
from spurv.text.words import Words, best_language

WIDTH = 80
REFUSED = 2

RulesOption = Annotated[
    str | None,
    typer.Option(
        "--rules",
        metavar="NAME_OR_FILE",
        help="classical (the default), national, xmj, german, british, or a house-rule file.",
    ),
]
SetOption = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="OPTION=VALUE", help="Change one rule, as in limit=1000."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]

_chosen: list[Words] = []


def choose_language(language: str | None) -> None:
    if language is not None:
        _chosen[:] = [Words(language.lower())]


LanguageOption = Annotated[
    str | None,
    typer.Option(
        "--lang",
        metavar="en|fi|nb",
        help="The language of the output. The default is SPURV_LANG, or the system's.",
        callback=choose_language,
        is_eager=True,
    ),
]


def language() -> Words:
    """The words of `--lang`, else of SPURV_LANG, else of the locale."""
    return _chosen[0] if _chosen else Words(best_language(os.environ.get("SPURV_LANG"), _locale()))


def _locale() -> str | None:
    named = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), None)
    if sys.platform == "win32" and not named:
        from ctypes import windll
        from locale import windows_locale

        return windows_locale.get(windll.kernel32.GetUserDefaultUILanguage())
    return named


def refuse_given(options: Mapping[str, object], code: str) -> None:
    """Refuses the first of these options that was given, since it would have no effect."""
    for option, value in options.items():
        if value is not None and value is not False:
            raise Error(code, option=option)


def load_rules(source: str | None, settings: Sequence[str] | None) -> Rules:
    changes = typed_settings(settings or ())
    return Rules.load("classical" if source is None else source, **changes)


@dataclass
class _Trimmed:
    """Output without the spaces that Rich leaves at the ends of lines."""

    content: ConsoleRenderable

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        held_back = ""
        for text, style, control in console.render(self.content, options):
            text = re.sub(r" +\n", "\n", held_back + text)
            kept = text.rstrip(" ")
            held_back = text[len(kept) :]
            yield Segment(kept, style, control)
        yield Segment(held_back)  # a prompt's


class _Trimming(RenderHook):
    def process_renderables(self, renderables: list[ConsoleRenderable]) -> list[ConsoleRenderable]:
        return [_Trimmed(content) for content in renderables]


def console(stderr: bool = False) -> Console:
    """Prints text as it is: names and file paths are never read as markup."""
    screen = Console(stderr=stderr, markup=False, highlight=False, emoji=False)
    screen.width = min(screen.width, WIDTH) if screen.is_terminal else WIDTH
    screen.push_render_hook(_Trimming())
    return screen


def complain(message: str) -> None:
    """One line for a program or a log; for a person, broken between words."""
    text = f"spurv: {message}"
    if sys.stderr and sys.stderr.isatty():
        text = textwrap.fill(
            text, WIDTH, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False
        )
    typer.echo(text, err=True)


def print_json(value: object) -> None:
    print(json.dumps(value), flush=True)


def columns(
    rows: Iterable[Sequence[str | Text]], align: str, header: Sequence[str] | None = None
) -> Table:
    """Rows without borders. `align` has an `l` or an `r` for each column."""
    table = Table(box=None, show_header=header is not None, pad_edge=False, header_style="bold")
    for at, side in enumerate(align):
        title = Text(header[at] if header else "")
        table.add_column(title, justify="right" if side == "r" else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(cell) if isinstance(cell, str) else cell for cell in row))
    return table


def signed(amount: int) -> str:
    return f"{amount:+}" if amount else "0"
