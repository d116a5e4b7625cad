"""Run under an earlier build: what its `expert` makes of each move in the hands that it is sent."""

from __future__ import annotations

import json
import sys

from spurv import Game, Rules
from spurv.bots.expert.judge import Judge
from spurv.bots.expert.network import shipped_model

Opinion = dict[str, tuple[float, float, float]]
"""By action and the kind thrown: the chance to win, the takings, and the score as a loser."""


def opinions(
    book: str, round: str, seed: str, actions: list[tuple[int, str]], asked: list[int]
) -> list[Opinion]:
    game, found = Game(Rules.load(book, hands=1, first_round=round), seed), []
    game.deal()
    for step, (player, action) in enumerate(actions):
        if step in asked:
            found.append(
                {
                    f"{each.action}/{each.thrown}": (
                        each.win_chance,
                        sum(each.takings),
                        each.as_loser,
                    )
                    for each in Judge(game.view(player), shipped_model()).ranked()
                }
            )
        game.act(player, action)
    return found


if __name__ == "__main__":
    json.dump([opinion for hand in json.load(sys.stdin) for opinion in opinions(*hand)], sys.stdout)
