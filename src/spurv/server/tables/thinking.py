"""The threads that bots think on, and the spare time that tables without people get."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Final, TypeVar

T = TypeVar("T")
Thought = tuple[Callable[[], Any], asyncio.Future[Any]]
Outcome = tuple[asyncio.Future[Any], Callable[[Any], None], Any]

_THREAD: Final = ThreadPoolExecutor(1, "bots")
# The strongest bot and the coach have a queue of their own, so that they never hold up the others.
_EXPERT_THREAD: Final = ThreadPoolExecutor(1, "expert")

_SPARE_SECONDS: Final = 0.005
_REST_TO_WORK: Final = 3
_SHORTEST_REST: Final = 0.01


class Thinker:
    """Thoughts go to the thread together, since waking it takes longer than one of them."""

    def __init__(self) -> None:
        self.slow_thoughts = 0
        self._waiting: list[Thought] = []
        self._spare_turn = asyncio.Lock()
        self._rest_owed = 0.0

    async def think_slowly(self, thought: Callable[[], T]) -> T:
        self.slow_thoughts += 1
        try:
            return await asyncio.wrap_future(_EXPERT_THREAD.submit(thought))
        finally:
            self.slow_thoughts -= 1

    async def think_in_spare_time(self, thought: Callable[[], T]) -> T:
        """One at a time, with rests. Waiting counts as work, so a busy server spares less."""
        async with self._spare_turn:
            if self._rest_owed > _SHORTEST_REST:
                await asyncio.sleep(self._rest_owed)
                self._rest_owed = 0.0
            started = time.monotonic()
            answer = await self.think_slowly(thought)
            self._rest_owed += (time.monotonic() - started) * _REST_TO_WORK
            return answer

    def think(self, thought: Callable[[], T]) -> asyncio.Future[T]:
        loop = asyncio.get_running_loop()
        if not self._waiting:
            loop.call_soon(self._send_waiting, loop)
        self._waiting.append((thought, answer := loop.create_future()))
        return answer

    def _send_waiting(self, loop: asyncio.AbstractEventLoop) -> None:
        thoughts, self._waiting = self._waiting, []
        loop.run_in_executor(_THREAD, _think_all, thoughts).add_done_callback(_answer_all)


def spare_moment() -> Callable[[], bool]:
    """Tells whether a table without people, which starts now, has had its turn."""
    end = time.monotonic() + _SPARE_SECONDS
    return lambda: time.monotonic() > end


def _think_all(thoughts: list[Thought]) -> list[Outcome]:
    outcomes: list[Outcome] = []
    for thought, answer in thoughts:
        try:
            outcomes.append((answer, answer.set_result, thought()))
        except Exception as problem:
            outcomes.append((answer, answer.set_exception, problem))
    return outcomes


def _answer_all(outcomes: asyncio.Future[list[Outcome]]) -> None:
    for answer, settle, value in outcomes.result():
        if not answer.cancelled():
            settle(value)
