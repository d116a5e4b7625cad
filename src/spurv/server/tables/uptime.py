"""Since when this process has served without a break."""

from __future__ import annotations

import time
from typing import Final

_LEAST_STEP: Final = 0.5


class Uptime:
    """A break is its start, a database that was away, or a step of the system's clock."""

    def __init__(self) -> None:
        self.note_break()

    def note_break(self) -> None:
        self._since, self._steady_since = time.time(), time.monotonic()

    def since(self) -> float:
        if abs(time.time() - self._since - time.monotonic() + self._steady_since) > _LEAST_STEP:
            self.note_break()
        return self._since
