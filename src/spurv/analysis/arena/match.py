"""Shares out the walls of a match, and adds up what comes back."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path

from spurv.analysis.arena.figures import Standing
from spurv.analysis.arena.processes import play_in_processes
from spurv.analysis.arena.walls import Failure, Match, Played, play_walls
from spurv.bots import load
from spurv.errors import Error
from spurv.files import refusing_os_errors, write_whole
from spurv.rules.rules import Rules

_BATCH_SECONDS = 0.25
_LARGEST_BATCH = 50


def play_arena(
    names: Sequence[str],
    hands: int,
    seed: int,
    rules: Rules,
    records: Path | None = None,
    jobs: int = 1,
    cluster: str | None = None,
    less_luck: bool = False,
) -> Generator[list[Standing]]:
    """The standings so far, in the order of `names`, every few walls.

    But for their times, the last are the same for any number of `jobs` and on a `cluster`.
    """
    if len(names) != rules.players:
        raise Error("bots_for_seats", count=len(names), players=rules.players)
    if cluster is not None:
        require_extra("distributed", "cluster")
    for name in dict.fromkeys(names):
        load(name, 0)
    if records is not None:
        with refusing_os_errors(records, "unwritable_file"):
            records.mkdir(parents=True, exist_ok=True)

    match = Match(tuple(names), hands, seed, rules, records is not None, less_luck)
    standings = [Standing(name) for name in names]
    batches = _Batches(match.walls)
    with closing(_play(match, iter(batches), min(jobs, match.walls), cluster)) as results:
        for played in results:
            batches.learn(played)
            if records is not None:
                for hand, record in played.records.items():
                    write_whole(records / f"hand-{hand:06}.jsonl", record.encode())
            if not batches.failures:
                standings = [a.plus(b) for a, b in zip(standings, played.standings, strict=True)]
                yield standings
    if batches.failures:
        raise _reported(min(batches.failures, key=lambda failure: failure.hand), records)


def require_extra(module: str, extra: str) -> None:
    if find_spec(module) is None:
        raise Error("extra_missing", extra=extra, module=module)


class _Batches:
    """Hands out the walls in order, in batches that are worth sending and soon done."""

    def __init__(self, walls: int) -> None:
        self._walls = walls
        self._size = 1
        self.failures: list[Failure] = []

    def __iter__(self) -> Iterator[range]:
        walls = range(0)
        while walls.stop < self._walls and not self.failures:
            walls = range(walls.stop, min(walls.stop + self._size, self._walls))
            yield walls

    def learn(self, played: Played) -> None:
        if played.failure is not None:
            self.failures.append(played.failure)
        else:
            fitting = int(_BATCH_SECONDS * len(played.walls) / max(played.seconds, 1e-6))
            self._size = max(1, min(fitting, 2 * self._size, _LARGEST_BATCH))


def _play(
    match: Match, batches: Iterator[range], jobs: int, cluster: str | None
) -> Generator[Played]:
    if cluster is not None:
        from spurv.analysis.arena.cluster import play_on_cluster

        return play_on_cluster(match, batches, cluster)
    if jobs > 1:
        return play_in_processes(match, batches, jobs)
    return (play_walls(match, walls) for walls in batches)


def _reported(failure: Failure, records: Path | None) -> Error:
    """Saves the record that leads up to the failure."""
    if records is not None:
        path = records / f"failed-hand-{failure.hand:06}.jsonl"
    else:
        with refusing_os_errors(tempfile.gettempdir(), "unwritable_file"):
            handle, name = tempfile.mkstemp(".jsonl", "spurv-failed-hand-")
            os.close(handle)
        path = Path(name)
    write_whole(path, failure.record.encode())
    return Error(
        "arena_bot_failed",
        name=failure.name,
        hand=failure.hand,
        player=failure.player,
        seed=failure.seed,
        reason=failure.reason,
        record=path,
    )
