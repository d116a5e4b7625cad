"""A season's or an evening's standings, results and penalties, as CSV or xlsx."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from spurv.clubs.club import Club
from spurv.clubs.history import counting_evenings, sittings
from spurv.clubs.standings import Standing, evening_standings, season_standings
from spurv.clubs.things import Evening
from spurv.present.clubs.standings import ranking_by
from spurv.present.sheet_files import SEPARATORS
from spurv.sheets.files.csv_files import write_csv
from spurv.sheets.files.grid import Worksheet
from spurv.text.words import Words

Parts = dict[str, Worksheet]
"""`standings`, `results` and `penalties`."""


def season_parts(club: Club, season: int | None, by: str | None, words: Words) -> Parts:
    id = club.season(season).id
    standings = season_standings(club, id, ranking_by(club, season, by))
    return _parts(club, standings, counting_evenings(club, id), words)


def evening_parts(club: Club, id: int, words: Words) -> Parts:
    evening = club.evening(id)
    return _parts(club, evening_standings(club, evening), [evening], words)


def as_csv(part: Worksheet, delimiter: str) -> bytes:
    return write_csv(part, SEPARATORS[delimiter])


def as_xlsx(parts: Mapping[str, Worksheet], language: str) -> bytes:
    from spurv.sheets.files.xlsx_files import write_workbook  # slow to import

    words = Words(language)
    return write_workbook({words(f"clubs.part.{name}"): part for name, part in parts.items()})


def _parts(club: Club, standings: list[Standing], evenings: list[Evening], words: Words) -> Parts:
    def titled(columns: str, rows: Iterable[list[str | float | None]]) -> Worksheet:
        return [[words(f"clubs.column.{name}") for name in columns.split()], *rows]

    return {
        "standings": titled(
            "place name total mean points games hands firsts wins penalty_total penalty_points",
            map(_standing, standings),
        ),
        "results": titled(
            "date evening round table name total games hands wins sheet",
            (
                [
                    *(evening.date, evening.name or None, table.round or None, table.number),
                    *(club.members[person].name, share.total, result.games, result.hands),
                    *(share.wins, table.id),
                ]
                for person, evening, table, result, share in sittings(club, evenings)
            ),
        ),
        "penalties": titled(
            "date name penalty_total penalty_points reason",
            (
                [evening.date, club.person(each.member).name, each.total, each.points, each.reason]
                for evening in evenings
                for each in club.penalties_of(evening.id)
            ),
        ),
    }


def _standing(standing: Standing) -> list[str | float | None]:
    member, place, tally, measures = standing
    return [
        *(place, member.name, measures["total"], round(measures["mean"], 2)),
        *(round(measures["points"], 2), tally.games, tally.hands, measures["firsts"], tally.wins),
        *(tally.lost_total, tally.lost_points),
    ]
