"""A whole game: one hand after another."""

from __future__ import annotations

import os
from random import Random
from typing import Any, Final, SupportsIndex, final

from spurv.errors import Error, IllegalAction, whole_number
from spurv.game.actions import Action
from spurv.game.deals import Deal, first_deal, places_of
from spurv.game.dice import read_dice
from spurv.game.events import NOBODY, Event
from spurv.game.mistakes import FalliblePlay
from spurv.game.play import Play
from spurv.game.public_state import History
from spurv.game.result import Result
from spurv.game.seat import Seat
from spurv.game.view import View
from spurv.game.wall import ENTROPY_BYTES, Wall, read_wall, shuffled
from spurv.mypyc_support import Given, reduced
from spurv.rules.rules import Rules, RulesLike, rules_or_default


@final
class Game:
    """A game in play. Players are numbered from 0 in the order of play; 0 is the first East.

    The same `seed` gives the same wall for each hand, however the earlier ones went. With none,
    walls come from the system's random source. A game holds only its present hand: use a `Record`
    to keep them all.
    """

    def __init__(
        self, rules: RulesLike = None, seed: Given[SupportsIndex | str | None] = None
    ) -> None:
        self._rules: Final = rules_or_default(rules)
        self._seed: Final = None if seed is None else seed_text(seed)
        self._next: Deal = first_deal(self._rules)
        self._play: Play | None = None
        self._result: Result | None = None
        self._paced = False

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def to_act(self) -> tuple[int, ...]:
        """The players who owe a decision, nearest in turn first. Empty between hands."""
        play = self._play
        return () if play is None else play.to_act

    @property
    def over(self) -> bool:
        return self._next.over

    @property
    def result(self) -> Result | None:
        """How the last finished hand ended."""
        return self._result

    @property
    def totals(self) -> tuple[int, ...]:
        return self._next.totals

    @property
    def places(self) -> tuple[int, ...]:
        """From 1, by the totals. Equal totals share a place."""
        return places_of(self._next.totals)

    @property
    def events(self) -> tuple[Event, ...]:
        """Every event of the present or the last hand, the private ones too."""
        return () if self._play is None else tuple(self._play.log)

    def deal(self, wall: object = None, dice: object = None) -> None:
        """Starts the next hand.

        A given `wall` holds all the tiles: the deal and ordinary draws take from its front, and
        replacements from its back. The `dice` only decide where on the table it lies.
        """
        if self._play is not None and self._play.result is None:
            raise Error("deal_in_mid_hand")
        if self.over:
            raise Error("game_over")
        rules = self._rules
        tiles, throws = shuffled(self._entropy(), rules)
        if wall is not None:
            tiles = read_wall(wall, rules)
        if dice is not None:
            throws = read_dice(dice, rules)
        row = Wall(tiles, 0, 0, len(tiles) - rules.ruin)
        seats, history = [Seat() for _ in range(rules.players)], History(rules.players, [])
        if rules.mistakes:
            self._play = FalliblePlay(self._next, row, seats, history)
        else:
            self._play = Play(self._next, row, seats, history)
        self._play.paced = self._paced
        self._play.start(throws)

    def view(self, player: SupportsIndex | None) -> View:
        """What a player may know now, or with None what a spectator may."""
        play = self._play
        if player is None:
            if play is None:
                return View(self._next, History(self._rules.players, []))
            return View(play.deal, play.history)
        number = self._player(player)
        if play is None:
            return View(self._next, History(self._rules.players, []), number)
        seat = play.seats[number]
        return View(
            play.deal, play.history, number, seat.counts, seat.drawn, seat.dealt_ready, seat.actions
        )

    def act(self, player: SupportsIndex, action: Given[Action | str]) -> None:
        """Plays an action, or its text. An illegal one is refused and changes nothing."""
        number, play = self._player(player), self._play
        chosen = action if isinstance(action, Action) else Action.parse(action)
        if play is None or not self._allows(number, chosen):
            raise self._refusal(number, chosen)
        play.act(number, chosen)
        if play.result is not None:
            self._conclude(play.result)

    def copy(self) -> Game:
        """An independent game in the same state."""
        game = Game(self._rules, self._seed)
        game._next, game._result, game._paced = self._next, self._result, self._paced
        game._play = None if self._play is None else self._play.copy()
        return game

    def __copy__(self) -> Game:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Game:
        return self.copy()

    def __reduce__(self) -> tuple[object, ...]:
        return reduced(self, (self._rules, self._seed), ("_next", "_play", "_result", "_paced"))

    def _conclude(self, result: Result) -> None:
        self._result = result
        self._next = self._next.following(result)

    def _entropy(self) -> bytes:
        if self._seed is None:
            return os.urandom(ENTROPY_BYTES)
        return Random(f"{self._seed}/{self._next.number}").randbytes(ENTROPY_BYTES)

    def _player(self, player: Any) -> int:
        number: int = player if type(player) is int else _number_or_nobody(player)
        if 0 <= number < self._rules.players:
            return number
        raise Error("no_such_player", player=player, last=self._rules.players - 1)

    def _allows(self, player: int, action: Action) -> bool:
        if self._play is not None:
            for legal in self._play.seats[player].actions:  # compiled, `in` would call `__eq__`
                if legal is action:
                    return True
        return False

    def _refusal(self, player: int, action: Action) -> Error:
        play = self._play
        if play is None or play.result is not None:
            return IllegalAction("game_over" if self.over else "no_hand_in_play")
        legal = play.seats[player].actions
        code = "illegal_action" if legal else "not_to_act"
        return IllegalAction(code, player=player, action=action, legal=legal)


def _number_or_nobody(player: object) -> int:
    number = whole_number(player)
    return NOBODY if number is None else number


def seed_text(seed: Any) -> str:
    if isinstance(seed, str):
        return seed.encode(errors="backslashreplace").decode()  # `Random` refuses lone surrogates
    number = whole_number(seed)
    if number is None or number.bit_length() > 4096:
        raise Error("bad_seed", seed=seed)
    return str(number)
