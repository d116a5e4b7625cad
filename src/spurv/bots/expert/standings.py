"""In a game's last hands a place is worth more than the points that decide it."""

from __future__ import annotations

from math import sqrt
from typing import Final, final

from spurv.bots.expert.network import chance_of
from spurv.bots.expert.opposition import Opposition
from spurv.bots.expert.option import Option
from spurv.game.deals import Deal
from spurv.game.view import View
from spurv.scoring.payment import debts, net_of

_LAST_HANDS: Final = 3
_PLACE: Final = 4.0
"""What one place is worth, in modest wins."""
_SWING: Final = 1.5
"""How far a hand moves the gap between two players, in modest wins, as a logistic scale."""
_UNSEEN_SETS: Final = 1.5
"""What a rival's hidden tiles multiply their winning score by."""


def _hands_after(deal: Deal) -> int:
    """The fewest that can follow this one. It is -1 once the game is over."""
    rules, left = deal.rules, _LAST_HANDS
    if rules.hands is not None:
        left = min(left, rules.hands - deal.number)
    if rules.rounds is not None:
        left = min(left, rules.rounds * rules.players - deal.passes - 1)
    return left


def in_last_hands(deal: Deal) -> bool:
    """A first hand is played for points, even where it is the only one."""
    return deal.number > 1 and _hands_after(deal) < _LAST_HANDS


@final
class Standings:
    def __init__(self, view: View, others: Opposition) -> None:
        self._deal: Final = view._deal
        self._me: Final = view._player
        self._others: Final = others
        self._offered_by: Final = None if view.offer is None else view.offer.player
        # What a modest win gains on a rival: all pay it, and that rival is one of them.
        self._modest_win: Final = others.prices.unit * view.rules.players

    def worth_of(self, option: Option) -> float:
        """The rivals that the player can expect to finish ahead of, in points."""
        others, me = self._others, self._me
        if option.prospects is None:
            score = option.expected / others.times_paid(self._offered_by)
            return self._after(me, self._offered_by, score, 0.0, 0.0)
        worth, safe = 0.0, 1 - option.risk
        for plan, chance in enumerate(option.chances):
            if chance > 1e-4:
                score = option.takings[plan] / chance / others.stakes
                worth += safe * chance * self._after(me, None, score, 0.0, 0.3)
        lost = safe * (1 - option.win_chance) / len(others.rivals)
        for at, rival in enumerate(others.rivals):
            score = _UNSEEN_SETS * rival.as_winner if others.tiles_left else 0.0
            worth += lost * self._after(rival.player, None, score, option.as_loser, 0.6)
            if option.risk:
                danger, own = others.danger(option.thrown), float(option.prospects.as_loser)
                given = self._after(rival.player, me, danger.scores[at], own, 0.6)
                worth += danger.chances[at] * given
        return worth

    def _after(
        self, winner: int, giver: int | None, score: float, own: float, doubt: float
    ) -> float:
        """The worth of the place after such a win, whose score may be out by a share, `doubt`."""
        deal, me = self._deal, self._me
        scores = [round(own)] * deal.rules.players
        for rival in self._others.rivals:
            scores[rival.player] = round(rival.as_loser)
        scores[winner] = round(score)
        owed = debts(scores, winner, giver, deal.dealer, deal.rules)
        following = deal.after(winner, net_of(owed, len(scores)))
        later = _SWING * self._modest_win * sqrt(_hands_after(following) + 1)
        spread = later + doubt * score + 0.05 * self._modest_win
        passed = 0.0
        for rival in self._others.rivals:
            passed += chance_of((following.totals[me] - following.totals[rival.player]) / spread)
        return _PLACE * self._modest_win * passed
