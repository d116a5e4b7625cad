"""Reads a sheet from CSV or xlsx, as people really keep them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Final, NamedTuple

from spurv.errors import Error
from spurv.files import FilePath, read_bytes
from spurv.rules.rules import CLASSICAL, Rules
from spurv.sheets.files import cells
from spurv.sheets.files.cells import is_dash, keyword, number_in, vocabulary
from spurv.sheets.files.columns import Layout, layout_of
from spurv.sheets.files.csv_files import read_csv
from spurv.sheets.files.grid import Cells, Grid
from spurv.sheets.rows import DEAD, FALSE, LONGEST_NOTE, WON, Outcome, Row, checked_note
from spurv.sheets.sheet import MOST_HANDS, Sheet, folded
from spurv.sheets.tally import Reckoning, position_after, reckon

LARGEST_FILE: Final = 5_000_000
_ZIP: Final = b"PK\x03\x04"
_OLD_OR_LOCKED_WORKBOOK: Final = b"\xd0\xcf\x11\xe0"


class SheetFile(NamedTuple):
    sheet: Sheet
    hands: list[Reckoning]
    carries_rules: bool


def load_sheet(path: FilePath, rules: Rules = CLASSICAL) -> SheetFile:
    data = read_bytes(path, LARGEST_FILE)
    try:
        return read_sheet(data, rules)
    except Error as error:
        raise error.at(file=path) from None


def read_sheet(data: bytes, rules: Rules = CLASSICAL) -> SheetFile:
    """The content tells the format. `rules` serve a file that carries none."""
    if len(data) > LARGEST_FILE:
        raise Error("file_too_large", limit=LARGEST_FILE)
    if data.startswith((_ZIP, _OLD_OR_LOCKED_WORKBOOK)):
        from spurv.sheets.files.xlsx_files import read_xlsx  # slow to import

        grid = read_xlsx(data)
    else:
        grid = read_csv(data)
    return _Reader(grid, layout_of(grid, rules)).read()


class _Reader:
    def __init__(self, grid: Grid, layout: Layout) -> None:
        self.grid, self.layout, self.names = grid, layout, layout.sheet.names
        self.players = {folded(name): player for player, name in enumerate(self.names)}
        self.hands: list[Reckoning] = []
        self.sums = [0] * len(self.names)
        self.last_number = 0

    def read(self) -> SheetFile:
        outcomes = [row for row in self.grid.body if self._is_hand(row)]
        if len(outcomes) > MOST_HANDS:
            raise Error("too_many_hands", limit=MOST_HANDS)
        end = outcomes[-1].number if outcomes else 0
        for row in self.grid.body:
            if self._is_hand(row):
                self._add(row)
            else:
                self._pass_over(row, at_bottom=row.number > end)
        sheet = replace(self.layout.sheet, rows=tuple(hand.row for hand in self.hands))
        return SheetFile(sheet, self.hands, self.layout.carries_rules)

    @contextmanager
    def _at(self, row: Cells, column: int | None) -> Iterator[None]:
        try:
            yield
        except Error as error:
            raise self.grid.place(error, row, column) from None

    def _is_hand(self, row: Cells) -> bool:
        if self._is_header(row):
            return False
        winner = row.at(self.layout.winner)
        if not winner:
            return not self._is_nobody(row.at(self.layout.false))
        return folded(winner) in self.players or self._is_dead(winner)

    def _is_header(self, row: Cells) -> bool:
        columns = self.layout.winner, *self.layout.players
        return all(folded(row.at(at)) == folded(self.grid.header.at(at)) for at in columns)

    def _is_dead(self, text: str) -> bool:
        return is_dash(text) or keyword(text) in vocabulary("dead")

    def _is_nobody(self, text: str) -> bool:
        if folded(text) in self.players:
            return False
        return not text or is_dash(text) or text == "0" or keyword(text) in vocabulary("nobody")

    def _pass_over(self, row: Cells, at_bottom: bool) -> None:
        """Totals, remarks and unused rows. Whatever might be a hand is refused."""
        layout = self.layout
        winner, scores = row.at(layout.winner), [row.at(column) for column in layout.players]
        if self._is_header(row) or self._says_totals(row):
            return
        if not any(scores) and not any(map(row.at, layout.tiles)):
            rules = layout.sheet.rules
            counts = rules.dead_hand_passes or rules.hands is not None
            if not winner and counts and not at_bottom and row.at(layout.hand).isdigit():
                raise self.grid.place(Error("dead_or_unused"), row, layout.winner)
            if not winner or winner.startswith("#") or (at_bottom and " " in winner):
                return
        elif not self.hands and all(re.fullmatch(r"\D+", text) for text in scores):
            return  # a second row of titles, such as the seats
        elif not winner and self._are_totals(scores, at_bottom):
            return
        with self._at(row, layout.winner):
            raise self._unknown(winner) if winner else Error("no_winner")

    def _says_totals(self, row: Cells) -> bool:
        labels = map(row.at, (self.layout.hand, *range(self.layout.winner + 1)))
        if any(cells.mentions(label, "totals") for label in labels):
            return True
        return not row.at(self.layout.winner) and any(
            keyword(text) in vocabulary("totals") for text in row.texts
        )

    def _are_totals(self, texts: list[str], at_bottom: bool) -> bool:
        """Whether unlabelled numbers are sums of the scores or of the payments."""
        if all(re.match(r"=[A-Za-z.]+\(", text) for text in texts):
            return True
        numbers = [number_in(text) or 0 for text in texts]
        if any(text and number_in(text) is None and not is_dash(text) for text in texts):
            return False
        if sum(numbers) == 0 and (at_bottom or any(numbers)):
            return True  # no hand has scores below 0
        return at_bottom and numbers == self.sums

    def _add(self, source: Cells) -> None:
        layout = self.layout
        self._check_width(source)
        outcome = self._outcome(source)
        row = Row.blank(len(self.names))
        written: list[int | None] = []
        if outcome.kind == WON:
            row, written = self._scores(source)
        else:
            self._check_unscored(source, outcome)
        row = replace(row, outcome=outcome, note=self._note(source)).without_leftovers()
        hand = reckon(row, position_after(self.hands, layout.sheet), self.names)
        for part, error in hand.faults:
            raise self.grid.place(error, source, self._column_of(part, row))
        for player, score in enumerate(written):
            entry, counted = row.entries[player], hand.scores[player]
            if entry.score is None and counted is not None and score not in (None, counted):
                error = Error("tiles_disagree", written=score, score=counted)
                raise self.grid.place(error, source, layout.players[player])
            self.sums[player] += score or 0
        self._check_order(source, hand)
        self.hands.append(hand)

    def _column_of(self, part: int | str, row: Row) -> int | None:
        if isinstance(part, str):
            return self.layout.giver
        entry = row.entries[part]
        return self.layout.tiles[part] if entry.hand or entry.size else self.layout.players[part]

    def _check_width(self, row: Cells) -> None:
        if self.grid.commas and len(row.texts) > len(self.grid.header.texts):
            column = max(self.layout.players) + 1
            if row.at(column).isdigit() and column != self.layout.hand:
                raise self.grid.place(Error("too_many_cells"), row, column)

    def _outcome(self, row: Cells) -> Outcome:
        winner = self.players.get(folded(row.at(self.layout.winner)))
        offender = self._player(row, self.layout.false)
        if offender is None:
            return Outcome(DEAD) if winner is None else Outcome(WON, winner)
        if winner is not None:
            raise self.grid.place(Error("winner_and_false"), row, self.layout.false)
        return Outcome(FALSE, offender)

    def _player(self, row: Cells, column: int | None) -> int | None:
        text = row.at(column)
        if self._is_nobody(text):
            return None
        if folded(text) not in self.players:
            raise self.grid.place(self._unknown(text), row, column)
        return self.players[folded(text)]

    def _unknown(self, name: str) -> Error:
        return Error("unknown_player", name=name, names=self.names)

    def _scores(self, row: Cells) -> tuple[Row, list[int | None]]:
        entries, written = [], []
        for name, column, tiles in zip(
            self.names, self.layout.players, self.layout.tiles, strict=True
        ):
            with self._at(row, column):
                written.append(cells.score_in(row.at(column)))
            with self._at(row, tiles if row.at(tiles) else column):
                entries.append(cells.entry_in(row.at(tiles), written[-1], name))
        return Row(tuple(entries), giver=self._player(row, self.layout.giver)), written

    def _check_unscored(self, row: Cells, outcome: Outcome) -> None:
        """People note a penalty's sums beside it, but a dead hand with scores may have a winner."""
        for column in self.layout.players if outcome.kind == DEAD else ():
            if number_in(row.at(column)):
                raise self.grid.place(Error("dead_with_score"), row, column)

    def _note(self, row: Cells) -> str:
        """With the text of any columns of the sheet's own, as far as it fits."""
        note = ""
        for column in self.layout.notes:
            with self._at(row, column):
                note = checked_note("; ".join(filter(None, [note, row.at(column)])))
        for column in self.layout.others:
            if text := row.at(column):
                title = self.grid.header.at(column)
                longer = "; ".join(filter(None, [note, f"{title}: {text}" if title else text]))
                note = checked_note(longer) if len(longer) <= LONGEST_NOTE else note
        return note

    def _check_order(self, row: Cells, hand: Reckoning) -> None:
        """The order decides the winds, so a sheet that was sorted another way cannot be trusted."""
        number = number_in(row.at(self.layout.hand))
        if number is None or number != int(number):
            return
        if self.hands and number <= self.last_number and hand.before.deal.number > 1:
            error = Error("hands_out_of_order", number=int(number), last=self.last_number)
            raise self.grid.place(error, row, self.layout.hand)
        self.last_number = int(number)
