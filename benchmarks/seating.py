"""How long seating takes and how many repeats it leaves, beside shuffling for as long.

python -m benchmarks.seating
"""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from random import Random

from spurv.clubs.seating import Round, next_round, plan_rounds, round_by_standing

SMALL = (13, 13), (17, 5), (20, 5), (22, 7), (24, 7), (28, 9), (36, 11), (48, 13)
LARGE = (200, 10), (200, 40), (200, 50), (199, 66), (200, 100), (499, 100)
PAST_TABLES = 2000


def shuffled(people: Sequence[int], chance: Random) -> Round:
    order, playing = chance.sample(people, len(people)), len(people) // 4 * 4
    tables = tuple(tuple(order[first : first + 4]) for first in range(0, playing, 4))
    return Round(tables, tuple(order[playing:]))


def excess(plan: Sequence[Round], players: int) -> int:
    """Pairs of meetings of the same two people, beyond those of a perfectly even plan."""
    tables = (table for seated in plan for table in seated.tables)
    met = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
    pairs = players * (players - 1) // 2
    each, more = divmod(met.total(), pairs)
    even = pairs * each * (each - 1) // 2 + more * each
    return sum(times * (times - 1) // 2 for times in met.values()) - even


def best_shuffle(players: int, rounds: int, seconds: float) -> int:
    chance, until, found = Random(0), time.process_time() + seconds, list[int]()
    while not found or time.process_time() < until:
        found.append(excess([shuffled(range(players), chance) for _ in range(rounds)], players))
    return min(found)


def main() -> None:
    print("players  rounds  CPU s  excess repeats  by shuffling")
    for players, rounds in SMALL + LARGE:
        started = time.process_time()
        plan = plan_rounds(range(players), rounds)
        seconds = time.process_time() - started
        ours, peer = excess(plan, players), best_shuffle(players, rounds, seconds)
        print(f"{players:7}  {rounds:6}  {seconds:5.2f}  {ours:14}  {peer:12}", flush=True)
    chance = Random(0)
    past = [shuffled(range(200), chance) for _ in range(PAST_TABLES // 50)]
    for seat in next_round, round_by_standing:
        started = time.process_time()
        seat(range(200), past)
        seconds = time.process_time() - started
        print(f"{seat.__name__}, 200 people after {PAST_TABLES} tables: {seconds:.2f} s")


if __name__ == "__main__":
    main()
