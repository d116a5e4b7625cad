import json
import os
import re
import signal
import statistics
import sys
from importlib import import_module
from random import Random

import pytest

from spurv import Error, Record, Rules
from spurv.analysis.arena.figures import Ratio
from spurv.analysis.arena.match import play_arena
from spurv.cli.arena import arena as arena_command
from tests.analysis.arena_helpers import arena, figures, running, wait_for_file, with_own_bots


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(with_own_bots(tmp_path))
    yield tmp_path
    sys.modules.pop("mine", None)


def standings(bots, hands, seed=1, records=None, jobs=1, **options):
    rules = Rules.load("classical", **options)
    *_, last = play_arena(bots.split(","), hands, seed, rules, records, jobs)
    return last


def test_the_figures_are_those_of_the_records_with_an_interval_over_walls(tmp_path):
    steady, *_ = standings("steady,casual,casual,random", 40, records=tmp_path)
    games = [Record.load(file) for file in sorted(tmp_path.iterdir())]
    hands = [(game.names.index("steady"), game.verify().result) for game in games]
    nets = [result.net[player] for player, result in hands]
    scores = [result.scores[player] for player, result in hands if result.winner == player]
    walls = [statistics.mean(nets[at : at + 4]) for at in range(0, 40, 4)]
    assert steady.net.mean == statistics.mean(nets)
    assert steady.net.interval == pytest.approx(2.262 * statistics.stdev(walls) / 10**0.5, 0.002)
    assert steady.wins.mean == len(scores) / 40
    assert steady.score.mean == statistics.mean(scores)
    assert 0 < steady.time.mean < steady.slowest


@pytest.mark.parametrize(
    "bots", ["steady,casual", "steady,casual,random", "steady" + ",casual" * 3]
)
def test_each_wall_is_played_with_a_bot_in_every_seat(bots, tmp_path):
    players = len(bots.split(","))
    result = standings(bots, 2 * players + 1, records=tmp_path, players=players)
    records = [Record.load(file) for file in sorted(tmp_path.iterdir())]
    walls = [record.verify().events[1].tiles for record in records]
    assert walls == [walls[0]] * players + [walls[players]] * players + [walls[-1]]
    assert len(set(walls)) == 3
    assert {record.names.index("steady") for record in records[:players]} == set(range(players))
    assert sum(bot.net.amount for bot in result) == 0


def test_four_of_a_bot_without_chance_come_out_exactly_even():
    assert {(bot.net.mean, bot.net.interval) for bot in standings("steady," * 3 + "steady", 8)} == {
        (0, 0)
    }


def test_no_bot_sits_in_two_seats(folder):
    assert standings(",".join(["mine:faithful"] * 4), 8)[0].hands == 8


def test_an_interval_holds_the_truth_19_times_in_20():
    chance, held = Random(1), 0
    for _ in range(2000):
        ratio = Ratio()
        for _ in range(12):
            units, luck = chance.randint(0, 4), chance.gauss(50, 20)
            ratio = ratio.plus(Ratio.of(round(luck * units), units))
        held += abs(ratio.mean - 50) <= ratio.interval
    assert 0.92 < held / 2000 < 0.97


def test_one_wall_gives_no_interval():
    assert standings("steady,casual,casual,random", 4)[0].to_json()["interval"] is None


@pytest.mark.slow
def test_the_seed_alone_decides_the_figures_however_many_jobs_play(folder):
    def played(seed, jobs):
        options = "--hands", 42, "--seed", seed, "--jobs", jobs, "--json"
        return figures(arena("casual,mine:whimsical,steady,random", *options, cwd=folder).stdout)

    alone = played(1, 1)
    assert alone == played(1, 3) != played(2, 1)
    assert alone["hands"] == 42
    assert [bot["name"] for bot in alone["bots"]] == [
        "casual",
        "mine:whimsical",
        "steady",
        "random",
    ]
    assert {"win_share", "net_per_hand", "interval"} <= alone["bots"][0].keys()


def test_a_bot_that_raises_is_named_with_a_record_that_makes_it_raise_again(folder):
    options = "casual,casual,mine:kong_shy,casual", "--records", "kept", "--jobs"
    done = arena(*options, 2, cwd=folder)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == arena(*options, 1, cwd=folder).stderr
    found = re.search(
        r'"mine:kong_shy" .* player (\d) with seed (\d+): ZeroDivisionError.*mine.py.*\n.* in (.*)',
        done.stderr,
    )
    view = Record.load(folder / found[3]).verify().view(int(found[1]))
    with pytest.raises(ZeroDivisionError):
        import_module("mine").kong_shy(int(found[2]))(view)


@pytest.mark.parametrize(
    ("bot", "reason"),
    [("cheat", "cannot win now"), ("mute", "no action"), ("quitter", "SystemExit")],
)
def test_a_bot_that_plays_no_legal_action_is_named_and_its_record_kept(bot, reason, folder):
    with pytest.raises(Error, match=f'"mine:{bot}" failed in hand 1, as player 1.*{reason}') as no:
        standings(f"steady,mine:{bot},steady,steady", 8)
    record = no.value.values["record"]
    assert Record.load(record).verify().to_act[0] == 1
    record.unlink()


def test_a_worker_that_dies_is_reported(folder):
    with pytest.raises(Error, match="a worker process died with status 7"):
        standings("mine:crasher,steady,steady,steady", 100, jobs=2)


@pytest.mark.slow
def test_ctrl_c_gives_the_figures_so_far(tmp_path):
    command = "-m spurv arena --bots casual,casual,casual,random --hands 9999999 --jobs 2 --json"
    with running(*command.split(), "--records", tmp_path, start_new_session=True) as process:
        wait_for_file(tmp_path / "hand-000040.jsonl", process)
        os.killpg(process.pid, signal.SIGINT)
        output, errors = process.communicate(timeout=60)  # the workers hold these pipes too
    assert process.returncode == 130
    assert errors == f"spurv: stopped after {json.loads(output)['hands']} of 9,999,999 hands\n"


@pytest.mark.slow
def test_the_table_and_the_plot_name_each_bot(tmp_path, capsys):
    arena_command("steady,casual,casual,random", hands=8, jobs=1, plot=tmp_path / "plot.SVG")
    assert re.search(r"steady +[+-][\d.]+ ± ", capsys.readouterr().out)
    assert re.findall(">(steady|random)<", (tmp_path / "plot.SVG").read_text()) == [
        "steady",
        "random",
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"bots": "steady,steady"}, "2 bots were named for 4 seats"),
        ({"bots": "steady,steady,steady,stedy"}, 'no bot is called "stedy"'),
        ({"plot": "plot.txt"}, "must end in one of .png"),
        ({"plot": "nowhere/plot.png"}, "a folder that exists"),
        ({"plot": "plot.png", "without": "matplotlib"}, r'pip install "\.\[plot\]"'),
        ({"cluster": "127.0.0.1:1", "without": "distributed"}, r'pip install "\.\[cluster\]"'),
        ({"cluster": "127.0.0.1:1", "jobs": 2}, "--jobs cannot be used with --cluster"),
    ],
)
def test_what_cannot_work_is_refused_before_any_play(options, message, tmp_path, monkeypatch):
    options = {"bots": "steady,steady,steady,steady", "records": tmp_path / "kept"} | options
    if "without" in options:
        monkeypatch.setitem(sys.modules, options.pop("without"), None)
    if "plot" in options:
        options["plot"] = tmp_path / options["plot"]
    with pytest.raises(Error, match=message):
        arena_command(**options)
    assert not list(tmp_path.iterdir())
