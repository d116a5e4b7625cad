"""The public face of a kind."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final, final

from spurv.errors import NotationError
from spurv.tiles.kinds import KINDS, kinds_in
from spurv.tiles.notation import NAMES, read_kinds


@final
@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Tile:
    """A kind of tile. There is one instance of each, and they sort in the order m, p, s, z, f."""

    kind: int
    """0-33 for the playing tiles, 34-41 for the bonus tiles. A tile also works as this index."""
    suit: str
    number: int

    @staticmethod
    def parse(text: object) -> Tile:
        """The one tile that `text` spells. A tile is returned as it is."""
        if isinstance(text, Tile):
            return text
        if isinstance(text, str):
            known = _BY_NAME.get(text)
            if known is not None:
                return known
            kinds = read_kinds(text)
            if len(kinds) == 1:
                return TILES[kinds[0]]
        raise NotationError("not_one_tile", text=text)

    def __str__(self) -> str:
        return NAMES[self.kind]

    def __repr__(self) -> str:
        return f"<Tile {self}>"

    def __index__(self) -> int:
        return self.kind

    def __lt__(self, other: Tile) -> bool:
        return self.kind < other.kind

    def __reduce__(self) -> tuple[object, ...]:
        return _tile, (self.kind,)


TILES: Final = tuple(Tile(kind, NAMES[kind][1], int(NAMES[kind][0])) for kind in range(KINDS))
_BY_NAME: Final = {str(tile): tile for tile in TILES}


def tiles_in(mask: int) -> tuple[Tile, ...]:
    return tuple([TILES[kind] for kind in kinds_in(mask)])


def _tile(kind: int) -> Tile:
    return TILES[kind]
