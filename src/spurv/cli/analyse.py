"""`spurv analyse`: shanten, waits, and the moves ranked in expected points."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated

import typer

from spurv.analysis.discards import Prospect, prospect, ranked_discards
from spurv.analysis.hints import Advice, rank_moves
from spurv.analysis.position import imagined_view
from spurv.cli.common import (
    JsonOption,
    LanguageOption,
    RulesOption,
    SetOption,
    columns,
    console,
    language,
    load_rules,
    print_json,
)
from spurv.cli.drawing import notation
from spurv.cli.review import advice_json, advice_text, difference_text
from spurv.errors import Error
from spurv.game.actions import DISCARD
from spurv.rules.books import book_named
from spurv.rules.rules import Rules
from spurv.scoring.scorer import hand_under
from spurv.shapes.shanten import shanten
from spurv.text.words import Words
from spurv.tiles.hand import HAND_SIZE
from spurv.tiles.notation import read_kinds
from spurv.tiles.tile import TILES, Tile

_MOVES_EXPLAINED = 3


def analyse(
    hand: Annotated[list[str], typer.Argument(help="13 or 14 tiles, as in 123m456p789s1122z.")],
    seat: Annotated[
        str | None, typer.Option(metavar="WIND", help="The player's own wind. The default is East.")
    ] = None,
    round: Annotated[
        str | None, typer.Option(metavar="WIND", help="The round wind. The default is East.")
    ] = None,
    drawn: Annotated[
        str | None, typer.Option(metavar="TILE", help="Which of 14 tiles was just drawn.")
    ] = None,
    offer: Annotated[
        str | None, typer.Option(metavar="TILE", help="A discard that 13 tiles may claim.")
    ] = None,
    giver: Annotated[
        str | None,
        typer.Option(metavar="WIND", help="Who discards it. The default is the player before."),
    ] = None,
    seen: Annotated[
        list[str] | None, typer.Option(metavar="TILES", help="Other tiles that lie face up.")
    ] = None,
    ready: Annotated[
        list[str] | None, typer.Option(metavar="WIND", help="A player who has called ready.")
    ] = None,
    tiles_left: Annotated[
        int | None, typer.Option(metavar="N", help="In the live wall. The default is most of it.")
    ] = None,
    rules: RulesOption = None,
    settings: SetOption = None,
    as_json: JsonOption = False,
    lang: LanguageOption = None,
) -> None:
    """Show how far a hand is from winning, and what each move is worth."""
    book, words = load_rules(rules, settings), language()
    held, flowers = hand_under(" ".join(hand), book), book_named(book.name).flowers
    short = shanten(held, book)
    now = prospect(held, book) if held.size == HAND_SIZE else None
    discards = [] if now else ranked_discards(held, book)
    if giver is not None and offer is None:
        raise Error("giver_without_offer")
    view = imagined_view(
        held,
        book,
        seat="E" if seat is None else seat,
        round="E" if round is None else round,
        tiles_left=tiles_left,
        seen=[TILES[kind] for tiles in seen or () for kind in read_kinds(tiles, flowers)],
        ready=[wind for winds in ready or () for wind in winds.split(",")],
        drawn=None if drawn is None else Tile.parse(drawn),
        offer=None if offer is None else Tile.parse(offer),
        giver=giver,
    )
    moves = rank_moves(view) if view.actions else []
    if as_json:
        useful = [str(tile) for tile in now.useful] if now else []
        print_json(
            {
                "hand": str(held),
                "shanten": short,
                "waits": useful if short == 0 else [],
                "useful": useful,
                "discards": [each.to_json() for each in discards],
                "moves": [advice_json(each, words, book) for each in moves],
            }
        )
        return

    screen = console()
    screen.print(str(held), style="bold")
    state = {-1: "complete", 0: "ready"}.get(short, "short")
    screen.print(words(f"commands.analyse.{state}", count=short))
    if now:
        key = "commands.analyse.waits" if short == 0 else "commands.analyse.useful"
        screen.print(words(key, tiles=" ".join(map(str, now.useful)), count=now.copies))
    if moves:
        _print_moves(moves, discards, words, book)
        for name, wind in ("seat", seat), ("round", round):
            if wind is None:
                screen.print(words(f"commands.analyse.assumed_{name}"))


def _print_moves(
    moves: Sequence[Advice], discards: Sequence[Prospect], words: Words, rules: Rules
) -> None:
    screen = console()
    screen.print("", difference_text(moves[0], words, rules))
    for advice in moves[:_MOVES_EXPLAINED]:
        screen.print("", advice_text(advice, words, rules))
    if discards:
        worth = {move.action.tile: move.expected for move in moves if move.action.type == DISCARD}
        rows = [
            (
                str(each.discard),
                f"{worth[each.discard]:+.1f}",
                str(each.shanten),
                str(each.copies),
                notation(each.useful),
            )
            for each in sorted(discards, key=lambda each: -worth[each.discard])
        ]
        keys = "discard", "shanten", "copies", "improved_by"
        header = [words(f"commands.analyse.{key}") for key in keys]
        header.insert(1, words("coach.expected"))
        screen.print("", columns(rows, "lrrrl", header))
