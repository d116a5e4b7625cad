"""One hand, from the deal to its end."""

from __future__ import annotations

from typing import Final

from spurv.game import ending, events
from spurv.game.actions import DECLARE, DISCARD, PASS, WIN, Action
from spurv.game.claims import Window
from spurv.game.deals import Deal
from spurv.game.dice import Dice
from spurv.game.events import NOBODY, Event
from spurv.game.original_call import BY_CALL, first_turn_actions
from spurv.game.public_state import History
from spurv.game.referee import Referee
from spurv.game.result import Result
from spurv.game.seat import CLAIMED, DEALT, Seat
from spurv.game.wall import Wall
from spurv.mypyc_support import reduced
from spurv.scoring.payment import ANY_CLAIM
from spurv.scoring.win import LOOSE, ROBBED, WALL
from spurv.tiles.kinds import FIRST_BONUS, MAJORS, NO_TILE, has
from spurv.tiles.meld import KONG, PUNG, meld_of, with_kong_added, without_meld
from spurv.tiles.tile import TILES

_ALONE: Final[list[tuple[int, ...]]] = [(player,) for player in range(4)]


class Play(Referee):
    """The state of a hand. It trusts that each action given to it is among the seat's `actions`."""

    def __init__(self, deal: Deal, wall: Wall, seats: list[Seat], history: History) -> None:
        super().__init__(deal, wall, seats, history)
        self.to_act: tuple[int, ...] = ()
        self.window: Window | None = None
        self.opening = True
        """East has yet to discard."""
        self.paced = False
        """Each window stays open until `close_window`, so that none tells who could claim."""
        self.result: Result | None = None

    def copy(self) -> Play:
        seats = [seat.copy() for seat in self.seats]
        play = self._blank(self.wall.copy(), seats, self.history.copy())
        play.log, play.to_act, play.result = self.log[:], self.to_act, self.result
        play.opening, play.paced = self.opening, self.paced
        play.window = None if self.window is None else self.window.copy()
        return play

    def _blank(self, wall: Wall, seats: list[Seat], history: History) -> Play:
        return Play(self.deal, wall, seats, history)

    def __reduce__(self) -> tuple[object, ...]:
        return reduced(self, (self.deal, self.wall, self.seats, self.history), self._state())

    def _state(self) -> list[str]:
        return ["log", "to_act", "window", "opening", "paced", "result"]

    def _tell(self, event: Event) -> None:
        self.log.append(event)
        self.history.events.append(event)

    def _after(self, player: int) -> int:
        return player + 1 if player + 1 < len(self.seats) else 0

    # The deal.

    def start(self, dice: Dice) -> None:
        dealer, players = self.deal.dealer, len(self.seats)
        order = [(dealer + step) % players for step in range(players)]
        self._tell(Event(events.DEAL, dealer, dice=dice))
        self.log.append(Event(events.WALL, NOBODY, tiles=self.wall.tiles))
        dealt = self.wall.deal(players)
        for place, player in enumerate(order):
            self.log.append(Event(events.DEALT, player, tiles=dealt[place]))
        for place, player in enumerate(order):
            self._take_dealt(player, dealt[place])
        for player in order[1:]:
            self._review(player)
            seat = self.seats[player]
            seat.dealt_ready = seat.waits != 0 and not self.by_first_discard
        self.seats[dealer].source = DEALT
        self.offer_turn(dealer)
        self.settle_down()

    def settle_down(self) -> None:
        """What follows every step. Nothing does, unless mistakes can be made."""

    def _take_dealt(self, player: int, tiles: bytes) -> None:
        seat = self.seats[player]
        for kind in tiles:
            if kind < FIRST_BONUS:
                seat.counts = seat.counts.plus(kind)
            else:
                self._lay_out(player, kind)
                self._draw(player, self.rules.bonus_from)
        seat.drawn, seat.source = NO_TILE, ""

    # A turn.

    def act(self, player: int, action: Action) -> None:
        window = self.window
        if window is None and action.type == DISCARD:
            self.discard(player, action._kind)
            return
        self.log.append(events.CHOICES[player][action._index])
        if window is not None:
            self.answer(window, player, action)
        elif action is WIN:
            self.call_win(player)
        elif action is DECLARE:
            self.seats[player].dealt_ready = True
            self.offer_turn(player)
        else:
            self._declare_kong(player, action._kind)

    def begin_turn(self, player: int) -> None:
        self.draw_turn(player, WALL)

    def draw_turn(self, player: int, source: str) -> None:
        if self._draw(player, source):
            self.offer_turn(player)
        else:
            self.finish(ending.dead_hand(self.seats))

    def _draw(self, player: int, source: str) -> bool:
        """Draws until a playing tile comes (C8). False if the wall runs out first (C17, B1)."""
        wall, seat = self.wall, self.seats[player]
        while wall.live or source == LOOSE:
            if source == LOOSE:
                kind = wall.draw_loose(self.rules)
                if kind == NO_TILE:
                    break
                self.log.append(events.LOOSE_DRAWS[player][kind])
                self.history.events.append(events.HIDDEN_LOOSE_DRAWS[player])
            else:
                kind = wall.draw()
                self.log.append(events.DRAWS[player][kind])
                self.history.events.append(events.HIDDEN_DRAWS[player])
            if kind < FIRST_BONUS:
                seat.counts = seat.counts.plus(kind)
                seat.drawn, seat.source, seat.last = kind, source, wall.live == 0
                return True
            self._lay_out(player, kind)
            source = self.rules.bonus_from
        return False

    def _lay_out(self, player: int, kind: int) -> None:
        self.seats[player].bonus |= 1 << kind
        self._tell(events.BONUSES[player][kind])

    def offer_turn(self, player: int) -> None:
        seat = self.seats[player]
        seat.actions = self.turn_actions(seat)
        if self.by_first_discard and not seat.discarded and self.rules.dealt_ready_by == BY_CALL:
            seat.actions = first_turn_actions(seat, self.rules)
        self.to_act = _ALONE[player]

    def turn_actions(self, seat: Seat) -> tuple[Action, ...]:
        actions = seat.discards()
        if seat.source != CLAIMED:
            if self.wall.live:
                actions = seat.kongs() + actions
            if self.drew_a_win(seat):
                actions = (WIN, *actions)
        return actions

    def discard(self, player: int, kind: int) -> None:
        seat = self.seats[player]
        seat.counts = seat.counts.minus(kind)
        self._tell(events.DISCARDED[player][kind])
        first = self.opening and player == self.deal.dealer
        if first:
            self.opening = False
        if self.by_first_discard and not seat.discarded:
            self._end_first_turn(player)
        else:
            self.end_turn(player, changed=kind != seat.drawn)
        self.open_window(Window(player, kind, DISCARD, first, ()))

    def _end_first_turn(self, player: int) -> None:
        """The original call is made now or never (G3, B3)."""
        seat = self.seats[player]
        declared, seat.dealt_ready, seat.discarded = seat.dealt_ready, False, True
        self.end_turn(player, changed=True)
        undeclared = self.rules.dealt_ready_by != BY_CALL and seat.waits != 0 and not seat.melds
        seat.dealt_ready = declared or undeclared
        if declared:
            self._tell(Event(events.ORIGINAL_CALL, player))

    def end_turn(self, player: int, changed: bool) -> None:
        seat = self.seats[player]
        if changed and seat.dealt_ready:
            self._lose_dealt_ready(player)
        if changed or seat.ready != (seat.waits != 0):
            self._review(player)
        if seat.waits and seat.source == DEALT:
            seat.dealt_ready = True
        seat.drawn, seat.source, seat.actions = NO_TILE, "", ()

    def _lose_dealt_ready(self, player: int) -> None:
        seat = self.seats[player]
        if seat.dealt_ready and self.rules.dealt_ready_by == BY_CALL:
            seat.barred, seat.waits = True, 0
            self._tell(Event(events.BARRED, player))
        seat.dealt_ready = False

    def _review(self, player: int) -> None:
        """Works out the waits again, and announces any change in being ready (C16)."""
        seat = self.seats[player]
        self.find_waits(seat)
        if seat.ready != (seat.waits != 0):
            seat.ready = not seat.ready
            if self.rules.announce_ready:
                self._tell(Event(events.READY if seat.ready else events.UNREADY, player))

    # Kongs.

    def _declare_kong(self, player: int, kind: int) -> None:
        seat = self.seats[player]
        seat.drawn, seat.source, seat.actions = NO_TILE, "", ()
        self._lose_dealt_ready(player)
        if seat.pungs >> kind & 1:
            seat.counts = seat.counts.minus(kind)
            self._tell(Event(events.ADD, player, TILES[kind]))
            self.open_window(Window(player, kind, ROBBED, False, ()))
        else:
            kong = meld_of(KONG, kind, True)
            seat.counts = without_meld(seat.counts, kong)
            seat.melds += (kong,)
            self._tell(Event(events.KONG, player, TILES[kind], kong))
            if self.rules.wonders_rob_concealed_kong and has(MAJORS, kind):
                self._tell(Event(events.ROBBABLE, player, TILES[kind]))
                self.open_window(Window(player, kind, ROBBED, False, (), True))
            else:
                self._replace_kong_tile(player)

    def _complete_added_kong(self, player: int, kind: int) -> None:
        seat, kong = self.seats[player], meld_of(KONG, kind, False)
        seat.melds = with_kong_added(seat.melds, kong)
        seat.pungs ^= 1 << kind
        self._tell(Event(events.KONG, player, TILES[kind], kong))
        self._replace_kong_tile(player)

    def _replace_kong_tile(self, player: int) -> None:
        self.find_waits(self.seats[player])
        self.draw_turn(player, LOOSE)

    # Claims.

    def open_window(self, window: Window) -> None:
        asked: tuple[int, ...] = ()
        player = window.giver
        for step in range(1, len(self.seats)):
            player = self._after(player)
            actions = self.claim_actions(self.seats[player], window, step == 1)
            if actions:
                self.seats[player].actions = actions + (PASS,)
                asked += _ALONE[player]
        self.window, self.to_act = window, asked
        if not asked and not self.paced:
            self.close_window(window)

    def claim_actions(self, seat: Seat, window: Window, next_in_turn: bool) -> tuple[Action, ...]:
        for_a_set = window.source == DISCARD and self.wall.live > 0
        actions = seat.claims(window.kind, next_in_turn, self.rules) if for_a_set else ()
        return (WIN, *actions) if self.wins_on(seat, window) else actions

    def answer(self, window: Window, player: int, action: Action) -> None:
        if action is not PASS:
            window.claims += ((player, action),)
        self.seats[player].actions = ()
        asked, self.to_act = self.to_act, ()
        for other in asked:
            if other != player:
                self.to_act += _ALONE[other]
        if not self.to_act and not self.paced:
            self.close_window(window)

    def close_window(self, window: Window) -> None:
        if window.claims:
            player, action = window.best_claim(self.seats, self.rules, self.wins_on)
            if action is WIN:
                self.call_win(player)
            else:
                self.window = None
                self._take_claim(player, action, window)
        else:
            self.window = None
            self.go_on_unclaimed(window)

    def go_on_unclaimed(self, window: Window) -> None:
        if window.concealed:
            self._replace_kong_tile(window.giver)
        elif window.source == ROBBED:
            self._complete_added_kong(window.giver, window.kind)
        else:
            self.begin_turn(self._after(window.giver))

    def _take_claim(self, player: int, action: Action, window: Window) -> None:
        seat, meld = self.seats[player], meld_of(action.type, action._kind, False)
        kind, binding = window.kind, self.rules.pays_for_all == ANY_CLAIM and meld.type != KONG
        dangerous = binding and self._is_dangerous(window)
        seat.counts = without_meld(seat.counts.plus(kind), meld)
        seat.melds += (meld,)
        self._tell(Event(events.CLAIM, player, TILES[kind], meld))
        if dangerous:
            self._tell(Event(events.LIABLE, window.giver))
        self._lose_dealt_ready(player)
        if meld.type == KONG:
            self._replace_kong_tile(player)
            return
        if meld.type == PUNG:
            seat.pungs |= 1 << kind
        seat.source = CLAIMED
        self.offer_turn(player)

    # The end.

    def call_win(self, player: int) -> None:
        window = self.window
        giver, wins = None if window is None else window.giver, self._wins(player, window)
        if window is not None:
            window.hand_over(self.seats, player)
        claimed, liable = self._claimed_kongs(), self._who_pays_for_all(player, window)
        self.finish(ending.won_hand(self.deal, self.seats, player, giver, wins, claimed, liable))

    def finish(self, result: Result) -> None:
        for seat in self.seats:
            seat.drawn, seat.actions = NO_TILE, ()
        self.window, self.to_act, self.result = None, (), result
        self._tell(Event(events.END, NOBODY, result=result))
