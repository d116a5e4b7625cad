"""The database of the first release opens whole, and play goes on in it."""

import json

import pytest

import spurv
from spurv.server.storage.upkeep import copies
from spurv.tokens import hashed
from tests.helpers import ROOT
from tests.server.hosting import Server, eventually, run_sql
from tests.server.organisers import Organiser
from tests.server.seats import Seat
from tests.server.test_sheets import Writer
from tests.sheets.pads import C28

GAME, SHEET = {"id": "dpm2j39s2xmaz8"}, {"id": "yztva3hh78kymm", "token": "ours"}


@pytest.fixture
def restored(database):
    """The sample has only its tokens' hashes, so they are changed for that of a known token."""
    assert copies.restore(ROOT / "tests/samples/backup-0002.db.gz", database) == (1, 1, 0)
    theirs, ours = stored_state(database)["people"][2]["token"], hashed("ours")
    run_sql(
        database,
        f"UPDATE tables SET state = replace(state, '{theirs}', '{ours}')",
        f"UPDATE sheets SET token_hash = '{ours}'",
    )
    return database


def stored_state(database):
    return json.loads(run_sql(database, "SELECT state FROM tables")[0][0])


def test_its_game_and_its_sheet_have_their_values_and_go_on(restored):
    with Server(restored) as server:
        seat = Seat(server, GAME, token="ours")
        view = seat.view()
        names = [each["name"] for each in view["players"]]
        assert names == ["Steady 2", "Steady 4", "One", "Steady 3"]
        assert (view["player"], view["stage"], view["totals"]) == (2, "over", [264, -88, -70, -106])
        assert [each["score"] for each in view["result"]["details"]] == [44, 14, 20, 8]
        to_east, among_losers = (
            [[1, 0, 88], [2, 0, 88], [3, 0, 88]],
            [[1, 2, 6], [3, 1, 6], [3, 2, 12]],
        )
        assert view["result"]["debts"] == to_east + among_losers
        assert spurv.Record.parse(seat.get("record").text).verify().totals == (264, -88, -70, -106)
        assert Seat(server, seat.post("rematch").json(), token="ours").play()["over"]

        sheet = Writer(server, SHEET)
        before = sheet.view()
        assert before["names"] == ["Åsa", "=Ben", "Note", "007"]
        assert before["totals"] == [-1184, 60, -24, 1148]
        assert sheet.add(C28)["totals"] == [
            -1184 - 36,
            60 + 4,
            -24 + 168,
            1148 - 136,
        ]  # 007 is East


@pytest.mark.slow
def test_its_game_goes_on_from_mid_hand_with_a_clock_that_ran_out_long_ago(restored):
    state = stored_state(restored) | {"history": [], "beat_at": 1}
    state["people"][2] |= {"decisions": 5, "asked_at": 1}
    run_sql(
        restored,
        "DELETE FROM table_events WHERE number > 13",
        'UPDATE tables SET number = 13, "over" = false, due_at = 61, changed_at = 1',
        "UPDATE tables SET state = '{}'".format(json.dumps(state).replace(":", r"\:")),
        "UPDATE tables SET setup = replace(setup, '\"clock\": 0', '\"clock\": 60')",
    )
    with Server(restored) as server:
        eventually(lambda: run_sql(restored, "SELECT 1 FROM tables WHERE due_at IS NULL"))
        seat = Seat(server, GAME, token="ours")
        view = seat.view()
        assert (view["decision"], view["drawn"], view["players"][2]["away"]) == (5, "6m", False)
        assert view["seconds_left"] > 30
        assert (view["wall_hash"], view["passes"], view["pace"]) == (None, "never", 0)
        assert seat.play()["totals"] == [264, -88, -70, -106]


def test_a_club_of_version_1_has_its_standings_and_goes_on(database):
    """The sample has a change of every kind, and hands that came after a closing."""
    assert copies.restore(ROOT / "tests/samples/backup-0003.db.gz", database) == (0, 9, 1)
    (mine,) = json.loads((ROOT / "tests/samples/my-clubs-v1.json").read_text("utf-8"))
    with Server(database) as server:
        club = Organiser(server, mine)
        view = club.get().json()
        assert (view["name"], view["rules"]) == ("Spurvene", "classical,limit=1000")
        assert [len(view[part]) for part in ("members", "strays", "changed_since_closing")] == [
            15,
            1,
            1,
        ]
        assert club.get("/links").json()["tokens"] == mine["tokens"]
        spring = {"Cleo": 142, "Aino": 126, "Matti": 30, "Dag": 28, "Eeva": -10, "Gro": -20}
        assert club.totals(season=1) == spring | {"Bjørn": -56, "Heikki": -74, "Noora": -86}
        cup = club.get("/evenings/3").json()
        assert (cup["playing"], cup["clock"]["seconds_left"]) == (2, 61 * 60)
        assert [each["points"] for each in cup["standings"]] == [6, 3, 1, 0, -2]

        table = club.tables(3, round=2)[0]
        before, third = club.totals(), table["players"][2]["name"]
        club.writer(table).add(C28)
        assert club.totals()[third] == before.get(third, 0) + 168
