"""Who pays whom: C25, C27, C28 and N8."""

from itertools import product

import pytest

import spurv
from spurv import Rules
from spurv.scoring.payment import fewest_payments, net_of


def net(scores, winner, giver=None, rules="classical", seats="ESWN", **options):
    by_wind = dict(zip(seats, scores, strict=True))
    settled = spurv.settle(by_wind, winner, giver, Rules.load(rules, **options))
    assert "".join(settled) == seats
    return list(settled.values())


@pytest.mark.parametrize("giver", [None, "E", "N"])
def test_c27_c28_the_books_example_whoever_gave_the_tile(giver):
    assert net([18, 28, 42, 10], "W", giver) == [-88, -4, 168, -76]


def test_c27_east_receives_double_and_the_winner_pays_nobody():
    assert net([20, 100, 0, 0], "E") == [120, 160, -140, -140]


def test_c25_easts_doubling_comes_after_the_limit():
    assert net([0, 800, 0, 0], "S") == [-1000, 2000, -500, -500]
    assert net([0, 20, 800, 0], "S") == [-1040, 80, 1480, -520]


def test_c3_c27_three_and_two_players():
    assert net([18, 28, 42], "W", seats="ESW", players=3) == [-104, -22, 126]
    assert net([18, 42], "W", seats="EW", players=2) == [-84, 84]


def test_n8_the_giver_pays_alone_or_all_pay_and_east_is_not_doubled():
    assert net([8, 6, 10, 0], "W", "E", "national") == [-10, 0, 10, 0]
    assert net([8, 6, 10, 0], "W", None, "national") == [-10, -10, 30, -10]
    assert spurv.settle({"E": 600}, "E", "S", "national") == {"E": 600, "S": -600, "W": 0, "N": 0}


@pytest.mark.parametrize(
    ("scores", "giver", "code"),
    [
        ({"E": 18, "S": 28, "W": 42}, None, "missing_score"),
        ({"E": 18, "S": 28, "W": 42, "N": -2}, None, "bad_score"),
        ({"E": 18, "S": 28, "W": 42, "N": 2.5}, None, "bad_score"),
        ({"E": 18, "S": 28, "W": 42, "east": 2}, None, "repeated_seat"),
        ({"E": 18, "S": 28, "W": 42, "N": 10}, "W", "giver_is_winner"),
        ([18, 28, 42, 10], None, "scores_by_wind"),
    ],
)
def test_a_wrong_settlement_is_refused(scores, giver, code):
    with pytest.raises(spurv.Error) as refusal:
        spurv.settle(scores, "W", giver)
    assert refusal.value.code == code


def test_the_fewest_transfers_settle_a_hand():
    for three in product(range(-4, 5), repeat=3):
        gains = (*three, -sum(three))
        owing = [gain for gain in gains if gain]
        two_pairs = len(owing) == 4 and -owing[0] in owing
        payments = fewest_payments(gains)
        assert net_of(payments, 4) == gains
        assert len(payments) == (2 if two_pairs else max(0, len(owing) - 1))
