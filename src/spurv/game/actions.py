"""What a player can choose to do."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final, final

from spurv.errors import NotationError
from spurv.tiles.kinds import CHOW_STARTS, FIRST_BONUS, NO_TILE, kinds_in
from spurv.tiles.meld import CHOW, KONG, PUNG
from spurv.tiles.notation import LONGEST_NOTATION, read_kinds, spell
from spurv.tiles.tile import TILES, Tile

DISCARD: Final = "discard"


@final
@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Action:
    """A move or an answer, such as `discard 3p`, `chow 345p` or `pass`. One instance of each."""

    type: str
    tiles: tuple[Tile, ...]
    """As in its text: three for a chow, one for a discard, pung or kong, else none."""
    _kind: int
    _index: int

    @staticmethod
    def parse(text: object) -> Action:
        """The action that `text` spells. An action is returned as it is."""
        if isinstance(text, Action):
            return text
        if isinstance(text, str) and text in _BY_TEXT:
            return _BY_TEXT[text]
        if isinstance(text, str) and text.strip() and len(text) <= LONGEST_NOTATION:
            verb, *tiles = text.lower().split(maxsplit=1)
            if any(action.type == verb for action in ACTIONS):
                kinds = sorted(read_kinds("".join(tiles)))
                if len(set(kinds)) == 1 and (verb, len(kinds)) in ((PUNG, 3), (KONG, 4)):
                    kinds = kinds[:1]
                action = _BY_TEXT.get(f"{verb} {spell(kinds)}".strip())
                if action is not None:
                    return action
        raise NotationError("not_an_action", text=text)

    @property
    def tile(self) -> Tile | None:
        """The first of `tiles`."""
        return self.tiles[0] if self.tiles else None

    def __str__(self) -> str:
        return f"{self.type} {spell(tile.kind for tile in self.tiles)}".strip()

    def __repr__(self) -> str:
        return f"<Action {self}>"

    def __reduce__(self) -> tuple[object, ...]:
        return _action, (str(self),)


ACTIONS: Final[list[Action]] = []


def _new(type: str, first: int = NO_TILE, length: int = 0) -> Action:
    ACTIONS.append(Action(type, TILES[first : first + length], first, len(ACTIONS)))
    return ACTIONS[-1]


DISCARDS: Final = tuple(_new(DISCARD, kind, 1) for kind in range(FIRST_BONUS))
CHOWS: Final = {kind: _new(CHOW, kind, 3) for kind in kinds_in(CHOW_STARTS)}
PUNGS: Final = tuple(_new(PUNG, kind, 1) for kind in range(FIRST_BONUS))
KONGS: Final = tuple(_new(KONG, kind, 1) for kind in range(FIRST_BONUS))
WIN: Final = _new("win")
PASS: Final = _new("pass")

# Only with `mistakes = true`.
DRAW: Final = _new("draw")
"""Take the wall's next tile and look at it: in turn, too early (C30) or out of turn (C31)."""
KEEP: Final = _new("keep")
"""Put a tile that was drawn too early among one's own (C30)."""
REACH: Final = _new("reach")
"""Take a tile out of turn, and put it back unseen (C31)."""
END: Final = _new("end")
"""End the turn without discarding (C33)."""
ACCEPT: Final = _new("accept")
"""Believe a call of Mah-Jong, so that all tiles are shown (C34)."""
CHECK: Final = _new("check")
"""Have a call of Mah-Jong checked first (C34)."""

# Only with `dealt_ready_by = "call"`.
DECLARE: Final = _new("declare")
"""Make the original call with the discard that follows (G3)."""

_BY_TEXT: Final = {str(action): action for action in ACTIONS}


def _action(text: str) -> Action:
    return _BY_TEXT[text]


def indexes_of(actions: tuple[Action, ...]) -> list[int]:
    """Where each stands in `ACTIONS`."""
    return [action._index for action in actions]
