"""Many tables in step, as Gymnasium's `VectorEnv`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Final

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from spurv.env import encoding
from spurv.env.arguments import gymnasium_seed, read_count, read_opponents, read_options
from spurv.env.encoding import Observation
from spurv.env.episodes import Table, first_illegal, step_all
from spurv.env.rows import Rows
from spurv.errors import Error, whole_number
from spurv.game.game import seed_text
from spurv.game.view import View
from spurv.rules.rules import rules_or_default

_MOST_TABLES: Final = 65_536

Info = dict[str, Any]


def vector(rules: object = None, num_envs: int = 1, *, opponents: object = None) -> Vector:
    """So many tables, each like `single`. One whose hand ends is dealt again in the same step."""
    return Vector(rules, num_envs, opponents)


class Vector(VectorEnv[Observation, Any, NDArray[Any]]):
    def __init__(self, rules: object, num_envs: object, opponents: object) -> None:
        count = read_count(num_envs, _MOST_TABLES, "bad_table_count")
        self.rules: Final = rules_or_default(rules)
        self._opponents: Final = read_opponents(opponents, self.rules)
        self._actions: Final = len(encoding.actions_under(self.rules))
        self.num_envs = count
        self.metadata = {"autoreset_mode": AutoresetMode.SAME_STEP, "render_modes": []}
        self.single_observation_space = encoding.observation_space(self.rules)
        self.single_action_space = spaces.Discrete(self._actions)
        self.observation_space = batch_space(self.single_observation_space, count)
        self.action_space = batch_space(self.single_action_space, count)
        self._tables: list[Table] = []
        self._shown = bytearray()
        """The last rows, for their masks. Empty before a reset, and once an opponent fails."""

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Row 0 deals as `env` does with `seed`, row 1 as with `seed + 1`, and so on."""
        wall, dice = read_options(options, self.rules)
        tables = self._tables
        if not tables or seed is not None:
            tables = [Table(self.rules, self._opponents, each) for each in self._seeds(seed)]
        self._shown, rows = bytearray(), Rows(self._actions, self.num_envs)
        for table in tables:
            table.deal(wall, dice)
            table.write(rows)
        super().reset(seed=gymnasium_seed(seed))
        self._tables, self._shown = tables, rows.cells
        return encoding.arrays_of(rows), self._info(bytearray(table.player for table in tables))

    def step(
        self, actions: Any
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        """Takes an action for each row. If any is illegal, no row changes."""
        if not self._shown:
            raise Error("reset_needed")
        numbers, count = self._legal_numbers(actions), self.num_envs
        rows, last_rows, players = Rows(self._actions, count), Rows(self._actions), bytearray(count)
        self._shown = bytearray()
        ends = step_all(self._tables, numbers, rows, players, last_rows)
        self._shown = rows.cells
        info, reward, ended = self._info(players), np.zeros(count), np.zeros(count, np.bool_)
        if ends:
            final_obs, final_players = np.full(count, None), np.zeros(count, np.int64)
            last_seen = encoding.arrays_of(last_rows)
            for at, (row, player, net) in enumerate(ends):
                final_obs[row] = {name: array[at] for name, array in last_seen.items()}
                reward[row], ended[row] = net[player], True
                info["net"][row], final_players[row] = net, player
            final_info = _for_rows(ended, player=final_players, net=info["net"].copy())
            info |= _for_rows(ended, final_obs=final_obs, final_info=final_info)
        return encoding.arrays_of(rows), reward, ended, np.zeros(count, np.bool_), info

    def views(self) -> list[View]:
        """What the learner may know at each table, as a bot takes it."""
        if not self._shown:
            raise Error("reset_needed")
        return [table.view() for table in self._tables]

    def _info(self, players: bytearray) -> Info:
        return _for_rows(
            np.ones(self.num_envs, np.bool_),
            player=np.frombuffer(players, np.uint8).astype(np.int64),
            net=np.zeros((self.num_envs, self.rules.players)),
        )

    def _seeds(self, seed: Any) -> list[str | None]:
        if seed is None:
            return [None] * self.num_envs
        first = whole_number(seed)
        seeds = _as_list(seed) if first is None else range(first, first + self.num_envs)
        if len(seeds) != self.num_envs:
            raise Error("bad_table_seeds", count=self.num_envs)
        return [None if each is None else seed_text(each) for each in seeds]

    def _legal_numbers(self, actions: Any) -> list[int]:
        given = _as_list(actions)
        if len(given) != self.num_envs or getattr(actions, "ndim", 1) != 1:
            raise Error("bad_table_actions", count=self.num_envs)
        if set(map(type, given)) != {int}:
            given = [self._number(row, action) for row, action in enumerate(given)]
        row = first_illegal(self._shown, given)
        if row is not None:
            self._number(row, given[row])
        return given

    def _number(self, row: int, given: object) -> int:
        """Refuses it by its row, unless it is legal there."""
        table = self._tables[row]
        try:
            action = encoding.action_of(given, self.rules)
            table.check(action)
        except Error as error:
            raise error.at(row=row) from None
        return encoding.action_number(action)


def _as_list(given: Any) -> list[Any]:
    """An array's, a tensor's or a sequence's items. Anything else has none."""
    items = given.tolist() if hasattr(given, "tolist") else given
    return list(items) if isinstance(items, Sequence) and not isinstance(items, str) else []


def _for_rows(rows: NDArray[np.bool_], **values: object) -> Info:
    """Gymnasium pairs each key of an `info` with a mask of the rows that have it."""
    return values | {f"_{key}": rows.copy() for key in values}
