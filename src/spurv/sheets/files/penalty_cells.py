"""A hand's penalties as one cell: `pays for all: Anna; misnamed chow: Ben > Anna`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any, Final

from spurv.errors import Error
from spurv.sheets.rows import Row
from spurv.sheets.sheet import folded

PENALTIES: Final = "penalties in the hand"
"""The column's title."""


def penalties_text(row: Row, names: Sequence[str]) -> str:
    parts = [] if row.pays_for_all is None else [f"pays for all: {names[row.pays_for_all]}"]
    parts += [f"also false: {names[player]}" for player in row.fellow_offenders]
    parts += [f"misnamed {claim}: {names[by]} > {names[to]}" for by, to, claim in row.misnamed]
    return "; ".join(parts)


def penalties_in(text: str, names: Sequence[str]) -> dict[str, Any]:
    """As fields of a row. A name may hold any sign, so the names themselves are looked for."""
    players = {folded(name): player for player, name in enumerate(names)}
    name = f"({'|'.join(map(re.escape, sorted(players, key=len, reverse=True)))})"
    either = f"(pays for all|also false) ?: ?{name}|misnamed (chow|pung|kong) ?: ?{name} ?> ?{name}"
    part = re.compile(f"(?:{either}) ?(?:; ?|$)")
    fields: dict[str, Any] = {"fellow_offenders": [], "misnamed": []}
    plain, at = folded(text), 0
    while at < len(plain):
        found = part.match(plain, at)
        if found is None or (found[1] == "pays for all" and "pays_for_all" in fields):
            raise Error("bad_penalties", text=text)
        what, who, claim, by, to = found.groups()
        if what == "pays for all":
            fields["pays_for_all"] = players[who]
        elif what:
            fields["fellow_offenders"].append(players[who])
        else:
            claim = claim.replace("kong", "pung")
            fields["misnamed"].append({"by": players[by], "to": players[to], "claim": claim})
        at = found.end()
    return fields
