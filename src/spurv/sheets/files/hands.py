"""Reads the rows into hands, and accounts for those that are none."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from spurv.errors import Error
from spurv.sheets.files.account import Account, Line
from spurv.sheets.files.cells import is_nobody, mentions, number_in
from spurv.sheets.files.fields import Fields
from spurv.sheets.files.grid import Cells
from spurv.sheets.files.row_kinds import RowKinds
from spurv.sheets.files.running import stake_of
from spurv.sheets.files.seating import Dealers
from spurv.sheets.files.sums import Sums
from spurv.sheets.rows import DEAD, FALSE, WON, Outcome, Row, checked_net
from spurv.sheets.sheet import MOST_HANDS, Sheet, folded
from spurv.sheets.tally import Reckoning, position_after, reckon


class Hands:
    def __init__(self, account: Account, dealers: Dealers, chosen: Mapping[str, str]) -> None:
        self.account, self.grid, self.dealers, self.chosen = account, account.grid, dealers, chosen
        self.fields, self.sums = Fields(account), Sums(account)
        self.kinds = RowKinds(self.fields, self.sums)
        self.start = Sheet(account.names, account.rules)
        self.stake = stake_of(account) if self.fields.holds == "running" else 0
        self.last_number = 0

    def read(self) -> None:
        account, grid = self.account, self.grid
        if (
            len(grid.body) > MOST_HANDS
            and sum(map(self.fields.has_outcome, grid.body)) > MOST_HANDS
        ):
            raise Error("too_many_hands", limit=MOST_HANDS)
        for row in grid.body:
            account.lines.append(self._line(row))
        if len(account.hands) > MOST_HANDS:
            raise Error("too_many_hands", limit=MOST_HANDS)
        top = [*map(self._line_above, grid.above), *(Line(row, "header") for row in grid.headers)]
        account.lines[:0] = top
        self.sums.finish()

    def _choice(self, row: Cells) -> str | None:
        return self.chosen.get(folded(self.grid.row_label(row))) if self.chosen else None

    def _line_above(self, row: Cells) -> Line:
        try:
            kind = "unread" if self._choice(row) == "ignore" else self.kinds.above_header(row)
        except Error as error:
            self.account.ask(error)
            return Line(row, "unclear")
        if kind == "totals":
            self.sums.check(row, self.fields.numbers(row))
        return Line(row, kind)

    def _line(self, row: Cells) -> Line:
        choice = self._choice(row)
        try:
            kind = "unread" if choice == "ignore" else choice or self.kinds.of(row)
            if kind in ("hand", "payment"):
                hand = self._hand(row, kind, is_chosen=choice is not None)
                outcome = hand.row.outcome
                if outcome is None or (outcome.kind == DEAD and any(hand.row.net or ())):
                    return Line(row, "payment", hand)
                return Line(row, outcome.kind, hand)
        except Error as error:
            self.account.ask(error, row)
            return Line(row, "unclear")
        if kind == "totals":
            self.sums.check(row, self.fields.numbers(row))
        return Line(row, kind)

    def _hand(self, source: Cells, kind: str, is_chosen: bool) -> Reckoning:
        fields, account = self.fields, self.account
        self._check_width(source)
        if kind == "hand" and not fields.has_outcome(source) and fields.holds == "score":
            raise self.grid.place(Error("no_winner"), source, fields.winner)
        outcome = fields.outcome(source) if fields.has_outcome(source) else None
        row = replace(Row.blank(len(account.names)), outcome=outcome, note=fields.note(source))
        written: list[int | None] = [None] * len(account.names)
        if outcome is None or kind == "payment" or self._holds_payments(source, outcome):
            row = replace(row, net=self._net(source))
        elif outcome.kind == WON:
            players = range(len(account.names))
            written = [fields.score(source, each, each == outcome.player) for each in players]
            entries = tuple(fields.entry(source, each, written[each]) for each in players)
            row = replace(row, entries=entries, giver=fields.player(source, fields.giver))
        row = fields.with_penalties(source, row)
        before = position_after(account.hands, self.start)
        hand = reckon(row.without_leftovers(), before, account.names)
        for part, error in hand.faults:
            raise self.grid.place(error, source, self._column_of(part, row))
        if row.net is None:
            self._check_cells(source, hand, written, is_chosen)
            self._check_order(source, hand)
            self._check_dealer(source, hand)
        else:
            self._warn_of_payments(source, row)
        account.hands.append(hand)
        self.sums.add(source, hand, written)
        return hand

    def _holds_payments(self, row: Cells, outcome: Outcome) -> bool:
        """No score is below zero. The amounts beside a false Mah-Jong are only checked."""
        if self.fields.holds != "score":
            return any(map(row.at, self.fields.own)) or outcome.kind == WON
        if outcome.kind == FALSE and not self.account.carries_rules:
            return False
        numbers = [number or 0 for number in self.fields.numbers(row)]
        return any(numbers) and sum(numbers) == 0

    def _net(self, row: Cells) -> tuple[int, ...]:
        amounts = [self.fields.amount(row, column) for column in self.fields.own]
        if self.fields.holds == "running":
            pairs = zip(amounts, self.sums.totals, strict=True)
            amounts = [None if new is None else new - self.stake - old for new, old in pairs]
        if amounts.count(None) == len(amounts):
            raise self.grid.place(Error("no_amounts"), row)
        return checked_net([amount or 0 for amount in amounts], len(amounts))

    def _warn_of_payments(self, source: Cells, row: Row) -> None:
        if self.account.carries_rules or row.net is None:
            return
        if self.fields.holds == "score":
            self.account.warn(Error("read_as_payment"), source)
        elif row.winner is not None and row.net[row.winner] < 0:
            self.account.warn(Error("winner_pays", name=self.account.names[row.winner]), source)

    def _column_of(self, part: int | str, row: Row) -> int | None:
        fields = self.fields
        if isinstance(part, str):
            return fields.penalties if part == "pays_for_all" else fields.giver
        if row.entries[part].hand or row.entries[part].size:
            return fields.tiles[part]
        return fields.points if fields.own[part] is None else fields.own[part]

    def _check_width(self, row: Cells) -> None:
        columns = [at for at in (*self.fields.own, self.fields.points) if at is not None]
        if self.grid.commas and len(row.texts) > max(len(each.texts) for each in self.grid.headers):
            for after in self.account.columns[max(columns) + 1 :][:1]:
                if row.at(after.at).isdigit() and after.role != "hand" and not after.chosen:
                    raise self.grid.place(Error("too_many_cells"), row, after.at)

    def _check_cells(
        self, source: Cells, hand: Reckoning, written: list[int | None], is_chosen: bool
    ) -> None:
        fields, row = self.fields, hand.row
        if row.winner is None:
            return self._check_unscored(source, hand, is_chosen)
        for player, (entry, counted) in enumerate(zip(row.entries, hand.scores, strict=True)):
            if (
                entry.score is None
                and counted is not None
                and written[player] not in (None, counted)
            ):
                error = Error("tiles_disagree", written=written[player], score=counted)
                raise self.grid.place(error, source, fields.own[player])
        points, score = source.at(fields.points), written[row.winner]
        if points and number_in(points) != score:
            self.account.warn(Error("points_disagree", text=points), source, fields.points)
        return None

    def _check_unscored(self, source: Cells, hand: Reckoning, is_chosen: bool) -> None:
        fields, is_dead = self.fields, hand.row.offender is None
        numbers = tuple(number or 0 for number in fields.numbers(source))
        if not is_dead and numbers == hand.net:
            return
        if not is_chosen and not self.account.carries_rules:
            if not is_dead and any(numbers) and sum(numbers) == 0:
                raise self.grid.place(Error("penalty_disagrees", amounts=hand.net), source)
            if is_dead and mentions(hand.row.note, "false_call"):
                raise self.grid.place(Error("false_in_words"), source)
        for column in (*fields.own, *fields.tiles, fields.points, fields.giver):
            text = source.at(column)
            if is_dead and number_in(text) and column != fields.giver:
                raise self.grid.place(Error("dead_with_score"), source, column)
            if not is_nobody(text) and number_in(text) != 0:
                self.account.warn(Error("cell_not_read", text=text), source, column)

    def _check_order(self, row: Cells, hand: Reckoning) -> None:
        """The order decides the winds, so a sheet that was sorted another way cannot be trusted."""
        number = number_in(row.at(self.fields.hand))
        if number is None or number != int(number):
            return
        last, self.last_number = self.last_number, int(number)
        if self.account.hands and number <= last and hand.before.deal.number > 1:
            error = Error("hands_out_of_order", number=int(number), last=last)
            raise self.grid.place(error, row, self.fields.hand)

    def _check_dealer(self, row: Cells, hand: Reckoning) -> None:
        """After an unclear row the winds are unknown, and after one disagreement all would."""
        account, dealers = self.account, self.dealers
        if account.questions or (dealers.column is None and not dealers.seats):
            return
        said, ours = dealers.of(row), account.names[hand.before.deal.dealer]
        if said not in (None, ours):
            matters = account.rules.east_doubles or account.with_role("tiles")
            error = Error("dealer_disagrees", text=said, name=ours)
            (account.ask if matters else account.warn)(error, row, dealers.column)
