"""Finds a bot by its name."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from typing import Any, Final

from spurv.bots.casual import Casual
from spurv.bots.expert.bot import Expert
from spurv.bots.random import RandomBot
from spurv.bots.steady import Steady
from spurv.errors import Error
from spurv.game.actions import Action
from spurv.game.game import seed_text
from spurv.game.view import View

Bot = Callable[[View], Action | str]

_BUILT_IN: Final[dict[str, Callable[[str | None], Bot]]] = {
    "random": RandomBot,
    "casual": Casual,
    "steady": lambda seed: Steady(),
    "expert": lambda seed: Expert(),
}
NAMES: Final = tuple(_BUILT_IN)
"""The built-in bots, the weakest first."""


def load(name: str, seed: Any = None) -> Bot:
    """A built-in bot, or `package.module:name` for a function from a seed to a bot."""
    if name in NAMES:
        return _BUILT_IN[name](None if seed is None else seed_text(seed))
    module, colon, function = str(name).partition(":")
    if not (module and colon and function):
        raise Error("unknown_bot", name=name, bots=NAMES)
    try:
        bot: Bot = getattr(import_module(module), function)(seed)
    except Exception as problem:
        reason = f"{type(problem).__name__}: {problem}"
        raise Error("broken_bot", name=name, reason=reason) from problem
    if not callable(bot):
        raise Error("not_a_bot", name=name)
    return bot
