import json

import pytest

from tests.helpers import spurv_command
from tests.records.games import SAMPLE


def test_a_replay_tells_every_move_and_explains_the_score():
    shown = spurv_command("replay", SAMPLE).stdout
    for part in (
        "Player draws 8m.",
        "wins with 6p, discarded by Player.",
        "C21",
        "1.  Steady 1  +104",
    ):
        assert part in shown
    assert " \n" not in shown


@pytest.mark.slow
def test_a_cut_record_opens_and_says_so(tmp_path):
    (tmp_path / "game").write_text(SAMPLE.read_text()[:-50])
    done = spurv_command("replay", tmp_path / "game", "--verify", "--json")
    assert (done.returncode, json.loads(done.stdout)["cut_off"]) == (0, 124)
    assert "cut off in line 124" in done.stderr


def test_a_changed_score_is_named_with_its_file_and_line(tmp_path):
    (tmp_path / "game").write_text(SAMPLE.read_text().replace("[-80,-40,", "[-120,0,"))
    done = spurv_command("replay", "game", "--verify", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("spurv: game, line 124: differs") and "net[0]" in done.stderr


def test_verifying_lists_the_hashes_that_it_checked():
    hosted = SAMPLE.with_name("record-v1-wall-hashes.jsonl")
    seals = json.loads(hosted.read_text().splitlines()[0])["wall_hashes"]
    shown = spurv_command("replay", hosted, "--verify").stdout
    assert "2 walls match their hashes" in shown
    assert all(seal.partition(":")[0] in shown for seal in seals)


def test_text_in_a_record_cannot_drive_the_terminal(tmp_path):
    text = SAMPLE.read_text()
    for word in "Player", "C20", 'pattern":"mah_jong':
        text = text.replace(word, word + r"\u001b[2J[b]")
    (tmp_path / "game").write_text(text)
    shown = spurv_command("replay", tmp_path / "game").stdout
    assert "\x1b" not in shown
    assert all(rf"{word}\x1b[2J[b]" in shown for word in ("Player", "C20", "mah_jong"))
