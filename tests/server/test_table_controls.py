"""Leaving, freeing, phrases and the wall's hash, as a client meets them."""

import hashlib
import json

import pytest

import spurv
from tests.game.staging import wall_of
from tests.server.seats import Seat, new_table, plain_move
from tests.server.staged import staged_table


def received(socket):
    return json.loads(socket.recv(60))


def test_a_connection_whose_seat_is_freed_sees_nothing_of_the_next_occupant(server):
    table = new_table(server, humans=3)
    first, host = Seat(server, table), Seat(server, table, token=table["host_token"])
    with first.live() as socket:
        assert received(socket)["player"] == first.player
        assert first.post("free", player=first.player).status_code == 401
        assert host.post("free", player=first.player).is_success
        assert received(socket)["code"] == "wrong_token"
        assert Seat(server, table, "Next").player == first.player
        assert host.post("bots").is_success
        while (view := received(socket))["stage"] == "waiting":
            pass
        assert (view["player"], view["hand"]) == (None, None)
        socket.send(json.dumps({"decision": 0, "action": "pass"}))
        while "code" not in (answer := received(socket)):
            pass
        assert answer["status"] == 401
    assert host.post("free", player=0).status_code == 409


def test_the_game_goes_on_without_one_who_leaves(server):
    table = new_table(server, humans=2, options={"hands": 1})
    leaver, other = Seat(server, table), Seat(server, table, "Two")
    assert other.post("pace", pace=0).status_code == 403
    assert leaver.post("leave").is_success
    assert leaver.get("view").status_code == 401
    assert other.post("pace", pace=0).is_success
    other.play()
    record = spurv.Record.parse(other.get("record").text)
    assert record.names[leaver.player] == "One" and record.verify().over


def test_a_phrase_reaches_only_those_who_ask_for_phrases_and_only_once(server):
    seats = staged_table(server, wall_of("7z ..."), humans=[0, 1], pace=600)
    assert seats[0].post("say", phrase="good_luck").is_success
    with seats[1].live() as released, server.socket(f"{seats[1].path}/live?phrases=1") as page:
        page.send(seats[1].token)
        received(released), received(page)
        statuses = [seats[0].post("say", phrase="oops").status_code for _ in range(3)]
        assert statuses == [200, 200, 429]
        assert [received(page), received(page)] == [{"said": "oops", "by": 0}] * 2
        seats[0].act(seats[0].view(), "discard 7z")
        assert received(released)["offer"] and received(page)["offer"]


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("passes", {"passes": "wins"}),
        ("pace", {"pace": -1}),
        ("say", {"phrase": "\ud800"}),
        ("leave", {"host_token": 5}),
        ("free", {"player": -1}),
    ],
)
def test_odd_values_are_refused(server, route, body):
    seat = staged_table(server, wall_of(), humans=[0])[0]
    headers = seat.headers | {"Content-Type": "application/json"}
    answer = server.http.post(f"{seat.path}/{route}", content=json.dumps(body), headers=headers)
    assert answer.status_code == 422
    assert f"/api/tables/{{id}}/{route}" not in server.http.get("/openapi.json").json()["paths"]


def test_the_hash_at_the_deal_is_that_of_the_wall_in_the_result_and_the_record(server):
    seat, shown, proofs = Seat(server, new_table(server, options={"hands": 2})), {}, {}
    while True:
        view = seat.asked()
        assert shown.setdefault(view["hand_number"], view["wall_hash"]) == view["wall_hash"]
        assert (view["wall_proof"] is None) == (view["stage"] == "playing")
        proofs[view["hand_number"]] = view["wall_proof"]
        if view["over"]:
            break
        seat.act(view, plain_move(view))
    header, *lines = map(json.loads, seat.get("record").text.splitlines())
    walls = [line["tiles"] for line in lines if line["event"] == "wall"]
    assert len(walls) == 2
    for hand, wall in enumerate(walls, 1):
        salt = proofs[hand]["salt"]
        assert proofs[hand]["tiles"] == wall
        assert hashlib.sha256(f"{salt}:{wall}".encode()).hexdigest() == shown[hand]
        assert header["wall_hashes"][hand - 1] == f"{shown[hand]}:{salt}"
