"""`spurv play --terminal`, through the real command."""

import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

import spurv
from spurv import Record
from spurv.records.record import transcript_of
from tests.helpers import spurv_command
from tests.records.games import SAMPLE

ENTER = "\n" * 2000
GAME = "--seed=3", "--set=hands=2", "--bots=casual,random,steady"


def play(*arguments, typed=ENTER):
    return spurv_command("play", "--terminal", *arguments, stdin=typed)


@contextmanager
def waiting_at_prompt(number, *arguments):
    """A running game, whose earlier prompts were answered with Enter."""
    command = [sys.executable, "-m", "spurv", "play", "--terminal", *map(str, arguments)]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)

    def heed_ctrl_c():  # a test run in the background would hand down its deafness to it
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(command, bufsize=0, preexec_fn=heed_ctrl_c, **pipes) as game:
        game.stdin.write(b"\n" * (number - 1))
        shown = b""
        while shown.count(b" > ") < number:
            more = game.stdout.read(4096)
            assert more, shown
            shown += more
        yield game


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    path = tmp_path_factory.mktemp("unbroken") / "game.jsonl"
    play(path, *GAME, "--lang=en")
    return path.read_text()


@pytest.mark.parametrize(
    ("options", "ending"),
    [
        (["--lang=en", "--set=mistakes=true", "--set=players=3"], "The game is over"),
        (["--lang=fi", "--rules=national"], "Peli on päättynyt"),
        (
            ["--lang=nb", "--set=players=2", "--set=mistakes=true", "--bots=random"],
            "Spillet er slutt",
        ),
    ],
)
def test_a_whole_game_fits_80_columns_and_its_record_is_true(options, ending, tmp_path):
    done = play(tmp_path / "game", "--seed=1", "--set=hands=1", *options, typed="?\nt\n" + ENTER)
    table, _, _ = done.stdout.partition(ending)
    assert (done.returncode, ending in done.stdout) == (0, True)
    for line in table.splitlines():
        assert len(line) <= 80 and (line == line.rstrip() or line.endswith(" > ")), line
    assert Record.load(tmp_path / "game").verify().over


def test_after_a_kill_the_same_game_goes_on(unbroken, tmp_path):
    with waiting_at_prompt(9, tmp_path / "game", *GAME) as game:
        game.kill()
    with open(tmp_path / "game", "r+") as file:
        file.truncate(len(file.read()) - 7)  # as if it died in the middle of a write
    assert "cut off" in play(tmp_path / "game", "--resume").stderr
    assert (tmp_path / "game").read_text() == unbroken


def test_after_ctrl_c_the_last_game_is_found_and_goes_on(unbroken):
    with waiting_at_prompt(5, *GAME) as game:
        game.send_signal(signal.SIGINT)
        game.wait(120)
        parting, errors = game.communicate()
    assert (game.returncode, errors) == (0, b"")
    path = parting.decode().split("--resume ")[1].strip()
    play("--resume")
    assert str(Record.load(path)) == unbroken


def test_a_game_that_went_on_elsewhere_is_not_overwritten(unbroken, tmp_path):
    with waiting_at_prompt(2, tmp_path / "game", *GAME) as game:
        (tmp_path / "game").write_text(unbroken)
        _, errors = game.communicate(b"\n", 120)
    assert (game.returncode, b"another program has changed" in errors) == (2, True)
    assert (tmp_path / "game").read_text() == unbroken


def test_a_wrong_move_is_explained_and_changes_nothing(unbroken, tmp_path):
    shown = play(tmp_path / "game", *GAME, typed="8z\n1s\nwin\n" + ENTER).stdout
    assert '8z in "8z" is no tile' in shown and "You have no 1s" in shown
    assert (tmp_path / "game").read_text() == unbroken


def test_a_win_is_not_given_up_by_one_slip_and_enter_takes_it(tmp_path):
    game, steady = spurv.Game(spurv.Rules.load(hands=1), seed=3), spurv.bots.load("steady")
    game.deal()
    while str(action := steady(view := game.view(game.to_act[0]))) != "win":
        game.act(view.player, action)
    record = Record(game.rules)
    transcript_of(record).extras = {
        "seats": ["human" if at == view.player else "steady" for at in range(4)]
    }
    record.add(game)
    record.save(tmp_path / "game")
    slip = view.actions[-1]
    shown = play(tmp_path / "game", "--resume", typed=f"{slip}\n\n").stdout
    assert slip != action and "That gives up a win." in shown and "Mah-Jong! You win" in shown


def test_a_new_game_does_not_overwrite_a_file(tmp_path):
    (tmp_path / "notes").write_text("mine")
    assert play(tmp_path / "notes").returncode == 2
    assert (tmp_path / "notes").read_text() == "mine"


def test_a_saved_game_cannot_make_spurv_import_a_module(tmp_path):
    (tmp_path / "game").write_text(SAMPLE.read_text().replace('"steady"', '"this:s"', 1))
    done = play(tmp_path / "game", "--resume")
    assert (done.returncode, done.stdout, "not built in" in done.stderr) == (2, "", True)


@pytest.mark.parametrize(
    ("moves", "sentences"),
    [
        (
            "draw, keep, win, 8m, reach",
            [
                "You draw before all have answered.",
                "Your Mah-Jong was false.",
                "You take a tile out of turn",
            ],
        ),
        ("pass, 4m, draw", ["You discard without drawing", "You draw out of turn"]),
        ("pass, draw, end", ["You end the turn without discarding"]),
    ],
)
def test_the_mistakes_can_be_made(moves, sentences, tmp_path):
    typed = moves.replace(", ", "\n") + "\n"
    shown = play(tmp_path / "game", "--seed=3", "--set=mistakes=true", typed=typed).stdout
    assert [sentence for sentence in sentences if sentence not in shown] == []
