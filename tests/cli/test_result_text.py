"""The end of a hand, as a terminal shows it."""

import re

import pytest

import spurv
from tests.game.staging import dealt, play
from tests.helpers import spurv_command
from tests.records.games import SAMPLE

pytestmark = pytest.mark.slow


def payments_under(title, shown):
    lines = shown.partition(f"{title}\n")[2].partition("\n\n")[0]
    return [" ".join(line.split()) for line in re.findall(".*->.*", lines)]


def test_the_rules_payments_come_before_the_netted_ones_and_namesakes_differ(tmp_path):
    game = dealt("9p ...", "123m456p789s55s78p", "777z ...", "111m ...")
    play(game, east="discard 9p", south="win")  # 0, 500, 16 and 8
    record = spurv.Record(game.rules, ["Anna", "Ben", "Anna", "Dag"])
    record.add(game)
    (tmp_path / "game").write_text(str(record))
    shown = spurv_command("replay", tmp_path / "game").stdout
    assert payments_under("By the rules (C27)", shown) == [
        *("Anna -> Ben 1000", "Anna (2) -> Ben 500", "Dag -> Ben 500"),
        *("Anna -> Anna (2) 32", "Anna -> Dag 16", "Dag -> Anna (2) 8"),
    ]
    assert "Anna is East, and pays and receives double." in shown
    netted = ["Anna -> Ben 1048", "Dag -> Ben 492", "Anna (2) -> Ben 460"]
    assert payments_under("In the fewest payments", shown) == netted


def test_a_hand_that_was_settled_in_another_way_cites_no_rule(tmp_path):
    (tmp_path / "game").write_text(SAMPLE.read_text().replace("[-80,-40,", "[-120,0,"))
    shown = spurv_command("replay", tmp_path / "game").stdout
    assert "By the rules" not in shown
    assert payments_under("In the fewest payments", shown)
