"""Waits and shanten under random definitions and limits on chows, against listing every hand."""

from collections import Counter
from contextlib import suppress
from itertools import combinations_with_replacement, product
from random import Random

import numpy as np
import pytest

import spurv
from spurv import Hand, Rules, batch
from spurv.rules.layouts import is_set
from spurv.rules.special import example_hands, specials_in
from spurv.shapes.distance import distance, improving
from spurv.tiles.counts import counts_of
from spurv.tiles.hand import concealed_counts
from spurv.tiles.kinds import kinds_in
from spurv.tiles.meld import meld_from
from spurv.tiles.notation import NAMES

PARTS = {
    1: ["tile of dragons", "tile of 19a", "E", "5b"],
    2: ["pair of winds", "1a 1b in any number", "pair of 123a", "2 different tiles of ESW", "EE"],
    3: ["pung of 12a F", "chow of 1234a", "set of 123a", "123a", "111b", "147a", "CFP"],
    4: ["2 pairs of 123a", "2 different pairs of 12a ES", "2 x 7a 9b in any number", "ESWN"],
    6: ["2 chows of 12345a", "2 different sets of 1234a", "112233a", "2 x 1a 1b 7c in any number"],
}
PUNGS = [(kind,) * 3 for kind in range(34)]
CHOWS = [(kind, kind + 1, kind + 2) for kind in range(27) if kind % 9 < 7]


def random_rules(chance):
    while True:
        parts, left = [], 14
        while left:
            size = chance.choice([size for size in PARTS if size <= left])
            parts.append(chance.choice(PARTS[size]))
            left -= size
        hand = {"tiles": ", ".join(parts), "melds": "any"}
        with suppress(spurv.Error):
            rules = Rules.load("national", special={"x": hand}, most_chows=chance.choice([0, 4]))
            (special,) = specials_in(rules.settings)
            if sum(layout.breadth for layout in special.layouts) < 1500:
                return rules, special


def every_hand(special):
    """Each as its tiles, and the sets that may be melded."""
    for layout in special.layouts:
        picks = [combinations_with_replacement(it.options, it.wanted) for it in layout.pools]
        for chosen in product(*picks):
            groups = [group for some in chosen for group in some]
            tiles = Counter(sum(groups, layout.fixed))
            alone = [
                g
                for it, some in zip(layout.pools, chosen, strict=True)
                if it.different
                for g in some
            ]
            if max(tiles.values()) <= 4 and all(tiles[k] == g.count(k) for g in alone for k in g):
                yield tiles, [*layout.sets, *filter(is_set, groups)]


def lacking(wanted, held):
    return sum(max(0, copies - held.get(kind, 0)) for kind, copies in wanted.items())


def exchanged(tiles, count, chance, melded=()):
    rest = list((Counter(dict.fromkeys(range(34), 4)) - Counter([*tiles, *melded])).elements())
    return chance.sample(tiles, len(tiles) - 1 - count) + chance.sample(rest, count)


@pytest.mark.parametrize("seed", range(12))
def test_a_random_definition_agrees_with_listing_its_hands(seed):
    chance = Random(seed)
    rules, special = random_rules(chance)
    without, listed = rules.replace(**{"special.x.tiles": None}), list(every_hand(special))
    for _ in range(12):
        tiles, sets = chance.choice(listed)
        laid = chance.choice([(), *[it for it in sets if it[0] == it[1] or rules.most_chows]])
        held = exchanged(
            list((tiles - Counter(laid)).elements()), chance.randrange(4), chance, laid
        )
        hand = Hand(counts_of(held), (meld_from(list(laid), False),) if laid else (), 0)
        own = Counter([*held, *laid])
        gaps = [(lacking(it, own), it) for it, sets in listed if not laid or laid in sets]
        assert spurv.shanten(hand, rules) == min(
            spurv.shanten(hand, without), min(gap for gap, _ in gaps) - 1
        )
        waits = {NAMES[kind] for gap, it in gaps if gap == 1 for kind in it - own}
        assert set(map(str, spurv.waits(hand, rules))) == waits | set(
            map(str, spurv.waits(hand, without))
        )
        for tile in spurv.waits(hand, rules):
            spurv.score(hand, win=spurv.Win(tile, "discard"), rules=rules)
        assert_improving_tiles_improve(hand, rules)
    assert all(
        Counter(t.kind for t in it.concealed) in [tiles for tiles, _ in listed]
        for it in example_hands(special, 5)
    )


def assert_improving_tiles_improve(hand, rules):
    counts, melds = concealed_counts(hand), hand.melds
    now = distance(counts, melds, rules)
    better = [
        k for k in range(34) if counts.count(k) < 4 and distance(counts.plus(k), melds, rules) < now
    ]
    assert kinds_in(improving(counts, melds, rules)) == better, hand


@pytest.fixture(scope="module")
def sets_and_chows():
    """Every four sets and a pair among seven numbers and five honours, and its chows."""
    kinds = [*range(7), *range(27, 32)]
    sets = [group for group in PUNGS + CHOWS if set(group) <= set(kinds)]
    fours = list(combinations_with_replacement(sets, 4))
    hands = np.array([np.bincount(sum(four, ()), minlength=34) for four in fours], np.int8)
    chows = np.array([sum(group in CHOWS for group in four) for four in fours])
    hands = np.concatenate([hands + 2 * (np.arange(34) == kind).astype(np.int8) for kind in kinds])
    possible = hands.max(axis=1) <= 4
    return hands[possible], np.tile(chows, len(kinds))[possible]


@pytest.mark.parametrize("limit", range(4))
def test_a_limit_on_chows_agrees_with_listing_the_hands(sets_and_chows, limit):
    rules, chance = Rules.load("national", most_chows=limit), Random(limit)
    hands = sets_and_chows[0][sets_and_chows[1] <= limit]
    for _ in range(40):
        held = chance.sample([1, 2, 3, 4, 5] * 4 + [27, 28] * chance.randrange(3), 13)
        counts, hand = np.bincount(held, minlength=34).astype(np.int8), Hand(counts_of(held), (), 0)
        expected = np.maximum(hands - counts, 0).sum(axis=1).min() - 1
        assert spurv.shanten(hand, rules) == batch.shanten([counts], rules)[0] == expected, hand
        assert_improving_tiles_improve(hand, rules)


@pytest.mark.parametrize("book", ["british", "classical"])
def test_the_improving_tiles_of_a_rulebooks_hands_improve_them(book):
    rules, chance = Rules.load(book), Random(1)
    for special in specials_in(rules.settings):
        for example in example_hands(special, 3):
            held = exchanged(
                [tile.kind for tile in example.concealed], 0 if example.melds else 3, chance
            )
            assert spurv.shanten(example, rules) == -1
            assert_improving_tiles_improve(Hand(counts_of(held), example.melds, 0), rules)
