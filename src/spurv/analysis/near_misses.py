"""The patterns that a winning hand only just failed to make, and why."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Final, NamedTuple

from spurv.rules.rules import Rules
from spurv.scoring.lines import Line, Score
from spurv.scoring.reading import Reading, winner_readings
from spurv.scoring.scorer import score, score_winner, without_winning_tile
from spurv.scoring.tariff import tariff_of
from spurv.scoring.win import DISCARD, ROBBED, WALL, Win
from spurv.shapes.nearest import beyond
from spurv.shapes.shanten import waits
from spurv.shapes.winning import shapes_of
from spurv.tiles.hand import Hand, bonus_mask, concealed_counts
from spurv.tiles.kinds import FLOWERS, SEASONS
from spurv.tiles.notation import spell
from spurv.tiles.tile import Tile, tiles_in
from spurv.tiles.winds import read_wind

_OF_ANY_DRAW: Final = ("drawn_from_wall", "drawn_from_live_wall")


class NearMiss(NamedTuple):
    pattern: str
    rule: str
    reason: str
    """`discard` or `robbed` (the winning tile was), or what `tiles` did: `spoilt` the pattern,
    were `exposed`, were `other_waits`, or were `lacking`."""
    tiles: tuple[Tile, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {"tiles": spell(tile.kind for tile in self.tiles)}


def near_misses(hand: Hand, seat: str, round: str, win: Win, rules: Rules) -> list[NearMiss]:
    """Patterns with a value in these rules that one tile or one set kept from the hand."""
    waiting = without_winning_tile(hand, win)
    scored = score(waiting, seat, round, win, rules)
    if scored.total == rules.limit:
        return []
    misses = list(_by_claiming(waiting, seat, round, win, rules, scored))
    # Points and doubles add nothing to a hand of flat worth.
    if not _is_flat(scored, rules):
        misses += _by_one_group(waiting, read_wind(seat), read_wind(round), win, rules, scored)
        misses += _by_one_bonus_tile(waiting, read_wind(seat), rules)
    misses += _by_one_tile(waiting, win, rules, scored)
    made = {line.pattern for line in scored.lines}
    return list({miss.pattern: miss for miss in misses if miss.pattern not in made}.values())


def _is_flat(scored: Score, rules: Rules) -> bool:
    tariff = tariff_of(rules)
    flat = [line for _, line in tariff.limit_hands]
    names = [value.pattern for value in tariff.won.values() if not value.added]
    return any(line in flat or line.pattern in names for line in scored.lines)


def _by_one_tile(hand: Hand, win: Win, rules: Rules, scored: Score) -> Iterator[NearMiss]:
    """The special hands that one other tile would have made, and that would have been better."""
    whole, values = hand.plus(win.tile), tariff_of(rules).won
    if not values:
        return
    counts, shapes = concealed_counts(whole), shapes_of(rules)
    made = {entry.special.key for entry in shapes.made(counts, whole.melds)}
    for entry in shapes.made(counts, whole.melds, 1):
        value = values.get(entry.special.key)
        if value is None or entry.special.key in made:
            continue
        flat = value.instead(scored.points)
        for line in value.added or ([flat] if flat and flat.points > scored.total else []):
            for found in filter(
                None, (form.within(counts, 1) for form in entry.forms(whole.melds))
            ):
                yield _missed(line, "lacking", tiles_in(beyond(found, counts)))


def _by_claiming(
    hand: Hand, seat: str, round: str, win: Win, rules: Rules, scored: Score
) -> Iterator[NearMiss]:
    if win.source in (DISCARD, ROBBED):
        from_wall = Win(win.tile, WALL, dealt_ready=win.dealt_ready)
        drawn = score_winner(hand, from_wall, read_wind(seat), read_wind(round), rules)
        if drawn is not None and drawn.total > scored.total:
            # The drawn tile may be grouped otherwise, which is not the claim's doing.
            regrouped = [group.tiles for group in drawn.groups if win.tile not in group.tiles]
            for line in drawn.lines:
                if line.pattern not in _OF_ANY_DRAW and line.tiles not in regrouped:
                    yield _missed(line, win.source)


def _by_one_group(
    hand: Hand, seat: int, round: int, win: Win, rules: Rules, scored: Score
) -> Iterator[NearMiss]:
    readings = winner_readings(hand, win, seat, round, rules)
    reading, finish = next(pair for pair in readings if pair[0].groups == scored.groups)
    groups, tariff = reading.groups, tariff_of(rules)
    exposed = [meld for meld in hand.melds if not meld.concealed]
    for holds, line in tariff.winner + tariff.limit_hands:
        if holds(reading, finish) or not finish.in_sets:
            continue
        if line.pattern == "only_possible_tile":
            others = tuple(tile for tile in waits(hand, rules) if tile is not win.tile)
            yield _missed(line, "other_waits", others)
        elif line.pattern == "wholly_concealed" and win.self_drawn and len(exposed) == 1:
            yield _missed(line, "exposed", exposed[0].tiles)
        for place, group in enumerate(groups):
            if holds(Reading(groups[:place] + groups[place + 1 :]), finish):
                yield _missed(line, "spoilt", group.tiles)


def _by_one_bonus_tile(hand: Hand, seat: int, rules: Rules) -> Iterator[NearMiss]:
    for tile in tiles_in((FLOWERS | SEASONS) & ~bonus_mask(hand)):
        for line in tariff_of(rules).of_bonus(bonus_mask(hand) | 1 << tile.kind, seat):
            if line.pattern == "bouquet" and tile in line.tiles:
                yield _missed(line, "lacking", (tile,))


def _missed(line: Line, reason: str, tiles: tuple[Tile, ...] = ()) -> NearMiss:
    return NearMiss(line.pattern, line.rule, reason, tiles)
