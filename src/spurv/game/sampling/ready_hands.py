"""Draws a ready hand from given tiles, each about as often as a shuffle would deal it.

A shuffle deals one ready hand in ten thousand, which is too few to wait for. So the hand is put
together from groups, and then kept with a chance that undoes the bias of making it that way.
"""

from __future__ import annotations

from bisect import bisect_right
from random import Random
from typing import Final, final

from spurv.rules.rules import Rules
from spurv.shapes.distance import sets_wanted
from spurv.shapes.forms import Form
from spurv.shapes.groupings import winning_groupings
from spurv.shapes.shanten import wait_mask
from spurv.shapes.winning import shapes_of
from spurv.tiles.counts import Counts, counts_of
from spurv.tiles.hand import HAND_SIZE
from spurv.tiles.kinds import CHOW_STARTS, FIRST_BONUS, NO_TILE, PLAYING, has, kinds_in
from spurv.tiles.meld import Meld

_TRIES: Final = 3000

_SINGLES: Final = [bytes([kind]) for kind in range(FIRST_BONUS)]
_PAIRS: Final = [single * 2 for single in _SINGLES]
_PUNGS: Final = [single * 3 for single in _SINGLES]
_CHOWS: Final = [bytes([first, first + 1, first + 2]) for first in kinds_in(CHOW_STARTS)]
_SETS: Final = _PUNGS + _CHOWS


def _one_short(groups: list[bytes]) -> dict[int, list[bytes]]:
    """The groups that lack a tile, by its kind. All of them are at `NO_TILE`."""
    lacking: dict[int, list[bytes]] = {kind: [] for kind in range(NO_TILE, FIRST_BONUS)}
    for group in groups:
        for kind in sorted(set(group)):
            rest = group.replace(bytes([kind]), b"", 1)
            lacking[kind].append(rest)
            lacking[NO_TILE].append(rest)
    return lacking


_SHORT_PAIRS: Final = _one_short(_PAIRS)
_SHORT_SETS: Final = _one_short(_SETS)
_SHORT_PUNGS: Final = _one_short(_PUNGS)
_SHORT_CHOWS: Final = _one_short(_CHOWS)


def _ways(kinds: bytes, copies: list[int]) -> int:
    """In how many ways these tiles, given in order, can be picked from so many of each kind."""
    ways, alike, previous = 1, 0, NO_TILE
    for kind in kinds:
        alike = alike + 1 if kind == previous else 1
        ways = ways * (copies[kind] - alike + 1) // alike
        previous = kind
    return ways


@final
class _Lottery:
    """Picks a group, each as often as there are ways to make it."""

    def __init__(self, groups: list[bytes], copies: list[int]) -> None:
        self.total = 0
        self._groups: Final = groups
        self._ends: Final[list[int]] = []
        for group in groups:
            self.total += _ways(group, copies)
            self._ends.append(self.total)

    def pick(self, chance: Random) -> bytes:
        return self._groups[bisect_right(self._ends, int(chance.random() * self.total))]


def _shapes(
    copies: list[int], melds: tuple[Meld, ...], wait: int, rules: Rules
) -> list[list[_Lottery]]:
    """The forms of a ready hand, as a lottery for each group."""
    pairs, single = _Lottery(_PAIRS, copies), _Lottery(_SHORT_PAIRS[wait], copies)
    wanted, winning = sets_wanted(len(melds), rules), shapes_of(rules)
    left_over = HAND_SIZE - 1 - 3 * (len(melds) + wanted)  # where three sets win
    spare = [_Lottery(_SINGLES, copies)] * left_over if left_over else []
    shapes: list[list[_Lottery]] = []
    if winning.chows_left(melds) >= wanted:
        sets = _Lottery(_SETS, copies)
        shapes.append([single] + [sets] * wanted + spare)
        if wanted:
            shapes.append(
                [_Lottery(_SHORT_SETS[wait], copies), pairs] + [sets] * (wanted - 1) + spare
            )
    else:
        pung, chow = _Lottery(_PUNGS, copies), _Lottery(_CHOWS, copies)
        for count in range(winning.chows_left(melds) + 1):
            chows, pungs = [chow] * count, [pung] * (wanted - count)
            shapes.append([single, *chows, *pungs, *spare])
            shapes.append([_Lottery(_SHORT_PUNGS[wait], copies), pairs, *chows, *pungs[1:], *spare])
            if chows:
                shapes.append(
                    [_Lottery(_SHORT_CHOWS[wait], copies), pairs, *chows[1:], *pungs, *spare]
                )
    for entry in winning.unusual:
        for form in entry.forms(melds):
            if not form.lacks_kongs and (wait == NO_TILE or has(form.kinds, wait)):
                shapes += _special_shapes(form, copies, wait)
    return shapes


