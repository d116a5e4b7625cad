"""What wins in a hand as it stands, and who would pay for it."""

from __future__ import annotations

from typing import Final

from spurv.game import ending
from spurv.game.claims import Window
from spurv.game.danger import offer_is_dangerous
from spurv.game.deals import Deal
from spurv.game.events import NOBODY, Event
from spurv.game.original_call import AT_THE_DEAL
from spurv.game.public_state import History
from spurv.game.seat import DEALT, Seat
from spurv.game.wall import Wall
from spurv.scoring.payment import NEVER
from spurv.scoring.scorer import has_minimum
from spurv.scoring.win import LOOSE, Win
from spurv.shapes.distance import distance
from spurv.shapes.shanten import wait_mask
from spurv.tiles.hand import HAND_SIZE


class Referee:
    """The tiles and events of a hand, with the questions about them that change neither."""

    def __init__(self, deal: Deal, wall: Wall, seats: list[Seat], history: History) -> None:
        self.deal: Final = deal
        self.rules: Final = deal.rules
        self.wall: Final = wall
        self.seats: Final = seats
        self.history: Final = history
        self.by_first_discard: Final = deal.rules.dealt_ready_by != AT_THE_DEAL
        self.log: list[Event] = []
        """Every event, the private ones too."""

    def drew_a_win(self, seat: Seat) -> bool:
        if seat.source == DEALT:
            return distance(seat.counts, (), self.rules) == 0 and self._is_enough(seat, None)
        return seat.waits >> seat.drawn & 1 == 1 and self._is_enough(seat, None)

    def wins_on(self, seat: Seat, window: Window) -> bool:
        return (
            seat.waits >> window.kind & 1 == 1
            and window.admits(seat)
            and self._is_enough(seat, window)
        )

    def _is_enough(self, seat: Seat, window: Window | None) -> bool:
        """Whether a complete hand reaches the rules' minimum."""
        if not has_minimum(self.rules):
            return True
        player, whole = self.seats.index(seat), seat.copy()
        if window is not None:
            whole.counts = seat.counts.plus(window.kind)
        wins, claimed = self._wins(player, window), self._claimed_kongs()[player]
        return (
            len(ending.scored_wins(self.deal, whole, self.deal.seat_of(player), wins, claimed)) > 0
        )

    def _wins(self, player: int, window: Window | None) -> list[Win]:
        seat = self.seats[player]
        if window is not None:
            return [ending.claimed_win(window, seat, self.wall.live == 0, self.by_first_discard)]
        twofold = seat.source == LOOSE and ending.is_twofold(self.log, player, self.rules)
        return ending.drawn_wins(seat, twofold)

    def _claimed_kongs(self) -> list[int]:
        return ending.claimed_kongs(self.history.events, self.rules)

    def find_waits(self, seat: Seat) -> None:
        whole = seat.counts.size + 3 * len(seat.melds) == HAND_SIZE and not seat.barred
        seat.waits = wait_mask(seat.counts, seat.melds, self.rules) if whole else 0

    def _is_dangerous(self, window: Window) -> bool:
        kept = self.seats[window.giver].counts.ones
        return offer_is_dangerous(self.history, kept, self.wall.live, self.rules)

    def _who_pays_for_all(self, winner: int, window: Window | None) -> int | None:
        if self.rules.pays_for_all == NEVER:
            return None
        if window is not None and self._is_dangerous(window):
            return window.giver
        liable = self.history.state_after(len(self.history.events)).liable[winner]
        return None if liable == NOBODY else liable
