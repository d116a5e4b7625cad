"""How importing a score sheet grows with its length, and how soon a huge file is refused.

Run as `python -m benchmarks.sheets`. Each case runs in a new process; times are CPU seconds.
"""

from __future__ import annotations

import io
import json
import multiprocessing
import resource
import sys
import tempfile
import time
import zipfile
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from pathlib import Path
from random import Random
from typing import NamedTuple

from spurv.errors import Error
from spurv.rules.rules import CLASSICAL
from spurv.sheets.files.reading import read_sheet
from spurv.sheets.files.writing import to_csv, to_xlsx
from spurv.sheets.rows import DEAD, WON, Outcome, PlayerScore, Row
from spurv.sheets.sheet import Sheet

NAMES = ("One", "Two", "Three", "Four")
MOST_RATIO, MOST_MEGABYTES = 12, 200
ROUNDS = 3


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    refusal: str | None


def sheet_of(hands: int) -> Sheet:
    """One hand in ten is dead. Half of the winners, and a loser in each hand, are tiles."""
    chance = Random(1)
    win = {"tile": "3p", "from": "discard"}
    winning = PlayerScore.from_json({"hand": "789s3456p [888m] [444z]", "win": win}, "", CLASSICAL)
    losing = PlayerScore.from_json({"hand": "111z [222s] 3f"}, "", CLASSICAL)
    rows = []
    for _ in range(hands):
        winner = chance.randrange(4)
        entries = [PlayerScore(2 * chance.randrange(100)) for _ in NAMES]
        entries[winner] = chance.choice([winning, entries[winner]])
        entries[winner - 1] = losing
        outcome = Outcome(DEAD) if chance.random() < 0.1 else Outcome(WON, winner)
        rows.append(Row(tuple(entries), outcome).without_leftovers())
    return Sheet(NAMES, CLASSICAL, tuple(rows))


def padded_workbook(filling: bytes, times: int) -> bytes:
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(to_xlsx(sheet_of(1)))) as source,
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        for name in source.namelist():
            start, end_of_cells, end = source.read(name).partition(b"</sheetData>")
            with target.open(name, "w") as part:
                part.write(start)
                for _ in range(times if end_of_cells else 0):
                    part.write(filling)
                part.write(end_of_cells + end)
    return packed.getvalue()


def import_file(path: Path, repeats: int) -> Cost:
    """What the server does with an upload, up to the text that it stores."""
    import_module("spurv.sheets.files.xlsx_files")  # loading code is no part of the growth
    started, refusal = time.process_time(), None
    try:
        for _ in range(repeats):
            json.dumps(read_sheet(path.read_bytes()).sheet.to_json())
    except Error as error:
        refusal = error.code
    seconds = (time.process_time() - started) / repeats
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return Cost(seconds, peak / (1e6 if sys.platform == "darwin" else 1e3), refusal)


def measure(data: bytes, repeats: int = 1) -> Cost:
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as pool,
    ):
        path = Path(folder) / "sheet"
        path.write_bytes(data)
        return pool.submit(import_file, path, repeats).result()


def main() -> int:
    met = True
    for format, write in ("CSV", to_csv), ("xlsx", to_xlsx):
        files = write(sheet_of(1000)), write(sheet_of(10_000))
        rounds = [(measure(files[0], 5), measure(files[1])) for _ in range(ROUNDS)]
        small, large = (min(costs) for costs in zip(*rounds, strict=True))
        ratio = large.seconds / small.seconds
        met &= ratio <= MOST_RATIO and large.megabytes < MOST_MEGABYTES
        met &= not (small.refusal or large.refusal)
        print(
            f"{format}: 1,000 hands {small.seconds:.2f} s, 10,000 hands {large.seconds:.2f} s: "
            f"{ratio:.1f} times (at most {MOST_RATIO}), "
            f"{large.megabytes:.0f} MB (under {MOST_MEGABYTES})"
        )
    oversized = {
        "50 MB of CSV": b"winner,One,Two\n" + b"One,20,10\n" * 5_000_000,
        "4 MB of dead hands": b"winner,One,Two\n" + b"-\n" * 2_000_000,
        "xlsx that unpacks to 1 GB": padded_workbook(b" " * 1_000_000, 1000),
        "xlsx of 4 million empty rows": padded_workbook(b"<row/>" * 100_000, 40),
    }
    for name, data in oversized.items():
        cost = measure(data)
        met &= cost.refusal is not None and cost.megabytes < MOST_MEGABYTES
        print(f"{name}: {cost.refusal} in {cost.seconds:.3f} s, {cost.megabytes:.0f} MB")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
