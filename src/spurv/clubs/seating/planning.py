"""Seats people for one round or for many."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain, combinations, islice
from random import Random

from spurv.clubs.seating.designs import without_repeats
from spurv.clubs.seating.draft import Draft
from spurv.clubs.seating.history import TURN, History
from spurv.clubs.seating.rounds import Round, Tables, check_once_each, check_size, table_sizes
from spurv.clubs.seating.search import Search, ideal_of
from spurv.clubs.seating.whist import meeting_thrice
from spurv.clubs.seating.winds import with_winds

_STEPS_A_ROUND = 400_000
_MOST_STEPS = 2_000_000
_ROUNDS_IN_SIGHT = 12


def next_round(
    present: Sequence[int], past: Sequence[Round], *, threes: bool = False, seed: int = 0
) -> Round:
    """Seats those who have come. `past` has the oldest first, and may have others in it."""
    return plan_rounds(present, 1, past, threes=threes, seed=seed)[0]


def plan_rounds(
    present: Sequence[int],
    rounds: int,
    past: Sequence[Round] = (),
    *,
    threes: bool = False,
    seed: int = 0,
) -> list[Round]:
    """Plans rounds together, which gives fewer repeats than one after another."""
    check_size(len(present), rounds)
    check_once_each(present)
    history, chance = History(present, past), Random(seed)
    sizes = table_sizes(len(present), threes)
    ideal = ideal_of(history, sizes, rounds)
    steps = min(200 * (len(present) * rounds) ** 2, _STEPS_A_ROUND * rounds, _MOST_STEPS)
    drafts = []
    for draft in _starts(history, sizes, rounds, chance):
        drafts.append(draft)
        Search(draft, ideal, chance).run(steps // 8)
        if draft.cost == ideal.cost:
            break
    best = min(drafts, key=lambda draft: draft.cost)
    Search(best, ideal, chance).run(steps - len(drafts) * (steps // 8))
    return with_winds(_fairest_first(best.rounds, history, sizes), present, history, chance)


def _starts(history: History, sizes: list[int], rounds: int, chance: Random) -> Iterator[Draft]:
    """Drafts to improve: a greedy one, and then some that begin with the rounds of a design."""
    for designed in chain([[]], _designed(sizes, rounds, chance)):
        draft = Draft(history, sizes)
        for tables in designed:
            draft.add(tables)
        while len(draft.rounds) < rounds:
            draft.add_greedily(chance)
        draft.share_burdens()
        yield draft


def _designed(sizes: list[int], rounds: int, chance: Random) -> Iterator[list[Tables]]:
    """Designs for about as many people. One that is too short is used again, or left to go on."""
    if rounds == 1:
        return
    players = sum(sizes)
    nearest = sorted({players - players % 4, players + -players % 4} - {0})
    designs = [without_repeats(count, rounds) for count in nearest]
    if 3 not in sizes and rounds >= players - 2:
        designs.append(meeting_thrice(players))
    for design in designs:
        if len(design) > 1:
            whole, part = divmod(rounds, len(design))
            yield _fitted(design, sizes, rounds, chance)
            if whole and part:
                yield _fitted(design, sizes, rounds - part, chance)


def _fitted(design: list[Tables], sizes: list[int], rounds: int, chance: Random) -> list[Tables]:
    """So many rounds of a design, with lots drawn for its people each time that it begins."""
    players, designed_for = sum(sizes), sum(map(len, design[0]))
    fitted: list[Tables] = []
    while len(fitted) < rounds:
        drawn = chance.sample(range(players), players)
        for tables in design[: rounds - len(fitted)]:
            kept = [[drawn[each] for each in table if each < players] for table in tables]
            queue = chain(*sorted(kept, key=len, reverse=True), drawn[designed_for:])
            fitted.append([list(islice(queue, size)) for size in sizes])
    return fitted


def _fairest_first(plan: list[Tables], history: History, sizes: list[int]) -> list[Tables]:
    """Puts off second rests and repeats, since an evening may end before its plan does."""
    burden, met = history.burdens(sizes), [list(row) for row in history.met]

    def unfairness(tables: Tables) -> tuple[int, int]:
        return (
            sum(burden[person] for table in tables if len(table) < 4 for person in table),
            sum(met[a][b] for table in tables for a, b in combinations(table, 2)),
        )

    waiting, ordered = list(plan), []
    while waiting:
        ordered.append(min(waiting[:_ROUNDS_IN_SIGHT], key=unfairness))
        waiting.remove(ordered[-1])
        for table in ordered[-1]:
            for person in table:
                burden[person] += TURN * (len(table) < 4)
                for other in table:
                    met[person][other] += 1
    return ordered
