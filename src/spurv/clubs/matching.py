"""Who the names on a sheet may be."""

from __future__ import annotations

from typing import NamedTuple

from spurv.clubs.names import are_alike
from spurv.clubs.register import Register
from spurv.sheets.sheet import folded


class Candidates(NamedTuple):
    member: int | None
    """Who has just this name, or had it before a merge."""
    alike: list[int]


def candidates(club: Register, name: str) -> Candidates:
    members = sorted(club.members.values(), key=lambda each: each.merged_into is not None)
    same = club.people(each.id for each in members if folded(each.name) == folded(name))
    alike = club.people(each.id for each in members if are_alike(each.name, name))
    member = same[0] if same else None
    return Candidates(member, [each for each in dict.fromkeys(alike) if each != member])
