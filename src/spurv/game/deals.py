"""The order of deals: who is East, which round it is, and when the game ends."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, final

from spurv.game.result import Result
from spurv.rules.rules import Rules
from spurv.tiles.winds import WIND_LETTERS, occupied_winds


@final
class Deal:
    """Where a game stands before a hand."""

    __slots__ = ("dealer", "east_wins", "number", "passes", "round", "rules", "totals", "winds")

    def __init__(
        self, rules: Rules, number: int, passes: int, totals: tuple[int, ...], east_wins: int = 0
    ) -> None:
        self.rules: Final = rules
        self.number: Final = number
        """1 for the first hand."""
        self.passes: Final = passes
        """How often the deal has passed on."""
        self.totals: Final = totals
        self.east_wins: Final = east_wins
        """Since the deal last passed. They are counted only under `most_east_wins`."""
        self.dealer: Final = passes % rules.players
        self.round: Final = (WIND_LETTERS.index(rules.first_round) + passes // rules.players) % 4
        self.winds: Final = occupied_winds(rules.players)

    @property
    def over(self) -> bool:
        """The game ended before this hand (C19, N9)."""
        hands, rounds = self.rules.hands, self.rules.rounds
        return (hands is not None and self.number > hands) or (
            rounds is not None and self.passes >= rounds * self.rules.players
        )

    def seat_of(self, player: int) -> int:
        return self.winds[(player - self.dealer) % self.rules.players]

    def ends_run(self, winner: int) -> bool:
        """Whether this win is the last of East's run (G4)."""
        return winner == self.dealer and self.east_wins + 1 == self.rules.most_east_wins

    def following(self, result: Result) -> Deal:
        return self.after(result.ended_by, result.net, result.offender is not None)

    def after(self, ended_by: int | None, net: Sequence[int], false_call: bool = False) -> Deal:
        """The next deal. `ended_by` is who won or called falsely, or None for a dead hand."""
        rules, east_wins = self.rules, self.east_wins
        if ended_by is None:
            passes = rules.dead_hand_passes
        elif false_call:
            passes = (ended_by == self.dealer) == (rules.false_call_passes == "if_east")
        else:
            passes = ended_by != self.dealer or self.ends_run(ended_by)
            east_wins += int(rules.most_east_wins is not None)
        totals = tuple([total + gain for total, gain in zip(self.totals, net, strict=True)])
        return Deal(
            rules, self.number + 1, self.passes + int(passes), totals, 0 if passes else east_wins
        )

    def __reduce__(self) -> tuple[object, ...]:
        return Deal, (self.rules, self.number, self.passes, self.totals, self.east_wins)


def first_deal(rules: Rules) -> Deal:
    return Deal(rules, 1, 0, (0,) * rules.players)


def places_of(totals: Sequence[int]) -> tuple[int, ...]:
    """Each player's place, from 1. Equal totals share one (C19)."""
    return tuple([1 + sum(other > total for other in totals) for total in totals])
