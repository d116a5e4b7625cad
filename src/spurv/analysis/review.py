"""What one player's decisions in a recorded game cost, judged only on what they could see."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from spurv.analysis.hints import Advice, rank_moves
from spurv.analysis.outcomes import noise
from spurv.game.actions import Action
from spurv.game.game import Game
from spurv.game.view import View
from spurv.records.record import Record, transcript_of
from spurv.records.verify import play_again

Progress = Callable[[int, int], object]
"""Is told how many hands are done, and of how many, before each decision and at the end."""


@dataclass(frozen=True)
class Decision:
    hand: int
    """From 1."""
    step: int
    """How many of the hand's entries in the record come before this decision's own."""
    view: View
    played: Action
    best: Action
    loss: float
    """In expected net points."""
    mistake: bool
    """The loss is more than the coach's own noise, and no better place makes up for it."""
    advice: tuple[Advice, ...]
    """Every move, the best first."""

    @property
    def advice_for_played(self) -> Advice:
        return next(each for each in self.advice if each.action is self.played)

    def to_json(self) -> dict[str, Any]:
        view, offer = self.view, self.view.offer
        return {
            "hand": self.hand,
            "step": self.step,
            "tiles": str(view.hand),
            "offer": None if offer is None else str(offer.tile),
            "tiles_left": view.tiles_left,
            "played": str(self.played),
            "best": str(self.best),
            "loss": self.loss,
            "mistake": self.mistake,
            "advice": [each.to_json() for each in self.advice],
        }


@dataclass(frozen=True)
class Review:
    player: int
    hands: int
    decisions: tuple[Decision, ...]
    """Each that had more than one move to choose from, in the order played."""

    def costliest(self, count: int) -> list[Decision]:
        """The worst mistakes, the worst first. There may be fewer."""
        mistakes = [each for each in self.decisions if each.mistake]
        return sorted(mistakes, key=lambda each: -each.loss)[: max(0, count)]

    @property
    def loss_by_hand(self) -> tuple[float, ...]:
        """What the mistakes of each hand cost, the first hand first."""
        losses = [0.0] * self.hands
        for each in self.decisions:
            losses[each.hand - 1] += each.loss if each.mistake else 0
        return tuple(round(loss, 1) for loss in losses)

    @property
    def total_loss(self) -> float:
        return round(sum(self.loss_by_hand, 0.0), 1)

    def to_json(self) -> dict[str, Any]:
        return {
            "player": self.player,
            "hands": self.hands,
            "total_loss": self.total_loss,
            "loss_by_hand": list(self.loss_by_hand),
            "decisions": [each.to_json() for each in self.decisions],
        }


def review(record: Record, player: int, progress: Progress | None = None) -> Review:
    """Refuses a record that does not verify. An exception from `progress` stops the work."""
    transcript = transcript_of(record)
    game = Game(record.rules, transcript.extras.get("seed"))
    player, hands = game.view(player).player, transcript.hands
    moments: list[tuple[View, int, Action]] = []

    def watch(game: Game, decider: int, action: Action) -> None:
        if decider == player:
            moments.append((game.view(player), len(game.events), action))

    play_again(game, transcript.entries, transcript.numbers, watch)
    decisions = []
    for view, step, played in moments:
        if progress is not None:
            progress(view.hand_number - 1, hands)
        if (decision := judge_decision(view, step, played)) is not None:
            decisions.append(decision)
    if progress is not None:
        progress(hands, hands)
    return Review(player, hands, tuple(decisions))


def judge_decision(view: View, step: int, played: Action) -> Decision | None:
    """None where there was no choice, and for a breach of the rules, which has its own penalty."""
    advice = rank_moves(view)
    chosen = next((each for each in advice if each.action is played), None)
    if chosen is None or len(advice) == 1:
        return None
    best = advice[0]
    loss = round(best.expected - chosen.expected, 1)
    doubt, for_place = noise(view, best.expected), max(m.expected + m.for_place for m in advice)
    mistake = min(loss, round(for_place - chosen.expected - chosen.for_place, 1)) > doubt
    return Decision(view.hand_number, step, view, played, best.action, loss, mistake, tuple(advice))
