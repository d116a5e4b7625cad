"""Seats people for one round or for many."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from spurv.clubs.seating.history import History
from spurv.clubs.seating.mixing import Mixer
from spurv.clubs.seating.rounds import Round, check_once_each, check_size, table_sizes
from spurv.clubs.seating.winds import with_winds


def next_round(
    present: Sequence[int], past: Sequence[Round], *, threes: bool = False, seed: int = 0
) -> Round:
    """Seats those who have come. `past` has the oldest first, and may have others in it."""
    return plan_rounds(present, 1, past, threes=threes, seed=seed)[0]


def plan_rounds(
    present: Sequence[int],
    rounds: int,
    past: Sequence[Round] = (),
    *,
    threes: bool = False,
    seed: int = 0,
) -> list[Round]:
    """Plans rounds together, which gives fewer repeats than one after another."""
    check_size(len(present), rounds)
    check_once_each(present)
    history, chance = History(present, past), Random(seed)
    mixer = Mixer(history, table_sizes(len(present), threes), chance)
    for _ in range(rounds):
        mixer.add_greedily()
    mixer.improve(min(200 * len(present) ** 2, 300_000) * min(rounds, 8))
    return with_winds(mixer.plan, present, history, chance)
