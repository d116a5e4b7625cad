"""C20-C26, N6 and N7. Unless stated, South holds the hand in the East round."""

import pytest

import spurv
from spurv import Rules, Win

CHOWS = "23m456789p12355s"


def scored(hand, win=None, seat="S", round="E", rules="classical", **options):
    """`win` is a tile, its source and any flags: "3p wall last"."""
    if win is not None:
        tile, source, *flags = win.split()
        win = Win(tile, source, **dict.fromkeys(flags, True))
    return spurv.score(hand, seat, round, win, Rules.load(rules, **options))


def total(*hand, **circumstances):
    return scored(*hand, **circumstances).total


@pytest.mark.parametrize(
    ("tile", "points"),
    [("2m", 2), ("8s", 2), ("1p", 4), ("9m", 4), ("3z", 4), ("5z", 4)],
)
def test_c14_c20_sets(tile, points):
    hands = [f"[{tile * 3}]", tile * 3, tile * 4, f"[{tile * 4}]", f"({tile * 4})"]
    assert [scored(hand).points for hand in hands] == [points * n for n in (1, 2, 2, 4, 8)]


@pytest.mark.parametrize(
    ("hand", "points"),
    [
        ("123m [789p]", 0),
        ("11m 55p 33z", 0),
        ("55z", 2),
        ("22z", 2),
        ("11z", 2),
        ("1122556677z", 10),
        ("17f", 8),
    ],
)
def test_c20_chows_pairs_and_bonus_tiles(hand, points):
    assert total(hand) == points


@pytest.mark.parametrize(("stacks", "pair", "pung"), [(True, 4, 32), (False, 2, 16)])
def test_c20_a_double_wind(stacks, pair, pung):
    assert total("22z", round="S", double_wind_stacks=stacks) == pair
    assert total("222z", round="S", double_wind_stacks=stacks) == pung


@pytest.mark.parametrize(
    ("hand", "win", "points"),
    [
        ("123m456789p2255s", "2s discard", 20 + 2),
        ("123m456789p2255s", "2s wall", 20 + 2 + 4),
        ("123m456789p123s5z", "5z discard", 20 + 2),
        ("123m456789p123s5z", "5z wall", 20 + 2 + 2 + 2),
    ],
)
def test_c20_what_a_claimed_winning_tile_completes_is_exposed(hand, win, points):
    assert scored(hand, win).points == points


def test_c20_fault_1_the_winning_tile_goes_where_it_scores_most():
    assert total("12333m456p55789s", "3m discard") == 24


def test_c20_the_best_grouping_counts():
    assert total("111222333m5s [789p]", "5s discard") == 20 + 2 + 8 + 4 + 4
    assert total("222333444m5s [789p]", "5s discard", **{"winner.points.all_chows": 50}) == 72


@pytest.mark.parametrize(
    ("hand", "win", "points"),
    [
        ("23m456789p55s [222s]", "4m discard", 20 + 2),
        ("23m456789p55s [222s]", "4m wall", 20 + 2 + 2),
        ("23m456789p55s [222s] 1f", "4m loose", 20 + 2 + 4 + 10 + 2),
        ("23m456789p55s [2222s]", "4m loose", 20 + 8 + 10 + 2),
        ("23m456789p55s [222s]", "4m robbed", 20 + 2 + 10),
        ("24m456789p55s [222s]", "3m discard", 20 + 2 + 2),
        ("23m456789p55s [1111m]", "4m discard", 20 + 16 + 2),
        (CHOWS, "4m discard", 20 + 10),
        (f"{CHOWS} 1f", "4m discard", 20 + 10 + 4),
        ("23m456789p123s33z", "4m discard", 20 + 10),
        ("23m456789p123s11z", "4m discard", 20 + 2),
        ("234m456789p123s2z", "2z discard", 20 + 2),
    ],
)
def test_c21_the_winners_points(hand, win, points):
    assert total(hand, win) == points


def test_c21_fault_2_only_possible_is_judged_from_every_grouping():
    assert total("12334m45699p789s", "2m discard") == 30


