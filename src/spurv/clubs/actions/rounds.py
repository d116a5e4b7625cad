"""An evening's rounds. A change holds the seating itself, which `clubs/planning.py` works out."""

from __future__ import annotations

from collections.abc import Iterator

from spurv.clubs.actions.change import Change, check_one_seat_each, check_seen, check_unplayed
from spurv.clubs.register import Register, Unknown
from spurv.clubs.things import MOST_ROUNDS, MOST_SHEETS, Edit, Table, added, changed, removed
from spurv.errors import Error


def check_seating(club: Register, change: Change) -> None:
    """`rounds` take the place of those from the number `first` on, or come after the last."""
    evening = club.evening(change["evening"])
    check_seen(club, change, [evening])
    if not 1 <= change["first"] <= evening.rounds + 1:
        raise Unknown("no_such_round", number=change["first"])
    check_room_for_rounds(change["first"] + len(change["rounds"]) - 1)
    for round in change["rounds"]:
        if any(len(table["members"]) not in (3, 4) for table in round["tables"]):
            raise Error("three_or_four_at_a_table")
        seated = [member for table in round["tables"] for member in table["members"]]
        check_one_seat_each(club, [*seated, *round["resting"]])
    edits = list(seat(club, change))
    check_unplayed(club, (old for old, _ in edits if isinstance(old, Table)))
    check_room_for_sheets(club, sum(old is None for old, _ in edits))


def check_room_for_rounds(last: int) -> None:
    if last > MOST_ROUNDS:
        raise Error("too_many_club_rounds", limit=MOST_ROUNDS)


def check_room_for_sheets(club: Register, more: int) -> None:
    if club.sheets_ever + more > MOST_SHEETS:
        raise Error("too_many_club_sheets", limit=MOST_SHEETS)


def seat(club: Register, change: Change) -> Iterator[Edit]:
    evening, first = club.evening(change["evening"]), change["first"]
    for number, round in enumerate(change["rounds"], first):
        listed = {table["sheet"] for table in round["tables"]}
        yield from (
            removed(old) for old in club.tables_of(evening.id, number) if old.id not in listed
        )
        for table in round["tables"]:
            if table["sheet"] not in club.tables:
                place = evening.id, number, table["number"]
                yield added(Table(table["sheet"], *place, tuple(table["members"])))
    resting = list(evening.resting)
    resting[first - 1 : first - 1 + len(change["rounds"])] = [
        tuple(round["resting"]) for round in change["rounds"]
    ]
    yield changed(
        evening,
        resting=tuple(resting),
        present=tuple(change["present"]),
        threes=change["threes"],
        playing=first if evening.playing == evening.rounds < first else evening.playing,
    )


def check_round(club: Register, change: Change) -> None:
    if not 1 <= change["round"] <= club.evening(change["evening"]).rounds:
        raise Unknown("no_such_round", number=change["round"])


def go_to_round(club: Register, change: Change) -> Iterator[Edit]:
    yield changed(club.evening(change["evening"]), playing=change["round"])


def check_removal(club: Register, change: Change) -> None:
    check_round(club, change)
    if change["round"] != club.evening(change["evening"]).rounds:
        raise Error("only_last_round")
    check_unplayed(club, club.tables_of(change["evening"], change["round"]))


def remove_round(club: Register, change: Change) -> Iterator[Edit]:
    evening = club.evening(change["evening"])
    yield from map(removed, club.tables_of(evening.id, evening.rounds))
    playing = min(evening.playing, evening.rounds - 1)
    yield changed(evening, resting=evening.resting[:-1], playing=playing)
