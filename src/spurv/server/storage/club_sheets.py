"""Which sheets are a club's, and which of them have changed.

A change to a club's sheet also counts the club's `tick` up, in the same transaction, and marks the
sheet with it. So any process finds all that it has missed by asking for the later ticks. Beside the
mark is the sheet's result once somebody has worked it out, which only saves working it out again.
"""

from __future__ import annotations

import time
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Connection

from spurv.present.statuses import Refusal
from spurv.server.storage.bulk import numbers_by_id
from spurv.server.storage.schema import club_sheets, clubs, sheets
from spurv.tokens import hashed, new_token

_marks = club_sheets.c


class Mark(NamedTuple):
    sheet: str
    tick: int
    result: str | None


def club_of(connection: Connection, sheet: str) -> str | None:
    club: str | None = connection.scalar(sa.select(_marks.club_id).where(_marks.sheet_id == sheet))
    return club


def ticks(connection: Connection, ids: Sequence[str]) -> dict[str, int]:
    return numbers_by_id(connection, clubs.c.id, clubs.c.tick, ids)


def marks_after(connection: Connection, club: str, tick: int) -> list[Mark]:
    query = sa.select(_marks.sheet_id, _marks.tick, _marks.result)
    later = query.where(_marks.club_id == club, _marks.tick > tick)
    return [Mark(*row) for row in connection.execute(later).all()]


def mark(connection: Connection, club: str, sheet: str) -> None:
    """The club's row stays locked until the commit, so ticks are stored in their order."""
    counted_up = clubs.update().values(tick=clubs.c.tick + 1, changed_at=time.time())
    connection.execute(counted_up.where(clubs.c.id == club))
    tick = sa.select(clubs.c.tick).where(clubs.c.id == club).scalar_subquery()
    marked = club_sheets.update().values(tick=tick, result=None)
    connection.execute(marked.where(_marks.sheet_id == sheet))


def keep_results(connection: Connection, marks: Sequence[Mark]) -> None:
    """Unless it has been marked again. In one order, so that two processes cannot deadlock."""
    for sheet, tick, result in sorted(marks):
        unchanged = _marks.sheet_id == sheet, _marks.tick == tick
        connection.execute(club_sheets.update().where(*unchanged).values(result=result))


def make_sheets(connection: Connection, club: str, starts: Mapping[str, str]) -> None:
    """Their own tokens are thrown away: the club says who writes on them."""
    if starts:
        new = {"number": 0, "changed_at": time.time()}
        rows = [
            new | {"id": id, "start": start, "token_hash": hashed(new_token())}
            for id, start in starts.items()
        ]
        connection.execute(sheets.insert(), rows)
        marks = [{"sheet_id": id, "club_id": club, "tick": 0} for id in starts]
        connection.execute(club_sheets.insert(), marks)


def take_sheet(connection: Connection, club: str, sheet: str) -> None:
    """The lock waits for a change to the sheet that is under way, and would leave no mark."""
    owner = club_of(connection, sheet)
    if owner is None:
        locked = sa.select(sheets.c.id).where(sheets.c.id == sheet).with_for_update()
        if connection.scalar(locked) is None:
            raise Refusal(404, "no_such_sheet")
        connection.execute(club_sheets.insert().values(sheet_id=sheet, club_id=club, tick=0))
    elif owner != club:
        raise Refusal(409, "another_clubs_sheet")
    mark(connection, club, sheet)
