"""Tells which column is which: above all, the players from the notes."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Final

from spurv.errors import Error
from spurv.rules.rules import Rules
from spurv.sheets.files import cells
from spurv.sheets.files.cells import TILES_OF, is_dash, keyword, mentions, number_in, vocabulary
from spurv.sheets.files.grid import Cells, Grid
from spurv.sheets.sheet import Sheet, checked_name, folded

_ROLES: Final = ("winner", "hand", "giver", "false", "note", "totals", "other")
_DATE_OR_TIME: Final = re.compile(r"\d+[-./:]\d+[-./:]\d|\d+:\d")
_SLIP: Final = re.compile(r"\S+|\D*\d.*")
_SAMPLE: Final = 500


@dataclass(frozen=True)
class Layout:
    """Column numbers, from 0."""

    sheet: Sheet
    """The names and the rules, with no hands yet."""
    carries_rules: bool
    winner: int
    players: list[int]
    tiles: list[int | None]
    hand: int | None
    giver: int | None
    false: int | None
    notes: list[int]
    others: list[int]


def layout_of(grid: Grid, fallback: Rules) -> Layout:
    """`fallback` serves a file that carries no rules."""
    return _Survey(grid, fallback).layout()


class _Survey:
    def __init__(self, grid: Grid, fallback: Rules) -> None:
        self.grid = grid
        width = max(len(row.texts) for row in (grid.header, *grid.body))
        self.titles = [folded(grid.header.at(column)) for column in range(width)]
        self.roles = [_role(title) for title in self.titles]
        self.winner = self._winner_column()
        self.rest = [column for column in range(width) if column != self.winner]
        self.winners = [folded(row.at(self.winner)) for row in grid.body]
        self.stamp = next((at for at in self.rest if cells.is_stamp(self.titles[at])), None)
        self.rules = fallback if self.stamp is None else self._carried_rules(self.stamp)
        self.count_is_known = self.stamp is not None or "players" in self.rules.changes
        self.tiles = self._tile_columns()
        self.rest = [at for at in self.rest if at != self.stamp and at not in self.tiles.values()]

    def layout(self) -> Layout:
        players = self._players()
        sheet = self._sheet(players)
        rest = [column for column in self.rest if column not in players]
        notes = [at for at in rest if self.roles[at] == "note"]
        self._only("winner", [self.winner, *rest])
        hand = next((at for at in rest if self.roles[at] == "hand"), None)
        giver, false = self._only("giver", rest), self._only("false", rest)
        for column in rest:
            if self.titles[column].startswith(TILES_OF) and any(self._texts(column)):
                raise self._at_title(Error("tiles_of_nobody"), column)
        tiles = [self.tiles.get(self.titles[column]) for column in players]
        others = [at for at in rest if at not in (hand, giver, false, *notes)]
        carried = self.stamp is not None
        return Layout(
            sheet, carried, self.winner, players, tiles, hand, giver, false, notes, others
        )

    def _winner_column(self) -> int:
        """A player may be called Winner too, but has numbers below."""
        titled = [column for column, role in enumerate(self.roles) if role == "winner"]
        for column in titled:
            texts = (folded(row.at(column)) for row in self.grid.body[:_SAMPLE])
            if any(text and text in self.titles for text in texts):
                return column
        return titled[0]

    def _carried_rules(self, column: int) -> Rules:
        try:
            return cells.rules_in(self.grid.header.at(column))
        except Error as error:
            raise self._at_title(error, column) from None

    def _tile_columns(self) -> dict[str, int]:
        """By the player's name."""
        names = {at: self.titles[at].removeprefix(TILES_OF) for at in self.rest}
        return {
            name: column
            for column, name in names.items()
            if name and name != self.titles[column] and name in self.titles
        }

    @cached_property
    def won(self) -> list[Cells]:
        """Rows whose winner has a column."""
        titles = set(self.titles) - {"", self.titles[self.winner]} | self._named_twice()
        rows = zip(self.grid.body, self.winners, strict=True)
        return [row for row, name in rows if name in titles and not is_dash(name)][:_SAMPLE]

    def _named_twice(self) -> set[str]:
        return {self.titles[at] for at in self.rest if self.titles[at] == self.titles[self.winner]}

    def _texts(self, column: int) -> list[str]:
        return [row.at(column) for row in self.won]

    def _numbers(self, column: int) -> int:
        return sum(number_in(text) is not None for text in self._texts(column))

    def _players(self) -> list[int]:
        """The surest kinds of column first, until the table is full."""
        room = self.rules.players
        players = self._named()
        if len(players) > room:
            raise self._too_many(players, players[room])
        kinds = {at: self._kind(at) for at in self.rest if at not in players}
        for kind in "scores", "gaps", "titled", "stray":
            found = [column for column in kinds if kinds[column] == kind]
            if kind in ("titled", "stray"):
                found = self._doubtful(found, players, room)
            if len(players) < room < len(players) + len(found):
                raise self._too_many(sorted(players + found), found[-1])
            if len(players) < room:
                players = sorted(players + found)
        return players

    def _named(self) -> list[int]:
        """Columns of those who won, gave a tile, called falsely or have a column of tiles."""
        names = set(self.winners) | set(self.tiles)
        if not self._named_twice():
            names.discard(self.titles[self.winner])  # the header again, on a second page
        for column in self.rest:
            if self.roles[column] in ("giver", "false"):
                texts = {folded(row.at(column)) for row in self.grid.body}
                names |= texts - {self.titles[column]}
        found = []
        for name in sorted(name for name in names if name and not is_dash(name)):
            columns = [column for column in self.rest if self.titles[column] == name]
            if len(columns) > 1 and not _role(name):
                raise self._at_title(Error("repeated_name", name=name), columns[1])
            if columns and not self._is_label(name, columns[0]):
                after = [column for column in columns if column > self.winner]
                found.append((after or columns)[0])
        return sorted(found)

    def _is_label(self, name: str, column: int) -> bool:
        """`Total` below the winners, and `Total` above a column of sums."""
        is_last = name not in self.winners[:-1] and name not in self.tiles
        return self.roles[column] == "totals" and is_last and len(self.winners) > 1

    def _kind(self, column: int) -> str:
        """How much a column that nobody has named looks like a player's."""
        texts, numbers = self._texts(column), self._numbers(column)
        full = bool(texts) and numbers == len(texts) and not self._counts_up(column)
        if self.roles[column]:
            return "titled" if full and column > self.winner else "notes"
        if not self.titles[column] or self._is_in_margin(column):
            return "stray" if full else "notes"
        if not texts:
            written = (row.at(column) for row in self.grid.body[:_SAMPLE])
            return "notes" if any(map(_is_prose, written)) else "scores"
        words = list(filter(_is_prose, texts))
        if numbers * 2 >= len(texts) or not (words or self.rules.losers_score):
            return "scores"
        # One cell is too little to tell a short note from a mistyped score.
        slip = len(texts) == 1 and _SLIP.fullmatch(texts[0]) and not _DATE_OR_TIME.match(texts[0])
        return "gaps" if numbers or not words or slip else "notes"

    def _counts_up(self, column: int) -> bool:
        """As the numbers of hands, rounds and games do."""
        values = [number_in(text) or 0 for text in self._texts(column)]
        starts_low = values[0] == 1 or (values[0] <= len(self.grid.body) and len(set(values)) > 2)
        return (starts_low or column < self.winner) and values == sorted(values)

    def _is_in_margin(self, column: int) -> bool:
        """Left of the winners, when the players are to their right."""
        right = [at for at in self.rest if at > self.winner and self.titles[at] in self.winners]
        return column < self.winner and any(self.titles[at] for at in right)

    def _doubtful(self, found: list[int], players: list[int], room: int) -> list[int]:
        """Columns of numbers whose title, or lack of one, speaks against a player."""
        if len(players) >= room:
            return []
        taken = []
        for column in found:
            role = self.roles[column]
            among = bool(players) and self.winner < column < players[-1]
            if role in ("giver", "false") and not any(map(number_in, self._texts(column))):
                continue  # noughts for nobody
            surely = self.count_is_known or among or role in ("winner", "giver", "false")
            if self.titles[column] and (surely or (self.roles.count(role) > 1 and role == "hand")):
                taken.append(column)
            elif role != "totals":
                raise self._at_title(Error("player_or_not", players=len(players)), column)
        return taken

    def _sheet(self, players: list[int]) -> Sheet:
        names: list[str] = []
        for column in players:
            try:
                names.append(checked_name(self.grid.header.at(column)))
                if self.titles[column] in map(folded, names[:-1]):
                    raise Error("repeated_name", name=names[-1])
            except Error as error:
                raise self._at_title(error, column) from None
        try:
            if self.count_is_known and len(names) != self.rules.players:
                raise Error("names_for_players", count=len(names), players=self.rules.players)
            return Sheet.start(names, self.rules)
        except Error as error:
            raise self.grid.place(error, self.grid.header) from None

    def _only(self, role: str, columns: list[int]) -> int | None:
        found = [column for column in columns if self.roles[column] == role]
        if len(found) > 1:
            raise self._at_title(Error("repeated_column", title=role), found[1])
        return found[0] if found else None

    def _too_many(self, columns: list[int], blamed: int) -> Error:
        titles = tuple(self.grid.header.at(column) for column in columns)
        error = Error("too_many_columns", titles=titles, players=self.rules.players)
        return self._at_title(error, blamed)

    def _at_title(self, error: Error, column: int) -> Error:
        return self.grid.place(error, self.grid.header, column)


def _role(title: str) -> str | None:
    word = keyword(title)
    exact = (role for role in _ROLES if word in vocabulary(role))
    return next(exact, None) or next((r for r in ("note", "totals") if mentions(title, r)), None)


def _is_prose(text: str) -> bool:
    """Neither a score nor a try at one, such as `4o` or a formula."""
    if not text or is_dash(text) or number_in(text) is not None:
        return False
    return not re.fullmatch(r"=.*|\d\S*", text) or _DATE_OR_TIME.match(text) is not None
