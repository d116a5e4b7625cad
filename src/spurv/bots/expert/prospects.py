"""What can be counted of a hand between turns."""

from __future__ import annotations

from typing import Final, final

from spurv.bots.expert.prices import PLANS, RARE, Worth
from spurv.bots.expert.rare_prices import Goal
from spurv.tiles.hand import Hand

IMPOSSIBLE: Final = -60.0
"""As log odds."""
FAINTEST: Final = 1e-10


@final
class Prospects:
    """The lists are by plan."""

    def __init__(self, hand: Hand, laid: Worth) -> None:
        self.hand: Final = hand
        self.laid: Final = laid
        """What its melds and bonus tiles are worth."""
        self.nearness: Final = [0.0] * len(PLANS)
        """The weight of all ways to win by the plan."""
        self.scores: Final = [0.0] * len(PLANS)
        self.hurried = self.hurried_in_one_suit = self.unaided = self.unaided_pungs = 0.0
        """The weight of all ways to win with sets, at the other paces."""
        self.hurried_factor = 1.0
        """What the sets of a hurried win multiply the score by."""
        self.lacking = 0
        """How many tiles the nearest win lacks: 1 is ready."""
        self.useful = 0
        """The kinds that bring it nearer."""
        self.wait_score = 0.0
        """A ready hand's mean score."""
        self.drawn_gain = 0.0
        """The logarithm of what drawing the winning tile multiplies that by."""
        self.as_loser = 0
        self.rare_pattern = ""
        """The rare hand that promises most."""
        self._rare_promise = 0.0
        self.weight = self.weighted_score = 0.0
        """The sums, over all plans, of the nearness and of the nearness times the score."""
        self.log_shares: list[float] = []
        """The logarithm of each plan's part of that weight."""
        self.odds: list[float] = []
        """A rough guess at the log odds of winning by each plan. The model corrects it."""
        self.scales: list[float] = []
        """The same for what each rival then pays, and last for the score as a loser."""

    def add_goal(self, goal: Goal, nearness: float) -> None:
        promise = nearness * goal.score
        if promise > 0.0:
            self.nearness[RARE] += nearness
            self.scores[RARE] += (goal.score - self.scores[RARE]) * nearness / self.nearness[RARE]
            if promise > self._rare_promise:
                self._rare_promise, self.rare_pattern = promise, goal.pattern
