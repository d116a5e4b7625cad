"""A PettingZoo environment for reinforcement learning. It needs the extra `rl`."""

from importlib.util import find_spec

from spurv.errors import Error

if find_spec("pettingzoo") is None:
    _missing = Error("extra_missing", module="pettingzoo", extra="rl")
    raise ModuleNotFoundError(f"spurv.env: {_missing}", name="pettingzoo")

from spurv.env.encoding import ACTIONS, OBSERVATION, action_number, observe
from spurv.env.environment import env

__all__ = ["ACTIONS", "OBSERVATION", "action_number", "env", "observe"]
