"""Tells what happens at a table, a sentence an event."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from spurv.game import events
from spurv.game.events import NOBODY, Event
from spurv.game.result import Result
from spurv.text.words import Words
from spurv.tiles.tile import Tile

TileNamer = Callable[[Sequence[Tile]], str]

_UNTOLD = (events.DEAL, events.WALL, events.DEALT, events.CHOICE, events.TURN)


def narrate(
    event: Event, names: Sequence[str], me: int | None, words: Words, tiles: TileNamer
) -> str | None:
    """None for what needs no telling, such as another player's draw."""
    if event.result is not None:
        return outcome(event.result, names, me, words, tiles)
    hidden_draw = event.type in (events.DRAW, events.LOOSE) and event.tile is None
    if event.type in _UNTOLD or hidden_draw or event.player == NOBODY:
        return None
    key = event.type
    if event.meld is not None:
        key = "concealed_kong" if event.meld.concealed else event.meld.type
    return words(
        f"events.{'you' if event.player == me else 'other'}.{key}",
        name=names[event.player],
        tile="" if event.tile is None else tiles([event.tile]),
        tiles="" if event.meld is None else tiles(event.meld.tiles),
    )


def outcome(
    result: Result, names: Sequence[str], me: int | None, words: Words, tiles: TileNamer
) -> str:
    player, win = result.ended_by, result.win
    if player is None:
        return words("events.dead")
    who = "you" if player == me else "other"
    if win is None:
        return words(f"events.{who}.false_call", name=names[player])
    source = "dealt" if win.heavenly else win.source
    if me is not None and result.giver == me:
        source += "_yours"
    giver = "" if result.giver is None else names[result.giver]
    return words(
        f"events.{who}.wins_{source}", name=names[player], giver=giver, tile=tiles([win.tile])
    )
