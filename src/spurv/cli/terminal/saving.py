"""A terminal game with its file, which grows after every step."""

from __future__ import annotations

import os
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from random import Random

from platformdirs import user_data_path

from spurv import bots
from spurv.errors import Error
from spurv.files import refusing_os_errors, write_whole
from spurv.game.dice import Seating, draw_seats
from spurv.game.game import Game
from spurv.records.record import Record, transcript_of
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
        self._seats = seats
        self._seed = seed = transcript_of(record).extras.get("seed")
        self._bots = {
            player: bots.load(name, None if seed is None else 4 * seed + player)
            for player, name in enumerate(seats)
            if name != HUMAN
        }
        record.add(game)
        with refusing_os_errors(path, "unwritable_file"):
            path.parent.mkdir(parents=True, exist_ok=True)
        self._write_all()

    def bot(self, player: int) -> bots.Bot:
        """A built-in bot is seeded anew for each decision, so that resuming changes nothing."""
        name, game = self._seats[player], self.game
        if self._seed is None or name not in bots.NAMES:
            return self._bots[player]
        return bots.load(name, f"{self._seed}/{game.view(None).hand_number}/{len(game.events)}")

    def save(self) -> None:
        lines = self.record.add(self.game).encode()
        with refusing_os_errors(self.path, "unwritable_file"):
            if not self.path.exists():
                self._write_all()
                return
            if self.path.is_file() and self.path.stat().st_size != self._size:
                raise Error("saved_game_changed").at(file=self.path)
            with self.path.open("ab") as file:
                self._size += file.write(lines)

    def _write_all(self) -> None:
        text = str(self.record).encode()
        write_whole(self.path, text)
        self._size = len(text)


def start(
    rules: Rules, opponents: Sequence[str], seed: int | None, path: Path | None, words: Words
) -> SavedGame:
    if path is not None and os.path.isfile(path) and os.path.getsize(path):
        raise Error("file_exists").at(file=path)
    if len(opponents) not in (1, rules.players - 1):
        raise Error("bots_for_seats", count=len(opponents), players=rules.players - 1)
    if HUMAN in opponents:
        raise Error("unknown_bot", name=HUMAN, bots=bots.NAMES)
    people = [HUMAN, *(opponents[at % len(opponents)] for at in range(rules.players - 1))]
    labels = [words("commands.play.player")]
    labels += [f"{_label(bot, words)} {number}" for number, bot in enumerate(people[1:], 1)]
    seating = draw_seats(rules, Random(seed))
    me = seating.people.index(0)
    order = [(player - me) % rules.players for player in range(rules.players)]  # bot 1 follows me
    seats = [people[at] for at in order]

    record = Record(rules, [labels[at] for at in order])
    transcript_of(record).extras = {"seats": seats} | ({} if seed is None else {"seed": seed})
    saved = SavedGame(Game(rules, seed), record, path or _new_path(), seats)
    saved.seating = seating
    return saved


def resume(record: Record, path: Path, trusted: Sequence[str]) -> SavedGame:
    """A file may name only built-in bots and the `trusted` ones: loading a bot runs its code."""
    try:
        extras = transcript_of(record).extras
        seats, seed = extras.get("seats"), extras.get("seed", 0)
        if not isinstance(seats, list) or len(seats) != record.rules.players:
            raise Error("not_resumable")
        if seats.count(HUMAN) != 1 or type(seed) is not int:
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
