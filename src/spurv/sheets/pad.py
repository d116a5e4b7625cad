"""A sheet that several people write on at once.

A change names its hand by an id that never moves, and says what its author saw there, so it can
arrive late and still never overwrite anybody unseen. The hands that are added at the end have the
ids 1, 2, 3 and so on: a phone with no signal knows them without asking.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Final, NamedTuple

from spurv.errors import Error
from spurv.sheets.rows import Row
from spurv.sheets.sheet import MOST_HANDS, Sheet, checked_names
from spurv.sheets.tally import Reckoning, position_after, reckon

MOST_CHANGES: Final = 200_000
_MOST_DRAFTS: Final = 200

Change = Mapping[str, Any]
"""An `action`, and its fields:

- `write`: `hand`, and some of its fields as they `were` and as they are `now`
- `save`: `hand`, a draft that joins the end of the sheet
- `insert`: the fields `now` of a new hand that goes before `hand`
- `remove`: `hand`, and its fields as they `were`
- `undo`: the `number` of the last change to the saved hands
- `rename`: the `names`, and the `old_names`
"""


class Clash(Error):
    """Somebody else changed the same thing first."""


class Step(NamedTuple):
    """A change to the saved hands, with what it takes to undo it."""

    number: int
    action: str
    hand: str
    at: int
    row: Row | None
    """As it was before."""


class Pad:
    """`check` a change, store it, and then `apply` it. Stored changes are applied unchecked."""

    def __init__(self, start: Sheet) -> None:
        self.names, self.rules = start.names, start.rules
        self.number = 0
        """How many changes there have been."""
        self.ids = [str(number) for number in range(1, len(start.rows) + 1)]
        """The saved hands, in order."""
        self.steps: list[Step] = []
        self._saved = dict(zip(self.ids, start.rows, strict=True))
        self._drafts: dict[str, Row] = {}
        self._next = len(start.rows) + 1
        self._reckoned: list[Reckoning] = []
        """The first hands, as far as no change has touched them."""

    @property
    def sheet(self) -> Sheet:
        rows = (self._saved[hand].without_leftovers() for hand in self.ids)
        return Sheet(self.names, self.rules, tuple(rows))

    @property
    def draft_id(self) -> str:
        return str(self._next)

    @property
    def hands(self) -> list[Reckoning]:
        for index in range(len(self._reckoned), len(self.ids)):
            self._reckoned.append(self._reckon(self._saved[self.ids[index]], self._reckoned))
        return self._reckoned

    @property
    def draft(self) -> Reckoning:
        """The next hand, as far as it has been filled in."""
        return self._reckon(self._row(self.draft_id), self.hands)

    def preview(self, change: Change) -> Reckoning:
        """The hand as a `write` or an `insert` would leave it."""
        hand = change["hand"]
        row = Row.blank(len(self.names)) if change["action"] == "insert" else self._row(hand)
        earlier = self.hands[: self.ids.index(hand)] if hand in self._saved else self.hands
        return self._reckon(row.with_fields(change["now"], self.names), earlier)

    def check(self, change: Change) -> None:
        action, hand = change["action"], change.get("hand", "")
        if self.number >= MOST_CHANGES:
            raise Error("too_many_changes", limit=MOST_CHANGES)
        if action == "undo":
            if not self.steps or self.steps[-1].number != change["number"]:
                raise Clash("undo_too_late")
        elif action == "rename":
            if len(change["names"]) != len(self.names):
                raise Error(
                    "names_for_players", count=len(change["names"]), players=len(self.names)
                )
            if self.names not in (tuple(change["old_names"]), checked_names(change["names"])):
                raise Clash("changed_meanwhile")
        elif action == "write":
            self._check_write(change)
        elif action == "save":
            self._check_save(hand)
        elif hand not in self._saved:
            raise Clash("hand_gone")
        elif action == "insert":
            self._check_new(self.preview(change))
        elif self._saved[hand] != self._saved[hand].with_fields(change["were"], self.names):
            raise Clash("changed_meanwhile")

    def apply(self, change: Change) -> None:
        action, hand = change["action"], change.get("hand", "")
        self.number += 1
        if action == "undo":
            self._undo(self.steps.pop())
        elif action == "rename":
            self.names = checked_names(change["names"])
            self._reckoned.clear()
        elif action == "write":
            row = self._row(hand).with_fields(change["now"], self.names)
            if hand not in self._saved:
                self._drafts[hand] = row
            elif row != self._saved[hand]:
                self._step(action, hand, self.ids.index(hand), row)
        elif action == "insert":
            row = Row.blank(len(self.names)).with_fields(change["now"], self.names)
            self._step(action, f"+{self.number}", self.ids.index(hand), row)
        elif action == "remove":
            self._step(action, hand, self.ids.index(hand), None)
        elif hand == self.draft_id:  # else somebody saved it first
            self._step(action, hand, len(self.ids), self._drafts.pop(hand))
            self._next += 1

    def _row(self, hand: str) -> Row:
        if hand in self._saved:
            return self._saved[hand]
        if hand not in map(str, range(self._next, self._next + _MOST_DRAFTS)):
            raise Clash("hand_gone")
        return self._drafts.get(hand) or Row.blank(len(self.names))

    def _reckon(self, row: Row, earlier: list[Reckoning]) -> Reckoning:
        return reckon(row, position_after(earlier, Sheet(self.names, self.rules)), self.names)

    def _check_write(self, change: Change) -> None:
        row = self._row(change["hand"])
        for field, value in change["now"].items():
            wanted = row.with_fields({field: value}, self.names)
            seen = row.with_fields({field: change["were"].get(field)}, self.names)
            if row not in (wanted, seen):
                raise Clash("changed_meanwhile")
        if change["hand"] in self._saved:
            _check_settles(self.preview(change))

    def _check_save(self, hand: str) -> None:
        if hand == self.draft_id:
            self._check_new(self.draft)
        elif hand not in self._saved:
            self._row(hand)
            raise Clash("earlier_hand_open")

    def _check_new(self, hand: Reckoning) -> None:
        if len(self.ids) >= MOST_HANDS:
            raise Error("too_many_hands", limit=MOST_HANDS)
        _check_settles(hand)

    def _step(self, action: str, hand: str, index: int, row: Row | None) -> None:
        self.steps.append(Step(self.number, action, hand, index, self._saved.get(hand)))
        self._put(hand, index, row)

    def _undo(self, step: Step) -> None:
        if step.action == "save":
            self._drafts[step.hand] = self._saved[step.hand]
            self._next -= 1
        self._put(step.hand, step.at, step.row)

    def _put(self, hand: str, index: int, row: Row | None) -> None:
        del self._reckoned[index:]
        if row is None:
            del self.ids[index], self._saved[hand]
            return
        if hand not in self._saved:
            self.ids.insert(index, hand)
        self._saved[hand] = row


def _check_settles(hand: Reckoning) -> None:
    if hand.faults:
        raise hand.faults[0].error
