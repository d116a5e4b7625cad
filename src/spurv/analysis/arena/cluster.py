"""Plays the arena's walls on a Dask cluster. Dask plays a lost worker's walls again."""

from __future__ import annotations

import logging
import sys
import time
from collections.abc import Generator, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

import dask.config
import distributed
from dask.utils import parse_timedelta

from spurv.analysis.arena.walls import Match, Played, play_walls
from spurv.errors import Error

_dask: Any = distributed  # its annotations are incomplete
_CLOSING_SECONDS = 2


def play_on_cluster(match: Match, batches: Iterator[range], address: str) -> Generator[Played]:
    """Each batch as it is finished."""
    for logger in "distributed", "distributed.client":  # they log whole tracebacks
        logging.getLogger(logger).setLevel(logging.CRITICAL)
    try:
        if not address.strip():
            raise ValueError("the address is empty")
        client = _dask.Client(address)
    except Exception as problem:  # each kind of address fails in its own way
        raise Error("no_scheduler", address=address, reason=problem) from None
    try:
        for file in _local_modules(match):
            client.upload_file(str(file))
        yield from _play(client, match, batches, address)
    except Error:
        raise
    except _dask.KilledWorker:
        raise Error("workers_keep_dying", address=address) from None
    except Exception as problem:
        if not _answers(client):
            raise Error("scheduler_lost", address=address) from None
        reason = f"{type(problem).__name__}: {problem}"
        raise Error("cluster_failed", address=address, reason=reason) from None
    finally:
        with suppress(OSError):
            client.close(timeout=_CLOSING_SECONDS)


def _answers(client: Any) -> bool:
    """Asks the scheduler, since a call can fail before the client's status shows the loss."""
    try:
        client.nthreads(callback_timeout=_CLOSING_SECONDS)
    except Exception:  # a closing client fails in many ways
        return False
    return bool(client.status == "running")


def _play(client: Any, match: Match, batches: Iterator[range], address: str) -> Iterator[Played]:
    patience = parse_timedelta(dask.config.get("distributed.comm.timeouts.connect"))
    manned = time.monotonic()
    pending: set[Any] = set()
    while client.status == "running":
        threads = sum(client.nthreads().values())
        if threads:
            manned = time.monotonic()
        elif time.monotonic() > manned + patience:
            raise Error("no_workers", address=address, seconds=f"{patience:g}")
        for walls in islice(batches, max(0, 2 * threads + 1 - len(pending))):
            pending.add(client.submit(play_walls, match, walls, pure=False))
        if not pending:
            return
        with suppress(TimeoutError):
            _dask.wait(pending, timeout=1, return_when="FIRST_COMPLETED")
        for future in [future for future in pending if future.status == "finished"]:
            with suppress(TimeoutError):  # its worker died, so it is being played again
                played = future.result(timeout=patience)
                pending.remove(future)
                yield played
        for future in pending:
            if future.status in ("error", "cancelled"):
                future.result()
    raise Error("scheduler_lost", address=address)


def _local_modules(match: Match) -> set[Path]:
    """The bots that are single files in the current folder, which the workers cannot see."""
    modules = [sys.modules.get(name.partition(":")[0]) for name in match.names if ":" in name]
    files = [getattr(module, "__file__", None) for module in modules]
    return {Path(file) for file in files if file and Path(file).parent == Path.cwd()}
