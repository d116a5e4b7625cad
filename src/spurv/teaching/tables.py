"""Tables of values, options and payments, made from the rules in force."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Final, NamedTuple

from spurv.rules.options import OPTIONS, SETTINGS, Option, spelled
from spurv.rules.rules import NOTIONAL_LIMIT, Rules, is_changed
from spurv.scoring.payment import Payment, debts_by_wind, false_call_debts, net_of
from spurv.teaching.examples import Settlement
from spurv.text.words import Words
from spurv.tiles.winds import WIND_LETTERS

_GROUPS: Final = {
    "chow": "345s",
    "dragon_pair": "77z",
    "own_wind_pair": "",
    "round_wind_pair": "",
    "minor_pung": "555p",
    "terminal_pung": "999m",
    "honour_pung": "666z",
    "minor_kong": "3333s",
    "terminal_kong": "1111p",
    "honour_kong": "4444z",
    "bonus_tile": "15f",
}
"""The rows of the table of points for tiles, each with tiles to show it."""
_SHOWINGS: Final = ("exposed", "concealed")
HOUSE_MARK: Final = "*"
"""Follows a value that is not the book's."""


class Row(NamedTuple):
    label: str
    cells: tuple[str, ...]
    note: str = ""
    tiles: str = ""
    hand: str = ""
    """A whole hand to show under the label."""


@dataclass(frozen=True)
class ScoringTable:
    head: tuple[str, ...]
    rows: tuple[Row, ...]
    caption: str = ""


def valued(rules: Rules, table: str) -> dict[str, int]:
    """The patterns that are worth something in one table of a rulebook, such as `doubles`."""
    settings = rules.settings
    return {
        name.rpartition(".")[2]: int(value)
        for name in SETTINGS
        if name.rpartition(".")[0] == table and (value := settings.get(name))
    }


def limit_hands(rules: Rules) -> dict[str, int]:
    """What each limit hand that can be made is worth."""
    limit = rules.limit or NOTIONAL_LIMIT
    percents = _possible(valued(rules, "winner.limit_percent"), rules)
    return {pattern: limit * percent // 100 for pattern, percent in percents.items()}


def condition(pattern: str, rules: Rules, words: Words) -> str:
    if pattern == "bouquet" and rules.bouquet == "eight":
        pattern = "bouquet_of_eight"
    return words.file("guide").get(f"condition.{pattern}", "")


def value_table(
    rules: Rules, words: Words, table: str, only: Iterable[str] | None = None
) -> ScoringTable:
    """One table of a rulebook, or `only` some of its patterns."""
    worth = _possible(valued(rules, table), rules)
    if only is not None:
        worth = {pattern: worth[pattern] for pattern in only}
    unit, shared = table.removeprefix("winner."), []
    if table == "winner.limit_percent":
        worth, unit, shared = limit_hands(rules), "score", ["limit"]
    if table == "points":
        return _tile_points(worth, rules, words)
    rows = (
        _row(pattern, (_cell(value, [f"{table}.{pattern}", *shared], rules, words),), rules, words)
        for pattern, value in worth.items()
    )
    return ScoringTable(_head(words, "what", unit), tuple(rows))


def option_table(rules: Rules, words: Words) -> ScoringTable:
    rows = (
        Row(
            words(f"names.option.{name}"),
            (spelled(getattr(rules, name)), _choices(option)),
            note=f"`{name}`",
        )
        for name, option in OPTIONS.items()
    )
    return ScoringTable(_head(words, "option", "value", "choices"), tuple(rows))


def payment_table(rules: Rules, words: Words, settlement: Settlement) -> ScoringTable:
    scores, winner, giver = settlement
    how = "won" if rules.discard_paid_by == "all" else "on_a_discard" if giver else "on_a_draw"
    caption = words(
        f"guide.payment.{how}", winner=words.wind(winner), giver=words.wind(giver or "E")
    )
    return _debt_table(debts_by_wind(scores, winner, giver, rules), scores, caption, words)


def false_call_table(rules: Rules, words: Words, offender: str) -> ScoringTable:
    caption = words("guide.payment.false_call", offender=words.wind(offender))
    return _debt_table(false_call_debts(WIND_LETTERS.index(offender), 0, rules), {}, caption, words)


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−") if amount else "0"


def _possible(worth: Mapping[str, int], rules: Rules) -> dict[str, int]:
    """Without the patterns whose tiles or shape an option has taken out of the game."""
    allowed = {
        "bonus_tile": rules.bonus_tiles,
        "own_flower_and_season": rules.bonus_tiles,
        "own_flower": rules.bonus_tiles,
        "own_season": rules.bonus_tiles,
        "bouquet": rules.bonus_tiles,
        "seven_pairs": rules.seven_pairs,
        "seven_pairs_claimed": rules.seven_pairs,
        "thirteen_wonders": rules.thirteen_wonders,
    }
    return {pattern: value for pattern, value in worth.items() if allowed.get(pattern, True)}


def _tile_points(worth: Mapping[str, int], rules: Rules, words: Words) -> ScoringTable:
    """A set's exposed and concealed values share a row, and one column if they never differ."""
    left = dict(worth)
    rows = []
    for group, tiles in _GROUPS.items():
        either = left.pop(group, 0)
        values = [left.pop(f"{showing}_{group}", either) for showing in _SHOWINGS]
        cells = tuple(
            _cell(value, [f"points.{group}", f"points.{showing}_{group}"], rules, words)
            for showing, value in zip(_SHOWINGS, values, strict=True)
        )
        if any(values) or group == "chow":
            rows.append(Row(words(f"guide.group.{group}"), cells, tiles=tiles))
    for pattern, value in left.items():
        cell = _cell(value, [f"points.{pattern}"], rules, words)
        rows.append(_row(pattern, (cell, cell), rules, words))
    if any(row.cells[0] != row.cells[1] for row in rows):
        return ScoringTable(_head(words, "what", *_SHOWINGS), tuple(rows))
    single = (row._replace(cells=row.cells[:1]) for row in rows)
    return ScoringTable(_head(words, "what", "points"), tuple(single))


def _cell(value: int, settings: Iterable[str], rules: Rules, words: Words) -> str:
    return words.number(value) + HOUSE_MARK * any(is_changed(rules, name) for name in settings)


def _row(pattern: str, cells: tuple[str, ...], rules: Rules, words: Words) -> Row:
    return Row(words.pattern(pattern), cells, condition(pattern, rules, words))


def _debt_table(
    debts: Sequence[Payment], scores: Mapping[str, int], caption: str, words: Words
) -> ScoringTable:
    names = [words.wind(letter) for letter in WIND_LETTERS]
    rows = []
    for player, net in enumerate(net_of(debts, len(names))):
        paid = ",\n".join(
            words("guide.payment.debt", payee=names[payee], amount=amount)
            for payer, payee, amount in debts
            if payer == player
        )
        score = [str(scores.get(WIND_LETTERS[player], "–"))] if scores else []
        rows.append(Row(names[player], (*score, paid or "–", signed(net))))
    head = _head(words, "seat", *(["score"] if scores else []), "pays", "net")
    return ScoringTable(head, tuple(rows), caption)


def _choices(option: Option) -> str:
    choices = [spelled(choice) for choice in option.choices]
    if numbers := option.numbers:
        end = f" {numbers[-1]}" if len(numbers) < 100 else ""
        choices.append(f"{numbers[0]}, {numbers[1]} …{end}")
    return ", ".join(choices + [spelled(None)] * option.may_be_unset)


def _head(words: Words, *columns: str) -> tuple[str, ...]:
    return tuple(words(f"guide.column.{column}") for column in columns)
