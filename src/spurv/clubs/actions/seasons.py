"""The club's name, and its seasons."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from spurv.clubs.actions.change import Change, check_seen, given
from spurv.clubs.names import checked_text
from spurv.clubs.ranking import Ranking
from spurv.clubs.register import Register
from spurv.clubs.things import MOST_SEASONS, Edit, Season, added, changed
from spurv.errors import Error
from spurv.sheets.sheet import tidied


def check_club_name(club: Register, change: Change) -> None:
    checked_text(change["name"])


def rename_club(club: Register, change: Change) -> Iterator[Edit]:
    yield changed(club.heading, name=tidied(change["name"]))


def check_new_season(club: Register, change: Change) -> None:
    check_seen(club, change, [club.season()])
    check_name_and_ranking(change)
    if len(club.seasons) >= MOST_SEASONS:
        raise Error("too_many_seasons", limit=MOST_SEASONS)


def start_season(club: Register, change: Change) -> Iterator[Edit]:
    season = Season(club.next_id(Season), "", club.season().ranking)
    yield added(replace(season, **name_and_ranking(change)))


def check_season(club: Register, change: Change) -> None:
    check_name_and_ranking(change)


def edit_season(club: Register, change: Change) -> Iterator[Edit]:
    yield changed(club.season(change["season"]), **name_and_ranking(change))


def check_name_and_ranking(change: Change) -> None:
    checked_text(change.get("name") or "", needed=False)
    Ranking.from_json(change.get("ranking") or {}).check()


def name_and_ranking(change: Change) -> dict[str, Any]:
    """As far as the change has them."""
    fields = given(change, "name", "ranking")
    if "name" in fields:
        fields["name"] = tidied(fields["name"])
    if "ranking" in fields:
        fields["ranking"] = Ranking.from_json(fields["ranking"])
    return fields
