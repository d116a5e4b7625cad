"""The rules in force."""

from __future__ import annotations

import os
from dataclasses import dataclass
from typing import Any, Final, TypeAlias, final

from spurv.errors import Error
from spurv.files import decode, read_bytes
from spurv.mypyc_support import Given
from spurv.rules import house
from spurv.rules.books import BOOKS, book_named
from spurv.rules.options import (
    IDLE_AT,
    OPTIONS,
    SPECIAL,
    Settings,
    Value,
    checked,
    flatten,
    in_order,
    is_endless,
)
from spurv.rules.special import blank_of, check_specials

NOTIONAL_LIMIT: Final = 500
"""What a limit hand or a false Mah-Jong is worth under rules that have no limit."""

_BONUS_TILES: Final = 8

_DECIDED_BY: Final[dict[str, tuple[str, ...]]] = {
    "payment": ("losers_score", "discard_paid_by", "east_doubles"),
    "false_call": ("limit", "false_call_percent", "false_call_points", "east_doubles_false_call"),
    "pays_for_all": ("dangerous_wall_end",),
    "bouquet": ("bouquet",),
}


@final
@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Rules:
    """A rulebook with its house rules. Make one with `Rules.load`; each option is an attribute."""

    name: str
    """The rulebook that these rules extend."""
    players: int
    bonus_tiles: bool
    seating: str
    wall_break: str
    ruin: int
    ruin_refilled: bool
    bonus_from: str
    sets_to_win: int
    seven_pairs: bool
    seven_pairs_distinct: bool
    thirteen_wonders: bool
    wonders_rob_concealed_kong: bool
    most_chows: int
    three_player_chows: bool
    minimum_points: int
    minimum_doubles: int
    win_tiebreak: str
    announce_ready: bool
    dealt_ready_by: str
    mistakes: bool
    rounds: int | None
    hands: int | None
    first_round: str
    dead_hand_passes: bool
    most_east_wins: int | None
    double_wind_stacks: bool
    bouquet: str
    claimed_kong_concealed: bool
    limit_hands_add_bonus: bool
    rounding: str
    limit: int | None
    losers_score: bool
    discard_paid_by: str
    east_doubles: bool
    pays_for_all: str
    dangerous_wall_end: int | None
    false_call_percent: int
    false_call_points: int | None
    false_call_passes: str
    east_doubles_false_call: bool
    misnamed_chow: int
    misnamed_pung: int
    misnamed_win: str
    _changes: tuple[tuple[str, Value], ...]
    _hash: int
    _shapes: list[Any]
    """Where `shapes/` keeps what it makes of these rules, since a look-up would cost too much."""
    _tariff: list[Any]
    """The same for `scoring/`."""

    @staticmethod
    def load(source: object = "classical", /, **options: object) -> Rules:
        """A rulebook by name, or a house-rule file by path, with any options changed."""
        if isinstance(source, str) and source.strip().lower() in BOOKS:
            return _resolve(source.strip().lower(), {}).replace(**options)
        if not isinstance(source, str | os.PathLike) or not _names_a_file(source):
            raise Error("unknown_rulebook", name=source, books=BOOKS)
        try:
            rules = Rules.from_toml(decode(read_bytes(source, house.LARGEST_FILE)))
        except Error as error:
            raise error.at(file=source) from None
        return rules.replace(**options)

    @staticmethod
    def from_toml(text: object) -> Rules:
        book, changes = house.read_toml(text)
        return _resolve(book, changes)

    @staticmethod
    def from_json(table: object) -> Rules:
        book, changes = house.read_table(table)
        return _resolve(book, changes)

    def replace(self, /, **options: object) -> Rules:
        """These rules with some options or, by dotted name, some patterns' values changed."""
        changes = {name: checked(name, value) for name, value in flatten(options)}
        if not changes:
            return self
        check_specials(self.settings | changes, self.changes | changes)
        return _resolve(self.name, self.changes | changes)

    @property
    def changes(self) -> Settings:
        """What differs from the rulebook, by dotted name."""
        return dict(self._changes)

    @property
    def settings(self) -> Settings:
        """Every option, and the value of every pattern that has or had one, by dotted name."""
        return book_named(self.name).settings | self.changes

    def to_toml(self) -> str:
        """A house-rule file that holds all settings, but for the options that are idle."""
        return house.write_toml(self.name, _saved(self), {})

    def to_json(self) -> dict[str, Any]:
        """The same as `to_toml`, as plain dicts."""
        return house.write_table(self.name, _saved(self))

    def __repr__(self) -> str:
        changes = f", **{self.changes}" if self._changes else ""
        return f"Rules.load({self.name!r}{changes})"

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Rules) and self.name == other.name and self._changes == other._changes
        )

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[object, ...]:
        return _resolve, (self.name, self.changes)


RulesLike: TypeAlias = Given[Rules | str | os.PathLike[str] | None]
"""Rules, a rulebook's name, a house-rule file, or None for `classical`."""


def _names_a_file(source: str | os.PathLike[str]) -> bool:
    like_a_path = os.path.splitext(source)[1] or os.path.dirname(source)
    return os.path.exists(source) or (bool(like_a_path) and str(source).isprintable())


def _resolve(name: str, changes: Settings) -> Rules:
    book = book_named(name).settings
    differences = tuple(
        (key, changes[key])
        for key in in_order(changes)
        if changes[key] != book.get(key, _blank(key))
    )
    options: dict[str, Any] = {key: changes.get(key, book[key]) for key in OPTIONS}
    if is_endless(options):
        raise Error("endless_game")
    from_ruin = options["bonus_tiles"] and options["bonus_from"] == "loose"
    if from_ruin and not options["ruin_refilled"] and options["ruin"] < _BONUS_TILES:
        raise Error("ruin_too_small", least=_BONUS_TILES)  # the deal itself could use it up
    identity = hash((name, differences))
    return Rules(name=name, _changes=differences, _hash=identity, _shapes=[], _tariff=[], **options)


def _saved(rules: Rules) -> Settings:
    changed = rules.changes
    return {
        name: value
        for name, value in rules.settings.items()
        if name in changed or name not in IDLE_AT or value != IDLE_AT[name]
    }


def _blank(setting: str) -> int | str:
    return blank_of(setting.rpartition(".")[2]) if setting.startswith(SPECIAL) else 0


CLASSICAL: Final = _resolve("classical", {})


def rules_or_default(rules: object) -> Rules:
    """What a public function makes of its `rules` argument."""
    if isinstance(rules, Rules):
        return rules
    return CLASSICAL if rules is None else Rules.load(rules)


def chow_limit(rules: Rules) -> int:
    """How many chows a player may meld, and four sets and a pair may hold (B2)."""
    return rules.most_chows if rules.three_player_chows or rules.players != 3 else 0


def is_changed(rules: Rules, subject: str) -> bool:
    """Whether house rules have changed a setting, or anything that decides what it comes to."""
    deciding = (subject, *_DECIDED_BY.get(subject.rpartition(".")[2], ()))
    if subject.startswith(SPECIAL):
        hand = subject.rpartition(".")[0]
        deciding = (subject, f"{hand}.tiles", f"{hand}.melds")
    return any(name in deciding for name, _ in rules._changes)


def cite(rules: Rules, subject: str) -> str:
    """The number of the rule behind the `limit`, the `payment`, or a setting's dotted name."""
    book = book_named(rules.name)
    table, _, pattern = subject.rpartition(".")
    if is_changed(rules, subject) or (table and subject not in book.settings):
        return "house"
    if subject.startswith(SPECIAL):
        return book.cites["special"]
    return book.cites.get(pattern) or book.cites.get(table, "house")
