"""A season game by game: who played what, the running figures, and the records."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from heapq import nlargest
from typing import Final, NamedTuple

from spurv.clubs.ranking import Ranking, Tally
from spurv.clubs.register import Register, Tallies
from spurv.clubs.results import Result, Share
from spurv.clubs.things import Evening, Table

_RECORDS_OF_A_KIND: Final = 3


class Sitting(NamedTuple):
    """One person at one table that is in."""

    person: int
    evening: Evening
    table: Table
    result: Result
    share: Share


def sittings(
    club: Register, evenings: Sequence[Evening], people: Sequence[int] | None = None
) -> Iterator[Sitting]:
    """Of these people, or of everybody."""
    person_of = {member: club.person(member).id for member in club.members}
    wanted = {each for each, person in person_of.items() if people is None or person in people}
    for evening in evenings:
        for table in club.tables_of(evening.id):
            if not wanted.isdisjoint(table.members) and (result := club.counted(table)):
                for member, share in zip(table.members, result.shares, strict=True):
                    if member in wanted:
                        yield Sitting(person_of[member], evening, table, result, share)


def counting_evenings(club: Register, season: int) -> list[Evening]:
    return [evening for evening in club.evenings_of(season) if evening.in_season]


def best_hands(played: Sequence[Sitting]) -> list[Sitting]:
    """Of equal ones the first. A person has at most one from each sheet."""
    scored = [(each.share.best_hand.score, each) for each in played if each.share.best_hand]
    return [each for _, each in nlargest(_RECORDS_OF_A_KIND, scored, key=lambda pair: pair[0])]


def best_games(played: Sequence[Sitting]) -> list[Sitting]:
    gains = [each for each in played if each.share.best_game > 0]
    return nlargest(_RECORDS_OF_A_KIND, gains, key=lambda each: each.share.best_game)


def running_figures(
    club: Register, season: int, people: Sequence[int], ranking: Ranking
) -> list[list[float]]:
    """What these people had of the ranking's measure, after each evening with something in."""
    evenings = counting_evenings(club, season)
    played, penalties = defaultdict(list), defaultdict(list)
    for sitting in sittings(club, evenings, people):
        played[sitting.evening.id].append(sitting)
    for penalty in club.penalties.values():
        penalties[penalty.evening].append(penalty)
    something_in = {each.evening for each in club.tables.values() if club.counted(each)}
    something_in.update(penalties)
    so_far, figures = Tallies(Tally), []
    for id in (evening.id for evening in evenings if evening.id in something_in):
        for sitting in played[id]:
            so_far[sitting.person].count(sitting.result, sitting.share)
        for penalty in penalties[id]:
            so_far[club.person(penalty.member).id].penalise(penalty.total, penalty.points)
        figures.append([so_far[each].measured(ranking.points)[ranking.by] for each in people])
    return figures
