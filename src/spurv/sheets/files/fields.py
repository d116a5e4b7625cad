"""Reads a row's cells by their columns' roles."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import Final

from spurv.errors import Error
from spurv.sheets.files import cells
from spurv.sheets.files.account import PLAYERS_ROLES, Account
from spurv.sheets.files.cells import is_dash, is_nobody, number_in, says
from spurv.sheets.files.grid import Cells
from spurv.sheets.files.penalty_cells import penalties_in, penalties_text
from spurv.sheets.rows import (
    DEAD,
    FALSE,
    LONGEST_NOTE,
    WON,
    Outcome,
    PlayerScore,
    Row,
    checked_note,
)
from spurv.sheets.sheet import folded

_MOST_DOUBLES: Final = 30


class Fields:
    """A refusal from here names its cell. Players are numbered as in the account's names."""

    def __init__(self, account: Account) -> None:
        self.account, self.grid, self.names = account, account.grid, account.names
        self.players = {folded(name): player for player, name in enumerate(self.names)}
        self.holds = next((each.role for each in account.with_role(*PLAYERS_ROLES)), "score")
        self.own, self.tiles, self.doubles = (
            [account.column(role, name) for name in self.names]
            for role in (self.holds, "tiles", "doubles")
        )
        self.winner, self.points, self.giver, self.false, self.hand = map(
            account.column, ("winner", "points", "giver", "false", "hand")
        )
        self.penalties = account.column("penalties")
        self.notes = sorted(
            account.with_role("note"), key=lambda each: each.title.meaning != "note"
        )

    @contextmanager
    def at(self, row: Cells, column: int | None) -> Iterator[None]:
        try:
            yield
        except Error as error:
            raise self.grid.place(error, row, column) from None

    def is_header(self, row: Cells) -> bool:
        """Again, as on a second page."""
        columns = [at for at in (self.winner, self.points, *self.own) if at is not None]
        return any(
            all(folded(row.at(at)) == folded(header.at(at)) for at in columns)
            and any(map(header.at, columns))
            for header in self.grid.headers
        )

    def has_outcome(self, row: Cells) -> bool:
        winner, offender = row.at(self.winner), row.at(self.false)
        if not winner:
            return folded(offender) in self.players or not is_nobody(offender)
        return folded(winner) in self.players or is_dash(winner) or says(winner, "dead")

    def outcome(self, row: Cells) -> Outcome:
        winner = self.players.get(folded(row.at(self.winner)))
        offender = self.player(row, self.false)
        if offender is None:
            return Outcome(DEAD) if winner is None else Outcome(WON, winner)
        if winner is not None:
            raise self.grid.place(Error("winner_and_false"), row, self.false)
        return Outcome(FALSE, offender)

    def player(self, row: Cells, column: int | None) -> int | None:
        text = row.at(column)
        if folded(text) not in self.players and not is_nobody(text):
            raise self.grid.place(Error("unknown_player", name=text, names=self.names), row, column)
        return self.players.get(folded(text))

    def numbers(self, row: Cells) -> list[Decimal | None]:
        """The players' cells, with None for whatever is no number."""
        return [number_in(row.at(column)) for column in self.own]

    def amount(self, row: Cells, column: int | None) -> int | None:
        try:
            return cells.amount_in(row.at(column))
        except Error as error:
            raise self.grid.place(error, row, column) from None

    def score(self, row: Cells, player: int, won: bool) -> int | None:
        column = self.own[player]
        if won and not row.at(column) and row.at(self.points):
            column = self.points
        score = self.amount(row, column)
        if score is not None and score < 0:
            raise self.grid.place(Error("negative_score", text=row.at(column)), row, column)
        doubles = self.amount(row, self.doubles[player]) or 0
        if not 0 <= doubles <= _MOST_DOUBLES:
            raise self.grid.place(Error("bad_doubles", text=doubles), row, self.doubles[player])
        return score and score << doubles

    def entry(self, row: Cells, player: int, score: int | None) -> PlayerScore:
        tiles = self.tiles[player]
        with self.at(row, tiles if row.at(tiles) else self.own[player]):
            return cells.entry_in(row.at(tiles), score, self.names[player], self.account.rules)

    def with_penalties(self, cells: Cells, row: Row) -> Row:
        if is_nobody(text := cells.at(self.penalties)):
            return row
        with self.at(cells, self.penalties):
            read = row.with_fields(penalties_in(text, self.names), self.names, self.account.rules)
            kept = read.without_leftovers()
            if penalties_text(kept, self.names) != penalties_text(read, self.names):
                raise Error("penalties_out_of_place", text=text)
        return read

    def note(self, row: Cells) -> str:
        """With the text of the sheet's own columns, each after its title."""
        note = ""
        for column in self.notes:
            text, title = row.at(column.at), self.grid.title(column.at)
            is_note = column.title.meaning == "note"
            if text:
                text = text if is_note or not title else f"{title}: {text}"
                longer = f"{note}; {text}" if note else text
                if is_note or len(longer) <= LONGEST_NOTE:
                    with self.at(row, column.at):
                        note = checked_note(longer)
                else:
                    self.account.warn(
                        Error("cell_not_read", text=row.at(column.at)), row, column.at
                    )
        return note
