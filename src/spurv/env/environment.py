"""A `Game` as PettingZoo's cycle of agents."""

from __future__ import annotations

from typing import Any, Final

from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]
from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # type: ignore[import-untyped]

from spurv.env import encoding
from spurv.env.encoding import Observation
from spurv.env.episodes import episode_game
from spurv.env.rendering import RENDER_MODES, read_render_mode, render
from spurv.errors import Error
from spurv.game.game import Game, seed_text
from spurv.game.view import View
from spurv.rules.rules import rules_or_default


def env(
    rules: object = None, *, whole_game: bool = False, render_mode: str | None = None
) -> AECEnv[str, Observation, Any]:
    """An environment whose episode is one hand, or with `whole_game` all the hands of a game."""
    return OrderEnforcingWrapper(Environment(rules, whole_game, render_mode))


class Environment(AECEnv[str, Observation, Any]):  # type: ignore[misc]
    """An agent is told only its own view and the net points of each hand."""

    metadata = {  # noqa: RUF012 (PettingZoo declares it for instances, and reads it from classes)
        "name": "spurv_v0",
        "render_modes": list(RENDER_MODES),
        "is_parallelizable": False,
        "render_fps": 1,
    }

    def __init__(self, rules: object, whole_game: bool, render_mode: str | None) -> None:
        self.rules: Final = rules_or_default(rules)
        self.render_mode = read_render_mode(render_mode)
        self.possible_agents = [f"player_{player}" for player in range(self.rules.players)]
        self.observation_spaces = {
            agent: encoding.observation_space(self.rules) for agent in self.possible_agents
        }
        self.action_spaces = {
            agent: spaces.Discrete(len(encoding.actions_under(self.rules)))
            for agent in self.possible_agents
        }
        self.game = Game(self.rules)
        """The whole truth, for records and for debugging. No agent should see it."""
        self._whole_game: Final = whole_game
        self._seed: str | None = None
        self._episode = 0
        """How many resets have followed the one that gave the seed."""

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[self.possible_agents[self._player(agent)]]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[self.possible_agents[self._player(agent)]]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts `Game(rules, seed)`. One seed decides the later resets that have none, too.

        `options` may give the first hand's `wall` and `dice`, as for `Game.deal`.
        """
        base, episode = (self._seed, self._episode + 1) if seed is None else (seed_text(seed), 0)
        game = episode_game(self.rules, base, episode)
        game.deal((options or {}).get("wall"), (options or {}).get("dice"))
        self.game, self._seed, self._episode = game, base, episode
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._select()

    def step(self, action: Any) -> None:
        """Takes an action's number, its text, or the action. An illegal one changes nothing."""
        agent, game = self.agent_selection, self.game
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        game.act(self._player(agent), encoding.action_of(action, self.rules))
        self._cumulative_rewards[agent] = 0.0
        self.rewards = dict.fromkeys(self.agents, 0.0)
        if not game.to_act and game.result is not None:
            self.rewards = dict(zip(self.agents, map(float, game.result.net), strict=True))
            self._accumulate_rewards()
            if self._whole_game and not game.over:
                game.deal()
            else:
                self.terminations = dict.fromkeys(self.agents, True)
        self._select()

    def _select(self) -> None:
        self.agent_selection = self.agents[self.game.to_act[0] if self.game.to_act else 0]
        if self.render_mode == "human":
            self.render()

    def view(self, agent: str) -> View:
        """What the agent may know, as a bot takes it."""
        return self.game.view(self._player(agent))

    def observe(self, agent: str) -> Observation:
        return encoding.observe(self.view(agent))

    def render(self) -> str | None:
        """The table, as the selected agent sees it."""
        return render(self.view(self.agent_selection), self.render_mode)

    def close(self) -> None:
        """It holds nothing to release."""

    def _player(self, agent: str) -> int:
        if agent not in self.possible_agents:
            raise Error("no_such_agent", agent=agent, agents=tuple(self.possible_agents))
        return self.possible_agents.index(agent)
