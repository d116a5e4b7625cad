"""`spurv seating`, as it is typed."""

import json
import re

import pytest

from spurv.clubs.seating import plan_rounds
from tests.helpers import spurv_command

NAMES = ["Päivi", "Bjørn", "[bold]Cai", "Virtanen, Eeva", "Å" * 40]


def test_the_json_is_the_plan_of_that_seed():
    done = spurv_command("seating", "--players", 6, "--rounds", 2, "--seed", 3, "--json")
    assert json.loads(done.stdout) == {
        "rounds": [
            {"tables": [list(seated.tables[0])], "resting": list(seated.resting)}
            for seated in plan_rounds(range(6), 2, seed=3)
        ]
    }


@pytest.mark.parametrize(
    "encoding",
    ["utf-8-sig", *(pytest.param(x, marks=pytest.mark.slow) for x in ("utf-16", "cp1252"))],
)
def test_names_from_a_file_are_printed_whole_under_their_winds(tmp_path, encoding):
    file = tmp_path / "names.txt"
    file.write_bytes("\r\n\r\n".join(NAMES).encode(encoding))
    done = spurv_command("seating", "--names", file, "--rounds", 1, "--lang", "nb")
    [seated] = plan_rounds(range(5), 1)
    assert [re.split("  +", line.strip()) for line in done.stdout.splitlines()] == [
        ["Runde 1"],
        ["Bord", "Øst", "Sør", "Vest", "Nord"],
        ["1", *(NAMES[person] for person in seated.tables[0])],
        [f"Står over: {NAMES[seated.resting[0]]}"],
        [""],
        ["Ingen møter hverandre to ganger."],
    ]


@pytest.mark.slow
def test_typed_names_are_in_the_json_and_threes_leave_nobody_out():
    done = spurv_command("seating", *"abcdefg", "--rounds", 1, "--threes", "--json")
    plan = json.loads(done.stdout)
    assert plan["names"] == list("abcdefg")
    assert [len(table) for table in plan["rounds"][0]["tables"]] == [4, 3]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "say who plays"),
        (["--players", 2], "3 to 500 players, not 2"),
        (["--players", 10**30], "3 to 500 players"),
        (["--players", 4, "a", "b", "c"], "--players is 4, but the number of names is 3"),
        (["a", "--names", "twice.txt"], "named twice"),
        (["a", "b", "\x1b[2J"], "cannot be a player's name"),
        (["--names", "twice.txt"], 'twice.txt, line 4: two players are called "ANNA"'),
        (["--names", "missing.txt"], "missing.txt: "),
    ],
)
def test_bad_input_is_refused_with_its_cause(tmp_path, arguments, message):
    (tmp_path / "twice.txt").write_text("Anna\nBo\n\nANNA\n")
    done = spurv_command("seating", "--rounds", 2, *arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "") and message in done.stderr
