"""A typed score that the rules rule out counts as typed, and the sheet says so."""

import pytest

from spurv.sheets.tally import tally
from spurv.text.words import Words
from tests.sheets.pads import pad_of, won


@pytest.mark.parametrize(
    ("options", "warned"),
    [
        ({}, []),
        ({"rounding": "nearest_ten"}, [("score_not_rounded", 18), ("score_not_rounded", 42)]),
        ({"rounding": "up_to_ten", "limit": 42}, [("score_not_rounded", 18)]),
        ({"rounding": "up_to_ten", "losers_score": False}, [("score_not_rounded", 42)]),
        ({"minimum_points": 42}, []),
        ({"minimum_points": 50}, [("score_under_minimum", 42)]),
        ({"minimum_points": 50, "limit": 42}, []),
    ],
)
def test_it_counts_with_a_warning(options, warned):
    (hand,) = tally(pad_of(won(2, 18, 20, 42, 0), **options).sheet)
    assert hand.scores[2] == 42
    assert [(each.code, each.values["score"]) for each in hand.warnings] == warned
    for language in "en", "fi", "nb":
        for each in hand.warnings:
            assert str(each.values["score"]) in Words(language).error(each)
