"""The figures by which a player can tell whether they are getting better."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from spurv.analysis.review import Decision
from spurv.game.result import Result
from spurv.rules.link import link_of_rules
from spurv.rules.rules import Rules

USUAL_RIVAL = "steady"
"""The bots' own figures are measured against three of these."""


class HandFigures(NamedTuple):
    score: int | None
    """Of a hand that the player won."""
    gave: bool
    """Another won on the player's tile."""
    lost: float
    """To mistakes, in expected points."""


def hand_figures(result: Result, player: int, decisions: Iterable[Decision]) -> HandFigures:
    lost = round(sum((each.loss for each in decisions if each.mistake), 0.0), 1)
    score = result.scores[player] if result.winner == player else None
    return HandFigures(score, result.giver == player, lost)


def rules_of_a_hand(rules: Rules) -> str:
    """A link that leaves out the game's length. Figures compare only where this is the same."""
    book = Rules.load(rules.name)
    length = {"hands": book.hands, "rounds": book.rounds, "first_round": book.first_round}
    return link_of_rules(rules.replace(**length))
