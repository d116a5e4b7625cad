"""What one player may know."""

from __future__ import annotations

from typing import Any, Final, final

from spurv.game.actions import Action
from spurv.game.deals import Deal
from spurv.game.dice import Dice
from spurv.game.events import NOBODY, Event
from spurv.game.public_state import History, PublicState
from spurv.game.result import Result
from spurv.mypyc_support import mypyc_attr
from spurv.rules.rules import Rules
from spurv.tiles.counts import NO_TILES, Counts
from spurv.tiles.hand import Hand
from spurv.tiles.kinds import FIRST_BONUS, NO_TILE, kinds_in
from spurv.tiles.meld import Meld
from spurv.tiles.notation import spell
from spurv.tiles.tile import TILES, Tile, tiles_in
from spurv.tiles.winds import WIND_LETTERS


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class View:
    """One player's tiles and actions, and all that lies open. Its tuples are by player.

    It is made from the public events, so it holds nothing of the wall or of another's tiles.
    """

    __slots__ = (
        "_actions",
        "_counts",
        "_deal",
        "_dealt_ready",
        "_drawn",
        "_history",
        "_length",
        "_player",
    )

    def __init__(
        self,
        deal: Deal,
        history: History,
        player: int = NOBODY,
        counts: Counts = NO_TILES,
        drawn: int = NO_TILE,
        dealt_ready: bool = False,
        actions: tuple[Action, ...] = (),
    ) -> None:
        self._deal: Final = deal
        self._history: Final = history
        self._length: Final = len(history.events)
        self._player: Final = player
        self._counts: Final = counts
        self._drawn: Final = drawn
        self._dealt_ready: Final = dealt_ready
        self._actions: Final = actions

    # The player's own.

    @property
    def player(self) -> int:
        """-1 for a spectator."""
        return self._player

    @property
    def actions(self) -> tuple[Action, ...]:
        """The legal actions, each once."""
        return self._actions

    @property
    def seat(self) -> str:
        return "" if self._player == NOBODY else WIND_LETTERS[self._deal.seat_of(self._player)]

    @property
    def hand(self) -> Hand:
        if self._player == NOBODY:
            return Hand(NO_TILES, (), 0)
        public = public_state(self)
        return Hand(self._counts, public.melds[self._player], public.bonus[self._player])

    @property
    def drawn(self) -> Tile | None:
        """The tile just drawn. It is part of `hand`, unless it was drawn too early (C30)."""
        return None if self._drawn == NO_TILE else TILES[self._drawn]

    @property
    def dealt_ready(self) -> bool:
        """The hand was ready from the deal, and has not changed (C23, G3, B3)."""
        return self._dealt_ready

    @property
    def unseen(self) -> tuple[int, ...]:
        """For each of the 34 kinds, how many are neither face up nor in this hand."""
        shown = public_state(self).shown
        return tuple([4 - shown[kind] - self._counts.count(kind) for kind in range(FIRST_BONUS)])

    # The game.

    @property
    def rules(self) -> Rules:
        return self._deal.rules

    @property
    def hand_number(self) -> int:
        return self._deal.number

    @property
    def round(self) -> str:
        return WIND_LETTERS[self._deal.round]

    @property
    def dealer(self) -> int:
        return self._deal.dealer

    @property
    def seats(self) -> tuple[str, ...]:
        return tuple([WIND_LETTERS[self._deal.seat_of(at)] for at in range(self.rules.players)])

    @property
    def totals(self) -> tuple[int, ...]:
        return self._standing().totals

    @property
    def over(self) -> bool:
        return self._standing().over

    def _standing(self) -> Deal:
        result = public_state(self).result
        return self._deal if result is None else self._deal.following(result)

    # The table.

    @property
    def events(self) -> tuple[Event, ...]:
        """What everybody has seen happen in this hand."""
        return tuple(self._history.events[: self._length])

    @property
    def dice(self) -> Dice:
        return public_state(self).dice

    @property
    def tiles_left(self) -> int:
        """In the live wall."""
        return public_state(self).tiles_left(self.rules)

    @property
    def turn(self) -> int | None:
        """Whose turn it is, or who ended theirs with the tile now on offer."""
        turn = public_state(self).turn
        return None if turn == NOBODY else turn

    @property
    def offer(self) -> Event | None:
        """The event whose `tile` can be claimed now: `discard`, `add`, `robbable` or `stray`."""
        return public_state(self).offer

    @property
    def melds(self) -> tuple[tuple[Meld, ...], ...]:
        return tuple(public_state(self).melds)

    @property
    def bonus(self) -> tuple[tuple[Tile, ...], ...]:
        return tuple([tiles_in(mask) for mask in public_state(self).bonus])

    @property
    def discards(self) -> tuple[tuple[Tile, ...], ...]:
        """In the order thrown, without those that were claimed."""
        piles: list[list[Tile]] = [[] for _ in range(self.rules.players)]
        for event in public_state(self).discards:
            if event.tile is not None:
                piles[event.player].append(event.tile)
        return tuple([tuple(pile) for pile in piles])

    @property
    def held(self) -> tuple[int, ...]:
        """How many concealed tiles each player holds."""
        return tuple(public_state(self).held)

    @property
    def ready(self) -> tuple[bool, ...]:
        """Who has been announced as ready (C16)."""
        return tuple(public_state(self).ready)

    @property
    def result(self) -> Result | None:
        """Set once the hand has ended."""
        return public_state(self).result

    def to_json(self) -> dict[str, Any]:
        """All of the view, as plain dicts and lists."""
        return own_json(self) | open_json(self, self._length)

    @staticmethod
    def from_json(fields: object) -> View:
        """From `to_json`, or from a hosted table's view with all its events."""
        from spurv.records.views import read_view

        return read_view(fields)

    def __repr__(self) -> str:
        return f"<View of player {self._player}: {self.hand}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self.to_json() == other.to_json()

    def __hash__(self) -> int:
        return hash((self._player, self._length, self._counts.ones))

    def __reduce__(self) -> tuple[object, ...]:
        history = History(self.rules.players, self._history.events[: self._length])
        own = self._player, self._counts, self._drawn, self._dealt_ready, self._actions
        return View, (self._deal, history, *own)


