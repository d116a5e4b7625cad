"""Four-player tile mahjong in its classical form."""

from __future__ import annotations

from collections.abc import Mapping
from importlib import import_module
from typing import TYPE_CHECKING

from spurv import errors
from spurv.errors import Error, IllegalAction, NotationError
from spurv.game.actions import Action
from spurv.game.events import Event
from spurv.game.game import Game
from spurv.game.result import Result
from spurv.game.view import View
from spurv.rules.rules import Rules
from spurv.scoring.lines import Line, Score
from spurv.scoring.payment import settle
from spurv.scoring.scorer import score
from spurv.scoring.win import Win
from spurv.shapes.shanten import shanten, waits
from spurv.tiles.hand import Hand
from spurv.tiles.meld import Meld
from spurv.tiles.tile import Tile

__version__ = "0.1.0"

__all__ = [
    "Action",
    "Error",
    "Event",
    "Game",
    "Hand",
    "IllegalAction",
    "Line",
    "Meld",
    "NotationError",
    "Record",
    "Result",
    "Rules",
    "Score",
    "Tile",
    "View",
    "Win",
    "bots",
    "sample_game",
    "score",
    "settle",
    "shanten",
    "waits",
]


def _english_templates() -> Mapping[str, str]:
    from spurv.text.words import error_templates  # only once something is refused

    return error_templates("en")


errors.english_templates = _english_templates

if TYPE_CHECKING:
    from spurv import batch as batch
    from spurv import bots
    from spurv.game.sampling.games import sample_game
    from spurv.records.record import Record
else:
    _HOMES = {"Record": "spurv.records.record", "sample_game": "spurv.game.sampling.games"}

    def __getattr__(name: str) -> object:
        """Loads what a game can do without on first use, so that `import spurv` stays quick."""
        if name in ("bots", "batch", "env"):
            return import_module(f"spurv.{name}")
        if name in _HOMES:
            return globals().setdefault(name, getattr(import_module(_HOMES[name]), name))
        raise AttributeError(f"module 'spurv' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
