from tests.server.seats import Seat, new_table


def test_advice_is_given_to_whom_hints_are(server):
    for hints, status in (False, 403), (True, 200):
        table = new_table(server, humans=2, hints=hints)
        seat, _ = Seat(server, table), Seat(server, table)
        assert seat.get("advice").status_code == seat.get("hints").status_code == status
        assert server.http.get(f"{seat.path}/advice").status_code == 401


def test_a_puzzle_is_made_kept_and_refused(server):
    made = server.http.get("/api/puzzles/new?rules=classical&seed=3").json()
    address = f"/api/puzzles/kept?player={made['player']}"
    assert server.http.post(address, content=made.pop("record")).json() == made
    assert server.http.post(address, content="hello").json()["code"] == "not_a_puzzle"
    assert server.http.get("/api/puzzles/new?rules=chess&seed=3").status_code == 422
