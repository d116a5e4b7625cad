"""Reads the short moves that a player types."""

from __future__ import annotations

import re
from collections import Counter
from contextlib import suppress

from spurv.bots.avoid_mistakes import careful_actions
from spurv.cli.drawing import face, faces
from spurv.errors import Error
from spurv.game.actions import CHECK, DISCARD, DRAW, PASS, WIN, Action
from spurv.game.view import View
from spurv.text.words import Words
from spurv.tiles.notation import read_kinds
from spurv.tiles.tile import TILES, Tile
from spurv.tiles.winds import WIND_LETTERS

_OTHER_SPELLINGS = {
    "win": ("mahjong", "mah-jong", "mah jong", "mahjongg", "mah-jongg", "mj", "hu", "ron", "tsumo"),
    "pung": ("pong", "peng"),
    "kong": ("kan", "gang"),
    "chow": ("chii", "chao", "tshao"),
    "pass": ("skip",),
    "discard": ("throw",),
}
_COPIES = {"pung": 3, "kong": 4}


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
    text = " ".join(typed.lower().split())
    numbered = {str(number): action for number, action in enumerate(menu(view), 1)}
    if text.rstrip(").") in numbered:
        return numbered[text.rstrip(").")]

    discards = {action.tile: action for action in view.actions if action.type == DISCARD}
    tile = _discard_meant(text, view, words) if discards else None
    if tile in discards:
        return discards[tile]
    fitting = _choices_meant(text, view, words)
    if tile is not None:  # the letter of a tile that is not held, such as E, makes no mistake
        fitting = [
            action for action in fitting if len(text) == 1 and action in careful_actions(view)
        ]
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        return words("commands.play.which")
    if tile is not None and tile not in view.hand.concealed:
        return words("commands.play.not_held", tile=face(tile))
    if text[0].isdigit() and discards:
        try:
            read_kinds(text)
        except Error as error:
            return words.error(error)
    return words("commands.play.not_now")


def _discard_meant(text: str, view: View, words: Words) -> Tile | None:
    """The tile in `3p`, `d3p`, `discard 3p` or `red dragon`."""
    verb, rest = _verb_and_rest(text)
    tile = _tile_named(text, view, words)
    if tile is None and verb and any(name.startswith(verb) for name in _names(DISCARD, words)):
        return _tile_named(rest, view, words)
    return tile


def _tile_named(text: str, view: View, words: Words) -> Tile | None:
    with suppress(Error):
        return Tile.parse(re.sub(r"^([mps]) ?([1-9])$|^([1-9]) ([mpsz])$", r"\2\1\3\4", text))
    for tile in TILES:
        name = words.tile(tile, view.rules)
        names = [name, *(name.split()[:1] if tile.suit == "z" else ())]
        if tile.suit == "z" and tile.number <= len(WIND_LETTERS):
            names.append(words.wind(WIND_LETTERS[tile.number - 1]).lower())
        if text in names:
            return tile
    return None


def _choices_meant(text: str, view: View, words: Words) -> list[Action]:
    """Those of the menu that fit a word, some of their tiles, or both."""
    choices = menu(view)
    if text in ("y", "yes", words("commands.play.yes"), words("commands.play.yes")[0]):
        return [a for a in choices if a is not PASS and a in careful_actions(view)]
    if text in ("n", "no", words("commands.play.no")):
        return [action for action in choices if action is PASS]
    if whole := [action for action in choices if text in _names(action.type, words)]:
        return whole
    verb, tiles = _verb_and_rest(text)
    called = [a for a in choices if any(name.startswith(verb) for name in _names(a.type, words))]
    if not called:  # honours alone, as in EEE
        called, tiles = [action for action in choices if action.tiles], text
    fitting = [action for action in called if _has_tiles(action, tiles)]
    return [action for action in fitting if _has_tiles(action, tiles, all_of_them=True)] or fitting


def _verb_and_rest(text: str) -> tuple[str, str]:
    verb = re.split(r"[\d\s]", text, maxsplit=1)[0]
    return verb, text.removeprefix(verb).strip()


def _names(action_type: str, words: Words) -> tuple[str, ...]:
    local = words(f"names.action.{action_type}").lower()
    return action_type, local, *_OTHER_SPELLINGS.get(action_type, ())


def _has_tiles(action: Action, text: str, all_of_them: bool = False) -> bool:
    kinds = Counter(tile.kind for tile in action.tiles * _COPIES.get(action.type, 1))
    if text.isdigit() and len(text) > 1 and action.tile is not None:
        text += action.tile.suit  # as in "chow 345"
    with suppress(Error):
        named = Counter(read_kinds(text))
        return bool(named) and named == kinds if all_of_them else named <= kinds
    return False
