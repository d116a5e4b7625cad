"""Reads the short moves that a player types."""

from __future__ import annotations

from contextlib import suppress

from spurv.cli.drawing import face, faces
from spurv.errors import Error
from spurv.game.actions import CHECK, DISCARD, DRAW, PASS, WIN, Action
from spurv.game.view import View
from spurv.text.words import Words
from spurv.tiles.notation import read_kinds
from spurv.tiles.tile import Tile

_OTHER_SPELLINGS = {"win": ("mahjong",), "pung": ("pong",), "chow": ("chi",)}


def label(action: Action, words: Words) -> str:
    return f"{words(f'names.action.{action.type}')} {faces(action.tiles)}".strip()


def menu(view: View) -> list[Action]:
    """The actions that have a number. Discards go by their tile instead."""
    return [action for action in view.actions if action.type != DISCARD]


def default_action(view: View, wins: bool) -> Action:
    """What Enter does. It never gives up a win, and never makes a mistake."""
    if wins:
        return WIN
    for action in PASS, CHECK, DRAW:
        if action in view.actions:
            return action
    discards = [action for action in view.actions if action.type == DISCARD]
    return next((action for action in discards if action.tile is view.drawn), discards[-1])


def read_move(typed: str, view: View, words: Words) -> Action | str:
    """The action meant, or a sentence on why there is none."""
    numbered = {str(number): action for number, action in enumerate(menu(view), 1)}
    if typed in numbered:
        return numbered[typed]
    discards = {action.tile: action for action in view.actions if action.type == DISCARD}
    try:
        tile = Tile.parse(typed)
        if discards:
            return discards.get(tile) or words("commands.play.not_held", tile=face(tile))
    except Error as error:
        if typed[0].isdigit() and error.code == "no_such_tile":
            return words.error(error)

    verb, _, tiles = typed.lower().partition(" ")
    if verb[0].isdigit():  # a claim by its tiles alone, as in 345p
        verb, tiles = "", typed
    fitting = [a for a in view.actions if _is_called(a, verb, words) and _has_tiles(a, tiles)]
    if not verb:
        fitting = [action for action in fitting if len(action.tiles) > 1]
    if len(fitting) == 1:
        return fitting[0]
    return words("commands.play.which" if fitting else "commands.play.not_now")


def _is_called(action: Action, verb: str, words: Words) -> bool:
    local = words(f"names.action.{action.type}").lower()
    names = action.type, local, *_OTHER_SPELLINGS.get(action.type, ())
    return any(name.startswith(verb) for name in names)


def _has_tiles(action: Action, text: str) -> bool:
    with suppress(Error):
        return set(read_kinds(text)) <= {tile.kind for tile in action.tiles}
    return False
