"""From who has come to a change that seats them.

A `Plan` is quick to make, and holds only plain values, so its slow part can run in another process.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import count, groupby
from typing import Any, NamedTuple

from spurv.clubs.actions.change import Change, check_one_seat_each, check_unplayed
from spurv.clubs.actions.rounds import check_room_for_rounds, check_round
from spurv.clubs.register import Register
from spurv.clubs.seating import FEWEST_PLAYERS, Round, plan_rounds, round_by_standing
from spurv.clubs.standings import evening_standings
from spurv.clubs.things import Evening, Table
from spurv.errors import Error
from spurv.sheets.merging import Clash
from spurv.tokens import new_id


class Staying(NamedTuple):
    """A table that is not seated again."""

    table: Table
    people: tuple[int, ...]


@dataclass(frozen=True)
class Plan:
    evening: int
    first: int
    present: list[int]
    threes: bool
    past: list[Round]
    mended: list[list[Staying]]
    """The first rounds, in which only those who are at none of these tables are seated."""
    whole_rounds: int
    by_standing: bool
    """`present` is then in the order of the standings."""
    seed: int

    def change(self) -> Change:
        """The slow part."""
        past, rounds = list(self.past), []
        for staying in self.mended:
            seated = {person for each in staying for person in each.people}
            free = [person for person in self.present if person not in seated]
            few = len(free) < FEWEST_PLAYERS or (len(free) == 3 and not self.threes and staying)
            round = Round((), tuple(free)) if few else self._planned(free, 1, past)[0]
            rounds.append(_stored(round, [each.table for each in staying]))
            stayed = tuple(each.people for each in staying if len(each.people) >= FEWEST_PLAYERS)
            past.append(Round(stayed + round.tables, round.resting))
        if self.whole_rounds:
            rounds += map(_stored, self._planned(self.present, self.whole_rounds, past))
        return _seating(self.evening, self.first, rounds, self.present, self.threes)

    def _planned(self, people: list[int], rounds: int, past: list[Round]) -> list[Round]:
        if self.by_standing:
            return [round_by_standing(people, past, threes=self.threes, seed=self.seed)]
        return plan_rounds(people, rounds, past, threes=self.threes, seed=self.seed)


def plan_next(club: Register, asked: Change, seed: int) -> Plan:
    """More `rounds` for those `present`, or one `by_standing`."""
    evening, present = club.evening(asked["evening"]), _present(club, asked["present"])
    rounds, by_standing = asked.get("rounds", 1), asked.get("by_standing", False)
    check_room_for_rounds(evening.rounds + rounds)
    if by_standing:
        if rounds > 1:
            raise Error("one_round_by_standing")
        waited_for = [each for each in club.tables_of(evening.id) if not club.counted(each)]
        if waited_for and not asked.get("sure"):
            raise Clash("tables_not_in", count=len(waited_for))
        ranked = (each.member.id for each in evening_standings(club, evening, present))
        present = [person for person in ranked if person in present]
    first, threes = evening.rounds + 1, asked.get("threes", False)
    past = _past(club, evening, first, by_standing)
    return Plan(evening.id, first, present, threes, past, [], rounds, by_standing, seed)


def plan_again(club: Register, asked: Change, seed: int) -> Plan:
    """A `round` and those planned after it, for those who are `present` now.

    Tables with hands stay. So do those to `keep`: by default, those that nobody has left.
    """
    check_round(club, asked)
    evening, present = club.evening(asked["evening"]), _present(club, asked["present"])
    first, tables = asked["round"], club.tables_of(evening.id)
    last_mended = max([first, *(table.round for table in tables if club.counted(table))])

    def staying(round: int, keep: Collection[str] | None) -> list[Staying]:
        seated = club.tables_of(evening.id, round)
        found = [Staying(table, tuple(club.people(table.members))) for table in seated]
        if keep is None:
            keep = [each.table.id for each in found if set(each.people) <= set(present)]
        return [each for each in found if each.table.id in keep or club.counted(each.table)]

    mended = [staying(first, asked.get("keep"))]
    mended += [staying(round, None) for round in range(first + 1, last_mended + 1)]
    threes, past = asked.get("threes", False), _past(club, evening, first)
    whole = evening.rounds - last_mended
    return Plan(evening.id, first, present, threes, past, mended, whole, False, seed)


def seating_by_hand(club: Register, asked: Change) -> Change:
    """One `round` with these `tables` and `resting`. A table that is as it was keeps its sheet."""
    evening, number = club.evening(asked["evening"]), asked["round"]
    tables = [tuple(club.people(table)) for table in asked["tables"]]
    resting = tuple(club.people(asked.get("resting", ())))
    everybody = [*(person for table in tables for person in table), *resting]
    check_one_seat_each(club, everybody)
    earlier = {
        tuple(club.people(each.members)): each for each in club.tables_of(evening.id, number)
    }
    check_unplayed(club, (table for people, table in earlier.items() if people not in tables))
    new = Round(tuple(table for table in tables if table not in earlier), resting)
    round = _stored(new, [table for people, table in earlier.items() if people in tables])
    present = everybody if number > evening.rounds else evening.present
    return _seating(evening.id, number, [round], present, evening.threes)


def _present(club: Register, members: Sequence[int]) -> list[int]:
    check_one_seat_each(club, members)
    return club.people(members)


def _past(
    club: Register, evening: Evening, before_round: int, own_only: bool = False
) -> list[Round]:
    """A tournament's own rounds, or else the season's.

    Pairing by standing takes `own_only`, or other evenings' meetings would keep the leaders apart.
    """
    others = [] if evening.ranking or own_only else club.evenings_of(evening.season)
    past = []
    for each in [*(other for other in others if other != evening), evening]:
        for round, tables in groupby(club.tables_of(each.id), lambda table: table.round):
            seated = [tuple(club.people(table.members)) for table in tables]
            seated = [people for people in seated if len(people) >= FEWEST_PLAYERS]
            if not round:
                past += [Round((people,), ()) for people in seated]
            elif each != evening or round < before_round:
                past.append(Round(tuple(seated), tuple(resting_in(club, each, round))))
    return past


def resting_in(club: Register, evening: Evening, round: int) -> list[int]:
    """Without those who prove to have sat at a table."""
    tables = club.tables_of(evening.id, round)
    seated = {person for table in tables for person in club.people(table.members)}
    resting = dict.fromkeys(club.people(evening.resting[round - 1]))
    return [person for person in resting if person not in seated]


def _stored(round: Round, staying: Sequence[Table] = ()) -> dict[str, Any]:
    """New tables get new sheets, and the lowest numbers that are free."""
    taken = {table.number for table in staying}
    numbers = (number for number in count(1) if number not in taken)
    tables = [(table.id, table.number, table.members) for table in staying]
    tables += [(new_id(), next(numbers), members) for members in round.tables]
    fields = [{"sheet": id, "number": at, "members": list(members)} for id, at, members in tables]
    return {"tables": fields, "resting": list(round.resting)}


def _seating(
    evening: int, first: int, rounds: list[dict[str, Any]], present: Sequence[int], threes: bool
) -> Change:
    where = {"action": "seat", "evening": evening, "first": first}
    return where | {"rounds": rounds, "present": list(present), "threes": threes}
