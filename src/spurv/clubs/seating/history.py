"""What earlier rounds mean for those who are present now."""

from __future__ import annotations

from collections.abc import Sequence

from spurv.clubs.seating.rounds import Round

TURN = 720_720
"""One turn at anything, in parts so small that shares of it are whole numbers."""
MEETING = 1000
"""What it costs two to meet, for each time that they have. Having just met costs 1 more."""


class History:
    """People are numbered here by their place in `present`.

    Turns are kept as a *surplus*: how many somebody has had, less a fair share of each round that
    they came to. So a newcomer stands at 0, in the middle, and has nothing to catch up with.
    """

    def __init__(self, present: Sequence[int], past: Sequence[Round]) -> None:
        self._numbers = {person: number for number, person in enumerate(present)}
        self.met = [[0] * len(present) for _ in present]
        self._last_table: list[Sequence[int]] = [()] * len(present)
        self.rests = [0] * len(present)
        self.threes = [0] * len(present)
        self.winds = [[0] * len(present) for _ in range(3)]
        """For East, South and West. Each is shared among those who have no earlier wind."""
        for played in past:
            seated = [person for table in played.tables for person in table]
            few = [person for table in played.tables if len(table) < 4 for person in table]
            self._share(self.rests, played.resting, [*seated, *played.resting])
            self._share(self.threes, few, seated)
            for table in played.tables:
                self._meet(self._here(table))
                for wind, surplus in enumerate(self.winds):
                    self._share(surplus, table[wind : wind + 1], table[wind:])
        self.prices = [[MEETING * times for times in row] for row in self.met]
        for person, last in enumerate(self._last_table):
            for other in last:
                self.prices[person][other] += other != person and self._last_table[other] is last

    def burdens(self, sizes: Sequence[int]) -> list[int]:
        """The surplus of what some must put up with at such tables: resting, or being three."""
        return list(self.rests if 1 in sizes else self.threes)

    def _here(self, people: Sequence[int]) -> list[int]:
        return [self._numbers[person] for person in people if person in self._numbers]

    def _share(self, surplus: list[int], takers: Sequence[int], among: Sequence[int]) -> None:
        if takers:
            for person in self._here(takers):
                surplus[person] += TURN
            share = TURN * len(takers) // len(among)
            for person in self._here(among):
                surplus[person] -= share

    def _meet(self, table: Sequence[int]) -> None:
        for person in table:
            self._last_table[person] = table
            for other in table:
                self.met[person][other] += other != person
