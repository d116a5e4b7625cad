"""The players. Any callable from a view to one of its actions is a bot."""

from spurv.bots.loading import NAMES, Bot, load

__all__ = ["NAMES", "Bot", "load"]