def test_c21_fault_3_a_fifth_copy_is_no_wait():
    assert total("123456789m1111p") == 8


def test_c21_fault_4_a_real_wait_is_seen():
    assert total("12m456p55789s777z", "3m discard") == 60


@pytest.mark.parametrize(
    ("hand", "options", "doubles"),
    [
        ("[555z]", {}, 1),
        ("(2222z)", {}, 1),
        ("111z", {}, 1),
        ("333z", {}, 0),
        ("555666777z", {}, 3),
        ("26f", {}, 1),
        ("1257f", {}, 0),
        ("1234f", {}, 1),
        ("25678f", {}, 2),
        ("12345678f", {}, 3),
        ("1234f", {"bouquet": "eight"}, 0),
        ("12345678f", {"bouquet": "eight"}, 2),
    ],
)
def test_c22_everybodys_doubles(hand, options, doubles):
    assert scored(hand, **options).doubles == doubles


@pytest.mark.parametrize(("seat", "own"), [("E", "15f"), ("S", "26f"), ("W", "37f"), ("N", "48f")])
def test_c1_c22_each_seat_owns_its_number(seat, own):
    assert total(own, seat=seat) == 16


def test_c22_fault_7_the_lines_give_the_total():
    score = scored("147m258p369s1234z 12346f")
    lines = [(line.points, line.doubles, line.rule) for line in score.lines]
    assert (score.total, lines) == (80, [(4, 0, "C20")] * 5 + [(0, 1, "C22")] * 2)


@pytest.mark.parametrize(
    ("hand", "win", "expected"),
    [
        ("222m333p4455s [666s]", "4s discard", (20 + 4 + 4 + 2 + 2) * 2),
        ("23m456789m33z [123m]", "4m discard", (20 + 10) * 2),
        ("111m999p1199s [333z]", "1s discard", 44 * 2 * 2),
        ("23m456789p55s [123s]", "4m wall last", (20 + 10 + 2) * 2),
        ("23m456789p55s [123s]", "4m discard last", 20 + 10),
        ("23m456789p55s [123s] 1f", "4m loose last", 20 + 10 + 4 + 12),
        (CHOWS, "4m wall", (20 + 10 + 2) * 2),
        ("23m456789p55s (2222s)", "4m wall", (20 + 16 + 2) * 2),
        (CHOWS, "4m discard dealt_ready", (20 + 10) * 2),
    ],
)
def test_c23_the_winners_doubles(hand, win, expected):
    assert total(hand, win) == expected


def test_c23_c24_a_loser_has_none_of_the_winners_doubles():
    assert total("222333444m5588m") == 12


def test_c24_the_long_row_replaces_the_one_suit_double():
    assert total("23m99m [123m] [567m] [678m]", "4m discard") == (20 + 10) * 8


def test_c24_three_little_masters_keep_their_own_doubles():
    hand = "23m77z [555z] [666z] [123p]"
    assert total(hand, "4m discard", limit=10_000) == (20 + 4 + 4 + 2) * 2**5


@pytest.mark.parametrize("limit", [2, 500, 900])
def test_c25_the_limit_caps_winners_and_losers(limit):
    assert total("23m77z [555z] [666z] [123p]", "4m discard", limit=limit) == limit
    assert total("(5555z) (6666z) (7777z) 111z", limit=limit) == limit


