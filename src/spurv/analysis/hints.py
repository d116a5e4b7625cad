"""The moves of a view, ranked in expected points, each with its reasons."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from spurv.analysis.differences import TIE, difference
from spurv.analysis.outcomes import Outcome, noise, outcomes_of
from spurv.analysis.reasons import Reason, reasons_for
from spurv.analysis.recount import recount
from spurv.bots.expert.judge import Judge
from spurv.bots.expert.network import shipped_model
from spurv.game.actions import Action
from spurv.game.view import View


@dataclass(frozen=True)
class Advice:
    action: Action
    expected: float
    """Net points for the hand, from here on as `expert` would play it."""
    win_chance: float
    risk: float
    """The chance that another player wins on the tile that this move gives up."""
    reasons: tuple[Reason, ...]
    """The weightiest first."""
    outcomes: tuple[Outcome, ...]
    """Their points add up to `expected`."""
    difference: Reason
    """Why the best move beats this one. For the best itself, why it beats the next."""
    for_place: float
    """In a game's last hands: what its effect on the place is worth, beside the best move's."""

    def to_json(self) -> dict[str, Any]:
        return {
            "action": str(self.action),
            "expected": self.expected,
            "win_chance": self.win_chance,
            "risk": self.risk,
            "reasons": [reason.to_json() for reason in self.reasons],
            "outcomes": [outcome._asdict() for outcome in self.outcomes],
            "difference": self.difference.to_json(),
            "for_place": self.for_place,
        }


def rank_moves(view: View) -> list[Advice]:
    """The best first. What only `mistakes = true` allows is never advised, and so is left out."""
    judge = Judge(view, shipped_model())
    options = judge.ranked()
    for option in options:
        if option.prospects is not None:
            recount(option.prospects, view.rules)
    best, runner_up = options[0], options[:2][-1]
    return [
        Advice(
            option.action,
            round(option.expected, 1) + 0.0,  # never -0.0
            round(option.win_chance * (1 - option.risk), 3),
            round(option.risk, 3),
            reasons_for(option, options, judge, view),
            outcomes_of(option),
            difference(best, runner_up if option is best else option, judge, view),
            round(option.for_place - best.for_place, 1) + 0.0,
        )
        for option in options
    ]


def best_for_place(moves: Sequence[Advice], view: View) -> Advice | None:
    """The move that the place lifts above the first of `moves`, unless the two are as good."""
    for move in moves:
        if any(reason.code == "for_the_place" for reason in move.reasons):
            lead = move.expected + move.for_place - moves[0].expected
            return move if lead > TIE * noise(view, moves[0].expected) else None
    return None
