"""A booklet of special hands as one short word of a link: `100.pcoe2...`.

Before the point is the number of hands. After it is a table, compressed with zlib and written in
small base 32, since a sheet's title is read without case. The table's first line names the fields,
and each other line has a hand's key and then its fields, with tabs between them.
"""

from __future__ import annotations

import zlib
from base64 import b32decode, b32encode
from typing import Final

from spurv.errors import Error
from spurv.rules.options import SPECIAL, SPECIAL_FIELDS, UNSET, Settings

_LARGEST_TABLE: Final = 200_000


def packed(settings: Settings) -> str:
    hands: dict[str, dict[str, str]] = {}
    for name, value in settings.items():
        _, key, field = name.split(".")
        hands.setdefault(key, {})[field] = UNSET if value is None else str(value)
    rows = [
        [key, *(hand.get(field, "") for field in SPECIAL_FIELDS)] for key, hand in hands.items()
    ]
    table = "\n".join("\t".join(row).rstrip() for row in [["key", *SPECIAL_FIELDS], *rows])
    letters = b32encode(zlib.compress(table.encode(), 9)).decode()
    return f"{len(hands)}.{letters.rstrip('=').lower()}"


def unpacked(word: str) -> list[str]:
    """As texts such as `special.snake.melds=none`."""
    letters, inflater = word.partition(".")[2], zlib.decompressobj()
    try:
        data = b32decode(letters + "=" * (-len(letters) % 8), casefold=True)
        table = inflater.decompress(data, _LARGEST_TABLE).decode()
    except (ValueError, zlib.error):
        raise Error("link_damaged") from None
    if not inflater.eof:
        raise Error("link_damaged")
    head, *rows = (line.split("\t") for line in table.split("\n"))
    return [
        f"{SPECIAL}{key}.{field}={value}"
        for key, *values in rows
        for field, value in zip(head[1:], values, strict=False)
        if value
    ]
