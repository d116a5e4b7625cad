"""Tells running totals from each hand's payments. The rows of both sum to zero."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from spurv.errors import Error
from spurv.sheets.files.account import Account
from spurv.sheets.files.cells import mentions, says
from spurv.sheets.files.fields import Fields
from spurv.sheets.files.grid import SAMPLE, Cells
from spurv.sheets.sheet import folded

Amounts = Sequence[Sequence[int]]


def stake_of(account: Account) -> int:
    """What each player's running total starts from."""
    sums = Counter(sum(amounts) for _, amounts in _rows(Fields(account), totals=False))
    total, rows = sums.most_common(1)[0] if sums else (0, 0)
    is_shared = rows * 2 > sums.total() and (rows > 1 or total % 100 == 0)
    return total // len(account.names) if is_shared else 0


def tell_running_totals(account: Account) -> None:
    """Makes the `net` columns `running` if they plainly are, and asks if they may be."""
    columns, fields = account.with_role("net"), Fields(account)
    if not columns or any(column.chosen for column in columns):
        return
    running = all(column.title.aspect == "totals" for column in columns) or _is_running(fields)
    if running is None:
        account.ask(Error("net_or_running"), account.grid.headers[0], columns[0].at)
    elif running:
        for column in columns:
            column.role = "running"
        account.warn(Error("read_as_running"))
    else:
        account.warn(Error("read_as_net"))


def _is_running(fields: Fields) -> bool | None:
    rows, stake = _rows(fields, totals=False), stake_of(fields.account)
    values = [amounts for _, amounts in rows]
    start = [stake] * len(fields.names)
    steps = [
        [new - old for old, new in zip(*pair, strict=True)] for pair in pairwise([start, *values])
    ]
    winners = [fields.players.get(folded(row.at(fields.winner))) for row, _ in rows]
    if stake:
        is_plain = values[0] == start or (fields.winner is not None and _gain(winners, steps))
        return True if is_plain else None
    if (
        len(values) < 2
        or all(map(sum, values))
        or fields.account.with_role("net")[0].title.aspect == "net"
    ):
        return False
    if len(values) > 2 and values[-1] == [sum(each) for each in zip(*values[:-1], strict=True)]:
        return False
    if _gain(winners, values) != _gain(winners, steps):
        return _gain(winners, steps)
    for _, totals in _rows(fields, totals=True)[-1:]:
        if totals in (values[-1], [sum(each) for each in zip(*values, strict=True)]):
            return totals == values[-1]
    if _one_gains(values) != _one_gains(steps) and not fields.account.rules.losers_score:
        return None if _one_gains(steps) else False
    titles = (text for row in fields.grid.above for text in row.texts)
    if any(mentions(text, "running") for text in titles) or not any(values[0]):
        return None
    # Payments jump about from row to row, and totals creep.
    if len(values) < 3 or _size(steps) >= _size(values):
        return False
    return (_gain_most(winners, steps) and not _gain_most(winners, values)) or None


def _rows(fields: Fields, totals: bool) -> list[tuple[Cells, list[int]]]:
    """The rows of numbers that are labelled as totals, or else the others."""
    found = []
    for row in fields.grid.body[:SAMPLE]:
        numbers = fields.numbers(row)
        labels = (text for text in row.texts if folded(text) not in fields.players)
        if numbers.count(None) < len(numbers) and totals == any(says(t, "totals") for t in labels):
            found.append((row, [int(number or 0) for number in numbers]))
    return found


def _gain(winners: Sequence[int | None], amounts: Amounts) -> bool:
    pairs = zip(winners, amounts, strict=True)
    return all(row[winner] > 0 for winner, row in pairs if winner is not None)


def _gain_most(winners: Sequence[int | None], amounts: Amounts) -> bool:
    pairs = zip(winners, amounts, strict=True)
    return all(row[winner] == max(row) for winner, row in pairs if winner is not None)


def _one_gains(amounts: Amounts) -> bool:
    return all(sum(amount > 0 for amount in row) <= 1 for row in amounts)


def _size(amounts: Amounts) -> int:
    return sum(abs(amount) for row in amounts for amount in row)
