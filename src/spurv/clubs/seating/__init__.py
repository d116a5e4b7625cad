"""Who sits where: people meet those whom they have met least, and share winds and rests evenly.

The same arguments give the same seating on every machine, since work is counted in steps.
"""

from spurv.clubs.seating.planning import next_round, plan_rounds
from spurv.clubs.seating.rounds import FEWEST_PLAYERS, MOST_PLAYERS, MOST_ROUNDS, Round
from spurv.clubs.seating.standing import round_by_standing

__all__ = [
    "FEWEST_PLAYERS",
    "MOST_PLAYERS",
    "MOST_ROUNDS",
    "Round",
    "next_round",
    "plan_rounds",
    "round_by_standing",
]
