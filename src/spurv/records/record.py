"""A game's record: versioned JSON Lines."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from typing import Final

from spurv.errors import Error
from spurv.files import FilePath, decode, json_object, read_bytes, write_whole
from spurv.game import events
from spurv.game.events import Event
from spurv.game.game import Game, can_proceed, proceed, seed_text
from spurv.game.result import Result
from spurv.game.view import View
from spurv.records.entries import RecordLine, entry_of, event_of, field, items, writable
from spurv.records.replay import Replay
from spurv.records.verify import play_again
from spurv.rules.rules import Rules, rules_or_default

FORMAT: Final = "spurv-record"
VERSION: Final = 1
LARGEST_RECORD: Final = 50_000_000


class Record:
    """The rules, the players' names, and every event of a game, the private ones too."""

    def __init__(
        self, rules: Rules | str | None = None, names: Sequence[str] | None = None
    ) -> None:
        self.rules: Final = rules_or_default(rules)
        numbered = [f"Player {player}" for player in range(self.rules.players)]
        self.names: Final = tuple(numbered if names is None else map(writable, map(str, names)))
        if len(self.names) != self.rules.players:
            raise Error("bad_field", field="names")
        self.cut_off: int | None = None
        """The number of the last line, if the file ended in the middle of it."""
        self._extras: RecordLine = {}
        """What a front end keeps in the first line in order to resume."""
        self._entries: list[RecordLine] = []
        self._numbers: list[int] = []
        self._hands = 0
        self._in_last_hand = 0

    @staticmethod
    def load(path: FilePath) -> Record:
        data = read_bytes(path, LARGEST_RECORD)
        try:
            return Record.parse(decode(data))
        except Error as error:
            raise error.at(file=path) from None

    @staticmethod
    def parse(text: str) -> Record:
        """Reads a record's text. Its events are only checked to be well-formed: see `verify`."""
        if not isinstance(text, str):
            raise Error("not_a_record")
        if len(text) > LARGEST_RECORD:
            raise Error("file_too_large", limit=LARGEST_RECORD)
        record: Record | None = None
        for number, line, end in _lines(text):
            try:
                if record is None:
                    record = _from_header(line)
                else:
                    entry = json_object(line)
                    event_of(entry, record.rules)
                    record._append(entry, number)
            except Error as error:
                if record is None or error.code != "bad_json" or not _is_cut(line, text[end:]):
                    raise error.at(line=number) from None
                record.cut_off = number
        if record is None:
            raise Error("not_a_record").at(line=1)
        return record

    def add(self, game: Game) -> str:
        """Takes in the game's new events, and returns their lines. Call it before each deal."""
        play = game._play
        if play is None:
            return ""
        if game.rules != self.rules:
            raise Error("other_rules")
        if not any(event.type == events.WALL for event in play.log[:2]):
            raise Error("sampled_hand")
        known = self._in_last_hand if play.deal.number == self._hands else 0
        unended = bool(self._entries) and self._entries[-1]["event"] != events.END
        if play.deal.number != self._hands and (play.deal.number != self._hands + 1 or unended):
            raise Error("hand_not_recorded", hand=self._hands + (0 if unended else 1))
        added = [entry_of(event, play.deal) for event in play.log[known:]]
        for entry in added:
            self._append(entry, self._numbers[-1] + 1 if self._numbers else 2)
        return "".join(map(line_of, added))

    def _append(self, entry: RecordLine, number: int) -> None:
        self._entries.append(entry)
        self._numbers.append(number)
        if entry["event"] == events.DEAL:
            self._hands, self._in_last_hand = self._hands + 1, 0
        self._in_last_hand += 1

    def save(self, path: FilePath) -> None:
        write_whole(path, str(self).encode())

    def __str__(self) -> str:
        header = {"format": FORMAT, "version": VERSION, "names": self.names, **self._extras}
        return "".join(map(line_of, [header | {"rules": self.rules.to_json()}, *self._entries]))

    @property
    def results(self) -> tuple[Result, ...]:
        """Of each finished hand, as recorded."""
        ends = [event_of(e, self.rules) for e in self._entries if e["event"] == events.END]
        return tuple(event.result for event in ends if event.result is not None)

    def steps(self) -> Iterator[tuple[Event, tuple[View, ...]]]:
        """Each event, with every player's view after it. Nothing is scored again."""
        replay = Replay(self.rules)
        for entry, number in zip(self._entries, self._numbers, strict=True):
            event = event_of(entry, self.rules)
            try:
                replay.follow(event)
            except Error as error:
                raise error.at(line=number) from None
            yield event, tuple(replay.view(player) for player in range(self.rules.players))

    def verify(self) -> Game:
        """Plays the game again and returns it, ready to go on. Refuses a line that differs."""
        game = Game(self.rules, self._extras.get("seed"))
        _set_pace(game, True)  # a hosted game has a pause after each discard, and one can err in it
        play_again(game, self._entries, self._numbers)
        _set_pace(game, False)
        while can_proceed(game):
            proceed(game)
        if self._in_last_hand == 1:  # a deal whose wall was cut off will be dealt anew
            del self._entries[-1], self._numbers[-1]
            self._hands, self._in_last_hand = self._hands - 1, len(game.events)
        return game


def line_of(entry: RecordLine) -> str:
    return json.dumps(entry, separators=(",", ":")) + "\n"


def _lines(text: str) -> Iterator[tuple[int, str, int]]:
    """Each line that is not blank, after its number and before the place where it ends."""
    number, counted = 1, 0
    for line in re.finditer(r"[^\s\ufeff].*", text):
        number += text.count("\n", counted, line.start())
        counted = line.end()
        yield number, line[0], counted


def _is_cut(line: str, rest: str) -> bool:
    """Whether a broken line is an unfinished last one. An editor may have ended it since."""
    unfinished = not rest or not line.rstrip().endswith("}")
    return unfinished and not rest.strip()


def _set_pace(game: Game, paced: bool) -> None:
    game._paced = paced
    if game._play is not None:
        game._play.paced = paced


def _from_header(line: str) -> Record:
    if FORMAT not in line:
        raise Error("not_a_record")
    header = json_object(line)
    if header.pop("format", None) != FORMAT:
        raise Error("not_a_record")
    version = field(header, "version", int)
    if version < 1:
        raise Error("bad_version", version=version)
    if version > VERSION:
        raise Error("newer_version", version=version, known=VERSION)
    if header.get("seed") is not None:
        seed_text(header["seed"])
    record = Record(Rules.from_json(field(header, "rules", dict)), items(header, "names", str))
    record._extras = {
        name: value for name, value in header.items() if name not in ("version", "rules", "names")
    }
    return record
