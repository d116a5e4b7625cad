"""Changes that keep a file's syntax, so that an input gets as far as its meaning."""

from __future__ import annotations

import re
from random import Random
from typing import Final

_VALUE: Final = re.compile(
    rb'(?<=[:,\[ ])"[^"\n]*"(?!:)|\[[^][{}\n]*\]|(?<=[:,\[ ])(?:-?\d+|true|false|null)'  # JSON
    rb"|(?<=>)[^<>\n]+(?=</)"  # XML
    rb'|(?<=[,;])[^,;"{}\[\]\r\n]*(?=[,;\r\n])'  # CSV
)
_ODD_VALUES: Final = [
    *b'0 1 2 3 4 -1 14 144 2147483648 1e999 NaN 0.5 true false null [] {} [[]] [null] ""'.split(),
    *rb'"\ud800" "\u0000" "\u001b[2J" "1f" "11111m" "none" [0,0] [9] {"a":1} "a\nb"'.split(),
    *"= - ' =SUM(A1) #N/A ² ٣ \u202e \ufffe \x85 \x1a _x0000_ _xD800_ 1,000".encode().split(b" "),
    b"",
    b"9" * 400,
    b"9" * 5000,
    b"[" * 900 + b"]" * 900,
]


def mutated(data: bytes, chance: Random) -> bytes:
    values = list(_VALUE.finditer(data))
    if values and chance.random() < 0.7:
        old = chance.choice(values)
        alike = [
            each[0]
            for each in values
            if data[each.start() - 4 : each.start()] == data[old.start() - 4 : old.start()]
        ]
        new = chance.choice(chance.choice([_ODD_VALUES, alike]))
        return data[: old.start()] + new + data[old.end() :]
    lines = data.splitlines(keepends=True) or [b""]
    at, other = chance.randrange(len(lines)), chance.choice(lines)
    changes = [[], [other], [lines[at], other]]
    if chance.random() < 0.2:
        return b"".join(lines[: at + 1])
    return b"".join(lines[:at] + chance.choice(changes) + lines[at + 1 :])
