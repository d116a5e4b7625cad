"""What an organiser can do. Each action is a check, and the edits that it comes to.

Stored changes are applied unchecked, so the edits must never depend on a sheet's result.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Final, NamedTuple

from spurv.clubs.actions import evenings, members, rounds, seasons, sheets
from spurv.clubs.actions.change import Change
from spurv.clubs.register import Register
from spurv.clubs.things import Edit


class Action(NamedTuple):
    check: Callable[[Register, Change], object]
    edits: Callable[[Register, Change], Iterable[Edit]]


ACTIONS: Final = {
    "rename_club": Action(seasons.check_club_name, seasons.rename_club),
    "start_season": Action(seasons.check_new_season, seasons.start_season),
    "edit_season": Action(seasons.check_season, seasons.edit_season),
    "add_members": Action(members.check_new_members, members.add_members),
    "edit_member": Action(members.check_member, members.edit_member),
    "merge": Action(members.check_merge, members.merge),
    "separate": Action(members.check_separation, members.separate),
    "open_evening": Action(evenings.check_new_evening, evenings.open_evening),
    "edit_evening": Action(evenings.check_evening, evenings.edit_evening),
    "remove_evening": Action(evenings.check_removal, evenings.remove_evening),
    "penalise": Action(evenings.check_penalty, evenings.penalise),
    "lift_penalty": Action(evenings.check_lifting, evenings.lift_penalty),
    "seat": Action(rounds.check_seating, rounds.seat),
    "go_to_round": Action(rounds.check_round, rounds.go_to_round),
    "remove_round": Action(rounds.check_removal, rounds.remove_round),
    "add_sheet": Action(sheets.check_new_sheet, sheets.add_sheet),
    "match": Action(sheets.check_match, sheets.match),
    "close": Action(sheets.check_closing, sheets.close),
    "reopen": Action(sheets.check_reopening, sheets.reopen),
    "leave_out": Action(sheets.check_leaving_out, sheets.leave_out),
}
