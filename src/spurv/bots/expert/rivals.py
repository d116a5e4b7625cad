"""What the table tells of another player."""

from __future__ import annotations

from typing import Final, final

from spurv.bots.expert.network import flag, in_units
from spurv.bots.expert.prices import SUITS, prices_of
from spurv.game import events
from spurv.game.deals import Deal
from spurv.game.view import View, public_state
from spurv.tiles.kinds import FIRST_WIND, MAJORS, MIDDLE, SUITED, count_of, has, suit_near
from spurv.tiles.meld import CHOW


def stake(deal: Deal, one: int, other: int) -> int:
    """What a sum that passes between two players is multiplied by."""
    return 2 if deal.rules.east_doubles and deal.dealer in (one, other) else 1


@final
class Rival:
    def __init__(self, view: View, player: int, slow: bool) -> None:
        public, deal, rules = public_state(view), view._deal, view.rules
        self.player: Final = player
        self.slow: Final = slow
        self.stake: Final = stake(deal, view._player, player)
        self.prices: Final = prices_of(rules, deal.seat_of(player), deal.round)
        self.melds: Final = public.melds[player]
        is_next = player == (view._player + 1) % rules.players
        self.ready: Final = public.ready[player]
        self.may_be_ready: Final = self.ready or not rules.announce_ready

        laid, prices = self.prices.laid(self.melds, public.bonus[player]), self.prices
        self.doubles: Final = laid.doubles
        self.as_winner: Final = prices.score_of(0, laid, 1.0)
        """The score of a win with nothing more than what is shown."""
        shown = prices.capped((laid.points + 0.1 * prices.unit) * (1 << laid.doubles))
        self.as_loser: Final = shown if rules.losers_score else 0.0
        self.threat: Final = self.stake * (self.as_winner / (rules.players - 1) + self.as_loser)
        """Roughly what they will take, if the viewer does not win."""
        self._points: Final = prices.points_with(laid)

        melded = chows = 0
        for meld in self.melds:
            melded |= meld._mask
            chows += 1 if meld.type == CHOW else 0
        self.chows: Final = chows
        self.may_chow: Final = is_next and chows < prices.most_chows
        self.melded: Final = melded
        self.suit = 0
        """The kinds of the suit that all their suit melds share, if there is one."""
        for suit in SUITS:
            if melded & suit and not melded & SUITED & ~suit:
                self.suit = suit

        self.thrown = 0
        """The kinds that they have discarded."""
        self.let_go = 0
        """The kinds that anyone has discarded since they last took a tile."""
        self.let_go_lately = 0
        """The same since they became ready or last claimed, but of no more than five turns."""
        self.last_thrown = 0
        self.turns = 0
        self.turns_unchanged = 0
        self._read_discards(view)

    def _read_discards(self, view: View) -> None:
        history, settled = view._history.events, True
        for at in range(view._length - 1, -1, -1):
            event = history[at]
            tile, theirs = event.tile, event.player == self.player
            if event.type == events.DISCARD and tile is not None:
                bit = 1 << tile.kind
                if self.turns == 0:
                    self.let_go |= bit
                if settled and self.turns < 5:
                    self.let_go_lately |= bit
                if theirs:
                    self.thrown |= bit
                    self.last_thrown = self.last_thrown or bit
            elif theirs and (event.type == events.DRAW or event.type == events.CLAIM):
                self.turns += 1
                self.turns_unchanged += 1 if settled else 0
                settled = settled and event.type == events.DRAW
            elif theirs and event.type == events.READY:
                settled = False

    def gain(self, kind: int) -> float:
        """What a pung of this kind would add to their threat."""
        return self.threat * min(3.0, self.prices.pung[kind].factor(self._points) - 1)

    def features(self, kind: int, unseen: list[int], progress: float) -> list[float]:
        """What bears on whether they want this kind, to win or for a set."""
        suited, number, melds = kind < FIRST_WIND, kind % 9, len(self.melds)
        below = above = around = 0.0
        beside, near, suit = suit_near(kind, 1), suit_near(kind, 2), 0
        if suited:
            suit = SUITS[kind // 9]
            if number > 1:
                below = self._sides(unseen, kind - 2, kind - 1, kind - 3 if number > 2 else kind)
            if number < 7:
                above = self._sides(unseen, kind + 1, kind + 2, kind + 3 if number < 6 else kind)
            if 0 < number < 8:
                around = self._sides(unseen, kind - 1, kind + 1, kind)
        in_chows = flag(melds < 4)
        return [
            # Of the rival.
            flag(self.ready),
            flag(self.slow),
            flag(melds == 0),
            melds / 2,
            flag(melds == 4),
            flag(self.chows == 0) * melds / 2,  # melds towards all pungs
            progress,
            min(2.0, self.turns / 8),
            min(2.0, self.turns_unchanged / 4),
            count_of(self.thrown & MIDDLE) / 2,
            # Of the kind.
            flag(not suited),  # an honour
            flag(has(MAJORS, kind)),
            flag(suited and 1 < number < 7),  # a three to a seven
            flag(has(self.prices.valued, kind)),
            flag(unseen[kind] > 0),
            flag(unseen[kind] > 1),
            flag(unseen[kind] > 2),
            in_chows * (below + above),  # as the end of a chow
            in_chows * around,  # as its middle
            # Of their discards: this kind, those one to three steps from it, and its suit.
            flag(has(self.thrown, kind)),
            flag(has(self.let_go, kind)),
            flag(has(self.let_go_lately, kind)),
            count_of(self.thrown & beside) / 1,
            count_of(self.thrown & near) / 1,
            count_of(self.thrown & suit_near(kind, 3)) / 1,
            count_of(self.thrown & suit) / 3,
            flag(self.last_thrown & (beside | near) != 0),
            # Of melds that are all in one suit: it is in that suit, an honour, or in another.
            flag(has(self.suit, kind)) * melds / 2,
            flag(self.suit != 0 and kind >= FIRST_WIND) * melds / 2,
            flag(self.suit != 0 and suited and not has(self.suit, kind)) * melds / 2,
            # Of the stakes and the rules.
            min(2, self.prices.pung[kind].doubles) / 1,
            in_units(self.as_winner, self.prices.unit),
            flag(self.prices.rules.losers_score),
            flag(self.prices.rules.sets_to_win == 3),
            flag(self.chows >= self.prices.most_chows),
            flag(self.prices.most_chows < 2),
            (4 - self.prices.rules.players) / 1,  # empty seats
        ]

    def _sides(self, unseen: list[int], one: int, other: int, also_wins: int) -> float:
        """How likely they hold two kinds. They would have won on any other wait that went by."""
        ways = unseen[one] * unseen[other] / 16
        return ways / 4 if has(self.let_go_lately, also_wins) else ways
