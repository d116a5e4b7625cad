"""The rules and the rivals that training plays under."""

from __future__ import annotations

from functools import cache
from random import Random

from spurv import Rules
from spurv.bots import Bot, load

_TABLES: list[tuple[float, str, int]] = [
    (42, "classical", 4),
    (7, "classical", 3),
    (6, "classical", 2),
    (14, "xmj", 4),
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
_SLOW_RIVALS = {"xmj": 0.6}
"""The share of `casual` among the rivals. xmj's robots are slower than `steady`."""


def some_table(chance: Random) -> tuple[Rules, list[Bot]]:
    """Rules for one hand, and a bot for each seat."""
    _, book, players = chance.choices(_TABLES, [often for often, _, _ in _TABLES])[0]
    house = chance.randrange(len(_HOUSE_RULES)) if chance.random() < 0.12 else None
    return rules_of(book, players, chance.choice("ESWN"), house), rivals_under(
        book, players, chance
    )


def rivals_under(book: str, players: int, chance: Random) -> list[Bot]:
    slow = _SLOW_RIVALS.get(book, 0.02)
    names = ["casual" if chance.random() < slow else "steady" for _ in range(players)]
    return [load(name, chance.getrandbits(31)) for name in names]


@cache
def rules_of(book: str, players: int, round: str, house: int | None) -> Rules:
    changes = {} if house is None else _HOUSE_RULES[house]
    if book == "national" and changes.keys() & {"minimum_doubles"}:  # it has no doubles
        changes = {"minimum_points": 8}
    return Rules.load(book, hands=1, players=players, first_round=round, **changes)
