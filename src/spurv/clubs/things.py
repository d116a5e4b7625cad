"""What a club is made of. Each thing is a value, and a change replaces some of them."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, Final, NamedTuple

from spurv.clubs.ranking import Ranking
from spurv.clubs.results import Result

MOST_MEMBERS: Final = 1000
MOST_SHEETS: Final = 10_000
MOST_SEASONS: Final = 100
MOST_EVENINGS: Final = 2000
MOST_ROUNDS: Final = 30
MOST_PENALTIES: Final = 5000
MOST_CHANGES: Final = 50_000


@dataclass(frozen=True, slots=True)
class Heading:
    id: int
    name: str


@dataclass(frozen=True, slots=True)
class Member:
    id: int
    name: str
    guest: bool = False
    retired: bool = False
    merged_into: int | None = None
    """Their tables keep their own id, so that the two can be separated at any time."""


@dataclass(frozen=True, slots=True)
class Season:
    id: int
    name: str
    ranking: Ranking


@dataclass(frozen=True, slots=True)
class Evening:
    """A tournament is an evening with a `ranking` of its own."""

    id: int
    season: int
    date: str
    name: str = ""
    ranking: Ranking | None = None
    in_season: bool = True
    minutes: int = 0
    """Of a round. With 0 there is no clock."""
    present: tuple[int, ...] = ()
    threes: bool = False
    resting: tuple[tuple[int, ...], ...] = ()
    """In each round."""
    playing: int = 0
    """The number of the round that is on. Later ones are planned."""

    @property
    def rounds(self) -> int:
        return len(self.resting)


@dataclass(frozen=True, slots=True)
class Table:
    """A sheet's place in the club. Its `id` is the sheet's."""

    id: str
    evening: int
    round: int
    """0 for a sheet that was begun elsewhere and added."""
    number: int
    members: tuple[int | None, ...]
    """By the sheet's player numbers, which neither its names nor its seats disturb."""
    closed: Result | None = None
    """What counts from then on, whatever happens on the sheet."""
    source: str = ""
    """The id of the sheet or the game that it is a copy of."""


@dataclass(frozen=True, slots=True)
class LeftOut:
    """The organiser knows that this sheet does not count, with so many hands on it."""

    id: str
    hands: int


@dataclass(frozen=True, slots=True)
class Penalty:
    id: int
    evening: int
    member: int
    total: int
    points: int
    """Taken off the total, and off the points for places."""
    reason: str


Thing = Heading | Member | Season | Evening | Table | LeftOut | Penalty


class Edit(NamedTuple):
    old: Thing | None
    new: Thing | None

    @property
    def thing(self) -> Thing:
        thing = self.new or self.old
        assert thing is not None
        return thing

    @property
    def reversed(self) -> Edit:
        return Edit(self.new, self.old)


def added(thing: Thing) -> Edit:
    return Edit(None, thing)


def changed(thing: Thing, **fields: Any) -> Edit:
    return Edit(thing, replace(thing, **fields))


def removed(thing: Thing) -> Edit:
    return Edit(thing, None)
