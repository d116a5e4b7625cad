"""Checks the sums that a file's keeper wrote against ours."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal

from spurv.errors import Error
from spurv.sheets.files.account import Account
from spurv.sheets.files.cells import number_in
from spurv.sheets.files.grid import Cells
from spurv.sheets.sheet import folded
from spurv.sheets.tally import Reckoning

Numbers = Sequence[Decimal | None]


class Sums:
    """Keepers sum the payments or the scores: of a hand, a page, a game or the whole sheet."""

    def __init__(self, account: Account) -> None:
        self.account = account
        self.totals = self.scores = self.game = self.net = (0,) * len(account.names)
        self._page_start = self.totals, self.scores
        self._doubted: list[tuple[Cells, Numbers, tuple[int, ...]]] = []
        keys = [folded(name) for name in account.names]
        self._checks = {each.at: keys.index(each.title.key) for each in account.with_role("check")}

    def add(self, row: Cells, hand: Reckoning, scores: Sequence[int | None]) -> None:
        self.net, self.game = hand.net, hand.next_deal.totals
        self.totals = _plus(self.totals, self.net)
        self.scores = _plus(self.scores, [score or 0 for score in scores])
        for column, player in list(self._checks.items()):
            number = number_in(row.at(column))
            ours = [each[player] for each in (self.net, self.game, self.scores)]
            if number is None or number in ours or _with_stake([number], [self.totals[player]]):
                continue
            total = self.totals[player]
            error = Error("check_disagrees", text=row.at(column), net=ours[0], total=total)
            self.account.warn(error, row, column)
            del self._checks[column]  # the later ones follow from it

    def are_totals(self, numbers: Numbers) -> bool:
        page = _minus(self.totals, self._page_start[0])
        return _with_stake(numbers, self.totals) or _filled(numbers) in (self.game, page)

    def are_score_sums(self, numbers: Numbers) -> bool:
        return _filled(numbers) in (self.scores, _minus(self.scores, self._page_start[1]))

    def are_last_payments(self, numbers: Numbers) -> bool:
        return _filled(numbers) == self.net

    def agree(self, numbers: Numbers) -> bool:
        checks = self.are_totals, self.are_score_sums, self.are_last_payments
        return any(check(numbers) for check in checks)

    def check(self, row: Cells, numbers: Numbers) -> None:
        """For a row of totals. One above the hands can only be judged at the end."""
        if any(numbers) and not self.agree(numbers):
            self._doubted.append((row, numbers, self.totals))
        self._page_start = self.totals, self.scores

    def finish(self) -> None:
        for row, numbers, totals in self._doubted:
            if not self.agree(numbers):
                pairs = zip(self.account.names, totals if any(totals) else self.totals, strict=True)
                ours = tuple(f"{name} {total:+}" if total else f"{name} 0" for name, total in pairs)
                self.account.warn(Error("totals_disagree", totals=ours), row)


def _with_stake(numbers: Numbers, totals: Sequence[int]) -> bool:
    """Equal but for a round sum that everybody started with."""
    stakes = {(number or 0) - total for number, total in zip(numbers, totals, strict=True)}
    return len(stakes) == 1 and int(stakes.pop()) % 100 == 0


def _filled(numbers: Numbers) -> tuple[Decimal | int, ...]:
    return tuple(number or 0 for number in numbers)


def _plus(one: Sequence[int], other: Sequence[int]) -> tuple[int, ...]:
    return tuple(a + b for a, b in zip(one, other, strict=True))


def _minus(one: Sequence[int], other: Sequence[int]) -> tuple[int, ...]:
    return tuple(a - b for a, b in zip(one, other, strict=True))
