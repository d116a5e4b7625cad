"""How long a table rests between its steps."""

from __future__ import annotations

from random import SystemRandom
from typing import Final

READING_TIME: Final = 3
"""Between hands, the clock and the pace run this many times longer."""

_HESITATION_CHANCE: Final = 0.15
_chance: Final = SystemRandom()


def pause_at(pace: float, hides_claims: bool) -> float:
    """A bot's turn is two pauses. Some discards get a long one, as if a person hesitated."""
    if hides_claims and _chance.random() < _HESITATION_CHANCE:
        return pace * _chance.uniform(1, READING_TIME)
    return pace / 2
