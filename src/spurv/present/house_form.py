"""Every setting of a rulebook, laid out as the fields of a form."""

from __future__ import annotations

from typing import Final, NamedTuple

from spurv.rules.books import book_named
from spurv.rules.options import SETTINGS, Option, Value
from spurv.rules.patterns import EVERYONE, TABLES, WINNER
from spurv.rules.rules import Rules
from spurv.text.words import Words

_OPTION_GROUPS: Final = {
    "payment": (
        "limit",
        "rounding",
        "east_doubles",
        "losers_score",
        "discard_paid_by",
    ),
    "penalties": (
        "pays_for_all",
        "dangerous_wall_end",
        "false_call_percent",
        "false_call_points",
        "false_call_passes",
        "east_doubles_false_call",
        "misnamed_chow",
        "misnamed_pung",
        "misnamed_win",
    ),
    "game": ("players", "rounds", "hands", "first_round", "dead_hand_passes", "most_east_wins"),
    "winning": (
        "sets_to_win",
        "seven_pairs",
        "seven_pairs_distinct",
        "thirteen_wonders",
        "wonders_rob_concealed_kong",
        "dealt_ready_by",
        "most_chows",
        "three_player_chows",
        "minimum_points",
        "minimum_doubles",
        "win_tiebreak",
    ),
    "tiles": (
        "bonus_tiles",
        "bouquet",
        "limit_hands_add_bonus",
        "double_wind_stacks",
        "claimed_kong_concealed",
    ),
    "wall": ("seating", "wall_break", "ruin", "ruin_refilled", "bonus_from"),
    "screen": ("announce_ready", "mistakes"),
}
_PLACES: Final = {name: place for place, name in enumerate(SETTINGS)}


class Field(NamedTuple):
    name: str
    label: str
    option: Option
    value: str
    book_value: str
    choices: dict[str, str]
    """The label of each value, if it is chosen from a list."""
    place: int
    """Where it comes in a link."""


class ValueGroup(NamedTuple):
    name: str
    units: list[str]
    rows: dict[str, list[Field]]
    """By the name of the pattern, a field for each unit."""


def option_groups(rules: Rules, words: Words) -> dict[str, list[Field]]:
    return {
        group: [_field(name, words(f"names.option.{name}"), rules, words) for name in names]
        for group, names in _OPTION_GROUPS.items()
    }


def value_groups(rules: Rules, words: Words) -> list[ValueGroup]:
    """Each pattern once: under the table that has it in the book, or else among the unused."""
    book = book_named(rules.name).settings
    groups: dict[str, ValueGroup] = {}
    for patterns, unused in (EVERYONE, "unused"), (WINNER, "winner.unused"):
        tables = [table for table in TABLES if TABLES[table] == patterns]
        units = [table.removeprefix("winner.") for table in tables]
        for pattern in patterns:
            home = next((table for table in tables if f"{table}.{pattern}" in book), unused)
            title = words.pattern(pattern)
            groups.setdefault(home, ValueGroup(home, units, {})).rows[title] = [
                _field(
                    f"{table}.{pattern}", f"{title}: {words(f'house.unit.{unit}')}", rules, words
                )
                for table, unit in zip(tables, units, strict=True)
            ]
    return [groups[name] for name in (*TABLES, "unused", "winner.unused") if name in groups]


def _field(name: str, label: str, rules: Rules, words: Words) -> Field:
    option, in_book = SETTINGS[name], book_named(rules.name).settings.get(name, 0)
    choices = {_text(choice): _choice_label(name, choice, words) for choice in option.choices}
    value = rules.changes.get(name, in_book)
    return Field(name, label, option, _text(value), _text(in_book), choices, _PLACES[name])


def _text(value: Value) -> str:
    """As a link spells it, but an unset value is an empty field."""
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _choice_label(name: str, choice: Value, words: Words) -> str:
    if isinstance(choice, bool):
        return words("house.yes" if choice else "house.no")
    if not isinstance(choice, str):
        return str(choice)
    return words.wind(choice) if name == "first_round" else words(f"house.choice.{name}.{choice}")
