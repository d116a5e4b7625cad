"""`spurv join` at a real server, beside a person."""

import json
import re
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from threading import Thread

import pytest

import spurv
from spurv.env import ACTIONS, decisions
from tests.helpers import spurv_command
from tests.server.hosting import Server, eventually
from tests.server.seats import Seat, new_table
from tests.web.proxy import SilentProxy

BOTS = """
import json, time, spurv

steady = spurv.bots.load("steady")

def noting(seed):
    def decide(view):
        with open("views.jsonl", "a") as file:
            print(json.dumps(view.to_json()), file=file)
        print("thinking")
        return steady(view)
    return decide

def late_once(seed):
    pauses = [3]
    return lambda view: time.sleep(pauses.pop() if pauses else 0) or steady(view)

raising = lambda seed: lambda view: 1 / 0
cheating = lambda seed: lambda view: "accept"
"""


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(BOTS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(f"sqlite:///{tmp_path_factory.mktemp('join')}/spurv.db") as running:
        yield running


def table_for(server, humans=2, hands=1, clock=0, **options):
    return new_table(server, humans, 2, options={"hands": hands, **options}, clock=clock)


def as_from_a_terminal():
    """Under nohup, or in the background, these would be ignored."""
    for stop in signal.SIGHUP, signal.SIGINT:
        signal.signal(stop, signal.SIG_DFL)


@contextmanager
def joined(link, *flags):
    """The running command, once it has its seat."""
    command = [sys.executable, "-m", "spurv", "join", link, "--bot", "steady", *flags]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes, preexec_fn=as_from_a_terminal) as process:
        try:
            assert process.stdout.readline(), process.stderr.read()
            yield process
        finally:
            process.kill()


def ended(process, status=0):
    out, err = process.stdout.read(), process.stderr.read()
    assert process.wait() == status and "Traceback" not in err, err
    return out, err


def players(server, table):
    return server.http.get(f"/api/tables/{table['id']}/view").json()["players"]


def assert_the_bot_made_every_move(seat):
    """It was asked once for each decision that the server has, and on the server's own view."""
    record = spurv.Record.parse(seat.get("record").text)
    (rows,) = decisions(record, names="Bot")
    lines = Path("views.jsonl").read_text().splitlines()
    views = [spurv.View.from_json(json.loads(line)) for line in lines]
    assert [spurv.env.observe(view)["observation"].tolist() for view in views] == (
        rows["observation"].tolist()
    )
    assert list(map(spurv.bots.load("steady"), views)) == [ACTIONS[at] for at in rows["action"]]


def test_it_plays_a_whole_game_with_a_person(server):
    table = table_for(server, hands=2)
    with joined(f"{table['link']}?lang=nb", "--bot", "mine:noting", "--lang", "fi") as bot:
        person = Seat(server, table, "Åsa")
        last = person.play()
        out, err = ended(bot)
    assert set(err.split()) == {"thinking"} and "thinking" not in out
    assert re.findall(r"^Jako (\d)", out, re.MULTILINE) == ["1", "2"]
    assert re.search(rf"Åsa +\+?{last['totals'][person.player]}$", out, re.MULTILINE)
    assert_the_bot_made_every_move(person)


def test_the_socket_and_the_route_give_all_events_only_when_asked(server):
    seat = Seat(server, new_table(server, options={"hands": 1}))
    latest = seat.play(until=lambda view: view["event_count"] > 30)
    whole = seat.get("view?events=all").json()
    with server.socket(f"{seat.path}/live?events=all") as live:
        live.send(seat.token)
        assert json.loads(live.recv()) == whole
    assert whole["events"][-24:] == latest["events"] != whole["events"]
    assert len(spurv.View.from_json(whole).events) == whole["event_count"]
    assert seat.get("view?events=some").status_code == 422


