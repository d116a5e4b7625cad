"""`spurv score`, `settle` and `rules`, as they are typed."""

import json
import os
import subprocess
import sys

import pytest

import spurv
from tests.helpers import ROOT, spurv_command

WIN = "789s3456p [888m] [444z]", "--win", "3p", "--from", "discard", "--seat", "W"
ROWS = (
    '{"hand": "12333m456p55789s", "seat": "S", "win": {"tile": "3m", "from": "discard"}}\n'
    '{"hand": "🀀🀀🀀", "note": "Päivi"}\n'
)
HOUSE_RULES = ROOT / "tests/samples/house-rules-v1.toml"


def answers(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_a_score_is_shown_in_the_language_of_the_system_without_trailing_spaces():
    done = spurv_command("score", *WIN, env=os.environ | {"LC_ALL": "fi_FI.UTF-8"})
    assert done.stdout.splitlines()[-2:] == [
        "Mah-Jong                            20  C21",
        "Pisteet                             26",
    ]


@pytest.mark.slow
def test_a_default_is_named_only_if_the_result_depends_on_it():
    done = spurv_command("score", "🀣🀧", "--rules", "xmj", "--json")
    assert (answers(done)[0]["score"], done.stderr.count("\n")) == (8, 1)
    assert "give --seat" in done.stderr
    done = spurv_command("score", "🀣🀧", "--rules", "xmj", "--json", "--seat", "S")
    assert (answers(done)[0]["score"], done.stderr) == (16, "")
    assert "--giver" in spurv_command("settle", "W=12", "--winner=W", "--rules=national").stderr


@pytest.mark.slow
def test_a_batch_says_once_that_it_took_a_wind_for_east():
    rows = "".join(f'{{"hand": "{hand}"}}\n' for hand in ("111m", "🀣🀧", "26f"))
    done = spurv_command("score", "--batch", "-", "--rules", "xmj", stdin=rows)
    assert (done.returncode, done.stderr.count("\n")) == (0, 1)
    assert '"seat"' in done.stderr and "line 2" in done.stderr


@pytest.mark.slow
def test_the_flag_for_the_language_comes_before_the_environment():
    done = spurv_command("--lang", "nb", "score", "8z", env=os.environ | {"SPURV_LANG": "fi"})
    assert "er ingen brikke" in done.stderr


@pytest.mark.slow
def test_an_ascii_terminal_gets_question_marks_and_no_error():
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": "ascii"}
    done = spurv_command(
        "settle", "W=12", "--winner=W", "--rules=national", "--lang=fi", env=ascii_only
    )
    assert (done.returncode, "It?" in done.stdout) == (0, True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["score", "44555555m123p678s"], '6 of 5m in "44555555m123p678s"'),
        (["score", *WIN, "--heavenly"], "heavenly harmony is a win with the dealt tiles"),
        (["score", "123m", "--last"], "--last tells how a hand was won"),
        (["score", "123m", "--set", "limt=3"], '"limt": did you mean limit?'),
        (["score", "--batch", "gone.jsonl"], "gone.jsonl: no such file"),
        (["settle", "E=1", "S=-2", "W=3", "N=4", "--winner=W"], 'score of S cannot be "-2"'),
        (["rules", "xmj", "--rules", "national"], "the rules are named twice"),
    ],
)
def test_bad_input_gets_one_message_and_status_2(arguments, message):
    done = spurv_command(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr


def test_a_batch_goes_on_past_bad_rows_and_then_exits_with_2():
    bad = ['{"hand": "8z"}', "{123m", '{"hand": "EEE", "seet": "S"}', "[" * 50_000, "x" * 200_000]
    done = spurv_command("score", "--batch", "-", stdin="\n".join([*bad, "", ROWS]))
    assert done.returncode == 2
    assert [(row.get("line"), row.get("code", row.get("score"))) for row in answers(done)] == [
        (1, "no_such_tile"),
        (2, "bad_json"),
        (3, "unknown_field"),
        (4, "not_json_object"),
        (5, "line_too_long"),
        (None, 24),
        (None, 32),
    ]


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_batch_reads_the_same_with_a_bom_crlf_and_blank_lines(encoding, tmp_path):
    (tmp_path / "rows").write_bytes(ROWS.replace("\n", "\r\n\r\n").encode(encoding))
    done = spurv_command("score", "--batch", tmp_path / "rows")
    assert (done.returncode, [row["score"] for row in answers(done)]) == (0, [24, 32])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "limit"),
    [(["score", "--batch"], 100_000_000), (["replay"], 50_000_000), (["rules"], 100_000)],
)
def test_a_file_past_its_limit_is_refused_unread(command, limit, tmp_path):
    with open(tmp_path / "big", "wb") as file:
        file.truncate(limit + 1)
    done = spurv_command(*command, tmp_path / "big")
    assert (done.returncode, f"the limit is {limit:,} bytes" in done.stderr) == (2, True)


@pytest.mark.slow
def test_a_closed_pipe_ends_a_command_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "spurv", "rules"]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, timeout=120)
    os.close(writing)
    assert done.stderr == b""


def test_settling_the_example_of_the_rulebook_as_a_person_types_it():
    done = spurv_command("settle", "e = 18, south=28", "W:42", "N=10", "--winner", "w", "--json")
    assert answers(done)[0]["net"] == {"E": -88, "S": -4, "W": 168, "N": -76}


@pytest.mark.slow
def test_the_printed_rules_are_a_house_rule_file_of_80_columns():
    printed = spurv_command("rules", HOUSE_RULES, "--set", "players=3", "--lang", "fi").stdout
    assert spurv.Rules.from_toml(printed) == spurv.Rules.load(HOUSE_RULES, players=3)
    assert max(map(len, printed.splitlines())) <= 80


def test_the_house_rules_of_version_1_still_open_however_they_are_saved(tmp_path):
    (tmp_path / "ours.toml").write_text(HOUSE_RULES.read_text(), "utf-16", newline="\r\n")
    done = spurv_command("score", *WIN, "--json", "--rules", tmp_path / "ours.toml")
    assert answers(done)[0]["score"] == 16


def test_a_wrong_house_rule_is_named_with_its_file_and_line(tmp_path):
    (tmp_path / "ours.toml").write_text('extends = "xmj"\n\nlimit = 501\n')
    done = spurv_command("rules", "ours.toml", cwd=tmp_path)
    assert done.stderr.startswith("spurv: ours.toml, line 3: limit cannot be 501")
