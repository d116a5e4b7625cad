"""The ways that a hand can end after a move, and what each adds to its expected points."""

from __future__ import annotations

from typing import NamedTuple

from spurv.bots.expert.option import Option
from spurv.bots.expert.prices import prices_of
from spurv.game.view import View, deal_of
from spurv.rules.rules import Rules
from spurv.scoring.payment import debts

_NOISE_OF_A_MODEST_WIN = 0.05
_NOISE_OF_TAKINGS = 0.1


class Outcome(NamedTuple):
    ending: str
    """`win`; `give`, when another wins on the tile now thrown; or `rest`."""
    chance: float
    points: float
    """The chance, times the net that it then brings."""


def outcomes_of(option: Option) -> tuple[Outcome, ...]:
    """`rest` takes up the rounding, so that both columns add up as they are shown."""
    expected, safe = round(option.expected, 1), 1 - option.risk
    if option.prospects is None:
        return (Outcome("win", 1.0, expected),)
    win = _rounded("win", safe * option.win_chance, safe * sum(option.takings))
    give = _rounded("give", option.risk, option.giving)
    rest = _rounded("rest", 1 - win.chance - give.chance, expected - win.points - give.points)
    return (win, give, rest) if give.chance or give.points else (win, rest)


def _rounded(ending: str, chance: float, points: float) -> Outcome:
    return Outcome(ending, round(chance, 3) + 0.0, round(points, 1) + 0.0)  # never -0.0


def noise(view: View, best: float) -> float:
    """How far the coach may be out in what a move loses to one that expects `best` points."""
    deal = deal_of(view)
    unit = prices_of(view.rules, deal.seat_of(view.player), deal.round).unit
    return _NOISE_OF_A_MODEST_WIN * _times_paid(view.rules) * unit + _NOISE_OF_TAKINGS * abs(best)


def _times_paid(rules: Rules) -> int:
    """How many times over a win on East's discard is paid. Losses are in net, not in score."""
    scores = [int(player == 1) for player in range(rules.players)]
    return sum(debt.amount for debt in debts(scores, winner=1, giver=0, east=0, rules=rules))
