"""One connection's queue of messages. A reader that falls behind holds up nobody."""

from __future__ import annotations

import asyncio
import time
from collections import deque
from operator import attrgetter
from typing import Final, NamedTuple

from pydantic_core import to_json

from spurv.present.frames import Frame, open_frame, own_frame, remark_frame, time_left
from spurv.tables.table import Table
from spurv.tables.talk import said_since

_MOST_QUEUED: Final = 16


class _Message(NamedTuple):
    text: str
    is_view: bool


class Watcher:
    def __init__(self, seat_lost: str = "", hears: bool = False, all_events: bool = False) -> None:
        """`seat_lost` is what it is told if its token ends. Only one that `hears` gets phrases."""
        self._seat_lost, self._hears, self._all_events = seat_lost, hears, all_events
        self._holder: str | None = None
        self._heard = 0
        self.player: int | None = None
        self.seated = False
        """It is shown nothing until it is known who is looking."""
        self._dismissed = False
        self._queue: deque[_Message] = deque()
        self._filled = asyncio.Event()
        self._last: tuple[str, Frame, float | None] | None = None

    def seat(self, table: Table, player: int | None) -> None:
        self.player, self.seated, self._heard = player, True, table.number
        self._holder = None if player is None else table.people[player].token

    def show(self, table: Table, open_text: str, again: bool = False) -> None:
        """Says nothing if nothing changed for this seat: another's private answer must not show."""
        if self.player is not None and table.people[self.player].token != self._holder:
            self.player = None
            self.say(self._seat_lost)
        if self._all_events:
            open_text = compact(open_frame(table, all_events=True))
        own = own_frame(table, self.player)
        deadline = None if self.player is None else table.deadline(self.player)
        if again or (open_text, own, deadline) != self._last:
            self._last = open_text, own, deadline
            own_text = compact(own | time_left(table, self.player, time.time()))
            self.say(f"{own_text[:-1]},{open_text[1:]}", is_view=True)

    def pass_on_remarks(self, table: Table) -> None:
        for remark in said_since(table, self._heard) if self._hears else ():
            self.say(compact(remark_frame(remark)))
        self._heard = table.number

    def say(self, text: str, is_view: bool = False) -> None:
        if len(self._queue) >= _MOST_QUEUED:  # each view is whole, so an old one is missed least
            views = [message for message in self._queue if message.is_view]
            spare = views if is_view else views[:-1]
            self._queue.remove(spare[0] if spare else min(self._queue, key=attrgetter("is_view")))
        self._queue.append(_Message(text, is_view))
        self._filled.set()

    def dismiss(self) -> None:
        self._dismissed = True
        self._filled.set()

    async def next_message(self) -> str | None:
        """None once it is dismissed."""
        while not self._queue and not self._dismissed:
            self._filled.clear()
            await self._filled.wait()
        return self._queue.popleft().text if self._queue else None


def compact(frame: Frame) -> str:
    return to_json(frame).decode()  # several times as quick as `json.dumps`
