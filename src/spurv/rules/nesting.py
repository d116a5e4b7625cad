"""Refuses deep TOML before it is parsed: the parser's memory grows as the square of the depth."""

from __future__ import annotations

import re
from typing import Final

from spurv.errors import Error

DEEPEST: Final = 8
"""The most parts in a dotted name, and the most brackets open at once. Rules need three."""

# A string or a comment is one token, even if it is never closed, so nothing is scanned twice.
_TOKENS: Final = re.compile(
    r"""
      "{3} (?: \\.? | [^\\] )*? (?: "{3,5} | \Z )
    | '{3} .*? (?: '{3,5} | \Z )
    | " (?: \\. | [^"\\\n] )* "?
    | ' [^'\n]* '?
    | \# [^\n]*
    | \.+
    | [][{}=,\n]
    """,
    re.DOTALL | re.VERBOSE,
)


def check_nesting(toml: str) -> None:
    parts, brackets = 1, 0
    for token in _TOKENS.finditer(toml):
        match token[0]:
            case ".":
                parts += 1
            case "[" | "{":
                brackets += 1
            case "]" | "}":
                brackets -= 1
            case "=" | "," | "\n":
                parts = 1
        if max(parts, brackets) > DEEPEST:
            line = toml.count("\n", 0, token.start()) + 1
            raise Error("nested_too_deep", limit=DEEPEST).at(line=line)