@pytest.mark.parametrize(
    ("pattern", "hand", "win"),
    [
        ("nine_stones", "234567m8m [111m] [9999m]", "8m discard"),
        ("nine_stones", "23455m78m [111m] [999m]", "6m discard"),
        ("heads_and_tails", "111m999p1199s [111p]", "1s discard"),
        ("three_great_masters", "23m55p777z [555z] [666z]", "4m discard"),
        ("four_blessings", "5p444z [111z] [222z] [333z]", "5p discard"),
        ("winds_and_dragons", "3344z [111z] [222z] [555z]", "3z discard"),
        ("winds_and_dragons", "1122334455667z", "7z discard"),
        ("thirteen_wonders", "19m19p19s1234567z", "1m discard"),
        ("thirteen_wonders", "19m19p19s1234566z", "7z wall"),
        ("hidden_treasure", "222m333p4455s (6666s)", "4s wall"),
        ("seven_pairs", "1133m2255p4488s3z", "3z wall"),
        ("heavenly_harmony", CHOWS, "4m wall heavenly"),
        ("earthly_harmony", "1133m2255p4488s3z", "3z discard earthly"),
    ],
)
def test_c26_limit_hands(pattern, hand, win):
    score = scored(hand, win, seat="E" if "heavenly" in win else "S", limit=100_000)
    assert [(line.pattern, line.rule) for line in score.lines] == [(pattern, "C26")]
    assert score.total == 100_000


@pytest.mark.parametrize(
    ("hand", "win", "expected"),
    [
        ("234m456m8m [111m] [999m]", "8m discard", (20 + 4 + 4 + 2) * 8),
        ("222m333p4455s666s", "4s discard", (20 + 12 + 2) * 2),
        ("555666777z", None, 24 * 8),
    ],
)
def test_c26_near_misses_and_losers_score_their_points(hand, win, expected):
    assert total(hand, win, limit=100_000) == expected


def test_c26_claimed_seven_pairs_are_half_the_limit_flat():
    assert total("1133m2255p4488s3z", "3z discard") == 250
    assert total("1133m55m1155667z 12345678f", "7z discard", limit=100) == 50


def test_c26_a_better_reading_of_seven_pairs_stands():
    assert total("112233m445566p7s", "7s discard") == 250
    assert total("112233m445566p7s", "7s discard", limit=40) == 32


def test_c26_the_seven_pairs_differ_unless_a_house_rule_says_otherwise():
    assert total("1111m2255p4488s3z", "3z discard", seven_pairs_distinct=False) == 250
    with pytest.raises(spurv.Error, match="no win"):
        scored("1111m2255p4488s3z", "3z discard")


@pytest.mark.parametrize(
    ("hand", "win", "seat", "code"),
    [
        ("89m55p123456789s", "1p discard", "S", "wrong_wait"),
        ("19m19p19s1234567z", "5m discard", "S", "wrong_wait"),
        ("147m258p369s1234z", "1m discard", "S", "not_ready"),
        ("123456789m1111p", "1p wall", "S", "fifth_copy_wins"),
        (CHOWS, "4m wall heavenly", "S", "heavenly_not_east"),
        (CHOWS, "4m discard heavenly", "E", "heavenly_claimed"),
        (CHOWS, "4m wall heavenly last", "E", "heavenly_last"),
        ("23m456789p55s (2222s)", "4m loose heavenly", "E", "heavenly_melds"),
        (CHOWS, "4m discard earthly", "E", "earthly_east"),
        (CHOWS, "4m wall earthly", "S", "earthly_not_discard"),
        (CHOWS, "4m discard earthly last", "S", "earthly_last"),
        (CHOWS, "4m wall earthly heavenly", "S", "heavenly_and_earthly"),
        ("23m456789p55s [222s]", "4m discard earthly", "S", "earthly_melds"),
        ("23m456789p55s [222s]", "4m discard dealt_ready", "S", "dealt_ready_melds"),
        (CHOWS, "4m loose", "S", "loose_without_cause"),
        (CHOWS, "4m robbed last", "S", "robbed_last"),
        ("23m456789p55s [456m]", "4m robbed", "S", "robbed_fifth_copy"),
        (CHOWS, "1f wall", "S", "bonus_tile_wins"),
        (CHOWS, "4m pocket", "S", "unknown_source"),
        ("23m55s", "4m wall", "S", "winner_size"),
        (f"{CHOWS}1m", "4m wall", "S", "winning_tile_not_held"),
        (f"{CHOWS}4m", None, "S", "loser_of_14"),
        (f"{CHOWS}44m", None, "S", "long_hand"),
        (CHOWS, None, "X", "not_a_wind"),
    ],
)
def test_c9_faults_5_and_6_what_cannot_be_is_refused_by_name(hand, win, seat, code):
    with pytest.raises(spurv.Error) as refusal:
        scored(hand, win, seat)
    assert refusal.value.code == code
    assert "{" not in str(refusal.value)


