"""`expert` in each seat of each wall, with what it forecast at each decision."""

from __future__ import annotations

import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.earlier_expert import EarlierExpert
from spurv import Action, Game, Rules, View
from spurv.analysis.arena.figures import Sample, Standing
from spurv.bots import load
from spurv.bots.avoid_mistakes import should_declare
from spurv.bots.expert.judge import Judge
from spurv.bots.expert.network import shipped_model

_WALLS_A_BATCH = 100


class Forecast(NamedTuple):
    wall: int
    chance: float
    expected: float
    won: bool
    net: int


@dataclass
class Played:
    standing: Standing = field(default_factory=lambda: Standing("expert"))
    forecasts: list[Forecast] = field(default_factory=list)


def play_match(rules: Rules, hands: int, seed: int, jobs: int, earlier: Path | None) -> Played:
    """Against `steady`, or the `expert` of an `earlier` build. The walls are the arena's."""
    walls, whole = range(-(-hands // rules.players)), Played()
    batches = [walls[at : at + _WALLS_A_BATCH] for at in walls[::_WALLS_A_BATCH]]
    with ProcessPoolExecutor(jobs) as pool:
        for played in pool.map(partial(_play_walls, rules, seed, earlier), batches):
            whole.standing = whole.standing.plus(played.standing)
            whole.forecasts += played.forecasts
    return whole


def _play_walls(rules: Rules, seed: int, earlier: Path | None, walls: range) -> Played:
    played, rival = Played(), None if earlier is None else EarlierExpert(earlier)
    steady = load("steady")
    for wall in walls:
        round, wall_seed, sample = "ESWN"[wall % 4], f"{seed}/{wall}", Sample()
        for seat in range(rules.players):
            game = Game(rules.replace(hands=1, first_round=round), wall_seed)
            actions: list[tuple[int, str]] = []
            foreseen: list[tuple[float, float]] = []
            game.deal()
            while game.to_act:
                view = game.view(game.to_act[0])
                if view.player == seat:
                    action: Action | str = _decide(view, sample, foreseen)
                elif rival is None:
                    action = steady(view)
                else:
                    action = rival.decide(wall_seed, round, actions, view.player)
                actions.append((view.player, str(action)))
                game.act(view.player, action)
            assert game.result is not None
            won, net = game.result.winner == seat, game.result.net[seat]
            sample.add_hand(net, won, game.result.scores[seat])
            played.forecasts += [Forecast(wall, *each, won, net) for each in foreseen]
        played.standing = played.standing.plus(sample.standing("expert"))
    if rival is not None:
        rival.close()
    return played


def _decide(view: View, sample: Sample, foreseen: list[tuple[float, float]]) -> Action | str:
    """As the bot would in a game's first hand. A win is no forecast."""
    if should_declare(view):
        return "declare"
    started = time.process_time_ns()
    best = Judge(view, shipped_model()).ranked()[0]
    sample.add_decision(time.process_time_ns() - started)
    if best.prospects is not None:
        foreseen.append((best.win_chance * (1 - best.risk), best.expected))
    return best.action
