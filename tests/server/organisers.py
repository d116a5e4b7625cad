"""Clubs as a client of the HTTP API meets them."""

import secrets

from tests.clubs.organising import DATE, NAMES
from tests.server.test_sheets import Writer, bearer


class Organiser:
    def __init__(self, server, made=None, members=13, **new):
        self.server = server
        self.made = made or server.http.post("/api/clubs", json={"name": "Sparrows", **new}).json()
        self.path, self.tokens = f"/api/clubs/{self.made['id']}", dict(self.made["tokens"])
        if not made:
            self.do("add_members", names=NAMES[:members])

    def get(self, what="", role="organise", **query):
        headers = bearer(self.tokens.get(role, role))
        return self.server.http.get(self.path + what, params=query, headers=headers)

    def post(self, what, role="organise", **body):
        headers = bearer(self.tokens.get(role, role))
        return self.server.http.post(self.path + what, json=body, headers=headers)

    def send(self, action, **change):
        return self.post("/changes", **{"key": secrets.token_hex(), "action": action, **change})

    def do(self, action, **change):
        answer = self.send(action, **change)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def evening(self, **fields):
        return self.do("open_evening", **{"date": DATE, **fields})["made"]["evenings"][0]

    def tables(self, evening, round=1):
        return self.get(f"/evenings/{evening}").json()["rounds"][round - 1]["tables"]

    def seated(self, *tables):
        """Somebody at each of these tables, on a new evening."""
        evening = self.evening()
        self.do("seat_by_hand", evening=evening, round=1, tables=tables)
        return [self.writer(table) for table in self.tables(evening)]

    def writer(self, table):
        return Writer(self.server, {"id": table["sheet"], "token": table["token"]})

    def totals(self, **query):
        standings = self.get("/standings", "read", **query).json()["standings"]
        return {each["name"]: each["total"] for each in standings}


def refused(answer):
    assert answer.json()["message"]
    return answer.status_code, answer.json()["code"]
