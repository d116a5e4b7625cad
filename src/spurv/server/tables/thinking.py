"""The thread that the quick bots think on."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Final, TypeVar

T = TypeVar("T")
Thought = tuple[Callable[[], Any], Future[Any]]

_THREAD: Final = ThreadPoolExecutor(1, "bots")


class Thinker:
    """Thoughts go to the thread together, since waking it takes longer than one of them."""

    def __init__(self) -> None:
        self._waiting: list[Thought] = []
        self._round: asyncio.Task[None] | None = None

    async def think(self, thought: Callable[[], T]) -> T:
        outcome: Future[T] = Future()
        self._waiting.append((thought, outcome))
        if self._round is None:
            self._round = asyncio.create_task(self._send_waiting())
        await asyncio.shield(self._round)
        return outcome.result()

    async def _send_waiting(self) -> None:
        thoughts, self._waiting, self._round = self._waiting, [], None
        await asyncio.wrap_future(_THREAD.submit(_think_all, thoughts))


def _think_all(thoughts: list[Thought]) -> None:
    for thought, outcome in thoughts:
        try:
            outcome.set_result(thought())
        except Exception as problem:
            outcome.set_exception(problem)
