"""Real servers, each in a process of its own, on loopback."""

from __future__ import annotations

import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Final, Self

from benchmarks.cluster import Cluster

KINDS: Final = ("sqlite", "postgres")


class ServerProcess:
    program: tuple[str, ...] = ("spurv", "serve")

    def __init__(self, database: str, *flags: object, port: int = 0) -> None:
        self.database, self.flags, self.port = database, [str(flag) for flag in flags], port
        self._log = tempfile.TemporaryFile("a+")  # noqa: SIM115
        self.start()

    def start(self) -> None:
        """After a stop or a kill, it comes back on the same port."""
        command = [sys.executable, "-m", *self.program, "--db", self.database, *self.flags]
        self.process = subprocess.Popen(
            [*command, "--port", str(self.port)],
            stdout=subprocess.PIPE,
            stderr=self._log,
            text=True,
        )
        assert self.process.stdout
        with_address = self.process.stdout.readline()
        address = re.search(r"http://127\.0\.0\.1:(\d+)", with_address)
        assert address, self.log
        self.url, self.port = address[0], int(address[1])

    def kill(self) -> None:
        self.process.kill()
        self._wait()

    def stop(self) -> None:
        self.process.terminate()
        self._wait()

    def _wait(self) -> None:
        self.process.wait(60)
        assert self.process.stdout
        self.process.stdout.close()

    @property
    def log(self) -> str:
        self._log.seek(0)
        return self._log.read()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *problem: object) -> None:
        self.stop()
        with self._log:
            assert "Traceback" not in self.log, self.log


@contextmanager
def databases(kind: str) -> Iterator[tuple[Callable[[], str], Cluster | None]]:
    """A maker of empty databases, and their PostgreSQL if they have one."""
    if kind == "postgres":
        with Cluster() as cluster:
            yield cluster.new_database, cluster
    else:
        with tempfile.TemporaryDirectory() as folder:
            numbers = count()
            yield lambda: f"sqlite:///{folder}/{next(numbers)}.db", None
