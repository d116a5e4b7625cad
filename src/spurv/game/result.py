"""How a hand ended."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, final

from spurv.scoring.lines import Score
from spurv.scoring.payment import Payment, fewest_payments
from spurv.scoring.win import Win
from spurv.tiles.hand import Hand


@final
@dataclass(frozen=True, slots=True)
class Result:
    """The end of a hand. Its tuples are by player."""

    winner: int | None
    """None after a dead hand or a false Mah-Jong."""
    giver: int | None
    """Who discarded the winning tile or was robbed of it."""
    offender: int | None
    """Who called a false Mah-Jong that was accepted. Of several, East if East is among them."""
    win: Win | None
    hands: tuple[Hand, ...]
    """Laid open. The winner's holds the winning tile."""
    details: tuple[Score, ...]
    """Each hand's lines and grouping."""
    net: tuple[int, ...]
    pays_for_all: int | None = None
    """Who alone pays the winner, for a dangerous discard."""
    fellow_offenders: tuple[int, ...] = ()
    """Who else called falsely on the same tile, where the rules share the penalty."""

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple([score.total for score in self.details])

    @property
    def payments(self) -> tuple[Payment, ...]:
        """The fewest transfers that settle the hand, as (payer, payee, amount)."""
        return fewest_payments(self.net)

    @property
    def ended_by(self) -> int | None:
        """The winner or the offender."""
        return self.offender if self.winner is None else self.winner

    def to_json(self) -> dict[str, Any]:
        fields: dict[str, Any] = {
            "winner": self.winner,
            "giver": self.giver,
            "offender": self.offender,
            "win": None if self.win is None else self.win.to_json(),
            "hands": [str(hand) for hand in self.hands],
            "details": [score.to_json() for score in self.details],
            "net": list(self.net),
        }
        if self.pays_for_all is not None:
            fields["pays_for_all"] = self.pays_for_all
        if self.fellow_offenders:
            fields["fellow_offenders"] = list(self.fellow_offenders)
        return fields

    def __reduce__(self) -> tuple[object, ...]:
        ending = self.winner, self.giver, self.offender, self.win
        rare = self.pays_for_all, self.fellow_offenders
        return Result, (*ending, self.hands, self.details, self.net, *rare)
