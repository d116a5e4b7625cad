"""Hands and payments that others have scored: a sample always, and all where they are at hand."""

import json

import pytest

import spurv
from spurv import Rules, Win
from tests.helpers import ROOT

HANDS = {
    "classical": Rules.load("classical"),
    "classical-limit-100000": Rules.load("classical", limit=100_000),
    "national": Rules.load("national"),
    "xmj-hands": Rules.load("xmj"),
    "german": Rules.load("german"),
    "british": Rules.load("british"),
}


@pytest.fixture(
    params=[ROOT / "tests/samples", pytest.param(ROOT.parent / "shared", marks=pytest.mark.slow)],
    ids=["sample", "all"],
)
def rows(request):
    if not request.param.exists():
        pytest.skip("the full cases are not here")
    folder = request.param / "cases"
    return lambda name: map(json.loads, (folder / f"{name}.jsonl").read_text().splitlines())


@pytest.mark.parametrize("name", HANDS)
def test_every_hand_has_its_score_and_its_lines_give_it(rows, name):
    rules = HANDS[name]
    for row in rows(name):
        win = row["win"] and Win.from_json(row["win"])
        more = {field: row[field] for field in ("claimed_kongs", "dealt_ready") if field in row}
        score = spurv.score(row["hand"], row["seat"], row["round"], win, rules, **more)
        points = sum(line.points for line in score.lines)
        worth = points * 2 ** sum(line.doubles for line in score.lines)
        assert score.total == min(worth, rules.limit or worth) == row["score"], row


def test_every_payment_agrees_with_xmj(rows):
    for row in rows("xmj-payments"):
        assert spurv.settle(row["scores"], row["winner"], rules="xmj") == row["net"], row
