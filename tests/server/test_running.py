"""A server as its host meets it: settings, limits, the log, the metrics and stopping."""

import json
import logging
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import psutil
import pytest
import typer
from prometheus_client.parser import text_string_to_metric_families
from starlette.requests import HTTPConnection
from websockets.exceptions import ConnectionClosed

import spurv
from spurv.cli.main import app
from spurv.server.guard import Allowance
from spurv.server.logs import JsonLines
from spurv.server.settings import networks_in, origin_of
from spurv.tokens import new_id, new_token
from tests.helpers import ROOT, spurv_command
from tests.server.hosting import Server, eventually
from tests.server.seats import Seat, new_table, plain_move
from tests.server.test_storage import run_sql

RECORD = (ROOT / "tests/samples/record-v1.jsonl").read_bytes()


def metric(server, name, **labels):
    families = text_string_to_metric_families(server.http.get("/metrics").text)
    samples = [sample for family in families for sample in family.samples]
    return sum(s.value for s in samples if s.name == name and labels.items() <= s.labels.items())


def log_of(server):
    return [json.loads(line) for line in server.log.splitlines()]


def test_each_setting_has_a_variable_and_is_in_the_manual():
    page = (ROOT / "docs/hosting.md").read_text("utf-8")
    options = [o for o in typer.main.get_command(app).commands["serve"].params if o.name != "lang"]
    assert [o.envvar for o in options] == [f"SPURV_{o.name.upper()}" for o in options]
    assert [o.name for o in options if f"| `{o.opts[0]}`" not in page] == []


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" HTTPS://Mahjong.Example.org:443/ ", "https://mahjong.example.org"),
        ("http://192.168.1.2:8484", "http://192.168.1.2:8484"),
        ("http://[0::1]:80", "http://[::1]"),
        ("https://blåbær.example", "https://xn--blbr-roah.example"),
    ],
)
def test_the_public_address_is_spelt_as_browsers_spell_it(typed, origin):
    assert origin_of(typed) == origin


@pytest.mark.parametrize(
    "typed",
    ["example.org", "ftp://a", "https://", "https://a/spurv", "https://a?b", "https://u:p@a"]
    + ["https://a:port", "https://a:0", "https://a b", "http://[", "https://a..b"],
)
def test_a_public_address_that_could_not_work_is_refused(typed):
    with pytest.raises(spurv.Error, match="--public-url"):
        origin_of(typed)


def test_proxies_are_addresses_or_networks():
    assert networks_in("10.1.2.3/8, ::1") == ("10.0.0.0/8", "::1/128")
    assert networks_in("None") == ()
    with pytest.raises(spurv.Error, match='"localhost" is neither'):
        networks_in("localhost")


def test_a_setting_that_is_no_number_is_refused():
    done = spurv_command("serve", "--port", 0, "--idle-after", "inf")
    assert (done.returncode, done.stderr) == (2, "spurv: --idle-after takes an ordinary number\n")


def test_one_homes_ipv6_addresses_share_an_allowance():
    allowance = Allowance(1)

    def spend(address):
        allowance.spend(HTTPConnection({"type": "http", "client": (address, 1)}), 1000)

    for address in "2001:db8::1", "2001:db8:0:1::1", "::ffff:192.0.2.1", "::ffff:192.0.2.2":
        spend(address)
    with pytest.raises(spurv.Error, match="too many requests"):
        spend("2001:db8::2")


@pytest.mark.slow
def test_a_full_server_says_so_and_has_room_again_once_a_table_is_idle(sqlite, monkeypatch):
    monkeypatch.setenv("SPURV_MAX_TABLES", "1")
    monkeypatch.setenv("SPURV_MAX_CONNECTIONS", "50")  # the flag comes first
    with Server(sqlite, "--max-connections", 1, "--idle-after", 1) as server:
        seat = Seat(server, new_table(server))
        with seat.live() as held:
            held.recv(60)
            view, full = seat.asked(), server.http.post("/api/tables", json={})
            assert (full.status_code, full.json()["code"]) == (503, "too_many_tables")
            assert full.headers["Retry-After"]
            with server.socket(f"{seat.path}/live") as extra:
                assert json.loads(extra.recv(60))["status"] == 503
            assert metric(server, "spurv_tables") == metric(server, "spurv_connections") == 1
        for code in "too_many_tables", "too_many_connections":
            assert metric(server, "spurv_refusals_total", code=code) == 1
        eventually(lambda: metric(server, "spurv_tables") == 0)
        assert metric(server, "spurv_connections") == 0
        assert seat.view() == view


@pytest.mark.slow
@pytest.mark.parametrize("somebody_tried", [False, True])
def test_a_full_disk_is_unhealthy_until_there_is_room_again(sqlite, somebody_tried):
    def health():
        return server.http.get("/healthz").status_code

    with Server(sqlite) as server:
        process = psutil.Process(server.process.pid)
        assert health() == 200
        room = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (4096, room[1]))
        if somebody_tried:
            assert (server.http.post("/api/tables", json={}).status_code, health()) == (503, 503)
        eventually(lambda: health() == 503, seconds=10)
        process.rlimit(psutil.RLIMIT_FSIZE, room)
        new_table(server)
        assert health() == 200


