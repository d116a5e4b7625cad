"""Lessons from an earlier `expert`, which learnt from how real hands ended.

Its errors are not those of a mean over tiles, so a network that heeds both is better than either.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from scripts.expert_training import teacher
from scripts.expert_training.network import Floats
from scripts.expert_training.playing import chosen, further_down, rich_seed
from scripts.expert_training.tables import company, models_of, rules_of
from scripts.expert_training.turns import HANDS, guesses_of, stakes_of
from spurv import Game, View
from spurv.bots.expert.hand_features import hand_features
from spurv.bots.expert.judge import Judge
from spurv.bots.expert.network import Model
from spurv.bots.expert.option import Option
from spurv.bots.expert.prices import RARE
from spurv.game.actions import PASS
from spurv.tiles.kinds import NO_TILE
from spurv.tiles.meld import KONG

_TABLES = [("classical", False)] * 3 + [("xmj", True)]
"""With four players, it knew these well: the rulebook, and whether the rivals are slow."""


class _Move(NamedTuple):
    name: str
    option: Option
    inputs: list[float]
    terms: list[float]
    unit: float
    stakes: int


def consult(weights: bytes, earlier: Path, seed: str, hands: int) -> tuple[Floats, Floats]:
    """The inputs and aims of some moves at a time, as `hand_fitting.lessons` gives them."""
    models, chance = models_of(weights), Random(seed)
    asked: list[list[_Move]] = []
    played = [_play_hand(models, chance, asked) for _ in range(hands)]
    answer = subprocess.check_output(
        [sys.executable, "-P", teacher.__file__],
        input=json.dumps(played).encode(),
        env={**os.environ, "PYTHONPATH": str(earlier)},
    )
    inputs, aims = [], []
    for moves, opinion in zip(asked, json.loads(answer), strict=True):
        if len(known := [move for move in moves if move.name in opinion]) > 1:
            for some in (known * HANDS)[:HANDS], [known[0], *(known * HANDS)[1 - HANDS :]]:
                inputs.append([move.inputs for move in some])
                aims.append([_aim(move, *opinion[move.name]) for move in some])
    return np.array(inputs, np.float32), np.array(aims, np.float32)


def _play_hand(models: dict[bool, Model], chance: Random, asked: list[list[_Move]]) -> list[object]:
    """Gives the arguments of `teacher.opinions`."""
    (book, slow), round, me = chance.choice(_TABLES), chance.choice("ESWN"), chance.randrange(4)
    rules, bots = rules_of(book, 4, round, None), company(4, slow, chance).bots
    seed, actions, steps = rich_seed(rules, me, chance), list[tuple[int, str]](), []
    game = Game(rules, seed)
    game.deal()
    while game.to_act:
        view = game.view(game.to_act[0])
        if view.player == me:
            judge = Judge(view, models[slow])
            options = judge.ranked()
            action = str(chosen(options, chance).action)
            # It does not see rare hands coming.
            usual = [o for o in options if o.takings and o.takings[RARE] < 0.2 * sum(o.takings)]
            if len(usual) > 1:
                some = usual[:HANDS] + [further_down(usual[1:], chance) for _ in range(HANDS - 1)]
                asked.append([_move(view, judge, option) for option in some])
                steps.append(len(actions))
        else:
            action = str(bots[view.player](view))
        actions.append((view.player, action))
        game.act(view.player, action)
    return [book, round, seed, actions, steps]


def _move(view: View, judge: Judge, option: Option) -> _Move:
    found, others, thrown = option.prospects, judge.opposition, option.thrown
    assert found is not None
    if option.action is PASS and view.offer is not None:
        turn = others.turn((view.player - view.offer.player - 1) % view.rules.players, thrown)
    else:
        turn = others.turn(0, NO_TILE) if option.action.type == KONG else others.turn(3, thrown)
    features = hand_features(found, judge.prices, judge.flow) + others.safe_tiles(found.hand)
    unit, name = judge.prices.unit, f"{option.action}/{thrown}"
    terms = guesses_of(found, unit) + stakes_of(others, others.feeding(found.hand, thrown))
    return _Move(name, option, features + others.situation + turn, terms, unit, others.stakes)


def _aim(move: _Move, chance: float, takings: float, as_loser: float) -> list[float]:
    """Its sums, shared among the plans as our own forecast shares them."""
    ours, earned = move.option, takings / move.stakes / move.unit
    chances = [chance * each / sum(ours.chances) for each in ours.chances]
    earnings = [earned * each / sum(ours.takings) for each in ours.takings]
    return [*chances, *earnings, (1 - chance) * as_loser / move.unit, 0.0, *move.terms]
