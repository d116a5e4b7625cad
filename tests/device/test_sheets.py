"""Sheets on the device: its own, their sharing, and its copies of shared ones."""

import json
import random

import pytest

from spurv.present.sheet_views import latest_view, view_to_keep
from spurv.sheets.pad import Pad
from spurv.sheets.sheet import Sheet
from spurv.text.words import Words
from tests.device.devices import Documents, Tab
from tests.helpers import ROOT
from tests.server.conftest import server as server
from tests.sheets.pads import C28, C29, DEAD, NAMES, do, pad_of, won

SAMPLES = ROOT / "tests/samples"
TOTALS = [-88, -4, 168, -76]


class Own:
    def __init__(self, documents, id=None):
        self.tab = Tab(documents)
        self.id = id or self.tab.ask("POST", "/api/sheets", {"names": NAMES})["id"]

    def view(self):
        return self.tab.ask("GET", f"/api/sheets/{self.id}")

    def change(self, key, action, **fields):
        body = {"key": key, "action": action, **fields}
        return self.tab.ask("POST", f"/api/sheets/{self.id}/changes", body)

    def save(self, hand, now):
        return self.change(f"save {hand}", "fill", hand=str(hand), were={}, now=now, save=True)

    def share(self, server, finish=True):
        """As `static/js/sheets/sharing.js` does."""
        begun = self.tab.ask("GET", f"/sheets/{self.id}/start")
        made = post(server, "start", begun["start"], begun["key"]).json()
        move, sent = f"/sheets/{self.id}/move", 0
        while changes := self.tab.ask("POST", move, made | {"sent": sent})["changes"]:
            post(server, f"changes/{made['id']}", changes, made["token"]).raise_for_status()
            sent += len(changes)
            if not finish:
                break
        return made


def post(server, path, body, token):
    bearer = {"Authorization": f"Bearer {token}"}
    return server.http.post(f"/api/sheets/import/{path}", json=body, headers=bearer)


def test_two_tabs_write_on_one_sheet_and_a_repeat_acts_once():
    documents = Documents()
    one = Own(documents)
    two = Own(documents, one.id)
    assert one.save(1, C28)["totals"] == two.save(1, C28)["totals"] == TOTALS
    assert two.change("b", "fill", hand="1", were={}, now=DEAD)["code"] == "changed_meanwhile"
    assert two.change("c", "undo", number=1)["totals"] == [0] * 4
    assert one.change("d", "redo", number=2)["totals"] == two.view()["totals"] == TOTALS


@pytest.mark.parametrize("failure", ["store_full", "store_forbidden"])
def test_a_hand_that_cannot_be_stored_is_refused_and_can_be_sent_again(failure):
    documents = Documents()
    sheet = Own(documents)
    documents.failure = failure
    assert (sheet.save(1, C28)["code"], sheet.view()["hands"]) == (failure, [])
    documents.failure = None
    assert sheet.save(1, C28)["totals"] == TOTALS


def test_csv_goes_out_and_in_with_its_account_and_xlsx_is_refused():
    sheet = Own(Documents())
    sheet.save(1, won(2, 18, 28, 42, 10, note="Åse ☕"))
    tab, file = sheet.tab, f"/api/sheets/{sheet.id}/file"
    data = tab.answer("GET", f"{file}?delimiter=semicolon").body.encode()
    again = Own(Documents([]))
    again.id = again.tab.ask("POST", "/api/sheets/import", data)["id"]
    assert again.view()["hands"] == sheet.view()["hands"]

    typed = b"Winner,A,B,C,D\nA,30,2,4,6\nB,2,30,4,6\nC,2,4,30,6\n"
    chosen = tab.ask("POST", "/api/sheets/import?row=2%3Dignore&row=3%3Dignore", typed)
    assert len(tab.ask("GET", f"/api/sheets/{chosen['id']}")["hands"]) == 1
    assert tab.ask("POST", "/api/sheets/import/account", typed)["totals"]
    workbook = (SAMPLES / "sheet-v1.xlsx").read_bytes()
    assert tab.ask("POST", "/api/sheets/import/account", workbook)["code"] == "xlsx_needs_server"
    assert tab.ask("GET", f"{file}?format=xlsx")["code"] == "xlsx_needs_server"


