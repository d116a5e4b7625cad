"""`spurv seating`: who sits where, round by round."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from itertools import combinations
from pathlib import Path
from typing import Annotated

import typer
from rich.cells import cell_len

from spurv.cli.common import JsonOption, LanguageOption, columns, console, language, print_json
from spurv.cli.drawing import indented
from spurv.clubs.seating import Round, plan_rounds
from spurv.clubs.seating.rounds import check_size
from spurv.errors import Error
from spurv.files import decode, read_bytes
from spurv.sheets.sheet import checked_name, folded, tidied
from spurv.text.words import Words
from spurv.tiles.winds import WIND_LETTERS

LARGEST_LIST = 100_000


def seating(
    rounds: Annotated[int, typer.Option(help="How many rounds are played, up to 100.")],
    typed: Annotated[
        list[str] | None, typer.Argument(metavar="NAMES", help="The players' names.")
    ] = None,
    players: Annotated[
        int | None, typer.Option(help="How many play, 3 to 500, if they are not named.")
    ] = None,
    file: Annotated[
        Path | None, typer.Option("--names", metavar="FILE", help="A file with a name a line.")
    ] = None,
    threes: Annotated[
        bool, typer.Option("--threes", help="Have tables of three, so that nobody rests.")
    ] = False,
    seed: Annotated[int, typer.Option(help="The same seed gives the same plan.")] = 0,
    as_json: JsonOption = False,
    lang: LanguageOption = None,
) -> None:
    """Plan tables and winds, so that people meet as evenly as they can."""
    if typed and file:
        raise Error("names_given_twice")
    if players is None and not typed and not file:
        raise Error("nobody_to_seat")
    names = _read_names(file) if file else _checked((None, name) for name in typed or ())
    if players is None:
        players = len(names)
    elif (typed or file) and players != len(names):
        raise Error("names_to_seat", count=len(names), players=players)
    check_size(players, rounds)  # a range can be too long to have a length
    plan = plan_rounds(range(players), rounds, threes=threes, seed=seed)
    if as_json:
        print_json({"rounds": list(map(asdict, plan))} | ({"names": names} if names else {}))
    else:
        _print_plan(plan, names or [str(at + 1) for at in range(players)], language())


def _read_names(file: Path) -> list[str]:
    try:
        lines = enumerate(decode(read_bytes(file, LARGEST_LIST)).split("\n"), 1)
        return _checked((line, text) for line, text in lines if tidied(text))
    except Error as error:
        error.at(file=file)
        raise


def _checked(lines: Iterable[tuple[int | None, str]]) -> list[str]:
    names: dict[str, str] = {}
    for line, text in lines:
        try:
            name = checked_name(text)
        except Error as error:
            error.at(line=line)
            raise
        if folded(name) in names:
            raise Error("repeated_name", name=name).at(line=line)
        names[folded(name)] = name
    return list(names.values())


def _print_plan(plan: Sequence[Round], names: Sequence[str], words: Words) -> None:
    screen = console()
    header = [words("commands.seating.table"), *map(words.wind, WIND_LETTERS)]
    widest = max(map(cell_len, [*names, *header[1:]]))
    screen.width = max(screen.width, 4 * (widest + 2) + len(header[0]) + 2)  # names stay whole
    for number, seated in enumerate(plan, 1):
        rows = [
            [str(at), *(names[person] for person in table)]
            for at, table in enumerate(seated.tables, 1)
        ]
        grid = columns(rows, "rllll", header)
        for column in grid.columns[1:]:
            column.width = widest  # so that the rounds line up
        screen.print(words("commands.seating.round", number=number), style="bold")
        screen.print(indented(grid))
        if seated.resting:
            resting = ", ".join(names[person] for person in seated.resting)
            screen.print(indented(words("commands.seating.resting", names=resting)))
        screen.print()
    screen.print(_repeats(plan, words))


def _repeats(plan: Sequence[Round], words: Words) -> str:
    tables = (table for seated in plan for table in seated.tables)
    met = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
    again = [times for times in met.values() if times > 1]
    if not again:
        return words("commands.seating.no_repeats")
    return words("commands.seating.repeats", count=len(again), most=max(again))
