"""A club that several organisers change at once, and can undo."""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, Final, NamedTuple

from spurv.clubs.actions import ACTIONS
from spurv.clubs.actions.change import Change, check_seen, check_unplayed
from spurv.clubs.clock import Clock, clock_of
from spurv.clubs.links import Links
from spurv.clubs.names import checked_text
from spurv.clubs.register import Register
from spurv.clubs.things import MOST_CHANGES, Edit, Table
from spurv.errors import Error
from spurv.rules.rules import Rules
from spurv.sheets.merging import Clash
from spurv.sheets.sheet import check_version

VERSION: Final = 1
MOST_STEPS: Final = 100


class Step(NamedTuple):
    """A change that can be undone."""

    number: int
    action: str
    edits: list[Edit]
    request: str | None
    """What its author can find it by."""


def club_start(name: str, rules: Rules, links: Links) -> dict[str, Any]:
    if rules.players != 4:
        raise Error("club_of_four", players=rules.players)
    fields = {"name": checked_text(name), "rules": rules.to_json(), "links": asdict(links)}
    return {"version": VERSION, **fields}


class Club(Register):
    """`check` a change, store it, and then `apply` it.

    Beside the `ACTIONS` there are three changes that cannot be undone:

    - `undo`: the `number` of the last of `steps`
    - `clock`: an `evening`, a `press` and the time that it came `at`
    - `relink`: the links as they `were` and are `now`
    """

    def __init__(self, start: Mapping[str, Any]) -> None:
        check_version(start["version"], VERSION)
        super().__init__(start["name"], Rules.from_json(start["rules"]))
        self.links = Links(**start["links"])
        self.steps: Final[deque[Step]] = deque(maxlen=MOST_STEPS)

    def clock(self, evening: int) -> Clock:
        return clock_of(self.evening(evening), self.clocks.get(evening))

    def check(self, change: Change) -> None:
        action = change["action"]
        if action == "relink":  # however full the club is
            if Links(**change["were"]) != self.links:
                raise Clash("other_organiser_first")
        elif self.number >= MOST_CHANGES:
            raise Error("too_many_club_changes", limit=MOST_CHANGES)
        elif action == "undo":
            self._check_undo(change["number"])
        elif action == "clock":
            evening = self.evening(change["evening"])
            if not evening.minutes or not evening.playing:
                raise Error("no_clock_to_press")
        else:
            ACTIONS[action].check(self, change)
            check_seen(self, change, (edit.thing for edit in ACTIONS[action].edits(self, change)))

    def apply(self, change: Change) -> None:
        action = change["action"]
        self.number += 1
        if action == "relink":
            self.links = Links(**change["now"])
        elif action == "undo":
            for edit in reversed(self.steps.pop().edits):
                self.put(edit.reversed)
        elif action == "clock":
            self._press(change["evening"], change["press"], change["at"])
        else:
            edits = list(ACTIONS[action].edits(self, change))
            for edit in edits:
                self.put(edit)
            self.steps.append(Step(self.number, action, edits, change.get("request")))

    def _check_undo(self, number: int) -> None:
        if not self.steps or self.steps[-1].number != number:
            raise Clash("club_undo_too_late")
        if self.steps[-1].action == "seat":
            made = (new for _, new in self.steps[-1].edits if isinstance(new, Table))
            check_unplayed(self, made)

    def _press(self, evening: int, press: str, at: float) -> None:
        if press == "reset":
            self.clocks.pop(evening, None)
        else:
            self.clocks[evening] = self.clock(evening).after(press, at)
