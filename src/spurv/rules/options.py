"""Every setting of a rulebook, and the values it can take."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any, Final, NamedTuple

from spurv.errors import Error, as_text, whole_number
from spurv.rules.nesting import DEEPEST
from spurv.rules.patterns import TABLES

Value = bool | int | str | None
Settings = dict[str, Value]
"""Values by dotted name, such as `limit` or `winner.doubles.no_chows`."""

UNSET: Final = "none"
"""How a file spells `None`, which TOML lacks."""


class Option(NamedTuple):
    """One of `choices`, a whole number in `numbers`, or a text of up to `longest` characters."""

    choices: tuple[Value, ...] = ()
    numbers: range = range(0)
    may_be_unset: bool = False
    longest: int = 0


_SWITCH: Final = Option((True, False))

OPTIONS: Final = {
    "players": Option((2, 3, 4)),
    "bonus_tiles": _SWITCH,
    "seating": Option(("discs", "dice")),
    "wall_break": Option(("two_throws", "one_throw")),
    "ruin": Option(numbers=range(0, 33, 2)),
    "ruin_refilled": _SWITCH,
    "bonus_from": Option(("loose", "wall")),
    "sets_to_win": Option((3, 4)),
    "seven_pairs": _SWITCH,
    "seven_pairs_distinct": _SWITCH,
    "thirteen_wonders": _SWITCH,
    "wonders_rob_concealed_kong": _SWITCH,
    "most_chows": Option(numbers=range(5)),
    "three_player_chows": _SWITCH,
    "minimum_points": Option(numbers=range(1_000_001)),
    "minimum_doubles": Option(numbers=range(21)),
    "win_tiebreak": Option(("use", "turn")),
    "announce_ready": _SWITCH,
    "dealt_ready_by": Option(("deal", "first_discard", "call")),
    "mistakes": _SWITCH,
    "rounds": Option(numbers=range(1, 1_000_001), may_be_unset=True),
    "hands": Option(numbers=range(1, 1_000_000_001), may_be_unset=True),
    "first_round": Option(("E", "S", "W", "N")),
    "dead_hand_passes": _SWITCH,
    "most_east_wins": Option(numbers=range(1, 101), may_be_unset=True),
    "double_wind_stacks": _SWITCH,
    "bouquet": Option(("four", "eight")),
    "claimed_kong_concealed": _SWITCH,
    "limit_hands_add_bonus": _SWITCH,
    "rounding": Option(("exact", "nearest_ten", "up_to_ten")),
    "limit": Option(numbers=range(2, 1_000_000_000_001, 2), may_be_unset=True),
    "losers_score": _SWITCH,
    "discard_paid_by": Option(("all", "giver", "giver_double")),
    "east_doubles": _SWITCH,
    "pays_for_all": Option(("never", "winning_discard", "any_claim")),
    "dangerous_wall_end": Option(numbers=range(31), may_be_unset=True),
    "false_call_percent": Option(numbers=range(101)),
    "false_call_points": Option(numbers=range(1_000_001), may_be_unset=True),
    "false_call_passes": Option(("unless_east", "if_east")),
    "east_doubles_false_call": _SWITCH,
    "misnamed_chow": Option(numbers=range(1_000_001)),
    "misnamed_pung": Option(numbers=range(1_000_001)),
    "misnamed_win": Option(("nothing", "false_call", "pays_for_all")),
}

IDLE_AT: Final[Settings] = {
    "most_chows": 4,
    "three_player_chows": True,
    "minimum_points": 0,
    "minimum_doubles": 0,
    "claimed_kong_concealed": False,
    "limit_hands_add_bonus": False,
    "rounding": "exact",
    "ruin_refilled": True,
    "wonders_rob_concealed_kong": False,
    "dealt_ready_by": "deal",
    "most_east_wins": None,
    "pays_for_all": "never",
    "dangerous_wall_end": None,
    "false_call_percent": 100,
    "false_call_points": None,
    "false_call_passes": "unless_east",
    "east_doubles_false_call": True,
    "misnamed_chow": 0,
    "misnamed_pung": 0,
    "misnamed_win": "nothing",
}
"""Options that do nothing at these values. They are then not saved, so that the records of a game
that needs none of them open in every release."""

_WORTH: Final = {"points": range(1_000_001), "doubles": range(21), "limit_percent": range(101)}

SETTINGS: Final = OPTIONS | {
    f"{table}.{pattern}": Option(numbers=_WORTH[table.removeprefix("winner.")])
    for table, patterns in TABLES.items()
    for pattern in patterns
}

SPECIAL: Final = "special."
"""A special hand's settings are named `special.KEY.FIELD`."""
SPECIAL_FIELDS: Final = {
    "name": Option(longest=60),
    "tiles": Option(longest=200, may_be_unset=True),
    "melds": Option(("none", "concealed", "any")),
    "points": Option(numbers=_WORTH["points"]),
    "doubles": Option(numbers=_WORTH["doubles"]),
    "points_times": Option(numbers=range(1025)),
    "limit_percent": Option(numbers=_WORTH["limit_percent"]),
    "fishing_points": Option(numbers=_WORTH["points"]),
    "fishing_doubles": Option(numbers=_WORTH["doubles"]),
    "fishing_points_times": Option(numbers=range(1025)),
    "fishing_percent": Option(numbers=_WORTH["limit_percent"]),
}


