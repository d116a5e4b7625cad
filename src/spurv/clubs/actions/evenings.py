"""Evenings and tournaments, and their penalties."""

from __future__ import annotations

import datetime
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from spurv.clubs.actions.change import Change, check_seen, check_unplayed, given
from spurv.clubs.actions.seasons import check_name_and_ranking, name_and_ranking
from spurv.clubs.names import LONGEST_REASON, checked_text
from spurv.clubs.register import Register
from spurv.clubs.things import (
    MOST_EVENINGS,
    MOST_PENALTIES,
    Edit,
    Evening,
    Penalty,
    added,
    changed,
    removed,
)
from spurv.errors import Error
from spurv.sheets.sheet import tidied

_PLAIN_FIELDS = "season", "date", "in_season", "minutes"


def check_new_evening(club: Register, change: Change) -> None:
    check_evening(club, change)
    that_day = (evening for evening in club.evenings.values() if evening.date == change["date"])
    check_seen(club, change, that_day)
    if len(club.evenings) >= MOST_EVENINGS:
        raise Error("too_many_evenings", limit=MOST_EVENINGS)


def open_evening(club: Register, change: Change) -> Iterator[Edit]:
    evening = Evening(club.next_id(Evening), club.season().id, change["date"])
    yield added(replace(evening, **given(change, *_PLAIN_FIELDS), **name_and_ranking(change)))


def check_evening(club: Register, change: Change) -> None:
    check_name_and_ranking(change)
    club.season(change.get("season"))
    if change.get("date") is not None and not _is_date(change["date"]):
        raise Error("bad_evening_date", text=change["date"])


def edit_evening(club: Register, change: Change) -> Iterator[Edit]:
    fields = given(change, *_PLAIN_FIELDS) | name_and_ranking(change)
    yield changed(club.evening(change["evening"]), **fields)


def check_removal(club: Register, change: Change) -> None:
    check_unplayed(club, club.tables_of(club.evening(change["evening"]).id))


def remove_evening(club: Register, change: Change) -> Iterator[Edit]:
    id = change["evening"]
    yield from map(removed, club.tables_of(id))
    yield from map(removed, club.penalties_of(id))
    yield removed(club.evening(id))


def check_penalty(club: Register, change: Change) -> None:
    evening, person = club.evening(change["evening"]), club.person(change["member"])
    checked_text(change["reason"], LONGEST_REASON)
    if not change.get("total") and not change.get("points"):
        raise Error("penalty_of_nothing")
    if len(club.penalties) >= MOST_PENALTIES:
        raise Error("too_many_penalties", limit=MOST_PENALTIES)
    earlier = club.penalties_of(evening.id)
    check_seen(club, change, (each for each in earlier if club.person(each.member) == person))


def penalise(club: Register, change: Change) -> Iterator[Edit]:
    whose = change["evening"], change["member"]
    amounts = change.get("total", 0), change.get("points", 0)
    yield added(Penalty(club.next_id(Penalty), *whose, *amounts, tidied(change["reason"])))


def check_lifting(club: Register, change: Change) -> None:
    club.penalty(change["penalty"])


def lift_penalty(club: Register, change: Change) -> Iterator[Edit]:
    yield removed(club.penalty(change["penalty"]))


def _is_date(text: str) -> bool:
    with suppress(ValueError):
        day = datetime.date.fromisoformat(text)
        return day.isoformat() == text and day.year >= 1900
    return False
