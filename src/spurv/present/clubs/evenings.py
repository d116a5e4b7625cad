"""An evening as JSON, and what one of its sheets says about its place there."""

from __future__ import annotations

from dataclasses import asdict
from typing import Any

from spurv.clubs.club import Club
from spurv.clubs.planning import resting_in
from spurv.clubs.standings import evening_standings
from spurv.clubs.things import Evening, Penalty, Table
from spurv.present.clubs.standings import ranked_view
from spurv.tiles.winds import WIND_LETTERS, occupied_winds


def about_evening(evening: Evening) -> dict[str, Any]:
    fields = {
        name: getattr(evening, name) for name in ("id", "season", "date", "name", "in_season")
    }
    return fields | {"tournament": evening.ranking is not None}


def evening_view(club: Club, id: int, keeps_score: bool, now: float) -> dict[str, Any]:
    """One who keeps score also gets the `token` of each table's sheet."""
    evening = club.evening(id)

    def tables(round: int) -> list[dict[str, Any]]:
        return [_table(table, club, keeps_score) for table in club.tables_of(id, round)]

    rounds = [
        {
            "number": round,
            "tables": tables(round),
            "resting": [_person(each, club) for each in resting_in(club, evening, round)],
        }
        for round in range(1, evening.rounds + 1)
    ]
    return {
        **about_evening(evening),
        "club": club.heading.name,
        "number": club.number,
        "minutes": evening.minutes,
        "present": list(dict.fromkeys(club.people(evening.present))),
        "threes": evening.threes,
        "playing": evening.playing,
        "clock": _clock(evening, club, now),
        "rounds": rounds,
        "added": tables(0),
        "penalties": [penalty_view(penalty, club) for penalty in club.penalties_of(id)],
        **ranked_view(evening_standings(club, evening), club.ranking_of(evening)),
    }


def belonging_view(club: Club, sheet: str, now: float) -> dict[str, Any]:
    """`table` is None for a sheet that does not count."""
    view = {"name": club.heading.name, "number": club.number, "table": None}
    if table := club.tables.get(sheet):
        evening = club.evenings[table.evening]
        view["table"] = {
            "evening": about_evening(evening),
            "round": table.round,
            "number": table.number,
            "counts_for": [each and club.person(each).name for each in table.members],
            "closed": table.closed is not None,
            "changed_since_closing": club.is_changed_since_closing(table),
            "clock": _clock(evening, club, now) if table.round == evening.playing else None,
        }
    return view


def penalty_view(penalty: Penalty, club: Club) -> dict[str, Any]:
    return asdict(penalty) | _person(penalty.member, club)


def _person(member: int, club: Club) -> dict[str, Any]:
    person = club.person(member)
    return {"member": person.id, "name": person.name}


def _clock(evening: Evening, club: Club, now: float) -> dict[str, Any] | None:
    """It has no time of day, so a device whose own time is wrong still counts down rightly."""
    if not evening.minutes or not evening.playing:
        return None
    clock = club.clock(evening.id)
    return {"seconds_left": round(clock.left(now), 2), "running": clock.started_at is not None}


def _table(table: Table, club: Club, keeps_score: bool) -> dict[str, Any]:
    result, latest = club.counted(table), club.results.get(table.id)
    winds = occupied_winds(len(table.members))

    def player(at: int, member: int | None) -> dict[str, Any]:
        nobody = {"member": None, "name": latest.names[at] if latest else ""}
        return (nobody if member is None else _person(member, club)) | {
            "wind": WIND_LETTERS[winds[at]] if table.round else None,
            "total": result.totals[at] if result else None,
            "on_sheet": latest.names[at] if latest else None,
        }

    late = latest if club.is_changed_since_closing(table) else None
    return {
        "sheet": table.id,
        "number": table.number,
        "players": [player(at, member) for at, member in enumerate(table.members)],
        "hands": result.hands if result else 0,
        "closed": table.closed is not None,
        "since_closing": late and {"hands": late.hands, "totals": late.totals},
        **({"token": club.links.table_token(table.id)} if keeps_score else {}),
    }