@contextmanager
def serving(handler):
    with HTTPServer(("127.0.0.1", 0), handler) as other:
        Thread(target=other.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{other.server_port}"
        finally:
            other.shutdown()


@contextmanager
def under_a_prefix(port):
    """A proxy that serves the site under /club, and nothing else."""

    def pass_on(source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                if re.match(rb"(GET|POST) /(?!club/)", data):
                    break
                target.sendall(re.sub(rb"^(GET|POST) /club", rb"\1 ", data))
            target.shutdown(socket.SHUT_WR)

    def accept():
        with suppress(OSError):
            while True:
                ends = listener.accept()[0], socket.create_connection(("127.0.0.1", port))
                sockets.extend(ends)
                for pair in ends, ends[::-1]:
                    Thread(target=pass_on, args=pair, daemon=True).start()

    listener = socket.create_server(("127.0.0.1", 0))
    sockets = [listener]
    Thread(target=accept, daemon=True).start()
    yield f"127.0.0.1:{listener.getsockname()[1]}/club"
    for each in sockets:
        each.close()


@pytest.mark.slow
@pytest.mark.parametrize(("rules", "players"), [("german", 3), ("british", 4), ("national", 2)])
def test_it_plays_other_rules_with_mistakes_under_a_prefix(server, rules, players):
    table = new_table(server, 1, players, rules=rules, options={"hands": 2, "mistakes": True})
    with under_a_prefix(server.port) as site:
        done = spurv_command("join", f"{site}/t/{table['id']}", "--bot", "random", "--json")
    told, shown = json.loads(done.stdout), server.http.get(f"/api/tables/{table['id']}/view").json()
    assert (done.returncode, done.stderr, told["stood_in"]) == (0, "", False) and shown["over"]
    assert told["names"][told["player"]] == "Bot"
    assert all(told[name] == shown[name] for name in ("history", "totals", "places"))


@pytest.mark.slow
def test_it_follows_a_site_that_has_moved(server):
    class Moved(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(301)
            self.send_header("Location", server.url + self.path)
            self.end_headers()

    table = table_for(server, humans=1)
    with serving(Moved) as old_site:
        done = spurv_command("join", f"{old_site}/t/{table['id']}", "--bot", "casual")
    assert (done.returncode, done.stderr) == (0, "") and "\nHand 1: " in done.stdout


@pytest.mark.slow
def test_it_keeps_its_seat_while_the_server_is_killed_and_stopped(tmp_path):
    with Server(f"sqlite:///{tmp_path}/spurv.db") as server:
        table = table_for(server, hands=2)
        with joined(table["link"], "--bot", "mine:noting") as bot:
            person = Seat(server, table)
            for stop, hand in (server.kill, 1), (server.stop, 2):
                person.play(until=lambda view, hand=hand: view["hand_number"] == hand)
                stop()
                server.start()
            person.play()
            _, err = ended(bot)
        assert err.count("the connection is lost") == err.count("connected again") == 2
        assert_the_bot_made_every_move(person)


@pytest.mark.slow
def test_it_notices_a_connection_that_has_gone_silent(server):
    table = table_for(server)
    with (
        SilentProxy(server.port) as proxy,
        joined(f"{proxy.url}/t/{table['id']}", "--bot", "mine:noting") as bot,
    ):
        proxy.silent = True
        person = Seat(server, table)
        assert "the connection is lost" in bot.stderr.readline()
        proxy.silent = False
        person.play()
        ended(bot)
    assert_the_bot_made_every_move(person)


@pytest.mark.slow
def test_it_gives_up_on_a_server_that_stays_away_and_its_key_regains_the_seat(tmp_path):
    with Server(f"sqlite:///{tmp_path}/spurv.db") as server:
        table = table_for(server)
        with joined(table["link"], "--timeout", "1") as bot:
            person = Seat(server, table)
            server.kill()
            key = re.search(r"out of reach for 1 s.*--key (\w+)", ended(bot, 2)[1])[1]
        assert "no server answers" in spurv_command("join", table["link"]).stderr
        server.start()
        with joined(table["link"], "--key", key) as bot:
            assert person.play()["over"]
            ended(bot)


@pytest.mark.slow
def test_it_takes_its_seat_back_when_the_clock_has_run_out(server):
    table = table_for(server, humans=1, hands=6, clock=1)
    done = spurv_command("join", table["link"], "--bot", "mine:late_once", "--json")
    assert json.loads(done.stdout)["stood_in"] and "steady made moves" in done.stderr
    assert not any(player["away"] for player in players(server, table))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("dealt", "stop"), [(False, "SIGINT"), (True, "SIGINT"), (False, "SIGTERM"), (True, "SIGHUP")]
)
def test_ctrl_c_or_another_stop_gives_up_the_seat(server, dealt, stop):
    table = table_for(server)
    with joined(table["link"]) as bot:
        person = dealt and Seat(server, table)
        bot.send_signal(getattr(signal, stop))
        assert ended(bot, 130)[1] == "spurv: left the table before the game's end\n"
    seats = {(player["name"], player["left"]) for player in players(server, table)}
    assert seats == ({("One", False), ("Bot", True)} if dealt else {(None, False)})
    assert not person or person.play()["over"]


@pytest.mark.slow
def test_a_seat_with_a_key_is_kept_through_a_stop(server):
    table = table_for(server)
    with joined(table["link"], "--key", "mine") as bot:
        bot.terminate()
        ended(bot, -signal.SIGTERM)
    assert {player["name"] for player in players(server, table)} == {"Bot", None}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "reason"),
    [("raising", "ZeroDivisionError: division by zero (mine.py:"), ("cheating", "cannot accept")],
)
def test_a_bot_that_fails_is_told_why_and_keeps_nobody_waiting(server, name, reason):
    table = table_for(server)
    with joined(table["link"], "--bot", f"mine:{name}") as bot:
        assert Seat(server, table).play()["over"]
        _, err = ended(bot, 2)
    assert f'the bot "mine:{name}" failed in hand 1' in err and reason in err
    saved = Path(re.search(r"Its view is in (.*), for", err)[1]).read_text()
    assert spurv.View.from_json(json.loads(saved)).actions


