"""Seats and rounds are named by a wind: a letter outside, 0-3 inside."""

from __future__ import annotations

from typing import Final

from spurv.errors import Error, as_text

EAST: Final = 0
WIND_LETTERS: Final = ("E", "S", "W", "N")

_SPELLINGS: Final = {
    spelling: wind
    for wind, name in enumerate(("EAST", "SOUTH", "WEST", "NORTH"))
    for spelling in (name, name[0], f"{wind + 1}Z")
}
_OCCUPIED: Final[dict[int, tuple[int, ...]]] = {2: (0, 2), 3: (0, 1, 2), 4: (0, 1, 2, 3)}


def read_wind(text: object) -> int:
    wind = _SPELLINGS.get(text) if isinstance(text, str) else None
    if wind is None:
        wind = _SPELLINGS.get(as_text(text).strip().upper())
    if wind is None:
        raise Error("not_a_wind", text=text)
    return wind


def occupied_winds(players: int) -> tuple[int, ...]:
    """The seats in use, in the order of play (C3)."""
    return _OCCUPIED[players]


def read_seat(text: object, players: int) -> int:
    wind = read_wind(text)
    if players < 4 and wind not in occupied_winds(players):
        seats = tuple(WIND_LETTERS[seat] for seat in occupied_winds(players))
        raise Error("empty_seat", seat=WIND_LETTERS[wind], players=players, seats=seats)
    return wind
