"""Puzzles for a page. The browser keeps one as a packed record that ends at the decision."""

from __future__ import annotations

import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable
from typing import Any

from spurv.analysis.hints import rank_moves
from spurv.analysis.progress import rules_of_a_hand
from spurv.analysis.puzzles import find_puzzle, right_answers
from spurv.errors import Error
from spurv.game.hosting import paced_game
from spurv.game.view import View
from spurv.present.advice import pictured
from spurv.records.entries import RecordLine
from spurv.records.record import Record, line_of, transcript_of
from spurv.records.verify import play_again
from spurv.rules.link import rules_from_link
from spurv.rules.rules import Rules
from spurv.text.words import Words

_LONGEST_RECORD = 100_000


def packed(rules: Rules, entries: Iterable[RecordLine]) -> str:
    text = str(Record(rules)) + "".join(map(line_of, entries))
    return b64encode(zlib.compress(text.encode())).decode()


def new_puzzle(rules: str, seed: int, language: str) -> dict[str, Any]:
    game, player = find_puzzle(rules_from_link(rules), seed)
    record = Record(game.rules)
    record.add(game)
    kept = {"record": packed(game.rules, transcript_of(record).entries)}
    return _puzzle(game.view(player), Words(language)) | kept


def kept_puzzle(data: bytes, player: int, language: str) -> dict[str, Any]:
    try:
        text = zlib.decompressobj().decompress(b64decode(data), _LONGEST_RECORD).decode()
    except (ValueError, zlib.error):
        raise Error("not_a_puzzle") from None
    record = Record.parse(text)
    game, transcript = paced_game(record.rules), transcript_of(record)
    play_again(game, transcript.entries, transcript.numbers)
    if player not in game.to_act:
        raise Error("no_such_decision", player=player)
    return _puzzle(game.view(player), Words(language))


def _puzzle(view: View, words: Words) -> dict[str, Any]:
    """It shows only what the player could see."""
    moves = rank_moves(view)
    seen = view.to_json()
    return {
        "rules": rules_of_a_hand(view.rules),
        **{name: seen[name] for name in ("player", "hand", "drawn", "round", "tiles_left")},
        **{name: seen[name] for name in ("offer", "players")},
        "choices": [str(a) for a in view.actions if any(move.action is a for move in moves)],
        "right": [str(move.action) for move in right_answers(view, moves)],
        "moves": pictured(moves, view, words),
    }
