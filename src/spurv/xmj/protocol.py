"""xmj's words for tiles, moves and options, as of its protocol 1110."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import Final

from spurv.errors import Error
from spurv.game.actions import DISCARD, PASS, WIN, Action
from spurv.rules.rules import Rules
from spurv.tiles.kinds import NO_TILE
from spurv.tiles.meld import CHOW, PAIR, PUNG, Meld

VERSION: Final = 1110
CODES: Final = (
    *(f"{number}{suit}" for suit in "CDB" for number in range(1, 10)),
    *("EW", "SW", "WW", "NW", "WD", "GD", "RD"),
    *(f"{number}{suit}" for suit in "FS" for number in range(1, 5)),
)
"""By kind."""
HIDDEN: Final = "--"
KINDS: Final = {code: kind for kind, code in enumerate(CODES)} | {HIDDEN: NO_TILE}
PLACES: Final = ("Lower", "Middle", "Upper")
"""Where a claimed tile lies in its chow."""
CLAIMS: Final = ("NoClaim", "Chow", "Pung", "Kong", "MahJong")


def turn_message(action: Action, adds_to_pung: bool) -> str:
    if action is WIN:
        return "MahJong 0"
    if action.type == DISCARD:
        return f"Discard {CODES[action.tiles[0].kind]} 0"
    return f"{'AddToPung' if adds_to_pung else 'DeclareClosedKong'} {CODES[action.tiles[0].kind]}"


def claim_message(action: Action, kind: int, serial: int) -> str:
    """The answer to the discard or kong with that serial number."""
    if action is PASS:
        return f"NoClaim {serial}"
    if action is WIN:
        return f"MahJong {serial}"
    if action.type == CHOW:
        return f"Chow {serial} {PLACES[kind - action.tiles[0].kind]}"
    return f"{action.type.title()} {serial}"


def layout_messages(groups: tuple[Meld, ...], claimed: int = NO_TILE) -> list[str]:
    """Lays out groups at a hand's end. An exposed one takes the claimed tile, and comes first."""
    messages = []
    for group in sorted(groups, key=lambda group: group.concealed):
        first = group.tiles[0].kind
        if group.concealed:
            messages.append(f"FormClosed{group.type.title()} {CODES[first]}")
        elif group.type == CHOW:
            messages.append(f"Chow 0 {PLACES[claimed - first]}")
        else:
            messages.append({PUNG: "Pung 0", PAIR: "Pair"}[group.type])
    return messages


def rules_with(options: Mapping[str, int]) -> Rules:
    """The `xmj` rules, with those of the server's options that they can express."""
    changes: dict[str, object] = {
        "bonus_tiles": bool(options.get("Flowers", 1)),
        "bonus_from": "loose" if options.get("FlowersLoose") else "wall",
        "ruin": (16 if options.get("DeadWall16") else 14) if options.get("DeadWall", 1) else 0,
        "limit": "none" if options.get("NoLimit") else options.get("ScoreLimit", 1000),
        "east_doubles": bool(options.get("EastDoubles", 1)),
        "losers_score": bool(options.get("LosersSettle", 1)),
        "rounds": options.get("NumRounds", 4),
    }
    rules = Rules.load("xmj")
    for name, value in changes.items():
        with suppress(Error):
            rules = rules.replace(**{name: value})
    return rules
