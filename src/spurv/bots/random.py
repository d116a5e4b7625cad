"""The bot that has no plan."""

from __future__ import annotations

from random import Random
from typing import Final, final

from spurv.bots.avoid_mistakes import owed_actions
from spurv.game.actions import Action
from spurv.game.view import View


@final
class RandomBot:
    """Takes any listed action, each as likely as the next. That includes every mistake."""

    def __init__(self, seed: str | Random | None = None) -> None:
        self._chance: Final = seed if isinstance(seed, Random) else Random(seed)

    def __reduce__(self) -> tuple[object, ...]:
        return RandomBot, (self._chance,)

    def __call__(self, view: View) -> Action:
        actions = owed_actions(view)
        return actions[int(self._chance.random() * len(actions))]
