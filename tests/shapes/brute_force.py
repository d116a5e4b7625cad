"""Shanten and waits the slow way, sharing no code with the library. Tiles are 0-33."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement

MAJORS = (0, 8, 9, 17, 18, 26, *range(27, 34))
SUITS = (range(9), range(9, 18), range(18, 27), range(27, 34))


@cache
def _suit_shapes(length):
    """Every way to lay up to four sets, and a pair or none, in one suit."""
    sets = [(n,) * 3 for n in range(length)]
    sets += [(n, n + 1, n + 2) for n in range(7)] if length == 9 else []
    shapes = {}
    for count in range(5):
        for chosen in combinations_with_replacement(sets, count):
            for pair in [()] + [(n, n) for n in range(length)]:
                tiles = Counter(sum(chosen, pair))
                if max(tiles.values(), default=0) <= 4:
                    shapes.setdefault((count, len(pair) // 2), set()).add(_bits(tiles))
    return shapes


def _bits(tiles):
    """Four bits to a kind, one for each copy."""
    return sum((2**copies - 1) << 4 * kind for kind, copies in tiles.items())


def _lacking_in_suit(suit, held, melded, sets):
    have = _bits({n: held[kind] for n, kind in enumerate(suit)})
    room = _bits({n: 4 - melded[kind] for n, kind in enumerate(suit)})
    return {
        shape: min([(way & ~have).bit_count() for way in ways if not way & ~room], default=99)
        for shape, ways in _suit_shapes(len(suit)).items()
        if shape[0] <= sets
    }


def lacking(held, melded, melds, rules):
    """The fewest tiles to add, of copies that the player's own melds do not hold."""
    sets = max(0, rules.sets_to_win - melds)
    best = {(0, 0): 0}
    for suit in SUITS:
        here, before, best = _lacking_in_suit(suit, held, melded, sets), best, {}
        for (a, b), so_far in before.items():
            for (c, d), more in here.items():
                best[a + c, b + d] = min(best.get((a + c, b + d), 99), so_far + more)
    ways = [best[sets, 1]]
    if rules.seven_pairs and not melds:
        costs = [max(0, 2 - held[kind]) for kind in range(34)]
        if not rules.seven_pairs_distinct:
            costs += [min(2, 4 - held[kind]) for kind in range(34)]
        ways.append(sum(sorted(costs)[:7]))
    if rules.thirteen_wonders and not melds:
        missing = sum(not held[kind] for kind in MAJORS)
        ways.append(missing + all(held[kind] < 2 for kind in MAJORS))
    return min(ways)


def _choices(tiles, sets, start=0):
    """The kinds used by each choice of so many sets and a pair."""
    if sets == 0:
        return {frozenset([kind]) for kind in tiles if tiles[kind] >= 2}
    groups = [Counter({kind: 3}) for kind in tiles if kind >= start]
    groups += [
        Counter([kind, kind + 1, kind + 2]) for kind in tiles if start <= kind < 27 and kind % 9 < 7
    ]
    return {
        used | set(group)
        for group in groups
        if all(tiles[kind] >= copies for kind, copies in group.items())
        for used in _choices(tiles - group, sets - 1, min(group))
    }


def waits(held, melded, melds, rules):
    def wins(tile):
        tiles = held + Counter([tile])
        if rules.seven_pairs and not melds:
            allowed = {2} if rules.seven_pairs_distinct else {2, 4}
            if set(tiles.values()) <= allowed:
                return True
        if rules.thirteen_wonders and not melds and set(tiles) == set(MAJORS):
            return True
        sizes = {4 - melds, max(0, rules.sets_to_win - melds)}
        return any(tile in used for sets in sizes for used in _choices(tiles, sets))

    return [tile for tile in range(34) if held[tile] + melded[tile] < 4 and wins(tile)]
