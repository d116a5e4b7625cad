"""Tables that deal one hand after another to a learner. It is compiled, like the encoder."""

from __future__ import annotations

from random import Random
from typing import Final, final

from spurv.bots.loading import Bot, load
from spurv.env.rows import Rows
from spurv.errors import Error
from spurv.game.actions import ACTIONS, Action
from spurv.game.events import NOBODY
from spurv.game.game import Game
from spurv.game.view import View
from spurv.mypyc_support import reduced
from spurv.rules.rules import Rules

Opponents = tuple[str | Bot, ...]


def episode_game(rules: Rules, seed: str | None, episode: int) -> Game:
    """One seed decides the episodes after its own, too."""
    return Game(rules, f"{seed}/episode {episode}" if seed and episode else seed)


@final
class Table:
    """Stands at a decision of the learner's, or at the end of a hand.

    With no `opponents` every decision is the learner's.
    """

    def __init__(self, rules: Rules, opponents: Opponents, seed: str | None) -> None:
        self._rules: Final = rules
        self._seed: Final = seed
        self._episode = 0
        self._chance: Random | None = None
        self._bots: list[Bot] = []
        """In the order of play, from the learner on."""
        if opponents:
            chance = self._chance = Random(None if seed is None else f"{seed}/opponents")
            self._bots = [
                load(each, chance.getrandbits(31)) if isinstance(each, str) else each
                for each in opponents
            ]
        self.game = Game(rules)
        self.player = NOBODY
        """Who the learner is now. At the end of a hand, who it was at its last decision."""

    def deal(self, wall: object = None, dice: object = None) -> None:
        """Starts the next episode. A hand that ends before the learner has a say is none."""
        while True:
            game = episode_game(self._rules, self._seed, self._episode)
            game.deal(wall, dice)
            self.game, self._episode, wall, dice = game, self._episode + 1, None, None
            if self._chance is not None:
                self.player = self._chance.randrange(self._rules.players)
            if self._play_on():
                return

    def view(self) -> View:
        return self.game.view(self.player)

    def act(self, action: Action) -> bool:
        """Whether the hand goes on."""
        self.game.act(self.player, action)
        return self._play_on()

    def check(self, action: Action) -> None:
        if not self.game._allows(self.player, action):
            raise self.game._refusal(self.player, action)

    def net(self) -> tuple[int, ...]:
        """Each player's points for this hand: 0 until it has ended."""
        return self.game.totals

    def _play_on(self) -> bool:
        """Lets the opponents play until the learner must decide. False if the hand ends first."""
        game = self.game
        while game.to_act:
            player = game.to_act[0]
            if player == self.player or not self._bots:
                self.player = player
                return True
            opponent = (player - self.player - 1) % self._rules.players
            try:
                game.act(player, self._bots[opponent](game.view(player)))
            except Exception as problem:
                reason = f"{type(problem).__name__}: {problem}"
                raise Error("opponent_failed", number=opponent, reason=reason) from problem
        return False

    def __reduce__(self) -> tuple[object, ...]:
        state = "_episode", "_chance", "_bots", "game", "player"
        return reduced(self, (self._rules, (), self._seed), state)


def first_illegal(tables: list[Table], numbers: list[int]) -> int | None:
    """The first row whose number is not that of a legal action."""
    for row, table in enumerate(tables):
        number = numbers[row]
        if not (0 <= number < len(ACTIONS) and table.game._allows(table.player, ACTIONS[number])):
            return row
    return None


def step_all(
    tables: list[Table], numbers: list[int], rows: Rows, players: bytearray
) -> list[tuple[int, View]]:
    """Plays an action at each table, and writes its next decision and whose that is.

    Returns the rows whose hands ended, with the learner's last view. They are dealt again.
    """
    ended = []
    for row, table in enumerate(tables):
        try:
            if not table.act(ACTIONS[numbers[row]]):
                ended.append((row, table.view()))
                table.deal()
        except Error as error:
            error.at(row=row)
            raise
        rows.add(table.view())
        players[row] = table.player
    return ended
