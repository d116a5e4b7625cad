"""The tables' API, as a client meets it."""

import json

import pytest

import spurv
from tests.game.staging import wall_of
from tests.server.hosting import eventually, run_sql
from tests.server.seats import Seat, new_table, plain_move
from tests.server.staged import staged_table

SOUTH_CAN_PUNG_TWICE = wall_of(east="4m 7p ...", west="44m 99s ...", draws="9s")


@pytest.mark.parametrize(("book", "players"), [("classical", 4), ("national", 3), ("xmj", 2)])
def test_a_game_is_played_to_its_end_and_its_record_verifies(server, book, players):
    seat = Seat(server, new_table(server, players=players, rules=book, options={"hands": 2}))
    view = seat.play()
    assert (view["actions"], view["decision"], len(view["history"])) == ([], None, 2)
    record = spurv.Record.parse(seat.get("record").text)
    assert record.names[seat.player] == "One"
    assert list(record.verify().totals) == view["totals"]


def test_play_starts_when_every_human_seat_is_taken(server):
    table = new_table(server, humans=2)
    assert table["link"] == f"{server.url}/t/{table['id']}"
    one = Seat(server, table)
    assert (one.view()["stage"], one.view()["actions"]) == ("waiting", [])
    two = Seat(server, table, "Two")
    assert one.player != two.player
    assert spurv.Hand.parse(two.view()["hand"]).size in (13, 14)
    assert server.http.post(f"{one.path}/join", json={"name": "Late"}).status_code == 409


def test_a_repeated_key_regains_the_seat(server):
    table = new_table(server)
    first, again = Seat(server, table, key="k-81724"), Seat(server, table, key="k-81724")
    assert (first.token, first.player) == (again.token, again.player)


def test_only_the_host_gives_empty_seats_to_bots(server):
    table = new_table(server, humans=4)
    seat = Seat(server, table)
    assert seat.post("bots").status_code == 401
    assert Seat(server, table, token=table["host_token"]).post("bots", bot="casual").is_success
    assert [each["bot"] for each in seat.asked()["players"]].count("casual") == 3


def test_a_table_of_bots_plays_by_itself(server):
    path = f"/api/tables/{new_table(server, humans=0, options={'hands': 2})['id']}"
    eventually(lambda: server.http.get(f"{path}/view").json()["over"])
    assert len(spurv.Record.parse(server.http.get(f"{path}/record").text).results) == 2


def test_each_wrong_action_has_its_status_and_changes_nothing(server):
    east = staged_table(server, SOUTH_CAN_PUNG_TWICE, humans=[0, 2])[0]
    before = east.view()
    assert east.post("actions", decision=0, action="win").status_code == 422
    assert east.post("actions", decision=0, action="continue").status_code == 422
    assert east.post("actions", decision=0, action="dance").status_code == 422
    assert east.post("actions", decision=5, action="discard 4m").status_code == 409
    stranger = Seat(server, {"id": east.id}, token="0" * 40)
    assert stranger.post("actions", decision=0, action="discard 4m").status_code == 401
    assert stranger.get("view").status_code == 401
    assert east.view() == before

    assert east.post("actions", decision=0, action="discard 4m").status_code == 200
    late = east.post("actions", decision=0, action="discard 7p")
    assert (late.status_code, set(late.json())) == (409, {"code", "message"})


def test_fault_14_a_pass_that_arrives_twice_never_answers_the_next_discard(server):
    seats = staged_table(server, SOUTH_CAN_PUNG_TWICE, humans=[0, 1, 2, 3])
    seats[0].act(seats[0].view(), "discard 4m")
    first = seats[2].asked()
    seats[2].act(first, "pass")
    while "discard 9s" not in (view := seats[1].asked())["actions"]:
        seats[1].act(view, "pass")
    seats[1].act(view, "discard 9s")
    second = seats[2].asked()
    assert "pung 9s" in second["actions"]
    seats[2].act(first, "pass")
    assert seats[2].view() == second


def test_fault_15_a_new_connection_has_the_same_offer_and_the_time_that_is_left(server):
    seats = staged_table(server, SOUTH_CAN_PUNG_TWICE, humans=[0, 2], clock=600)
    seats[0].act(seats[0].view(), "discard 4m")
    views = []
    for _ in range(2):
        with seats[2].live() as socket:
            views.append(json.loads(socket.recv(60)))
        eventually(lambda: seats[2].view()["seconds_left"] < views[-1]["seconds_left"])
    assert 400 < views[1].pop("seconds_left") < views[0].pop("seconds_left") <= 600
    assert views[0] == views[1]
    assert views[0]["actions"] == ["pung 4m", "pass"]


