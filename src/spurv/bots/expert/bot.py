"""The bot itself."""

from __future__ import annotations

from typing import Final, final

from spurv.bots.avoid_mistakes import careful_actions, should_declare
from spurv.bots.expert.judge import Judge
from spurv.bots.expert.network import Model, shipped_model
from spurv.game.actions import DECLARE, Action
from spurv.game.view import View


@final
class Expert:
    """Takes the move with the most expected net points. It keeps no state, and needs no seed."""

    def __init__(self, model: Model | None = None) -> None:
        self._model: Final = model or shipped_model()

    def __reduce__(self) -> tuple[object, ...]:
        return Expert, () if self._model is shipped_model() else (self._model,)

    def __call__(self, view: View) -> Action:
        if should_declare(view):
            return DECLARE
        actions = careful_actions(view)
        return actions[0] if len(actions) == 1 else Judge(view, self._model).ranked()[0].action
