"""Bots against bots. Each wall is played once with the bots in every seat."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from spurv.bots import Bot, load
from spurv.errors import Error
from spurv.game.game import Game
from spurv.records.record import Record
from spurv.rules.rules import Rules
from spurv.tiles.winds import WIND_LETTERS


@dataclass
class Standing:
    """One bot's running figures. They take the same memory however many hands are played."""

    name: str
    hands: int = 0
    wins: int = 0
    net: int = 0
    walls: int = 0
    squares: float = 0.0

    def add_wall(self, nets: Sequence[int], wins: int) -> None:
        self.hands += len(nets)
        self.wins += wins
        self.net += sum(nets)
        self.walls += 1
        self.squares += sum(nets) ** 2 / len(nets)

    @property
    def net_per_hand(self) -> float:
        return self.net / self.hands

    @property
    def interval(self) -> float:
        """The 95% half-width of `net_per_hand`, over walls, whose hands are alike."""
        spread = max(0.0, self.squares - self.net**2 / self.hands)
        return 1.96 * math.sqrt(spread / max(1, self.walls - 1) / self.hands)


def play_arena(
    names: Sequence[str], hands: int, seed: int, rules: Rules, records: Path | None = None
) -> Iterator[list[Standing]]:
    """The standings after each wall, in the order of `names`."""
    if len(names) != rules.players:
        raise Error("bots_for_seats", count=len(names), players=rules.players)
    bots = [load(name, seed * len(names) + at) for at, name in enumerate(names)]
    standings = [Standing(name) for name in names]
    by_round = [rules.replace(hands=1, first_round=wind) for wind in WIND_LETTERS]
    for wall, played in enumerate(range(0, hands, rules.players)):
        nets: list[list[int]] = [[] for _ in names]
        wins = [0] * len(names)
        for turn in range(min(rules.players, hands - played)):
            order = [(player + turn) % len(names) for player in range(len(names))]
            seated = [names[at] for at in order]
            game = Game(by_round[wall % 4], f"{seed}/{wall}")
            _play_hand(game, [bots[at] for at in order], seated)
            for player, at in enumerate(order):
                nets[at].append(game.totals[player])
                wins[at] += game.result is not None and game.result.winner == player
            if records is not None:
                record = Record(game.rules, seated)
                record.add(game)
                record.save(records / f"hand-{played + turn + 1:06}.jsonl")
        for standing, net, won in zip(standings, nets, wins, strict=True):
            standing.add_wall(net, won)
        yield standings


def _play_hand(game: Game, bots: Sequence[Bot], names: Sequence[str]) -> None:
    game.deal()
    while game.to_act:
        player = game.to_act[0]
        try:
            game.act(player, bots[player](game.view(player)))
        except Exception as problem:
            reason = f"{type(problem).__name__}: {problem}"
            raise Error("bot_failed", name=names[player], reason=reason) from problem
