"""How long `expert` thinks in Chromium. The peer is this Python, on the same walls."""

from __future__ import annotations

import json
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import mean
from typing import Final

from playwright.sync_api import sync_playwright

import spurv
from benchmarks import decision_times
from benchmarks.file_server import FileServer
from benchmarks.offline import restarted
from spurv.release import pyodide

MOST_MEAN_MS: Final = 300
RULEBOOKS: Final = ("classical", "national", "german", "british")
WORKER: Final = """import { loadPyodide } from "./pyodide/pyodide.mjs";
const python = await loadPyodide();
for (const name of ["spurv.zip", "timing.zip"]) {
  python.unpackArchive(await (await fetch(name)).arrayBuffer(), "zip");
}
postMessage(python.pyimport("decision_times").timed(location.search.slice(1)));"""
ASK: Final = """(rules) => new Promise((onmessage, onerror) => {
  Object.assign(new Worker(`worker.js?${rules}`, {type: "module"}), {onmessage, onerror});
}).then(({data}) => data)"""


def lay_out(folder: Path) -> None:
    shutil.copytree(pyodide.find() or pyodide.fetch(), folder / "pyodide")
    for name, file in ("spurv", spurv.__path__[0]), ("timing", decision_times.__file__):
        shutil.make_archive(str(folder / name), "zip", Path(file).parent, Path(file).name)
    (folder / "worker.js").write_text(WORKER)


def main() -> None:
    met = []
    with (
        sync_playwright() as playwright,
        tempfile.TemporaryDirectory() as folder,
        FileServer(Path(folder)) as files,
        restarted(playwright, Path(folder, "profile")) as page,
    ):
        lay_out(Path(folder))
        page.goto(files.url)
        for rules in RULEBOOKS:
            there = json.loads(page.evaluate(ASK, rules))
            here = json.loads(decision_times.timed(rules))
            if there["totals"] != here["totals"]:
                sys.exit(
                    f"{rules}: the browser's totals are {there['totals']}, not {here['totals']}"
                )
            times = there["times"]
            met.append(mean(times) < MOST_MEAN_MS)
            print(
                f"{rules}, {len(times)} decisions: mean {mean(times):.0f} ms"
                f" (target: under {MOST_MEAN_MS}), slowest {max(times):.0f} ms,"
                f" {mean(times) / mean(here['times']):.1f} times this Python's",
                flush=True,
            )
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