def test_c1_c3_the_options_say_which_tiles_and_seats_exist():
    with pytest.raises(spurv.Error, match="1f is a bonus tile"):
        scored("1f", bonus_tiles=False)
    with pytest.raises(spurv.Error, match="nobody sits at S"):
        scored("111m", players=2)


def test_a_winners_hand_may_hold_its_winning_tile():
    assert scored(f"{CHOWS}4m", "4m discard") == scored(CHOWS, "4m discard")


def test_with_no_limit_a_limit_hand_is_worth_500_or_its_points():
    assert total("19m19p19s1234567z", "1m discard", limit=None) == 500
    assert total("23m55p [555z] [666z] [777z] 26f", "4m discard", limit=None) == 40 * 16


@pytest.mark.parametrize(
    ("group", "points"),
    [
        ("[123s]", 0),
        ("[222s]", 2),
        ("222s", 2),
        ("[111s]", 2),
        ("999s", 2),
        ("[555z]", 4),
        ("222z", 4),
        ("[2222s]", 8),
        ("(9999s)", 8),
        ("[1111z]", 16),
        ("(7777z)", 16),
        ("123s 12346f", 20),
    ],
)
@pytest.mark.parametrize("win", ["4m discard", "4m wall last"])
def test_n7_only_sets_and_bonus_tiles_count(group, points, win):
    assert total(f"23m456789p66z {group}", win, rules="national") == points


def test_n7_a_loser_scores_nothing_and_a_winner_has_the_best_grouping():
    assert total("555666777z 1f", rules="national") == 0
    assert total("111222333m5s [789p]", "5s discard", rules="national") == 6


@pytest.mark.parametrize(
    ("hand", "tile", "points"),
    [
        ("23m111p555z99s 1z3z7z", "4m", 6),
        ("23m111p555z99s 777z", "4m", 10),
        ("23m111p555z99s 77z1z", "1m", 6),
        ("9s 1z3z7z [111p] [555z] [234m]", "9s", 6),
        ("234m111p555z99s 77z", "7z", 10),
        ("99s77z [111p] [555z] [234m]", "7z", 10),
        ("234m111p555z99s 1z3z", "1z", 6),
        ("234m111p555z99s 1z3z", "7z", None),
        ("99s1z3z [111p] [555z] [234m]", "7z", None),
    ],
)
def test_n6_three_sets_and_a_pair_must_include_the_winning_tile(hand, tile, points):
    if points is None:
        with pytest.raises(spurv.Error, match="no win"):
            scored(hand, f"{tile} discard", rules="national", sets_to_win=3)
    else:
        assert total(hand, f"{tile} discard", rules="national", sets_to_win=3) == points


@pytest.mark.parametrize(
    "hand", ["1133m2255p4488s3z", "19m19p19s1245677z", "3z111p555z234m 1z2z7z"]
)
def test_n6_only_four_sets_and_a_pair_win(hand):
    with pytest.raises(spurv.Error, match="no win"):
        scored(hand, "3z discard", rules="national")


@pytest.mark.parametrize(("hand", "only"), [("19m19p19s1234566z", 2), ("19m19p19s1234567z", 0)])
def test_c21_only_possible_counts_the_waits_of_a_special_hand(hand, only):
    no_limit_hand = {"winner.limit_percent.thirteen_wonders": 0}
    lines = scored(hand, "7z discard", **no_limit_hand).lines
    assert sum(line.points for line in lines if line.pattern == "only_possible_tile") == only


def test_c26_heads_and_tails_is_not_seven_pairs():
    assert total("1111m9999m1199p1s", "1s discard", seven_pairs_distinct=False) == 250
