"""Which build is running: the one that mypyc compiled, or plain Python."""

from types import FunctionType
from typing import Final

from spurv.shapes.shanten import shanten

COMPILED: Final[bool] = not isinstance(shanten, FunctionType)
