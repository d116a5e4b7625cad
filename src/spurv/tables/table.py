"""A game with its people and its pace. It has no I/O, and is told the time."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Final, TypeVar

from spurv import bots
from spurv.errors import Error, IllegalAction
from spurv.game.actions import PASS, Action
from spurv.game.game import Game
from spurv.game.hosting import (
    can_proceed,
    claim_window,
    has_dealt,
    in_mid_hand,
    paced_game,
    proceed,
)
from spurv.records.seals import Seal, wall_of
from spurv.tables.passing import NEVER, is_unwanted
from spurv.tables.pauses import READING_TIME, pause_at
from spurv.tables.setup import MOST_HANDS, Person, Remark, Setup
from spurv.tokens import hashed

T = TypeVar("T")

CONTINUE: Final = "continue"
STAND_IN: Final = "steady"


class Table:
    """A change is made on a `draft`, which takes the table's place once it is stored."""

    def __init__(self, id: str, setup: Setup, people: list[Person]) -> None:
        self.id: Final = id
        self.setup: Final = setup
        self.people = people
        self.game: Game = paced_game(setup.rules)
        self.number = 0
        """How many changes are stored."""
        self.history: list[list[int]] = []
        """The totals after each hand."""
        self.seals: list[str | None] = []
        """Of each hand's wall. A hand in play must keep its salt."""
        self.remarks: list[Remark] = []
        self.rematch: str | None = None
        self.pace = setup.pace
        self.host_left = False
        self.abandoned = False
        """The last person has left, so this hand is the last."""
        self.beat_at = 0.0
        """No bot moves, and no claim window closes, before this time."""
        self.attended_at = 0.0
        """When a player was last known to be here. It is kept only with a clock."""
        self.stored_events = 0
        self.changed = False
        self.answered: tuple[int, int, str] | None = None
        """The player, decision and action of this change, if a person made it."""
        self.moments: list[Table] = []
        """The states that this change went through, which people are shown in turn."""

    def draft(self) -> Table:
        table = _twin(self)
        table.people, table.game = [_twin(person) for person in self.people], self.game.copy()
        table.changed, table.answered, table.moments = False, None, []
        return table

    # Who is here.

    @property
    def humans(self) -> int:
        return sum(person.bot is None for person in self.people)

    @property
    def started(self) -> bool:
        return has_dealt(self.game)

    @property
    def in_hand(self) -> bool:
        return in_mid_hand(self.game)

    @property
    def over(self) -> bool:
        """Dead hands and a dealer who keeps winning can make any number of rounds endless."""
        last_hand = self.abandoned or len(self.history) >= MOST_HANDS
        return self.game.over or (last_hand and not self.in_hand)

    @property
    def all_away(self) -> bool:
        return self.humans > 0 and all(map(self._plays_itself, range(len(self.people))))

    def player_of(self, token: str | None) -> int | None:
        """None for a spectator, who has no token or the host's."""
        if token is None:
            return None
        key = hashed(token)
        for player, person in enumerate(self.people):
            if person.token == key:
                return player
        if key != self.setup.host:
            raise Error("wrong_token")
        return None

    def seat_of(self, token: str | None) -> int:
        if (player := self.player_of(token)) is None:
            raise Error("wrong_token")
        return player

    def empty_seats(self) -> list[int]:
        empty = [at for at, one in enumerate(self.people) if one.bot is None and one.token is None]
        return sorted(empty, key=lambda player: self.people[player].chair)

    def join(self, name: str, token: str, now: float) -> int:
        for player, person in enumerate(self.people):
            if person.token == hashed(token):
                return player
        if not self.empty_seats():
            raise Error("table_full")
        player = self.empty_seats()[0]
        self.people[player].name, self.people[player].token = name, hashed(token)
        self.start_if_full(now)
        return player

    def start_if_full(self, now: float) -> None:
        self.changed = True
        if not self.empty_seats() and not any(person.awaited for person in self.people):
            self._deal(now)

    def come_back(self, player: int, now: float) -> None:
        person = self.people[player]
        if person.awaited:
            person.awaited = False
            self.start_if_full(now)
        if person.away:
            person.away, self.changed = False, True
            person.asked_at = None if person.asked_at is None else now

    # Decisions.

    def owes(self, player: int) -> bool:
        if self.in_hand or not self.started or self.over:
            return player in self.game.to_act and not self.passes_by_itself(player)
        return self.people[player].bot is None and not self.people[player].continued

    def passes_by_itself(self, player: int) -> bool:
        """It does so when the pause ends, so the others see what they would with no claim."""
        person = self.people[player]
        if person.passes == NEVER or person.asked_at is not None:
            return False
        return is_unwanted(self.game.view(player), person.passes)

    def deadline(self, player: int) -> float | None:
        person, clock = self.people[player], self.setup.clock
        if not clock or person.asked_at is None or self._plays_itself(player):
            return None
        if self.in_hand:
            return person.asked_at + clock
        return person.asked_at + clock * READING_TIME if self.humans > 1 else None

    def act(self, player: int, decision: int, action: str, now: float) -> None:
        person = self.people[player]
        if decision != person.decisions:
            code = "past_decision" if decision < person.decisions else "future_decision"
            raise Error(code, decision=decision)
        person.away = False
        if self.in_hand or not self.owes(player):
            self._play(player, action, now)
        elif action == CONTINUE:
            person.continued = True
            self._decided(player)
        else:
            raise IllegalAction("only_continue")
        self.changed, self.answered = True, (player, decision, action)
        if self._everybody_continued():
            self._deal(now)
        elif now >= self.beat_at:
            self._pass_unwanted(now)
            if can_proceed(self.game):
                self._proceed(now)

    # What happens by itself.

    @property
    def longest_pause(self) -> float:
        return self.pace * READING_TIME

    @property
    def lapse(self) -> float:
        """After this long with no sign of any player, the table counts as left."""
        return min(max(self.setup.clock / 3, 2), 10)

    def due_at(self) -> float | None:
        """When a bot or the end of a pause next has something to do."""
        if self.setup.clock and self.beat_at > self.attended_at + self.lapse and self.all_away:
            return None
        unasked = (self._plays_itself(at) or self.passes_by_itself(at) for at in self.game.to_act)
        due = any(unasked) or can_proceed(self.game) or self._everybody_continued()
        return self.beat_at if due else None

    def run(self, now: float, enough: Callable[[], bool] = lambda: False) -> None:
        """Does what is due, up to the end of a hand or until it is `enough`. Bots think here."""
        while (due := self.due_at()) is not None and due <= now:
            self.changed = True
            self._beat(now)
            if not self.in_hand or enough():
                return

    def _beat(self, now: float) -> None:
        if self._everybody_continued():
            self._deal(now)
            return
        window = claim_window(self.game)
        self._pass_unwanted(now)
        for player in filter(self._plays_itself, self.game.to_act):
            if player in self.game.to_act and claim_window(self.game) is window:
                bot = _bot(self.people[player].bot or STAND_IN)
                self._play(player, bot(self.game.view(player)), now)
        if window is claim_window(self.game) and can_proceed(self.game):
            self._proceed(now)

    def _plays_itself(self, player: int) -> bool:
        return self.people[player].bot is not None or self.people[player].away

    def _everybody_continued(self) -> bool:
        if self.in_hand or not self.started or self.over:
            return False
        alone = self.humans == 1  # a game alone waits
        return not any(
            self.owes(player) and (alone or not person.away)
            for player, person in enumerate(self.people)
        )

    # Steps of the game.

    def _deal(self, now: float) -> None:
        self.game.deal(dice=None if self.started else self.setup.first_dice)
        self.seal_wall()
        self.stored_events = 0
        for person in self.people:
            person.continued = False
        self.note_step(now, new_question=True)
        self.beat_at = now + self.longest_pause  # while the dice are shown

    def seal_wall(self) -> None:
        unsealed = [None] * (len(self.history) - len(self.seals))
        self.seals = [*self.seals, *unsealed, str(Seal.on(wall_of(self.game)))]

    def _play(self, player: int, action: Action | str, now: float) -> None:
        self._keep_moment()
        window = claim_window(self.game)
        self.game.act(player, action)
        self._decided(player)
        self.note_step(now, new_question=claim_window(self.game) is not window or not self.in_hand)

    def _pass_unwanted(self, now: float) -> None:
        """These count as no decisions, since nobody was asked."""
        for player in filter(self.passes_by_itself, self.game.to_act):
            self.game.act(player, PASS)
            self.note_step(now, new_question=False)

    def _proceed(self, now: float) -> None:
        self._keep_moment()
        proceed(self.game)
        self.note_step(now, new_question=True)

    def _decided(self, player: int) -> None:
        person = self.people[player]
        person.decisions, person.asked_at = person.decisions + 1, None
        if person.away:
            person.stood_in = person.decisions

    def note_step(self, now: float, new_question: bool) -> None:
        """Starts the clock of whoever is asked, and the pause before the next beat."""
        for player, person in enumerate(self.people):
            if person.asked_at is not None and (new_question or not self.owes(player)):
                self._decided(player)  # overtaken, so a late answer cannot meet the next question
            if person.asked_at is None and self.owes(player):
                person.asked_at = now
        if not self.in_hand:
            self.history = [*self.history, list(self.game.totals)]
            self.beat_at = now + self.longest_pause
        elif new_question or claim_window(self.game) is None:
            hides_claims = claim_window(self.game) is not None and self.humans > 1
            self.beat_at = now + pause_at(self.pace, hides_claims)

    def _keep_moment(self) -> None:
        # Were these left out, the number of messages would tell who else was asked to claim.
        if self.changed and self.humans > 1:
            self.moments.append(self.draft())


def _twin(original: T) -> T:
    """A shallow copy, in a quarter of the time that `copy.copy` takes."""
    twin = object.__new__(type(original))
    twin.__dict__ = original.__dict__.copy()
    return twin


@cache
def _bot(name: str) -> bots.Bot:
    return bots.load(name)
