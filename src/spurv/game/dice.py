"""The dice: the draw for seats, and where the wall is broken."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from spurv.errors import Error, as_text
from spurv.rules.rules import Rules

Throw = tuple[int, int]
Dice = tuple[Throw, ...]


class Seating(NamedTuple):
    """The draw for seats among people numbered by their chairs, counter-clockwise."""

    people: tuple[int, ...]
    """Who became player 0 (the first East), player 1, and so on."""
    throws: tuple[tuple[Throw | None, ...], ...]
    """Each round of throws, by person; None for one who is out. Empty if discs were drawn."""
    dice: Dice | None
    """The dice of the first deal, where East's winning throw serves (N3)."""


class Break(NamedTuple):
    """A stack of the wall: its side (a wind, 0-3), and its number from that side's right end."""

    side: int
    stack: int


def throw(chance: Random) -> Throw:
    return chance.randint(1, 6), chance.randint(1, 6)


def draw_seats(rules: Rules, chance: Random) -> Seating:
    """Wind discs move the people (C2); with dice they keep their chairs (N2)."""
    people = list(range(rules.players))
    if rules.seating == "discs":
        chance.shuffle(people)
        return Seating(tuple(people), (), None)

    rounds: list[tuple[Throw | None, ...]] = []
    leaders = dict.fromkeys(people, (0, 0))
    while len(leaders) > 1:
        throws = {person: throw(chance) for person in leaders}
        rounds.append(tuple([throws.get(person) for person in people]))
        highest = max([sum(dice) for dice in throws.values()])
        leaders = {person: dice for person, dice in throws.items() if sum(dice) == highest}
    east, winning = leaders.popitem()
    first_dice = (winning,) if throws_wanted(rules) == 1 else None
    return Seating(tuple(people[east:] + people[:east]), tuple(rounds), first_dice)


def throws_wanted(rules: Rules) -> int:
    return 2 if rules.wall_break == "two_throws" else 1


def stacks_a_side(rules: Rules) -> int:
    return 18 if rules.bonus_tiles else 17


def break_in_wall(dice: Dice, rules: Rules) -> Break:
    """The stack that is lifted out after two throws (C4), or dealt first after one (N3)."""
    side = (sum(dice[0]) - 1) % 4 if len(dice) == 2 else 0
    sides_on, stack = divmod(sum([sum(each) for each in dice]) - 1, stacks_a_side(rules))
    return Break((side - sides_on) % 4, stack + 1)  # the side to the left is the wind before


def read_dice(given: Any, rules: Rules) -> Dice:
    """Dice given as pairs of faces, as all the faces in a row, or as each throw's sum."""
    wanted = throws_wanted(rules)
    try:
        items = list(islice(given, 5)) if isinstance(given, Iterable) else [given]
        if all(isinstance(item, Iterable) for item in items):
            throws = [[operator.index(face) for face in islice(item, 3)] for item in items]
        elif len(items) == wanted:
            throws = [[total // 2, (total + 1) // 2] for total in map(operator.index, items)]
        else:
            faces = [operator.index(face) for face in items]
            throws = [faces[at : at + 2] for at in range(0, len(faces), 2)]
    except TypeError:
        throws = []
    if len(throws) != wanted or any(len(t) != 2 or min(t) < 1 or max(t) > 6 for t in throws):
        raise Error("bad_dice", dice=as_text(given), example=str([(3, 5), (1, 2)][:wanted]))
    return tuple([(first, second) for first, second in throws])
