"""What search pays for a sampled game, beside a copy and the rest of the hand.

python -m benchmarks.sampling
"""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Callable

import spurv
from spurv import Game, View

HANDS = 40


def positions() -> dict[str, list[tuple[Game, View]]]:
    """Every decision of `steady` bots under `classical`, by how many others are ready."""
    found = defaultdict(list)
    bot = spurv.bots.load("steady")
    for seed in range(HANDS):
        game = Game(seed=seed)
        game.deal()
        while game.to_act:
            view = game.view(game.to_act[0])
            position = game.copy(), view
            found[f"{sum(view.ready) - view.ready[view.player]} others ready"].append(position)
            found["all"].append(position)
            game.act(view.player, bot(view))
    return found


def microseconds(work: Callable[[Game, View], object], cases: list[tuple[Game, View]]) -> float:
    for _, view in cases:
        view.to_json()  # a bot has read its view before it searches
    started = time.process_time()
    for game, view in cases:
        for _ in range(5):
            work(game, view)
    return (time.process_time() - started) / len(cases) / 5 * 1e6


def main() -> None:
    found, bot = positions(), spurv.bots.load("steady")

    def play_out(game: Game, view: View) -> None:
        game = game.copy()
        while game.to_act:
            game.act(game.to_act[0], bot(game.view(game.to_act[0])))

    for name, cases in sorted(found.items()):
        cost = microseconds(lambda _, view: spurv.sample_game(view), cases)
        print(f"sample_game, {name} ({len(cases)} positions): {cost:.0f} µs")
    print(f"copy: {microseconds(lambda game, _: game.copy(), found['all']):.1f} µs")
    print(f"the rest of the hand by steady: {microseconds(play_out, found['all'][::20]):.0f} µs")


if __name__ == "__main__":
    main()
