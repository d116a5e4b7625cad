"""`spurv arena`: bots against bots."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from contextlib import closing, redirect_stdout
from pathlib import Path
from typing import Annotated

import typer
from rich.progress import Progress

from spurv.analysis.arena.figures import Ratio, Standing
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
)
from spurv.errors import Error, printable

INTERRUPTED = 130
_PLOT_FORMATS = (".png", ".svg", ".pdf")
# Each of a standing's figures, the factor that gives its heading's unit, and its format.
_FIGURES = (("net", 1, "+.1f"), ("wins", 100, ".1f"), ("score", 1, ".0f"), ("time", 1e-6, ".3f"))


def arena(
    bots: Annotated[
        str,
        typer.Option(metavar="A,B,C,D", help="A bot for each seat: a name, or module:function."),
    ],
    hands: Annotated[int, typer.Option(min=1, max=10**12, help="How many hands to play.")] = 1000,
    seed: Annotated[int, typer.Option(help="The same seed gives the same figures.")] = 0,
    jobs: Annotated[
        int | None,
        typer.Option(min=0, max=512, help="How many processes play; 0 is one for each core."),
    ] = None,
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler's workers.")
    ] = None,
    records: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save a record of each hand here.")
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save a plot as .png, .svg or .pdf.")
    ] = None,
    less_luck: Annotated[
        bool,
        typer.Option(
            "--less-luck", help="Take the luck of the draws out of the nets. For slow bots."
        ),
    ] = False,
    rules: RulesOption = None,
    settings: SetOption = None,
    as_json: JsonOption = False,
    lang: LanguageOption = None,
) -> None:
    """Play bots against each other. Each wall is played with the bots in every seat."""
    from spurv.analysis.arena.match import play_arena, require_extra
    from spurv.analysis.arena.processes import usable_cores

    book, words, names = load_rules(rules, settings), language(), bot_names(bots)
    if cluster is not None and jobs is not None:
        raise Error("jobs_on_cluster")
    if plot is not None:
        require_extra("matplotlib", "plot")
        _check_plot_file(plot)

    standings = [Standing(name) for name in names]
    screen = console(stderr=True)
    try:
        with (
            redirect_stdout(sys.stderr),  # what a bot prints is no part of the result
            Progress(console=screen, transient=True, disable=not screen.is_terminal) as progress,
            closing(
                play_arena(
                    names,
                    hands,
                    seed,
                    book,
                    records,
                    usable_cores() if jobs == 0 else jobs or 1,
                    cluster,
                    less_luck,
                )
            ) as so_far,
        ):
            task = progress.add_task(words("arena.playing"), total=hands)
            for standings in so_far:
                progress.update(task, completed=standings[0].hands)
    except KeyboardInterrupt:
        complain(words("arena.stopped", played=standings[0].hands, hands=hands))

    played = standings[0].hands
    if played and as_json:
        figures = [standing.to_json() for standing in standings]
        match = {"hands": played, "walls": standings[0].net.samples, "bots": figures}
        print_json({**match, "less_luck": True} if less_luck else match)
    elif played:
        print(words("arena.hands", count=played))
        print_standings(standings)
        if less_luck:
            print(words("arena.less_luck"))
    if played and plot is not None:
        _save_plot(plot, standings)
    if played < hands:
        raise typer.Exit(INTERRUPTED)


def bot_names(option: str) -> list[str]:
    """The names in `--bots`. One's own bot may lie in the current folder."""
    if ":" in option:
        sys.path.append(os.getcwd())
    return [name.strip() for name in option.split(",")]


def print_standings(standings: Sequence[Standing]) -> None:
    words = language()
    header = [words("arena.bot"), *(words(f"arena.figure.{name}") for name, _, _ in _FIGURES)]
    rows = [
        [printable(bot.name)] + [_cell(getattr(bot, name), by, form) for name, by, form in _FIGURES]
        for bot in standings
    ]
    console().print(columns(rows, "lrrrr", header))


def _cell(ratio: Ratio, factor: float, form: str) -> str:
    if ratio.mean is None:
        return "-"
    mean = format(ratio.mean * factor, form)
    if ratio.interval is None:
        return mean
    return f"{mean} ± {ratio.interval * factor:{form.lstrip('+')}}"


def _check_plot_file(path: Path) -> None:
    if path.suffix.lower() not in _PLOT_FORMATS:
        raise Error("plot_format", formats=_PLOT_FORMATS).at(file=path)
    if os.path.isdir(path) or not (os.path.isdir(path.parent) and os.access(path.parent, os.W_OK)):
        raise Error("plot_folder").at(file=path)


def _save_plot(path: Path, standings: Sequence[Standing]) -> None:
    from spurv.analysis.arena.plot import save_plot

    words = language()
    panels = {
        words(f"arena.figure.{name}"): ([getattr(bot, name) for bot in standings], factor)
        for name, factor, _ in _FIGURES
    }
    title = words("arena.hands", count=standings[0].hands)
    save_plot(path, title, [printable(bot.name) for bot in standings], panels)
