"""A real server, in a process of its own, on loopback."""

import re
import subprocess
import sys
import tempfile
import time

import httpx
from websockets.sync.client import connect


class Server:
    def __init__(self, database, *flags):
        self.database, self.flags, self.port = database, [str(flag) for flag in flags], 0
        self._log = tempfile.TemporaryFile("a+")  # noqa: SIM115
        self.start()

    def start(self):
        """After a stop or a kill, it comes back on the same port."""
        command = [sys.executable, "-m", "spurv", "serve", "--db", self.database, *self.flags]
        self.process = subprocess.Popen(
            [*command, "--port", str(self.port)],
            stdout=subprocess.PIPE,
            stderr=self._log,
            text=True,
        )
        address = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert address, self.log
        self.url, self.port = address[0], int(address[1])
        self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False)

    def kill(self):
        self.process.kill()
        self._wait()

    def stop(self):
        self.process.terminate()
        self._wait()

    def _wait(self):
        self.http.close()
        self.process.wait(60)
        self.process.stdout.close()

    @property
    def log(self):
        self._log.seek(0)
        return self._log.read()

    def socket(self, path, **options):
        return connect(f"ws://127.0.0.1:{self.port}{path}", proxy=None, open_timeout=60, **options)

    def __enter__(self):
        return self

    def __exit__(self, *problem):
        self.stop()
        with self._log:
            assert "Traceback" not in self.log, self.log


def eventually(check, seconds=60):
    """The first true value that `check` gives."""
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return value
