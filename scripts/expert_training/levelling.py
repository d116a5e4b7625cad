"""Sets the level of the chance to win by how real hands end.

A mean over tiles takes the best of several estimates at each turn, and so comes out too hopeful.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import log
from random import Random

import numpy as np

from scripts.expert_training.network import Floats, Network, bounded_exp
from scripts.expert_training.tables import models_of, some_table
from spurv import Game
from spurv.bots.expert.judge import Judge

SIZES = (27, 8)
_EVENNESS = 0.6
"""Rare tables come oftener here, since each needs a level of its own."""
_RATES = (2e-3, 1e-3, 3e-4, 1e-4)


def play_out(weights: bytes, seed: str, hands: int) -> Floats:
    """By decision: the situation, the log odds foreseen, and whether the hand was won."""
    models, chance, rows = models_of(weights), Random(seed), list[list[float]]()
    for number in range(hands):
        rules, (bots, slow) = some_table(chance, _EVENNESS)
        game, me, foreseen = Game(rules, f"{seed}/{number}"), chance.randrange(rules.players), []
        game.deal()
        while game.to_act:
            view = game.view(game.to_act[0])
            if view.player != me:
                game.act(view.player, bots[view.player](view))
                continue
            judge = Judge(view, models[slow])
            best = judge.ranked()[0]
            if 0 < (wins := best.win_chance * (1 - best.risk)) < 1:
                foreseen.append([*judge.opposition.situation, log(wins / (1 - wins))])
            game.act(me, best.action)
        assert game.result is not None
        rows += [[*row, game.result.winner == me] for row in foreseen]
    return np.array(rows, np.float32).reshape(-1, SIZES[0] + 2)


def fit(network: Network, parts: Sequence[Floats]) -> None:
    rows = np.concatenate(parts)
    for rate in _RATES:
        network.fit(rows[:, :-2], rows[:, -2:], _slope, rate, 0.2)


def _slope(outputs: Floats, aims: Floats) -> Floats:
    slope: Floats = 1 / (1 + bounded_exp(-outputs[:, :1] - aims[:, :1])) - aims[:, 1:]
    return slope
