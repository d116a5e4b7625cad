"""A hand at xmj's table as one seat knows it, kept in the engine's own terms."""

from __future__ import annotations

from dataclasses import replace

from spurv.game import ending, events
from spurv.game.actions import PASS, Action
from spurv.game.claims import Window
from spurv.game.deals import Deal
from spurv.game.events import Event
from spurv.game.play import Play
from spurv.game.public_state import History
from spurv.game.seat import CLAIMED, DEALT, Seat
from spurv.game.view import View
from spurv.game.wall import Wall, full_set
from spurv.scoring.reading import loser_reading
from spurv.scoring.win import DISCARD, LOOSE, ROBBED, WALL
from spurv.tiles.hand import HAND_SIZE
from spurv.tiles.kinds import FIRST_BONUS, NO_TILE, has
from spurv.tiles.meld import KONG, PUNG, Meld, meld_of, with_kong_added
from spurv.tiles.tile import TILES

PLAYERS = 4
_DEALT_TILES = PLAYERS * HAND_SIZE + 1
_USUAL_RUIN = 14


class Impossible(ValueError):
    """What the server said cannot happen here."""


def _expect(possible: bool) -> None:
    if not possible:
        raise Impossible


class Mirror:
    """Turns what happens into public events, and keeps the tiles of the player `me`."""

    def __init__(self, deal: Deal, me: int) -> None:
        self.deal, self.me = deal, me
        self.seat = Seat()
        self.undeclared: list[int] = []
        """Bonus tiles that are still in hand."""
        self.offer: Window | None = None
        self._left = len(full_set(deal.rules))
        self._ruin = deal.rules.ruin
        self._dealing = _DEALT_TILES
        self._history = History(PLAYERS, [Event(events.DEAL, deal.dealer)])
        # With no wall and no other hands it cannot play, but it does know what a seat may do.
        seats = [self.seat if player == me else Seat() for player in range(PLAYERS)]
        self._play = Play(deal, Wall(b"", 0, 0, 0), seats, self._history)

    @property
    def dealt(self) -> bool:
        return self._dealing == 0

    def _tell(self, event: Event) -> None:
        self._history.events.append(event)

    # What happens.

    def draw(self, player: int, kind: int, loose: bool) -> None:
        _expect(self._left > 0)
        self._left -= 1
        if loose and self._ruin:
            # xmj fills up a dead wall of 14 a whole stack at a time, and one of 16 never.
            refilled = self.deal.rules.ruin == _USUAL_RUIN and self._ruin < _USUAL_RUIN
            self._ruin = _USUAL_RUIN if refilled else self._ruin - 1
        self._play.wall.live = max(0, self._left - self._ruin)
        if self.offer is not None and self.offer.source == ROBBED:
            self._complete_kong(self.offer.giver, self.offer.kind)
        self.offer = None
        if self._dealing:
            self._dealing -= 1
        else:
            self._tell((events.HIDDEN_LOOSE_DRAWS if loose else events.HIDDEN_DRAWS)[player])
        if player == self.me and kind >= FIRST_BONUS:
            self.undeclared.append(kind)
        elif player == self.me:
            self._take(kind)
            seat = self.seat
            seat.drawn, seat.source = kind, LOOSE if loose else WALL
            seat.last = self._play.wall.live == 0

    def lay_bonus(self, player: int, kind: int) -> None:
        _expect(kind >= FIRST_BONUS)
        self._tell(events.BONUSES[player][kind])
        if player == self.me:
            self.undeclared.remove(kind)
            self.seat.bonus |= 1 << kind

    def open_play(self) -> None:
        """All have replaced the bonus tiles of the deal."""
        seat, deals = self.seat, self.me == self.deal.dealer
        seat.drawn, seat.source = NO_TILE, DEALT if deals else ""
        self._play.find_waits(seat)
        seat.dealt_ready = seat.waits != 0

    def discard(self, player: int, kind: int) -> None:
        _expect(0 <= kind < FIRST_BONUS)
        self._tell(events.DISCARDED[player][kind])
        self.offer = Window(player, kind, DISCARD, self._play.opening, ())
        if player == self.me:
            self._give_up(kind)
            self._play.end_turn(player, kind != self.seat.drawn)
        self._play.opening = False

    def claim(self, player: int, meld: Meld) -> None:
        offer = self.offer
        if offer is None or offer.source != DISCARD or TILES[offer.kind] not in meld.tiles:
            raise Impossible
        self.offer = None
        self._tell(Event(events.CLAIM, player, TILES[offer.kind], meld))
        if player == self.me:
            self._take(offer.kind)
            self._lay(meld)
            self.seat.source = CLAIMED

    def declare_kong(self, player: int, kind: int) -> None:
        kong = meld_of(KONG, kind, True)
        self._tell(Event(events.KONG, player, TILES[kind], kong))
        if player == self.me:
            self._lay(kong)

    def add_to_pung(self, player: int, kind: int) -> None:
        public = self._history.state_after(len(self._history.events))
        _expect(meld_of(PUNG, kind, False) in public.melds[player])
        self._tell(Event(events.ADD, player, TILES[kind]))
        self.offer = Window(player, kind, ROBBED, False, ())
        if player == self.me:
            self._give_up(kind)

    def _complete_kong(self, player: int, kind: int) -> None:
        kong = meld_of(KONG, kind, False)
        self._tell(Event(events.KONG, player, TILES[kind], kong))
        if player == self.me:
            self.seat.melds = with_kong_added(self.seat.melds, kong)
            self.seat.pungs ^= 1 << kind
            self._play.find_waits(self.seat)

    def _lay(self, meld: Meld) -> None:
        seat = self.seat
        for tile in meld.tiles:
            self._give_up(tile.kind)
        seat.melds += (meld,)
        seat.pungs |= 1 << meld.tiles[0].kind if meld.type == PUNG else 0
        seat.dealt_ready = False
        self._play.find_waits(seat)

    def _take(self, kind: int) -> None:
        _expect(kind != NO_TILE and not has(self.seat.counts.fours, kind))
        self.seat.counts = self.seat.counts.plus(kind)
        _expect(self.seat.hand().size <= HAND_SIZE + 1)

    def _give_up(self, kind: int) -> None:
        _expect(has(self.seat.counts.ones, kind))
        self.seat.counts = self.seat.counts.minus(kind)

    # What the seat may do.

    def turn_view(self) -> View:
        _expect(self.seat.hand().size == HAND_SIZE + 1)
        return self._view(self._play.turn_actions(self.seat))

    def claim_view(self) -> View | None:
        """None if the seat can only pass."""
        if self.offer is None:
            return None
        _expect(self.seat.hand().size == HAND_SIZE)
        next_in_turn = (self.offer.giver + 1) % PLAYERS == self.me
        actions = self._play.claim_actions(self.seat, self.offer, next_in_turn)
        return self._view((*actions, PASS)) if actions else None

    def _view(self, actions: tuple[Action, ...]) -> View:
        deal, seat = self.deal, self.seat
        if self._ruin != deal.rules.ruin:  # so that `tiles_left` is the server's count
            deal = Deal(replace(deal.rules, ruin=self._ruin), deal.number, deal.passes, deal.totals)
        own = seat.counts, seat.drawn, seat.dealt_ready
        return View(deal, self._history, self.me, *own, actions)

    # The end.

    def winning_groups(self) -> tuple[Meld, ...] | None:
        """The grouping of the tiles in hand that scores most, or None for thirteen wonders."""
        seat, offer = self.seat, self.offer
        if offer is None:
            wins = ending.drawn_wins(seat)
        else:
            wins = [ending.claimed_win(offer, seat, self._play.wall.live == 0)]
            self._take(offer.kind)
        _, score = ending.best_win(self.deal, seat, self.deal.seat_of(self.me), wins)
        return score.groups[len(seat.melds) :] if len(score.groups) > 1 else None

    def losing_groups(self) -> tuple[Meld, ...]:
        return loser_reading(self.seat.hand()).groups[len(self.seat.melds) :]