@pytest.mark.slow
def test_reviews_wait_in_a_bounded_queue_and_hold_up_neither_play_nor_a_stop(sqlite):
    with Server(sqlite) as server, ThreadPoolExecutor(40) as people:
        url = f"{server.url}/api/records/scenes?hand=1"
        assert server.http.post(url, content=RECORD).is_success
        children = psutil.Process(server.process.pid).children()
        (worker,) = [child for child in children if "spawn_main" in " ".join(child.cmdline())]
        worker.suspend()  # as if its job took for ever
        with httpx.Client(timeout=60, trust_env=False) as http:
            asked = [people.submit(http.post, url, content=RECORD) for _ in range(33)]
            eventually(lambda: metric(server, "spurv_refusals_total", code="too_busy") == 1)
            assert metric(server, "spurv_queued_jobs", queue="worker") == 32
            seat = Seat(server, new_table(server))
            seat.act(view := seat.asked(), plain_move(view))
            server.stop()
            assert {each.result().status_code for each in asked} == {503}
        assert (server.process.returncode, worker.is_running()) == (0, False)


def test_metrics_count_requests_by_route_and_time_actions(server):
    def counted():
        route = {"route": "/api/tables/{id}/actions"}
        return [
            metric(server, "spurv_requests_total", **route, status="200"),
            metric(server, "spurv_requests_total", **route, status="401"),
            metric(server, "spurv_requests_total", route="/api/tables/{id}/live", status="101"),
            metric(server, "spurv_action_seconds_count"),
        ]

    before, seat = counted(), Seat(server, new_table(server))
    seat.act(view := seat.asked(), plain_move(view))
    server.http.post(f"{seat.path}/actions", json={"decision": 0, "action": "pass"})
    with seat.live() as live:
        view = seat.asked()
        live.send(json.dumps({"decision": view["decision"], "action": plain_move(view)}))
        eventually(lambda: seat.view()["next_decision"] > view["decision"])
    eventually(lambda: [a - b for a, b in zip(counted(), before, strict=True)] == [1, 1, 1, 3])
    assert metric(server, "spurv_action_seconds_sum") > 0
    server.http.get(f"/nowhere/{seat.id}")
    assert seat.id not in server.http.get("/metrics").text
    assert server.http.get("/metrics", headers={"X-Forwarded-For": "192.0.2.1"}).status_code == 404


def test_the_fullest_log_is_json_and_holds_no_secret(postgres):
    key = "a-key-that-the-client-chose"
    server = Server(postgres, "--log-level", "debug", "--trusted-proxies", "none")
    try:
        seat = Seat(server, table := new_table(server), key=key)
        with server.socket(f"{seat.path}/live?{key}") as live:
            live.send(seat.token)
            live.recv(60)
        bearer = {"Authorization": f"Bearer {key}", "X-Forwarded-For": "192.0.2.1"}
        sheet = server.http.post("/api/sheets", json={"names": ["A", "B"]}, headers=bearer).json()
        with socket.create_connection(("127.0.0.1", server.port), 60) as garbled:
            garbled.sendall(f"GET /{seat.token} HTTP/9\r\n{key}\r\n\r\n".encode())
            garbled.recv(100)
        damaged = json.dumps({"version": key})
        run_sql(postgres, f"UPDATE sheets SET start = '{damaged}'")
        fault = server.http.get(f"/api/sheets/{sheet['id']}")
        assert (fault.status_code, fault.json()["code"]) == (500, "server_fault")
        run_sql(postgres, "ALTER TABLE sheets RENAME TO hidden")
        close = {"Connection": "close"}
        with httpx.Client(base_url=server.url, headers=close, trust_env=False) as fresh:
            assert fresh.get(f"/api/sheets/{sheet['id']}", timeout=60).status_code == 503
        assert metric(server, "spurv_refusals_total", code="database_away") == 1
    finally:
        server.stop()
    lines, password = log_of(server), httpx.URL(postgres).password
    assert [lines[0]["message"], lines[-1]["message"]] == ["started", "stopped"]
    assert lines[0]["database_tls"] is False
    assert {line["level"] for line in lines} == {"debug", "info", "warning", "error"}
    assert {line["client"] for line in lines if "client" in line} == {"127.0.0.1"}
    secrets = key, password, seat.id, seat.token, table["host_token"], sheet["id"], sheet["token"]
    assert [secret for secret in secrets if secret in server.log] == []


def test_a_secret_in_a_message_or_an_exception_is_left_out():
    id, token, key = new_id(), new_token(), "a-key"
    try:
        raise KeyError(key)
    except KeyError as problem:
        failure = KeyError, problem, problem.__traceback__
    record = logging.LogRecord("x", 40, "", 0, "%s of %s\n%s", (token, id, key), failure)
    line = json.loads(JsonLines().format(record))
    assert line["message"] == f"{token[:4]}... of {id[:4]}..."
    assert line["exception"].endswith("raise KeyError(key)\nKeyError")


@pytest.mark.slow
def test_sigterm_closes_sockets_for_a_restart_and_loses_nothing(sqlite):
    with Server(sqlite) as server, ThreadPoolExecutor(1) as thread:
        seat, acknowledged = Seat(server, new_table(server)), []

        def play():
            with seat.live() as live, pytest.raises(ConnectionClosed) as closed:
                while True:
                    view = json.loads(live.recv(60))
                    acknowledged.append(view.get("next_decision", 0))
                    if view.get("decision") is not None:
                        move = {"decision": view["decision"], "action": plain_move(view)}
                        with suppress(ConnectionClosed):
                            live.send(json.dumps(move))
            return closed.value.rcvd.code

        playing = thread.submit(play)
        eventually(lambda: max(acknowledged, default=0) >= 3)
        server.stop()
        assert (playing.result(), server.process.returncode) == (1012, 0)
        assert [line["message"] for line in log_of(server)] == ["started", "stopped"]
        server.start()
        assert seat.view()["next_decision"] >= max(acknowledged)
