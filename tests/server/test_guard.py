"""What the server refuses, and how."""

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.server.hosting import Server
from tests.server.seats import Seat, new_table


def refusal(answer):
    assert set(answer.json()) == {"code", "message"}
    return answer.status_code, answer.json()["code"]


def test_another_sites_page_can_neither_act_nor_listen(server):
    foreign = {"Origin": "https://elsewhere.example"}
    assert refusal(server.http.post("/api/tables", json={}, headers=foreign)) == (
        403,
        "foreign_origin",
    )
    assert server.http.post("/api/tables", json={}, headers={"Origin": server.url}).is_success
    with pytest.raises(InvalidStatus, match="403"):
        server.socket(f"/api/tables/{new_table(server)['id']}/live", origin=foreign["Origin"])


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("elsewhere.example", 403),
        ("127.0.0.1.example", 403),
        ("localhost:1", 200),
        ("[::1]:1", 200),
    ],
)
def test_a_name_that_another_site_controls_does_not_reach_the_server(server, host, status):
    assert server.http.get("/", headers={"Host": host}).status_code == status


def test_a_request_names_only_built_in_rulebooks_and_bots(server, tmp_path):
    (house := tmp_path / "house.toml").write_text("limit = 1000")
    by_file = server.http.post("/api/tables", json={"rules": str(house)})
    assert refusal(by_file) == (422, "unknown_rulebook")
    by_module = server.http.post("/api/tables", json={"seats": ["spurv.bots:load"] * 4})
    assert refusal(by_module) == (422, "unknown_seat")


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ({"options": {"limit": 501}}, "limit"),
        ({"options": {"limt": 500}}, "limt"),
        ({"options": {"players": 3}, "seats": ["human"] * 4}, "3 players"),
        ({"options": {"rounds": 1000}}, "64 rounds"),
        ({"seats": ["human"]}, "1 seats"),
        ({"pace": -1}, "pace"),
        ({"clock": "soon"}, "clock"),
        ({"colour": "red"}, "colour"),
        ([], "JSON object"),
    ],
)
def test_a_wrong_table_is_refused_by_name(server, body, named):
    answer = server.http.post("/api/tables", json=body)
    assert refusal(answer)[0] == 422
    assert named in answer.json()["message"]


@pytest.mark.parametrize("name", ["", "  ", "x" * 25, "a\nb", "\x1b[2J", "\u202eabc", "\u200b"])
def test_a_name_that_could_not_be_shown_is_refused(server, name):
    answer = server.http.post(f"/api/tables/{new_table(server)['id']}/join", json={"name": name})
    assert refusal(answer) == (422, "bad_name")


def test_refusals_are_in_the_readers_language(server):
    assert refusal(server.http.get("/api/tables/nowhere/view")) == (404, "no_such_table")
    finnish = server.http.get(
        "/api/tables/nowhere/view", headers={"Accept-Language": "fi,en;q=0.5"}
    )
    assert "pöytää" in finnish.json()["message"]
    page = server.http.get("/t/nowhere?lang=nb", headers={"Accept": "text/html"})
    assert (page.status_code, "Bordet finnes ikke" in page.text) == (404, True)


def test_a_message_past_the_limit_is_refused(server):
    headers = {"Content-Type": "application/json"}
    for body in b" " * 64_001, iter([b" " * 40_000] * 2):
        answer = server.http.post("/api/tables", content=body, headers=headers)
        assert refusal(answer) == (413, "message_too_large")
    with Seat(server, new_table(server, humans=2)).live() as socket:
        socket.recv(60)
        socket.send(" " * 64_001)
        with pytest.raises(ConnectionClosed, match="1009"):
            socket.recv(60)


@pytest.mark.slow
def test_too_many_requests_are_refused(database):
    with Server(database, "--request-rate", 0.01) as slow:
        answers = [slow.http.get("/healthz") for _ in range(30)]
    assert answers[0].is_success
    assert refusal(answers[-1]) == (429, "too_many_requests")
    assert answers[-1].headers["Retry-After"]


def test_pages_have_a_strict_content_security_policy(server):
    policy = server.http.get("/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy


def test_the_api_describes_itself(server):
    paths = server.http.get("/openapi.json").json()["paths"]
    ends = "", "/{id}/join", "/{id}/view", "/{id}/actions", "/{id}/record"
    assert {f"/api/tables{end}" for end in ends} | {"/healthz"} <= set(paths)
