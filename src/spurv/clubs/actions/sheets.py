"""Which sheets count, for whom, and until when."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count

from spurv.clubs.actions.change import Change, check_one_seat_each
from spurv.clubs.actions.evenings import check_new_evening, open_evening
from spurv.clubs.actions.members import check_new_names
from spurv.clubs.actions.rounds import check_room_for_sheets
from spurv.clubs.register import Register
from spurv.clubs.results import Result
from spurv.clubs.things import Edit, Evening, LeftOut, Member, Table, added, changed, removed
from spurv.errors import Error
from spurv.rules.rules import Rules
from spurv.sheets.merging import Clash
from spurv.sheets.sheet import tidied

_OF_ONE_TABLE = {"players", "rounds", "hands"}
"""The settings that a club's sheets may differ in."""


def check_rules(club: Register, rules: Rules) -> None:
    if rules.name != club.rules.name:
        raise Error("other_rulebook", book=rules.name, own=club.rules.name)
    theirs, ours = rules.changes, club.rules.changes
    differing = {name for name in theirs | ours if theirs.get(name, ...) != ours.get(name, ...)}
    if differing := differing - _OF_ONE_TABLE:
        raise Error("other_house_rules", settings=tuple(sorted(differing)))


def check_not_added(club: Register, id: str) -> None:
    """Of a sheet or a game."""
    for table in club.tables.values():
        if id in (table.id, table.source):
            raise Clash("sheet_added_already", date=club.evenings[table.evening].date)


def check_new_sheet(club: Register, change: Change) -> None:
    """Each of `players` is a member's id, a new member's `name` and `guest`, or None for nobody.

    It joins an `evening`, or opens one on a `date`. Its `hands` and `totals` show up a second copy.
    """
    players = change["players"]
    check_not_added(club, change["source"] or change["sheet"])
    check_room_for_sheets(club, change["sheet"] not in club.results)
    if change.get("evening") is not None:
        club.evening(change["evening"])
    elif change.get("date") is not None:
        check_new_evening(club, change)
    else:
        raise Error("evening_or_date")
    known = [each if isinstance(each, int) else None for each in players]
    check_one_seat_each(club, known)
    new_names = [each["name"] for each in players if isinstance(each, dict)]
    check_new_names(club, new_names, sure=True)  # likenesses were shown with the matches
    if not any(players):
        raise Error("counts_for_nobody")
    if not change.get("sure"):
        _ask_if_copy(club, change["hands"], change["totals"])


def _ask_if_copy(club: Register, hands: int, totals: Sequence[int]) -> None:
    """Names are not compared, since a file may spell them in another way."""
    for table in club.tables.values() if any(totals) else ():
        result = club.counted(table)
        if result and result.hands == hands and sorted(result.totals) == sorted(totals):
            raise Clash("sheet_seems_added", date=club.evenings[table.evening].date)


def add_sheet(club: Register, change: Change) -> Iterator[Edit]:
    members, new_ids = [], count(club.next_id(Member))
    for each in change["players"]:
        members.append(next(new_ids) if isinstance(each, dict) else each)
        if isinstance(each, dict):
            yield added(Member(members[-1], tidied(each["name"]), each.get("guest", False)))
    evening = change.get("evening")
    if evening is None:
        evening = club.next_id(Evening)
        yield from open_evening(club, change)
    number = 1 + max((table.number for table in club.tables_of(evening, 0)), default=0)
    yield added(Table(change["sheet"], evening, 0, number, tuple(members), source=change["source"]))
    if change["sheet"] in club.left_out:
        yield removed(club.left_out[change["sheet"]])


def check_match(club: Register, change: Change) -> None:
    table, members = club.table(change["sheet"]), change["members"]
    if len(members) != len(table.members):
        raise Error("names_for_players", count=len(members), players=len(table.members))
    if not any(members):
        raise Error("counts_for_nobody")
    at_once = club.tables_of(table.evening, table.round) if table.round else []
    others = [member for each in at_once if each != table for member in each.members]
    check_one_seat_each(club, [*members, *others])


def match(club: Register, change: Change) -> Iterator[Edit]:
    yield changed(club.table(change["sheet"]), members=tuple(change["members"]))


def closing(club: Register, sheets: Sequence[str]) -> Change:
    """The change that closes these with their results as they are now."""
    results = {}
    for table in map(club.table, sheets):
        result = club.results.get(table.id)
        if result is None or not result.hands:
            raise Error("nothing_to_close", number=table.number)
        results[table.id] = result.to_json()
    return {"action": "close", "results": results}


def check_closing(club: Register, change: Change) -> None:
    for sheet in change["results"]:
        club.table(sheet)


def close(club: Register, change: Change) -> Iterator[Edit]:
    for sheet, result in change["results"].items():
        yield changed(club.table(sheet), closed=Result.from_json(result))


def check_reopening(club: Register, change: Change) -> None:
    club.table(change["sheet"])


def reopen(club: Register, change: Change) -> Iterator[Edit]:
    yield changed(club.table(change["sheet"]), closed=None)


def check_leaving_out(club: Register, change: Change) -> None:
    if change["sheet"] not in club.results:
        club.table(change["sheet"])


def leave_out(club: Register, change: Change) -> Iterator[Edit]:
    sheet = change["sheet"]
    if sheet in club.tables:
        yield removed(club.tables[sheet])
    yield Edit(club.left_out.get(sheet), LeftOut(sheet, change["hands"]))
