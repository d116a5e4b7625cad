"""Shows a recorded game from its events alone: nothing is decided or scored again."""

from __future__ import annotations

from spurv.errors import Error
from spurv.game import events
from spurv.game.deals import Deal
from spurv.game.events import NOBODY, Event, as_seen_by_all
from spurv.game.public_state import History
from spurv.game.view import View
from spurv.tiles.counts import NO_TILES
from spurv.tiles.hand import concealed_counts
from spurv.tiles.kinds import FIRST_BONUS, NO_TILE
from spurv.tiles.tile import TILES

LONGEST_HAND = 5000
"""In events. No real hand comes near it."""


class Replay:
    """A game that follows events, and gives any seat's view of the moment."""

    def __init__(self, first: Deal) -> None:
        self.deal = first
        self.in_hand = False
        self._next = self.deal
        self._clear()

    def _clear(self) -> None:
        players = self.deal.rules.players
        self._history = History(players, [])
        self._counts = [NO_TILES] * players
        self._drawn = [NO_TILE] * players

    def view(self, player: int | None) -> View:
        """It has no actions."""
        if player is None:
            return View(self.deal, self._history)
        return View(self.deal, self._history, player, self._counts[player], self._drawn[player])

    def follow(self, event: Event) -> None:
        """Refuses an event that could not be drawn on the table, such as a tile not held."""
        if self.in_hand == (event.type == events.DEAL) or len(self._history.events) > LONGEST_HAND:
            raise Error("event_out_of_place", event=event.type)
        if event.type == events.DEAL:
            self.deal, self.in_hand = self._next, True
            self._clear()
        elif event.result is not None:
            self.in_hand = False
            self._next = self.deal.following(event.result)
            self._counts = [concealed_counts(hand) for hand in event.result.hands]
            self._drawn = [NO_TILE] * len(self._drawn)
        elif event.player != NOBODY:
            self._move_tiles(event)
        public = as_seen_by_all(event)
        if public is not None:
            self._history.events.append(public)

    def _move_tiles(self, event: Event) -> None:
        type, player = event.type, event.player
        kind = NO_TILE if event.tile is None else event.tile.kind
        if type == events.DEALT:
            for dealt in event.tiles:
                self._take(player, dealt)
        elif type in events.FACE_DOWN:
            self._drawn[player] = kind if kind < FIRST_BONUS or type == events.EARLY else NO_TILE
            if type != events.EARLY:
                self._take(player, kind)
        elif type in (events.DISCARD, events.ADD):
            self._give_up(player, kind)
        elif type == events.ROBBABLE:
            kong = self._history.events[-1]
            if (kong.type, kong.player, kong.tile) != (events.KONG, player, event.tile):
                raise Error("event_out_of_place", event=type)
        elif type in (events.PUT_BACK, events.LONG):
            self._drawn[player] = NO_TILE
        elif event.meld is not None:
            offer = self.view(None).offer
            offered = None if offer is None or offer.tile is not event.tile else offer.type
            if type == events.CLAIM and offered in (events.DISCARD, events.STRAY):
                self._take(player, kind)
            elif type == events.KONG and offered == events.ADD:
                return
            elif type == events.CLAIM or not event.meld.concealed:
                raise Error("event_out_of_place", event=type)
            for tile in event.meld.tiles:
                self._give_up(player, tile.kind)

    def _take(self, player: int, kind: int) -> None:
        if kind < FIRST_BONUS:
            if self._counts[player].count(kind) == 4:
                raise Error("event_out_of_place", event=events.DRAW)
            self._counts[player] = self._counts[player].plus(kind)

    def _give_up(self, player: int, kind: int) -> None:
        self._counts[player] = concealed_counts(self.view(player).hand.minus(TILES[kind]))
        self._drawn[player] = NO_TILE