def test_fault_18_the_clock_takes_a_win(server):
    wall = wall_of(east="123456789m123p55s")
    east = staged_table(server, wall, humans=[0], clock=0.2)[0]
    assert eventually(lambda: east.view()["result"])["winner"] == 0


def test_a_bot_plays_from_when_the_clock_runs_out_until_the_player_returns(server):
    seat = staged_table(server, wall_of(), humans=[0], clock=0.2)[0]  # East, who must begin
    with seat.live() as socket:
        while (view := json.loads(socket.recv(60)))["stage"] != "between":
            pass
    assert view["players"][0]["away"]
    back = seat.view()  # a game alone waits between hands
    assert (back["actions"], back["players"][0]["away"]) == (["continue"], False)


def test_at_pace_0_the_answer_to_an_action_holds_the_moves_of_quick_bots(server):
    seat = Seat(server, new_table(server, options={"hands": 1}))
    seat.asked()
    with seat.live() as socket:
        view = json.loads(socket.recv(60))
        while not view["over"]:
            assert view["decision"] is not None
            socket.send(json.dumps({"decision": view["decision"], "action": plain_move(view)}))
            view = json.loads(socket.recv(60))


def test_actions_and_refusals_travel_over_the_socket(server):
    seat = Seat(server, new_table(server, options={"hands": 1}))
    with seat.live() as socket:
        view = json.loads(socket.recv(60))
        for nonsense in "[", '{"decision": "x", "action": 1}', b"\xff":
            socket.send(nonsense)
        refusals, answered = [], None
        while not view["over"] or len(refusals) < 3:
            if view["decision"] not in (None, answered):
                answered = view["decision"]
                socket.send(json.dumps({"decision": answered, "action": plain_move(view)}))
            message = json.loads(socket.recv(60))
            refusals += [message["code"]] if "code" in message else []
            view = view if "code" in message else message
    assert refusals == ["body_not_json", "bad_request", "body_not_json"]
    assert view == seat.view()


def test_a_socket_with_a_wrong_token_or_table_is_told_so(server):
    table = new_table(server)
    for id, code in (table["id"], "wrong_token"), ("nowhere", "no_such_table"):
        with server.socket(f"/api/tables/{id}/live") as socket:
            if code == "wrong_token":
                socket.send("guess")
            assert json.loads(socket.recv(60))["code"] == code


def test_a_rematch_keeps_the_people_and_their_tokens(server):
    seat = Seat(server, new_table(server, rules="national", options={"hands": 1}), "Same")
    assert seat.post("rematch").status_code == 409
    seat.play()
    again = seat.post("rematch").json()
    assert seat.post("rematch").json() == again
    assert seat.view()["rematch"] == again["id"]
    view = Seat(server, again, token=seat.token).asked()
    assert view["players"][view["player"]]["name"] == "Same"
    assert view["rules"] == {"extends": "national", "hands": 1}


def finished_by_two(server):
    rules = spurv.Rules.load(hands=1)
    seats = staged_table(server, wall_of("123456789m123p55s"), [0, 1], rules)
    seats[0].act(seats[0].view(), "win")
    return seats.values()


@pytest.mark.parametrize("friend_comes", [True, False])
def test_a_rematch_that_waits_is_dealt_when_all_have_come_or_one_says_so(server, friend_comes):
    seats = list(finished_by_two(server))
    made = seats[0].post("rematch?wait=true").json()
    me, friend = (Seat(server, made, token=seat.token) for seat in seats)
    waiting = me.view()
    awaited = [each["name"] for each in waiting["players"] if each["awaited"]]
    assert (waiting["stage"], awaited) == ("waiting", ["Human 1"])
    assert me.post("join", name="Stranger").status_code == 409
    assert server.http.post(f"{me.path}/start").status_code == 401
    theirs = me.post("recognise", tokens=["other", friend.token]).json()
    assert (theirs["token"], me.view()["stage"]) == (friend.token, "waiting")

    assert (friend.get("view") if friend_comes else me.post("start")).is_success
    view = me.view()
    assert view["stage"] != "waiting"
    assert view["players"][theirs["player"]]["away"] != friend_comes
    assert friend.view()["player"] == theirs["player"]


def test_a_rematch_is_dealt_at_once_by_default(server):
    made = next(iter(finished_by_two(server))).post("rematch").json()
    assert server.http.get(f"/api/tables/{made['id']}/view").json()["stage"] != "waiting"


def test_people_of_one_name_are_told_apart(server):
    table = new_table(server, humans=3)
    seats = [Seat(server, table, name) for name in ("Anna", "anna\u200b", "Steady 4")]
    names = [each["name"] for each in seats[0].view()["players"]]
    assert [names[seat.player] for seat in seats] == ["Anna", "anna\u200b (2)", "Steady 4 (2)"]
    assert list(spurv.Record.parse(seats[0].get("record").text).names) == names


