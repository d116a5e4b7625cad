"""An earlier commit's `expert`, in a process that follows each hand on its own engine."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from pathlib import Path

import spurv


class EarlierExpert:
    def __init__(self, build: Path) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", __file__],
            env={**os.environ, "PYTHONPATH": str(build)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def decide(self, seed: str, round: str, played: list[tuple[int, str]], player: int) -> str:
        """In a `classical` hand of that seed and round, after the actions `played`."""
        assert self._process.stdin is not None and self._process.stdout is not None
        print(json.dumps([seed, round, played, player]), file=self._process.stdin, flush=True)
        return self._process.stdout.readline().strip()

    def close(self) -> None:
        self._process.communicate()


def answer_questions() -> None:
    expert = spurv.bots.load("expert")
    rules = {wind: spurv.Rules.load("classical", hands=1, first_round=wind) for wind in "ESWN"}
    game, followed, hand = spurv.Game(), list[object](), None
    for seed, round, played, player in map(json.loads, sys.stdin):
        if hand != seed or played[: len(followed)] != followed:
            game, followed, hand = spurv.Game(rules[round], seed), [], seed
            game.deal()
        for step in played[len(followed) :]:
            game.act(*step)
        followed = played
        print(expert(game.view(player)), flush=True)


if __name__ == "__main__":
    answer_questions()
