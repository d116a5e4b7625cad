"""Trains the networks of `expert` by self-play: `python -m scripts.train_expert --seed 1`.

While a round's hands are played, the networks are fitted to the rounds before it. Run it on a
compiled build: plain Python is many times slower.
"""

from __future__ import annotations

import argparse
import os
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # sums in one order, so one result for a seed

import numpy as np

from scripts.expert_training.fitting import Learner
from scripts.expert_training.selfplay import Experience, play
from spurv.bots.expert.network import weights_path

BATCHES = 8
"""A round is played in this many parts, however many processes share them."""
LAST_RATES = (8e-4, 3e-4, 1e-4)
"""After the last round, ever smaller steps let the weights settle."""


def train(seed: int, rounds: int, hands: int, jobs: int, out: Path) -> None:
    learner = Learner(np.random.default_rng(seed))
    kept: list[Experience] = []
    started = time.monotonic()
    with ProcessPoolExecutor(jobs) as pool:
        for number in range(rounds):
            # The first rounds are short, since the weights then change most.
            share = max(1, min(hands, hands * (number + 1) ** 2 // 64) // BATCHES)
            seeds = [f"training/{seed}/{number}/{part}" for part in range(BATCHES)]
            played = pool.map(play, [learner.weights()] * BATCHES, seeds, [share] * BATCHES)
            if kept:
                learner.fit(kept, 0.003 / (1 + (number / 10) ** 2))
            kept = [*kept, *played][-BATCHES * (2 + number * 3 // 5) :]
            print(f"round {number + 1} of {rounds}, {time.monotonic() - started:.0f} s", flush=True)
    for rate in LAST_RATES:
        learner.fit(kept, rate)
    learner.agree(kept)
    out.write_bytes(learner.weights())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--hands", type=int, default=30_000, help="in each round")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--out", type=Path, default=Path(weights_path()))
    train(**vars(parser.parse_args()))


if __name__ == "__main__":
    main()
