"""Words the coach's reasons."""

from __future__ import annotations

from spurv.analysis.reasons import Reason
from spurv.game.actions import Action
from spurv.rules.rules import Rules
from spurv.text.narration import TileNamer
from spurv.text.words import Words
from spurv.tiles.tile import Tile


def word_reason(reason: Reason, words: Words, rules: Rules) -> str:
    """A clause with no capital or full stop of its own: "keeps 11 tiles that make you ready"."""
    values = dict(reason.values)
    if "tile" in values:
        values["tile"] = words.tile(Tile.parse(values["tile"]), rules)
    if "seat" in values:
        values["seat"] = words.wind(values["seat"])
    if "suit" in values:
        values["suit"] = words(f"coach.suit.{values['suit']}")
    if "patterns" in values:
        values["plan"] = words(f"coach.plan.{'_'.join(values['patterns'])}")
    return words(f"coach.reason.{reason.code}", **values)


def word_move(action: Action, words: Words, tiles: TileNamer) -> str:
    return f"{words(f'names.action.{action.type}')} {tiles(action.tiles)}".strip()
