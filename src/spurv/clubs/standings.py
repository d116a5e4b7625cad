"""Who stands where, in a season or on one evening."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from spurv.clubs.ranking import Ranking, Tally
from spurv.clubs.register import Register
from spurv.clubs.things import Evening, Member


class Standing(NamedTuple):
    member: Member
    place: int | None
    """None for one who has too few games, and for a guest in a season."""
    tally: Tally
    measures: dict[str, float]


def season_standings(club: Register, season: int, ranking: Ranking | None = None) -> list[Standing]:
    tallies = _by_person(club, club.season_tallies(season))
    return _ranked(club, tallies, ranking or club.seasons[season].ranking, guests=False)


def evening_standings(club: Register, evening: Evening, also: Iterable[int] = ()) -> list[Standing]:
    """`also` are listed even if nothing has been counted for them."""
    tallies = {person: Tally() for person in also} | _by_person(club, club.tallies_of([evening]))
    return _ranked(club, tallies, club.ranking_of(evening), guests=True)


def _by_person(club: Register, tallies: Mapping[int, Tally]) -> dict[int, Tally]:
    """With merged members added together."""
    joined: dict[int, Tally] = {}
    for member, tally in tallies.items():
        if tally.games or tally.lost_total or tally.lost_points:
            person = club.person(member).id
            joined[person] = joined[person] + tally if person in joined else tally
    return joined


def _ranked(
    club: Register, tallies: Mapping[int, Tally], ranking: Ranking, guests: bool
) -> list[Standing]:
    entries, deciding = [], ranking.measures
    for person, tally in tallies.items():
        member, measures = club.members[person], tally.measured(ranking.points)
        unplaced = tally.games < ranking.least_games or (member.guest and not guests)
        merit = [-measures[measure] for measure in deciding]
        entries.append((unplaced, merit, member.name.casefold(), person, tally, measures))
    standings: list[Standing] = []
    place, above = 0, None
    for at, (unplaced, merit, _, person, tally, measures) in enumerate(sorted(entries), 1):
        if merit != above:
            place, above = at, merit
        standings.append(
            Standing(club.members[person], None if unplaced else place, tally, measures)
        )
    return standings
