"""The strength and speed of `expert`, and a check on the coach.

Run as `python -m benchmarks.expert` on a compiled build. The match against xmj's robots needs
Debian's package mah-jong.
"""

from __future__ import annotations

import argparse
import resource
import sys
import time
from collections.abc import Iterator
from itertools import pairwise

from benchmarks import xmj
from benchmarks.arena import report
from spurv import Game, Record, Rules
from spurv.analysis.arena.figures import Ratio, Standing
from spurv.analysis.arena.match import play_arena
from spurv.analysis.arena.processes import usable_cores
from spurv.analysis.review import review
from spurv.bots import load

PARTS = ("classical", "national", "xmj", "review")
REVIEWED = ("casual", "steady", "expert")


def _spread(ratio: Ratio, form: str, factor: float = 1) -> str:
    mean, interval = factor * (ratio.mean or 0), factor * (ratio.interval or 0)
    return f"{mean:{form}} ± {interval:{form.lstrip('+')}}"


def judge_match(what: str, expert: Standing, target: float | None) -> Iterator[bool]:
    figure = (
        f"{_spread(expert.net, '+.2f')} over {expert.hands} hands, winning"
        f" {_spread(expert.wins, '.1f', 100)}% with a score of {_spread(expert.score, '.1f')}"
    )
    aim = "ahead by more than the interval" if target is None else f"{target:+} a hand"
    least = (expert.net.interval or 0) if target is None else target
    yield report(f"expert against {what}, {aim}", figure, (expert.net.mean or 0) > least)
    mean, slowest = (expert.time.mean or 0) / 1e6, expert.slowest / 1e6
    figure = f"{mean:.2f} ms, and at most {slowest:.0f} ms"
    yield report("  a decision, under 20 ms and never 1 s", figure, mean < 20 and slowest < 1000)


def against_steady(book: str, hands: int, seed: int, jobs: int) -> Standing:
    names = "expert", "steady", "steady", "steady"
    *_, standings = play_arena(names, hands, seed, Rules.load(book), jobs=jobs)
    return standings[0]


def recorded_game(names: list[str], seed: str) -> Record:
    game = Game(seed=seed)
    record, bots = Record(game.rules, names), [load(name, seed) for name in names]
    while not game.over:
        game.deal()
        while game.to_act:
            player = game.to_act[0]
            game.act(player, bots[player](game.view(player)))
        record.add(game)
    return record


def judge_reviews(games: int, seed: int) -> Iterator[bool]:
    """The three bots share whole games with one more `steady`, changing seats after each."""
    charged, longest = dict.fromkeys(REVIEWED, Ratio()), 0.0
    for number in range(games):
        seats = [*REVIEWED, "steady"]
        names = seats[number % 4 :] + seats[: number % 4]
        record = recorded_game(names, f"review/{seed}/{number}")
        for name in REVIEWED:
            started = time.perf_counter()
            judged = review(record, names.index(name))
            longest = max(longest, time.perf_counter() - started)
            charged[name] = charged[name].plus(Ratio.of(round(judged.total_loss), judged.hands))
    figure = ", ".join(f"{name} {_spread(loss, '.1f')}" for name, loss in charged.items())
    ordered = all(
        (more.mean or 0) - (more.interval or 0) > (less.mean or 0) + (less.interval or 0)
        for more, less in pairwise(charged.values())
    )
    what = f"review's charge a hand over {charged['expert'].units} hands, in falling order"
    yield report(what, figure, ordered)
    yield report("the longest review of a whole game, under 20 s", f"{longest:.1f} s", longest < 20)


def judge_memory() -> bool:
    peaks = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    megabytes = max(usage.ru_maxrss for usage in peaks) * 1024 / 1e6
    return report("the largest process, under 200 MB", f"{megabytes:.0f} MB", megabytes < 200)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--hands", type=int, default=10_000, help="in each match")
    parser.add_argument("--games", type=int, default=100, help="to review")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=usable_cores())
    given = parser.parse_args()
    if "xmj" in given.only and not xmj.SERVER.exists():
        parser.error("xmj is missing: install Debian's package mah-jong, or use --only")
    match = given.hands, given.seed, given.jobs
    met: list[bool] = []
    for book, target in ("classical", 20), ("national", None):
        if book in given.only:
            met += judge_match(f"three steady, {book}", against_steady(book, *match), target)
    if "review" in given.only:
        met += judge_reviews(given.games, given.seed)
    if "xmj" in given.only:
        met += judge_match("three of xmj's robots", xmj.play_match("expert", *match), 30)
    met.append(judge_memory())
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
