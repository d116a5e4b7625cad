"""Tells what happens at a table, a sentence an event. A page is sent the sentences' names."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from spurv.game import events
from spurv.game.events import NOBODY, Event
from spurv.game.result import Result
from spurv.text.words import Words
from spurv.tiles.tile import Tile

TileNamer = Callable[[Sequence[Tile]], str]

_UNTOLD = (events.DEAL, events.WALL, events.DEALT, events.CHOICE, events.TURN, events.ROBBABLE)


def sentence_for(event: Event) -> str | None:
    """Its name under both `events.you` and `events.other`. None for what needs no telling."""
    if event.meld is not None:
        return "concealed_kong" if event.meld.concealed else event.meld.type
    hidden_draw = event.tile is None and event.type in (events.DRAW, events.LOOSE)
    return None if hidden_draw or event.type in _UNTOLD or event.player == NOBODY else event.type


def outcome_for(result: Result, reader: int | None) -> str:
    """The key of the sentence that tells this reader how the hand ended."""
    if result.ended_by is None:
        return "events.dead"
    who = "you" if result.ended_by == reader else "other"
    if result.win is None:
        return f"events.{who}.false_call"
    source = "dealt" if result.win.heavenly else result.win.source
    yours = reader is not None and result.giver == reader
    return f"events.{who}.wins_{source}{'_yours' if yours else ''}"


def narrate(
    event: Event, names: Sequence[str], me: int | None, words: Words, tiles: TileNamer
) -> str | None:
    """None for what needs no telling, such as another player's draw."""
    if result := event.result:
        return words(
            outcome_for(result, me),
            name="" if result.ended_by is None else names[result.ended_by],
            giver="" if result.giver is None else names[result.giver],
            tile="" if result.win is None else tiles([result.win.tile]),
        )
    if (sentence := sentence_for(event)) is None:
        return None
    return words(
        f"events.{'you' if event.player == me else 'other'}.{sentence}",
        name=names[event.player],
        tile="" if event.tile is None else tiles([event.tile]),
        tiles="" if event.meld is None else tiles(event.meld.tiles),
    )
