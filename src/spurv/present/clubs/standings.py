"""Standings as JSON."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import Any

from spurv.clubs.club import Club
from spurv.clubs.ranking import Ranking, points_at
from spurv.clubs.standings import Standing, season_standings


def standings_view(club: Club, season: int | None, by: str | None) -> dict[str, Any]:
    id, ranking = club.season(season).id, ranking_by(club, season, by)
    return {"season": id} | ranked_view(season_standings(club, id, ranking), ranking)


def ranking_by(club: Club, season: int | None, by: str | None) -> Ranking:
    """The season's, or the same by another measure."""
    ranking = club.season(season).ranking
    return replace(ranking, by=by or ranking.by)


def ranked_view(standings: Iterable[Standing], ranking: Ranking) -> dict[str, Any]:
    stated = asdict(ranking) | {"tie_breaks": ranking.measures[1:]}
    stated["points_of_three"] = points_at(ranking.points, 3)
    return {"ranking": stated, "standings": list(map(standing_view, standings))}


def standing_view(standing: Standing) -> dict[str, Any]:
    """The penalties are already taken off."""
    member, place, tally, measures = standing
    return {
        "member": member.id,
        "name": member.name,
        "guest": member.guest,
        "place": place,
        **measures,
        "games": tally.games,
        "hands": tally.hands,
        "penalty_total": tally.lost_total,
        "penalty_points": tally.lost_points,
    }
