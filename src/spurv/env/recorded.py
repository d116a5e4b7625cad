"""Recorded games as arrays to learn from, read a hand at a time."""

from __future__ import annotations

import io
import os
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from glob import iglob
from itertools import islice
from pathlib import Path
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spurv.analysis.progress import rules_of_a_hand
from spurv.env.arguments import read_count
from spurv.env.encoding import action_number, observe
from spurv.errors import Error
from spurv.files import LARGEST_FILE, json_object, opened, refusing_os_errors, stream_lines
from spurv.game import events
from spurv.game.actions import Action
from spurv.game.deals import first_deal
from spurv.game.game import Game
from spurv.game.hosting import next_deal, paced_game, resume_at
from spurv.game.result import Result
from spurv.game.view import View
from spurv.records.entries import RecordLine
from spurv.records.record import Record, transcript_of
from spurv.records.replay import LONGEST_HAND
from spurv.records.verify import play_again
from spurv.rules.rules import Rules, RulesLike, rules_or_default

Batch = dict[str, NDArray[Any]]
_Lines = Iterator[tuple[RecordLine, int]]
"""A record's entries, each with the number of its line."""

_NAMES_SHOWN: Final = 12
_MOST_LINES: Final = 4 * LONGEST_HAND
"""Of a hand, with its private events."""


class _Decision(NamedTuple):
    view: View
    action: Action
    result: Result
    hand: int


def decisions(
    records: object,
    rules: RulesLike = None,
    *,
    names: str | Iterable[str] | None = None,
    batch_size: int = 4096,
) -> Iterator[Batch]:
    """The decisions in records, as batches of arrays. `docs/training.md` describes them.

    `records` is a file, a folder, a `Record`, or an iterable of those. All must have the `rules`,
    or else those of the first. With `names`, only those players' decisions are given.
    """
    size = read_count(batch_size, sys.maxsize, "bad_batch_size")
    wanted = None if names is None else _read_names(names)
    found = _decisions(records, None if rules is None else rules_or_default(rules), wanted)
    return map(_batch, iter(lambda: list(islice(found, size)), []))


def _read_names(given: object) -> set[str]:
    names = list(_as_several(given))
    if not names or not all(isinstance(name, str) for name in names):
        raise Error("bad_names_wanted", value=given)
    return set(names)


def _as_several(given: object) -> Iterable[Any]:
    """A text or an open file is one thing, though it can be iterated."""
    several = isinstance(given, Iterable) and not isinstance(given, str | bytes | io.IOBase)
    return given if several else [given]  # type: ignore[return-value]


def _batch(rows: list[_Decision]) -> Batch:
    seen = [observe(row.view) for row in rows]
    return {
        "observation": np.stack([each["observation"] for each in seen]),
        "action_mask": np.stack([each["action_mask"] for each in seen]),
        "action": np.array([action_number(row.action) for row in rows], np.int64),
        "net": np.array([float(row.result.net[row.view.player]) for row in rows], np.float32),
        "won": np.array([row.result.winner == row.view.player for row in rows]),
        "player": np.array([row.view.player for row in rows], np.int64),
        "hand": np.array([row.hand for row in rows], np.int64),
    }


def _decisions(records: object, rules: Rules | None, names: set[str] | None) -> Iterator[_Decision]:
    expected = None if rules is None else rules_of_a_hand(rules)
    unmet, hand, number = set(names or ()), 0, 0
    met: set[str] = set()
    for number, source in enumerate(_sources(records), 1):
        place = f"<record {number}>" if isinstance(source, Record) else source
        try:
            with _opened(source) as (head, lines):
                found = rules_of_a_hand(head.rules)
                if found != (expected := expected or found):
                    raise Error("mixed_rules", found=found, expected=expected).at(line=1)
                unmet.difference_update(head.names)
                met.update(head.names if len(met) <= _NAMES_SHOWN else ())
                wanted = head.names if names is None else names
                players = {player for player, name in enumerate(head.names) if name in wanted}
                for moves, result in _hands(head.rules, lines, players):
                    if result is None:
                        warnings.warn(f"{place}: an unfinished hand is left out", stacklevel=1)
                    else:
                        yield from (_Decision(*move, result, hand) for move in moves)
                        hand += 1
        except Error as error:
            raise error.at(file=place) from None
    if not number:
        raise Error("no_records_given")
    if unmet:
        raise Error("nobody_named", name=min(unmet), names=tuple(sorted(met)))


def _sources(records: object) -> Iterator[Record | Path]:
    for each in _as_several(records):
        if isinstance(each, Record):
            yield each
        elif isinstance(each, str | os.PathLike):
            yield from _files_in(Path(each)) if os.path.isdir(each) else [Path(each)]
        else:
            raise Error("not_records", given=type(each).__name__)


def _files_in(folder: Path) -> Iterator[Path]:
    with refusing_os_errors(folder):
        names = sorted(iglob("**/*.jsonl", root_dir=folder, recursive=True))
    if not names:
        raise Error("no_records").at(file=folder)
    return (folder / name for name in names)


@contextmanager
def _opened(source: Record | Path) -> Iterator[tuple[Record, _Lines]]:
    """A record that has at least its first line, and the lines after that."""
    if isinstance(source, Record):
        yield source, transcript_of(source).numbered()
        return
    with opened(source, LARGEST_FILE) as file, refusing_os_errors(source):
        lines = stream_lines(file)
        yield Record.parse(next(lines, (1, ""))[1]), _entries(lines)


def _entries(lines: Iterator[tuple[int, str]]) -> _Lines:
    for number, line in lines:
        try:
            yield json_object(line), number
        except Error as error:
            unfinished = error.code == "bad_json" and not line.rstrip().endswith("}")
            if not unfinished or next(lines, None):  # a file may end in the middle of a line
                raise error.at(line=number) from None


def _hands(
    rules: Rules, lines: _Lines, players: set[int]
) -> Iterator[tuple[list[tuple[View, Action]], Result | None]]:
    """Plays each hand again, and gives the players' decisions in it and its result."""
    deal = first_deal(rules)
    while hand := list(islice(_to_the_hands_end(lines), _MOST_LINES)):
        game = paced_game(rules)
        resume_at(game, deal)
        moves = _moves(game, hand, players)
        yield moves, game.result if hand[-1][0].get("event") == events.END else None
        deal = next_deal(game)


def _to_the_hands_end(lines: _Lines) -> _Lines:
    for entry, number in lines:
        yield entry, number
        if entry.get("event") == events.END:
            return


def _moves(
    game: Game, hand: list[tuple[RecordLine, int]], players: set[int]
) -> list[tuple[View, Action]]:
    moves = []

    def watch(game: Game, player: int, action: Action) -> None:
        if player in players and player in game.to_act:  # nobody is asked to draw out of turn
            moves.append((game.view(player), action))

    play_again(game, [entry for entry, _ in hand], [number for _, number in hand], watch)
    return moves
