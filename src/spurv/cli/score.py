"""`spurv score`: one hand, or a file of them."""

from __future__ import annotations

import io
import sys
from difflib import get_close_matches
from functools import lru_cache
from typing import Annotated, Any, cast

import typer

from spurv.cli import drawing
from spurv.cli.common import (
    REFUSED,
    JsonOption,
    LanguageOption,
    RulesOption,
    SetOption,
    complain,
    console,
    language,
    load_rules,
    print_json,
    refuse_given,
)
from spurv.errors import Error
from spurv.files import LARGEST_FILE, json_object, opened, stream_lines
from spurv.rules.rules import Rules
from spurv.scoring import scorer
from spurv.scoring.lines import Score
from spurv.scoring.win import DISCARD, FLAGS, SOURCES, WALL, Win
from spurv.tiles.hand import Hand

_ROW_FIELDS = ("hand", "seat", "round", "win")


def score(
    hand: Annotated[
        list[str] | None,
        typer.Argument(metavar="HAND", help='The tiles, as in "789s3456p [888m] (4444z) 2f".'),
    ] = None,
    win: Annotated[
        str | None, typer.Option(metavar="TILE", help="The winning tile. Leave out for a loser.")
    ] = None,
    source: Annotated[
        str | None,
        typer.Option("--from", metavar="SOURCE", help="wall, loose, discard or robbed."),
    ] = None,
    seat: Annotated[str, typer.Option(metavar="WIND", help="The player's own wind.")] = "E",
    round: Annotated[str, typer.Option(metavar="WIND", help="The round wind.")] = "E",
    last: Annotated[bool, typer.Option("--last", help="The live wall is now empty.")] = False,
    dealt_ready: Annotated[
        bool, typer.Option("--dealt-ready", help="Ready from the deal, and never changed.")
    ] = False,
    heavenly: Annotated[bool, typer.Option("--heavenly", help="East won as dealt.")] = False,
    earthly: Annotated[bool, typer.Option("--earthly", help="On East's first discard.")] = False,
    batch: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Score a file of JSON lines; - is standard input."),
    ] = None,
    rules: RulesOption = None,
    settings: SetOption = None,
    as_json: JsonOption = False,
    lang: LanguageOption = None,
) -> None:
    """Score a hand, and show each line with its rule."""
    book = load_rules(rules, settings)
    circumstances = {
        "--from": source,
        "--last": last,
        "--dealt-ready": dealt_ready,
        "--heavenly": heavenly,
        "--earthly": earthly,
    }
    if batch is not None:
        refuse_given({"HAND": hand, "--win": win, **circumstances}, "batch_with_hand")
        raise typer.Exit(0 if _score_batch(batch, seat, round, book) else REFUSED)
    if not hand:
        raise Error("needs_hand")

    held, won = Hand.parse(" ".join(hand)), None
    if win is None:
        refuse_given(circumstances, "needs_win")
    elif source is None and not (heavenly or earthly):
        raise Error("needs_source", sources=SOURCES)
    else:
        won = Win(
            win, source or (WALL if heavenly else DISCARD), last, dealt_ready, heavenly, earthly
        )
    result = scorer.score(held, seat, round, won, book)
    if as_json:
        print_json(result.to_json())
    else:
        screen = console()
        if won is not None:
            screen.print(" ".join(map(str, result.groups)) if len(result.groups) > 1 else str(held))
        screen.print(drawing.score_lines(result, book, language(), drawing.notation))


def _score_batch(path: str, seat: str, round: str, rules: Rules) -> bool:
    """Prints a line for each row, and tells whether all were scored."""
    words, all_scored = language(), True
    piped = path == "-"
    if piped and sys.stdin is None:
        raise Error("no_such_file").at(file=path)
    with cast(io.BufferedReader, sys.stdin.buffer) if piped else opened(path, LARGEST_FILE) as file:
        for number, line in stream_lines(file):
            try:
                print_json(_score_row(json_object(line), seat, round, rules).to_json())
            except Error as error:
                message = words.error(error.at(file=None if piped else path, line=number))
                print_json({"error": message, "code": error.code, "line": number})
                complain(message)
                all_scored = False
    return all_scored


def _score_row(given: dict[str, Any], seat: str, round: str, rules: Rules) -> Score:
    row = {name.strip().lower(): value for name, value in given.items()}
    for name in filter(_is_misplaced, row):
        raise Error("unknown_field", field=name, fields=_ROW_FIELDS)
    if "hand" not in row:
        raise Error("bad_field", field="hand")
    win = None if row.get("win") is None else Win.from_json(row["win"])
    return scorer.score(row["hand"], row.get("seat", seat), row.get("round", round), win, rules)


@lru_cache(maxsize=256)
def _is_misplaced(field: str) -> bool:
    """A row may carry fields of its own, but none that looks meant to change its score."""
    if field in ("tile", "from", *FLAGS, "seat_wind", "round_wind"):
        return True
    return field not in _ROW_FIELDS and bool(get_close_matches(field[:20], _ROW_FIELDS, 1, 0.75))
