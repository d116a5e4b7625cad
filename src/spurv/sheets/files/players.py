"""Tells the players' columns from other numbers, and scores from payments."""

from __future__ import annotations

import re
from collections import Counter
from decimal import Decimal
from itertools import combinations
from typing import Final

from spurv.errors import Error
from spurv.sheets.files.account import PLAYERS_ROLES, Account, Column
from spurv.sheets.files.cells import is_dash, mentions, number_in, says
from spurv.sheets.files.grid import SAMPLE, Cells
from spurv.sheets.sheet import folded

_DATE_OR_TIME: Final = re.compile(r"\d+[-./:]\d+[-./:]\d|\d+:\d")
_SLIP: Final = re.compile(r"\S+|\D*\d.*")
_MOST_TRIED: Final = 12
"""How many columns of numbers are searched for those that sum to zero."""


class Seats:
    """Fills the table from the columns that have no role yet."""

    def __init__(self, account: Account) -> None:
        self.account, self.grid, self.rules = account, account.grid, account.rules
        self.room = self.rules.players
        self.count_is_known = account.carries_rules or "players" in self.rules.changes
        self.winner = account.column("winner")
        self.chosen = account.with_role(*PLAYERS_ROLES)
        self.winners = [folded(row.at(self.winner)) for row in self.grid.body]
        self.keys = {each.title.key for each in account.with_role("", *PLAYERS_ROLES)} - {""}
        self.rows = self._sample()
        self.values = {
            each.at: [number_in(row.at(each.at)) for row in self.rows] for each in account.columns
        }

    def fill(self) -> None:
        named = self._named()
        if len(named) > self.room:
            raise self._too_many(named, named[self.room])
        if not named and self._only_winners_score():
            return
        balanced = [] if self.account.carries_rules else self._balanced(named)
        if not balanced and self.winner is None and not self._has_losses():
            self._seat(self._scoring(named), "score")
            raise Error("no_winner_column")
        self._seat(balanced or self._scoring(named), "net" if balanced else "score")

    def _seat(self, players: list[Column], role: str) -> None:
        if self.winner is None and self._has_losses():
            role = "net"
        for column in players:
            if not column.chosen:
                column.role = self.chosen[0].role if self.chosen else role

    def _sample(self) -> list[Cells]:
        """Rows that look like hands: best those whose winner has a column."""
        rows = zip(self.grid.body, self.winners, strict=True)
        won = [row for row, name in rows if name in self.keys and not self._is_label(row)]
        if won or self.account.carries_rules:
            return won[:SAMPLE]
        return [
            row
            for row in self.grid.body[:SAMPLE]
            if any(number_in(text) for text in row.texts[1 if self.winner is not None else 0 :])
            and not any(says(text, "totals") for text in row.texts)
            and (self.winner is None or not is_dash(row.at(self.winner)))
        ]

    def _is_label(self, row: Cells) -> bool:
        """The header again, or a last row of totals under a word that also titles a column."""
        if all(row.at(at) in ["", *parts] for at, parts in enumerate(self.grid.titles)):
            return True
        body = self.grid.body
        if row is not body[-1] or len(body) < 2 or not says(row.at(self.winner), "totals"):
            return False
        plain = [each.at for each in self._open() if not each.title.meaning]
        numbers = {at: number for at in plain if (number := number_in(row.at(at))) is not None}
        sums = {at: sum(number_in(each.at(at)) or 0 for each in body[:-1]) for at in numbers}
        return numbers == sums or min(numbers.values()) < 0 or len(numbers) >= self.room

    def _open(self) -> list[Column]:
        return self.account.with_role("")

    def _named(self) -> list[Column]:
        """Columns of those who won, gave a tile, called falsely or have a column of tiles."""
        naming = [
            each.at
            for each in self.account.columns
            if each.role in ("winner", "giver", "false")
            or (not each.role and each.title.meaning in ("giver", "false"))
        ]
        names = {each.title.key for each in self.account.with_role("tiles")}
        for row in self.grid.body:
            texts = {folded(row.at(at)) for at in naming} & (self.keys - names)
            if texts and not self._is_label(row):
                names |= texts
        found = list(self.chosen)
        for name in names - {each.title.key for each in self.chosen}:
            columns = [each for each in self._open() if each.title.key == name]
            after = [each for each in columns if each.at > (self.winner or 0)]
            found += [] if is_dash(name) else (after or columns)[:1]
        return sorted(found, key=lambda each: each.at)

    def _only_winners_score(self) -> bool:
        """A sheet of winners and their points, with no column for each player."""
        numeric = [each for each in self._open() if any(self.values[each.at])]
        titled = [each for each in numeric if each.title.meaning in ("score", "points")]
        unknown = [each for each in numeric if not each.title.meaning]
        given = self.account.with_role("points")
        if self.winner is None or not (given or (len(unknown) < 2 and (titled or unknown))):
            return False
        if not given:
            if len(titled) > 1:
                raise self._at_title(Error("which_points"), titled[0])
            (titled or unknown)[0].role = "points"
        if self.rules.losers_score:
            raise self._at_title(Error("losers_missing"), self.account.with_role("points")[0])
        return True

    def _has_losses(self) -> bool:
        return any((value or 0) < 0 for each in self._open() for value in self.values[each.at])

    def _balanced(self, named: list[Column]) -> list[Column]:
        """The columns whose rows mostly sum to zero, or to the players' stakes."""
        others = [each for each in self._open() if each not in named and any(self.values[each.at])]
        others = sorted(others, key=lambda each: each.title.meaning is not None)[:_MOST_TRIED]
        best: list[Column] = []
        most = 0
        for count in range(max(0, 2 - len(named)), self.room - len(named) + 1):
            for more in combinations(others, count):
                rows = self._rows_in_balance([*named, *more])
                if rows > most and rows * 2 > len(self.rows[:50]):
                    best, most = [*named, *more], rows
        if best:  # one who has neither won nor lost yet changes no sum
            idle = [each for each in self._open() if each not in best and self._is_idle(each)]
            best += idle if len(best) + len(idle) <= self.room else []
        return sorted(best, key=lambda each: each.at)

    def _rows_in_balance(self, columns: list[Column]) -> int:
        rows = list(
            zip(
                *([value or 0 for value in self.values[each.at][:50]] for each in columns),
                strict=True,
            )
        )
        if zero := sum(sum(row) == 0 and any(row) for row in rows):
            return zero + sum(not any(row) for row in rows)
        total, count = Counter(map(sum, rows)).most_common(1)[0] if rows else (0, 0)
        moving = (
            len(set(rows)) > 1 and all(map(all, rows)) and int(total) % (100 * len(columns)) == 0
        )
        return count if moving and count > 1 and count * 4 >= len(rows) * 3 else 0

    def _is_idle(self, column: Column) -> bool:
        zeros = all(value == 0 for value in self.values[column.at])
        return zeros and bool(column.title.name) and not column.title.meaning

    def _scoring(self, named: list[Column]) -> list[Column]:
        """The surest kinds of column first, until the table is full."""
        players = named
        for column in self._open():
            if column not in named and self._repeats_winners_score(column, named):
                column.role = "note" if self.account.with_role("points") else "points"
        kinds = {each.at: self._kind(each, named) for each in self._open() if each not in named}
        for kind in "scores", "gaps", "titled", "stray":
            found = [each for each in self._open() if kinds.get(each.at) == kind]
            if len(players) >= self.room:
                break
            if kind in ("titled", "stray"):
                found = [each for each in found if self._is_player(each, players)]
            players = sorted(players + found, key=lambda each: each.at)
            if len(players) > self.room:
                raise self._too_many(players, found[-1])
        return players

    def _winners_scores(self, named: list[Column]) -> list[Decimal | None]:
        own = {each.title.key: each.at for each in named}
        return [number_in(row.at(own.get(folded(row.at(self.winner))))) for row in self.rows]

    def _repeats_winners_score(self, column: Column, named: list[Column]) -> bool:
        values, scores = self.values[column.at], self._winners_scores(named)
        if column.title.meaning in ("score", "points", "totals", "net"):
            same = sum(value == score for value, score in zip(values, scores, strict=True))
            return any(values) and (same * 2 > len(values) or not any(scores))
        return not column.title.meaning and values == scores and len(set(values) - {None}) > 1

    def _kind(self, column: Column, named: list[Column]) -> str:
        """How much a column that nobody has named looks like a player's."""
        texts, title = [row.at(column.at) for row in self.rows], column.title
        numbers = sum(value is not None for value in self.values[column.at])
        full = bool(texts) and numbers == len(texts) and not self._counts_up(column)
        words = list(filter(_is_prose, texts))
        is_name = (
            mentions(title.name, "names") and not words and not self._is_derived(column, named)
        )
        if title.meaning and not is_name:
            return "titled" if full and column.at > (self.winner or 0) else "notes"
        if len(texts) > 1 and not is_name and self._is_derived(column, named):
            return "notes"
        if not title.name or self._is_in_margin(column, named):
            return "stray" if full else "notes"
        if not texts:
            written = (row.at(column.at) for row in self.grid.body[:SAMPLE])
            return "notes" if any(map(_is_prose, written)) else "scores"
        if numbers * 2 >= len(texts) or not (words or self.rules.losers_score):
            return "scores"
        if any(folded(word) in self.keys for word in words):
            return "notes"
        # One cell is too little to tell a short note from a mistyped score.
        slip = len(texts) == 1 and _SLIP.fullmatch(texts[0]) and not _DATE_OR_TIME.match(texts[0])
        return "gaps" if numbers or not words or slip else "notes"

    def _counts_up(self, column: Column) -> bool:
        """As the numbers of hands, rounds and games do."""
        values = [value or 0 for value in self.values[column.at]]
        starts_low = values[0] == 1 or (values[0] <= len(self.grid.body) and len(set(values)) > 2)
        return (starts_low or column.at < (self.winner or 0)) and values == sorted(values)

    def _is_in_margin(self, column: Column, named: list[Column]) -> bool:
        """Left of the winners, when the players are to their right."""
        return self.winner is not None and any(column.at < self.winner < each.at for each in named)

    def _is_derived(self, column: Column, players: list[Column]) -> bool:
        """The sum of the row, or what the winner is paid."""
        values = self.values[column.at]
        plain = [each for each in self._open() if not each.title.meaning and each.title.name]
        beside = {each.at for each in (*players, *plain)} - {column.at}
        sums = [sum(self.values[at][row] or 0 for at in beside) for row in range(len(values))]
        pairs = zip(values, self._winners_scores(players), strict=True)
        paid = all(value and score and value / score in (2, 3, 4, 6) for value, score in pairs)
        added = sum(any(self.values[at]) for at in beside) > 1
        return any(values) and ((added and values == sums) or (paid and len(values) > 2))

    def _is_player(self, column: Column, players: list[Column]) -> bool:
        """For a column of numbers whose title, or lack of one, speaks against it."""
        meaning = column.title.meaning
        if meaning in ("giver", "false") and not any(self.values[column.at]):
            return False  # noughts for nobody
        among = bool(players) and (self.winner or 0) < column.at < players[-1].at
        twice = sum(each.title.meaning == meaning for each in self.account.columns) > 1
        surely = meaning in ("winner", "giver", "false") or (twice and meaning == "hand")
        if column.title.name and (surely or among or self.count_is_known):
            return True
        if self._is_derived(column, players):
            return False
        raise self._at_title(Error("player_or_not"), column)

    def _too_many(self, columns: list[Column], blamed: Column) -> Error:
        titles = tuple(self.grid.title(column.at) for column in columns)
        return self._at_title(Error("too_many_columns", titles=titles, players=self.room), blamed)

    def _at_title(self, error: Error, column: Column) -> Error:
        return self.grid.place(error, self.grid.headers[0], column.at)


def _is_prose(text: str) -> bool:
    """Neither a score nor a try at one, such as `4o` or a formula."""
    if not text or is_dash(text) or number_in(text) is not None:
        return False
    return not re.fullmatch(r"=.*|\d\S*", text) or _DATE_OR_TIME.match(text) is not None
