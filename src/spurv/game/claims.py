"""A claim window collects private answers, and then ranks them (C13)."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, final

from spurv.game.actions import WIN, Action
from spurv.game.seat import Seat
from spurv.mypyc_support import mypyc_attr
from spurv.rules.rules import Rules
from spurv.shapes.groupings import winning_groupings
from spurv.tiles.kinds import MAJORS, has
from spurv.tiles.meld import CHOW, KONG, PAIR, PUNG

Claim = tuple[int, Action]

_RANKS: Final = {PUNG: 2, KONG: 2, CHOW: 1, PAIR: 0}
_WINNING: Final = 3


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Window:
    """A tile that is open to claims."""

    __slots__ = ("claims", "concealed", "first_discard", "giver", "kind", "source")

    def __init__(
        self,
        giver: int,
        kind: int,
        source: str,
        first_discard: bool,
        claims: tuple[Claim, ...],
        concealed: bool = False,
    ) -> None:
        self.giver: Final = giver
        self.kind: Final = kind
        self.source: Final = source
        """What a win on it would be: `discard` or `robbed`."""
        self.first_discard: Final = first_discard
        self.claims = claims
        self.concealed: Final = concealed
        """The tile is of a concealed kong, which only thirteen wonders may rob (G2)."""

    def admits(self, seat: Seat) -> bool:
        return not self.concealed or seat.counts.ones | 1 << self.kind == MAJORS

    def hand_over(self, seats: list[Seat], winner: int) -> None:
        seats[winner].counts = seats[winner].counts.plus(self.kind)
        if self.concealed:
            giver = seats[self.giver]
            giver.melds = giver.melds[:-1]
            giver.counts = giver.counts.plus(self.kind).plus(self.kind).plus(self.kind)

    def copy(self) -> Window:
        return Window(
            self.giver, self.kind, self.source, self.first_discard, self.claims, self.concealed
        )

    def best_claim(
        self, seats: list[Seat], rules: Rules, wins_on: Callable[[Seat, Window], bool]
    ) -> Claim:
        if len(self.claims) == 1:
            return self.claims[0]

        def precedence(claim: Claim) -> tuple[int, int]:
            player, action = claim
            if action is not WIN:
                rank = _RANKS[action.type]
            elif wins_on(seats[player], self):
                rank = self._rank_of_win(seats[player], rules)
            else:
                rank = _WINNING  # a false call yields to every true one (C34)
            return rank, -((player - self.giver) % len(seats))

        return max(self.claims, key=precedence)

    def _rank_of_win(self, seat: Seat, rules: Rules) -> int:
        uses = [0]
        if rules.win_tiebreak == "use":
            counts = seat.counts.plus(self.kind)
            for grouping in winning_groupings(counts, seat.melds, self.kind, rules):
                uses += [_RANKS[group.type] for group in grouping if has(group._mask, self.kind)]
        return _WINNING + 1 + max(uses)

    def __reduce__(self) -> tuple[object, ...]:
        tile = self.giver, self.kind, self.source, self.first_discard
        return Window, (*tile, self.claims, self.concealed)
