"""Tables as a client of the HTTP API meets them."""

from contextlib import contextmanager

from tests.server.hosting import eventually


class Seat:
    def __init__(self, server, table, name="One", token=None, **more):
        self.server, self.id, self.path = server, table["id"], f"/api/tables/{table['id']}"
        if token is None:
            joined = server.http.post(f"{self.path}/join", json={"name": name, **more})
            assert joined.status_code == 200, joined.text
            token, self.player = joined.json()["token"], joined.json()["player"]
        self.token, self.headers = token, {"Authorization": f"Bearer {token}"}

    @contextmanager
    def live(self):
        with self.server.socket(f"{self.path}/live") as socket:
            socket.send(self.token)
            yield socket

    def get(self, what):
        return self.server.http.get(f"{self.path}/{what}", headers=self.headers)

    def post(self, what, **body):
        return self.server.http.post(f"{self.path}/{what}", json=body, headers=self.headers)

    def view(self):
        return self.get("view").json()

    def asked(self):
        """The view, once this seat owes a decision or the game is over."""
        return eventually(
            lambda: (v := self.view()) and (v["decision"] is not None or v["over"]) and v
        )

    def act(self, view, action):
        answer = self.post("actions", decision=view["decision"], action=action)
        assert answer.status_code == 200, answer.text

    def play(self, until=lambda view: False):
        while not (view := self.asked())["over"] and not until(view):
            self.act(view, plain_move(view))
        return view


def plain_move(view):
    """Wins when it can, claims nothing, throws what it drew, and makes no mistake."""
    wanted = (
        ["win"]
        if view["winning"]
        else ["continue", "pass", "check", "draw", f"discard {view['drawn']}"]
    )
    discards = [action for action in view["actions"] if action.startswith("discard")]
    return next(action for action in wanted + discards if action in view["actions"])


def new_table(server, humans=1, players=4, **fields):
    seats = ["human"] * humans + ["steady"] * (players - humans)
    made = server.http.post("/api/tables", json={"seats": seats, "pace": 0, **fields})
    assert made.status_code == 201, made.text
    return made.json()
