"""The coach's advice, worded for a page."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from spurv.analysis.hints import Advice, rank_moves
from spurv.game.view import View
from spurv.text.reasons import word_reason
from spurv.text.words import Words


def worded(moves: Iterable[Advice], view: View, words: Words) -> list[dict[str, Any]]:
    return [
        {
            "action": str(move.action),
            "expected": move.expected,
            "reasons": [word_reason(reason, words, view.rules) for reason in move.reasons],
        }
        for move in moves
    ]


def hints_for(view: View, words: Words) -> dict[str, Any]:
    return {"moves": worded(rank_moves(view), view, words) if view.actions else []}
