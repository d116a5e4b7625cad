"""What a first visit costs: the bytes sent, and the time from `spurv play` to a usable page.

The peer is a bare FastAPI page, started and opened in the same way, turn about.
"""

from __future__ import annotations

import os
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time

from playwright.sync_api import Browser, Page, sync_playwright

RUNS = 5
BARE = """
import socket, sys, fastapi, uvicorn
app = fastapi.FastAPI()
app.get("/", response_class=fastapi.responses.HTMLResponse)(lambda: "<button data-start>Play")
listener = socket.create_server(("127.0.0.1", int(sys.argv[-1])))
print("ready", flush=True)
uvicorn.Server(uvicorn.Config(app, log_level="error")).run([listener])
"""


def transferred(page: Page) -> int:
    """With headers, as sent: compressed where the server compresses."""
    return sum(page.evaluate("performance.getEntries().map((entry) => entry.transferSize ?? 0)"))


def first_visit(browser: Browser, arguments: list[str], plays: bool) -> tuple[float, int, int]:
    """Seconds to the start page on a first run, its bytes, and the table's further bytes."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as home, browser.new_context() as context:
        page, environment = context.new_page(), os.environ | {"XDG_DATA_HOME": home}
        started = time.perf_counter()
        command = [sys.executable, *arguments, str(port)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as server:
            try:
                assert server.stdout is not None and server.stdout.readline()
                page.goto(f"http://127.0.0.1:{port}/")  # returns once its scripts have run
                seconds, start_page = time.perf_counter() - started, transferred(page)
                if plays:
                    page.click("[data-start]")
                    page.wait_for_selector(".hand button")
                return seconds, start_page, transferred(page) if plays else 0
            finally:
                server.terminate()


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium-headless-shell") or shutil.which("chromium"),
            args=["--disable-background-networking"],
        )
        ours, bare = [], []
        for _ in range(RUNS):
            ours.append(
                first_visit(browser, ["-m", "spurv", "play", "--no-browser", "--port"], True)
            )
            bare.append(first_visit(browser, ["-c", BARE], False)[0])
    seconds, peer = statistics.median(run[0] for run in ours), statistics.median(bare)
    print(f"start page, tiles included: {ours[0][1] / 1000:.0f} kB (target: under 250 kB)")
    print(f"the table after it: {ours[0][2] / 1000:.0f} kB more")
    print(f"spurv play to a usable page, first run: {seconds:.2f} s (target: under 2 s)")
    print(f"a bare FastAPI page: {peer:.2f} s; ratio {seconds / peer:.1f}")


if __name__ == "__main__":
    main()
