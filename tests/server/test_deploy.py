"""The nginx configuration and the systemd unit that we ship."""

import json
import os
import shutil
import socket
import ssl
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

import spurv
from benchmarks.cluster import spare_port
from tests.helpers import ROOT, require
from tests.server.hosting import Server, eventually
from tests.server.seats import Seat, new_table, plain_move

pytestmark = pytest.mark.slow

NAME = "mahjong.example.org"
CLIENT = "127.0.0.7"
"""Loopback too, but not the address that nginx calls from."""


def configured(folder, backend, plain, secure):
    """With only the places to listen at and the paths changed."""
    text = (ROOT / "deploy/nginx.conf").read_text()
    for shipped, ours in {
        "127.0.0.1:8484": f"127.0.0.1:{backend}",
        "listen 80": f"listen 127.0.0.1:{plain}",
        "listen 443": f"listen 127.0.0.1:{secure}",
        "[::]:80": f"127.0.0.2:{plain}",  # a machine may have no IPv6
        "[::]:443": f"127.0.0.2:{secure}",
        f"/etc/letsencrypt/live/{NAME}": str(folder),
        "/var/log/nginx": str(folder),
    }.items():
        assert shipped in text
        text = text.replace(shipped, ours)
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    alone = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    return f"{alone} http {{ access_log off; {scratch}\n{text}}}"


def certified(folder):
    request = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256"
    files = f"-keyout privkey.pem -out fullchain.pem -subj /CN={NAME}"
    command = f"{request} {files} -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    return ssl.create_default_context(cafile=folder / "fullchain.pem")


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Clients connect to loopback, and name the site only in their headers."""
    nginx = require(shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin"), "nginx")
    require(shutil.which("openssl"), "openssl")
    folder, plain, secure = tmp_path_factory.mktemp("nginx"), spare_port(), spare_port()
    trust, flags = certified(folder), ("--public-url", f"https://{NAME}", "--log-level", "debug")

    @contextmanager
    def live(path, origin=f"https://{NAME}"):
        line = socket.create_connection(("127.0.0.1", secure), 60)
        secured = {"sock": line, "ssl": trust, "server_hostname": "127.0.0.1", "proxy": None}
        with connect(f"wss://{NAME}{path}", origin=origin, open_timeout=60, **secured) as opened:
            yield opened

    http = httpx.Client(
        base_url=f"https://127.0.0.1:{secure}",
        headers={"Host": NAME, "Origin": f"https://{NAME}"},
        transport=httpx.HTTPTransport(verify=trust, local_address=CLIENT),
        timeout=60,
        trust_env=False,
    )
    with Server(f"sqlite:///{folder}/spurv.db", *flags) as server, http:
        (folder / "nginx.conf").write_text(configured(folder, server.port, plain, secure))
        process = subprocess.Popen([nginx, "-e", "stderr", "-c", folder / "nginx.conf"])
        try:
            eventually(lambda: process.poll() is not None or listens(secure))
            yield SimpleNamespace(http=http, socket=live, server=server, folder=folder, plain=plain)
        finally:
            process.terminate()
            process.wait(60)


def test_a_game_is_played_over_a_websocket_through_nginx(site):
    table = new_table(site, options={"hands": 1})
    assert table["link"] == f"https://{NAME}/t/{table['id']}"
    seat, answered = Seat(site, table), None
    with seat.live() as live:
        while not (view := json.loads(live.recv(60)))["over"]:
            if view["decision"] not in (None, answered):
                answered = view["decision"]
                live.send(json.dumps({"decision": answered, "action": plain_move(view)}))
    assert list(spurv.Record.parse(seat.get("record").text).verify().totals) == view["totals"]
    logged = "".join(log.read_text() for log in site.folder.glob("*.log"))
    assert "POST 201" in logged
    assert table["id"] not in logged


def test_other_sites_are_still_refused(site):
    for header, value, code in (
        ("Host", "elsewhere.example", "unknown_host"),
        ("Origin", "https://elsewhere.example", "foreign_origin"),
    ):
        assert site.http.get("/healthz", headers={header: value}).json()["code"] == code
    path = f"/api/tables/{new_table(site)['id']}/live"
    with pytest.raises(InvalidStatus, match="403"), site.socket(path, "https://elsewhere.example"):
        pass


def test_the_server_learns_the_clients_address_and_not_what_it_claims(site):
    assert site.http.get("/replay", headers={"X-Forwarded-For": "192.0.2.1"}).is_success
    line = eventually(lambda: [x for x in site.server.log.splitlines() if '"/replay"' in x])[0]
    assert json.loads(line)["client"] == CLIENT


def test_uploads_pass_up_to_spurvs_own_limit(site):
    sheet = (ROOT / "tests/samples/sheet-v1.csv").read_bytes()
    padded = sheet + (b" " * 2000 + b"\r\n") * 1000  # past nginx's usual megabyte
    assert site.http.post("/api/sheets/import", content=padded).status_code == 201
    refused = site.http.post("/api/sheets/import", content=bytes(5_000_001))
    assert (refused.status_code, refused.json()["code"]) == (413, "message_too_large")


def test_the_metrics_stay_inside(site):
    assert site.server.http.get("/metrics").is_success
    for path in "/metrics", "/%6detrics", "/metrics/", "/metrics?x":
        assert "spurv_tables" not in site.http.get(path).text
    assert site.http.get("/metrics").status_code == 404


def test_plain_http_leads_to_https(site):
    url = f"http://127.0.0.1:{site.plain}/score?win=3p"
    moved = httpx.get(url, headers={"Host": NAME}, timeout=60, trust_env=False)
    assert moved.headers["Location"] == f"https://{NAME}/score?win=3p"


def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    analyze = require(shutil.which("systemd-analyze"), "systemd")
    text = (ROOT / "deploy/spurv.service").read_text()
    unit = tmp_path / "spurv.service"
    unit.write_text(text.replace("/opt/spurv/bin", str(Path(sys.executable).parent)))
    done = subprocess.run([analyze, "verify", unit], capture_output=True, text=True, timeout=120)
    assert (done.returncode, "spurv" in done.stdout + done.stderr) == (0, False), done.stderr


def test_the_unit_has_a_home_that_libpq_may_read():
    lines = (ROOT / "deploy/spurv.service").read_text().splitlines()
    (state,) = [line.partition("=")[2] for line in lines if line.startswith("StateDirectory=")]
    assert f"Environment=HOME=/var/lib/{state}" in lines
