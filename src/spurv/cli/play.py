"""`spurv play`: a game in the browser or in the terminal."""

from __future__ import annotations

import shlex
from pathlib import Path
from typing import Annotated

import typer

from spurv.cli.arena import bot_names
from spurv.cli.common import (
    LanguageOption,
    RulesOption,
    SetOption,
    language,
    load_rules,
    refuse_given,
)
from spurv.cli.replay import load_record
from spurv.cli.serve import DatabaseOption
from spurv.cli.terminal import saving
from spurv.cli.terminal.session import Session
from spurv.errors import Error, printable
from spurv.text.words import Words

_RESUME = "play --terminal --resume"


def play(
    file: Annotated[
        Path | None,
        typer.Argument(help="Where a terminal game is saved. The default is your data folder."),
    ] = None,
    rules: RulesOption = None,
    settings: SetOption = None,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on your home network in.")] = False,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="The default is 8484, or the next that is free."),
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
    db: DatabaseOption = None,
    terminal: Annotated[
        bool, typer.Option("--terminal", help="Play in the terminal, against bots.")
    ] = False,
    resume: Annotated[
        bool,
        typer.Option("--resume", help="Terminal: go on with FILE, or the last game."),
    ] = False,
    bots: Annotated[
        str | None,
        typer.Option(metavar="A,B,C", help="Terminal: one bot for all (steady), or one each."),
    ] = None,
    seed: Annotated[
        int | None,
        typer.Option(help="Terminal: the same seed gives the same walls."),
    ] = None,
    lang: LanguageOption = None,
) -> None:
    """Play against bots, or with friends by a link."""
    words = language()
    if not terminal:
        refuse_given(
            {"FILE": file, "--resume": resume, "--bots": bots, "--seed": seed}, "only_in_terminal"
        )
        from spurv.cli.browser import play_in_browser

        play_in_browser(load_rules(rules, settings), port, lan, db, not no_browser, words)
        return

    refuse_given({"--lan": lan, "--port": port}, "only_in_browser")
    opponents = bot_names(bots or "steady")
    if resume:
        refuse_given({"--rules": rules, "--set": settings, "--seed": seed}, "resume_with_option")
        path = file or saving.latest_unfinished()
        if path is None:
            raise Error("no_saved_game")
        saved = saving.resume(load_record(str(path), words), path, opponents)
    else:
        unfinished = file is None and saving.latest_unfinished()
        saved = saving.start(load_rules(rules, settings), opponents, seed, file, words)
        if unfinished:
            print(words("commands.play.unfinished", command=_command(_RESUME, unfinished)))
    _play_in_terminal(saved, words)


def _play_in_terminal(saved: saving.SavedGame, words: Words) -> None:
    try:
        Session(saved, words).run()
    except (EOFError, KeyboardInterrupt):
        print()
    print(words("commands.play.saved", file=printable(str(saved.path))))
    if saved.game.over:
        print(words("commands.play.replay", command=_command("replay", saved.path)))
    else:
        print(words("commands.play.resume", command=_command(_RESUME, saved.path)))


def _command(arguments: str, path: Path) -> str:
    return f"spurv {arguments} {printable(shlex.quote(str(path)))}"
