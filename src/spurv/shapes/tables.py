"""The precomputed shanten tables. `scripts/build_shanten_tables.py` makes the file.

A suit's key gives its *row*: how many tiles it lacks for 0-4 sets, without and with a pair. Few
rows differ, so the row of two suits together is a look-up too.
"""

from __future__ import annotations

import os
import zlib
from typing import Final

import spurv.shapes

WITH_PAIR: Final = 5
ROW_LENGTH: Final = 10


def _load() -> list[bytes]:
    with open(os.path.join(spurv.shapes.__path__[0], "tables.bin"), "rb") as file:
        stream = zlib.decompressobj()
        tables = [stream.decompress(file.read(), 5**9)]
    for size in 5**7, 256 * 256, 256 * ROW_LENGTH:
        tables.append(stream.decompress(stream.unconsumed_tail, size))
    return tables


_TABLES: Final = _load()
SUIT_ROW: Final = _TABLES[0]
HONOUR_ROW: Final = _TABLES[1]
MERGED: Final = _TABLES[2]
"""At `256 * one + other`: the row of two rows together."""
LACKING: Final = _TABLES[3]
"""At `ROW_LENGTH * row + sets`, plus `WITH_PAIR` for a pair too: the tiles lacking."""
