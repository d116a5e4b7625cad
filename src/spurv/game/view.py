"""What one player may know."""

from __future__ import annotations

from typing import Any, Final, final

from spurv.game.actions import Action
from spurv.game.deals import Deal
from spurv.game.dice import Dice
from spurv.game.events import NOBODY, Event
from spurv.game.public_state import History, PublicState
from spurv.game.result import Result
from spurv.game.wall import full_set
from spurv.rules.rules import Rules
from spurv.tiles.counts import NO_TILES, Counts
from spurv.tiles.hand import Hand
from spurv.tiles.kinds import FIRST_BONUS, NO_TILE, kinds_in
from spurv.tiles.meld import Meld
from spurv.tiles.notation import spell
from spurv.tiles.tile import TILES, Tile, tiles_in
from spurv.tiles.winds import WIND_LETTERS


@final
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

    def _table(self) -> PublicState:
        return self._history.table(self._length)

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
        table = self._table()
        return Hand(self._counts, table.melds[self._player], table.bonus[self._player])

    @property
    def drawn(self) -> Tile | None:
        """The tile just drawn. It is part of `hand`, unless it was drawn too early (C30)."""
        return None if self._drawn == NO_TILE else TILES[self._drawn]

    @property
    def dealt_ready(self) -> bool:
        """The hand was ready from the deal, and has not changed (C23)."""
        return self._dealt_ready

    @property
    def unseen(self) -> tuple[int, ...]:
        """For each of the 34 kinds, how many are neither face up nor in this hand."""
        shown = self._table().shown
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
        result = self._table().result
        return self._deal if result is None else self._deal.after(result.ended_by, result.net)

    # The table.

    @property
    def events(self) -> tuple[Event, ...]:
        """What everybody has seen happen in this hand."""
        return tuple(self._history.events[: self._length])

    @property
    def dice(self) -> Dice:
        return self._table().dice

    @property
    def tiles_left(self) -> int:
        """In the live wall."""
        table = self._table()
        return len(full_set(self.rules)) - self.rules.ruin - table.front - table.back

    @property
    def turn(self) -> int | None:
        """Whose turn it is, or who ended theirs with the tile now on offer."""
        turn = self._table().turn
        return None if turn == NOBODY else turn

    @property
    def offer(self) -> Event | None:
        """The event whose `tile` can be claimed now: a `discard`, an `add` or a `stray`."""
        return self._table().offer

    @property
    def melds(self) -> tuple[tuple[Meld, ...], ...]:
        return tuple(self._table().melds)

    @property
    def bonus(self) -> tuple[tuple[Tile, ...], ...]:
        return tuple([tiles_in(mask) for mask in self._table().bonus])

    @property
    def discards(self) -> tuple[tuple[Tile, ...], ...]:
        """In the order thrown, without those that were claimed."""
        piles: list[list[Tile]] = [[] for _ in range(self.rules.players)]
        for event in self._table().discards:
            if event.tile is not None:
                piles[event.player].append(event.tile)
        return tuple([tuple(pile) for pile in piles])

    @property
    def held(self) -> tuple[int, ...]:
        """How many concealed tiles each player holds."""
        return tuple(self._table().held)

    @property
    def ready(self) -> tuple[bool, ...]:
        """Who has been announced as ready (C16)."""
        return tuple(self._table().ready)

    @property
    def result(self) -> Result | None:
        """Set once the hand has ended."""
        return self._table().result

    def to_json(self) -> dict[str, Any]:
        """All of the view, as plain dicts and lists."""
        return self._own_json() | self._open_json(self._length)

    def _own_json(self) -> dict[str, Any]:
        spectator = self._player == NOBODY
        return {
            "player": None if spectator else self._player,
            "seat": None if spectator else self.seat,
            "hand": None if spectator else str(self.hand),
            "drawn": None if self.drawn is None else str(self.drawn),
            "dealt_ready": self._dealt_ready,
            "actions": [str(action) for action in self._actions],
        }

    def _open_json(self, latest_events: int) -> dict[str, Any]:
        table, seats, discards, totals = self._table(), self.seats, self.discards, self.totals
        told = self._history.events[max(0, self._length - latest_events) : self._length]
        return {
            "rules": {"extends": self.rules.name, **self.rules.changes},
            "hand_number": self.hand_number,
            "round": self.round,
            "dealer": self.dealer,
            "totals": list(totals),
            "over": self.over,
            "dice": [list(throw) for throw in table.dice],
            "tiles_left": self.tiles_left,
            "turn": self.turn,
            "offer": None if table.offer is None else table.offer.to_json(),
            "players": [
                {
                    "seat": seats[player],
                    "held": table.held[player],
                    "melds": [str(meld) for meld in table.melds[player]],
                    "bonus": spell(kinds_in(table.bonus[player])),
                    "discards": [str(tile) for tile in discards[player]],
                    "ready": table.ready[player],
                    "fault": table.faults[player],
                }
                for player in range(self.rules.players)
            ],
            "events": [event.to_json() for event in told if event.result is None],
            "result": None if table.result is None else table.result.to_json(),
        }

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
