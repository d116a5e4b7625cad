"""`spurv replay`: shows a record, or verifies it."""

from __future__ import annotations

from typing import Annotated

import typer

from spurv.cli import drawing
from spurv.cli.common import (
    JsonOption,
    LanguageOption,
    columns,
    complain,
    console,
    language,
    print_json,
)
from spurv.errors import Error
from spurv.game import events
from spurv.game.deals import first_deal
from spurv.records.record import Record, transcript_of
from spurv.records.seals import sealed_walls
from spurv.text.narration import narrate
from spurv.text.words import Words
from spurv.tiles.tile import TILES


def replay(
    file: Annotated[str, typer.Argument(help="A game record.")],
    verify: Annotated[
        bool, typer.Option("--verify", help="Play it again, and name the first line that differs.")
    ] = False,
    hand: Annotated[int | None, typer.Option(metavar="N", help="Show only this hand.")] = None,
    as_json: JsonOption = False,
    lang: LanguageOption = None,
) -> None:
    """Show a recorded game, or check it against the rules."""
    words = language()
    record = load_record(file, words)
    hands = transcript_of(record).hands
    if hand is not None and not 1 <= hand <= hands:
        raise Error("no_such_hand", hand=hand, hands=hands).at(file=file)
    try:
        if verify:
            record.verify()
        else:
            sum(1 for _ in record.steps())  # refuses a broken record before anything is printed
    except Error as error:
        raise error.at(file=file) from None

    results, standing = record.results, first_deal(record.rules)
    for result in results:
        standing = standing.following(result)
    checked = sealed_walls(transcript_of(record)) if verify else {}
    hashes = {number: wall.seal.hash for number, wall in checked.items()}
    if as_json:
        print_json(
            {
                "names": record.names,
                "hands": len(results),
                "totals": standing.totals,
                "over": standing.over,
                "verified": verify,
                "wall_hashes_checked": hashes,
                "cut_off": record.cut_off,
                "results": [result.to_json() for result in results],
            }
        )
        return
    names, screen = drawing.shown_names(record.names), console()
    if verify:
        screen.print(words("commands.replay.verified", count=len(results)))
        _list_hashes(hashes, words)
    else:
        _show(record, hand, names, words)
    if not standing.over:
        screen.print(words("commands.replay.unfinished"))
    elif hand is None and not verify:
        screen.print(drawing.places_text(standing.totals, names, words))


def load_record(file: str, words: Words) -> Record:
    record = Record.load(file)
    if record.cut_off is not None:
        complain(words("commands.replay.cut_off", line=record.cut_off))
    return record


def _list_hashes(hashes: dict[int, str], words: Words) -> None:
    if hashes:
        console().print(words("walls.verified", count=len(hashes)))
    for number, hash in hashes.items():
        console().print(f"{number:>4}  {hash}", soft_wrap=True)


def _show(record: Record, hand: int | None, names: list[str], words: Words) -> None:
    screen = console()
    for event, views in record.steps():
        view = views[0]
        if hand not in (None, view.hand_number):
            continue
        if event.type == events.DEAL:
            screen.print(drawing.heading(view, words))
            screen.print(drawing.dice_text(view, words))
        elif event.type == events.DEALT:
            seat = drawing.seat_titles(view, names, words)[event.player]
            tiles = drawing.coloured(TILES[kind] for kind in sorted(event.tiles))
            screen.print(drawing.indented(columns([(seat, tiles)], "ll")))
        elif sentence := narrate(event, names, None, words, drawing.faces):
            screen.print(sentence)
        if event.result is not None:
            screen.print(drawing.result_text(view, event.result, names, words))
