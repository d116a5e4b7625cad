"""One way of reading a hand: what the patterns are asked about."""

from __future__ import annotations

from typing import Final, final

from spurv.mypyc_support import mypyc_attr
from spurv.rules.rules import Rules
from spurv.scoring.win import Win
from spurv.shapes.groupings import Grouping, groupings, winning_groupings
from spurv.shapes.shanten import wait_mask
from spurv.shapes.sieve import Entry
from spurv.shapes.winning import shapes_of
from spurv.tiles.counts import Counts
from spurv.tiles.hand import MOST_MELDS, Hand
from spurv.tiles.kinds import DRAGONS, FIRST_WIND, has, kinds_in
from spurv.tiles.meld import PAIR, PUNG, exposed, meld_of

_NO_KEYS: Final[list[str]] = []


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Reading:
    """A hand's groups, and masks of the kinds in each sort of group. A kong is a pung too."""

    __slots__ = (
        "chows",
        "concealed_pungs",
        "groups",
        "kinds",
        "kongs",
        "original_call",
        "pairs",
        "pungs",
    )

    def __init__(
        self, groups: Grouping, singles: int = 0, as_concealed: int = 0, original_call: bool = False
    ) -> None:
        """The exposed kongs of the kinds `as_concealed` count as concealed (G9)."""
        kinds, chows, pairs, pungs, kongs = singles, 0, 0, 0, 0
        concealed = as_concealed
        for group in groups:
            tiles = group._counts
            kinds |= tiles.ones
            if tiles.threes:
                pungs |= tiles.threes
                kongs |= tiles.fours
                concealed |= tiles.threes if group.concealed else 0
            elif tiles.twos:
                pairs |= tiles.twos
            else:
                chows += 1
        self.groups: Final = groups
        self.chows: Final = chows
        self.kinds: Final = kinds
        self.pairs: Final = pairs
        self.pungs: Final = pungs
        self.concealed_pungs: Final = pungs & concealed
        self.kongs: Final = kongs
        self.original_call: Final = original_call


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Finish:
    """How a winner's reading came about."""

    __slots__ = (
        "before",
        "completed",
        "concealed",
        "in_sets",
        "only_wait",
        "specials",
        "valued",
        "win",
    )

    def __init__(self, won: _Won, in_sets: bool, specials: list[str], completed: int) -> None:
        self.in_sets: Final = in_sets
        """The hand is read as sets and a pair."""
        self.specials: Final = specials
        """The keys of the special hands that it is, when read so."""
        self.completed: Final = completed
        """How many tiles are in the group that the winning tile completed."""
        self.win: Final = won.win
        self.before: Final = won.hand._counts
        """The concealed tiles without the winning one."""
        self.only_wait: Final = won.only_wait
        self.valued: Final = won.valued
        """The kinds whose pair is not worthless: dragons, own wind and round wind."""
        self.concealed: Final = won.concealed


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class _Won:
    """Gathers the readings of one win."""

    def __init__(
        self, hand: Hand, win: Win, only_wait: bool, valued: int, as_concealed: int
    ) -> None:
        self.hand: Final = hand
        self.win: Final = win
        self.only_wait: Final = only_wait
        self.valued: Final = valued
        self.as_concealed: Final = as_concealed
        concealed = win.self_drawn
        for meld in hand._melds:
            concealed = concealed and (meld.concealed or meld._mask & as_concealed != 0)
        self.concealed: Final[bool] = concealed
        self.readings: Final[list[tuple[Reading, Finish]]] = []

    def read(self, groups: Grouping, in_sets: bool, specials: list[str]) -> None:
        """With the winning tile in each group that can have it."""
        tile, drawn = 1 << self.win.tile.kind, self.win.self_drawn
        for place, group in enumerate(groups):
            if group._mask & tile:
                placed = groups if drawn else _with_exposed(groups, place)
                self._add(placed, 0, Finish(self, in_sets, specials, len(group.tiles)))

    def read_unusual(self, counts: Counts, specials: list[str]) -> None:
        """Tiles that make no sets are read as pairs if all are paired, and else as a loser's."""
        tile = self.win.tile.kind
        if counts.ones == counts.twos and counts.threes == counts.fours:
            kinds = sorted(kinds_in(counts.twos) + kinds_in(counts.fours))
            self.read(tuple([meld_of(PAIR, kind, True) for kind in kinds]), False, specials)
            return
        groups = _alike(counts)
        if counts.count(tile) == 3 and not self.win.self_drawn:
            groups = _with_exposed(groups, groups.index(meld_of(PUNG, tile, True)))
        self._add(groups, counts.ones, Finish(self, False, specials, counts.count(tile)))

    def _add(self, groups: Grouping, singles: int, finish: Finish) -> None:
        reading = Reading(
            self.hand._melds + groups, singles, self.as_concealed, self.win.dealt_ready
        )
        self.readings.append((reading, finish))


def loser_reading(hand: Hand, as_concealed: int = 0, original_call: bool = False) -> Reading:
    return Reading(hand._melds + _alike(hand._counts), 0, as_concealed, original_call)


def winner_readings(
    hand: Hand, win: Win, seat: int, round: int, rules: Rules, as_concealed: int = 0
) -> list[tuple[Reading, Finish]]:
    """Every grouping, with the winning tile in every place. None if the tile does not win."""
    tile, melds = win.tile.kind, hand._melds
    waits = wait_mask(hand._counts, melds, rules)
    if not has(waits, tile):
        return []
    valued = DRAGONS | 1 << FIRST_WIND + seat | 1 << FIRST_WIND + round
    won = _Won(hand, win, waits == 1 << tile, valued, as_concealed)
    counts = hand._counts.plus(tile)
    allowed = winning_groupings(counts, melds, tile, rules)
    made = shapes_of(rules).made(counts, melds)
    for groups in allowed:
        won.read(groups, True, _keys_for(groups, melds, made) if made else _NO_KEYS)
    if made:
        for groups in groupings(counts, MOST_MELDS - len(melds)):
            # A special hand wins with more chows than the limit, if it is written with them.
            if groups not in allowed and any(
                [_fits(it, groups, melds) for it in made if it.regular]
            ):
                won.read(groups, True, _keys_for(groups, melds, made))
        if unusual := [entry.special.key for entry in made if not entry.regular]:
            won.read_unusual(counts, unusual)
    return won.readings


def _keys_for(groups: Grouping, melds: Grouping, made: list[Entry]) -> list[str]:
    return [it.special.key for it in made if not it.regular or _fits(it, groups, melds)]


def _fits(entry: Entry, groups: Grouping, melds: Grouping) -> bool:
    """Whether these are the very sets and pair that the entry is written with."""
    forms = entry.form.after(melds + groups[:-1])
    return any([form.within(groups[-1]._counts, 0) is not None for form in forms])


def _alike(counts: Counts) -> Grouping:
    """Every three or four alike is a pung, and every two alike a pair (C20)."""
    return tuple(
        [
            meld_of(PUNG if has(counts.threes, kind) else PAIR, kind, True)
            for kind in kinds_in(counts.twos)
        ]
    )


def _with_exposed(groups: Grouping, place: int) -> Grouping:
    changed = list(groups)
    changed[place] = exposed(groups[place])
    return tuple(changed)
