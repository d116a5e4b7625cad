"""The arena's unit of work: some walls, each played with the bots in every seat."""

from __future__ import annotations

import time
import traceback
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from spurv.analysis.arena.figures import Sample, Standing
from spurv.analysis.arena.luck import Luck
from spurv.bots import Bot, load
from spurv.errors import Error
from spurv.game.actions import Action
from spurv.game.game import Game
from spurv.game.view import View
from spurv.records.record import Record
from spurv.rules.rules import Rules
from spurv.tiles.winds import WIND_LETTERS


@dataclass(frozen=True)
class Match:
    """All that decides the hands. A wall is played alike wherever and whenever it is played."""

    names: tuple[str, ...]
    hands: int
    seed: int
    rules: Rules
    recorded: bool = False
    less_luck: bool = False

    @property
    def walls(self) -> int:
        return -(-self.hands // len(self.names))


@dataclass(frozen=True)
class Failure:
    """A bot raised or played illegally. The record ends just before that decision."""

    hand: int
    name: str
    player: int
    seed: int
    reason: str
    record: str


@dataclass
class Played:
    walls: range
    standings: list[Standing]
    records: dict[int, str] = field(default_factory=dict)
    """By the number of the hand, from 1."""
    failure: Failure | None = None
    seconds: float = 0


class BotFault(Exception):
    """What a bot did wrong."""


def decide(bot: Bot, view: View, sample: Sample) -> Action:
    """The bot's action, timed and known to be legal."""
    started = time.perf_counter_ns()
    try:
        answer = bot(view)
    except (Exception, SystemExit) as problem:
        place = traceback.extract_tb(problem.__traceback__)[-1]
        where = f"{Path(place.filename).name}:{place.lineno}"
        raise BotFault(f"{type(problem).__name__}: {problem} ({where})") from problem
    sample.add_decision(time.perf_counter_ns() - started)
    try:
        action = Action.parse(answer)
        if action not in view.actions:
            raise Error("illegal_action", player=view.player, action=action, legal=view.actions)
    except Error as error:
        raise BotFault(str(error)) from None
    return action


def play_walls(match: Match, walls: range) -> Played:
    """Stops at the first failure."""
    started = time.perf_counter()
    played = Played(walls, [Standing(name) for name in match.names])
    players = len(match.names)
    for wall in walls:
        rules = match.rules.replace(hands=1, first_round=WIND_LETTERS[wall % 4])
        samples = [Sample() for _ in match.names]
        for hand in range(wall * players + 1, min((wall + 1) * players, match.hands) + 1):
            _play_hand(match, hand, Game(rules, f"{match.seed}/{wall}"), samples, played)
            if played.failure is not None:
                return played
        played.standings = [
            standing.plus(sample.standing(standing.name))
            for standing, sample in zip(played.standings, samples, strict=True)
        ]
    played.seconds = time.perf_counter() - started
    return played


def _play_hand(
    match: Match, hand: int, game: Game, samples: Sequence[Sample], played: Played
) -> None:
    order = [(player + hand - 1) % len(samples) for player in range(len(samples))]
    names = [match.names[at] for at in order]
    chance = Random(f"{match.seed}/bots/{hand}")
    seeds = [chance.getrandbits(31) for _ in order]
    # New bots for each hand, so that none remembers this wall from another seat.
    bots = [load(name, seed) for name, seed in zip(names, seeds, strict=True)]
    luck = Luck(len(order))
    game.deal()
    while game.to_act:
        if match.less_luck:
            luck.watch(game)
        player = game.to_act[0]
        try:
            action = decide(bots[player], game.view(player), samples[order[player]])
        except BotFault as fault:
            record = _record(game, names)
            played.failure = Failure(hand, names[player], player, seeds[player], str(fault), record)
            return
        game.act(player, action)
    result = game.result
    assert result is not None
    for player, at in enumerate(order):
        net = result.net[player] - round(luck.net[player])
        samples[at].add_hand(net, result.winner == player, result.scores[player])
    if match.recorded:
        played.records[hand] = _record(game, names)


def _record(game: Game, names: Sequence[str]) -> str:
    record = Record(game.rules, names)
    record.add(game)
    return str(record)
