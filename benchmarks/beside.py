"""This checkout beside an earlier commit, both compiled, taking turns in one run.

Run it as `python -m benchmarks.beside COMMIT`, with the extra `bench`.
"""

from __future__ import annotations

import argparse
import gc
import multiprocessing
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from random import Random
from statistics import median
from typing import Final

ROOT: Final = Path(__file__).parents[1]
LEAST_RATIO: Final = 0.9
WORKS: Final = ("random self-play", "four steady bots", "shanten", "batch shanten", "scoring")


def built(commit: str | None) -> Path:
    """A folder with that commit's compiled build, or with this checkout's."""
    if commit is None:
        subprocess.run(["make", "--silent", ".venv/compiled/installed"], cwd=ROOT, check=True)
        return ROOT / ".venv/compiled"
    folder = ROOT / ".venv" / f"compiled-{commit}"
    if not folder.exists():
        install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target"]
        subprocess.run([*install, folder, f"git+{ROOT.as_uri()}@{commit}"], check=True)
    return folder


def _use(build: Path) -> None:
    """spurv is imported only after this, so that each side's process has its own."""
    sys.path.insert(0, str(build))


@cache
def _works() -> dict[str, Callable[[], int]]:
    from benchmarks import workloads as w

    problems, winners = w.shanten_problems(20_000, Random(1)), w.winners(2_000, Random(1))
    shanten = w.shanten(problems), w.batch_shanten(problems)
    works = w.random_play(200), w.steady_play(60), *shanten, w.scoring(winners)
    gc.freeze()
    return dict(zip(WORKS, works, strict=True))


def _hands_a_second(work: str) -> float:
    from benchmarks.speed import hands_a_second

    return hands_a_second(_works()[work])


def speed(builds: list[Path], turns: int) -> Iterator[tuple[str, list[list[float]]]]:
    context = multiprocessing.get_context("spawn")
    with ExitStack() as stack:
        sides = [stack.enter_context(ProcessPoolExecutor(1, context, _use, (b,))) for b in builds]
        for work in WORKS:
            rates = [
                [side.submit(_hands_a_second, work).result() for side in sides]
                for _ in range(1 + 5 * turns)
            ]
            yield f"{work}, hands a second", rates[1:]  # neither pays for its first use


def hosting(builds: list[Path], turns: int) -> Iterator[tuple[str, list[list[float]]]]:
    """At 100 tables and pace 0, so that the server's core is full."""
    from benchmarks.hosting import CLIENTS, UNLIMITED
    from benchmarks.hosting_clients import measure, players
    from benchmarks.servers import KINDS, ServerProcess, databases

    def rate(build: Path, database: str, humans: int) -> float:
        os.environ["PYTHONPATH"] = str(build)
        with ServerProcess(database, *UNLIMITED) as server:
            clients = players(server, tables=CLIENTS, humans=humans, pace=0, every=0)
            load = measure(server, clients, 1, 3)
        return len(load.waits) / load.cpu_seconds

    for kind in KINDS:
        with databases(kind) as (new_database, _):
            for humans in 4, 1:
                rates = [[rate(b, new_database(), humans) for b in builds] for _ in range(turns)]
                yield f"{kind}, {humans} of 4 people, actions a second of CPU", rates


def main() -> None:
    parts = {"speed": speed, "hosting": hosting}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("--only", choices=parts, nargs="+", default=parts)
    parser.add_argument("--turns", type=int, default=3)
    given, ratios = parser.parse_args(), list[float]()
    builds = [built(None), built(given.commit)]
    for part in given.only:
        for what, rates in parts[part](builds, given.turns):
            now, then = (median(side) for side in zip(*rates, strict=True))
            ratios.append(median(ours / theirs for ours, theirs in rates))
            print(f"{what}: {now:,.0f} against {then:,.0f}, {ratios[-1]:.2f}x", flush=True)
    sys.exit(0 if min(ratios) >= LEAST_RATIO else 1)


if __name__ == "__main__":
    main()
