"""A game's record: versioned JSON Lines."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from typing import Final

from spurv.errors import Error
from spurv.files import FilePath, decode, json_object, read_bytes, write_whole
from spurv.game import events
from spurv.game.deals import first_deal
from spurv.game.events import Event
from spurv.game.game import Game, seed_text
from spurv.game.hosting import can_proceed, event_log, present_deal, proceed, set_paced
from spurv.game.result import Result
from spurv.game.view import View
from spurv.records.entries import RecordLine, entry_of, event_of, field, items, writable
from spurv.records.replay import Replay
from spurv.records.seals import sealed_walls, seals_in
from spurv.records.transcript import Transcript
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
        self._transcript: Final = Transcript()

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
                    transcript_of(record).append(entry, number)
            except Error as error:
                if record is None or error.code != "bad_json" or not _is_cut(line, text[end:]):
                    raise error.at(line=number) from None
                record.cut_off = number
        if record is None:
            raise Error("not_a_record").at(line=1)
        return record

    def add(self, game: Game) -> str:
        """Takes in the game's new events, and returns their lines. Call it before each deal."""
        kept, deal, log = self._transcript, present_deal(game), event_log(game)
        if not log:
            return ""
        if game.rules != self.rules:
            raise Error("other_rules")
        if not any(event.type == events.WALL for event in log[:2]):
            raise Error("sampled_hand")
        known = kept.in_last_hand if deal.number == kept.hands else 0
        unended = bool(kept.entries) and kept.entries[-1]["event"] != events.END
        if deal.number != kept.hands and (deal.number != kept.hands + 1 or unended):
            raise Error("hand_not_recorded", hand=kept.hands + (0 if unended else 1))
        added = [entry_of(event, deal) for event in log[known:]]
        for entry in added:
            kept.append(entry, kept.numbers[-1] + 1 if kept.numbers else 2)
        return "".join(map(line_of, added))

    def save(self, path: FilePath) -> None:
        write_whole(path, str(self).encode())

    def __str__(self) -> str:
        kept = self._transcript
        header = {"format": FORMAT, "version": VERSION, "names": self.names, **kept.extras}
        return "".join(map(line_of, [header | {"rules": self.rules.to_json()}, *kept.entries]))

    @property
    def results(self) -> tuple[Result, ...]:
        """Of each finished hand, as recorded."""
        ends = [
            event_of(e, self.rules) for e in self._transcript.entries if e["event"] == events.END
        ]
        return tuple(event.result for event in ends if event.result is not None)

    def steps(self) -> Iterator[tuple[Event, tuple[View, ...]]]:
        """Each event, with every player's view after it. Nothing is scored again."""
        replay = Replay(first_deal(self.rules))
        for entry, number in self._transcript.numbered():
            event = event_of(entry, self.rules)
            try:
                replay.follow(event)
            except Error as error:
                raise error.at(line=number) from None
            yield event, tuple(replay.view(player) for player in range(self.rules.players))

    def verify(self) -> Game:
        """Plays the game again and returns it, ready to go on. Refuses a line that differs."""
        kept = self._transcript
        game = Game(self.rules, kept.extras.get("seed"))
        set_paced(game, True)  # a hosted game has a pause after each discard, and one can err in it
        for hand, wall in sealed_walls(kept).items():
            if not wall.seal.fits(wall.tiles):
                play_again(game, kept.entries[: wall.entry], kept.numbers)  # an earlier fault first
                raise Error("wall_hash_differs", hand=hand).at(line=kept.numbers[wall.entry])
        play_again(game, kept.entries, kept.numbers)
        set_paced(game, False)
        while can_proceed(game):
            proceed(game)
        if kept.in_last_hand == 1:  # a deal whose wall was cut off will be dealt anew
            del kept.entries[-1], kept.numbers[-1]
            kept.hands, kept.in_last_hand = kept.hands - 1, len(game.events)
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


def transcript_of(record: Record) -> Transcript:
    """For the rest of spurv. It is no method, so that it stays out of what a record promises."""
    return record._transcript  # noqa: SLF001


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
    transcript_of(record).extras = {
        name: value for name, value in header.items() if name not in ("version", "rules", "names")
    }
    seals_in(transcript_of(record))  # refuses any that is malformed
    return record
