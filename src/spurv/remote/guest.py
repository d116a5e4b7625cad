"""A bot's seat at somebody's table, from sitting down to the game's end."""

from __future__ import annotations

import json
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Final, Protocol, Self, TypeVar

from pydantic import BaseModel, Field, model_validator

from spurv.analysis.arena.figures import Sample
from spurv.analysis.arena.walls import BotFault, decide
from spurv.bots import Bot
from spurv.errors import Error
from spurv.game.view import View
from spurv.remote.wire import Fields, Interrupted, Wire

T = TypeVar("T")

_FIRST_PAUSE: Final = 0.1
_LONGEST_PAUSE: Final = 3.0


class _Joined(BaseModel):
    token: str = Field(pattern="^[!-~]{1,200}$")


class _Person(BaseModel):
    name: str | None
    away: bool


class Scene(BaseModel):
    """What a host tells a seat, beside the view."""

    player: int
    stage: str
    decision: int | None
    stood_in: int
    players: list[_Person]
    history: list[list[int]]
    totals: list[int]
    places: list[int]

    @property
    def names(self) -> list[str]:
        return [person.name or "" for person in self.players]

    @model_validator(mode="after")
    def _is_by_player(self) -> Self:
        if not len(self.players) == len(self.places) == len(self.totals):
            raise ValueError
        return self


class Listener(Protocol):
    def shown(self, scene: Scene, view: View) -> None: ...
    def lost(self, reason: str) -> None: ...
    def back(self) -> None: ...


class Guest:
    def __init__(
        self, wire: Wire, bot: Bot, bot_name: str, listener: Listener, patience: float | None
    ) -> None:
        """It gives up when the server has been out of reach for `patience` seconds."""
        self._wire, self._bot, self._bot_name = wire, bot, bot_name
        self._listener, self._patience = listener, patience
        self._answer: tuple[int, View, str] | None = None
        """The last decision, so that the bot is not asked again when an answer is lost."""
        self._sent = -1
        """The number of the last decision that an answer was sent for."""
        self._lost_at: float | None = None

    def sit_down(self, name: str, key: str) -> None:
        """A seat is taken only at a table whose views can be read. The same key regains it."""
        wire = self._wire
        try:
            self._view_in(wire.look())
        except Interrupted as problem:
            raise Error("table_unreachable", link=wire.link, reason=problem) from None
        joined = self._persist(lambda: wire.post("join", {"name": name, "key": key}))
        wire.token = wire.checked(_Joined, joined).token
        self._note_contact()

    def play(self) -> Scene:
        """Returns the last scene of the game."""
        while (last := self._persist(self._follow)) is None:
            pass
        return last

    def leave(self) -> bool:
        """Gives up the seat, so that nobody waits for it. False if the server did not hear."""
        try:
            with suppress(Error):  # the seat or the game has ended already
                if self._wire.token:
                    self._wire.post("leave", {})
        except Interrupted:
            return False
        return True

    def _persist(self, attempt: Callable[[], T]) -> T:
        pause = _FIRST_PAUSE
        while True:
            try:
                return attempt()
            except Interrupted as problem:
                if self._lost_at is None:
                    self._lost_at, pause = time.monotonic(), _FIRST_PAUSE
                    self._listener.lost(str(problem))
                if self._patience and time.monotonic() - self._lost_at > self._patience:
                    raise GaveUp(problem) from None
            time.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE)

    def _note_contact(self) -> None:
        if self._lost_at is not None:
            self._lost_at = None
            self._listener.back()

    def _follow(self) -> Scene | None:
        """Plays on one connection. None if the clock ran out: a new one takes the seat back."""
        wire, answered = self._wire, None
        owed: tuple[int, View] | None = None
        with wire.live() as socket:
            while True:
                fields = wire.receive(socket, wait=owed is None)  # only the newest is answered
                if fields is None:
                    assert owed is not None
                    wire.act(socket, owed[0], self._action(*owed))
                    answered = self._sent = owed[0]
                    owed = None
                elif fields.get("player") is not None:  # until the token is read, a spectator's
                    scene, view = wire.checked(Scene, fields), self._view_in(fields)
                    if scene.decision != self._sent:  # a server may show what it cannot store
                        self._note_contact()
                    self._listener.shown(scene, view)
                    if scene.stage == "over":
                        return scene
                    if scene.players[scene.player].away:
                        return None
                    asked = scene.decision
                    owed = None if asked is None or asked == answered else (asked, view)

    def _view_in(self, fields: Fields) -> View:
        try:
            return View.from_json(fields)
        except Error as error:
            raise Error("view_unreadable", link=self._wire.link, reason=error) from None

    def _action(self, decision: int, view: View) -> str:
        if view.result is not None:
            return "continue"
        if self._answer is None or self._answer[:2] != (decision, view):
            try:
                self._answer = decision, view, str(decide(self._bot, view, Sample()))
            except BotFault as fault:
                raise self._reported(fault, view) from None
        return self._answer[2]

    def _reported(self, fault: BotFault, view: View) -> Error:
        with tempfile.NamedTemporaryFile(
            "w", prefix="spurv-failed-view-", suffix=".json", delete=False
        ) as file:
            json.dump(view.to_json(), file)
        where = {"hand": view.hand_number, "tiles": view.hand, "file": file.name}
        return Error("guest_failed", name=self._bot_name, reason=fault, **where)


class GaveUp(Exception):
    """The server stayed out of reach."""
