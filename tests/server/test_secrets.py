"""Nothing of another's tiles, or of the wall, reaches a seat."""

import json
import random
import re

import pytest

import spurv
from spurv.tiles.notation import NAMES, read_kinds
from tests.game.staging import wall_of
from tests.server.seats import Seat, new_table, plain_move
from tests.server.staged import staged_table


def tiles_named(text):
    return {
        NAMES[kind] for run in re.findall(r"\b(?:\d+[mpszf])+\b", text) for kind in read_kinds(run)
    }


@pytest.mark.parametrize(("passes", "mistakes"), [("never", False), ("chows", True)])
def test_every_byte_sent_to_a_seat_names_only_its_own_and_open_tiles(server, passes, mistakes):
    table = new_table(server, humans=2, options={"hands": 1, "mistakes": mistakes})
    me, other = Seat(server, table), Seat(server, table, "Two")
    assert me.post("passes", passes=passes).is_success
    assert other.post("passes", passes="all").is_success
    sent = []
    with me.live() as socket:
        while not (view := me.view())["over"]:
            sent += [me.get("view").text, me.get("record").text] if view["decision"] else []
            for seat in me, other:
                if (view := seat.view())["decision"] is not None:
                    seat.act(view, plain_move(view))
        while not json.loads(message := socket.recv(60))["over"]:
            sent.append(message)

    # What this player may know after each public event, worked out from the finished record.
    known, by_count = set(), {}
    for event, views in spurv.Record.parse(me.get("record").text).steps():
        public = event.type not in ("wall", "dealt", "choice", "draw", "loose", "end")
        if public or (event.player == me.player and event.type != "choice"):
            known |= tiles_named(json.dumps(event.to_json()))
        by_count[len(views[0].events)] = set(known)
    assert len(sent) > 5
    salt = view["wall_proof"]["salt"]
    assert any(view["wall_hash"] in text for text in sent)
    for text in sent:
        assert salt not in text
        if text.startswith('{"format"'):
            assert text.count("\n") == 1  # no hand is finished
        else:
            assert tiles_named(text) <= by_count[json.loads(text)["event_count"]]
        assert "seed" not in text


def transcript(server, wall, moves, watcher, passing=()):
    """All that is pushed to one seat or a spectator during the moves, but for the wall's hash."""
    seats = staged_table(server, wall, humans=[0, 1, 2, 3])
    for player in passing:
        assert seats[player].post("passes", passes="all").is_success
    with server.socket(f"{seats[0].path}/live") as socket:
        socket.send("" if watcher is None else seats[watcher].token)
        messages = [socket.recv(60)]
        for player, action in moves:
            view = seats[player].view()
            if action in view["actions"]:
                seats[player].act(view, action)
            else:
                assert action == "pass"
        last = seats[0].view()["event_count"]
        while json.loads(messages[-1])["event_count"] < last:
            messages.append(socket.recv(60))
    wall_hash = json.loads(messages[0])["wall_hash"]
    return [message.replace(wall_hash, "") for message in messages]


EAST, SOUTH = "4m 147p 258s 1234567z", "23m 258p 147s 12345z"
OPENING = [(0, "discard 4m"), (1, "pass"), (2, "pass"), (3, "pass")]


@pytest.mark.parametrize("moves", [OPENING, [OPENING[0], *OPENING[:0:-1]]])
@pytest.mark.parametrize("watcher", [1, None])
def test_fault_17_the_messages_do_not_tell_who_could_claim(server, moves, watcher):
    can_pung = wall_of(EAST, SOUTH, west="44m ...", draws="9s")
    cannot = wall_of(EAST, SOUTH, west="19m ...", draws="9s")
    messages = transcript(server, can_pung, moves, watcher)
    assert messages == transcript(server, cannot, moves, watcher)
    assert any(json.loads(message)["offer"] for message in messages)


@pytest.mark.parametrize("passing", [[2], [1, 2, 3]])
@pytest.mark.parametrize("watcher", [0, 1, None])
def test_the_messages_do_not_tell_who_passed_by_itself(server, watcher, passing):
    moves = [move for move in OPENING if move[0] not in passing]
    can_pung = wall_of(EAST, SOUTH, west="44m ...", draws="9s")
    cannot = wall_of(EAST, SOUTH, west="19m ...", draws="9s")
    messages = transcript(server, can_pung, moves, watcher, passing)
    assert messages == transcript(server, cannot, moves, watcher, passing)
    assert json.loads(messages[-1])["turn"] == 1


def test_the_hash_does_not_tell_that_two_walls_are_the_same(server):
    seats = [staged_table(server, wall_of(), humans=[0])[0] for _ in range(2)]
    assert seats[0].view()["wall_hash"] != seats[1].view()["wall_hash"]


def test_fault_17_a_pause_follows_a_discard_that_nobody_can_claim(server):
    seats = staged_table(server, wall_of("7z ..."), humans=[0, 1, 2, 3], pace=600)
    seats[0].act(seats[0].view(), "discard 7z")
    views = [seat.view() for seat in seats.values()]
    assert [(view["offer"]["tile"], view["decision"]) for view in views] == [("7z", None)] * 4


def test_fault_21_two_walls_give_the_same_messages_until_a_differing_tile_shows(server):
    wall = wall_of(EAST, SOUTH, draws="9s")
    hidden = [at for at in range(54, 144) if not wall[at].endswith("f")] + [8, 9, 12, 13, 24, 28]
    other = list(wall)
    for at, tile in zip(
        hidden, random.Random(1).sample([wall[at] for at in hidden], len(hidden)), strict=True
    ):
        other[at] = tile
    assert other != wall
    assert transcript(server, wall, OPENING, 1) == transcript(server, other, OPENING, 1)


def test_a_spectator_sees_no_concealed_tile(server):
    seat = staged_table(server, wall_of(), humans=[0])[0]
    watched = server.http.get(f"{seat.path}/view")
    assert (watched.json()["hand"], watched.json()["actions"]) == (None, [])
    assert tiles_named(watched.text) == set()
    assert len(tiles_named(seat.get("view").text)) > 5
