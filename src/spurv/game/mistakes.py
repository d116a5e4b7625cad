"""A hand in which players draw for themselves, and can make the mistakes of C30-C34."""

from __future__ import annotations

from typing import final

from spurv.game import ending, events
from spurv.game.actions import (
    ACCEPT,
    CHECK,
    DISCARD,
    DISCARDS,
    DRAW,
    END,
    KEEP,
    PASS,
    REACH,
    WIN,
    Action,
)
from spurv.game.claims import Window
from spurv.game.deals import Deal
from spurv.game.events import NOBODY, Event
from spurv.game.play import Play
from spurv.game.public_state import History
from spurv.game.seat import CLAIMED, Seat
from spurv.game.wall import Wall
from spurv.scoring.win import ROBBED, WALL
from spurv.tiles.hand import HAND_SIZE, MOST_MELDS
from spurv.tiles.kinds import FIRST_BONUS, NO_TILE, has
from spurv.tiles.meld import KONG
from spurv.tiles.tile import TILES


@final
class FalliblePlay(Play):
    """Everybody is asked about every tile, since anybody may call Mah-Jong on it."""

    def __init__(self, deal: Deal, wall: Wall, seats: list[Seat], history: History) -> None:
        super().__init__(deal, wall, seats, history)
        self.early = NOBODY
        """Who holds the wall's next tile while a discard is open (C30)."""
        self.strays: tuple[int, ...] = ()
        """Who drew out of turn, and waits for the open discard to be settled (C31)."""
        self.interrupted = NOBODY
        """Whose turn goes on if nobody claims the tile that was drawn out of turn."""
        self.reached = 0
        """A mask of who has reached out of turn since the last discard. Once is enough."""
        self.caller = NOBODY
        """Whose Mah-Jong waits to be accepted or checked (C34)."""

    def _blank(self, wall: Wall, seats: list[Seat], history: History) -> Play:
        play = FalliblePlay(self.deal, wall, seats, history)
        play.early, play.strays, play.interrupted = self.early, self.strays, self.interrupted
        play.reached, play.caller = self.reached, self.caller
        return play

    def _state(self) -> list[str]:
        return super()._state() + ["early", "strays", "interrupted", "reached", "caller"]

    # What is offered.

    def begin_turn(self, player: int) -> None:
        if self.wall.live or self.seats[player].source:
            self._tell(Event(events.TURN, player))
            self.offer_turn(player)
        else:
            self.finish(ending.dead_hand(self.seats))

    def turn_actions(self, seat: Seat) -> tuple[Action, ...]:
        surplus = seat.hand().size - HAND_SIZE - (1 if seat.source else 0)
        if not seat.source:  # a long hand may not shed tiles, nor a short one make them up
            return (DRAW,) if surplus > 0 else (DRAW, *seat.discards())
        if seat.caught:
            return seat.discards()
        actions = seat.discards() if surplus < 0 else (*seat.discards(), END)
        if seat.source == CLAIMED:
            return actions
        return (WIN, *(seat.kongs() if self.wall.live else ()), *actions)

    def claim_actions(self, seat: Seat, window: Window, next_in_turn: bool) -> tuple[Action, ...]:
        if seat.source:
            return ()  # in mid-turn, with a tile too many to claim another
        claims = [
            claim
            for claim in super().claim_actions(seat, window, next_in_turn)
            if claim is not WIN
            and len(seat.melds) < MOST_MELDS
            and (claim.type == KONG or seat.counts.size > 2)  # something is left to discard
        ]
        return (WIN, *claims)

    def settle_down(self) -> None:
        """Lays out any tile drawn out of turn, and lets those who may do so reach for the wall."""
        while self.strays and self.window is None and self.caller == NOBODY and self.to_act:
            offender, self.strays = self.strays[0], self.strays[1:]
            if self.wall.live:
                self._lay_stray(offender)
        for player, seat in enumerate(self.seats):
            if self.window is not None or player not in self.to_act:
                owed = [action for action in seat.actions if action not in (DRAW, REACH)]
                seat.actions = (*owed, *self._reaching_actions(player))

    def _reaching_actions(self, player: int) -> tuple[Action, ...]:
        window = self.window
        busy = self.result is not None or self.caller != NOBODY or self.interrupted != NOBODY
        if busy or not self.wall.live or player == self.early:
            return ()
        if window is not None:
            if any(claimer == player for claimer, _ in window.claims):
                return ()
            if window.source == ROBBED and player == window.giver:
                return ()
            if self._draws_next(window, player):
                return () if self.seats[player].source else (DRAW,)
        return () if has(self.reached, player) else (DRAW, REACH)

    def _draws_next(self, window: Window, player: int) -> bool:
        return window.source == DISCARD and player == self._after(window.giver)

    # What is done.

    def act(self, player: int, action: Action) -> None:
        window, seat = self.window, self.seats[player]
        if window is None and action.type == DISCARD:
            short = not seat.source
            self.discard(player, action._kind)
            if short:
                self._tell(Event(events.SHORT, player))
        elif action in (DRAW, REACH, END, ACCEPT, CHECK) or player == self.early:
            self.log.append(events.CHOICES[player][action._index])
            self._act_by_hand(player, action)
        else:
            super().act(player, action)
        self.settle_down()

    def _act_by_hand(self, player: int, action: Action) -> None:
        window = self.window
        if action is ACCEPT or action is CHECK:
            self._judge(self.caller, checked=action is CHECK)
        elif action is END:
            self._tell(Event(events.LONG, player))
            self.end_turn(player, changed=True)
            self.begin_turn(self._after(player))
        elif window is not None and player == self.early:
            self._use_early_tile(window, player, action)
        elif window is not None and self._draws_next(window, player):
            self._draw_early(window, player)
        elif window is None and player in self.to_act:
            self.draw_turn(player, WALL)
        else:
            self._draw_out_of_turn(player, seen=action is DRAW)

    def end_turn(self, player: int, changed: bool) -> None:
        super().end_turn(player, changed)
        self.reached, self.seats[player].caught = 0, False

    # C30

    def _draw_early(self, window: Window, player: int) -> None:
        kind, seat = self.wall.peek(), self.seats[player]
        self.log.append(Event(events.EARLY, player, TILES[kind]))
        self.history.events.append(Event(events.EARLY, player))
        self.early, seat.drawn = player, kind
        seat.actions = (KEEP, DISCARDS[kind], PASS) if kind < FIRST_BONUS else (KEEP, PASS)
        self.to_act = (player, *[other for other in self.to_act if other != player])
        self._close_if_answered(window)

    def _use_early_tile(self, window: Window, player: int, action: Action) -> None:
        if action is PASS or window.claims:  # a claim that was made in time stands
            self.answer(window, player, PASS)
            return
        self._stop_asking()
        self.close_window(window)
        if action is not KEEP:
            self.discard(player, action._kind)

    def answer(self, window: Window, player: int, action: Action) -> None:
        super().answer(window, player, action)
        self._close_if_answered(window)

    def _close_if_answered(self, window: Window) -> None:
        """Once the others have answered, there is nothing left for an early drawer to decide."""
        if self.window is window and self.to_act == (self.early,):
            self.answer(window, self.early, PASS)

    def close_window(self, window: Window) -> None:
        self._stop_asking()
        if self.early != NOBODY and window.claims:
            self._tell(Event(events.PUT_BACK, self.early))
            self.seats[self.early].drawn, self.early = NO_TILE, NOBODY
        super().close_window(window)
        if self.window is None:
            self.interrupted = NOBODY

    def go_on_unclaimed(self, window: Window) -> None:
        if self.early != NOBODY:
            player, self.early = self.early, NOBODY
            self.draw_turn(player, WALL)
        elif self.interrupted != NOBODY:
            self.begin_turn(self.interrupted)
        else:
            super().go_on_unclaimed(window)

    def _stop_asking(self) -> None:
        self.to_act = ()
        for seat in self.seats:
            seat.actions = ()

    # C31

    def _draw_out_of_turn(self, player: int, seen: bool) -> None:
        self.reached |= 1 << player
        if seen:
            self.strays += (player,)
        else:
            self._tell(Event(events.REACH, player))
        if self.window is not None and player in self.to_act:
            self.answer(self.window, player, PASS)

    def _lay_stray(self, offender: int) -> None:
        kind, player = self.wall.draw(), self.to_act[0]
        self._tell(Event(events.STRAY, offender, TILES[kind]))
        self._stop_asking()
        if kind >= FIRST_BONUS:
            self.begin_turn(player)
        else:
            self.interrupted = player
            self.open_window(Window(offender, kind, DISCARD, False, ()))

    # C34

    def call_win(self, player: int) -> None:
        self._stop_asking()
        self.caller, judge = player, self._after(player)
        self._tell(Event(events.CALL, player))
        self.seats[judge].actions = (ACCEPT, CHECK)
        self.to_act = (judge,)

    def _judge(self, caller: int, checked: bool) -> None:
        seat, window = self.seats[caller], self.window
        self.caller = NOBODY
        self._stop_asking()
        if self.drew_a_win(seat) if window is None else self.wins_on(seat, window):
            super().call_win(caller)
        elif not checked:
            if window is not None and window.source == ROBBED and not window.concealed:
                giver = self.seats[window.giver]
                giver.counts = giver.counts.plus(window.kind)
            claims = () if window is None else window.claims  # a true call would have come first
            others = [player for player, action in claims if action is WIN and player != caller]
            self.finish(ending.false_call(self.deal, self.seats, caller, others))
        else:
            self._tell(Event(events.CAUGHT, caller))
            if window is None:
                seat.caught = True
                self.offer_turn(caller)
            else:
                window.claims = tuple([claim for claim in window.claims if claim[0] != caller])
                self.close_window(window)
