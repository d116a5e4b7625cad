"""A bot against three of xmj's robots, scored by xmj's server.

Needs Debian's package mah-jong. Run as `python -m benchmarks.xmj --bot steady --hands 10000`.
"""

from __future__ import annotations

import argparse
import resource
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from random import Random

from spurv.analysis.arena.figures import Ratio, Standing
from spurv.analysis.arena.processes import usable_cores
from spurv.bots import load
from spurv.cli.arena import print_standings
from spurv.errors import Error
from spurv.xmj.client import Client
from spurv.xmj.link import Link

SERVER, ROBOT = Path("/usr/games/mj-server"), Path("/usr/games/mj-player")
PATIENCE = 60
LONGEST_USUAL_GAME = 30


class RobotTable:
    """A running server. Players are seated in the order in which they join."""

    def __init__(self, address: str, log: Path, options: Sequence[str], stack: ExitStack) -> None:
        self.address, self.log, self._stack = address, log, stack
        self.robots: list[subprocess.Popen[str]] = []
        self.server = self._run(SERVER, "--pause", "0", "--logfile", str(log), *options)
        assert self.server.stdout is not None
        if not self.server.stdout.readline().startswith("OK"):
            raise RuntimeError(f"mj-server cannot listen at {address}")

    def _run(self, program: Path, *options: str) -> subprocess.Popen[str]:
        command = [str(program), "--server", self.address, *options]
        process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        )
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        return process

    def add_robots(self, count: int) -> None:
        for _ in range(count):
            self.robots.append(self._run(ROBOT, "--name", f"Robot {len(self.robots) + 1}"))

    def wait_for(self, text: str, times: int = 1) -> None:
        """Until the server's log holds the text so often."""
        deadline = time.monotonic() + PATIENCE
        while self.log.read_text(errors="replace").count(text) < times:
            if time.monotonic() > deadline:
                raise TimeoutError(f"xmj's log lacks {text}")
            time.sleep(0.001)

    def join(self, client: partial[Client], player: int) -> Client:
        """Seats a client as that player, and robots as the others."""
        self.add_robots(player)
        self.wait_for("ConnectReply", player)
        joined = client(self._stack.enter_context(closing(Link(self.address, PATIENCE))))
        self.wait_for("ConnectReply", player + 1)
        self.add_robots(3 - player)
        return joined


@contextmanager
def robot_table(*options: str, address: str | None = None) -> Iterator[RobotTable]:
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        yield RobotTable(address or f"{folder}/table", Path(folder, "log"), options, stack)


def play_game(name: str, seed: int, game: int) -> Standing:
    """The bot's figures, with the whole game as one sample: a win as East affects the next hand."""
    game_seed = Random(f"{seed}/{game}").randrange(1, 2**31)
    options = "--seed", str(game_seed), "--timeout", "0", "--nohist", "--exit-on-disconnect"
    with robot_table(*options) as table:
        seated = partial(Client, bot=load(name, game_seed), bot_name=name, name="Spurv")
        client = table.join(seated, game % 4)
        for _ in client.play():
            pass
    by_hand = client.standing
    figures = by_hand.net, by_hand.wins, by_hand.score, by_hand.time
    net, wins, score, spent = (Ratio.of(figure.amount, figure.units) for figure in figures)
    return Standing(name, net, wins, score, spent, by_hand.slowest)


def play_match(name: str, hands: int, seed: int, jobs: int) -> Standing:
    """Plays whole games, as many in each seat, until there are enough hands."""
    standing = Standing(name)
    with ProcessPoolExecutor(jobs) as pool:
        while standing.hands < hands:
            first = standing.net.samples
            games = 4 * max(1, (hands - standing.hands) // (4 * LONGEST_USUAL_GAME))
            for played in pool.map(partial(play_game, name, seed), range(first, first + games)):
                standing = standing.plus(played)
    return standing


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bot", default="steady")
    parser.add_argument("--hands", type=int, default=10_000, help="at least so many")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=usable_cores(), help="games at a time")
    given = parser.parse_args()
    if min(given.hands, given.jobs) < 1:
        parser.error("--hands and --jobs must be 1 or more")
    if not SERVER.exists():
        parser.error("xmj is missing: install Debian's package mah-jong")
    started = time.perf_counter()
    try:
        standing = play_match(given.bot, given.hands, given.seed, given.jobs)
    except Error as error:
        parser.exit(2, f"{error}\n")
    seconds, usage = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"{standing.hands} hands in {standing.net.samples} games, with 95% intervals over games")
    print_standings([standing])
    print(
        f"A hand took {1000 * seconds / standing.hands:.1f} ms, and"
        f" {1000 * (usage.ru_utime + usage.ru_stime) / standing.hands:.1f} ms of CPU time with"
        f" xmj's. The slowest decision took {standing.slowest / 1e6:.0f} ms."
    )


if __name__ == "__main__":
    main()
