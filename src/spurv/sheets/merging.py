"""What two people's versions of one hand come to. Only boxes of an open hand are ever mixed."""

from __future__ import annotations

from dataclasses import replace
from typing import TypeVar

from spurv.errors import Error
from spurv.sheets.rows import Row

Box = TypeVar("Box")


class Clash(Error):
    """Somebody else changed the same thing first."""


def merged(theirs: Row, seen: Row, mine: Row) -> Row:
    """`theirs`, with the boxes that I changed since I had `seen` the hand."""
    rows = theirs, seen, mine
    giver, drawn = _box(*((row.giver, row.drawn) for row in rows))
    return Row(
        tuple(map(_box, theirs.entries, seen.entries, mine.entries)),
        _box(*(row.outcome for row in rows)),
        giver,
        _box(*(row.note for row in rows)),
        _box(*(row.net for row in rows)),
        drawn,
        _box(*(row.pays_for_all for row in rows)),
        _box(*(row.fellow_offenders for row in rows)),
        _box(*(row.misnamed for row in rows)),
    )


def check_same_play(one: Row, other: Row) -> None:
    """A note changes no number, so it may join a hand that its saver has not seen it on."""
    if replace(one, note=other.note, drawn=other.drawn) != other:
        raise Clash("changed_meanwhile")


def _box(theirs: Box, seen: Box, mine: Box) -> Box:
    if mine in (seen, theirs):
        return theirs
    if theirs != seen:
        raise Clash("changed_meanwhile")
    return mine
