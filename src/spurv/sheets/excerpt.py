"""The end of a sheet, which is all that a phone with no signal needs to go on with it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Any, Final

from spurv.errors import Error
from spurv.game.deals import Deal
from spurv.rules.rules import Rules
from spurv.sheets.pad import Change, Pad, Step
from spurv.sheets.rows import Row
from spurv.sheets.sheet import Sheet, check_version
from spurv.sheets.tally import Position, Reckoning, reckon

VERSION: Final = 1
MOST_KEPT: Final = 100
_MOST_STEPS: Final = 20


def basis_of(pad: Pad, listed: int) -> dict[str, Any]:
    """What an `Excerpt` needs besides a view that lists that many hands."""
    kept = min(listed, MOST_KEPT, len(pad.ids))
    skipped = len(pad.ids) - kept
    first = (pad.hands[skipped] if kept else pad.draft).before

    def last(steps: Sequence[Step]) -> list[dict[str, Any]]:
        within = takewhile(lambda step: step.at >= skipped, reversed(steps[-_MOST_STEPS:]))
        return [
            step._asdict() | {"at": step.at - skipped, "row": step.row and step.row.to_json()}
            for step in within
        ][::-1]

    deal = first.deal
    return {
        "version": VERSION,
        "rules": pad.rules.to_json(),
        "kept": kept,
        "first": {"number": first.number, "game": first.game, "totals": first.totals},
        "deal": {"number": deal.number, "passes": deal.passes, "totals": deal.totals}
        | ({"east_wins": deal.east_wins} if deal.east_wins else {}),
        "drafts": {hand: row.to_json() for hand, row in pad.drafts.items()},
        "steps": last(pad.steps),
        "undone": last(pad.undone),
    }


class Excerpt(Pad):
    """A pad of the last hands, from a view with its `basis`."""

    def __init__(self, view: Mapping[str, Any]) -> None:
        basis = view["basis"]
        check_version(basis["version"], VERSION)
        super().__init__(Sheet(tuple(view["names"]), Rules.from_json(basis["rules"])))
        first, deal = basis["first"], basis["deal"]
        dealt = Deal(
            self.rules,
            deal["number"],
            deal["passes"],
            tuple(deal["totals"]),
            deal.get("east_wins", 0),
        )
        self._first = Position(first["number"], first["game"], dealt, tuple(first["totals"]))
        self.skipped = self._first.number - 1
        self.number, self.seating = view["number"], tuple(view["seating"])
        kept = view["hands"][len(view["hands"]) - basis["kept"] :]
        self._saved = {hand["id"]: self._whole(hand["fields"]) for hand in kept}
        self.ids, self._next = list(self._saved), int(view["next"]["id"])
        self.drafts = {hand: self._whole(row) for hand, row in basis["drafts"].items()}
        self.steps, self.undone = (
            [Step(**step | {"row": step["row"] and self._whole(step["row"])}) for step in steps]
            for steps in (basis["steps"], basis["undone"])
        )

    @property
    def sheet(self) -> Sheet:
        self._check_is_whole()
        return super().sheet

    def check(self, change: Change) -> None:
        if change["action"] == "reseat":
            self._check_is_whole()
        super().check(change)

    def _check_is_whole(self) -> None:
        if self.skipped:
            raise Error("only_last_hands", limit=MOST_KEPT)

    def _reckon(self, row: Row, earlier: list[Reckoning]) -> Reckoning:
        before = earlier[-1].after if earlier else self._first
        return reckon(self._seated(row), before, self._seated_names)
