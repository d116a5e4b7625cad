"""Special hands as a rulebook defines them, under `[special.KEY]`."""

from __future__ import annotations

from collections.abc import Collection
from itertools import count
from random import Random
from typing import Any, Final, NamedTuple

from spurv.errors import Error
from spurv.rules.layouts import Layout, fill
from spurv.rules.options import SPECIAL, SPECIAL_FIELDS, Settings
from spurv.rules.special_tiles import layouts_of
from spurv.tiles.counts import counts_of
from spurv.tiles.hand import Hand
from spurv.tiles.meld import KONG, meld_of

MOST_SPECIALS: Final = 200
LAYOUTS_IN_ALL: Final = 4000
HANDS_IN_ALL: Final = 100_000_000

SEVEN_PAIRS: Final = "seven_pairs"
THIRTEEN_WONDERS: Final = "thirteen_wonders"


class Special(NamedTuple):
    """A definition. Its fields after the `key` are those of the file."""

    key: str
    name: str
    tiles: str
    melds: str
    points: int
    doubles: int
    points_times: int
    limit_percent: int
    fishing_points: int
    fishing_doubles: int
    fishing_points_times: int
    fishing_percent: int

    @property
    def pattern(self) -> str:
        """What its score lines carry, and `Words.pattern` shows: its own name, if it has one."""
        return self.name or self.key

    @property
    def layouts(self) -> tuple[Layout, ...]:
        return layouts_of(self.tiles)


def specials_in(settings: Settings) -> list[Special]:
    """The hands in force, with those that an option turns on."""
    different = "different " if settings["seven_pairs_distinct"] else ""
    tables: dict[str, dict[str, Any]] = {
        SEVEN_PAIRS: {"tiles": f"7 {different}pairs", "melds": "none"},
        THIRTEEN_WONDERS: {"tiles": "19m 19p 19s ESWN PFC, tile of majors", "melds": "none"},
    }
    turned_off = [key for key in tables if not settings[key]]
    for setting, value in settings.items():
        if setting.startswith(SPECIAL):
            _, key, field = setting.split(".")
            tables.setdefault(key, {})[field] = value
    blank: dict[str, Any] = {field: blank_of(field) for field in SPECIAL_FIELDS}
    return [
        Special(key, **(blank | table))
        for key, table in tables.items()
        if key not in turned_off and table.get("tiles", "") is not None
    ]


def blank_of(field: str) -> int | str:
    """What a field comes to when it is left out."""
    return 0 if SPECIAL_FIELDS[field].numbers else ""


def check_specials(settings: Settings, changed: Collection[str]) -> None:
    """Refuses a definition with a fault. The error's value `setting` says where it lies."""
    if not any(setting.startswith(SPECIAL) for setting in changed):
        return
    layouts = hands = number = 0
    for special in specials_in(settings):
        number += special.key not in (SEVEN_PAIRS, THIRTEEN_WONDERS)
        at, name = f"{SPECIAL}{special.key}", special.pattern
        try:
            if number > MOST_SPECIALS:
                raise Error("too_many_specials", limit=MOST_SPECIALS)
            if not special.tiles:
                raise Error("special_lacks_tiles", special=name)
            if not special.melds:
                raise Error("special_lacks_melds", special=name)
            at += ".tiles"
            layouts += len(special.layouts)
            hands += sum(layout.breadth for layout in special.layouts)
            if layouts > LAYOUTS_IN_ALL or hands > HANDS_IN_ALL:
                raise Error(
                    "specials_too_broad", special=name, layouts=LAYOUTS_IN_ALL, limit=HANDS_IN_ALL
                )
            pools = [pool for layout in special.layouts for pool in layout.pools]
            if special.melds == "none" and any(pool.kongs for pool in pools):
                raise Error("special_kong_without_melds", special=name)
        except Error as error:
            error.values["setting"] = at
            raise


def example_hands(special: Special, most: int, seed: int = 0) -> list[Hand]:
    """Up to so many different hands of 14 that count. The same seed gives the same ones."""
    chance = Random(seed)
    hands: dict[Hand, None] = {}
    for _ in range(20 * most):
        if len(hands) < most:
            hands[_example(chance.choice(special.layouts), chance)] = None
    return list(hands)


def _example(layout: Layout, chance: Random) -> Hand:
    tiles, kongs = list(layout.fixed), []
    pools = [pool for pool in layout.pools for _ in range(pool.wanted)]
    for pool, group in zip(pools, fill(layout, count(), chance) or (), strict=True):
        if pool.kongs:
            kongs.append(meld_of(KONG, group[0], True))
        else:
            tiles += group
    return Hand(counts_of(tiles), tuple(kongs), 0)
