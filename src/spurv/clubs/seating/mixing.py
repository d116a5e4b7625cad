"""Swaps people within rounds until they meet as evenly as it can find: a tabu search."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, cycle, islice
from operator import add
from random import Random

from spurv.clubs.seating.history import TURN, History
from spurv.clubs.seating.rounds import Tables

MEETING = 1000
"""What a meeting costs for each before it. It costs 1 more if the two sat together last time."""
_SEATS_TRIED = 24
_BARRED_FOR = 3, 12

_Swap = tuple[int, int, int]  # a round, and two people


class Mixer:
    """A plan and its cost. Nobody's `burden`, of rests or tables of three, ever gets less even."""

    def __init__(self, history: History, sizes: Sequence[int], chance: Random) -> None:
        self.plan: list[Tables] = []
        self.cost = 0
        self._sizes, self._chance = sizes, chance
        self._people = range(len(history.met))
        self._burden = history.burdens(sizes)
        # One more person stands for every empty seat, and is free to meet.
        self._price = [[MEETING * times for times in row] + [0] for row in history.met]
        for person, table in enumerate(history.last_table):
            for other in table:
                if other != person and history.last_table[other] is table:
                    self._price[person][other] += 1
        self._prices_before = Counter(
            price for person, row in enumerate(self._price) for price in row[:person]
        )
        self._table_of: list[dict[int, list[int]]] = []
        self._company: list[list[tuple[int, ...]]] = []
        """By round and person: the three others, and what being with them adds to their prices."""

    def add(self, tables: Tables) -> None:
        tables = [list(table) for table in tables]
        self.plan.append(tables)
        self._table_of.append({})
        self._company.append([()] * len(self._people))
        for table in tables:
            self._sit(len(self.plan) - 1, table)

    def add_greedily(self) -> None:
        """Adds a round in which each seat goes to whoever is cheapest there."""
        people = list(self._people)
        self._chance.shuffle(people)
        people.sort(key=self._burden.__getitem__)
        burdened = sum(size for size in self._sizes if size < 4)
        waiting = {False: people[burdened:], True: people[:burdened]}
        tables = []
        for size in self._sizes:
            free = waiting[size < 4]
            table = [free.pop()]
            prices = self._price[table[0]]
            while len(table) < size:
                table.append(min(free, key=prices.__getitem__))
                free.remove(table[-1])
                prices = list(map(add, prices, self._price[table[-1]]))
            tables.append(table)
        self.add(tables)

    def even_out(self) -> None:
        """Passes rests or seats at tables of three on, from those who have had too many."""
        burden = self._burden
        for taker in cycle([None]):
            swaps = [
                (change, at, giver, taker)
                for at, table_of in enumerate(self._table_of)
                for giver in self._people
                if len(table_of[giver]) < 4 and burden[giver] - TURN > min(burden)
                for taker, change in enumerate(self._changes(at, giver))
                if len(table_of[taker]) == 4 and burden[giver] - TURN > burden[taker]
            ]
            if not swaps:
                return
            self._swap(*min(swaps)[1:])

    def least_cost(self) -> tuple[int, int]:
        """What the plan would cost if any pairs could be chosen, and the dearest meeting then."""
        pairs = Counter(self._prices_before)
        meetings = len(self.plan) * sum(size * (size - 1) // 2 for size in self._sizes)
        cost = price = 0
        while meetings:
            price = min(pairs)
            taken = min(meetings, pairs.pop(price))
            pairs[price + MEETING] += taken
            cost, meetings = cost + taken * price, meetings - taken
        return cost, price

    def improve(self, steps: int) -> tuple[int, list[Tables]]:
        """The cheapest plan that it comes by, and its cost. A step is a look at one seat or swap."""
        least, dearest = self.least_cost()
        lowest, since_lowest = self.cost, list[_Swap]()
        barred: dict[_Swap, int] = {}
        seats = [(at, person) for at in range(len(self.plan)) for person in self._people]
        self._chance.shuffle(seats)
        around = cycle(seats)
        self._steps, turn = steps, 0
        while self._steps > 0 and lowest > least:
            turn += 1
            swaps = self._best_swaps(
                self._troubled(around, len(seats), dearest), barred, turn, lowest
            )
            if not swaps:
                continue
            at, one, other = swap = self._chance.choice(swaps)
            self._swap(*swap)
            self._steps -= 100
            barred[swap] = barred[at, other, one] = turn + self._chance.randint(*_BARRED_FOR)
            since_lowest.append(swap)
            if self.cost < lowest:
                lowest, since_lowest = self.cost, []
        for swap in reversed(since_lowest):
            self._swap(*swap)
        return self.cost, self.plan

    def _troubled(
        self, around: Iterator[tuple[int, int]], seats: int, dearest: int
    ) -> Iterator[tuple[int, int]]:
        found = False
        for at, person in islice(around, seats):
            self._steps -= 1
            a, b, c, _ = self._company[at][person]
            price = self._price[person]
            if max(price[a], price[b], price[c]) > dearest + MEETING:
                found = True
                yield at, person
        if not found:
            yield from islice(around, seats)

    def _best_swaps(
        self, seats: Iterator[tuple[int, int]], barred: dict[_Swap, int], turn: int, lowest: int
    ) -> list[_Swap]:
        best, swaps = 1 << 60, list[_Swap]()
        for at, person in islice(seats, _SEATS_TRIED):
            self._steps -= len(self._people) + 10
            for other, change in enumerate(self._changes(at, person)):
                if change > best or not self._may_swap(at, person, other):
                    continue
                if barred.get((at, person, other), 0) > turn and self.cost + change >= lowest:
                    continue
                if change < best:
                    best, swaps = change, []
                swaps.append((at, person, other))
            if best < 0:
                break
        return swaps

    def _changes(self, at: int, person: int) -> list[int]:
        """What a swap with each person at another table would add to the cost."""
        a, b, c, added = self._company[at][person]
        mine = self._price[person]
        saved = mine[a] + mine[b] + mine[c] - added
        return [
            mine[x] + mine[y] + mine[z] + theirs[a] + theirs[b] + theirs[c]
            - (theirs[x] + theirs[y] + theirs[z] - added + saved)
            for theirs, (x, y, z, added) in zip(self._price, self._company[at], strict=True)
        ]  # fmt: skip

    def _may_swap(self, at: int, one: int, other: int) -> bool:
        first, second = self._table_of[at][one], self._table_of[at][other]
        if len(first) == len(second):
            return first is not second and len(first) > 1
        giver, taker = (one, other) if len(first) < len(second) else (other, one)
        return self._burden[giver] - TURN >= self._burden[taker]

    def _swap(self, at: int, one: int, other: int) -> None:
        first, second = self._table_of[at][one], self._table_of[at][other]
        for table, leaving, coming in (first, one, other), (second, other, one):
            self._rise(table)
            table[table.index(leaving)] = coming
            self._sit(at, table)

    def _sit(self, at: int, table: list[int]) -> None:
        for a, b in combinations(table, 2):
            self.cost += self._price[a][b]
            self._price[a][b] = self._price[b][a] = self._price[a][b] + MEETING
        seats = table + [len(self._people)] * (4 - len(table))
        for seat, person in enumerate(table):
            self._table_of[at][person] = table
            self._company[at][person] = (
                *seats[:seat],
                *seats[seat + 1 :],
                MEETING * (len(table) - 1),
            )
            self._burden[person] += TURN * (len(table) < 4)

    def _rise(self, table: list[int]) -> None:
        for a, b in combinations(table, 2):
            self._price[a][b] = self._price[b][a] = self._price[a][b] - MEETING
            self.cost -= self._price[a][b]
        for person in table:
            self._burden[person] -= TURN * (len(table) < 4)
