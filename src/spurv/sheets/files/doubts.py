"""Once the hands are read, looks at what was left in the notes, and at what was assumed."""

from __future__ import annotations

from itertools import count, pairwise

from spurv.errors import Error
from spurv.sheets.files.account import Account, Column, Line
from spurv.sheets.files.cells import is_nobody, number_in
from spurv.sheets.sheet import folded


def raise_doubts(account: Account) -> None:
    lines = [line for line in account.lines if line.hand and line.hand.row.net is None]
    for column in account.with_role("note"):
        if not column.chosen and column.title.meaning not in ("note", "other", "hand"):
            _doubt_numbers(account, column)
            _doubt_names(account, column, lines)
        if not column.chosen and account.rules.east_doubles:
            _doubt_order(account, column, lines)
    if not account.hands:
        account.warn(Error("no_hands_found"))
    if account.carries_rules or account.questions:
        return
    rules, won = account.rules, [line for line in lines if line.kind == "won"]
    if won and rules.discard_paid_by == "giver" and account.column("giver") is None:
        account.warn(Error("all_self_drawn"))
    if not rules.losers_score and (line := next(filter(_has_losers_scores, won), None)):
        account.warn(Error("losers_not_counted"), line.cells)
    if won and rules.east_doubles and not account.with_role("score", "dealer", "first-east"):
        account.ask(Error("seats_unknown"))
    if len(won) > 3 and rules.losers_score and _only_grow(won):
        account.warn(Error("scores_only_grow"))


def _doubt_numbers(account: Account, column: Column) -> None:
    rows = [line.cells for line in account.lines if line.hand]
    numbers = [number_in(row.at(column.at)) for row in rows]
    first = next((row for row, number in zip(rows, numbers, strict=True) if number), None)
    if first is not None and column.title.meaning == "adjustment":
        account.ask(Error("adjustment_column"), first, column.at)
    elif first is not None and numbers != list(range(1, len(rows) + 1)):
        account.warn(Error("numbers_not_counted"), None, column.at)


def _doubt_order(account: Account, column: Column, lines: list[Line]) -> None:
    """Apps may list the newest hand first, and the order decides who is East."""
    if len(lines) > 2 and account.column("hand") is None and column.title.meaning != "note":
        counted = zip(reversed(lines), count(1))
        if all(line.cells.at(column.at) == str(number) for line, number in counted):
            error = Error("hands_out_of_order", number=len(lines) - 1, last=len(lines))
            account.ask(error, lines[1].cells, column.at)


def _doubt_names(account: Account, column: Column, lines: list[Line]) -> None:
    """A column of players' names may say who gave the tile, who was East, or who called falsely."""
    players = {folded(name): player for player, name in enumerate(account.names)}
    texts = [line.cells.at(column.at) for line in lines]
    named = [players.get(folded(text)) for text in texts]
    words = sum(folded(text) not in players and not is_nobody(text) for text in texts)
    pairs = [(line.hand, each) for line, each in zip(lines, named, strict=True) if line.hand]
    times = len(named) - named.count(None)
    if not times or (words > times and account.rules.discard_paid_by != "giver"):
        return
    rules = account.rules
    if times == len(pairs) > 2 and all(hand.before.deal.dealer == each for hand, each in pairs):
        return  # it is our East
    as_giver = rules.discard_paid_by == "giver" and account.column("giver") is None
    as_east = rules.east_doubles and not account.with_role("dealer", "first-east")
    as_false = account.column("false") is None and any(
        each is not None and hand.row.winner is None for hand, each in pairs
    )
    as_east &= times == len(pairs) or (times == 1 and named[0] is not None)
    as_east &= any(each not in (None, hand.before.deal.dealer) for hand, each in pairs)
    if as_giver or as_east or as_false:
        account.ask(Error("names_in_column"), account.grid.headers[0], column.at)


def _has_losers_scores(line: Line) -> bool:
    row = line.hand.row if line.hand else None
    entries = enumerate(row.entries if row else ())
    return row is not None and any(entry.score for at, entry in entries if at != row.winner)


def _only_grow(won: list[Line]) -> bool:
    """As sums of the scores would."""
    rows = [[each.score or 0 for each in line.hand.row.entries] for line in won if line.hand]
    steps = [[new - old for old, new in zip(*pair, strict=True)] for pair in pairwise(rows)]
    return all(min(step) >= 0 and any(step) for step in steps)
