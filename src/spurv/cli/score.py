"""`spurv score`: one hand, or a file of them."""

from __future__ import annotations

import io
import sys
from difflib import get_close_matches
from functools import lru_cache
from typing import Annotated, Any, cast

import typer

from spurv.analysis.questions import Situation, assumptions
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
_WINDS = ("seat", "round")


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
    seat: Annotated[
        str | None, typer.Option(metavar="WIND", help="The player's own wind. The default is East.")
    ] = None,
    round: Annotated[
        str | None, typer.Option(metavar="WIND", help="The round wind. The default is East.")
    ] = None,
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
    winds = {name: wind for name, wind in (("seat", seat), ("round", round)) if wind is not None}
    circumstances = {
        "--from": source,
        "--last": last,
        "--dealt-ready": dealt_ready,
        "--heavenly": heavenly,
        "--earthly": earthly,
    }
    if batch is not None:
        refuse_given({"HAND": hand, "--win": win, **circumstances}, "batch_with_hand")
        raise typer.Exit(0 if _score_batch(batch, winds, book) else REFUSED)
    if not hand:
        raise Error("needs_hand")

    held, won = scorer.hand_under(" ".join(hand), book), None
    if win is None:
        refuse_given(circumstances, "needs_win")
    elif source is None and not (heavenly or earthly):
        raise Error("needs_source", sources=SOURCES)
    else:
        won = Win(
            win, source or (WALL if heavenly else DISCARD), last, dealt_ready, heavenly, earthly
        )
    result = _score(held, won, winds, book)
    if as_json:
        print_json(result.to_json())
    else:
        screen = console()
        if won is not None:
            screen.print(" ".join(map(str, result.groups)) if len(result.groups) > 1 else str(held))
        screen.print(drawing.score_lines(result, book, language(), drawing.notation))
    for name in _assumed(held, won, winds, book):
        complain(language()(f"commands.score.assumed_{name}"))


def _score(hand: Hand, win: Win | None, winds: dict[str, str], rules: Rules) -> Score:
    return scorer.score(hand, winds.get("seat", "E"), winds.get("round", "E"), win, rules)


def _assumed(hand: Hand, win: Win | None, winds: dict[str, str], rules: Rules) -> list[str]:
    """The winds that were not given, though the score depends on them."""
    missing = [name for name in _WINDS if name not in winds]
    if not missing:
        return []
    situation = Situation(winds.get("seat", "E"), winds.get("round", "E"))
    if win is None:
        return assumptions(hand, None, situation, rules, missing)
    situation = situation._replace(source=win.source, **{it: getattr(win, it) for it in FLAGS})
    return assumptions(scorer.without_winning_tile(hand, win), win.tile, situation, rules, missing)


def _score_batch(path: str, winds: dict[str, str], rules: Rules) -> bool:
    """Prints a line for each row, and tells whether all were scored."""
    words, all_scored = language(), True
    told: set[str] = set()
    piped = path == "-"
    if piped and sys.stdin is None:
        raise Error("no_such_file").at(file=path)
    with cast(io.BufferedReader, sys.stdin.buffer) if piped else opened(path, LARGEST_FILE) as file:
        for number, line in stream_lines(file):
            try:
                hand, win, own_winds = _read_row(json_object(line), rules)
                given = winds | own_winds
                print_json(_score(hand, win, given, rules).to_json())
                # Each is said once, and then costs no more time.
                for name in _assumed(hand, win, dict.fromkeys(told, "E") | given, rules):
                    told.add(name)
                    complain(words(f"commands.score.rows_assumed_{name}", line=number))
            except Error as error:
                message = words.error(error.at(file=None if piped else path, line=number))
                print_json({"error": message, "code": error.code, "line": number})
                complain(message)
                all_scored = False
    return all_scored


def _read_row(given: dict[str, Any], rules: Rules) -> tuple[Hand, Win | None, dict[str, str]]:
    row = {name.strip().lower(): value for name, value in given.items()}
    for name in filter(_is_misplaced, row):
        raise Error("unknown_field", field=name, fields=_ROW_FIELDS)
    if "hand" not in row:
        raise Error("bad_field", field="hand")
    win = None if row.get("win") is None else Win.from_json(row["win"])
    winds = {name: row[name] for name in _WINDS if name in row}
    return scorer.hand_under(row["hand"], rules), win, winds


@lru_cache(maxsize=256)
def _is_misplaced(field: str) -> bool:
    """A row may carry fields of its own, but none that looks meant to change its score."""
    if field in ("tile", "from", *FLAGS, "seat_wind", "round_wind"):
        return True
    return field not in _ROW_FIELDS and bool(get_close_matches(field[:20], _ROW_FIELDS, 1, 0.75))
