"""A PostgreSQL of our own, in a temporary folder and on loopback."""

from __future__ import annotations

import os
import random
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, Self

import psutil
import psycopg

PASSWORD = "a-password-for-tests"


def programs() -> Path | None:
    """The folder of PostgreSQL's programs, which Debian keeps off the path."""
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
    return next((Path(each).parent for each in reversed(found) if each), None)


def spare_port() -> int:
    """Below those that the system hands out, so that no client takes it during a restart."""
    while True:
        port = random.SystemRandom().randrange(20_000, 32_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


class Cluster:
    def __init__(self, *settings: str) -> None:
        self._programs, self._settings = programs(), settings
        self._folder, self._numbers = Path(tempfile.mkdtemp(prefix="spurv-postgres-")), count()
        self._owner: dict[str, Any] = {"cwd": self._folder}
        if os.geteuid() == 0:  # it refuses to run as root
            self._owner["user"] = "postgres"
            shutil.chown(self._folder, "postgres")
        self.port = spare_port()
        (self._folder / "password").write_text(PASSWORD)
        flags = "-D data -U spurv --pwfile password -A scram-sha-256 -E UTF8 --no-locale --no-sync"
        initdb = [f"{self._programs}/initdb", *flags.split()]
        subprocess.run(initdb, check=True, stdout=subprocess.DEVNULL, **self._owner)
        self.start()

    def url(self, name: str = "postgres") -> str:
        return f"postgresql://spurv:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def new_database(self) -> str:
        name = f"spurv_{next(self._numbers)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def start(self) -> None:
        settings = f"port={self.port}", "listen_addresses=127.0.0.1", "unix_socket_directories="
        flags = [f"--{setting}" for setting in (*settings, *self._settings)]
        with (self._folder / "log").open("a") as log:
            command = [f"{self._programs}/postgres", "-D", "data", *flags]
            self.process = subprocess.Popen(command, stderr=log, **self._owner)
        deadline = time.monotonic() + 120
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(psycopg.OperationalError), psycopg.connect(self.url()):
                return
            time.sleep(0.05)
        raise RuntimeError((self._folder / "log").read_text())

    def stop(self, crash: bool = False) -> None:
        """After a crash it has to recover from its log."""
        self.process.send_signal(signal.SIGQUIT if crash else signal.SIGINT)
        self.process.wait(120)

    @contextmanager
    def frozen(self) -> Iterator[None]:
        """Its connections stay open, and nothing answers on them."""
        first = psutil.Process(self.process.pid)
        first.suspend()
        others = first.children()
        try:
            for process in others:
                with suppress(psutil.NoSuchProcess):
                    process.suspend()
            yield
        finally:
            for process in (*others, first):
                with suppress(psutil.NoSuchProcess):
                    process.resume()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *problem: object) -> None:
        self.stop(crash=True)
        shutil.rmtree(self._folder)