def test_sharing_that_is_cut_short_and_pressed_again_makes_one_whole_sheet(server):
    documents = Documents()
    sheet = Own(documents)
    sheet.save(1, C28)
    first = sheet.share(server, finish=False)
    sheet.save(2, won(3, 2, 4, 6, C29))
    sheet.change("seats", "reseat", old_seating=[0, 1, 2, 3], seating=[1, 0, 2, 3])
    sheet.change("open", "fill", hand="3", were={}, now={"entry1": {"score": 8}})
    assert sheet.share(server) == first == Own(documents, sheet.id).share(server)

    late = sheet.save(3, DEAD)
    assert late.pop("moved") == {"id": first["id"], "token": first["token"]}
    assert late == server.http.get(f"/api/sheets/{first['id']}?latest=true").json()
    assert len(late["hands"]) == 2 and documents.by_id[sheet.id]["head"]["moved"]


def test_the_server_refuses_a_start_that_is_no_sheet(server):
    sound = pad_of(C28).sheet.to_json()
    faults = {"names": ["A", "B"]}, {"hands": [7]}, {"rules": 1}, {"version": 2}, {"names": None}
    for start in [], *(sound | fault for fault in faults):
        assert post(server, "start", start, "a key that is long enough").status_code == 422
    made = post(server, "start", sound, "a key that is long enough").json()
    assert post(server, f"changes/{made['id']}", [], "another").status_code == 401
    assert "import/start" not in server.http.get("/openapi.json").text


@pytest.mark.parametrize("length", [0, 3, 101, 450])
def test_a_copy_goes_on_as_the_whole_sheet_does(length):
    chance, tab = random.Random(length), Tab(Documents())

    def hand():
        return won(chance.randrange(4), *(2 * chance.randrange(60) for _ in NAMES))

    pad = Pad(pad_of(*(hand() for _ in range(length))).sheet)
    do(pad, "reseat", old_seating=[0, 1, 2, 3], seating=[2, 0, 3, 1])
    do(pad, "fill", hand=pad.draft_id, were={}, now=won(3, 2, 4, 6, C29), save=True)
    asked = {"view": view_to_keep(pad, 100, Words()), "changes": []}
    assert len(json.dumps(asked)) < 100_000
    for action in "undo", "redo", "fill", "insert", "fill", "remove", "undo", "write", "add":
        if action in ("undo", "redo"):
            fields = {"number": (pad.steps if action == "undo" else pad.undone)[-1].number}
        elif action == "fill":
            fields = {"hand": pad.draft_id, "were": {}, "now": hand(), "save": True}
        else:
            now = {"note": "late"} if action == "write" else hand()
            fields = {"hand": chance.choice(pad.ids[-50:]), "were": {}, "now": now}
        do(pad, action, **fields)
        asked["changes"].append({"action": action, **fields})
        here = tab.ask("POST", "/sheet-copy/view", asked)["view"]
        whole = json.loads(json.dumps(latest_view(pad, len(here["hands"]), Words())))
        totals_after = {each.before.number: sorted(each.after.totals) for each in pad.hands}
        chart = zip(here.pop("history_hands"), here.pop("history"), strict=True)
        assert all(sorted(totals) == totals_after[number] for number, totals in chart)
        assert here == {name: whole[name] for name in here}


def test_what_needs_all_hands_waits_for_the_server():
    tab, pad = Tab(Documents()), Pad(Sheet(NAMES, pad_of().rules, pad_of(C28).sheet.rows * 101))
    reseat = {"action": "reseat", "old_seating": [0, 1, 2, 3], "seating": [1, 0, 2, 3]}
    asked = {"id": "x", "view": view_to_keep(pad, 100, Words()), "changes": [reseat]}
    assert tab.ask("POST", "/sheet-copy/view", asked)["applied"] == 0
    assert tab.ask("POST", "/sheet-copy/file", asked)["code"] == "only_last_hands"


@pytest.mark.parametrize("language", ["en", "fi", "nb"])
def test_stored_sheets_of_version_1_open(language):
    documents = json.loads((SAMPLES / "device-sheets-v1.json").read_text("utf-8"))["documents"]
    tab = Tab(Documents(documents))
    for document in documents:
        page = tab.answer("PAGE", f"/sheets/{document['id']}?lang={language}")
        assert f'"totals": {TOTALS}' in page.body and f'lang="{language}"' in page.body
        document["head"] = {"version": 1}
        document["changes"] = [{}]
    tab = Tab(Documents(documents))
    assert {tab.answer("PAGE", f"/sheets/{each['id']}").status for each in documents} == {500}
    assert tab.answer("PAGE", "/sheets/abcdefghjkmnpz").status == 503
