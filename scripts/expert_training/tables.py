"""The rules and the rivals that training plays under."""

from __future__ import annotations

from functools import cache
from random import Random
from typing import NamedTuple

from spurv import Rules
from spurv.bots import Bot, load
from spurv.bots.expert.network import Model

_TABLES: list[tuple[float, str, int]] = [
    (40, "classical", 4),
    (7, "classical", 3),
    (6, "classical", 2),
    (16, "xmj", 4),
    (9, "national", 4),
    (1, "national", 3),
    (1, "national", 2),
    (7, "german", 4),
    (1, "german", 3),
    (1, "german", 2),
    (4, "british", 4),
    (0.5, "british", 3),
    (0.5, "british", 2),
]
"""How often, which rulebook, and how many players."""
_HOUSE_RULES: list[dict[str, object]] = [
    {"sets_to_win": 3},
    {"bonus_tiles": False},
    {"limit": 200},
    {"limit": None},
    {"announce_ready": False},
    {"announce_ready": True},
    {"seven_pairs": False},
    {"discard_paid_by": "giver"},
    {"discard_paid_by": "giver_double"},
    {"discard_paid_by": "all"},
    {"losers_score": False},
    {"most_chows": 2},
    {"most_chows": 0},
    {"minimum_doubles": 1},
    {"winner.doubles.no_chows": 0, "winner.doubles.one_suit_with_honours": 2},
    {"winner.doubles.no_chows": 2, "winner.points.mah_jong": 10},
]
_SLOW_TABLES = {"xmj": 0.85}
"""The share of the tables whose rivals stand in for xmj's robots."""
_CASUAL = {False: 0.02, True: 0.65}
"""The share of `casual` among the rivals: at other tables, and at those."""


class Company(NamedTuple):
    bots: list[Bot]
    """By seat."""
    slow: bool


def some_table(chance: Random, evenness: float = 0) -> tuple[Rules, Company]:
    """Rules for one hand, and who plays it. At `evenness` 1, all tables are as likely."""
    shares = [often ** (1 - evenness) for often, _, _ in _TABLES]
    _, book, players = chance.choices(_TABLES, shares)[0]
    house = chance.randrange(len(_HOUSE_RULES)) if chance.random() < 0.12 else None
    rules = rules_of(book, players, chance.choice("ESWN"), house)
    return rules, company(players, chance.random() < _SLOW_TABLES.get(book, 0), chance)


def company(players: int, slow: bool, chance: Random) -> Company:
    names = ["casual" if chance.random() < _CASUAL[slow] else "steady" for _ in range(players)]
    return Company([load(name, chance.getrandbits(31)) for name in names], slow)


def models_of(weights: bytes) -> dict[bool, Model]:
    """By whether the rivals are slow."""
    return {slow: Model(weights, slow) for slow in (False, True)}


@cache
def rules_of(book: str, players: int, round: str, house: int | None) -> Rules:
    changes = {} if house is None else _HOUSE_RULES[house]
    if book == "national" and changes.keys() & {"minimum_doubles"}:  # it has no doubles
        changes = {"minimum_points": 8}
    return Rules.load(book, hands=1, players=players, first_round=round, **changes)
