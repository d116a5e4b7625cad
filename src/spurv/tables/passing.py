"""Which offers a player has asked not to be stopped for."""

from __future__ import annotations

from typing import Final

from spurv.bots.avoid_mistakes import careful_actions
from spurv.game.actions import KEEP, PASS
from spurv.game.view import View
from spurv.tiles.meld import CHOW, KONG, PUNG

NEVER: Final = "never"
UNWANTED_CLAIMS: Final = {NEVER: (), "chows": (CHOW,), "all": (CHOW, PUNG, KONG)}
"""By a seat's setting. No setting passes a win."""


def is_unwanted(view: View, passes: str) -> bool:
    """Whether the seat is asked about a tile, and all that it could rightly claim is unwanted."""
    if PASS not in view.actions or KEEP in view.actions:
        return False
    claims = (action for action in careful_actions(view) if action is not PASS)
    return all(claim.type in UNWANTED_CLAIMS[passes] for claim in claims)
