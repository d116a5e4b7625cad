"""The `spurv` command."""

from __future__ import annotations

import io
import os
import sys
from typing import Annotated

import typer

from spurv import __version__
from spurv.build import COMPILED
from spurv.cli.analyse import analyse
from spurv.cli.arena import arena
from spurv.cli.backup import backup
from spurv.cli.common import REFUSED, LanguageOption, complain, language
from spurv.cli.join import join
from spurv.cli.move import move
from spurv.cli.play import play
from spurv.cli.prune import prune
from spurv.cli.replay import replay
from spurv.cli.restore import restore
from spurv.cli.review import review
from spurv.cli.rules import rules
from spurv.cli.score import score
from spurv.cli.seating import seating
from spurv.cli.serve import serve
from spurv.cli.settle import settle
from spurv.cli.sheet import sheet
from spurv.cli.site import site
from spurv.cli.xmj import xmj
from spurv.errors import Error

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    *(play, serve, site),
    *(score, settle, analyse, sheet, seating, rules),
    *(replay, review, arena, join, xmj),
    *(backup, restore, move, prune),
):
    app.command()(command)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"spurv {__version__} ({'compiled' if COMPILED else 'plain Python'})")
        raise typer.Exit


@app.callback()
def spurv(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print version and build.")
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
