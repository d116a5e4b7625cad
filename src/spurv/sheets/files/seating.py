"""Who is East: by a dealer column, by winds in the header, or else by the columns' order."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise, permutations

from spurv.errors import Error
from spurv.game.deals import first_deal
from spurv.sheets.files.account import PLAYERS_ROLES, Account
from spurv.sheets.files.cells import is_nobody, keyword, mentions, wind_in
from spurv.sheets.files.fields import Fields
from spurv.sheets.files.grid import SAMPLE, Cells
from spurv.sheets.sheet import folded
from spurv.tiles.winds import EAST, occupied_winds


class Dealers:
    """What the file says of East in each row."""

    def __init__(self, account: Account) -> None:
        self.account, self.written = account, account.names
        self.column = account.column("dealer")
        self.seats = account.with_role("seat")

    def of(self, row: Cells, column: int | None = None) -> str | None:
        """A player's name. Text that names nobody is given as it is."""
        text = row.at(self.column if column is None else column)
        keys = [folded(name) for name in self.written]
        if folded(text) not in keys and is_nobody(text):
            east = (each for each in self.seats if wind_in(row.at(each.at)) == EAST)
            text = next((each.title.name for each in east), "")
        found = [at for at, key in enumerate(keys) if key == folded(text)]
        found = found or [at for at, key in enumerate(keys) if key.startswith(folded(text))]
        if text and len(found) != 1:  # by the place at the table, or the wind of the first hand
            winds = occupied_winds(len(keys))
            found = [
                at for at, wind in enumerate(winds) if str(at + 1) == text or wind == wind_in(text)
            ]
        return self.written[found[0]] if text and found else text or None


def seat_players(account: Account, dealers: Dealers) -> None:
    """Puts the account's names in the order of play."""
    written, fields = account.names, Fields(account)
    by_header = _by_header(account)
    order = by_header or written
    first = _first_east(account, dealers, fields)
    turns = [(*order[at:], *order[:at]) for at in range(len(order))]
    if first is not None:
        order = turns[order.index(first)]
    if dealers.column is not None or dealers.seats:
        said = _dealers_said(account, dealers, fields)
        orders = [order, *turns, *permutations(order)]
        order = max(orders, key=lambda each: _hands_agreeing(account, each, said))
    account.names = order
    if order != written:
        account.warn(Error("seated_otherwise", names=order))


def _by_header(account: Account) -> tuple[str, ...]:
    seats = [column.title.seat for column in account.with_role(*PLAYERS_ROLES)]
    if not any(seats) and not account.carries_rules and min(map(len, account.names)) > 1:
        winds = list(map(wind_in, account.names))  # the players may be called by their winds
        seats = seats if None in winds else winds
    if len(set(seats) - {None}) == len(account.names):
        return tuple(name for _, name in sorted(zip(seats, account.names, strict=True)))
    if seats.count(EAST) == 1:
        at = seats.index(EAST)
        return (*account.names[at:], *account.names[:at])
    return ()


def _first_east(account: Account, dealers: Dealers, fields: Fields) -> str | None:
    """From a column that is read for this alone, or from `East: Cai` above the header."""
    if (column := account.column("first-east")) is not None:
        row = next((row for row in account.grid.body if fields.has_outcome(row)), None)
        name = dealers.of(row, column) if row else None
        if name not in account.names:
            error = Error("unknown_player", name=name or "", names=account.names)
            account.ask(error, row, column)
            return None
        return name
    for row in account.grid.above:
        pieces = [keyword(each) for text in row.texts for each in re.split("[:=,;]", text) if each]
        for label, text in pairwise(pieces):
            if mentions(label, "dealer") and text in fields.players:
                return account.names[fields.players[text]]
    return None


def _dealers_said(
    account: Account, dealers: Dealers, fields: Fields
) -> list[tuple[str | None, str | None, bool]]:
    """For each hand, its East, who ended it, and whether by a false call."""
    said = []
    for row in account.grid.body[:SAMPLE]:
        if fields.has_outcome(row) and not fields.is_header(row):
            enders = (
                fields.players.get(folded(row.at(at))) for at in (fields.winner, fields.false)
            )
            ender = next((account.names[each] for each in enders if each is not None), None)
            said.append((dealers.of(row), ender, folded(row.at(fields.false)) in fields.players))
    return said


def _hands_agreeing(
    account: Account, order: Sequence[str], said: list[tuple[str | None, str | None, bool]]
) -> int:
    deal = start = first_deal(account.rules)
    for count, (dealer, ender, falsely) in enumerate(said):
        if dealer not in (None, order[deal.dealer]):
            return count
        deal = deal.after(None if ender is None else order.index(ender), start.totals, falsely)
        deal = start if deal.over else deal
    return len(said)
