import json

import pytest
from typer.testing import CliRunner

import spurv
from spurv.cli.main import app
from tests.helpers import spurv_command
from tests.records.games import SAMPLE


def run(line):
    return CliRunner().invoke(app, line.split(), catch_exceptions=False).stdout


def moves(line):
    return json.loads(run(f"analyse {line} --json"))["moves"]


def test_analyse_ranks_the_moves_with_reasons():
    done = json.loads(spurv_command("analyse", "23m456789p12355s4z", "--json").stdout)
    assert done["shanten"] == 0
    assert done["discards"][0] == {"tile": "4z", "shanten": 0, "useful": ["1m", "4m"], "copies": 8}
    assert done["moves"][0]["action"] == "discard 4z"
    assert done["moves"][0]["reasons"][0] == {
        "code": "ready",
        "count": 8,
        "tiles": "14m",
        "text": "you are ready, with 8 tiles left to win on (14m)",
    }


def test_analyse_prints_the_best_move_first():
    shown = run("analyse 23m456789p12355s4z --seat W --ready E --seen 11m")
    assert shown.index("Discard N: +") < shown.index("with 6 tiles left to win on")


def test_thirteen_tiles_have_waits_and_no_moves():
    done = json.loads(run("analyse 789s3456p [888m] [444z] --json"))
    assert (done["waits"], done["moves"]) == (["3p", "6p"], [])


@pytest.mark.parametrize(("giver", "chows"), [("E", {"chow 234m"}), ("N", set())])
def test_an_offer_is_answered(giver, chows):
    answers = moves(f"23m456789p12355s --seat S --offer 4m --giver {giver} --tiles-left 20")
    assert answers[0]["action"] == "win"
    assert {each["action"] for each in answers} == {"win", "pass"} | chows


def test_a_complete_hand_is_scored_with_the_drawn_tile():
    hand = "123m456789p55s [777z]"
    score = spurv.score(hand, seat="S", round="W", win=spurv.Win("2m", "wall")).total
    assert moves(f"{hand} --seat S --round W --drawn 2m")[0]["expected"] == 4 * score


def test_with_the_wall_empty_no_hand_can_win():
    assert {each["win_chance"] for each in moves("23m456789p12355s4z --tiles-left 0")} == {0}


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ("4z --seat X", "not_a_wind"),
        ("4z --seat N --set players=3", "empty_seat"),
        ("4z --ready E", "own_seat"),
        ("4z --offer 1m", "offer_size"),
        ("4z --drawn 9m", "tile_not_held"),
        ("4z --seen 555s", "too_many_seen"),
        ("4z --tiles-left 500", "bad_tiles_left"),
        ("--drawn 2m", "drawn_size"),
        ("--giver S", "giver_without_offer"),
        ("--offer 1f", "bonus_tile_offered"),
    ],
)
def test_an_impossible_position_is_refused(options, code):
    with pytest.raises(spurv.Error) as refusal:
        run(f"analyse 23m456789p12355s {options}")
    assert refusal.value.code == code and str(refusal.value)


def test_review_shows_the_position_and_the_better_move():
    shown = spurv_command("review", SAMPLE, "--player", 1, "--top", 1).stdout
    assert shown.count("tiles left --") == shown.count("Played.") == shown.count("Better.") == 1
    assert "decisions, costing" in shown


@pytest.mark.slow
def test_review_gives_json():
    done = json.loads(spurv_command("review", SAMPLE, "--player", 1, "--json").stdout)
    assert done["costliest"][0]["loss"] == max(e["loss"] for e in done["decisions"] if e["mistake"])
    assert done["costliest"][0]["advice"][0]["reasons"][0]["text"]


@pytest.mark.slow
def test_review_refuses_an_absent_player():
    done = spurv_command("review", SAMPLE, "--player", 7)
    assert done.returncode == 2 and "there is no player 7" in done.stderr
