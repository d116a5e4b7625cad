"""`spurv score`: one hand, or a file of them."""

from __future__ import annotations

import io
import sys
from difflib import get_close_matches
from functools import lru_cache
from typing import Annotated, Any, cast

import typer

from spurv.analysis.questions import Situation, assumptions, values_original_call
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
from spurv.scoring.win import ALL_FLAGS, DISCARD, SOURCES, WALL, Win
from spurv.tiles.hand import Hand

_ROW_FIELDS = ("hand", "seat", "round", "win", "claimed_kongs", "dealt_ready")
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
    twofold: Annotated[
        bool, typer.Option("--twofold", help="A loose tile made a kong, whose loose tile won.")
    ] = False,
    claimed_kongs: Annotated[
        str | None,
        typer.Option(metavar="TILES", help="A tile of each kong that was claimed from a discard."),
    ] = None,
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
    options = {"seat": seat, "round": round, "claimed_kongs": claimed_kongs}
    facts: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    circumstances = {
        "--from": source,
        "--last": last,
        "--dealt-ready": dealt_ready,
        "--heavenly": heavenly,
        "--earthly": earthly,
        "--twofold": twofold,
    }
    if batch is not None:
        refuse_given(
            {"HAND": hand, "--win": win, "--claimed-kongs": claimed_kongs, **circumstances},
            "batch_with_hand",
        )
        raise typer.Exit(0 if _score_batch(batch, facts, book) else REFUSED)
    if not hand:
        raise Error("needs_hand")

    held, won = scorer.hand_under(" ".join(hand), book), None
    if win is None:
        if values_original_call(book):
            facts["dealt_ready"] = circumstances.pop("--dealt-ready")
        refuse_given(circumstances, "needs_win")
    elif source is None and not (heavenly or earthly):
        raise Error("needs_source", sources=SOURCES)
    else:
        won = Win(
            win,
            source or (WALL if heavenly else DISCARD),
            last,
            dealt_ready,
            heavenly,
            earthly,
            twofold,
        )
    result = _score(held, won, facts, book)
    if as_json:
        print_json(result.to_json())
    else:
        screen = console()
        if won is not None:
            screen.print(" ".join(map(str, result.groups)) if len(result.groups) > 1 else str(held))
        screen.print(drawing.score_lines(result, book, language(), drawing.notation))
    for name in _assumed(held, won, facts, book):
        complain(language()(f"commands.score.assumed_{name}"))


def _score(hand: Hand, win: Win | None, facts: dict[str, Any], rules: Rules) -> Score:
    return scorer.score(hand, win=win, rules=rules, **facts)


def _assumed(hand: Hand, win: Win | None, facts: dict[str, Any], rules: Rules) -> list[str]:
    """What was not given, though the score depends on it."""
    asked = (*_WINDS, "claimed_kongs") if rules.claimed_kong_concealed else _WINDS
    missing = [name for name in asked if name not in facts]
    if not missing:
        return []
    situation = Situation(**facts)
    if win is None:
        return assumptions(hand, None, situation, rules, missing)
    situation = situation._replace(source=win.source, **{it: getattr(win, it) for it in ALL_FLAGS})
    return assumptions(scorer.without_winning_tile(hand, win), win.tile, situation, rules, missing)


def _score_batch(path: str, facts: dict[str, Any], rules: Rules) -> bool:
    """Prints a line for each row, and tells whether all were scored."""
    words, all_scored = language(), True
    told: set[str] = set()
    piped = path == "-"
    if piped and sys.stdin is None:
        raise Error("no_such_file").at(file=path)
    with cast(io.BufferedReader, sys.stdin.buffer) if piped else opened(path, LARGEST_FILE) as file:
        for number, line in stream_lines(file):
            try:
                hand, win, own_facts = _read_row(json_object(line), rules)
                given = facts | own_facts
                print_json(_score(hand, win, given, rules).to_json())
                # Each is said once, and then costs no more time.
                for name in _assumed(
                    hand,
                    win,
                    {name: Situation._field_defaults[name] for name in told} | given,
                    rules,
                ):
                    told.add(name)
                    complain(words(f"commands.score.rows_assumed_{name}", line=number))
            except Error as error:
                message = words.error(error.at(file=None if piped else path, line=number))
                print_json({"error": message, "code": error.code, "line": number})
                complain(message)
                all_scored = False
    return all_scored


def _read_row(given: dict[str, Any], rules: Rules) -> tuple[Hand, Win | None, dict[str, Any]]:
    row = {name.strip().lower(): value for name, value in given.items()}
    for name in filter(_is_misplaced, row):
        raise Error("unknown_field", field=name, fields=_ROW_FIELDS)
    if "hand" not in row:
        raise Error("bad_field", field="hand")
    win = None if row.get("win") is None else Win.from_json(row["win"])
    if "dealt_ready" in row and (win is not None or not values_original_call(rules)):
        raise Error("unknown_field", field="dealt_ready", fields=_ROW_FIELDS[:-1])
    facts = {name: row[name] for name in (*_WINDS, "claimed_kongs", "dealt_ready") if name in row}
    return scorer.hand_under(row["hand"], rules), win, facts


@lru_cache(maxsize=256)
def _is_misplaced(field: str) -> bool:
    """A row may carry fields of its own, but none that looks meant to change its score."""
    if field in _ROW_FIELDS:
        return False
    if field in ("tile", "from", *ALL_FLAGS, "seat_wind", "round_wind"):
        return True
    return bool(get_close_matches(field[:20], _ROW_FIELDS, 1, 0.75))
