"""House rules with special hands, for the tests that carry them from place to place."""

from random import Random

from spurv import Rules

NAME = '<b>=Åsa, "x"'
TILES = "123456789a ESWNN"
HAND = "123456789p1234z"
"""It wins as `NAME` on a north wind."""


def booklet(count):
    """Its other hands have long names that share little."""
    chance = Random(count)
    hands = {"asa": {"name": NAME, "tiles": TILES, "melds": "none", "limit_percent": 70}}
    for number in range(1, count):
        digits = "".join(sorted(chance.sample("123456789", 8)))
        hands[f"page_{number}"] = {
            "name": " ".join("".join(chance.choices("aehiklmnorstuäö", k=7)) for _ in range(3)),
            "tiles": f"{digits}a {chance.randint(1, 9)}b PFC, pair of winds",
            "melds": "none",
            "limit_percent": chance.choice((50, 100)),
            "fishing_percent": 20,
        }
    return Rules.load(special=hands, limit=1000)
