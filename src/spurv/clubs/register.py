"""A club as it stands: its things, its sheets' results, and each season's running sums."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, Final, TypeVar

from spurv.clubs.clock import Clock
from spurv.clubs.ranking import Ranking, Tally
from spurv.clubs.results import Result
from spurv.clubs.things import (
    Edit,
    Evening,
    Heading,
    LeftOut,
    Member,
    Penalty,
    Season,
    Table,
    Thing,
    added,
)
from spurv.errors import Error
from spurv.rules.rules import Rules

T = TypeVar("T")

Tallies = defaultdict[int, Tally]
"""By the members' own ids, whether or not they are merged."""


class Unknown(Error):
    """The club has no such thing, or no longer has."""


class Register:
    def __init__(self, name: str, rules: Rules) -> None:
        self.rules: Final = rules
        self.number = 0
        """How many changes there have been."""
        self._things: defaultdict[type, dict[Any, Any]] = defaultdict(dict)
        self.members: Final[dict[int, Member]] = self._things[Member]
        self.seasons: Final[dict[int, Season]] = self._things[Season]
        self.evenings: Final[dict[int, Evening]] = self._things[Evening]
        self.tables: Final[dict[str, Table]] = self._things[Table]
        self.left_out: Final[dict[str, LeftOut]] = self._things[LeftOut]
        self.penalties: Final[dict[int, Penalty]] = self._things[Penalty]
        self.clocks: Final[dict[int, Clock]] = {}
        self.results: Final[dict[str, Result]] = {}
        """The latest of each sheet that was ever the club's. They come from the sheets."""
        self._changed_at: defaultdict[type, dict[int | str, int]] = defaultdict(dict)
        self._sheets_of: defaultdict[int, set[str]] = defaultdict(set)
        self._tallies: dict[int, Tallies] = {}
        self.put(added(Heading(1, name)))
        self.put(added(Season(1, "", Ranking())))

    @property
    def heading(self) -> Heading:
        heading: Heading = self._things[Heading][1]
        return heading

    @property
    def sheets_ever(self) -> int:
        return len(self._changed_at[Table])

    def next_id(self, kind: type) -> int:
        """No id is used twice, even after an undo."""
        return len(self._changed_at[kind]) + 1

    def changed_at(self, thing: Thing) -> int:
        return self._changed_at[type(thing)].get(thing.id, 0)

    def member(self, id: int) -> Member:
        return _found(self.members.get(id), "no_such_member")

    def season(self, id: int | None = None) -> Season:
        """By default, the one that is on."""
        return _found(self.seasons.get(max(self.seasons) if id is None else id), "no_such_season")

    def evening(self, id: int) -> Evening:
        return _found(self.evenings.get(id), "no_such_evening")

    def table(self, sheet: str) -> Table:
        return _found(self.tables.get(sheet), "not_the_clubs_sheet")

    def penalty(self, id: int) -> Penalty:
        return _found(self.penalties.get(id), "no_such_penalty")

    def person(self, id: int) -> Member:
        """The member whom this one counts for."""
        member = self.member(id)
        while member.merged_into is not None:
            member = self.members[member.merged_into]
        return member

    def people(self, ids: Iterable[int | None]) -> list[int]:
        return [self.person(id).id for id in ids if id is not None]

    def evenings_of(self, season: int) -> list[Evening]:
        found = (evening for evening in self.evenings.values() if evening.season == season)
        return sorted(found, key=lambda evening: (evening.date, evening.id))

    def tables_of(self, evening: int, round: int | None = None) -> list[Table]:
        tables = (self.tables[sheet] for sheet in self._sheets_of[evening])
        found = (table for table in tables if round in (None, table.round))
        return sorted(found, key=lambda table: (table.round, table.number))

    def penalties_of(self, evening: int) -> list[Penalty]:
        found = (penalty for penalty in self.penalties.values() if penalty.evening == evening)
        return sorted(found, key=lambda penalty: penalty.id)

    def ranking_of(self, evening: Evening) -> Ranking:
        own = self.seasons[evening.season].ranking
        return evening.ranking or Ranking(own.by, own.tie_breaks, own.points)

    def counted(self, table: Table) -> Result | None:
        """None while the table is not yet in."""
        result = table.closed or self.results.get(table.id)
        return result if result and result.hands else None

    def is_changed_since_closing(self, table: Table) -> bool:
        return table.closed is not None and table.closed != self.results.get(table.id, table.closed)

    def strays(self) -> Iterator[tuple[str, Result]]:
        """Sheets with hands that count nowhere, such as a table's that was seated again."""
        for sheet in sorted(self.results.keys() - self.tables.keys()):
            if self.results[sheet].hands:
                yield sheet, self.results[sheet]

    def season_tallies(self, season: int) -> Tallies:
        """They are added up once, and from then on follow each change."""
        if season not in self._tallies:
            counting = (evening for evening in self.evenings_of(season) if evening.in_season)
            self._tallies[season] = self.tallies_of(counting)
        return self._tallies[season]

    def tallies_of(self, evenings: Iterable[Evening]) -> Tallies:
        tallies, ids = Tallies(Tally), {evening.id for evening in evenings}
        for id in ids:
            for sheet in self._sheets_of[id]:
                self._count(self.tables[sheet], tallies, 1)
        for penalty in self.penalties.values():
            if penalty.evening in ids:
                self._count(penalty, tallies, 1)
        return tallies

    def take_result(self, sheet: str, result: Result) -> None:
        self._recount(self.tables.get(sheet), -1)
        self.results[sheet] = result
        self._recount(self.tables.get(sheet), 1)

    def put(self, edit: Edit) -> None:
        (old, new), kind, id = edit, type(edit.thing), edit.thing.id
        self._changed_at[kind][id] = self.number
        self._recount(old, -1)
        if isinstance(old, Table):
            self._sheets_of[old.evening].remove(old.id)
        if new is None:
            del self._things[kind][id]
        else:
            self._things[kind][id] = new
        if isinstance(new, Table):
            self._sheets_of[new.evening].add(new.id)
        self._recount(new, 1)
        if old and new and _counts_in(old) != _counts_in(new):
            self._tallies.clear()

    def _recount(self, thing: Thing | None, times: int) -> None:
        if self._tallies and isinstance(thing, Table | Penalty):
            season = _counts_in(self.evenings[thing.evening])
            if season is not None and season in self._tallies:
                self._count(thing, self._tallies[season], times)

    def _count(self, thing: Table | Penalty, tallies: Tallies, times: int) -> None:
        if isinstance(thing, Penalty):
            tallies[thing.member].penalise(times * thing.total, times * thing.points)
        elif result := self.counted(thing):
            for member, share in zip(thing.members, result.shares, strict=True):
                if member is not None:
                    tallies[member].count(result, share, times)


def _counts_in(thing: Thing) -> int | None:
    """The season that an evening counts in."""
    return thing.season if isinstance(thing, Evening) and thing.in_season else None


def _found(thing: T | None, code: str) -> T:
    if thing is None:
        raise Unknown(code)
    return thing
