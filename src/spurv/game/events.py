"""All that can happen in a hand: one closed set of events. `docs/records.md` describes each."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Final, final

from spurv.game.actions import ACTIONS, Action
from spurv.game.dice import Dice
from spurv.game.result import Result
from spurv.tiles.meld import Meld
from spurv.tiles.notation import spell
from spurv.tiles.tile import TILES, Tile

DEAL: Final = "deal"
WALL: Final = "wall"
DEALT: Final = "dealt"
DRAW: Final = "draw"
LOOSE: Final = "loose"
BONUS: Final = "bonus"
DISCARD: Final = "discard"
CHOICE: Final = "choice"
CLAIM: Final = "claim"
ADD: Final = "add"
KONG: Final = "kong"
READY: Final = "ready"
UNREADY: Final = "unready"
END: Final = "end"
# Only under the options that G2, G3 and G5 need.
ROBBABLE: Final = "robbable"
ORIGINAL_CALL: Final = "original_call"
BARRED: Final = "barred"
LIABLE: Final = "liable"
# Only with `mistakes = true`.
TURN: Final = "turn"
EARLY: Final = "early"
PUT_BACK: Final = "put_back"
REACH: Final = "reach"
STRAY: Final = "stray"
SHORT: Final = "short"
LONG: Final = "long"
CALL: Final = "call"
CAUGHT: Final = "caught"

PRIVATE: Final = (WALL, DEALT, CHOICE)
"""Events that only their player sees. The wall has no player, so nobody sees it."""
FACE_DOWN: Final = (DRAW, LOOSE, EARLY)
"""Events that the others see without their tile."""

FROM_A_KONG: Final = (ADD, ROBBABLE)
"""Offers of a tile that can only be robbed."""

NOBODY: Final = -1


@final
@dataclass(frozen=True, init=False, repr=False, slots=True)
class Event:
    """Something that happened. Only the fields that its `type` needs are set."""

    type: str
    player: int
    tile: Tile | None
    meld: Meld | None
    action: Action | None
    tiles: bytes
    """The kinds of a wall or a dealt hand, in order."""
    dice: Dice
    result: Result | None

    def __init__(
        self,
        type: str,
        player: int,
        tile: Tile | None = None,
        meld: Meld | None = None,
        action: Action | None = None,
        tiles: bytes = b"",
        dice: Dice = (),
        result: Result | None = None,
    ) -> None:
        # The one that `dataclass` would write is not compiled, and is the slowest part of a deal.
        object.__setattr__(self, "type", type)
        object.__setattr__(self, "player", player)
        object.__setattr__(self, "tile", tile)
        object.__setattr__(self, "meld", meld)
        object.__setattr__(self, "action", action)
        object.__setattr__(self, "tiles", tiles)
        object.__setattr__(self, "dice", dice)
        object.__setattr__(self, "result", result)

    def to_json(self) -> dict[str, Any]:
        fields: dict[str, Any] = {"event": self.type}
        if self.player != NOBODY:
            fields["player"] = self.player
        for name, value in ("tile", self.tile), ("meld", self.meld), ("action", self.action):
            if value is not None:
                fields[name] = str(value)
        if self.tiles:
            fields["tiles"] = spell(self.tiles)
        if self.dice:
            fields["dice"] = [list(throw) for throw in self.dice]
        if self.result is not None:
            fields.update(self.result.to_json())
        return fields

    def __repr__(self) -> str:
        return f"<Event {' '.join([str(value) for value in self.to_json().values()])}>"

    def __reduce__(self) -> tuple[object, ...]:
        rare = self.tiles, self.dice, self.result
        return Event, (self.type, self.player, self.tile, self.meld, self.action, *rare)


def as_seen_by_all(event: Event) -> Event | None:
    if event.type in PRIVATE:
        return None
    return Event(event.type, event.player) if event.type in FACE_DOWN else event


# Nearly all events of a hand are among these, so each is made once and shared.


def _by_player_and_tile(type: str) -> tuple[tuple[Event, ...], ...]:
    return tuple([tuple([Event(type, player, tile) for tile in TILES]) for player in range(4)])


DRAWS: Final = _by_player_and_tile(DRAW)
LOOSE_DRAWS: Final = _by_player_and_tile(LOOSE)
BONUSES: Final = _by_player_and_tile(BONUS)
DISCARDED: Final = _by_player_and_tile(DISCARD)
HIDDEN_DRAWS: Final = tuple([Event(DRAW, player) for player in range(4)])
HIDDEN_LOOSE_DRAWS: Final = tuple([Event(LOOSE, player) for player in range(4)])
CHOICES: Final = tuple(
    [tuple([Event(CHOICE, player, action=action) for action in ACTIONS]) for player in range(4)]
)
