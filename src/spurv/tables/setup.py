"""What is fixed when a table is made, and who sits at it."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from random import SystemRandom
from typing import Any, Final, NamedTuple

from spurv import bots
from spurv.errors import Error
from spurv.game.dice import Dice, Throw, draw_seats
from spurv.rules.rules import Rules
from spurv.tables.passing import NEVER
from spurv.text.namesakes import told_apart
from spurv.tokens import hashed

HUMAN: Final = "human"
LONGEST_NAME: Final = 24
MOST_HANDS: Final = 1000
MOST_ROUNDS: Final = 64

_DIRECTION_MARKS: Final = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_told_apart: Final = lru_cache(maxsize=4096)(told_apart)  # every view has the names


@dataclass(frozen=True)
class Setup:
    rules: Rules
    pace: float
    """To begin with."""
    clock: float
    hints: bool
    host: str
    """The hash of the host's token."""
    secret: str
    """What a joiner's key is turned into a token with."""
    throws: Sequence[Sequence[Throw | None]] = ()
    """The throws for East, round by round and by player."""
    first_dice: Dice | None = None

    def is_hosts(self, token: str | None) -> bool:
        return token is not None and hashed(token) == self.host

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"rules": self.rules.to_json()}

    @staticmethod
    def from_json(fields: dict[str, Any]) -> Setup:
        return Setup(Rules.from_json(fields.pop("rules")), **fields)


@dataclass
class Person:
    """Who plays one seat: a bot, a human with a token, or nobody yet."""

    chair: int
    """Their place in the list that the table was asked for with."""
    bot: str | None = None
    name: str | None = None
    token: str | None = None
    """Its hash."""
    decisions: int = 0
    """How many are behind them, which is also the number of the next."""
    asked_at: float | None = None
    """Set while they owe a decision."""
    seen_at: float = 0.0
    away: bool = False
    """A bot plays for them."""
    continued: bool = False
    awaited: bool = False
    """Their seat at a rematch is kept, and the deal waits until they come."""
    left: bool = False
    """A bot has the seat for good, under their name."""
    passes: str = NEVER
    stood_in: int = 0
    """How many decisions were behind them when a bot last made one."""

    @property
    def named_bot(self) -> str | None:
        """The bot that the seat is named for."""
        return None if self.left else self.bot

    @property
    def shown_name(self) -> str | None:
        bot = self.named_bot
        return self.name if bot is None else f"{bot.title()} {self.chair + 1}"


class Remark(NamedTuple):
    player: int
    phrase: str
    at: float
    change: int
    """The number of the change that stored it."""


def seated(setup: Setup, people: Sequence[Person]) -> tuple[Setup, list[Person]]:
    """Draws for seats, and returns the people by player."""
    by_chair = sorted(people, key=lambda person: person.chair)
    seating = draw_seats(setup.rules, SystemRandom())
    throws = [[throws[chair] for chair in seating.people] for throws in seating.throws]
    players = [by_chair[chair] for chair in seating.people]
    return replace(setup, throws=throws, first_dice=seating.dice), players


def names_of(people: Sequence[Person]) -> list[str | None]:
    """By player, and no two alike. Of two namesakes, the one who came later gets the number."""
    order = sorted(people, key=lambda person: (person.named_bot is None, person.chair))
    names = _told_apart(tuple(person.shown_name or "" for person in order))
    by_chair = {person.chair: name for person, name in zip(order, names, strict=True)}
    return [by_chair[person.chair] or None for person in people]


def people_for(seats: Sequence[str], rules: Rules) -> list[Person]:
    if len(seats) != rules.players:
        raise Error("seats_for_players", count=len(seats), players=rules.players)
    if (rules.hands or MOST_HANDS + 1) > MOST_HANDS and (rules.rounds or MOST_HANDS) > MOST_ROUNDS:
        raise Error("game_too_long", hands=MOST_HANDS, rounds=MOST_ROUNDS)
    return [
        Person(chair, None if seat == HUMAN else built_in_bot(seat))
        for chair, seat in enumerate(seats)
    ]


def built_in_bot(name: str) -> str:
    """A request may never name a module."""
    if name not in bots.NAMES:
        raise Error("unknown_seat", name=name, seats=(HUMAN, *bots.NAMES))
    return name


def clean_name(typed: str) -> str:
    name = unicodedata.normalize("NFC", typed).strip()
    kinds = {unicodedata.category(letter) for letter in name}
    hidden = kinds & {"Cc", "Cs", "Zl", "Zp"} or _DIRECTION_MARKS & set(name)
    if hidden or kinds <= {"Cf", "Zs"} or len(name) > LONGEST_NAME:
        raise Error("bad_name", limit=LONGEST_NAME)
    return name
