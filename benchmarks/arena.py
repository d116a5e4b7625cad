"""The bots' order of strength, and the arena's memory. Run as `python -m benchmarks.arena`."""

from __future__ import annotations

import argparse
import operator
import re
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from spurv.analysis.arena.figures import Ratio
from spurv.analysis.arena.match import play_arena
from spurv.analysis.arena.processes import usable_cores
from spurv.analysis.arena.walls import Match, play_walls
from spurv.rules.rules import CLASSICAL

MOST_MEGABYTES = 100
MOST_GROWTH = 1.05


def share_of_won_hands(bot: str, rival: str, hands: int, seed: int) -> Ratio:
    match, share = Match((bot, rival, rival, rival), hands, seed, CLASSICAL), Ratio()
    for wall in range(match.walls):
        standings = play_walls(match, range(wall, wall + 1)).standings
        wins = [standing.wins.amount for standing in standings]
        share = share.plus(Ratio.of(wins[0], sum(wins)))
    return share


def net_a_hand(bot: str, rival: str, hands: int, seed: int) -> Ratio:
    names = bot, rival, rival, rival
    *_, standings = play_arena(names, hands, seed, CLASSICAL, jobs=usable_cores())
    return standings[0].net


def megabytes(hands: int, jobs: int) -> tuple[float, float]:
    """The peak memory of all the command's processes together, as Linux tells it.

    The first figure counts a page that they share once, and the second once for each of them.
    """
    command = f"-m spurv arena --bots steady,steady,casual,random --hands {hands} --jobs {jobs}"
    once = each = 0
    with subprocess.Popen([sys.executable, *command.split()], stdout=subprocess.DEVNULL) as arena:
        while arena.poll() is None:
            with suppress(OSError):  # a process has just ended
                children = Path(f"/proc/{arena.pid}/task/{arena.pid}/children").read_text()
                pids = arena.pid, *children.split()
                texts = [Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in pids]
                resident = [_kilobytes("Rss", text) for text in texts]
                own = [_kilobytes("Anonymous", text) for text in texts]
                libraries = max(map(operator.sub, resident, own))
                once, each = max(once, sum(own) + libraries), max(each, sum(resident))
            time.sleep(0.05)
    if arena.returncode or not once:
        sys.exit("the arena's memory could not be measured")
    return once * 1024 / 1e6, each * 1024 / 1e6


def _kilobytes(field: str, text: str) -> int:
    found = re.search(rf"^{field}: *(\d+)", text, re.MULTILINE)
    return int(found[1]) if found else 0


def report(what: str, figure: str, met: bool) -> bool:
    print(f"{what}: {figure} ({'met' if met else 'MISSED'})", flush=True)
    return met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    hands, met = given.hands, []

    share = share_of_won_hands("steady", "random", hands, given.seed)
    mean, interval = share.mean or 0, share.interval or 0
    what = "steady against three random, share of the won hands, at least 90%"
    met.append(report(what, f"{mean:.2%} ± {interval:.2%}", mean - interval >= 0.9))

    for bot, rival in ("steady", "casual"), ("casual", "random"):
        net = net_a_hand(bot, rival, hands, given.seed)
        mean, interval = net.mean or 0, net.interval or 0
        what = f"{bot} against three {rival}, net a hand, ahead by more than the interval"
        met.append(report(what, f"{mean:+.1f} ± {interval:.1f}", mean > interval))

    for jobs in 1, 2:
        (short, _), (long, summed) = megabytes(hands // 10, jobs), megabytes(hands, jobs)
        what = f"memory with --jobs {jobs}, flat and under {MOST_MEGABYTES} MB"
        figure = f"{short:.1f} MB for {hands // 10} hands, {long:.1f} MB for {hands}"
        figure += f", or {summed:.1f} MB with shared libraries counted in each process"
        met.append(report(what, figure, long < min(MOST_MEGABYTES, MOST_GROWTH * short)))
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
