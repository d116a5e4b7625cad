"""How a file was read: every column and row, what is unclear, and what was assumed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from spurv.errors import Error
from spurv.rules.rules import Rules
from spurv.sheets.files.grid import Cells, Grid
from spurv.sheets.files.titles import Title
from spurv.sheets.sheet import Sheet, folded
from spurv.sheets.tally import Reckoning

PLAYERS_ROLES: Final = ("score", "net", "running")
"""What a player's own column holds. It is the same for all the players of a file."""
COLUMN_ROLES: Final = (
    *PLAYERS_ROLES,
    *("winner", "points", "giver", "false", "dealer", "first-east", "hand", "note", "ignore"),
)
"""Those that can be chosen. The others, such as `tiles` and `rules`, go by their titles."""
ROW_ROLES: Final = ("hand", "payment", "ignore")
_MOST_OF_A_KIND: Final = 10


@dataclass(frozen=True)
class Choices:
    """Answers to a file's questions. A column goes by its letter or title, a row by its number."""

    columns: Mapping[str, str] = field(default_factory=dict)
    rows: Mapping[str, str] = field(default_factory=dict)
    tab: str | None = None
    players_in: str | None = None
    """`columns` or `rows`."""

    @staticmethod
    def parse(
        columns: Iterable[str] = (),
        rows: Iterable[str] = (),
        tab: str | None = None,
        players_in: str | None = None,
    ) -> Choices:
        """From texts such as `F=giver` and `7=ignore`."""
        if players_in not in (None, "columns", "rows"):
            raise Error("bad_players_in", text=players_in)
        return Choices(_roles(columns, COLUMN_ROLES), _roles(rows, ROW_ROLES), tab, players_in)


def _roles(texts: Iterable[str], roles: tuple[str, ...]) -> dict[str, str]:
    chosen = {}
    for text in texts:
        label, _, role = map(folded, text.rpartition("="))
        if not label or role not in roles:
            raise Error("bad_role", text=text, roles=roles)
        chosen[label] = role
    return chosen


@dataclass
class Column:
    at: int
    title: Title
    role: str = ""
    """Empty until it is known."""
    chosen: bool = False


class Line(NamedTuple):
    """A row of the file, and what became of it."""

    cells: Cells
    kind: str
    """`won`, `dead`, `false`, `payment`, `header`, `totals`, `unread`, `unclear` or `waiting`."""
    hand: Reckoning | None = None


@dataclass
class Account:
    grid: Grid
    rules: Rules
    carries_rules: bool = False
    columns: list[Column] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    names: tuple[str, ...] = ()
    """In the order of play from the first East."""
    hands: list[Reckoning] = field(default_factory=list)
    questions: list[Error] = field(default_factory=list)
    """What could change a total and is not understood. While there are any, there is no sheet."""
    warnings: list[Error] = field(default_factory=list)
    tab: str = ""
    tabs: tuple[str, ...] = ()
    """All that look like score sheets."""
    _counts: Counter[str] = field(default_factory=Counter)

    @property
    def sheet(self) -> Sheet:
        if self.questions:
            raise self.questions[0]
        return Sheet(self.names, self.rules, tuple(hand.row for hand in self.hands))

    def with_role(self, *roles: str) -> list[Column]:
        return [column for column in self.columns if column.role in roles]

    def column(self, role: str, player: str | None = None) -> int | None:
        """The first with a role; of a player's, if one is named."""
        key = None if player is None else folded(player)
        found = (each.at for each in self.with_role(role) if key in (None, each.title.key))
        return next(found, None)

    def ask(self, error: Error, row: Cells | None = None, column: int | None = None) -> None:
        self._note(self.questions, self.grid.place(error, row, column))

    def warn(self, error: Error, row: Cells | None = None, column: int | None = None) -> None:
        self._note(self.warnings, self.grid.place(error, row, column))

    def _note(self, notes: list[Error], error: Error) -> None:
        self._counts[error.code] += 1
        if self._counts[error.code] <= _MOST_OF_A_KIND:
            notes.append(error)
        elif self._counts[error.code] == _MOST_OF_A_KIND + 1:
            notes.append(Error("more_alike").at(**error.place))
