"""Decides a recorded game again, and compares each line."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence

from spurv.errors import Error
from spurv.game import events
from spurv.game.actions import DISCARDS, Action
from spurv.game.events import Event
from spurv.game.game import Game
from spurv.game.hosting import can_proceed, event_log, next_deal, present_deal, proceed
from spurv.records.entries import RecordLine, entry_of, event_of
from spurv.tiles.tile import TILES

Watcher = Callable[[Game, int, Action], None]


def play_again(
    game: Game, entries: Sequence[RecordLine], numbers: Sequence[int], watch: Watcher | None = None
) -> None:
    """Brings a new game to where the entries end, or refuses the first that differs.

    `watch` is called before each decision, with the player and their action.
    """
    matched = 0
    for at, entry in enumerate(entries):
        try:
            while matched == len(event_log(game)):
                if entry.get("event") == events.DEAL:
                    if can_proceed(game):
                        proceed(game)
                        continue
                    _check_deal(game, entry)
                    if at + 1 == len(entries):
                        return  # cut off before its wall
                    _deal(game, entry, entries[at + 1], numbers[at + 1])
                    matched = 0
                else:
                    _decide(game, event_of(entry, game.rules), watch)
            _compare(entry, entry_of(event_log(game)[matched], present_deal(game)))
            matched += 1
        except Error as error:
            raise error.at(line=numbers[at]) from None


def _check_deal(game: Game, entry: RecordLine) -> None:
    """Judges a deal's own line before its wall is read."""
    if game.to_act or game.over:
        raise Error("event_out_of_place", event=events.DEAL)
    dealt = Event(events.DEAL, next_deal(game).dealer, dice=event_of(entry, game.rules).dice)
    _compare(entry, entry_of(dealt, next_deal(game)))


def _deal(game: Game, deal: RecordLine, wall: RecordLine, wall_line: int) -> None:
    try:
        event = event_of(wall, game.rules)
        if event.type != events.WALL:
            raise Error("event_out_of_place", event=event.type)
    except Error as error:
        raise error.at(line=wall_line) from None
    game.deal([TILES[kind] for kind in event.tiles], event_of(deal, game.rules).dice)


def _decide(game: Game, event: Event, watch: Watcher | None) -> None:
    if event.action is not None:
        action = event.action
    elif can_proceed(game):
        proceed(game)
        return
    elif event.type == events.DISCARD and event.tile and event.tile.kind < len(DISCARDS):
        action = DISCARDS[event.tile.kind]
    else:
        raise Error("event_out_of_place", event=event.type)
    if can_proceed(game) and action not in game.view(event.player).actions:
        proceed(game)
        return
    if watch is not None:
        watch(game, event.player, action)
    game.act(event.player, action)


def _compare(found: object, expected: object, path: str = "") -> None:
    """Names the innermost field that differs, as in `details[1].lines[0].points`."""
    if found == expected:
        return
    if path.endswith(".rule") and expected == "house" and isinstance(found, str):
        return  # a stored line may cite the book for a value that house rules have changed
    if isinstance(found, dict) and isinstance(expected, dict):
        for name in expected | found:
            _compare(found.get(name), expected.get(name), f"{path}.{name}" if path else name)
    elif isinstance(found, list) and isinstance(expected, list) and len(found) == len(expected):
        for at, pair in enumerate(zip(found, expected, strict=True)):
            _compare(*pair, f"{path}[{at}]")
    else:
        raise Error("line_differs", field=path, found=_brief(found), expected=_brief(expected))


def _brief(value: object) -> str:
    try:
        return json.dumps(value)
    except RecursionError:
        return "…"
