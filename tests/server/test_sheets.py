import json
import secrets
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.helpers import ROOT
from tests.server.hosting import Server
from tests.sheets.pads import C28, DEAD, NAMES

SAMPLES = ROOT / "tests" / "samples"


class Writer:
    def __init__(self, server, made=None, **new):
        self.server = server
        self.made = made or server.http.post("/api/sheets", json={"names": NAMES, **new}).json()
        self.path = f"/api/sheets/{self.made['id']}"

    def send(self, action, **change):
        body = {"key": secrets.token_hex(), "action": action, **change}
        return self.server.http.post(
            f"{self.path}/changes", json=body, headers=bearer(self.made["token"])
        )

    def add(self, fields):
        hand = self.view()["next"]["id"]
        self.send("write", hand=hand, were={}, now=fields).raise_for_status()
        return self.send("save", hand=hand).raise_for_status().json()

    def view(self, **query):
        return self.server.http.get(self.path, params=query).json()


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def test_payments_are_shown_before_saving_and_totals_after(server):
    sheet = Writer(server)
    view = sheet.send("write", hand="1", were={}, now=C28).json()
    assert (view["next"]["net"], view["totals"]) == ([-88, -4, 168, -76], [0, 0, 0, 0])
    assert {"from": 0, "to": 2, "amount": 84} in view["next"]["debts"]
    view = sheet.send("save", hand="1").json()
    assert (view["totals"], view["next"]["seats"]) == ([-88, -4, 168, -76], list("NESW"))

    change = {
        "key": "k",
        "action": "write",
        "hand": "1",
        "were": {},
        "now": {"entry3": {"score": 30}},
    }
    assert server.http.post(f"{sheet.path}/preview", json=change).json()["net"][0] == -128
    assert sheet.view() == view


def test_players_keep_their_numbers_in_new_seats(server):
    sheet = Writer(server)
    saved = sheet.add(C28)["hands"][0]
    view = sheet.send("reseat", old_seating=[0, 1, 2, 3], seating=[2, 3, 0, 1]).json()
    (hand,) = view["hands"]
    assert (view["names"], hand["fields"]) == (list(NAMES), saved["fields"])
    assert (hand["seats"], view["totals"]) == (list("WNES"), [-86, -56, 252, -110])
    assert {"from": 1, "to": 2, "amount": 84} in hand["debts"]


def test_the_latest_view_leaves_out_only_what_grows(server):
    file = "winner,A,B\n" + "A,20,4\nB,2,30\n" * 500
    made = server.http.post("/api/sheets/import?rules=classical,rounds=1", content=file).json()
    whole, latest = (Writer(server, made).view(hands=3, latest=each) for each in (False, True))
    assert (len(whole["history"]), len(latest["history"]), len(latest["games"])) == (1000, 200, 2)
    assert latest["history"] == [whole["history"][n - 1] for n in latest["history_hands"]]
    assert latest["history"][-1] == latest["totals"] == whole["totals"]
    assert latest["hands"] == whole["hands"]
    for game in latest["games"]:
        assert whole["games"][game.pop("number") - 1] == game


@pytest.mark.parametrize(
    ("rules", "offered"), [("classical", True), ("xmj", True), ("national", False)]
)
def test_mistakes_are_offered_where_the_rules_know_them_and_are_kept_anyway(server, rules, offered):
    sheet = Writer(server, rules=rules)
    assert sheet.add({"outcome": {"kind": "false", "player": 1}})["totals"][1] < 0
    assert sheet.view(latest=True)["mistakes"] is offered


def test_a_repeated_request_acts_once(server):
    key = bearer(secrets.token_hex())
    made = [server.http.post("/api/sheets", json={"names": NAMES}, headers=key) for _ in range(2)]
    assert made[0].json() == made[1].json()
    sheet = Writer(server, made[0].json())
    sheet.add(C28)
    for _ in range(2):
        assert len(sheet.send("insert", key="one", hand="1", now=DEAD).json()["hands"]) == 2
    assert sheet.send("save", key="one", hand="2").status_code == 409


