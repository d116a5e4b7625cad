"""`vector` in two processes, and its memory. Run as `python -m benchmarks.environment`.

The processes are timed by the clock, so they need two idle cores. `benchmarks.speed` has the speed
of one beside the peer.
"""

from __future__ import annotations

import argparse
import sys
import time
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import cache
from statistics import median

from benchmarks import footprint, speed, workloads
from spurv.build import COMPILED

LEAST_GAIN = 1.7
TABLES = 1024
MEGABYTES = 150


@cache
def _work() -> workloads.Work:
    return workloads.vector_steps(256, 10)


def _steps_until(deadline: float) -> int:
    steps = 0
    while time.time() < deadline:
        steps += _work()()
    return steps


def steps_a_second(processes: list[Executor]) -> float:
    start = time.time()
    running = [process.submit(_steps_until, start + 1) for process in processes]
    return sum(each.result() for each in running) / (time.time() - start)


def two_beside_one(repeats: int) -> bool:
    with ProcessPoolExecutor(1) as first, ProcessPoolExecutor(1) as second:
        steps_a_second([first, second])  # neither pays for its start
        turns = [(steps_a_second([first]), steps_a_second([first, second])) for _ in range(repeats)]
    one, two = (median(side) for side in zip(*turns, strict=True))
    gains = [two / one for one, two in turns]
    met = median(gains) >= LEAST_GAIN
    print(f"steps a second: {one:,.0f} in one process, {two:,.0f} in two")
    print(f"two beside one: {speed.with_interval(gains)}, {LEAST_GAIN}x {speed.verdict_of(met)}")
    return met


def weigh() -> list[bool]:
    first, last = 250, 1000  # by the first, each table has played a whole hand or two
    early, late = footprint.megabytes_of_tables(TABLES, first, last)
    what = f"{TABLES:,} tables, the whole process"
    return [
        speed.under(what, late, MEGABYTES, "MB"),
        speed.flat(what, early, late, f"{TABLES * first:,} steps", f"{TABLES * last:,}"),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=15, choices=range(1, 100), metavar="1-99")
    repeats = parser.parse_args().repeats
    print(f"spurv ({'compiled' if COMPILED else 'plain'}). The interval is of 95%.")
    sys.exit(0 if all([two_beside_one(repeats), *weigh()]) else 1)


if __name__ == "__main__":
    main()
