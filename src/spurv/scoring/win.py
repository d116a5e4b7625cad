"""How a hand was won."""

from __future__ import annotations

from typing import Any, Final, final

from spurv.errors import Error, as_text
from spurv.mypyc_support import Given
from spurv.rules.rules import Rules
from spurv.tiles.hand import Hand
from spurv.tiles.kinds import FIRST_BONUS, has
from spurv.tiles.meld import KONG
from spurv.tiles.tile import Tile
from spurv.tiles.winds import EAST

WALL: Final = "wall"
LOOSE: Final = "loose"
DISCARD: Final = "discard"
ROBBED: Final = "robbed"
SOURCES: Final = (WALL, LOOSE, DISCARD, ROBBED)
FLAGS: Final = ("last", "dealt_ready", "heavenly", "earthly")
ALL_FLAGS: Final = (*FLAGS, "twofold")
"""With the one that only some rulebooks value."""
_FIELDS: Final = ("tile", "from", *ALL_FLAGS)


@final
class Win:
    """The winning tile, where it came from, and the circumstances that can change the score."""

    __slots__ = ("_dealt_ready", "_earthly", "_heavenly", "_last", "_source", "_tile", "_twofold")

    def __init__(
        self,
        tile: object,
        source: Given[str],
        last: Given[bool] = False,
        dealt_ready: Given[bool] = False,
        heavenly: Given[bool] = False,
        earthly: Given[bool] = False,
        twofold: Given[bool] = False,
    ) -> None:
        if not isinstance(source, str) or source.strip().lower() not in SOURCES:
            raise Error("unknown_source", source=source, sources=SOURCES)
        self._tile: Final = Tile.parse(tile)
        self._source: Final = SOURCES[SOURCES.index(source.strip().lower())]
        self._last: Final = read_flag("last", last)
        self._heavenly: Final = read_flag("heavenly", heavenly)
        self._earthly: Final = read_flag("earthly", earthly)
        self._dealt_ready: Final = read_flag("dealt_ready", dealt_ready) or self._earthly
        self._twofold: Final = read_flag("twofold", twofold)
        self._check()

    @staticmethod
    def from_json(fields: object) -> Win:
        if not isinstance(fields, dict) or "tile" not in fields or "from" not in fields:
            raise Error("bad_win")
        for name in fields:
            if name not in _FIELDS:
                raise Error("unknown_field", field=name, fields=_FIELDS)
        flags = {name: fields[name] for name in ALL_FLAGS if name in fields}
        return Win(fields["tile"], fields["from"], **flags)

    def to_json(self) -> dict[str, Any]:
        flags = {name: True for name in ALL_FLAGS if getattr(self, name)}
        return {"tile": str(self._tile), "from": self._source, **flags}

    @property
    def tile(self) -> Tile:
        return self._tile

    @property
    def source(self) -> str:
        """`wall`, `loose` (a replacement), `discard` or `robbed` (from a kong)."""
        return self._source

    @property
    def last(self) -> bool:
        """The live wall is now empty."""
        return self._last

    @property
    def dealt_ready(self) -> bool:
        """Ready from the deal, and never changed since."""
        return self._dealt_ready

    @property
    def heavenly(self) -> bool:
        """East won with the dealt tiles."""
        return self._heavenly

    @property
    def earthly(self) -> bool:
        """Won on East's first discard."""
        return self._earthly

    @property
    def twofold(self) -> bool:
        """A kong's loose tile made a second kong, whose loose tile won."""
        return self._twofold

    @property
    def self_drawn(self) -> bool:
        return self._source == WALL or self._source == LOOSE

    def _check(self) -> None:
        if self._tile.kind >= FIRST_BONUS:
            raise Error("bonus_tile_wins", tile=self._tile)
        if self._heavenly and self._earthly:
            raise Error("heavenly_and_earthly")
        if self._heavenly and not self.self_drawn:
            raise Error("heavenly_claimed")
        if self._earthly and self._source != DISCARD:
            raise Error("earthly_not_discard")
        if self._last and (self._heavenly or self._earthly):
            raise Error("heavenly_last" if self._heavenly else "earthly_last")
        if self._last and self._source == ROBBED:
            raise Error("robbed_last")
        if self._twofold and self._source != LOOSE:
            raise Error("twofold_not_loose")

    def _fields(self) -> tuple[object, ...]:
        return (
            self._tile,
            self._source,
            self._last,
            self._dealt_ready,
            self._heavenly,
            self._earthly,
            self._twofold,
        )

    def __repr__(self) -> str:
        flags = "".join([f", {name}=True" for name in ALL_FLAGS if getattr(self, name)])
        return f"Win('{self._tile}', '{self._source}'{flags})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Win) and self._fields() == other._fields()

    def __hash__(self) -> int:
        return hash(self._fields())

    def __reduce__(self) -> tuple[object, ...]:
        return Win, self._fields()


def check_circumstances(win: Win, hand: Hand, seat: int, rules: Rules) -> None:
    """Refuses what cannot have happened to this hand, which lacks its winning tile."""
    if win.heavenly and seat != EAST:
        raise Error("heavenly_not_east")
    if win.earthly and seat == EAST:
        raise Error("earthly_east")
    if hand._melds and (win.heavenly or win.dealt_ready):
        name = "heavenly" if win.heavenly else "earthly" if win.earthly else "dealt_ready"
        raise Error(f"{name}_melds", meld=hand._melds[0])
    if win.source == LOOSE and not any(meld.type == KONG for meld in hand._melds):
        if rules.bonus_from != LOOSE:
            raise Error("loose_without_kong")
        if not hand._bonus:
            raise Error("loose_without_cause")
    if win.twofold and len([meld for meld in hand._melds if meld.type == KONG]) < 2:
        raise Error("twofold_without_kongs")
    if win.source == ROBBED:
        kind = win.tile.kind
        if has(hand._counts.ones, kind) or any(has(meld._mask, kind) for meld in hand._melds):
            raise Error("robbed_fifth_copy", tile=win.tile)


def read_flag(name: str, value: object) -> bool:
    if isinstance(value, bool):
        return value
    if isinstance(value, str) or as_text(value) not in ("True", "False", "1", "0"):  # NumPy's too
        raise Error("not_a_flag", field=name, value=value)
    return bool(value)
