"""The bot itself."""

from __future__ import annotations

from typing import Final, final

from spurv.bots.avoid_mistakes import careful_actions, should_declare
from spurv.bots.expert.judge import Judge
from spurv.bots.expert.network import Model, shipped_model
from spurv.bots.expert.option import rank_with_place
from spurv.game.actions import DECLARE, Action
from spurv.game.view import View


@final
class Expert:
    """Plays for net points, and at a game's end for its place. It needs no state and no seed."""

    def __init__(self, model: Model | None = None) -> None:
        self._model: Final = model or shipped_model()

    def __reduce__(self) -> tuple[object, ...]:
        return Expert, () if self._model is shipped_model() else (self._model,)

    def among_slow_rivals(self) -> Expert:
        """One who has the time for richer hands."""
        return Expert(Model(self._model._data, slow_rivals=True))

    def __call__(self, view: View) -> Action:
        if should_declare(view):
            return DECLARE
        actions = careful_actions(view)
        if len(actions) == 1:
            return actions[0]
        return min(Judge(view, self._model).ranked(), key=rank_with_place).action
