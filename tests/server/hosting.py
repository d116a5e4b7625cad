"""A real server, in a process of its own, on loopback."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from http.cookiejar import CookieJar, DefaultCookiePolicy

import httpx
import sqlalchemy as sa
from websockets.sync.client import connect

from benchmarks.servers import ServerProcess
from spurv.server.storage.opening import open_database


class Server(ServerProcess):
    def start(self):
        super().start()
        forgetful = CookieJar(DefaultCookiePolicy(allowed_domains=[]))  # tests share this client
        self.http = httpx.Client(base_url=self.url, cookies=forgetful, timeout=60, trust_env=False)

    def _wait(self):
        self.http.close()
        super()._wait()

    def socket(self, path, **options):
        return connect(f"ws://127.0.0.1:{self.port}{path}", proxy=None, open_timeout=60, **options)


def eventually(check, seconds=60):
    """The first true value that `check` gives."""
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return value


def in_a_loop(work):
    """On a thread, since Playwright may have an event loop running on this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, work).result()


def run_sql(database, *statements):
    engine = open_database(database)
    with engine.begin() as connection:
        results = [connection.execute(sa.text(statement)) for statement in statements]
        rows = [row for result in results if result.returns_rows for row in result]
    engine.dispose()
    return rows