@pytest.mark.slow
def test_it_says_when_the_host_frees_its_seat(server):
    table = table_for(server)
    with joined(table["link"]) as bot:
        player = eventually(
            lambda: [at for at, p in enumerate(players(server, table)) if p["name"]]
        )
        Seat(server, table, token=table["host_token"]).post("free", player=player[0])
        assert "no longer has a seat" in ended(bot, 2)[1]


@pytest.mark.slow
def test_it_says_why_it_got_no_seat(server, tmp_path):
    full, empty = table_for(server, humans=1), table_for(server)
    Seat(server, full)
    older = tmp_path / "api/tables" / full["id"] / "view"
    older.parent.mkdir(parents=True)
    older.write_text(
        json.dumps(server.http.get(f"/api/tables/{full['id']}/view").json() | {"deal": 0})
    )
    with serving(partial(SimpleHTTPRequestHandler, directory=tmp_path)) as other:
        for arguments, message in (
            ([full["link"]], f"every seat at {full['link']} is taken"),
            ([f"{server.url}/t/{'a' * 14}"], f"there is no table at {server.url}/t/{'a' * 14}:"),
            ([f"{server.url}/club/t/{empty['id']}"], "is not a spurv table"),
            ([f"{other}/t/{empty['id']}"], "is not a spurv table"),
            ([f"{other}/t/{full['id']}"], "another version of spurv"),
            ([empty["link"], "--bot", "mine:lost"], "could not be loaded"),
            ([empty["link"], "--bot", "mine:steady"], "the function takes a seed"),
            ([empty["link"], "--name", "x" * 25], "a name has 1 to 24"),
        ):
            done = spurv_command("join", *arguments)
            assert (done.returncode, done.stdout) == (2, "") and message in done.stderr
    assert not any(player["name"] for player in players(server, empty))
