"""The coach's advice, worded for a page."""

from __future__ import annotations

from collections.abc import Iterable

from pydantic import BaseModel

from spurv.analysis.hints import Advice, rank_moves
from spurv.game.view import View
from spurv.text.reasons import word_reason
from spurv.text.words import Words


class WordedAdvice(BaseModel):
    action: str
    expected: float
    reasons: list[str]


class Hints(BaseModel):
    moves: list[WordedAdvice]


def worded(moves: Iterable[Advice], view: View, words: Words) -> list[WordedAdvice]:
    return [
        WordedAdvice(
            action=str(move.action),
            expected=move.expected,
            reasons=[word_reason(reason, words, view.rules) for reason in move.reasons],
        )
        for move in moves
    ]


def hints_for(view: View, words: Words) -> list[WordedAdvice]:
    return worded(rank_moves(view), view, words) if view.actions else []
