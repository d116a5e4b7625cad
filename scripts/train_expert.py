"""Trains the networks of `expert`: `python -m scripts.train_expert --seed 1`.

Run it on a compiled build, in a clone: plain Python is many times slower, and it builds an earlier
commit to consult.
"""

from __future__ import annotations

import argparse
import os
import time
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # sums in one order, so one result for a seed

import numpy as np

from benchmarks.beside import built
from scripts.expert_training import hand_fitting, levelling
from scripts.expert_training.consulting import consult
from scripts.expert_training.network import Network
from scripts.expert_training.playing import play
from scripts.expert_training.rival_fitting import RivalNetworks
from scripts.expert_training.turns import Turns
from scripts.expert_training.watching import Sightings, watch
from spurv.bots.expert.network import weights_path

BATCHES = 8
"""A round is played in this many parts, however many processes share them."""
LAST_RATES = (1.5e-3, 1e-3, 5e-4, 2e-4)
"""After the last round, ever smaller steps let the weights settle."""


class Training:
    def __init__(self, seed: int, pool: Executor) -> None:
        self.seed, self.pool, self.started = seed, pool, time.monotonic()
        self.rivals = RivalNetworks(np.random.default_rng([seed, 0]))
        self.hand = Network(hand_fitting.SIZES, np.random.default_rng([seed, 1]))
        self.level = Network(levelling.SIZES, np.random.default_rng([seed, 2]))
        self.turns: list[Turns] = []

    def weights(self) -> bytes:
        return self.hand.to_bytes() + self.rivals.to_bytes() + self.level.to_bytes()

    def learn_rivals(self, hands: int) -> None:
        self.rivals.fit_tiles(self._watch("tiles", hands // 4, 0.3))
        self.rivals.fit_threat(self._watch("threat", hands - hands // 4, 0.0))
        self._report("the rivals")

    def _watch(self, name: str, hands: int, looking: float) -> list[Sightings]:
        work = partial(watch, self.weights(), hands=max(1, hands // BATCHES), looking=looking)
        return list(self.pool.map(work, self._seeds(name)))

    def learn_hands(self, rounds: int, turns: int) -> None:
        """While a round is played, the network is fitted to the rounds before it."""
        kept = self.turns
        # The first rounds are short, since the weights then change most.
        shares = [min(number + 1, rounds / 2) ** 2 for number in range(rounds)]
        for number, share in enumerate(shares):
            work = partial(
                play, self.weights(), turns=max(1, int(turns * share / sum(shares) / BATCHES))
            )
            played = self.pool.map(work, self._seeds(number))
            for _ in range(max(1, min(12, 200 // len(kept))) if kept else 0):
                hand_fitting.fit(self.hand, kept, [], 2.5e-3, 2)
            kept += [part for parts in played for part in parts]
            self._report(f"round {number + 1} of {rounds}")

    def settle(self, earlier: Path | None, hands: int) -> None:
        """On all the turns, and on what the `earlier` build's expert makes of so many hands."""
        taught = []
        if earlier is not None:
            work = partial(consult, self.weights(), earlier, hands=max(1, hands // BATCHES))
            taught = list(self.pool.map(work, self._seeds("teacher")))
        for rate in LAST_RATES:
            hand_fitting.fit(self.hand, self.turns, taught, rate, 2)
        self._report("the hands")

    def set_level(self, hands: int) -> None:
        work = partial(levelling.play_out, self.weights(), hands=max(1, hands // BATCHES))
        levelling.fit(self.level, list(self.pool.map(work, self._seeds("level"))))
        self._report("the level")

    def _seeds(self, name: object) -> list[str]:
        return [f"training/{self.seed}/{name}/{part}" for part in range(BATCHES)]

    def _report(self, done: str) -> None:
        print(f"{done}, {time.monotonic() - self.started:.0f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--hands", type=int, default=160_000, help="to learn the rivals from")
    parser.add_argument("--turns", type=int, default=150_000, help="to learn the hands from")
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--teacher", default="13b1b60", help="a commit, or none")
    parser.add_argument("--taught", type=int, default=9600, help="hands to consult it on")
    parser.add_argument("--played", type=int, default=32_000, help="hands to set the level by")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--out", type=Path, default=Path(weights_path()))
    given = parser.parse_args()
    earlier = None if given.teacher == "none" else built(given.teacher)
    with ProcessPoolExecutor(given.jobs) as pool:
        training = Training(given.seed, pool)
        training.learn_rivals(given.hands)
        training.learn_hands(given.rounds, given.turns)
        training.settle(earlier, given.taught)
        training.set_level(given.played)
    given.out.write_bytes(training.weights())


if __name__ == "__main__":
    main()
