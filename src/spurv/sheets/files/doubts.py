"""Once the hands are read, looks at what was left in the notes, and at what was assumed."""

from __future__ import annotations

import re
from itertools import count, pairwise

from spurv.errors import Error
from spurv.scoring.payment import NEVER
from spurv.sheets.files.account import Account, Choices, Column, Line
from spurv.sheets.files.cells import is_nobody, mentions, number_in, says, wind_in
from spurv.sheets.files.dates import date_in, run_backwards
from spurv.sheets.sheet import folded


def raise_doubts(account: Account, choices: Choices) -> None:
    lines = [line for line in account.lines if line.hand and line.hand.row.net is None]
    east_is_assumed = account.rules.east_doubles and not account.with_role("dealer", "seat")
    for column in account.with_role("note"):
        if column.chosen or (account.carries_rules and column.title.meaning == "note"):
            continue
        if column.title.meaning not in ("note", "other", "hand"):
            _doubt_numbers(account, column)
            _doubt_names(account, column, lines)
        if column.title.meaning not in ("other", "hand"):
            _doubt_giver(account, column, lines)
        if east_is_assumed:
            _doubt_order(account, column, lines)
            _doubt_evenings(account, column, lines)
    if east_is_assumed:
        _doubt_games(account, choices, lines)
    if not account.hands:
        account.warn(Error("no_hands_found"))
    if account.carries_rules or account.questions:
        return
    rules, won = account.rules, [line for line in lines if line.kind == "won"]
    if won and rules.discard_paid_by != "all" and account.column("giver") is None:
        account.warn(Error("all_self_drawn"))
    if won and rules.pays_for_all != NEVER and account.column("penalties") is None:
        account.warn(Error("none_paid_for_all"))
    if not rules.losers_score and (line := next(filter(_has_losers_scores, won), None)):
        account.warn(Error("losers_not_counted"), line.cells)
    if won and rules.east_doubles and not account.with_role("score", "dealer", "first-east"):
        account.ask(Error("seats_unknown"))
    if _is_kept_by_winds(account):
        account.warn(Error("named_by_winds"))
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
        elif run_backwards([line.cells.at(column.at) for line in lines]):
            account.ask(Error("newest_first"), account.grid.headers[0], column.at)


def _doubt_evenings(account: Account, column: Column, lines: list[Line]) -> None:
    """On another day people may have gone on with their game, or started a new one."""
    dated = [(line, date) for line in lines if (date := date_in(line.cells.at(column.at)))]
    for (_, before), (line, date) in pairwise(dated):
        if date != before and line.hand and (dealer := line.hand.before.deal.dealer):
            account.warn(Error("game_goes_on", name=account.names[dealer]), line.cells, column.at)
            return


def _doubt_games(account: Account, choices: Choices, lines: list[Line]) -> None:
    """A game that was left unfinished leaves the next one with another East."""
    starts: list[tuple[Line, Line, int | None]] = []
    for column in account.with_role("note"):
        if says(column.title.name, "game") and not column.chosen:
            filled = [line for line in lines if line.cells.at(column.at)]
            pairs = pairwise(filled)
            changes = [b for a, b in pairs if a.cells.at(column.at) != b.cells.at(column.at)]
            numbers_hands = len(changes) + 1 == len(lines)
            starts += [] if numbers_hands else [(line, line, column.at) for line in changes]
    label = None
    for line in account.lines:
        is_chosen = account.grid.row_label(line.cells).lower() in choices.rows
        if line.kind == "unread" and not is_chosen and says("".join(line.cells.texts), "game"):
            label = line
        elif line.hand and label:
            starts += [(label, line, None)] if line.hand.row.net is None else []
            label = None
    for marker, line, at in starts:
        if line.hand and (dealer := line.hand.before.deal.dealer):
            account.ask(Error("new_game", name=account.names[dealer]), marker.cells, at)
            return


def _doubt_giver(account: Account, column: Column, lines: list[Line]) -> None:
    """`Anna`, `A` or `from Anna` beside a win, where the giver pays alone or double."""
    if account.rules.discard_paid_by == "all" or account.column("giver") is not None:
        return
    names = [folded(name) for name in account.names]
    for line in lines:
        text = folded(line.cells.at(column.at))
        named = any(re.search(rf"\b{re.escape(name)}", text) for name in names) if text else False
        if column.title.meaning == "note":
            named = text in names or (named and mentions(text, "giver"))
        elif not is_nobody(text) and not column.title.meaning:
            named |= any(name.startswith(text) for name in names)
        if named and line.kind == "won":
            account.ask(Error("names_in_column"), account.grid.headers[0], column.at)
            return


def _doubt_names(account: Account, column: Column, lines: list[Line]) -> None:
    """A column of players' names may say who was East, or who called falsely."""
    players = {folded(name): player for player, name in enumerate(account.names)}
    named = [players.get(folded(line.cells.at(column.at))) for line in lines]
    pairs = [(line.hand, each) for line, each in zip(lines, named, strict=True) if line.hand]
    times = len(named) - named.count(None)
    as_false = account.column("false") is None and any(
        each is not None and hand.row.winner is None and times < len(pairs) for hand, each in pairs
    )
    as_east = (
        account.rules.east_doubles
        and not account.with_role("dealer", "first-east")
        and (times == len(pairs) or (times == 1 and named[0] is not None))
        and any(each not in (None, hand.before.deal.dealer) for hand, each in pairs)
    )
    if as_east or as_false:
        account.ask(Error("names_in_column"), account.grid.headers[0], column.at)


def _is_kept_by_winds(account: Account) -> bool:
    """Once the winds have moved, `East` may mean either the first East or that of the hand."""
    is_named_so = all(len(name) > 1 and wind_in(name) is not None for name in account.names)
    return is_named_so and any(hand.before.deal.dealer for hand in account.hands)


def _has_losers_scores(line: Line) -> bool:
    row = line.hand.row if line.hand else None
    entries = enumerate(row.entries if row else ())
    return row is not None and any(entry.score for at, entry in entries if at != row.winner)


def _only_grow(won: list[Line]) -> bool:
    """As sums of the scores would."""
    rows = [[each.score or 0 for each in line.hand.row.entries] for line in won if line.hand]
    steps = [[new - old for old, new in zip(*pair, strict=True)] for pair in pairwise(rows)]
    return all(min(step) >= 0 and any(step) for step in steps)
