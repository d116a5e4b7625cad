"""`spurv play`: a game against bots."""

from __future__ import annotations

import shlex
from pathlib import Path
from typing import Annotated

import typer

from spurv.cli.arena import bot_names
from spurv.cli.common import LanguageOption, RulesOption, SetOption, language, load_rules
from spurv.cli.replay import load_record
from spurv.cli.terminal import saving
from spurv.cli.terminal.session import Session
from spurv.errors import Error, printable


def play(
    file: Annotated[
        Path | None,
        typer.Argument(help="Where the game is saved. The default is your data folder."),
    ] = None,
    terminal: Annotated[bool, typer.Option("--terminal", help="Play in the terminal.")] = False,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with FILE, or with the last unfinished game.")
    ] = False,
    bots: Annotated[
        str, typer.Option(metavar="A,B,C", help="The opponents: one bot for all, or one each.")
    ] = "steady",
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same walls.")] = None,
    rules: RulesOption = None,
    settings: SetOption = None,
    lang: LanguageOption = None,
) -> None:
    """Play a game against bots."""
    words = language()
    if resume:
        for option, value in ("--rules", rules), ("--set", settings), ("--seed", seed):
            if value is not None:
                raise Error("resume_with_option", option=option)
        path = file or saving.latest_unfinished()
        if path is None:
            raise Error("no_saved_game")
        saved = saving.resume(load_record(str(path), words), path, bot_names(bots))
    else:
        unfinished = file is None and saving.latest_unfinished()
        saved = saving.start(load_rules(rules, settings), bot_names(bots), seed, file, words)
        if unfinished:
            print(
                words(
                    "commands.play.unfinished",
                    command=_command("play --terminal --resume", unfinished),
                )
            )

    try:
        Session(saved, words).run()
    except (EOFError, KeyboardInterrupt):
        print()
    print(words("commands.play.saved", file=printable(str(saved.path))))
    if saved.game.over:
        print(words("commands.play.replay", command=_command("replay", saved.path)))
    else:
        print(
            words("commands.play.resume", command=_command("play --terminal --resume", saved.path))
        )


def _command(arguments: str, path: Path) -> str:
    return f"spurv {arguments} {printable(shlex.quote(str(path)))}"
