"""PettingZoo and Gymnasium environments for learning. They need the extra `rl`."""

from importlib.util import find_spec

from spurv.errors import Error

if find_spec("pettingzoo") is None:
    _missing = Error("extra_missing", module="pettingzoo", extra="rl")
    raise ModuleNotFoundError(f"spurv.env: {_missing}", name="pettingzoo")

from spurv.env.encoding import ACTIONS, OBSERVATION, action_number, observe
from spurv.env.environment import env
from spurv.env.many_tables import vector
from spurv.env.one_table import single
from spurv.env.recorded import decisions

__all__ = [
    "ACTIONS",
    "OBSERVATION",
    "action_number",
    "decisions",
    "env",
    "observe",
    "single",
    "vector",
]