# For the rest of spurv. They are no methods, so that they stay out of what a view promises.


def public_state(view: View) -> PublicState:
    """It is shared, so nobody may change it."""
    return view._history.state_after(view._length)


def deal_of(view: View) -> Deal:
    return view._deal


def own_counts(view: View) -> Counts:
    return view._counts


def event_count(view: View) -> int:
    return view._length


def own_json(view: View) -> dict[str, Any]:
    spectator = view._player == NOBODY
    return {
        "player": None if spectator else view._player,
        "seat": None if spectator else view.seat,
        "hand": None if spectator else str(view.hand),
        "drawn": None if view.drawn is None else str(view.drawn),
        "dealt_ready": view._dealt_ready,
        "actions": [str(action) for action in view._actions],
    }


def open_json(view: View, latest_events: int) -> dict[str, Any]:
    public, seats, discards, totals = public_state(view), view.seats, view.discards, view.totals
    told = view._history.events[max(0, view._length - latest_events) : view._length]
    return {
        "rules": {"extends": view.rules.name, **view.rules.changes},
        "hand_number": view.hand_number,
        "round": view.round,
        "dealer": view.dealer,
        "deal": {"passes": view._deal.passes, "east_wins": view._deal.east_wins},
        "totals": list(totals),
        "over": view.over,
        "dice": [list(throw) for throw in public.dice],
        "tiles_left": view.tiles_left,
        "turn": view.turn,
        "offer": None if public.offer is None else public.offer.to_json(),
        "players": [
            {
                "seat": seats[player],
                "held": public.held[player],
                "melds": [str(meld) for meld in public.melds[player]],
                "bonus": spell(kinds_in(public.bonus[player])),
                "discards": [str(tile) for tile in discards[player]],
                "ready": public.ready[player],
                "fault": public.faults[player],
            }
            for player in range(view.rules.players)
        ],
        "events": [event.to_json() for event in told if event.result is None],
        "result": None if public.result is None else public.result.to_json(),
    }
