"""When each pattern holds. What it is worth is for the rulebook to say."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from spurv.rules.rules import Rules
from spurv.rules.special import SEVEN_PAIRS, THIRTEEN_WONDERS
from spurv.scoring.reading import Finish, Reading
from spurv.scoring.win import DISCARD, LOOSE, ROBBED, WALL
from spurv.tiles.hand import Hand
from spurv.tiles.kinds import (
    BAMBOO,
    CHARACTERS,
    CIRCLES,
    DRAGONS,
    FIRST_BONUS,
    FIRST_WIND,
    FLOWERS,
    GREEN,
    HONOURS,
    MAJORS,
    SEASONS,
    SUITED,
    TERMINALS,
    WINDS,
    count_of,
    kinds_in,
)
from spurv.tiles.meld import CHOW, PAIR, Meld
from spurv.tiles.tile import Tile

_GATES: Final = Hand.parse("1112345678999m")._counts.m
_ONE_CIRCLE: Final = Tile.parse("1p")
_FIVE_CIRCLES: Final = Tile.parse("5p")
_TWO_BAMBOO: Final = Tile.parse("2s")


def group_patterns(group: Meld, seat: int, round: int, rules: Rules) -> list[str]:
    """The patterns that one set or pair makes by itself."""
    if group.type == CHOW:
        return ["chow"]
    mask = group._mask
    honoured = ["dragon"] if mask & DRAGONS else []
    if mask == 1 << FIRST_WIND + seat:
        honoured.append("own_wind")
    if mask == 1 << FIRST_WIND + round and (rules.double_wind_stacks or round != seat):
        honoured.append("round_wind")

    showing = "concealed" if group.concealed else "exposed"
    if group.type == PAIR:
        return [f"{showing}_{honour}_pair" for honour in honoured]
    rank = "honour" if mask & HONOURS else "terminal" if mask & TERMINALS else "minor"
    return [f"{showing}_{rank}_{group.type}"] + [f"{honour}_set" for honour in honoured]


def bonus_patterns(bonus: int, seat: int, rules: Rules) -> list[tuple[str, int]]:
    """The patterns that flowers and seasons make, each with the mask of its tiles."""
    wanted = [("bonus_tile", 1 << kind) for kind in kinds_in(bonus)]
    wanted.append(("own_flower_and_season", 0b10001 << FIRST_BONUS + seat))
    wanted.append(("own_flower", 0b1 << FIRST_BONUS + seat))
    wanted.append(("own_season", 0b10000 << FIRST_BONUS + seat))
    bouquets = [FLOWERS, SEASONS] if rules.bouquet == "four" else [FLOWERS | SEASONS]
    wanted += [("bouquet", bouquet) for bouquet in bouquets]
    return [(pattern, tiles) for pattern, tiles in wanted if bonus & tiles == tiles]


# Any player's hand.


def little_three_dragons(hand: Reading) -> bool:
    """Two dragon sets, and a pair of the third."""
    return count_of(hand.pungs & DRAGONS) == 2 and hand.pairs & DRAGONS != 0


def big_three_dragons(hand: Reading) -> bool:
    return hand.pungs & DRAGONS == DRAGONS


def little_four_winds(hand: Reading) -> bool:
    """Three wind sets, and a pair of the fourth."""
    return count_of(hand.pungs & WINDS) == 3 and hand.pairs & WINDS != 0


def big_four_winds(hand: Reading) -> bool:
    return hand.pungs & WINDS == WINDS


def three_concealed_pungs(hand: Reading) -> bool:
    return count_of(hand.concealed_pungs) >= 3


def original_call(hand: Reading) -> bool:
    return hand.original_call


# How the winner finished.


def mah_jong(hand: Reading, finish: Finish) -> bool:
    return True


def drawn_from_wall(hand: Reading, finish: Finish) -> bool:
    return finish.win.self_drawn


def drawn_from_live_wall(hand: Reading, finish: Finish) -> bool:
    return finish.win.source == WALL


def only_possible_tile(hand: Reading, finish: Finish) -> bool:
    return finish.only_wait


def loose_tile(hand: Reading, finish: Finish) -> bool:
    return finish.win.source == LOOSE


def robbed_kong(hand: Reading, finish: Finish) -> bool:
    return finish.win.source == ROBBED


def minor_pair_completed(hand: Reading, finish: Finish) -> bool:
    return finish.completed == 2 and not MAJORS >> finish.win.tile.kind & 1


def major_pair_completed(hand: Reading, finish: Finish) -> bool:
    return finish.completed == 2 and MAJORS >> finish.win.tile.kind & 1 == 1


def last_wall_tile(hand: Reading, finish: Finish) -> bool:
    return finish.win.last and finish.win.source == WALL


def last_discard(hand: Reading, finish: Finish) -> bool:
    return finish.win.last and finish.win.source == DISCARD


def wholly_concealed(hand: Reading, finish: Finish) -> bool:
    return finish.concealed


def concealed_with_honours(hand: Reading, finish: Finish) -> bool:
    """Wholly concealed, with both suit tiles and honours."""
    return finish.concealed and hand.kinds & SUITED != 0 and hand.kinds & HONOURS != 0


def dealt_ready(hand: Reading, finish: Finish) -> bool:
    return finish.win.dealt_ready


def heavenly_harmony(hand: Reading, finish: Finish) -> bool:
    return finish.win.heavenly


def earthly_harmony(hand: Reading, finish: Finish) -> bool:
    return finish.win.earthly


def plum_blossom(hand: Reading, finish: Finish) -> bool:
    return finish.win.tile is _FIVE_CIRCLES and loose_tile(hand, finish)


def moon_from_the_sea(hand: Reading, finish: Finish) -> bool:
    return finish.win.tile is _ONE_CIRCLE and last_wall_tile(hand, finish)


def carrying_pole(hand: Reading, finish: Finish) -> bool:
    return finish.win.tile is _TWO_BAMBOO and robbed_kong(hand, finish)


def twofold_fortune(hand: Reading, finish: Finish) -> bool:
    return finish.win.twofold


# What the winner holds.


def all_chows(hand: Reading, finish: Finish) -> bool:
    """Only chows, and a worthless pair."""
    return finish.in_sets and hand.chows > 0 and not hand.pungs and not hand.pairs & finish.valued


def no_chows(hand: Reading, finish: Finish) -> bool:
    return hand.chows == 0 and finish.in_sets


def one_suit_with_honours(hand: Reading, finish: Finish) -> bool:
    return hand.kinds & HONOURS != 0 and is_one_suit(hand.kinds & SUITED)


def long_row(hand: Reading, finish: Finish) -> bool:
    """One suit, and no honours."""
    return is_one_suit(hand.kinds)


def all_majors(hand: Reading, finish: Finish) -> bool:
    """Only 1s, 9s and honours."""
    return not hand.kinds & ~MAJORS


def three_little_masters(hand: Reading, finish: Finish) -> bool:
    return little_three_dragons(hand)


def nine_stones(hand: Reading, finish: Finish) -> bool:
    """Every number of one suit, with a set of 1s and a set of 9s."""
    both_ends = count_of(hand.pungs & TERMINALS) == 2
    return both_ends and count_of(hand.kinds) == 9 and long_row(hand, finish)


def heads_and_tails(hand: Reading, finish: Finish) -> bool:
    return not hand.kinds & ~TERMINALS and finish.in_sets


def three_great_masters(hand: Reading, finish: Finish) -> bool:
    return big_three_dragons(hand)


def four_blessings(hand: Reading, finish: Finish) -> bool:
    return big_four_winds(hand)


def winds_and_dragons(hand: Reading, finish: Finish) -> bool:
    return not hand.kinds & SUITED


def thirteen_wonders(hand: Reading, finish: Finish) -> bool:
    return THIRTEEN_WONDERS in finish.specials


def hidden_treasure(hand: Reading, finish: Finish) -> bool:
    return finish.concealed and no_chows(hand, finish)


def seven_pairs(hand: Reading, finish: Finish) -> bool:
    return _as_pairs(finish) and finish.win.self_drawn


def seven_pairs_claimed(hand: Reading, finish: Finish) -> bool:
    return _as_pairs(finish) and not finish.win.self_drawn


def four_kongs(hand: Reading, finish: Finish) -> bool:
    return count_of(hand.kongs) == 4


def three_great_scholars(hand: Reading, finish: Finish) -> bool:
    return big_three_dragons(hand) and hand.chows == 0


def imperial_jade(hand: Reading, finish: Finish) -> bool:
    return not hand.kinds & ~GREEN


def nine_gates(hand: Reading, finish: Finish) -> bool:
    """Waiting with 1112345678999 of one suit, all in hand."""
    before = finish.before
    return before.m == _GATES or before.p == _GATES or before.s == _GATES


def wriggling_snake(hand: Reading, finish: Finish) -> bool:
    return not hand.kongs and nine_stones(hand, finish)


def concealed_long_row(hand: Reading, finish: Finish) -> bool:
    return finish.concealed and long_row(hand, finish)


def _as_pairs(finish: Finish) -> bool:
    return not finish.in_sets and SEVEN_PAIRS in finish.specials


def is_one_suit(kinds: int) -> bool:
    return kinds != 0 and not (kinds & ~CHARACTERS and kinds & ~CIRCLES and kinds & ~BAMBOO)


HandPattern = Callable[[Reading], bool]
WinnerPattern = Callable[[Reading, Finish], bool]

HAND_PATTERNS: Final[dict[str, HandPattern]] = {
    "little_three_dragons": little_three_dragons,
    "big_three_dragons": big_three_dragons,
    "little_four_winds": little_four_winds,
    "big_four_winds": big_four_winds,
    "three_concealed_pungs": three_concealed_pungs,
    "original_call": original_call,
}

WINNER_PATTERNS: Final[dict[str, WinnerPattern]] = {
    "mah_jong": mah_jong,
    "drawn_from_wall": drawn_from_wall,
    "drawn_from_live_wall": drawn_from_live_wall,
    "only_possible_tile": only_possible_tile,
    "loose_tile": loose_tile,
    "robbed_kong": robbed_kong,
    "all_chows": all_chows,
    "minor_pair_completed": minor_pair_completed,
    "major_pair_completed": major_pair_completed,
    "no_chows": no_chows,
    "one_suit_with_honours": one_suit_with_honours,
    "all_majors": all_majors,
    "last_wall_tile": last_wall_tile,
    "last_discard": last_discard,
    "wholly_concealed": wholly_concealed,
    "concealed_with_honours": concealed_with_honours,
    "dealt_ready": dealt_ready,
    "long_row": long_row,
    "three_little_masters": three_little_masters,
    "nine_stones": nine_stones,
    "heads_and_tails": heads_and_tails,
    "three_great_masters": three_great_masters,
    "four_blessings": four_blessings,
    "winds_and_dragons": winds_and_dragons,
    "thirteen_wonders": thirteen_wonders,
    "hidden_treasure": hidden_treasure,
    "seven_pairs": seven_pairs,
    "seven_pairs_claimed": seven_pairs_claimed,
    "heavenly_harmony": heavenly_harmony,
    "earthly_harmony": earthly_harmony,
    "plum_blossom": plum_blossom,
    "moon_from_the_sea": moon_from_the_sea,
    "carrying_pole": carrying_pole,
    "four_kongs": four_kongs,
    "three_great_scholars": three_great_scholars,
    "imperial_jade": imperial_jade,
    "nine_gates": nine_gates,
    "wriggling_snake": wriggling_snake,
    "concealed_long_row": concealed_long_row,
    "twofold_fortune": twofold_fortune,
}
