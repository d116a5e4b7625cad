"""Speed beside riichienv and mahjong, and memory. Run as `python -m benchmarks.speed`."""

from __future__ import annotations

import argparse
import gc
import platform
import sys
import time
from importlib.metadata import version
from itertools import accumulate
from math import comb
from random import Random
from statistics import median
from typing import NamedTuple

from benchmarks import footprint, workloads
from benchmarks.workloads import Work
from spurv.build import COMPILED

IMPORT_MILLISECONDS = 60
IMPORT_MEGABYTES = 30
GAME_KILOBYTES = 20
MOST_GROWTH = 1.05


class Race(NamedTuple):
    work: str
    ours: Work
    peer: str
    theirs: Work
    compiled_target: int | None
    plain_target: int | None


def races() -> list[Race]:
    w, chance = workloads, Random(1)
    problems, winners = w.shanten_problems(20_000, chance), w.winners(2_000, chance)
    few = problems[:2_000]
    if disagreements := w.shanten_disagreements(few):
        sys.exit(f"spurv and its peers disagree about the shanten of {disagreements} hands")
    riichi_play, riichi_shanten = w.riichienv_play(30), w.riichienv_shanten(problems)
    shanten, scoring = w.shanten(problems), w.scoring(winners)
    return [
        Race("random self-play", w.random_play(100), "riichienv", riichi_play, 10, 1),
        Race("four steady bots", w.steady_play(30), "riichienv", riichi_play, 1, None),
        Race("vector steps", w.vector_steps(256, 25), "riichienv", w.riichienv_steps(30), 3, None),
        Race("shanten", shanten, "riichienv", riichi_shanten, 1, None),
        Race("shanten", shanten, "mahjong", w.mahjong_shanten(few), None, 4),
        Race("batch shanten", w.batch_shanten(problems), "riichienv", riichi_shanten, 4, None),
        Race("scoring", scoring, "riichienv", w.riichienv_scoring(winners), 2, None),
        Race("scoring", scoring, "mahjong", w.mahjong_scoring(winners), None, 1),
    ]


def hands_a_second(work: Work) -> float:
    start = time.process_time()
    hands = work()
    return hands / (time.process_time() - start)


def run(race: Race, repeats: int) -> bool:
    """Times the two sides in turn, and goes by the median of the turns' ratios."""
    race.ours(), race.theirs()  # neither side pays for its first use
    turns = [(hands_a_second(race.ours), hands_a_second(race.theirs)) for _ in range(repeats)]
    ours, theirs = (median(side) for side in zip(*turns, strict=True))
    ratios = [ours / theirs for ours, theirs in turns]
    target = race.compiled_target if COMPILED else race.plain_target
    met = target is None or median(ratios) >= target
    verdict = "" if target is None else f"{target}x {verdict_of(met)}"
    _row(race.work, f"{ours:,.0f}", race.peer, f"{theirs:,.0f}", with_interval(ratios), verdict)
    return met


def with_interval(ratios: list[float]) -> str:
    """Their median, and the two ratios that hold the true one between them 95 times in 100."""
    ordered, count = sorted(ratios), len(ratios)
    tails = accumulate(comb(count, below) / 2**count for below in range(count))
    rank = sum(tail <= 0.025 for tail in tails)
    interval = f"{ordered[rank - 1]:.2f} to {ordered[-rank]:.2f}" if rank else "too few turns"
    return f"{median(ratios):.2f}x ({interval})"


def weigh(hands: int) -> list[bool]:
    milliseconds, megabytes = footprint.importing()
    met = [
        under("import spurv, CPU time", milliseconds, IMPORT_MILLISECONDS, "ms"),
        under("import spurv, the whole process", megabytes, IMPORT_MEGABYTES, "MB"),
        under("a game late in a hand", footprint.kilobytes_a_game(), GAME_KILOBYTES, "kB"),
    ]
    early, late = footprint.megabytes_in_play(hands)
    return [*met, flat("memory in play", early, late, f"{hands // 10:,} hands", f"{hands:,}")]


def flat(what: str, early: float, late: float, first: str, last: str) -> bool:
    met = late < MOST_GROWTH * early
    figures = f"{early:.1f} MB after {first}, {late:.1f} MB after {last}"
    print(f"{what}: {figures} (flat, {verdict_of(met)})", flush=True)
    return met


def _row(work: str, ours: str, peer: str, theirs: str, ratio: str, verdict: str) -> None:
    print(f"{work:18}{ours:>12}  {peer:10}{theirs:>11}  {ratio:26}{verdict}".rstrip(), flush=True)


def under(what: str, figure: float, limit: int, unit: str) -> bool:
    met = figure < limit
    print(f"{what}: {figure:.1f} {unit} (under {limit}, {verdict_of(met)})", flush=True)
    return met


def verdict_of(met: bool) -> str:
    return "met" if met else "MISSED"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=15, choices=range(1, 100), metavar="1-99")
    parser.add_argument("--hands", type=int, default=100_000, help="over which memory is watched")
    given = parser.parse_args()
    if given.hands < 10:
        parser.error("--hands must be at least 10")

    peers = ", ".join(f"{peer} {version(peer)}" for peer in ("riichienv", "mahjong"))
    build = "compiled" if COMPILED else "plain"
    print(f"spurv ({build}), {peers}, Python {platform.python_version()}")
    print("Hands, or steps, a second of CPU time. The peers play riichi rules.\n")
    prepared = races()
    gc.freeze()  # or whoever sets off a collection pays for walking through everybody's inputs
    _row("work", "spurv", "peer", "", "ratio (95% interval)", "target")
    met = [run(race, given.repeats) for race in prepared]
    print()
    sys.exit(0 if all(met + weigh(given.hands)) else 1)


if __name__ == "__main__":
    main()
