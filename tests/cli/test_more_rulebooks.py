"""The terminal under `german` and `british`."""

import json

from spurv import Record
from spurv.records.record import transcript_of
from tests.game.staging import dealt
from tests.game.test_danger import HAND, SAFE_DRAWS, south_pungs
from tests.game.test_more_rulebooks import READY
from tests.helpers import spurv_command


def resumed(game, path, typed):
    record = Record(game.rules)
    transcript_of(record).extras = {"seats": ["human", "steady", "steady", "steady"], "seed": 0}
    record.add(game)
    record.save(path)
    return spurv_command("play", "--terminal", "--resume", path, "--lang=en", stdin=typed).stdout


def test_a_dangerous_discard_must_be_typed_twice(tmp_path):
    game = south_pungs("2p 3p 7p", HAND, "55p 11z", draws=SAFE_DRAWS)
    once = resumed(game, tmp_path / "once.jsonl", "5p\nq\n")
    assert "Dangerous to discard: 5p 9p" in once and "may have to pay for all" in once
    assert "You discard" not in once
    twice = resumed(game, tmp_path / "twice.jsonl", "5p\n5p\nq\n")
    assert "By the rules (G5)" in twice and "dangerous discard" in twice
    assert "pays for all" in spurv_command("replay", tmp_path / "twice.jsonl", "--lang=en").stdout


def test_the_original_call_is_declared_by_its_name(tmp_path):
    game = dealt(east=f"{READY} 1z", rules="german")
    shown = resumed(game, tmp_path / "game.jsonl", "original call\n1\n\nq\n")
    assert "You make the original call" in shown


def test_settle_takes_who_pays_for_all_and_says_when_it_assumes_nobody():
    hand = "settle", "E=18", "S=28", "W=42", "N=10", "--winner=W", "--rules=german", "--json"
    assert "--pays-for-all" in spurv_command(*hand).stderr
    paid = spurv_command(*hand, "--pays-for-all=S")
    assert json.loads(paid.stdout)["payments"] == [{"from": "S", "to": "W", "amount": 168}]
    assert not paid.stderr
