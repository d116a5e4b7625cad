"""The scoring of `german` and `british`, and the options that clubs have."""

import pytest

import spurv
from spurv import Rules, Win
from spurv.analysis.questions import Situation, ask

PLAIN = "234m55p678s23s [888p]"


def score(book, hand, won="", claimed_kongs="", called=False, **options):
    """For South in the East round. `won` is the tile, its source, and any flags."""
    tile, source, *flags = won.split() or (None, None)
    win = tile and Win(tile, source, **dict.fromkeys(flags, True))
    rules = Rules.load(book, **options)
    return spurv.score(hand, "S", "E", win, rules, claimed_kongs=claimed_kongs, dealt_ready=called)


@pytest.mark.parametrize(
    ("hand", "won", "total"),
    [
        (PLAIN, "1s discard", 22),
        (PLAIN, "1s wall", 24),
        ("234m5p678s123s [888p]", "5p discard", 26),
        ("234m9p678s123s [888p]", "9p discard", 28),
    ],
)
def test_g6_the_winners_points(hand, won, total):
    assert score("german", hand, won).total == total


@pytest.mark.parametrize(
    ("hand", "doubles"),
    [
        ("222m333p444s", 1),
        ("77z [555z] [666z]", 2 + 1),
        ("[777z] [555z] [666z]", 3 + 2),
        ("11z [222z] [333z] [444z]", 1 + 1),
        ("[111z] [222z] [333z] [444z]", 2 + 2),
    ],
)
def test_g7_doubles_for_a_loser_too(hand, doubles):
    assert score("german", hand).doubles == doubles


@pytest.mark.parametrize(
    ("hand", "won", "doubles"),
    [
        ("234m55p678s23s [678p]", "1s discard", 1),
        ("55p22s [888p] [222m] [333m]", "2s discard", 1),
        ("234m55p678s23s888p", "1s wall", 1),
        ("234m33z678m23m [888m]", "1m discard", 1),
        ("234m55m678m23m [888m]", "1m discard", 3),
        ("99p11s [111p] [999m] [333z]", "1s discard", 2),
        ("234m55p678s23s [8888p]", "1s loose", 1),
        (PLAIN, "1s wall last", 1),
        (PLAIN, "1s discard last", 1),
        (PLAIN, "1s robbed", 1),
        ("234m55p678s23s888p", "1s discard dealt_ready", 1),
    ],
)
def test_g8_the_winners_doubles(hand, won, doubles):
    assert score("german", hand, won).doubles == doubles


def test_g9_a_claimed_kong_has_exposed_points_and_doubles_as_if_concealed():
    hand = "222m333p55s67s [8888p]"
    added, claimed = score("german", hand, "8s wall"), score("german", hand, "8s wall", "8p")
    assert (added.points, added.doubles, claimed.points, claimed.doubles) == (38, 0, 38, 2)
    assert score("classical", hand, "8s wall", "8p") == score("classical", hand, "8s wall")
    for book, asked in ("german", True), ("classical", False):
        _, questions = ask(spurv.Hand.parse(hand), None, Situation(), Rules.load(book))
        assert ("claimed_kongs" in [question.name for question in questions]) == asked


@pytest.mark.parametrize(
    ("pattern", "hand", "won"),
    [
        ("nine_stones", "2345567s [1111s] [999s]", "8s discard"),
        ("imperial_jade", "234s66s88s666z [234s]", "8s discard"),
        ("nine_gates", "1112345678999p", "1p discard"),
        ("concealed_long_row", "1123445677899p", "8p wall"),
        ("carrying_pole", "234m55p678s34s [888p]", "2s robbed"),
        ("twofold_fortune", "55p678s23s [8888p] (2222m)", "1s loose twofold"),
    ],
)
def test_g10_limit_hands_are_for_the_winner_alone(pattern, hand, won):
    assert [(it.pattern, it.points) for it in score("german", hand, won).lines] == [(pattern, 500)]
    assert score("german", hand).total < 100


def test_b2_four_sets_and_a_pair_win_with_one_chow_at_most():
    assert score("british", "222m55p666s23s [888p]", "1s discard").total == 30
    for hand, players in (PLAIN, 4), ("222m55p666s23s [888p]", 3):
        with pytest.raises(spurv.Error, match="too many chows"):
            score("british", hand, "1s discard", players=players)


def test_b5_only_the_live_wall_earns_two_points():
    hand = "222m55p666s23s [8888p]"
    assert [score("british", hand, f"1s {by}").points for by in ("wall", "loose")] == [38, 36]


@pytest.mark.parametrize(
    ("hand", "doubles"),
    [("2f", 1), ("6f", 1), ("26f", 2), ("13f", 0), ("1234f", 2), ("12345678f", 4), ("111222z", 2)],
)
def test_b6_doubles_for_every_player(hand, doubles):
    assert score("british", hand).doubles == doubles


def test_b6_and_b7_an_original_call_doubles_once_for_a_loser_and_twice_for_the_winner():
    hand = "222m55p666s23s888p"
    assert score("british", hand, called=True).doubles == 1
    assert score("british", hand, "1s discard dealt_ready").doubles == 2


def test_b7_a_concealed_hand_doubles_only_with_suit_tiles_and_honours():
    assert score("british", "222m55p666s23s888p", "1s wall").doubles == 0
    assert score("british", "222m33z666s23s888p", "1s wall").doubles == 1


@pytest.mark.parametrize(
    ("hand", "won", "total"),
    [
        ("1224689m122468p", "9p discard", 500),
        ("1224689m122468p 12f", "9p discard", 500 + 8 * 2),
        ("1224689m122468p 12f", "9p discard last", 500 + 8 * 4),
        ("1224689m122468p 12f", "", 200 + 8 * 2),
        ("13579m1357p1357s", "9s wall", 500),
        ("1123456789m123z 1f", "4z robbed", 1000),
        ("2233m [444m] [555m] [6666m] 1f", "3m discard", 8 * 34 + 4),
        ("2233m [444m] [555m] [6666m] 1f", "3m discard last", 16 * 34 + 8),
        ("2233m [444m] [555m] [6666m] 1f", "3m loose", 8 * 38 + 4),
        ("2233m [444m] [555m] [6666m] 1f", "", 8 * 12 + 4),
        ("5m (5555z) (6666z) (7777z) [222m]", "", 98 * 8),
    ],
)
def test_b8_special_hands(hand, won, total):
    assert score("british", hand, won).total == total


@pytest.mark.parametrize(
    ("rounding", "totals"), [("nearest_ten", [20, 30]), ("up_to_ten", [30, 30])]
)
def test_scores_are_rounded_to_tens(rounding, totals):
    hands = PLAIN, PLAIN + " 1f"
    assert [score("classical", it, "1s discard", rounding=rounding).total for it in hands] == totals


@pytest.mark.parametrize("minimum", [{"minimum_points": 44}, {"minimum_doubles": 1}])
def test_a_hand_short_of_the_minimum_does_not_win(minimum):
    assert score("german", PLAIN, "1s robbed", **minimum).total == 44
    assert score("german", "19m19p19s1234567z", "1m discard", **minimum).total == 500
    with pytest.raises(spurv.Error, match="short of the minimum"):
        score("german", PLAIN, "1s discard", **minimum)
