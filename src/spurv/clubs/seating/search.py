"""Makes a draft cheaper by swapping people within rounds: a tabu search."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle, islice, product
from random import Random
from typing import NamedTuple

from spurv.clubs.seating.draft import Draft
from spurv.clubs.seating.history import MEETING, History

_SEATS_WEIGHED = 32
_BARRED_FOR = 3, 12
_STEPS_A_SEAT = 3
_STEPS_A_SWAP = 100

_Swap = tuple[int, int, int]  # a round, and two people


class Ideal(NamedTuple):
    """What a plan would cost if its meetings could be any, and the price of the dearest."""

    cost: int
    dearest: int


def ideal_of(history: History, sizes: Sequence[int], rounds: int) -> Ideal:
    pairs = Counter(price for person, row in enumerate(history.prices) for price in row[:person])
    meetings = rounds * sum(size * (size - 1) // 2 for size in sizes)
    cost = price = 0
    while meetings:
        price = min(pairs)
        taken = min(meetings, pairs.pop(price))
        pairs[price + MEETING] += taken
        cost, meetings = cost + taken * price, meetings - taken
    return Ideal(cost, price)


class Search:
    """Takes the best swap even if it is for the worse, and then may not undo it for a while."""

    def __init__(self, draft: Draft, ideal: Ideal, chance: Random) -> None:
        self._draft, self._ideal, self._chance = draft, ideal, chance
        self._seats = list(product(range(len(draft.rounds)), draft.people))
        chance.shuffle(self._seats)
        self._going_round = cycle(self._seats)
        self._barred_until: dict[_Swap, int] = {}
        self._lowest, self._turn, self._steps = draft.cost, 0, 0

    def run(self, steps: int) -> None:
        """Leaves the draft at its cheapest. A step is as much work as pricing one swap."""
        draft, since_lowest, self._steps = self._draft, list[_Swap](), steps
        while self._steps > 0 and self._lowest > self._ideal.cost:
            self._turn += 1
            if swaps := self._best_swaps():
                at, one, other = swap = self._chance.choice(swaps)
                draft.swap(*swap)
                self._steps -= _STEPS_A_SWAP
                until = self._turn + self._chance.randint(*_BARRED_FOR)
                self._barred_until[swap] = self._barred_until[at, other, one] = until
                since_lowest.append(swap)
                if draft.cost <= self._lowest:
                    self._lowest, since_lowest = draft.cost, []
        for swap in reversed(since_lowest):
            draft.swap(*swap)

    def _best_swaps(self) -> list[_Swap]:
        draft, best, swaps = self._draft, 1 << 60, list[_Swap]()
        for at, person in islice(self._seats_to_mend(), _SEATS_WEIGHED):
            self._steps -= len(draft.people) + 10
            for other, change in enumerate(draft.changes(at, person)):
                if change > best or not draft.may_swap(at, person, other):
                    continue
                barred = self._barred_until.get((at, person, other), 0) > self._turn
                if barred and draft.cost + change >= self._lowest:
                    continue
                if change < best:
                    best, swaps = change, []
                swaps.append((at, person, other))
            if best < 0:
                break
        return swaps

    def _seats_to_mend(self) -> Iterator[tuple[int, int]]:
        """Those with a meeting dearer than the ideal's, or any if there are none."""
        found = False
        for seat in islice(self._going_round, len(self._seats)):
            self._steps -= _STEPS_A_SEAT
            if self._draft.dearest_meeting(*seat) > self._ideal.dearest:
                found = True
                yield seat
        if not found:
            yield from islice(self._going_round, len(self._seats))
