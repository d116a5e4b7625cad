"""Requests that JSON or an address can spell, and that nobody meant."""

import json
from itertools import count

import pytest

from tests.game.staging import wall_of
from tests.helpers import ROOT
from tests.server.seats import new_table
from tests.server.staged import staged_table

SHEET = (ROOT / "tests/samples/sheet-v1.csv").read_bytes()
ODD = [
    r'"\ud800"',
    r'"a\u0000"',
    "NaN",
    "9" * 30,
    "9" * 5000,
    "[" * 900 + "]" * 900,
    r'{"\ud800": 1}',
]
WON = {"hand": "789s3456p [888m] [444z]", "win": {"tile": "3p", "from": "discard"}}
HAND = {"outcome": {"kind": "won", "player": 0}, "giver": 1, "note": "a", "entry0": WON}
HAND |= {f"entry{player}": {"score": 2} for player in (1, 2, 3)}
BODIES = {
    "/api/tables": {"rules": "xmj", "options": {"limit": 2}, "seats": ["human"] * 2, "pace": 0},
    "/api/tables/{table}/join": {"name": "A", "key": "k"},
    "/api/tables/{table}/actions": {"decision": 0, "action": "discard 4m"},
    "/api/sheets": {"names": ["A", "B"], "rules": "xmj", "options": {"limit": 2}},
    "/api/sheets/{sheet}/changes": {"action": "insert", "hand": "1", "key": "k", "now": HAND},
    "/api/sheets/{sheet}/preview": {
        "action": "write",
        "hand": "1",
        "key": "k",
        "now": HAND,
        "were": {},
    },
    "/api/score": {"hand": WON["hand"], "tile": "3p", "seat": "E", "source": "wall"},
}


def with_one_gap(value):
    """Each way of putting "GAP" in the place of one part."""
    yield "GAP"
    if isinstance(value, dict):
        for name in value:
            yield from ({**value, name: changed} for changed in with_one_gap(value[name]))
    elif isinstance(value, list):
        yield ["GAP", *value[1:]]


@pytest.mark.slow
@pytest.mark.parametrize("route", BODIES)
def test_no_odd_value_in_any_field_breaks_the_server(server, route):
    seat, keys = staged_table(server, wall_of("4m ..."), [0, 1])[0], count()
    sheet = server.http.post("/api/sheets/import", content=SHEET).json()
    table = new_table(server, humans=4)["id"] if route.endswith("join") else seat.id
    path = route.format(table=table, sheet=sheet["id"])
    token = seat.token if "tables" in route else sheet["token"]
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    plain = server.http.post(path, json=BODIES[route], headers=headers)
    assert plain.is_success, plain.text
    broken = []
    for body in map(json.dumps, with_one_gap(BODIES[route])):
        for odd in ODD:
            sent = body.replace('"GAP"', odd).replace('"k"', f'"{next(keys)}"')
            if server.http.post(path, content=sent, headers=headers).status_code >= 500:
                broken.append((body, odd[:12]))
    assert broken == []
    assert server.http.get(f"/api/sheets/{sheet['id']}/file?format=xlsx").is_success
