"""Words the coach's reasons. Whoever shows them may say how tiles are drawn."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from spurv.analysis.reasons import Reason
from spurv.game.actions import Action
from spurv.rules.rules import Rules
from spurv.text.narration import TileNamer
from spurv.text.words import Words
from spurv.tiles.notation import read_kinds, spell
from spurv.tiles.tile import TILES


def word_reason(reason: Reason, words: Words, rules: Rules, tiles: TileNamer | None = None) -> str:
    """A clause with no capital or full stop of its own: "keeps 11 tiles that make you ready"."""
    return words(f"coach.reason.{reason.code}", **_worded(reason, words, rules, tiles))


def word_difference(
    difference: Reason, words: Words, rules: Rules, tiles: TileNamer | None = None
) -> str:
    """A whole sentence."""
    values = _worded(difference, words, rules, tiles)
    sentence = words(f"coach.difference.{difference.code}", **values)
    return sentence[0].upper() + sentence[1:]


def word_place(action: Action, words: Words, rules: Rules, tiles: TileNamer | None = None) -> str:
    """A whole sentence: this move is the best for the player's place."""
    return word_difference(Reason("for_the_place", {"move": str(action)}), words, rules, tiles)


def word_move(action: Action, words: Words, tiles: TileNamer) -> str:
    return f"{words(f'names.action.{action.type}')} {tiles(action.tiles)}".strip()


def _worded(reason: Reason, words: Words, rules: Rules, tiles: TileNamer | None) -> dict[str, Any]:
    def shown(notation: str, named: bool = True) -> str:
        kinds = read_kinds(notation) if notation else []
        if tiles is not None:
            return tiles(tuple(TILES[kind] for kind in kinds))
        return words.tile(TILES[kinds[0]], rules) if named and len(kinds) == 1 else spell(kinds)

    def as_subject(action: str) -> str:
        verb, _, notation = action.partition(" ")
        if f"move.{verb}" not in words.file("coach"):
            return words(f"names.action.{verb}")
        return words(f"coach.move.{verb}", tiles=shown(notation))

    wordings: dict[str, Callable[[Any], str]] = {
        "tile": shown,
        "thrown": shown,
        "tiles": lambda notation: shown(notation, named=False),
        "move": as_subject,
        "other": as_subject,
        "seat": words.wind,
        "special": words.pattern,
        "suit": lambda suit: words(f"coach.suit.{suit}"),
        "sign": lambda sign: word_reason(sign, words, rules, tiles),
    }
    values = {k: wordings[k](v) if k in wordings else v for k, v in reason.values.items()}
    if values.pop("rare", False):
        values["plan"] = words("coach.plan.rare", name=words.pattern(values["patterns"][0]))
    elif "patterns" in values:
        values["plan"] = words(f"coach.plan.{'_'.join(values['patterns'])}")
    return values
