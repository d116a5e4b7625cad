"""The club itself: its members, seasons and evenings, and what needs its organiser's eye."""

from __future__ import annotations

from dataclasses import asdict
from typing import Any

from spurv.clubs.club import Club, Step
from spurv.clubs.matching import candidates
from spurv.clubs.results import Result
from spurv.clubs.things import Evening, Member, Season
from spurv.present.clubs.evenings import about_evening
from spurv.rules.link import link_of_rules


def club_view(club: Club, season: int | None, organises: bool) -> dict[str, Any]:
    """`evenings` are those of one season, the newest first."""
    shown = club.season(season)
    view = {
        "number": club.number,
        "name": club.heading.name,
        "rules": link_of_rules(club.rules),
        "members": [_member(club.members[id], club) for id in sorted(club.members)],
        "seasons": [asdict(club.seasons[id]) for id in sorted(club.seasons)],
        "season": shown.id,
        "evenings": [_evening(each, club) for each in reversed(club.evenings_of(shown.id))],
    }
    if not organises:
        return view
    late = {(t.evening, t.round) for t in club.tables.values() if club.is_changed_since_closing(t)}
    return view | {
        "undo": _step(club.steps[-1]) if club.steps else None,
        "strays": [_stray(sheet, result, club) for sheet, result in club.strays()],
        "changed_since_closing": [
            about_evening(club.evenings[id]) | {"round": round} for id, round in sorted(late)
        ],
    }


def made_by(club: Club, request: str) -> dict[str, list[int]]:
    """The ids that a change gave out."""
    edits = [edit for step in club.steps if step.request == request for edit in step.edits]
    new = [edit.thing for edit in edits if edit.old is None]
    return {
        "members": [each.id for each in new if isinstance(each, Member)],
        "evenings": [each.id for each in new if isinstance(each, Evening)],
        "seasons": [each.id for each in new if isinstance(each, Season)],
    }


def offer_view(club: Club, result: Result, is_copy: bool) -> dict[str, Any]:
    """A sheet that is to be added, and who its players may be."""
    players = [
        {"name": name, "total": total, **candidates(club, name)._asdict()}
        for name, total in zip(result.names, result.totals, strict=True)
    ]
    return {"hands": result.hands, "copy": is_copy, "players": players}


def _member(member: Member, club: Club) -> dict[str, Any]:
    return {
        "id": member.id,
        "name": member.name,
        "guest": member.guest,
        "retired": member.retired,
        "merged_into": member.merged_into and club.person(member.id).id,
    }


def _evening(evening: Evening, club: Club) -> dict[str, Any]:
    tables = [table for table in club.tables_of(evening.id) if table.round <= evening.playing]
    return about_evening(evening) | {
        "tables": len(tables),
        "tables_in": sum(club.counted(table) is not None for table in tables),
        "tables_closed": sum(table.closed is not None for table in tables),
    }


def _step(step: Step) -> dict[str, Any]:
    named = (edit.thing.name for edit in step.edits if isinstance(edit.thing, Member))
    return {"number": step.number, "action": step.action, "names": list(named)}


def _stray(sheet: str, result: Result, club: Club) -> dict[str, Any]:
    """It is `known` if the organiser left it out, and it has had no more hands since."""
    known = sheet in club.left_out and club.left_out[sheet].hands >= result.hands
    return {"sheet": sheet, "names": result.names, "hands": result.hands, "known": known}
