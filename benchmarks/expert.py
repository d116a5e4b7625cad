"""The strength and speed of `expert`, and a check on the coach.

Run as `python -m benchmarks.expert` on a compiled build. The match against xmj's robots needs
Debian's package mah-jong.
"""

from __future__ import annotations

import argparse
import resource
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import count, pairwise
from statistics import fmean, stdev

from benchmarks import xmj
from benchmarks.arena import report
from benchmarks.beside import built
from benchmarks.expert_matches import Forecast, play_match
from spurv import Game, Record, Rules
from spurv.analysis.arena.figures import Ratio, Standing
from spurv.analysis.arena.processes import usable_cores
from spurv.analysis.arena.walls import Match, play_walls
from spurv.analysis.review import review
from spurv.bots import load

TABLES = {
    "classical": Rules.load("classical"),
    "three": Rules.load("classical", players=3),
    "two": Rules.load("classical", players=2),
    "national": Rules.load("national"),
    "german": Rules.load("german"),
    "british": Rules.load("british"),
}
PARTS = (*TABLES, "earlier", "xmj", "luck", "review")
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


def judge_forecasts(forecasts: list[Forecast]) -> Iterator[bool]:
    """In fifths by the chance forecast, and for the points in fifths by the points forecast."""
    by_chance = _fifths(sorted(forecasts, key=lambda each: each.chance))
    misses = [_miss([(f.wall, 100 * (f.chance - f.won)) for f in fifth]) for fifth in by_chance]
    yield _report_misses("chance to win in each fifth, out by under 4 in 100", misses, 4)
    whole = _miss([(each.wall, each.expected - each.net) for each in forecasts])
    yield _report_misses("mean points, out by under 15", [whole], 15)
    by_points = _fifths(sorted(forecasts, key=lambda each: each.expected))
    misses = [_miss([(f.wall, f.expected - f.net) for f in fifth]) for fifth in by_points]
    yield _report_misses("the same in each fifth", misses, 15)


def _fifths(ordered: list[Forecast]) -> list[list[Forecast]]:
    return [ordered[len(ordered) * at // 5 : len(ordered) * (at + 1) // 5] for at in range(5)]


def _miss(errors: Sequence[tuple[int, float]]) -> Ratio:
    """In hundredths. The forecasts on one wall are one sample."""
    sums, counts = Counter[int](), Counter(wall for wall, _ in errors)
    for wall, error in errors:
        sums[wall] += round(100 * error)
    return reduce(Ratio.plus, (Ratio.of(sums[wall], counts[wall]) for wall in counts))


def _report_misses(what: str, misses: list[Ratio], most: float) -> bool:
    figure = ", ".join(_spread(miss, "+.1f", 0.01) for miss in misses)
    return report(f"  {what}", figure, all(abs(miss.mean or 0) < 100 * most for miss in misses))


def judge_luck(hands: int, seed: int) -> Iterator[bool]:
    """The same walls with luck and without. What is taken out must be 0 in the mean."""
    names, nets = ("expert", "steady", "steady", "steady"), []
    for less_luck in False, True:
        match = Match(names, hands, seed, TABLES["classical"], less_luck=less_luck)
        started, walls = time.process_time(), map(range, range(match.walls), count(1))
        nets.append([play_walls(match, wall).standings[0].net.amount / 4 for wall in walls])
        print(f"  {1000 * (time.process_time() - started) / hands:.0f} ms a hand")
    luck = [whole - less for whole, less in zip(*nets, strict=True)]
    interval = 1.96 * stdev(luck) / len(luck) ** 0.5
    figure = f"{fmean(luck):+.1f} ± {interval:.1f} over {hands} hands"
    yield report("the luck of a hand, 0 within the interval", figure, abs(fmean(luck)) < interval)
    narrowed = stdev(nets[1]) / stdev(nets[0])
    yield report("  the net's interval without it, narrower", f"{narrowed:.2f} times", narrowed < 1)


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
    parser.add_argument("--earlier", default="13b1b60", help="the commit whose expert is met")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=usable_cores())
    given = parser.parse_args()
    if "xmj" in given.only and not xmj.SERVER.exists():
        parser.error("xmj is missing: install Debian's package mah-jong, or use --only")
    match = given.hands, given.seed, given.jobs
    met: list[bool] = []
    for name, rules in TABLES.items():
        if name in given.only:
            played = play_match(rules, *match, None)
            target = 25 if name == "classical" else None
            met += judge_match(f"steady, {name}", played.standing, target)
            met += judge_forecasts(played.forecasts)
    if "earlier" in given.only:
        played = play_match(TABLES["classical"], *match, built(given.earlier))
        met += judge_match(f"three of {given.earlier}'s expert", played.standing, None)
    if "luck" in given.only:
        met += judge_luck(given.hands, given.seed)
    if "review" in given.only:
        met += judge_reviews(given.games, given.seed)
    if "xmj" in given.only:
        met += judge_match("three of xmj's robots", xmj.play_match("expert", *match), 45)
    met.append(judge_memory())
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
