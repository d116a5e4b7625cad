"""What a winning hand only just failed to make."""

import pytest

from spurv import Hand, Rules, Win
from spurv.analysis.near_misses import near_misses


def missed(hand, tile, source="discard", rules="classical", **options):
    found = near_misses(Hand.parse(hand), "S", "E", Win(tile, source), Rules.load(rules, **options))
    return {miss.pattern: f"{miss.reason} {miss.to_json()['tiles']}".strip() for miss in found}


@pytest.mark.parametrize(
    ("hand", "tile", "source", "pattern", "reason"),
    [
        ("12333m456p55789s", "3m", "discard", "wholly_concealed", "discard"),
        ("123789m46p23488s", "5p", "robbed", "wholly_concealed", "robbed"),
        ("12333m456p55s [789s]", "3m", "wall", "wholly_concealed", "exposed 789s"),
        ("1133m5577p2299s1z", "1z", "discard", "seven_pairs", "discard"),
        ("222444m666p3388s", "3s", "discard", "hidden_treasure", "discard"),
        ("22m55s [123p] [456p] [888s]", "2m", "discard", "concealed_minor_pung", "discard"),
        ("789s3456p [888m] [444z]", "3p", "discard", "only_possible_tile", "other_waits 6p"),
        ("222m5s [123p] [444p] [888s]", "5s", "wall", "no_chows", "spoilt 123p"),
        ("123456m23478p22z", "9p", "wall", "all_chows", "spoilt 22z"),
        ("1234567899m [444z]", "9m", "discard", "long_row", "spoilt 444z"),
        ("123456m5z [444z] [789p]", "5z", "wall", "one_suit_with_honours", "spoilt 789p"),
        ("789s3456p [888m] [444z] 124f", "3p", "discard", "bouquet", "lacking 3f"),
    ],
)
def test_a_near_miss_names_its_cause(hand, tile, source, pattern, reason):
    assert missed(hand, tile, source)[pattern] == reason


def test_what_two_things_spoil_is_no_near_miss():
    assert missed("789s46p11s [888m] [444z]", "5p") == {}


def test_a_limit_hand_misses_nothing():
    assert missed("19m19p19s1234566z", "7z") == {}


def test_points_are_not_missed_by_a_hand_of_flat_worth():
    assert list(missed("1133m5577p2299s1z 123f", "1z")) == ["seven_pairs"]


def test_only_what_these_rules_pay_for_can_be_missed():
    hand = "12333m456p55789s"
    assert missed(hand, "3m", rules="national") == {}
    assert "wholly_concealed" not in missed(hand, "3m", **{"winner.doubles.wholly_concealed": 0})
    assert missed(hand, "3m", rules="national", **{"winner.points.wholly_concealed": 10}) == {
        "wholly_concealed": "discard"
    }
