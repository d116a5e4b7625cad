"""All that scoring needs under some rules, short enough for one page."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final

from spurv.rules.books import book_named
from spurv.rules.options import OPTIONS, SETTINGS, Value
from spurv.rules.rules import NOTIONAL_LIMIT, Rules, chow_limit
from spurv.teaching import tables
from spurv.teaching.special_hands import special_table
from spurv.teaching.tables import ScoringTable
from spurv.text.words import Words

_IN_COUNTING_ORDER: Final = (
    "points",
    "winner.points",
    "doubles",
    "winner.doubles",
    "winner.limit_percent",
)
_WHO_PAYS: Final = {"all": "all_pay", "giver": "giver_pays", "giver_double": "giver_pays_double"}
_OWN_TILES: Final = {"own_flower_and_season", "own_flower", "own_season"}


@dataclass(frozen=True)
class Card:
    method: str
    tables: dict[str, ScoringTable]
    """By title. None is empty."""
    payment: tuple[str, ...]
    shows_own_tiles: bool
    """Whether it matters which flower and season belong to which seat."""
    changed_options: tuple[str, ...]
    """House rules that the tables do not show: options, and patterns that no longer count."""
    legend: str
    """What the mark on a changed value means, if any value has one."""


def card_of(rules: Rules, words: Words) -> Card:
    made = {table: tables.value_table(rules, words, table) for table in _IN_COUNTING_ORDER}
    made["special"] = special_table(rules, words)
    doubles = bool(made["doubles"].rows or made["winner.doubles"].rows)
    cites = book_named(rules.name).cites
    method = {
        "everyone_scores" if rules.losers_score else "winner_scores": True,
        "method" if doubles else "method_plain": True,
        "no_limit" if rules.limit is None else "limit": True,
        "limit_hands_are_floors": rules.limit is None and bool(tables.limit_hands(rules)),
        "rounded_to_nearest": rules.rounding == "nearest_ten",
        "rounded_up": rules.rounding == "up_to_ten",
        "most_chows": chow_limit(rules) < 4,
        "fishing": len(made["special"].head) > 2,
        "bonus_is_added": rules.limit_hands_add_bonus and rules.bonus_tiles,
        "claimed_kong": rules.claimed_kong_concealed,
        "claimed_is_exposed": len(made["points"].head) > 2,
    }
    payment = {
        _WHO_PAYS[rules.discard_paid_by]: True,
        "losers_settle": rules.losers_score,
        f"pays_for_all.{rules.pays_for_all}": rules.pays_for_all != "never",
        "long_hand": "long_hand" in cites,
        "false_call": "false_call" in cites,
        "misnamed": bool(rules.misnamed_chow or rules.misnamed_pung),
        "east_doubles": rules.east_doubles,
        "east_single": rules.east_doubles and not rules.east_doubles_false_call,
        "most_east_wins": rules.most_east_wins is not None,
    }
    share = (rules.limit or NOTIONAL_LIMIT) * rules.false_call_percent // 100
    values = rules.settings | {
        "penalty": share if rules.false_call_points is None else rules.false_call_points,
        "chows": chow_limit(rules),
    }
    rows = [row for table in made.values() for row in table.rows]
    marked = any(cell.endswith(tables.HOUSE_MARK) for row in rows for cell in row.cells)

    def sentences(applying: dict[str, bool]) -> tuple[str, ...]:
        keys = (key for key, applies in applying.items() if applies)
        return tuple(words(f"guide.card.{key}", **values) for key in keys)

    return Card(
        " ".join(sentences(method)),
        {words(f"guide.table.{name}"): table for name, table in made.items() if table.rows},
        sentences(payment),
        rules.bonus_tiles
        and any(_OWN_TILES & tables.valued(rules, table).keys() for table in _IN_COUNTING_ORDER),
        tuple(
            f"{_label(name, words)}: {_in_words(name, value, words)}"
            for name, value in rules.changes.items()
            if name in OPTIONS or (not value and name in SETTINGS)
        ),
        words("guide.card.legend", mark=tables.HOUSE_MARK) if marked else "",
    )


def _label(setting: str, words: Words) -> str:
    if setting in OPTIONS:
        return words(f"names.option.{setting}")
    *_, unit, pattern = setting.split(".")
    return f"{words.pattern(pattern)}, {words(f'house.unit.{unit}')}"


def _in_words(option: str, value: Value, words: Words) -> str:
    if isinstance(value, bool):
        return words("house.yes" if value else "house.no")
    if isinstance(value, str):
        return words(
            f"names.wind.{value}" if option == "first_round" else f"house.choice.{option}.{value}"
        )
    return words("house.unset") if value is None else words.number(value)
