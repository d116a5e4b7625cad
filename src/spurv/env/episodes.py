"""Tables that deal one hand after another to a learner. It is compiled, like the encoder."""

from __future__ import annotations

from random import Random
from typing import Final, final

from spurv.bots.loading import Bot, load
from spurv.env.prefetch import fetch_games, fetch_states
from spurv.env.rows import LENGTH, Rows
from spurv.errors import Error
from spurv.game.actions import ACTIONS, Action
from spurv.game.events import NOBODY
from spurv.game.game import Game
from spurv.game.public_state import PublicState
from spurv.game.view import View
from spurv.mypyc_support import reduced
from spurv.rules.rules import Rules

Opponents = tuple[str | Bot, ...]

_FETCHED_AT_ONCE: Final = 64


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
        """Draws the learner's seat. None where it has them all."""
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
        self._public = PublicState(rules.players)
        """Follows the public events in place, where each view would copy the state before it."""

    def deal(self, wall: object = None, dice: object = None) -> None:
        """Starts the next episode. A hand that ends before the learner has a say is none."""
        while True:
            game = episode_game(self._rules, self._seed, self._episode)
            game.deal(wall, dice)
            self.game, self._episode, wall, dice = game, self._episode + 1, None, None
            self._public = PublicState(self._rules.players)
            if self._chance is not None:
                self.player = self._chance.randrange(self._rules.players)
            if self._play_on():
                return

    def view(self) -> View:
        return self.game.view(self.player)

    def write(self, rows: Rows) -> None:
        view, public = self.view(), self._public
        while public.followed < view._length:
            public.follow(view._history.events[public.followed])
        rows.add(view, public)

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
            if player == self.player or self._chance is None:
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


def first_illegal(cells: bytearray, numbers: list[int]) -> int | None:
    """The first row whose mask, among the `cells` of some `Rows`, does not allow its number."""
    width = len(cells) // len(numbers)
    for row, number in enumerate(numbers):
        if not (0 <= number < width - LENGTH and cells[row * width + LENGTH + number]):
            return row
    return None


def step_all(
    tables: list[Table], numbers: list[int], rows: Rows, players: bytearray, last_rows: Rows
) -> list[tuple[int, int, tuple[int, ...]]]:
    """Plays an action at each table, and writes its next decision and whose that is.

    Where a hand ends, the learner's last view of it goes to `last_rows`, and the next is dealt.
    Returns the row, the learner and the net of each of those.
    """
    ended = []
    for row, table in enumerate(tables):
        if row % _FETCHED_AT_ONCE == 0:
            ahead = tables[row : row + _FETCHED_AT_ONCE]
            fetch_games([each.game for each in ahead])
            fetch_states([each._public for each in ahead])
        try:
            if not table.act(ACTIONS[numbers[row]]):
                ended.append((row, table.player, table.net()))
                table.write(last_rows)
                table.deal()
        except Error as error:
            error.at(row=row)
            raise
        table.write(rows)
        players[row] = table.player
    return ended