def test_only_the_token_writes(server):
    sheet, other = Writer(server), Writer(server)
    assert sheet.made["link"] == f"{sheet.made['read_link']}#{sheet.made['token']}"
    assert sheet.made["token"] not in server.http.get(sheet.made["read_link"]).text
    change = {"key": "k", "action": "write", "hand": "1", "were": {}, "now": DEAD}
    for headers in {}, bearer(other.made["token"]):
        assert (
            server.http.post(f"{sheet.path}/changes", json=change, headers=headers).status_code
            == 401
        )
    assert sheet.view()["number"] == 0
    for path in "/api/sheets/nothing", "/sheets/aaaaaaaaaaaaaa", "/api/sheets/%00/file":
        assert server.http.get(path).status_code == 404


@pytest.mark.parametrize(
    ("action", "change", "status"),
    [
        ("write", {"hand": "1", "were": {}, "now": {"entry0": {"score": 2}}}, 409),
        ("write", {"hand": "1", "were": C28, "now": {"entry0": None}}, 422),
        ("write", {"hand": "2", "were": {}, "now": {"entry0": {"score": -2}}}, 422),
        ("write", {"hand": "2", "were": {}, "now": {"entry0": {"hand": "55555m"}}}, 422),
        ("write", {"hand": "2", "were": {}, "now": {"giver": 9}}, 422),
        ("save", {"hand": "2"}, 422),
        ("remove", {"hand": "7", "were": {}}, 409),
        ("undo", {"number": 1}, 409),
        ("rename", {"old_names": NAMES, "names": list("AABC")}, 422),
        ("shuffle", {}, 422),
    ],
)
def test_a_refused_change_changes_nothing(server, action, change, status):
    sheet = Writer(server)
    before = sheet.add(C28)
    answer = sheet.send(action, **change)
    assert (answer.status_code, set(answer.json())) == (status, {"code", "message"})
    assert sheet.view() == before


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_an_imported_sheet_is_exported_as_it_came(server, format):
    def imported(data):
        return Writer(server, server.http.post("/api/sheets/import", content=data).json())

    sheet = imported((SAMPLES / "sheet-v1.csv").read_bytes())
    again = imported(server.http.get(f"{sheet.path}/file", params={"format": format}).content)
    assert again.view() == sheet.view()
    assert "limit=1000" in again.view()["rules"]
    assert [hand["number"] for hand in again.view(hands=2)["hands"]] == [3, 4]


def test_a_bad_file_is_refused_in_the_readers_language(server):
    answer = server.http.post("/api/sheets/import?lang=nb", content="winner,A,B\nA,2,x2")
    assert (answer.status_code, answer.json()["code"]) == (422, "not_a_score")
    assert answer.json()["message"].startswith("rad 2, kolonne C (B)")


@pytest.mark.slow
def test_two_processes_share_a_sheet_that_survives_a_kill(database):
    changes = [
        json.loads(line) for line in (SAMPLES / "sheet-changes-v1.jsonl").read_text().splitlines()
    ]
    with Server(database) as one, Server(database) as two:
        here = Writer(one, options={"limit": 1000})
        there = Writer(two, here.made)
        with two.socket(f"{here.path}/live") as socket:
            assert json.loads(socket.recv(60)) == {"number": 0}
            here.send(**changes[0]).raise_for_status()
            assert json.loads(socket.recv(60)) == {"number": 1}
        for change, writer in zip(changes[1:], [there, here] * 9, strict=False):
            writer.send(**change).raise_for_status()

        def enter(at):
            now = {f"entry{at // 4}": {"score": 2 * at}}
            return (here, there)[at % 2].send("write", hand="2", were={}, now=now).status_code

        with ThreadPoolExecutor(8) as pool:
            statuses = list(pool.map(enter, range(16)))
        assert [sorted(statuses[at : at + 4]) for at in (0, 4, 8, 12)] == [[200, 409, 409, 409]] * 4

        before = there.view()
        one.kill()
        one.start()
        assert here.view() == before
        assert (before["names"][0], before["totals"]) == ("Åsa", [-128, -24, 168, -16])
        assert before["rules"] == "classical,limit=1000"
        assert (
            here.send("undo", number=before["undo"]["number"]).json()["undo"]["action"] == "insert"
        )
    if database.startswith("sqlite"):
        with closing(sqlite3.connect(database.removeprefix("sqlite:///"))) as stored:
            assert here.made["token"] not in "".join(stored.iterdump())
