"""The `spurv` command."""

from __future__ import annotations

import io
import os
import sys
from importlib import import_module
from importlib.util import find_spec
from typing import Annotated

import typer

from spurv import __version__
from spurv.cli.common import REFUSED, LanguageOption, complain, language
from spurv.errors import Error

_COMMANDS = (
    "play serve score settle analyse sheet rules replay review arena xmj backup restore move prune"
)

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for name in _COMMANDS.split():
    if find_spec(f"spurv.cli.{name}"):
        app.command()(getattr(import_module(f"spurv.cli.{name}"), name))


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"spurv {__version__}")
        raise typer.Exit


@app.callback()
def spurv(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
    lang: LanguageOption = None,
) -> None:
    """Classical mahjong: play it, score it, write bots for it."""


def main() -> None:
    for stream in sys.stdin, sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a terminal may lack a character of a name
    try:
        try:
            app(prog_name="spurv")
        finally:
            sys.stdout.flush()
    except Error as error:
        complain(language().error(error))
        sys.exit(REFUSED)
    except OSError as problem:
        complain(language().error(Error("system_refused", reason=problem)))
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python tries it again as it exits
        sys.exit(REFUSED)
