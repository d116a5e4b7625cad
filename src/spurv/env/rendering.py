"""A view as text, for the environments' `render`."""

from __future__ import annotations

from typing import Final

from gymnasium import logger

from spurv.errors import Error
from spurv.game.view import View

RENDER_MODES: Final = ("ansi", "human")


def read_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise Error("unknown_render_mode", mode=mode, modes=RENDER_MODES)
    return mode


def render(view: View, mode: str | None) -> str | None:
    if mode is None:
        logger.warn('there is nothing to render without a render_mode, such as "ansi"')
        return None
    text = _drawn(view)
    if mode == "ansi":
        return text
    print(text, end="\n\n")
    return None


def _drawn(view: View) -> str:
    lines = [f"hand {view.hand_number}, round {view.round}, {view.tiles_left} tiles left"]
    for player, seat in enumerate(view.seats):
        if view.result is not None:
            tiles = f"{view.result.hands[player]}, net {view.result.net[player]:+}"
        elif player == view.player:
            tiles = str(view.hand)
        else:
            shown = ("#" * view.held[player], *view.melds[player], *view.bonus[player])
            tiles = " ".join(map(str, shown))
        ready = ", ready" if view.ready[player] and view.result is None else ""
        lines.append(f"player_{player} {seat} {view.totals[player]:+}: {tiles}{ready}")
        if view.discards[player]:
            lines.append(f"  discards: {' '.join(map(str, view.discards[player]))}")
    if view.offer is not None:
        lines.append(f"on offer: {view.offer.tile} from player_{view.offer.player}")
    if view.actions:
        lines.append(f"player_{view.player} may: {', '.join(map(str, view.actions))}")
    return "\n".join(lines)
