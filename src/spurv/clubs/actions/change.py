"""A change to a club, and the checks that several actions share."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from spurv.clubs.register import Register
from spurv.clubs.things import Table, Thing
from spurv.errors import Error
from spurv.sheets.merging import Clash

Change = Mapping[str, Any]
"""An `action` and its fields. `seen` is the club's number as its author last saw it, and `sure`
answers a question that the same change was refused with."""


def given(change: Change, *fields: str) -> dict[str, Any]:
    return {field: change[field] for field in fields if change.get(field) is not None}


def check_seen(club: Register, change: Change, things: Iterable[Thing]) -> None:
    """Two organisers may work at once, but neither overwrites what they have not seen."""
    seen = change.get("seen")
    if seen is not None and any(club.changed_at(thing) > seen for thing in things):
        raise Clash("other_organiser_first")


def check_one_seat_each(club: Register, members: Iterable[int | None]) -> None:
    for person, seats in Counter(club.people(members)).items():
        if seats > 1:
            raise Error("person_seated_twice", name=club.members[person].name)


def check_unplayed(club: Register, tables: Iterable[Table]) -> None:
    for table in tables:
        if club.counted(table):
            names = tuple(club.members[person].name for person in club.people(table.members))
            raise Clash("table_has_hands", names=names)