def test_a_result_has_the_rules_own_payments_beside_the_netted_ones(server):
    wall = wall_of("9p ...", "123m456p789s55s78p", "777z ...", "111m ...")
    seats = staged_table(server, wall, [0, 1, 2, 3])
    seats[0].act(seats[0].view(), "discard 9p")
    seats[1].act(seats[1].view(), "win")
    result = seats[1].view()["result"]
    assert [each["score"] for each in result["details"]] == [0, 500, 16, 8]
    to_winner, among_losers = [[0, 1, 1000], [2, 1, 500], [3, 1, 500]], [[0, 2, 32], [0, 3, 16]]
    assert result["debts"] == [*to_winner, *among_losers, [3, 2, 8]]
    assert (result["debts_rule"], result["doubled"]) == ("C27", 0)
    assert result["payments"] == [[0, 1, 1048], [3, 1, 492], [2, 1, 460]]


def test_a_replay_of_a_file_opens_at_a_persons_seat_and_not_a_bots(server):
    west = staged_table(server, wall_of("123456789m123p55s"), [2], spurv.Rules.load(hands=1))[2]
    west.asked()
    scenes = server.http.post("/api/records/scenes?hand=1", content=west.get("record").content)
    assert scenes.json()["first_person"] == 2


@pytest.mark.slow
def test_a_game_of_rounds_ends_at_the_thousandth_hand(server):
    wall = wall_of("123456789m123p55s")
    for before, stage in (998, "between"), (999, "over"):
        east = staged_table(server, wall, [0], hands_before=before)[0]
        east.act(east.view(), "win")
        view = east.view()
        assert (view["hand_number"], view["stage"]) == (before + 1, stage)
    assert (view["over"], view["cut_short"], view["actions"]) == (True, True, [])
    assert east.post("actions", decision=1, action="continue").status_code == 422
    assert run_sql(server.database, f"SELECT 1 FROM tables WHERE id = '{east.id}' AND \"over\"")
    assert east.post("rematch").is_success


def test_hints_among_people_need_the_hosts_leave(server):
    for hints, status in (False, 403), (True, 200):
        table = new_table(server, humans=2, hints=hints)
        assert [Seat(server, table), Seat(server, table)][0].get("hints").status_code == status
    alone = staged_table(server, SOUTH_CAN_PUNG_TWICE, humans=[0])[0]
    moves = alone.get("hints").json()["moves"]
    assert sorted(move["action"] for move in moves) == sorted(alone.view()["actions"])
    assert moves[0]["expected"] >= moves[-1]["expected"]


def test_an_answer_that_a_mistake_overtook_cannot_meet_the_next_discard(server):
    rules = spurv.Rules.load(mistakes=True)
    seats = staged_table(server, SOUTH_CAN_PUNG_TWICE, [0, 1, 2, 3], rules)
    seats[0].act(seats[0].view(), "discard 4m")
    slow = seats[2].view()
    seats[1].act(seats[1].view(), "draw")
    seats[1].act(seats[1].view(), "discard 9s")
    assert seats[2].post("actions", decision=slow["decision"], action="pass").status_code == 409
    assert "pung 9s" in seats[2].view()["actions"]


def test_a_player_who_owes_nothing_can_draw_out_of_turn(server):
    seats = staged_table(
        server, SOUTH_CAN_PUNG_TWICE, [0, 1, 2, 3], spurv.Rules.load(mistakes=True)
    )
    view = seats[3].view()
    assert (view["decision"], view["actions"]) == (None, ["draw", "reach"])
    assert seats[3].post("actions", decision=view["next_decision"], action="draw").is_success
    assert seats[2].view()["offer"] == {"event": "stray", "player": 3, "tile": "9s"}


def test_the_wall_is_shown_as_the_rulebook_breaks_it(server):
    # 8 is North's side, and 8 + 3 its eleventh stack (C4). 53 tiles are dealt from left of the gap.
    classical = staged_table(server, wall_of(), humans=[0])[0].view()["wall"]
    assert (classical["side"], classical["stack"]) == ("N", 11)
    assert classical["sides"] == {
        "N": "2222rrrrll00000000",
        "W": "0" * 18,
        "S": "01" + "2" * 16,
        "E": "2" * 18,
    }
    rules = spurv.Rules.load("national")  # from East's eighth stack on into North's wall (N3)
    national = staged_table(server, wall_of(rules=rules), [0], rules)[0].view()["wall"]["sides"]
    assert (national["E"], national["N"]) == ("2" * 7 + "0" * 11, "0" * 15 + "122")
