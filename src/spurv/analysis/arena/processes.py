"""Plays the arena's walls in several processes of this machine.

Each has a pipe of its own, so that one can die or be stopped at any moment without blocking the
rest, as it could with the shared queues of the standard pools.
"""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

from spurv.analysis.arena.walls import Match, Played, play_walls
from spurv.errors import Error


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def play_in_processes(match: Match, batches: Iterator[range], jobs: int) -> Generator[Played]:
    """Each batch as it is finished."""
    workers: dict[Connection, BaseProcess] = {}
    busy: dict[Connection, range] = {}

    def give_work(pipe: Connection) -> None:
        if (walls := next(batches, None)) is not None:
            busy[pipe] = walls
            with suppress(OSError):  # a dead worker shows when its answer is read
                pipe.send(walls)

    try:
        for _ in range(jobs):
            pipe, process = _start(match)
            workers[pipe] = process
            give_work(pipe)
        while busy:
            ready = wait(list(busy))
            for pipe in [pipe for pipe in busy if pipe in ready]:
                played = _receive(pipe, workers[pipe], match, busy.pop(pipe))
                give_work(pipe)
                yield played
    finally:
        for pipe, process in workers.items():
            process.kill()
            process.join()
            pipe.close()


def _start(match: Match) -> tuple[Connection, BaseProcess]:
    context = multiprocessing.get_context("spawn")  # a fork would copy the locks of other threads
    try:
        ours, theirs = context.Pipe()
        process = context.Process(target=_work, args=(match, theirs))
        with theirs, _deaf_to_interrupts():
            process.start()
    except OSError as problem:
        raise Error("no_more_processes", reason=problem.strerror) from None
    return ours, process


@contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    """A process that starts meanwhile stays deaf, and leaves Ctrl-C to its parent."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _receive(pipe: Connection, process: BaseProcess, match: Match, walls: range) -> Played:
    try:
        answer: Played | Error = pipe.recv()
    except (EOFError, OSError):
        process.join(5)
        players = len(match.names)
        first, last = walls.start * players + 1, min(walls.stop * players, match.hands)
        raise Error("worker_died", status=process.exitcode, first=first, last=last) from None
    if isinstance(answer, Error):
        raise answer
    return answer


def _work(match: Match, pipe: Connection) -> None:
    os.dup2(2, 1)  # what a bot prints is no part of the result
    sys.stdout = sys.stderr
    with suppress(EOFError, ConnectionError):  # the parent is gone
        while True:
            try:
                pipe.send(play_walls(match, pipe.recv()))
            except Error as error:
                pipe.send(error)
