"""Reads what `single`, `vector` and `decisions` are given."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import Any, Final

from spurv.bots.loading import load
from spurv.env.episodes import Opponents
from spurv.errors import Error, whole_number
from spurv.game.dice import read_dice
from spurv.game.wall import read_wall
from spurv.rules.rules import Rules
from spurv.tiles.tile import TILES

_OPTIONS: Final = ("wall", "dice")


def read_opponents(given: object, rules: Rules) -> Opponents:
    wanted = rules.players - 1
    if given is None:
        return ()
    listed = isinstance(given, Iterable) and not isinstance(given, str | Mapping | Set)
    opponents = tuple(islice(given, wanted + 1)) if listed else ()  # type: ignore[call-overload]
    if len(opponents) != wanted or not all(isinstance(it, str) or callable(it) for it in opponents):
        raise Error("bad_opponents", wanted=wanted)
    for name in {each for each in opponents if isinstance(each, str)}:
        load(name, 0)  # a wrong name is refused now, and not at the first reset
    return opponents


def read_options(options: Mapping[str, Any] | None, rules: Rules) -> tuple[object, object]:
    """The `wall` and `dice` of a reset. Read first, a wrong one changes nothing."""
    given = {} if options is None else options
    for name in given if isinstance(given, Mapping) else [repr(given)]:
        if name not in _OPTIONS:
            raise Error("unknown_reset_option", name=name, options=_OPTIONS)
    wall, dice = given.get("wall"), given.get("dice")
    return (
        None if wall is None else [TILES[kind] for kind in read_wall(wall, rules)],
        None if dice is None else read_dice(dice, rules),
    )


def read_count(given: object, most: float, code: str) -> int:
    """A whole number from 1. A refusal quotes a text, or "2" would look right."""
    count = whole_number(given)
    if count is None or not 1 <= count <= most:
        raise Error(code, value=repr(given) if isinstance(given, str) else given, most=most)
    return count


def gymnasium_seed(seed: object) -> int | None:
    """For `np_random`, which only wrappers use. It takes fewer seeds than a game does."""
    number = whole_number(seed)
    return None if number is None else abs(number)
