"""A sheet that several people write on at once.

A change names its hand by an id that never moves, and says what its author saw there, so it can
arrive late and still never overwrite anybody unseen. The hands that are added at the end have the
ids 1, 2, 3 and so on: a phone with no signal knows them without asking.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Final, NamedTuple

from spurv.errors import Error
from spurv.sheets.merging import Clash, check_same_play, merged
from spurv.sheets.rows import Fields, Row
from spurv.sheets.sheet import MOST_HANDS, Sheet, checked_names
from spurv.sheets.tally import Reckoning, position_after, reckon

MOST_CHANGES: Final = 200_000
_MOST_DRAFTS: Final = 200

Change = Mapping[str, Any]
"""An `action`, and its fields:

- `fill`: an open `hand`, all its fields as they `were` and are `now`, and whether to `save` it
- `correct`: a saved `hand`, and all its fields as they `were` and are `now`
- `insert`: the fields `now` of a new hand that goes before `hand`
- `add`: the fields `now` of a new hand that goes last, and leaves the open hand as it is
- `remove`: `hand`, and its fields as they `were`
- `undo`, `redo`: the `number` of the last of `steps`, or of `undone`
- `rename`: the `names`, and the `old_names`
- `reseat`: the `seating`, and the `old_seating`
- `write`: `hand`, open or saved, and some of its fields as they `were` and are `now`
- `save`: `hand`, which joins the end of the sheet whatever it holds by then
"""


class Step(NamedTuple):
    """A change to the saved hands, with what it takes to undo it."""

    number: int
    action: str
    hand: str
    at: int
    row: Row | None
    """As it was before."""


class Pad:
    """`check` a change, store it, and then `apply` it. Stored changes are applied unchecked.

    Changes number the players as `names` does, which no change of seats disturbs. What is worked
    out (`sheet`, `hands`, `draft` and `preview`) has them in the order of play.
    """

    skipped = 0
    """How many of the sheet's first hands it lacks. See `Excerpt`."""

    def __init__(self, start: Sheet) -> None:
        self.names, self.rules = start.names, start.rules
        self.seating = tuple(range(len(start.names)))
        """The players, in the order of play from the first East."""
        self.number = 0
        """How many changes there have been."""
        self.ids = [str(number) for number in range(1, len(start.rows) + 1)]
        """The saved hands, in order."""
        self.steps: list[Step] = []
        self.undone: list[Step] = []
        """What can be redone, each with the row that its undoing replaced."""
        self._saved = dict(zip(self.ids, start.rows, strict=True))
        self.drafts: dict[str, Row] = {}
        self._next = len(start.rows) + 1
        self._reckoned: list[Reckoning] = []
        """The first hands, as far as no change has touched them."""

    @property
    def sheet(self) -> Sheet:
        rows = (self._seated(self._saved[hand]).without_leftovers() for hand in self.ids)
        return Sheet(self._seated_names, self.rules, tuple(rows))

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
        return self._in_place_of(self.draft_id, self._row(self.draft_id))

    def preview(self, change: Change) -> Reckoning:
        """The hand as a `write` or an `insert` would leave it."""
        hand = change["hand"]
        row = self._whole({}) if change["action"] == "insert" else self._row(hand)
        return self._in_place_of(hand, self._with(row, change["now"]))

    def check(self, change: Change) -> None:
        action, hand = change["action"], change.get("hand", "")
        if self.number >= MOST_CHANGES:
            raise Error("too_many_changes", limit=MOST_CHANGES)
        if action in ("undo", "redo"):
            steps = self.steps if action == "undo" else self.undone
            if not steps or steps[-1].number != change["number"]:
                raise Clash("undo_too_late" if action == "undo" else "redo_too_late")
        elif action == "rename":
            self._check_names(change)
        elif action == "reseat":
            self._check_seating(change)
        elif action == "fill":
            self._check_fill(change)
        elif action == "correct":
            self._check_correction(change)
        elif action == "write":
            self._check_write(change)
        elif action == "save":
            self._check_save(hand)
        elif action == "add":
            self._check_new(self._answered(self.draft_id, self._whole(change["now"])))
        elif hand not in self._saved:
            raise Clash("hand_gone")
        elif action == "insert":
            self._check_new(self.preview(change))
        elif self._saved[hand] != self._with(self._saved[hand], change["were"]):
            raise Clash("changed_meanwhile")

    def apply(self, change: Change) -> None:
        action, hand = change["action"], change.get("hand", "")
        self.number += 1
        if action == "undo":
            self._undo(self.steps.pop())
        elif action == "redo":
            self._redo(self.undone.pop())
        elif action == "rename":
            self.names = checked_names(change["names"])
            self._reckoned.clear()
        elif action == "reseat":
            self.seating = tuple(change["seating"])
            self._reckoned.clear()
        elif action == "fill":
            self._write(hand, self._filled(change))
            if change.get("save"):
                self._save(hand)
        elif action == "correct":
            self._write(hand, self._whole(change["now"]))
        elif action == "write":
            self._write(hand, self._with(self._row(hand), change["now"]))
        elif action == "save":
            self._save(hand)
        elif action == "remove":
            self._step(action, hand, self._index(hand), None)
        else:
            index = len(self.ids) if action == "add" else self._index(hand)
            self._step("insert", f"+{self.number}", index, self._whole(change["now"]))

    @property
    def _seated_names(self) -> tuple[str, ...]:
        return tuple(self.names[player] for player in self.seating)

    def _seated(self, row: Row) -> Row:
        return row if list(self.seating) == sorted(self.seating) else row.reordered(self.seating)

    def _with(self, row: Row, fields: Fields) -> Row:
        return row.with_fields(fields, self.names, self.rules)

    def _whole(self, fields: Fields) -> Row:
        return self._with(Row.blank(len(self.names)), fields)

    def _row(self, hand: str) -> Row:
        if hand in self._saved:
            return self._saved[hand]
        if hand not in map(str, range(self._next, self._next + _MOST_DRAFTS)):
            raise Clash("hand_gone")
        return self.drafts.get(hand) or self._whole({})

    def _filled(self, change: Change) -> Row:
        seen, mine = self._whole(change["were"]), self._whole(change["now"])
        theirs = self._row(change["hand"])
        row = merged(theirs, seen, mine)
        return replace(row, drawn=theirs.drawn) if change["hand"] in self._saved else row

    def _index(self, hand: str) -> int:
        """Looks from the end, where most changes are."""
        return next(at for at in reversed(range(len(self.ids))) if self.ids[at] == hand)

    def _reckon(self, row: Row, earlier: list[Reckoning]) -> Reckoning:
        names = self._seated_names
        return reckon(self._seated(row), position_after(earlier, Sheet(names, self.rules)), names)

    def _in_place_of(self, hand: str, row: Row) -> Reckoning:
        index = self._index(hand) if hand in self._saved else len(self.ids)
        return self._reckon(row, self.hands[max(0, index - 1) : index])

    def _check_names(self, change: Change) -> None:
        if len(change["names"]) != len(self.names):
            raise Error("names_for_players", count=len(change["names"]), players=len(self.names))
        if self.names not in (tuple(change["old_names"]), checked_names(change["names"])):
            raise Clash("changed_meanwhile")

    def _check_seating(self, change: Change) -> None:
        if sorted(change["seating"]) != sorted(self.seating):
            raise Error("one_seat_each")
        if self.seating not in (tuple(change["old_seating"]), tuple(change["seating"])):
            raise Clash("changed_meanwhile")

    def _check_fill(self, change: Change) -> None:
        hand, row = change["hand"], self._filled(change)
        if hand in self._saved:
            check_same_play(row, self._saved[hand])
        if not change.get("save"):
            return
        check_same_play(row, self._whole(change["now"]))
        if hand == self.draft_id:
            self._check_new(self._answered(hand, row))
        elif hand not in self._saved:
            raise Clash("earlier_hand_open")

    def _answered(self, hand: str, row: Row) -> Reckoning:
        """Where it changes who pays, a missing giver does not stand for the wall."""
        asked = self.rules.discard_paid_by != "all" and row.net is None and not row.drawn
        typed = row.winner is not None and not row.entries[row.winner].win
        if asked and typed and row.giver is None:
            raise Error("source_not_given")
        return self._in_place_of(hand, row)

    def _check_correction(self, change: Change) -> None:
        hand, mine = change["hand"], self._whole(change["now"])
        if self._row(hand) not in (self._whole(change["were"]), mine) or hand not in self._saved:
            raise Clash("changed_meanwhile")
        _check_settles(self._answered(hand, mine))

    def _check_write(self, change: Change) -> None:
        row = self._row(change["hand"])
        for field, value in change["now"].items():
            wanted = self._with(row, {field: value})
            seen = self._with(row, {field: change["were"].get(field)})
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

    def _write(self, hand: str, row: Row) -> None:
        if hand not in self._saved:
            if any(step.hand == hand and step.row != row for step in self.undone):
                self.undone.clear()  # redoing the save would lose this
            self.drafts[hand] = row
        elif row != self._saved[hand]:
            self._step("write", hand, self._index(hand), row)

    def _save(self, hand: str) -> None:
        if hand == self.draft_id:  # else somebody saved it first
            self._step("save", hand, len(self.ids), self.drafts.pop(hand))
            self._next += 1

    def _step(self, action: str, hand: str, index: int, row: Row | None) -> None:
        self.undone.clear()
        self.steps.append(self._put(Step(self.number, action, hand, index, row)))

    def _undo(self, step: Step) -> None:
        if step.action == "save":
            self.drafts[step.hand] = self._saved[step.hand]
            self._next -= 1
        self.undone.append(self._put(step))

    def _redo(self, step: Step) -> None:
        if step.action == "save":
            del self.drafts[step.hand]
            self._next += 1
        self.steps.append(self._put(step))

    def _put(self, step: Step) -> Step:
        """Puts the step's row in its place, and gives the step that would take it back."""
        back = step._replace(number=self.number, row=self._saved.get(step.hand))
        del self._reckoned[step.at :]
        if step.row is None:
            del self.ids[step.at], self._saved[step.hand]
            return back
        if step.hand not in self._saved:
            self.ids.insert(step.at, step.hand)
        self._saved[step.hand] = step.row
        return back


def _check_settles(hand: Reckoning) -> None:
    if hand.faults:
        raise hand.faults[0].error
