"""One table, as Gymnasium's `Env`."""

from __future__ import annotations

import warnings
from typing import Any, Final

import numpy as np
from gymnasium import Env, spaces
from numpy.typing import NDArray

from spurv.env import encoding
from spurv.env.arguments import gymnasium_seed, read_opponents, read_options
from spurv.env.encoding import Observation
from spurv.env.episodes import Table
from spurv.env.rendering import RENDER_MODES, read_render_mode, render
from spurv.errors import Error, IllegalAction
from spurv.game.actions import indexes_of
from spurv.game.game import Game, seed_text
from spurv.game.view import View
from spurv.rules.rules import rules_or_default

_MOST_REFUSALS: Final = 5000
"""In a row. Blind sampling finds a legal action long before, and a stuck policy never."""


def single(
    rules: object = None, *, opponents: object = None, render_mode: str | None = None
) -> Single:
    """An environment whose episode is one hand. Without `opponents` the learner has every seat."""
    return Single(rules, opponents, render_mode)


class Single(Env[Any, Any]):
    def __init__(self, rules: object, opponents: object, render_mode: str | None) -> None:
        self.metadata = {"render_modes": list(RENDER_MODES), "render_fps": 1}
        self.render_mode = read_render_mode(render_mode)
        self.rules: Final = rules_or_default(rules)
        self._opponents: Final = read_opponents(opponents, self.rules)
        self._actions: Final = len(encoding.actions_under(self.rules))
        self.observation_space = encoding.observation_space(self.rules)
        self.action_space = spaces.Discrete(self._actions)
        self._table: Table | None = None
        self._in_play = False
        self._refusals = 0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Deals as `env` does with the same seed and options."""
        wall, dice = read_options(options, self.rules)
        table = self._table
        if table is None or seed is not None:
            table = Table(self.rules, self._opponents, None if seed is None else seed_text(seed))
        self._in_play = False
        table.deal(wall, dice)
        super().reset(seed=gymnasium_seed(seed))
        self._table, self._in_play, self._refusals = table, True, 0
        return self._shown(), _info(table)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Takes an action's number, its text, or the action.

        Gymnasium has an environment take all of its action space, so one that the mask forbids
        raises nothing. It changes nothing, is warned of, and is named in `info["refused"]`.
        """
        table = self._table
        if table is None or not self._in_play:
            raise Error("reset_needed")
        chosen, refused = encoding.action_of(action, self.rules), {}
        try:
            self._in_play = False  # and so it stays, if an opponent fails
            self._in_play, self._refusals = table.act(chosen), 0
        except IllegalAction as refusal:
            self._in_play, self._refusals = True, self._refusals + 1
            if self._refusals >= _MOST_REFUSALS:
                raise
            warnings.warn(str(Error("action_outside_mask")), stacklevel=2)
            refused = {"refused": str(refusal)}
        seen, reward = self._shown(), float(table.net()[table.player])
        return seen, reward, not self._in_play, False, _info(table) | refused

    def render(self) -> Any:
        """The table, as the learner sees it."""
        return render(self.view(), self.render_mode)

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, as sb3-contrib asks for them."""
        mask = np.zeros(self._actions, np.bool_)
        mask[indexes_of(self.view().actions)] = True
        return mask

    def view(self) -> View:
        """What the learner may know, as a bot takes it."""
        return self._dealt().view()

    @property
    def game(self) -> Game:
        """The whole truth, for records and for debugging. No learner should see it."""
        return self._dealt().game

    def _shown(self) -> Observation:
        if self.render_mode == "human":
            self.render()
        return encoding.observe(self.view())

    def _dealt(self) -> Table:
        if self._table is None:
            raise Error("reset_needed")
        return self._table


def _info(table: Table) -> dict[str, Any]:
    return {"player": table.player, "net": np.array(table.net(), np.float64)}
