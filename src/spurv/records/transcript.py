"""The lines of a record, as they are held in memory."""

from __future__ import annotations

from collections.abc import Iterator

from spurv.game import events
from spurv.records.entries import RecordLine


class Transcript:
    def __init__(self) -> None:
        self.extras: RecordLine = {}
        """What a front end keeps in the first line in order to resume."""
        self.entries: list[RecordLine] = []
        self.numbers: list[int] = []
        """Where each entry stands in the file."""
        self.hands = 0
        self.in_last_hand = 0

    def append(self, entry: RecordLine, number: int) -> None:
        self.entries.append(entry)
        self.numbers.append(number)
        if entry["event"] == events.DEAL:
            self.hands, self.in_last_hand = self.hands + 1, 0
        self.in_last_hand += 1

    def numbered(self) -> Iterator[tuple[RecordLine, int]]:
        return zip(self.entries, self.numbers, strict=True)
