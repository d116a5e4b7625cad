"""A season's chart and records, and a member's page, as JSON."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any, Final

from spurv.clubs.club import Club
from spurv.clubs.history import (
    Sitting,
    best_games,
    best_hands,
    counting_evenings,
    running_figures,
    sittings,
)
from spurv.clubs.ranking import Ranking
from spurv.clubs.standings import season_standings
from spurv.present.clubs.evenings import about_evening, penalty_view
from spurv.present.clubs.standings import ranking_by, standing_view

_CHARTED: Final = 4


def records_view(club: Club, season: int | None, by: str | None) -> dict[str, Any]:
    """The chart is of the leaders."""
    id, ranking = club.season(season).id, ranking_by(club, season, by)
    leaders = [each.member.id for each in season_standings(club, id, ranking)[:_CHARTED]]
    played = list(sittings(club, counting_evenings(club, id)))
    return {"chart": _chart(club, id, leaders, ranking), **_records(played, club)}


def member_view(club: Club, member: int, season: int | None) -> dict[str, Any]:
    person, shown = club.person(member), club.season(season)
    evenings = club.evenings_of(shown.id)
    played = list(sittings(club, evenings, [person.id]))
    counting = [each for each in played if each.evening.in_season]
    places: Counter[int] = Counter()
    for placing, games in (pair for each in counting for pair in each.share.placings):
        places[placing.place] += games
    standing = (each for each in season_standings(club, shown.id) if each.member == person)
    penalties = (penalty for evening in evenings for penalty in club.penalties_of(evening.id))
    return {
        "member": person.id,
        "name": person.name,
        "season": shown.id,
        "standing": next(map(standing_view, standing), None),
        "places": [places[place] for place in range(1, 5)],
        "chart": _chart(club, shown.id, [person.id], shown.ranking),
        **_records(counting, club),
        "sheets": [_sheet(each, club) for each in reversed(played)],
        "penalties": [
            penalty_view(each, club) for each in penalties if club.person(each.member) == person
        ],
    }


def _chart(club: Club, season: int, people: list[int], ranking: Ranking) -> dict[str, Any]:
    names = [club.members[person].name for person in people]
    figures = running_figures(club, season, people, ranking)
    return {"by": ranking.by, "names": names, "after_each_evening": figures}


def _records(played: Sequence[Sitting], club: Club) -> dict[str, Any]:
    hands = ((each, each.share.best_hand) for each in best_hands(played))
    return {
        "best_hands": [_where(each, club) | hand._asdict() for each, hand in hands if hand],
        "best_games": [
            _where(each, club) | {"total": each.share.best_game} for each in best_games(played)
        ],
    }


def _where(sitting: Sitting, club: Club) -> dict[str, Any]:
    return {
        "member": sitting.person,
        "name": club.members[sitting.person].name,
        "evening": about_evening(sitting.evening),
        "sheet": sitting.table.id,
    }


def _sheet(sitting: Sitting, club: Club) -> dict[str, Any]:
    others = (each for each in club.people(sitting.table.members) if each != sitting.person)
    return _where(sitting, club) | {
        "with": [club.members[other].name for other in others],
        "hands": sitting.result.hands,
        "total": sitting.share.total,
    }
