"""Several processes on one database."""

import json
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from benchmarks.servers import KINDS
from tests.game.staging import wall_of
from tests.server.hosting import Server, eventually, run_sql
from tests.server.seats import Seat, new_table
from tests.server.staged import staged_table

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=KINDS)
def pair(request, tmp_path_factory):
    """They start together, on an empty database."""
    if request.param == "postgres":
        database = request.getfixturevalue("cluster").new_database()
    else:
        database = f"sqlite:///{tmp_path_factory.mktemp('pair')}/spurv.db"
    with ThreadPoolExecutor() as threads:
        first, second = threads.map(lambda _: Server(database, "--idle-after", 0.1), range(2))
    with first, second:
        yield first, second


def shown(socket, wanted):
    while not wanted(view := json.loads(socket.recv(60))):
        pass
    return view


def is_over(server, id):
    return run_sql(server.database, f"SELECT 1 FROM tables WHERE id = '{id}' AND \"over\"")


def test_of_two_actions_for_one_decision_one_is_taken_and_shown_everywhere(pair):
    seats = staged_table(pair[0], wall_of("45m ..."), humans=[0, 1])
    east = [Seat(server, {"id": seats[0].id}, token=seats[0].token) for server in pair]
    with east[0].live() as here, east[1].live() as there, ThreadPoolExecutor() as threads:
        here.recv(60), there.recv(60)
        statuses = threads.map(
            lambda seat, tile: seat.post("actions", decision=0, action=f"discard {tile}"),
            east,
            ["4m", "5m"],
        )
        tiles = dict(zip([each.status_code for each in statuses], ["4m", "5m"], strict=True))
        assert set(tiles) == {200, 409}
        for socket in here, there:
            view = shown(socket, lambda view: view["players"][0]["discards"])
            assert view["players"][0]["discards"] == [tiles[200]]


def test_a_change_without_news_is_shown_and_a_pruned_table_is_left(pair):
    east = staged_table(pair[0], wall_of(), humans=[0, 1])[0]
    with east.live() as socket:
        socket.recv(60)
        renamed = "state = replace(state, 'Human 1', 'Other'), number = number + 1"
        run_sql(pair[0].database, f"UPDATE tables SET {renamed} WHERE id = '{east.id}'")
        shown(socket, lambda view: view["players"][1]["name"] == "Other")
        run_sql(pair[0].database, f"DELETE FROM tables WHERE id = '{east.id}'")
        with suppress(ConnectionClosed):
            shown(socket, lambda view: False)
    assert east.get("view").status_code == 404


def test_an_unreadable_table_is_refused_and_keeps_no_other_waiting(pair):
    broken = staged_table(pair[0], wall_of(), humans=[0])[0]
    run_sql(
        pair[0].database, f"UPDATE tables SET state = '[]', due_at = 1 WHERE id = '{broken.id}'"
    )
    forgotten = staged_table(pair[0], wall_of("4m ..."), humans=[1])[1]
    number = f"SELECT 1 FROM tables WHERE id = '{forgotten.id}' AND number > 1"
    eventually(lambda: run_sql(pair[0].database, number))
    assert broken.get("view").json()["code"] == "table_unreadable"


@pytest.mark.parametrize("pair", ["sqlite"], indirect=True)
def test_one_who_is_slow_to_greet_is_still_shown_the_game(pair):
    east = staged_table(pair[0], wall_of("4m ..."), humans=[0, 1])[0]
    with pair[0].socket(f"{east.path}/live") as socket:
        assert json.loads(socket.recv(60))["hand"] is None  # by now an idle table is put away
        east.act({"decision": 0}, "discard 4m")
        shown(socket, lambda view: view["players"][0]["discards"])


@pytest.mark.parametrize("pair", ["postgres"], indirect=True)
def test_a_table_leaves_the_process_where_nobody_plays_at_it(pair):
    made = pair[0].http.post("/api/tables", json={"pace": 0, "options": {"hands": 1}}).json()
    seat = Seat(pair[1], made, token=Seat(pair[0], made).token)
    with seat.live():
        seat.play(until=lambda view: view["next_decision"] >= 2)
        eventually(lambda: "spurv_tables 0" in pair[0].http.get("/metrics").text)
        assert seat.play()["over"]


@pytest.mark.parametrize("pair", ["postgres"], indirect=True)
def test_the_tables_of_a_frozen_process_go_to_another(pair):
    table = new_table(pair[0], humans=0, pace=0.01, options={"hands": 1})
    moved = f"SELECT 1 FROM tables WHERE id = '{table['id']}' AND number > 1"
    eventually(lambda: run_sql(pair[0].database, moved))
    pair[0].process.send_signal(signal.SIGSTOP)
    try:
        eventually(lambda: is_over(pair[1], table["id"]))
    finally:
        pair[0].process.send_signal(signal.SIGCONT)
    records = {server.http.get(f"/api/tables/{table['id']}/record").text for server in pair}
    assert len(records) == 1


def test_a_phrase_and_its_limit_and_a_left_seat_reach_the_other_process(pair):
    seats = staged_table(pair[0], wall_of(), humans=[0, 1], pace=600)
    south = [Seat(server, {"id": seats[1].id}, token=seats[1].token) for server in pair]
    with pair[1].socket(f"{south[1].path}/live?phrases=1") as socket:
        socket.send(south[1].token)
        socket.recv(60)
        statuses = [south[at].post("say", phrase="thanks").status_code for at in (0, 0, 0, 1)]
        assert statuses == [200, 200, 200, 429]
        assert [json.loads(socket.recv(60)) for _ in range(3)] == [{"said": "thanks", "by": 1}] * 3
        assert south[0].post("leave").is_success
        assert json.loads(socket.recv(60))["code"] == "wrong_token"
        assert json.loads(socket.recv(60))["hand"] is None
