"""The device answers as the server does, and keeps a game through all that can befall a tab."""

import json
import re

import pytest

import spurv
from spurv.device.router import ROUTES
from spurv.server.tables import routes as server_tables
from spurv.web.rendering import STATIC
from tests.device.devices import Documents, Tab
from tests.helpers import ROOT

ASKED = {"rules": "classical", "options": {"hands": 2}, "pace": 0, "clock": 0, "hints": False}


class Game:
    def __init__(self, documents, id=None, **asked):
        self.tab = Tab(documents)
        seats = ["human", "casual", "steady", "casual"]
        self.id = id or self.tab.ask("POST", "/api/tables", ASKED | {"seats": seats} | asked)["id"]
        self.path = f"/api/tables/{self.id}"
        if id is None:
            self.tab.ask("POST", f"{self.path}/join", {"name": "Åse"})

    def live(self, **body):
        return self.tab.ask("POST", f"{self.path}/live", body)

    def asked(self):
        """The view once the bots have moved."""
        answers = (self.live() for _ in range(1000))
        return next(answer for answer in answers if answer["wake_in"] is None)["messages"][0]

    def move(self, view):
        usual = "win", "continue", "pass", "discard"
        action = next(a for word in usual for a in view["actions"] if a.startswith(word))
        return self.live(message={"decision": view["decision"], "action": action})["messages"]

    def finish(self):
        while not (view := self.asked())["over"]:
            self.move(view)
        return view

    def record(self):
        return self.tab.answer("GET", f"{self.path}/record").body


def test_a_game_that_is_opened_afresh_now_and_then_is_verified_replayed_and_rematched():
    documents = Documents()
    game = Game(documents)
    for _ in range(5):
        game.move(game.asked())
        before, game = game.asked(), Game(documents, game.id)
        assert game.asked() == before
    assert documents.by_id[game.id]["midHand"] == (before["stage"] == "playing")
    end = game.finish()
    assert not documents.by_id[game.id]["midHand"]
    assert documents.by_id[game.id]["head"]["listed"]["totals"] == end["totals"]
    assert list(spurv.Record.parse(game.record()).verify().totals) == end["totals"]

    record = game.record().encode()
    assert game.tab.ask("POST", "/api/records/scenes?hand=2", record)["hands"] == 2
    rematches = {game.tab.ask("POST", f"{game.path}/rematch")["id"] for _ in range(2)}
    assert len(rematches) == 1 and Game(documents, *rematches).asked()["hand_number"] == 1


def test_hints_are_given_and_the_hand_in_play_is_in_no_record():
    game = Game(Documents())
    view = game.asked()
    moves = game.tab.ask("GET", f"{game.path}/hints?lang=fi")["moves"]
    assert moves and moves[0]["action"] in view["actions"]
    assert len(spurv.Record.parse(game.record()).results) == len(view["history"])


def test_a_second_tab_follows_and_cannot_make_a_decision_again():
    documents = Documents()
    one = Game(documents)
    two = Game(documents, one.id)
    view = one.asked()
    assert two.asked() == view
    one.move(view)
    assert two.move(view)[-1]["code"] == "past_decision"
    assert two.asked() == one.asked()


def test_a_tab_that_is_overtaken_as_it_writes_catches_up():
    class Raced(Documents):
        rival = None

        async def write(self, document, change):
            rival, self.rival = self.rival, None
            if rival:
                rival()
            return await super().write(document, change)

    documents = Raced()
    one = Game(documents)
    view = one.asked()
    documents.rival = lambda: Game(documents, one.id).move(view)
    assert one.move(view)[-1]["code"] == "past_decision"
    one.finish()
    assert spurv.Record.parse(one.record()).verify().over


@pytest.mark.parametrize("failure", ["store_full", "store_forbidden"])
def test_a_move_that_cannot_be_stored_is_refused_and_can_be_made_again(failure):
    documents = Documents()
    game = Game(documents)
    view, documents.failure = game.asked(), failure
    shown, refusal = game.move(view)
    assert (shown, refusal["code"]) == (view, failure)
    documents.failure = None
    assert game.move(view)[0]["next_decision"] > view["decision"]


def test_the_pace_and_passes_can_be_set():
    game = Game(Documents())
    assert game.tab.ask("POST", f"{game.path}/pace", {"pace": 2}) == {"ok": True}
    assert game.tab.ask("POST", f"{game.path}/passes", {"passes": "?"})["code"]
    assert game.live()["messages"][0]["pace"] == 2


def test_what_cannot_be_done_here_is_refused_in_the_readers_language():
    tab = Tab(Documents())
    friends = ASKED | {"seats": ["human", "human"]}
    assert "tarvitaan palvelin" in tab.ask("POST", "/api/tables?lang=fi", friends)["message"]
    assert "needs the server" in tab.answer("PAGE", "/t/abcdefghjkmnpq").body
    assert "where it was begun" in tab.answer("PAGE", "/t/my-abcdefghjkmnpq").body
    assert tab.answer("PAGE", "/rules/riichi").status == 404
    assert tab.ask("POST", "/api/score", b"[")["code"] == "body_not_json"
    assert tab.ask("POST", "/api/records/scenes?hand=x")["code"] == "not_a_count"


def test_every_route_of_a_table_is_on_the_device_or_needs_friends():
    routers = server_tables.router, server_tables.controls.router
    paths = {getattr(route, "path", "") for router in routers for route in router.routes}
    on_server = {path.rpartition("/")[2] for path in paths if path.startswith("/api/tables/")}
    on_device = {route.rpartition("/")[2] for route in ROUTES if "/api/tables/" in route}
    assert on_server - on_device == {"actions", "bots", "free", "leave", "say", "start"}


def test_the_service_worker_knows_every_page():
    source = (STATIC / "service-worker.js").read_text("utf-8")
    pages = re.search(r"const PAGES = /(.*)/;", source)[1]
    paths = [route[5:] for route in ROUTES if re.match("GET /(?!api|house/file)", route)]
    assert [path for path in paths if not re.match(pages, path.replace("*", "x"))] == []


def test_the_game_in_the_saved_file_of_version_1_goes_on():
    saved = json.loads((ROOT / "tests/samples/device-v1.json").read_text("utf-8"))
    [table] = saved["documents"]
    game = Game(Documents([table]), table["id"])
    view = game.asked()
    assert (view["hand_number"], view["totals"]) == (2, table["head"]["listed"]["totals"])
    game.finish()
    assert spurv.Record.parse(game.record()).verify().over
