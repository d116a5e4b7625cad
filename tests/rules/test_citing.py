"""A value that house rules have changed is not passed off as the book's."""

import spurv
from spurv import Record, Rules, Win
from tests.helpers import ROOT


def cited(hand, tile, **changes):
    score = spurv.score(hand, "S", "E", Win(tile, "discard"), Rules.load(**changes))
    return {line.pattern: line.rule for line in score.lines}


def test_only_the_changed_line_cites_the_house():
    lines = cited("23m55p789s [999p] [222s]", "4m", **{"winner.points.mah_jong": 10})
    assert (lines["mah_jong"], lines["exposed_terminal_pung"]) == ("house", "C20")


def test_a_limit_hand_cites_the_book_while_its_share_of_the_limit_is_the_books():
    halved = {"winner.limit_percent.thirteen_wonders": 50}
    assert cited("19m19p19s1234566z", "7z", **halved) == {"thirteen_wonders": "house"}
    assert cited("19m19p19s1234566z", "7z", limit=1000) == {"thirteen_wonders": "C26"}


def test_a_stored_game_that_cites_the_book_for_a_changed_value_still_verifies():
    sample = ROOT / "tests/samples/record-v1-house-rules.jsonl"
    assert '"points":10,"doubles":0,"rule":"C21"' in sample.read_text("utf-8")
    assert Record.load(sample).verify().over
