"""Tells hands and payments from totals and remarks."""

from __future__ import annotations

import re

from spurv.errors import Error
from spurv.sheets.files.cells import is_dash, mentions, number_in, says
from spurv.sheets.files.fields import Fields
from spurv.sheets.files.grid import Cells
from spurv.sheets.files.sums import Sums


class RowKinds:
    def __init__(self, fields: Fields, sums: Sums) -> None:
        self.fields, self.sums, self.account = fields, sums, fields.account
        self.grid = fields.grid
        ends = (row.number for row in reversed(self.grid.body) if self._is_plain_hand(row))
        self.last_hand = next(ends, 0)
        self.own = {*fields.own, *(each.at for each in self.account.with_role("check", "doubles"))}

    def of(self, row: Cells) -> str:
        """`hand`, `payment`, `header`, `totals` or `unread`. What is unclear is refused."""
        fields = self.fields
        if fields.is_header(row):
            return "header"
        if fields.has_outcome(row):
            return "totals" if self._is_totals_under_a_name(row) else "hand"
        texts = [row.at(column) for column in (*fields.own, fields.points)]
        if self.account.carries_rules and self._is_exported_payment(row):
            return "payment"
        if not any(texts) and not any(map(row.at, fields.tiles)):
            return self._without_scores(row)
        if self._says_totals(row) or all(re.match(r"=[A-Za-z.]+\(|$", text) for text in texts):
            return "totals"
        if not self.account.hands and not any(re.search(r"\d", text) for text in texts):
            return "unread"  # one more row of titles
        return self._with_numbers(row)

    def above_header(self, row: Cells) -> str:
        numbers = self.fields.numbers(row)
        if None in numbers:
            return "unread"
        if self._says_totals(row) or self.sums.agree(numbers):
            return "totals"
        if numbers == list(range(1, len(numbers) + 1)):
            return "unread"  # the seats
        raise self.grid.place(Error("above_header"), row)

    def _is_plain_hand(self, row: Cells) -> bool:
        return self.fields.has_outcome(row) and not self.fields.is_header(row)

    def _is_exported_payment(self, row: Cells) -> bool:
        numbers = self.fields.numbers(row)
        is_numbered = row.at(self.fields.hand).isdigit() and not row.at(self.fields.winner)
        return is_numbered and None not in numbers and sum(filter(None, numbers)) == 0

    def _is_totals_under_a_name(self, row: Cells) -> bool:
        """A player may be called Summer, which is also a word for the sums."""
        if len(self.account.hands) < 2 or self.account.carries_rules:
            return False
        numbers = self.fields.numbers(row) if says(row.at(self.fields.winner), "totals") else []
        return any(numbers) and (self.sums.are_totals(numbers) or self.sums.are_score_sums(numbers))

    def _labels(self, row: Cells) -> list[str]:
        return [text for at, text in enumerate(row.texts) if text and at not in self.own]

    def _says_totals(self, row: Cells) -> bool:
        fields, labels = self.fields, self._labels(row)
        if any(says(text, "totals") and not mentions(text, "names") for text in labels):
            return not row.at(fields.winner) or self._starts_with_totals(row)
        if self._is_penalty(row):
            return False
        mentioned = any(mentions(text, "totals") or says(text, "net") for text in labels)
        if mentioned and self.sums.agree(fields.numbers(row)):
            return True
        return fields.holds == "score" and self._starts_with_totals(row)

    def _starts_with_totals(self, row: Cells) -> bool:
        columns = self.fields.hand, *range((self.fields.winner or 0) + 1)
        return any(mentions(row.at(column), "totals") for column in columns)

    def _is_penalty(self, row: Cells) -> bool:
        meanings = "false", "adjustment"
        return any(mentions(text, each) for text in self._labels(row) for each in meanings)

    def _without_scores(self, row: Cells) -> str:
        winner, rules = row.at(self.fields.winner), self.account.rules
        at_bottom = row.number > self.last_hand
        counts = rules.dead_hand_passes or rules.hands is not None
        if not winner and counts and not at_bottom and row.at(self.fields.hand).isdigit():
            raise self.grid.place(Error("dead_or_unused"), row, self.fields.winner)
        if any(mentions(text, "false_call") for text in self._labels(row)):
            raise self.grid.place(Error("false_in_words"), row)
        is_remark = winner.startswith("#") or (at_bottom and " " in winner)
        if not winner or is_remark or says(winner, "other", "note") or self._says_totals(row):
            return "unread"
        raise self._unknown_winner(row)

    def _with_numbers(self, row: Cells) -> str:
        """A row that names no winner."""
        fields, sums = self.fields, self.sums
        numbers, winner = fields.numbers(row), row.at(fields.winner)
        texts = [row.at(column) for column in fields.own]
        legible = all(number_in(text) is not None or is_dash(text) for text in texts if text)
        balanced = legible and sum(filter(None, numbers)) == 0 and any(numbers)
        at_bottom = row.number > self.last_hand
        if balanced and self._is_penalty(row) and fields.holds != "running":
            is_carried = len(self.account.hands) > 1 and sums.are_totals(numbers)
            return "totals" if is_carried else "payment"
        if legible and self._is_start(row):
            return "totals"
        if winner:
            raise self._unknown_winner(row)
        if legible and not any(numbers) and any(texts) and (at_bottom or fields.holds != "score"):
            return "unread"
        if fields.holds != "score" and self._leaves_the_numbering(row):
            return self._totals_or_unclear(row)
        if fields.holds == "running":
            return "totals" if sums.are_totals(numbers) and not self._labels(row) else "payment"
        if fields.holds == "net":
            return self._among_payments(row)
        if legible and self._repeats_our_sums(row, at_bottom):
            return "totals"
        if balanced and self._has_a_number_of_its_own(row):
            return "payment"
        if balanced:
            raise self.grid.place(Error("payment_or_totals"), row)
        raise self.grid.place(Error("no_winner"), row, fields.winner)

    def _last_hands(self) -> list[Cells]:
        return [line.cells for line in self.account.lines[-3:] if line.hand]

    def _has_a_number_of_its_own(self, row: Cells) -> bool:
        """Under the number of the hand above, a row may be the keeper's payments for that hand."""
        taken = (each.at(self.fields.hand) for each in self._last_hands())
        return row.at(self.fields.hand).isdigit() and row.at(self.fields.hand) not in taken

    def _leaves_the_numbering(self, row: Cells) -> bool:
        """Words stand where the hands have a number or a date: `After East round`, `Euros`."""
        column, earlier = self.fields.hand or 0, self._last_hands()
        if column in self.own or not earlier or self._is_penalty(row):
            return False
        text = row.at(column)
        is_counted = all(each.at(column)[:1].isdigit() for each in earlier)
        return is_counted and text[:1].isalpha() and not says(text, "dead")

    def _totals_or_unclear(self, row: Cells) -> str:
        if not self.sums.are_totals(self.fields.numbers(row)):
            raise self.grid.place(Error("payment_or_totals"), row)
        self.account.warn(Error("taken_for_totals"), row)
        return "totals"

    def _is_start(self, row: Cells) -> bool:
        """The round sum that everybody starts with."""
        first, *others = self.fields.numbers(row)
        is_numbered = bool(first and number_in(row.at(self.fields.hand)))
        is_round = first is not None and int(first) % 100 == 0 and set(others) == {first}
        return is_round and not self.account.hands and not is_numbered

    def _repeats_our_sums(self, row: Cells, at_bottom: bool) -> bool:
        numbers, hands = self.fields.numbers(row), self.account.hands
        if not any(numbers) or not hands:
            return False
        is_paid = hands[-1].row.net is None and self.sums.are_last_payments(numbers)
        is_summed = at_bottom and self.sums.are_score_sums(numbers)
        return is_paid or is_summed or self.sums.are_totals(numbers)

    def _among_payments(self, row: Cells) -> str:
        """Here a row of totals looks like any other, but for its lack of a number or a date."""
        earlier = self._last_hands()
        is_bare = not self._labels(row)
        stands_out = is_bare and bool(earlier) and all(map(self._labels, earlier))
        if is_bare and (stands_out or len(self.account.hands) > 1):
            if self.sums.are_totals(self.fields.numbers(row)):
                if not stands_out:
                    self.account.warn(Error("taken_for_totals"), row)
                return "totals"
            if stands_out and row is self.grid.body[-1]:
                raise self.grid.place(Error("payment_or_totals"), row)
        if self._starts_with_totals(row) and not self._is_penalty(row):
            raise self.grid.place(Error("payment_or_totals"), row)
        return "payment"

    def _unknown_winner(self, row: Cells) -> Error:
        error = Error("unknown_player", name=row.at(self.fields.winner), names=self.fields.names)
        return self.grid.place(error, row, self.fields.winner)
