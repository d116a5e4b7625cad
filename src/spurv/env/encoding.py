"""Views as arrays, and actions as numbers. `docs/environment.md` describes both."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Final

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from spurv.env.rows import LENGTH, PARTS, SIZES, STARTS, Rows
from spurv.errors import Error, as_text, whole_number
from spurv.game import actions
from spurv.game.actions import DECLARE, Action, indexes_of
from spurv.game.original_call import BY_CALL
from spurv.game.view import View, public_state
from spurv.rules.rules import CLASSICAL, Rules

Observation = dict[str, NDArray[Any]]

ACTIONS: Final = tuple(action for action in actions.ACTIONS if action is not DECLARE)
"""Each action, at its number. Rules that have the original call add `declare` after them."""
_WITH_CALL: Final = (*ACTIONS, DECLARE)

OBSERVATION: Final[Mapping[str, slice]] = MappingProxyType(
    {name: slice(at, at + PARTS[name].size) for name, at in STARTS.items()}
)
"""Where each part lies in the observation array."""


def action_number(action: object) -> int:
    """The number of an action, or of its text."""
    return indexes_of((Action.parse(action),))[0]


def actions_under(rules: Rules) -> tuple[Action, ...]:
    return _WITH_CALL if rules.dealt_ready_by == BY_CALL else ACTIONS


def action_of(given: object, rules: Rules = CLASSICAL) -> Action:
    """The action that a number, a text or an action stands for."""
    if isinstance(given, str | Action):
        return Action.parse(given)
    number, known = whole_number(given), actions_under(rules)
    if number is None or not 0 <= number < len(known):
        raise Error("no_such_action_number", number=as_text(given), last=len(known) - 1)
    return known[number]


def observation_space(rules: Rules = CLASSICAL) -> spaces.Dict:
    least = np.repeat([part.least for part in PARTS.values()], SIZES).astype(np.float32)
    most = np.repeat([part.most for part in PARTS.values()], SIZES).astype(np.float32)
    mask = spaces.Box(0, 1, (len(actions_under(rules)),), np.int8)
    return spaces.Dict({"observation": spaces.Box(least, most), "action_mask": mask})


def observe(view: View) -> Observation:
    """A view's `observation` and `action_mask`, so that a trained agent can play as a bot."""
    if not isinstance(view, View):
        raise Error("not_a_view", given=type(view).__name__)
    rows = Rows(len(actions_under(view.rules)), 1)
    rows.add(view, public_state(view))
    return {name: array[0] for name, array in arrays_of(rows).items()}


def arrays_of(rows: Rows) -> Observation:
    """New arrays, with a row for each view."""
    cells = np.ndarray((rows.count, rows.width), np.uint8, rows.cells)
    observations = cells[:, :LENGTH].astype(np.float32)
    for place, number in rows.large.items():
        observations[place] = number
    return {"observation": observations, "action_mask": cells[:, LENGTH:].astype(np.int8)}
