"""Several sheets added up, as a club does over a season."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from spurv.game.deals import places_of
from spurv.sheets.sheet import Sheet, folded
from spurv.sheets.tally import Reckoning, position_after


@dataclass
class Standing:
    name: str
    place: int = 1
    total: int = 0
    sheets: int = 0
    hands: int = 0
    wins: int = 0


def standings(tallies: Iterable[tuple[Sheet, Sequence[Reckoning]]]) -> list[Standing]:
    """In the order of first appearance. A name is one person whatever its letter case."""
    people: dict[str, Standing] = {}
    for sheet, hands in tallies:
        for player, total in enumerate(position_after(hands, sheet).totals):
            name = sheet.names[player]
            person = people.setdefault(folded(name), Standing(name))
            person.total += total
            person.sheets += 1
            person.hands += len(hands)
            person.wins += sum(row.winner == player for row in sheet.rows)
    places = places_of([person.total for person in people.values()])
    for person, place in zip(people.values(), places, strict=True):
        person.place = place
    return list(people.values())
