"""What lies open on the table, worked out from the public events alone."""

from __future__ import annotations

from typing import Final, final

from spurv.game import events
from spurv.game.dice import Dice
from spurv.game.events import NOBODY, Event
from spurv.game.result import Result
from spurv.game.wall import full_set
from spurv.mypyc_support import mypyc_attr
from spurv.rules.rules import Rules
from spurv.tiles.hand import HAND_SIZE
from spurv.tiles.kinds import FIRST_BONUS
from spurv.tiles.meld import Meld, with_kong_added
from spurv.tiles.tile import Tile


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class PublicState:
    """The lists are by player, but for `discards` and `shown`."""

    def __init__(self, players: int) -> None:
        self.followed = 0
        """How many events this state has followed."""
        self.dice: Dice = ()
        self.melds: list[tuple[Meld, ...]] = [()] * players
        self.bonus: list[int] = [0] * players
        self.held: list[int] = [0] * players
        """How many concealed tiles each player holds."""
        self.ready: list[bool] = [False] * players
        self.faults: list[str | None] = [None] * players
        self.called = 0
        """A mask of who has made the original call (G3)."""
        self.barred = 0
        """A mask of who has broken it."""
        self.liable: tuple[int, ...] = (NOBODY,) * players
        """Who pays for all if that player wins (G5)."""
        self.discards: list[Event] = []
        self.shown: list[int] = [0] * FIRST_BONUS
        """How many of each kind lie face up."""
        self.front = 0
        self.back = 0
        self.turn = NOBODY
        self.offer: Event | None = None
        """The discard or kong's tile that can be claimed now."""
        self.early = NOBODY
        self.caller = NOBODY
        self.result: Result | None = None

    def copy(self) -> PublicState:
        state = PublicState(0)
        state.followed, state.dice, state.result = self.followed, self.dice, self.result
        state.melds, state.bonus, state.held = self.melds[:], self.bonus[:], self.held[:]
        state.ready, state.faults = self.ready[:], self.faults[:]
        state.discards, state.shown = self.discards[:], self.shown[:]
        state.front, state.back = self.front, self.back
        state.turn, state.offer = self.turn, self.offer
        state.early, state.caller = self.early, self.caller
        state.called, state.barred, state.liable = self.called, self.barred, self.liable
        return state

    def tiles_left(self, rules: Rules) -> int:
        taken = self.front + self.back if rules.ruin_refilled else self.front
        return len(full_set(rules)) - rules.ruin - taken

    def follow(self, event: Event) -> None:
        self.followed += 1
        type, player, tile = event.type, event.player, event.tile
        if type == events.DRAW or type == events.LOOSE:
            self._draw(player, type == events.LOOSE)
        elif tile is not None:
            self._show(event, tile)
        elif type == events.READY or type == events.UNREADY:
            self.ready[player] = type == events.READY
        elif type == events.DEAL:
            self.dice, self.turn = event.dice, player
            self.held = [HAND_SIZE] * len(self.held)
            self.held[player] += 1
            self.front = sum(self.held)
        elif event.result is not None:
            self._end(event.result)
        elif type == events.ORIGINAL_CALL:
            self.called |= 1 << player
        elif type == events.BARRED:
            self.barred |= 1 << player
        elif type == events.LIABLE:  # it follows the claim, so the turn is the claimer's
            self.liable = tuple(
                [player if at == self.turn else was for at, was in enumerate(self.liable)]
            )
        else:
            self._note_mistake(type, player)

    def _draw(self, player: int, loose: bool) -> None:
        if loose:
            self.back += 1
        else:
            self.front += 1
        self.held[player] = self.held[player] + 1  # compiled, `+=` on an item is far slower
        if self.offer is not None:  # else it replaces a tile, perhaps out of turn after the deal
            self.turn, self.offer, self.early = player, None, NOBODY

    def _show(self, event: Event, tile: Tile) -> None:
        type, player, meld = event.type, event.player, event.meld
        if meld is not None:
            self._lay(type, player, tile, meld)
        elif type == events.ROBBABLE:
            self.offer = event
        elif type == events.BONUS:
            self.held[player] -= 1
            self.bonus[player] |= 1 << tile.kind
        else:
            if type == events.STRAY:
                self.front += 1
            else:
                self.held[player] = self.held[player] - 1
                self.turn = player
            if type != events.ADD:
                self.discards.append(event)
            if tile.kind < FIRST_BONUS:
                self.shown[tile.kind] = self.shown[tile.kind] + 1
                self.offer = event

    def _lay(self, type: str, player: int, tile: Tile, meld: Meld) -> None:
        if type == events.KONG and not meld.concealed:
            self.melds[player] = with_kong_added(self.melds[player], meld)
        else:
            self.melds[player] += (meld,)
            self.held[player] -= len(meld.tiles)
            for each in meld.tiles:
                self.shown[each.kind] += 1
            if type == events.CLAIM:
                self.discards.pop()
                self.held[player] += 1
                self.shown[tile.kind] -= 1
        self.turn, self.offer = player, None

    def _end(self, result: Result) -> None:
        offer = self.offer
        if offer is not None and offer.tile is not None and result.winner is not None:
            if offer.type == events.ROBBABLE:  # the kong's other three go back into the hand
                self.melds[offer.player] = self.melds[offer.player][:-1]
                self.held[offer.player] += 3
                self.shown[offer.tile.kind] -= 3
            elif offer.type != events.ADD:
                self.discards.pop()
            self.shown[offer.tile.kind] -= 1
            self.held[result.winner] += 1
        elif offer is not None and offer.tile is not None and offer.type == events.ADD:
            self.shown[offer.tile.kind] -= 1  # a false call ended the hand, and the tile goes back
            self.held[offer.player] += 1
        self.result, self.offer, self.turn, self.caller = result, None, NOBODY, NOBODY

    def _note_mistake(self, type: str, player: int) -> None:
        if type == events.TURN:
            self.turn, self.offer = player, None
        elif type == events.EARLY or type == events.PUT_BACK:
            self.early = player if type == events.EARLY else NOBODY
        elif type == events.CALL or type == events.CAUGHT:
            self.caller = player if type == events.CALL else NOBODY
        elif type == events.SHORT or type == events.LONG:
            self.faults[player] = type


@final
class History:
    """The public events of a hand, which only grow. All views of the hand share one."""

    __slots__ = ("_latest", "_players", "events")

    def __init__(self, players: int, events: list[Event]) -> None:
        self.events: Final = events
        self._players: Final = players
        self._latest: PublicState | None = None

    def state_after(self, length: int) -> PublicState:
        """The state after so many events. It is shared, so nobody may change it."""
        latest = self._latest
        if latest is not None and latest.followed == length:
            return latest
        state = (
            PublicState(self._players)
            if latest is None or latest.followed > length
            else latest.copy()
        )
        for at in range(state.followed, length):
            state.follow(self.events[at])
        self._latest = state
        return state

    def copy(self) -> History:
        history = History(self._players, self.events[:])
        history._latest = self._latest
        return history

    def __reduce__(self) -> tuple[object, ...]:
        return History, (self._players, self.events)