def in_order(settings: Mapping[str, object]) -> list[str]:
    """The names in the order of files and links. Special hands come last, by their keys."""
    fields = list(SPECIAL_FIELDS)
    special = [name.split(".") for name in settings if name.startswith(SPECIAL)]
    special.sort(key=lambda path: (path[1], fields.index(path[2])))
    return [*filter(settings.__contains__, SETTINGS), *map(".".join, special)]


def option_named(name: str) -> Option:
    if name in SETTINGS:
        return SETTINGS[name]
    if not name.startswith(SPECIAL) or name.count(".") >= DEEPEST:
        raise _unknown(name)
    key, _, field = name.removeprefix(SPECIAL).partition(".")
    if not re.fullmatch("[a-z0-9_]{1,40}", key):
        raise Error("special_key", text=key)
    if field not in SPECIAL_FIELDS:
        raise Error("special_field", option=name, fields=tuple(SPECIAL_FIELDS))
    return SPECIAL_FIELDS[field]


def flatten(table: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, object]]:
    """The dotted names and values of nested tables."""
    for key, value in table.items():
        name = prefix + as_text(key)
        is_a_hand = name.startswith(SPECIAL) and name.count(".") == 1
        if isinstance(value, Mapping) and (name in ("winner", "special", *TABLES) or is_a_hand):
            yield from flatten(value or ({"tiles": ""} if is_a_hand else {}), f"{name}.")
        else:
            yield name, value


def checked(name: str, value: Any) -> Value:
    """The value in its one stored form, if the setting can take it."""
    option = option_named(name)
    if option.may_be_unset and (value is None or (isinstance(value, str) and value == UNSET)):
        return None
    if option.longest:
        text = " ".join(value.split()) if isinstance(value, str) else ""
        if not 0 < len(text) <= option.longest or not text.isprintable():
            raise Error("not_a_text", option=name, value=spelled(value), limit=option.longest)
        return text
    if (number := whole_number(value)) is not None:
        value = number
    for choice in option.choices:
        if type(value) is type(choice) and value == choice:
            return choice
    if type(value) is int and value in option.numbers:
        return value
    if option.choices:
        choices = tuple(spelled(choice) for choice in option.choices)
        raise Error("not_a_choice", option=name, value=spelled(value), choices=choices)
    code = "not_an_even_number" if option.numbers.step == 2 else "not_a_number"
    least, most = option.numbers[0], option.numbers[-1]
    raise Error(code, option=name, value=spelled(value), least=least, most=most)


def is_endless(settings: Settings) -> bool:
    return settings["rounds"] is None and settings["hands"] is None


def spelled(value: object) -> str:
    """A value as a rulebook file writes it."""
    try:
        return json.dumps(UNSET if value is None else value, ensure_ascii=False, default=str)
    except (TypeError, ValueError, RecursionError):
        return as_text(value)


def typed(name: str, text: str) -> Value:
    """The checked value of a setting that was typed on a command line or in a form."""
    if option_named(name).longest:
        return checked(name, text)
    word = text.strip().strip("\"'")
    if word.isascii() and word.removeprefix("-").isdigit() and len(word) < 20:
        return checked(name, int(word))
    if name == "first_round":
        return checked(name, word.upper())
    return checked(name, {"true": True, "false": False}.get(word.lower(), word.lower()))


def _unknown(name: str) -> Error:
    from difflib import get_close_matches  # slow to import, and needed only here

    if name.count(".") >= DEEPEST:
        return Error("nested_too_deep", limit=DEEPEST)
    last = name.rpartition(".")[2]
    elsewhere = [known for known in SETTINGS if known.rpartition(".")[2] == last]
    near = elsewhere or get_close_matches(name[:100].lower(), SETTINGS, n=1, cutoff=0.75)
    if near:
        return Error("misspelt_option", option=name, near=tuple(near))
    return Error("unknown_option", option=name)
