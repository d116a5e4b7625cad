"""A terminal game with its file, which grows after every step."""

from __future__ import annotations

import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from random import Random

from platformdirs import user_data_path

from spurv import bots
from spurv.errors import Error
from spurv.files import refusing_os_errors
from spurv.game.dice import Seating, draw_seats
from spurv.game.game import Game
from spurv.records.record import Record
from spurv.rules.rules import Rules
from spurv.text.words import Words

HUMAN = "human"
_RECENT_GAMES = 10


class SavedGame:
    """`seats` names each player's bot, and is kept in the record so that the game can go on."""

    def __init__(self, game: Game, record: Record, path: Path, seats: Sequence[str]) -> None:
        self.game, self.record, self.path = game, record, path
        self.me = seats.index(HUMAN)
        self.seating: Seating | None = None
        seed = record._extras.get("seed")
        self.bots = {
            player: bots.load(name, None if seed is None else 4 * seed + player)
            for player, name in enumerate(seats)
            if name != HUMAN
        }
        record.add(game)
        with refusing_os_errors(path, "unwritable_file"):
            path.parent.mkdir(parents=True, exist_ok=True)
        record.save(path)

    def save(self) -> None:
        lines = self.record.add(self.game)
        with refusing_os_errors(self.path, "unwritable_file"), self.path.open("ab") as file:
            file.write(lines.encode())


def start(
    rules: Rules, opponents: Sequence[str], seed: int | None, path: Path | None, words: Words
) -> SavedGame:
    if path is not None and path.is_file() and path.stat().st_size:
        raise Error("file_exists").at(file=path)
    if len(opponents) not in (1, rules.players - 1):
        raise Error("bots_for_seats", count=len(opponents), players=rules.players - 1)
    people = [HUMAN, *(opponents[at % len(opponents)] for at in range(rules.players - 1))]
    labels = [words("names.you")]
    labels += [f"{_label(bot, words)} {number}" for number, bot in enumerate(people[1:], 1)]
    seating = draw_seats(rules, Random(seed))
    seats = [people[person] for person in seating.people]
    if HUMAN in opponents:
        raise Error("unknown_bot", name=HUMAN, bots=bots.NAMES)

    record = Record(rules, [labels[person] for person in seating.people])
    record._extras = {"seats": seats} if seed is None else {"seats": seats, "seed": seed}
    saved = SavedGame(Game(rules, seed), record, path or _new_path(), seats)
    saved.seating = seating
    return saved


def resume(record: Record, path: Path, trusted: Sequence[str]) -> SavedGame:
    """A file may name only built-in bots and the `trusted` ones: loading a bot runs its code."""
    try:
        seats, seed = record._extras.get("seats"), record._extras.get("seed", 0)
        whole = isinstance(seats, list) and len(seats) == record.rules.players
        if not (
            whole and isinstance(seats, list) and seats.count(HUMAN) == 1 and type(seed) is int
        ):
            raise Error("not_resumable")
        for name in seats:
            if name not in (HUMAN, *bots.NAMES, *trusted):
                raise Error("untrusted_bot", name=name)
        return SavedGame(record.verify(), record, path, seats)
    except Error as error:
        raise error.at(file=path) from None


def latest_unfinished() -> Path | None:
    with suppress(OSError):
        paths = sorted(_folder().glob("*.jsonl"), key=lambda path: -path.stat().st_mtime)
        for path in paths[:_RECENT_GAMES]:
            with suppress(Error):
                if not Record.load(path).verify().over:
                    return path
    return None


def _label(bot: str, words: Words) -> str:
    return words(f"names.bot.{bot}") if bot in bots.NAMES else bot.rpartition(":")[2]


def _folder() -> Path:
    return user_data_path("spurv", appauthor=False) / "games"


def _new_path() -> Path:
    stamp = time.strftime("%Y-%m-%d-%H%M%S")
    path = _folder() / f"{stamp}.jsonl"
    while path.exists():
        path = path.with_stem(f"{path.stem}b")
    return path
