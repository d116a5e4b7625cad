"""A plan in the making, which knows what it costs and what each swap would."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from operator import add
from random import Random

from spurv.clubs.seating.history import MEETING, TURN, History
from spurv.clubs.seating.rounds import Tables


class Draft:
    """A meeting costs as much as the two have met before, so the cheapest plan is the most even.

    To rest, or to sit at a table of three, is a *burden*. No swap may share those less evenly.
    """

    def __init__(self, history: History, sizes: Sequence[int]) -> None:
        self.rounds: list[Tables] = []
        self.cost = 0
        self.people = range(len(history.met))
        self._sizes = sizes
        self._burden = history.burdens(sizes)
        # One more person, whom it is free to meet, fills every empty seat.
        self._price = [[*row, 0] for row in history.prices]
        self._table_of: list[list[list[int]]] = []
        self._company: list[list[tuple[int, ...]]] = []
        """By round and person: the three others, and what this round adds to their prices."""

    def add(self, tables: Tables) -> None:
        self.rounds.append(tables)
        self._table_of.append([[] for _ in self.people])
        self._company.append([() for _ in self.people])
        for table in tables:
            self._sit(len(self.rounds) - 1, table)

    def add_greedily(self, chance: Random) -> None:
        """Adds a round in which each seat goes to whoever is cheapest there."""
        people = sorted(chance.sample(self.people, len(self.people)), key=self._burden.__getitem__)
        due = sum(size for size in self._sizes if size < 4)
        burdened, spared, tables = people[:due], people[due:], []
        for size in self._sizes:
            waiting = burdened if size < 4 else spared
            table = [waiting.pop()]
            prices = self._price[table[0]]
            while len(table) < size:
                table.append(min(waiting, key=prices.__getitem__))
                waiting.remove(table[-1])
                prices = list(map(add, prices, self._price[table[-1]]))
            tables.append(table)
        self.add(tables)

    def share_burdens(self) -> None:
        """Passes burdens on, as cheaply as it can, until nobody has over one more than is due."""
        burden, passed_on = self._burden, True
        while passed_on:
            passed_on = False
            for at, tables in enumerate(self.rounds):
                table_of = self._table_of[at]
                for giver in [person for table in tables if len(table) < 4 for person in table]:
                    less = burden[giver] - TURN
                    takers = [x for x in self.people if burden[x] < less and len(table_of[x]) == 4]
                    if takers:
                        self.swap(at, giver, min(takers, key=self.changes(at, giver).__getitem__))
                        passed_on = True

    def dearest_meeting(self, at: int, person: int) -> int:
        a, b, c, _ = self._company[at][person]
        price = self._price[person]
        return max(price[a], price[b], price[c]) - MEETING

    def changes(self, at: int, person: int) -> list[int]:
        """What a swap with each other person would add to the cost, where one is allowed."""
        a, b, c, added = self._company[at][person]
        mine = self._price[person]
        saved = mine[a] + mine[b] + mine[c] - added
        return [
            (mine[x] + mine[y] + mine[z] - saved)
            + (theirs[a] + theirs[b] + theirs[c] - (theirs[x] + theirs[y] + theirs[z] - added))
            for theirs, (x, y, z, added) in zip(self._price, self._company[at], strict=True)
        ]

    def may_swap(self, at: int, one: int, other: int) -> bool:
        first, second = self._table_of[at][one], self._table_of[at][other]
        if len(first) == len(second):
            return first is not second and len(first) > 1
        giver, taker = (one, other) if len(first) < len(second) else (other, one)
        return self._burden[giver] - TURN >= self._burden[taker]

    def swap(self, at: int, one: int, other: int) -> None:
        first, second = self._table_of[at][one], self._table_of[at][other]
        for table, leaving, coming in (first, one, other), (second, other, one):
            self._rise(table)
            table[table.index(leaving)] = coming
            self._sit(at, table)

    def _sit(self, at: int, table: list[int]) -> None:
        for a, b in combinations(table, 2):
            self.cost += self._price[a][b]
            self._price[a][b] = self._price[b][a] = self._price[a][b] + MEETING
        seats = table + [len(self.people)] * (4 - len(table))
        added = MEETING * (len(table) - 1)
        for seat, person in enumerate(table):
            self._table_of[at][person] = table
            self._company[at][person] = *seats[:seat], *seats[seat + 1 :], added
            self._burden[person] += TURN * (len(table) < 4)

    def _rise(self, table: list[int]) -> None:
        for a, b in combinations(table, 2):
            self._price[a][b] = self._price[b][a] = self._price[a][b] - MEETING
            self.cost -= self._price[a][b]
        for person in table:
            self._burden[person] -= TURN * (len(table) < 4)
