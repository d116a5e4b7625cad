"""Many hands at once, as NumPy arrays."""

from __future__ import annotations

from contextlib import suppress
from typing import Any, Final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from spurv.errors import Error
from spurv.rules.rules import Rules, RulesLike, rules_or_default
from spurv.shapes import tables
from spurv.shapes.plain_forms import Pairs, Singles
from spurv.shapes.shanten import shanten as shanten_of_hand
from spurv.shapes.winning import shapes_of
from spurv.tiles.counts import counts_of
from spurv.tiles.hand import HAND_SIZE, Hand
from spurv.tiles.kinds import FIRST_BONUS, PLAYING, kinds_in
from spurv.tiles.notation import NAMES

__all__ = ["shanten"]

_Bytes = NDArray[np.uint8]

_CHUNK: Final = 30_000
"""So many hands are worked on at a time, which bounds the memory that it takes."""
_SUIT_ROW: Final = np.frombuffer(tables.SUIT_ROW, np.uint8)
_HONOUR_ROW: Final = np.frombuffer(tables.HONOUR_ROW, np.uint8)
_MERGED: Final = np.frombuffer(tables.MERGED, np.uint8)
_LACKING: Final = np.frombuffer(tables.LACKING, np.uint8).reshape(-1, tables.ROW_LENGTH)


def shanten(counts: ArrayLike, rules: RulesLike = None) -> NDArray[np.int8]:
    """`spurv.shanten` of each row of an integer array of shape (n, 34).

    A row counts 13 or 14 concealed tiles by kind, in the order m, p, s, z. A refusal names the
    first impossible row by its index.
    """
    book, hands = rules_or_default(rules), _array(counts)
    answers = np.empty(len(hands), np.int8)
    for first in range(0, len(hands), _CHUNK):
        rows = slice(first, first + _CHUNK)
        answers[rows] = _shanten(_by_kind(hands[rows], first), book)
    return answers


def _array(counts: ArrayLike) -> NDArray[Any]:
    try:
        hands = np.asarray(counts)
    except (ValueError, TypeError):
        raise _ragged(counts) from None
    if hands.ndim != 2 or hands.shape[1] != FIRST_BONUS:
        raise Error("batch_shape", shape=str(hands.shape))
    if hands.dtype.kind not in "iu" and len(hands):
        raise Error("batch_type", type=hands.dtype)
    return hands


def _ragged(counts: object) -> Error:
    for row, hand in enumerate(counts if isinstance(counts, list | tuple) else ()):
        with suppress(ValueError, TypeError):
            if np.shape(hand) == (FIRST_BONUS,):
                continue
        return Error("batch_row").at(row=row)
    return Error("batch_row")


def _by_kind(hands: NDArray[Any], first: int) -> _Bytes:
    """The checked counts with a line for each kind, since NumPy is quickest along long lines."""
    if hands.view(hands.dtype.str.replace("i", "u")).max() <= 4:  # negative ones read as huge
        held = hands.astype(np.uint8, copy=False).T.copy()
        sizes = _total(held)
        if sizes.min() >= HAND_SIZE and sizes.max() <= HAND_SIZE + 1:
            return held
    impossible, sizes = ((hands < 0) | (hands > 4)).any(axis=1), hands.sum(axis=1)
    row = int(np.argmax(impossible | (sizes < HAND_SIZE) | (sizes > HAND_SIZE + 1)))
    raise _fault(hands[row].tolist()).at(row=first + row)


def _fault(hand: list[int]) -> Error:
    for kind, count in enumerate(hand):
        if not 0 <= count <= 4:
            return Error("batch_copies", count=count, tile=NAMES[kind])
    return Error("batch_size", count=sum(hand))


def _shanten(held: _Bytes, rules: Rules) -> NDArray[np.int8]:
    shapes = shapes_of(rules)
    if not shapes.plain:  # a limit on chows, or a special hand that needs a search
        return np.array([_one(held[:, row], rules) for row in range(held.shape[1])], np.int8)
    lacking = _sets_distance(held, rules.sets_to_win)
    if shapes.pairs is not None:
        lacking = np.minimum(lacking, _pairs_distance(held, shapes.pairs))
    if shapes.singles is not None:
        lacking = np.minimum(lacking, _singles_distance(held, shapes.singles))
    answers = lacking.view(np.int8) - np.int8(1)
    # Where three sets win, 13 tiles can hold them already and must still wait for a tile.
    for row in np.flatnonzero((lacking == 0) & (_total(held) == HAND_SIZE)):
        answers[row] = _one(held[:, row], rules)
    return answers


def _one(copies: _Bytes, rules: Rules) -> int:
    kinds = np.repeat(np.arange(FIRST_BONUS), copies).tolist()
    return shanten_of_hand(Hand(counts_of(kinds), (), 0), rules)


# These three ask the same tables and questions as `shapes.distance`, of all hands at once.


def _sets_distance(held: _Bytes, sets: int) -> _Bytes:
    keys = _keys(held)
    (m, p, s), z = _SUIT_ROW.take(keys[:3]), _HONOUR_ROW.take(keys[3])
    return _LACKING[:, tables.WITH_PAIR + sets].take(_merged(_merged(m, p), _merged(s, z)))


def _pairs_distance(held: _Bytes, form: Pairs) -> _Bytes:
    held = held if form.kinds == PLAYING else held[kinds_in(form.kinds)]
    pairs = _total(held >= 2 if form.different else held >> 1)
    unpaired = _total(held == 1 if form.different else held & 1)
    return np.asarray(14 - 2 * pairs - np.minimum(7 - pairs, unpaired), np.uint8)


def _singles_distance(held: _Bytes, form: Singles) -> _Bytes:
    wanted = held[kinds_in(form.kinds)]
    return np.asarray(14 - _total(wanted > 0) - (wanted.max(axis=0) > 1), np.uint8)


def _keys(held: _Bytes) -> NDArray[np.int32]:
    """Each suit's counts read in base 5. Three digits fit in a byte, so those are read first."""
    threes = held[::3].copy()
    threes[:-1] += 5 * (held[1::3] + 5 * held[2::3])
    keys = threes[2::3].astype(np.int32)
    for lower in threes[1::3], threes[::3]:
        keys *= 125
        keys += lower
    return keys


def _merged(one: _Bytes, other: _Bytes) -> _Bytes:
    return _MERGED.take(256 * one.astype(np.uint16) + other)


def _total(lines: NDArray[Any]) -> _Bytes:
    return np.asarray(lines.view(np.uint8).sum(axis=0, dtype=np.uint8))
