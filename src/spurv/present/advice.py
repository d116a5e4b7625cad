"""The coach's advice, worded for a program and for a page."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from spurv.analysis.hints import Advice, best_for_place, rank_moves
from spurv.game.actions import DISCARD, Action
from spurv.game.view import View
from spurv.text.reasons import word_difference, word_place, word_reason
from spurv.text.words import Words
from spurv.tiles.meld import CHOW, KONG, PUNG
from spurv.tiles.notation import spell
from spurv.tiles.tile import Tile

_OPEN, _CLOSE = "\x02", "\x03"
"""Around tiles while a sentence is made. No shown name has a control character."""
_FOR_THE_PAGE = str.maketrans({"[": "[[", _OPEN: "[", _CLOSE: "]"})


def hints_for(view: View, words: Words) -> dict[str, Any]:
    """In plain text, as `/hints` promises."""
    rules = view.rules
    moves = [
        {
            "action": str(move.action),
            "expected": move.expected,
            "reasons": [word_reason(reason, words, rules) for reason in move.reasons],
        }
        for move in (rank_moves(view) if view.actions else [])
    ]
    return {"moves": moves}


def advice_for(view: View, words: Words) -> dict[str, Any]:
    """`place` tells of a move that is better for the player's place than the first, if any."""
    moves, place = rank_moves(view) if view.actions else [], None
    if (move := best_for_place(moves, view)) is not None:
        sentence = word_place(move.action, words, view.rules, _marked)
        place = {"action": str(move.action), "sentence": sentence.translate(_FOR_THE_PAGE)}
    return {"moves": pictured(moves, view, words), "place": place}


def pictured(moves: Iterable[Advice], view: View, words: Words) -> list[dict[str, Any]]:
    """Tiles stand in brackets, as in `[47p]`, for the page to draw. `[[` is a plain bracket."""
    rules = view.rules
    return [
        {
            "action": str(move.action),
            "expected": move.expected,
            "uses": [str(tile) for tile in _tiles_used(move.action, view)],
            "difference": word_difference(move.difference, words, rules, _marked).translate(
                _FOR_THE_PAGE
            ),
            "as_good": move.difference.code == "as_good",
            "outcomes": [
                {"name": words(f"coach.outcome.{ending}"), "chance": chance, "points": points}
                for ending, chance, points in move.outcomes
            ],
            "sum_name": words("coach.expected"),
            "reasons": [
                word_reason(reason, words, rules, _marked).translate(_FOR_THE_PAGE)
                for reason in move.reasons
            ],
        }
        for move in moves
    ]


def _marked(tiles: Iterable[Tile]) -> str:
    return _OPEN + spell(tile.kind for tile in tiles) + _CLOSE


def _tiles_used(action: Action, view: View) -> list[Tile]:
    """Those that the move takes from the hand."""
    offered = None if view.offer is None else view.offer.tile
    if action.type == CHOW:
        return [tile for tile in action.tiles if tile is not offered]
    if action.type == KONG:
        return [tile for tile in view.hand.concealed if tile is action.tile]
    return list(action.tiles) * {DISCARD: 1, PUNG: 2}.get(action.type, 0)
