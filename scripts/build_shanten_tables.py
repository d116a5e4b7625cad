"""Builds `src/spurv/shapes/tables.bin`. Run it with no arguments after changing it.

A *row* holds how many tiles a suit lacks for 0-4 sets, then for 0-4 sets and a pair. The file is
zlib over four tables of bytes, as `spurv.shapes.tables` reads them.
"""

import itertools
import zlib
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

TARGET = Path(__file__).parents[1] / "src" / "spurv" / "shapes" / "tables.bin"
SHAPES = [(sets, pairs) for pairs in (0, 1) for sets in range(5)]
FAR = 99

Row = tuple[int, ...]


def lacking(kinds: int, chows: bool, sets: int, pairs: int) -> NDArray[np.uint8]:
    """For every key of a suit, the fewest tiles to add so that it holds this shape."""
    one = np.eye(kinds, dtype=int)
    melds = [3 * one[kind] for kind in range(kinds)]
    if chows:
        melds += [one[kind : kind + 3].sum(axis=0) for kind in range(kinds - 2)]
    heads = list(2 * one) if pairs else [0 * one[0]]

    distance = np.full((5,) * kinds, FAR, dtype=np.uint8)
    for chosen in itertools.combinations_with_replacement(melds, sets):
        for head in heads:
            shape = sum(chosen, head)
            if shape.max() <= 4:  # never count on a fifth copy
                distance[tuple(shape[::-1])] = 0

    # A spare tile costs nothing and a missing one costs 1, whatever the other kinds hold.
    for axis in range(kinds):
        by_count = np.moveaxis(distance, axis, 0)
        for count in range(1, 5):
            np.minimum(by_count[count], by_count[count - 1], out=by_count[count])
        for count in range(3, -1, -1):
            np.minimum(by_count[count], by_count[count + 1] + 1, out=by_count[count])
    return distance.ravel()


def suit_table(kinds: int, chows: bool, rows: dict[Row, int]) -> bytes:
    """The row number of every key. New rows are added to `rows`."""
    columns = [lacking(kinds, chows, sets, pairs) for sets, pairs in SHAPES]
    packed = np.zeros(5**kinds, dtype=np.int64)
    for column in columns:
        packed = packed * 16 + column
    _, firsts, inverse = np.unique(packed, return_index=True, return_inverse=True)
    distinct = [tuple(int(column[key]) for column in columns) for key in firsts]
    numbers = [rows.setdefault(row, len(rows)) for row in distinct]
    return np.array(numbers, dtype=np.uint8)[inverse].tobytes()


def merged(left: Row, right: Row) -> Row:
    """The row of two suits together: each shape is shared between them in the best way."""
    return tuple(
        min(
            left[some + 5 * head] + right[sets - some + 5 * (pairs - head)]
            for some in range(sets + 1)
            for head in range(pairs + 1)
        )
        for sets, pairs in SHAPES
    )


def merge_table(rows: dict[Row, int]) -> bytes:
    table = bytearray(256 * 256)
    done = 0
    while done < len(rows):
        known = list(rows)
        for other in range(done + 1):
            number = rows.setdefault(merged(known[done], known[other]), len(rows))
            table[256 * done + other] = table[256 * other + done] = number
        done += 1
    return bytes(table)


def build() -> bytes:
    rows: dict[Row, int] = {}
    tables = suit_table(9, True, rows) + suit_table(7, False, rows) + merge_table(rows)
    return tables + b"".join(bytes(row) for row in rows)


if __name__ == "__main__":
    TARGET.write_bytes(zlib.compress(build(), 9))