def _special_shapes(form: Form, copies: list[int], wait: int) -> list[list[_Lottery]]:
    """One for each part of a special hand that the missing tile can belong to."""
    parts = [[bytes(option.kinds()) for option in choice.options] for choice in form.choices]
    wanted = form.wanted
    # A spare tile that repeats a fixed one makes no ready hand that the fixed ones do not make.
    spare = [it.size == 1 and not it.kinds & ~form.fixed.ones for it in form.choices]
    if form.fixed.size:
        parts, wanted, spare = [[bytes(form.fixed.kinds())], *parts], [1, *wanted], [False, *spare]
    whole = [_Lottery(groups, copies) for groups in parts]
    shapes = []
    for short, groups in enumerate(parts):
        if wanted[short] and not spare[short]:
            shape = [_Lottery(_one_short(groups)[wait], copies)]
            for at, lottery in enumerate(whole):
                shape += [lottery] * (wanted[at] - 1 if at == short else wanted[at])
            shapes.append(shape)
    return shapes


def _weight(shape: list[_Lottery]) -> float:
    """The ways to pick its groups, in which the order of like ones makes no difference."""
    weight = 1.0
    for at, lottery in enumerate(shape):
        weight *= lottery.total / shape[: at + 1].count(lottery)
    return weight


def _pick(shape: list[_Lottery], copies: list[int], chance: Random) -> tuple[bytes, float]:
    """A hand, and the share of such picks to keep: its groups compete for the same tiles."""
    groups: list[bytes] = []
    share, first_alike = 1.0, 0
    for at, lottery in enumerate(shape):
        if lottery is not shape[first_alike]:
            first_alike = at
        group = lottery.pick(chance)
        groups.append(group)
        share *= groups[first_alike:].count(group) / _ways(group, copies)
    hand = bytes(sorted(b"".join(groups)))
    return hand, share * _ways(hand, copies)


def _readings(counts: Counts, melds: tuple[Meld, ...], waits: int, rules: Rules) -> int:
    """How many picks make this same hand: one for each group that a wait could complete."""
    readings = 0
    for kind in kinds_in(waits):
        groupings = winning_groupings(counts.plus(kind), melds, kind, rules)
        uses = [len({group for group in each if has(group._mask, kind)}) for each in groupings]
        readings += max(1, sum(uses))  # a special hand has no grouping
    return readings


def ready_hand(
    tiles: list[int],
    melds: tuple[Meld, ...],
    holding: list[int],
    wait: int,
    rules: Rules,
    chance: Random,
) -> list[int] | None:
    """Those of `tiles` that make a ready hand with `holding` and `melds`, or None if none is found.

    Unless `wait` is `NO_TILE`, the hand waits for that kind.
    """
    copies = [0] * FIRST_BONUS
    for kind in tiles + holding:
        copies[kind] += 1
    shapes = _shapes(copies, melds, wait, rules)
    ends: list[float] = []
    for shape in shapes:
        ends.append(_weight(shape) + (ends[-1] if ends else 0.0))
    for _ in range(_TRIES if ends and ends[-1] else 0):
        hand, share = _pick(shapes[bisect_right(ends, chance.random() * ends[-1])], copies, chance)
        luck: float = chance.random()
        if luck >= share or any([hand.count(kind) < holding.count(kind) for kind in holding]):
            continue
        kinds = list(hand)
        counts = counts_of(kinds)
        waits = wait_mask(counts, melds, rules) & (PLAYING if wait == NO_TILE else 1 << wait)
        if waits and luck * _readings(counts, melds, waits, rules) < share:
            for kind in holding:
                kinds.remove(kind)
            return kinds
    return None
