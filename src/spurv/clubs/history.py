"""A season game by game: who played what, the running figures, and the records."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from heapq import nlargest
from typing import Final, NamedTuple

from spurv.clubs.ranking import Ranking, Tally
from spurv.clubs.register import Register
from spurv.clubs.results import Result, Share
from spurv.clubs.standings import by_person
from spurv.clubs.things import Evening, Table

_RECORDS_OF_A_KIND: Final = 3


class Sitting(NamedTuple):
    """One person at one table that is in."""

    person: int
    evening: Evening
    table: Table
    result: Result
    share: Share


def sittings(club: Register, evenings: Sequence[Evening]) -> Iterator[Sitting]:
    for evening in evenings:
        for table in club.tables_of(evening.id):
            if result := club.counted(table):
                for member, share in zip(table.members, result.shares, strict=True):
                    if member is not None:
                        yield Sitting(club.person(member).id, evening, table, result, share)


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
    so_far, figures = [Tally() for _ in people], []
    for evening in counting_evenings(club, season):
        if tallies := by_person(club, club.tallies_of([evening])):
            pairs = zip(so_far, people, strict=True)
            so_far = [tally + tallies.get(person, Tally()) for tally, person in pairs]
            figures.append([tally.measured(ranking.points)[ranking.by] for tally in so_far])
    return figures
