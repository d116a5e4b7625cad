"""One connection's queue of messages. A reader that falls behind holds up nobody."""

from __future__ import annotations

import asyncio
import json
import time
from collections import deque
from typing import Final

from spurv.server.tables.frames import Frame, own_frame, time_left
from spurv.server.tables.table import Table

_MOST_QUEUED: Final = 16


class Watcher:
    def __init__(self, player: int | None) -> None:
        self.player = player
        self._queue: deque[str] = deque(maxlen=_MOST_QUEUED)  # each view is whole: old ones can go
        self._filled = asyncio.Event()
        self._last: tuple[str, Frame] | None = None

    def show(self, table: Table, open_text: str, again: bool = False) -> None:
        """Says nothing if nothing changed for this seat: another's private answer must not show."""
        own = own_frame(table, self.player)
        if again or (open_text, own) != self._last:
            self._last = open_text, own
            own_text = compact(own | time_left(table, self.player, time.time()))
            self.say(f"{own_text[:-1]},{open_text[1:]}")

    def say(self, message: str) -> None:
        self._queue.append(message)
        self._filled.set()

    async def next_message(self) -> str:
        while not self._queue:
            self._filled.clear()
            await self._filled.wait()
        return self._queue.popleft()


def compact(frame: Frame) -> str:
    return json.dumps(frame, separators=(",", ":"))
