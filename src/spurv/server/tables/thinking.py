"""The thread that the quick bots think on."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Final, TypeVar

T = TypeVar("T")
Thought = tuple[Callable[[], Any], asyncio.Future[Any]]
Outcome = tuple[asyncio.Future[Any], Callable[[Any], None], Any]

_THREAD: Final = ThreadPoolExecutor(1, "bots")


class Thinker:
    """Thoughts go to the thread together, since waking it takes longer than one of them."""

    def __init__(self) -> None:
        self._waiting: list[Thought] = []

    def think(self, thought: Callable[[], T]) -> asyncio.Future[T]:
        loop = asyncio.get_running_loop()
        if not self._waiting:
            loop.call_soon(self._send_waiting, loop)
        self._waiting.append((thought, answer := loop.create_future()))
        return answer

    def _send_waiting(self, loop: asyncio.AbstractEventLoop) -> None:
        thoughts, self._waiting = self._waiting, []
        loop.run_in_executor(_THREAD, _think_all, thoughts).add_done_callback(_answer_all)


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
