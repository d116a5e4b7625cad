"""What keeping the site on a device costs: bytes, the wait for a score, and memory.

The peer is Pyodide as npm has it, started in a worker with nothing imported. Both are opened in a
browser that has just been restarted, turn about. The kept scorer's server is stopped.
"""

from __future__ import annotations

import shutil
import statistics
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx
import psutil
from playwright.sync_api import Page, Playwright, sync_playwright

from benchmarks.file_server import FileServer
from benchmarks.pages import transferred
from benchmarks.servers import ServerProcess
from spurv.release import pyodide
from spurv.release.folder import write_site
from spurv.release.tree import Release

RUNS = 3
SCORER = "/score?hand=789s345p[888m][444z]3p&win=3p&from=discard&seat=W&round=E"
BARE = """import { loadPyodide } from "./pyodide/pyodide.mjs";
postMessage((await loadPyodide()).runPython("1"));"""
BARE_PAGE = """<script>new Worker("bare.js", {type: "module"}).onmessage =
() => window.started = performance.now()</script>"""
NOTE_TIMES = """new MutationObserver(() => {
  if (document.querySelector("[data-add]")) window.keypad ??= performance.now();
  if (document.querySelector("[data-total]")) window.scored ??= performance.now();
}).observe(document, {childList: true, subtree: true})"""
LATER_SCORES = """async () => {
  const { api } = await import(new URL("../api.js", document.querySelector("script[src]").src));
  const times = [];
  for (const hand of ["1112345678999p", "123m456p789s1122z", "2233334445678p", "[555z]19m"]) {
    for (const seat of "ESWN") {
      const started = performance.now();
      await api("POST", "/api/score", { body: { hand, seat } });
      times.push(performance.now() - started);
    }
  }
  return times;
}"""


@contextmanager
def restarted(playwright: Playwright, profile: Path) -> Iterator[Page]:
    chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with playwright.chromium.launch_persistent_context(
        profile, executable_path=chromium, args=["--disable-background-networking"]
    ) as browser:
        browser.set_default_timeout(120_000)
        browser.add_init_script(NOTE_TIMES)
        yield browser.new_page()


def largest_page_megabytes() -> float:
    """The proportional set size of the process that holds the page and its worker."""
    children = psutil.Process().children(recursive=True)
    pages = [each for each in children if "--type=renderer" in " ".join(each.cmdline())]
    return max(float(each.memory_full_info().pss) for each in pages) / 1e6


def bytes_kept(url: str, release: Release) -> int:
    """As the server sends them."""
    with httpx.Client(base_url=url, trust_env=False, timeout=120) as client:
        paths = ["service-worker.js", *(release.folder + name for name in release.names)]
        return sum(client.get(path).raise_for_status().num_bytes_downloaded for path in paths)


def measure(playwright: Playwright, folder: Path) -> None:
    found = pyodide.find() or pyodide.fetch()
    release = Release(found)
    as_files = write_site(folder / "club", release)
    shutil.copytree(found, folder / "pyodide")
    (folder / "bare.js").write_text(BARE)
    (folder / "bare.html").write_text(BARE_PAGE)

    with (
        ServerProcess(f"sqlite:///{folder}/spurv.db") as server,
        restarted(playwright, folder / "kept") as page,
    ):
        page.goto(server.url, wait_until="networkidle")
        first_page = transferred(page)
        page.click("[data-keep]")
        page.wait_for_selector("html[data-kept]")
        kept = bytes_kept(server.url, release)

    keypads, scores, bare, later, memory = [], [], [], [], []
    with FileServer(folder) as files:
        with restarted(playwright, folder / "bare") as page:
            page.goto(f"{files.url}/club/", wait_until="networkidle")
            first_file_page = transferred(page)
        for _ in range(RUNS):
            with restarted(playwright, folder / "kept") as page:
                page.goto(server.url + SCORER)
                page.wait_for_selector("[data-total]")
                keypads.append(page.evaluate("keypad") / 1000)
                scores.append(page.evaluate("scored") / 1000)
                later += page.evaluate(LATER_SCORES)
                memory.append(largest_page_megabytes())
            with restarted(playwright, folder / "bare") as page:
                page.goto(f"{files.url}/bare.html")
                bare.append(page.wait_for_function("window.started").json_value() / 1000)

    keypad, score, peer = map(statistics.median, (keypads, scores, bare))
    print(
        f"first page: {first_page / 1e3:.0f} kB, as plain files {first_file_page / 1e3:.0f} kB"
        " (target: under 100)\n"
        f"all that is kept: {kept / 1e6:.2f} MB, as plain files {as_files / 1e6:.2f} MB"
        " (target: under 9)\n"
        f"kept scorer: keypad after {keypad:.2f} s, first score {score:.2f} s (target: under 3)\n"
        f"a bare Pyodide's start: {peer:.2f} s; ratio {score / peer:.2f} (target: at most 1.5)\n"
        f"later scores: median {statistics.median(later):.0f} ms, slowest {max(later):.0f} ms"
        " (target: under 100)\n"
        f"the page's process: {max(memory):.0f} MB (target: under 300)"
    )


def main() -> None:
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        measure(playwright, Path(folder))


if __name__ == "__main__":
    main()
