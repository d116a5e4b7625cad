"""Fuzzes every route with schemathesis: `python -m fuzz.api [EXAMPLES]`.

It starts a server of its own on loopback. No request may get a 5xx or leave an error in the log,
and an answer of the API must be as `/openapi.json` describes it.
"""

from __future__ import annotations

import json
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, Final

import httpx
import schemathesis
import sqlalchemy as sa
from fastapi.openapi.utils import get_openapi
from fastapi.routing import APIRoute, iter_route_contexts
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.core.failures import FailureGroup

from fuzz.mutations import mutated
from fuzz.targets import SAMPLES
from spurv.server.app import create_app
from spurv.server.settings import Settings

_FILES: Final = {
    "/api/records/": "record-v1.jsonl",
    "/api/sheets/import": "sheet-v1.csv",
    "/api/sheets/import/account": "sheet-v1.csv",
    "/house/file": "house-rules-v1.toml",
}
_HAND: Final = "789s3456p [888m] [444z]"
_LIKELY: Final[dict[str, list[Any]]] = {
    "answer": ["", "42"],
    "book": ["classical", "national"],
    "hand": ["1", "2", _HAND, "11123455678999m"],
    "lang": ["fi", "nb"],
    "names": [["A", "B", "C", "D"], ["A", "B"]],
    "options": [{}, {"limit": 1000}, {"players": 3}, {"mistakes": True}],
    "player": [0, 1, 3],
    "round": ["E", "S"],
    "rules": ["classical", "national", "xmj", "classical,players=2,limit=none"],
    "seat": ["E", "W"],
    "seats": [["human", "human"], ["human", "steady", "casual"]],
    "source": ["wall", "discard", "loose"],
    "step": [3, 9],
    "tile": ["3p", "6p"],
    "win": [{"tile": "3p", "source": "wall", "last": True}],
}
"""Values that get past the first check, by the name of a field or a parameter."""


def undescribed_routes() -> dict[str, Any]:
    """A schema of the pages, and of the requests that only they make."""
    routes = []
    for route in iter_route_contexts(
        create_app(Settings(""), sa.create_engine("sqlite://")).routes
    ):
        if isinstance(own := route.original_route, APIRoute) and not route.include_in_schema:
            routes.append(APIRoute(str(route.path), own.endpoint, methods=own.methods))
    return get_openapi(title="spurv", version="", routes=routes)


@contextmanager
def own_server(folder: Path) -> Iterator[httpx.Client]:
    flags = "--port", "0", "--db", f"sqlite:///{folder}/spurv.db", "--request-rate", "100000"
    command = [sys.executable, "-m", "spurv", "serve", "--host", "127.0.0.1", *flags]
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True) as server,
    ):
        try:
            address = re.search(r"http://\S+", server.stdout.readline() if server.stdout else "")
            assert address, (folder / "log").read_text()
            with httpx.Client(base_url=address[0], timeout=600, trust_env=False) as http:
                yield http
        finally:
            server.terminate()


class Visitor:
    """Puts real ids, tokens and moves into the requests that schemathesis makes up."""

    def __init__(self, http: httpx.Client) -> None:
        self._http, self._chance = http, Random()
        self.statuses: Counter[int] = Counter()
        self.failures: dict[str, str] = {}

    def try_out(self, operation: Any, examples: int, described: bool) -> None:
        id, token = self._new_sheet() if "sheets" in operation.path else self._new_table(operation)
        cases = [operation.as_strategy(generation_mode=schemathesis.GenerationMode.POSITIVE)]
        cases.append(operation.as_strategy(generation_mode=schemathesis.GenerationMode.NEGATIVE))

        @settings(
            max_examples=examples,
            deadline=None,
            database=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(st.one_of(cases[0], *cases))
        def attempt(case: Any) -> None:
            self._send(case, id, token, described)

        attempt()

    def _new_table(self, operation: Any) -> tuple[str, str]:
        waiting = operation.path.endswith(("/join", "/bots"))
        seats = ["human"] * 4 if waiting else ["human", "steady"]
        table = self._http.post("/api/tables", json={"seats": seats, "pace": 0}).json()
        joined = self._http.post(f"/api/tables/{table['id']}/join", json={"name": "A"}).json()
        return table["id"], table["host_token"] if waiting else joined["token"]

    def _new_sheet(self) -> tuple[str, str]:
        file = (SAMPLES / "sheet-v1.csv").read_bytes()
        sheet = self._http.post("/api/sheets/import", content=file).json()
        return sheet["id"], sheet["token"]

    def _send(self, case: Any, id: str, token: str, described: bool) -> None:
        bearer = {"Authorization": f"Bearer {token}"}
        case.path_parameters = self._likelier(case.path_parameters or {})
        if "id" in case.path_parameters and self._chance.random() < 0.9:
            case.path_parameters["id"] = id
        case.query = self._likelier(case.query or {})
        if "hand" in case.query and self._chance.random() < 0.8:
            case.query["hand"] = 1  # of a record
        made = case.as_transport_kwargs(base_url=str(self._http.base_url))
        headers = {"Content-Type": "application/json"}
        headers |= bearer if self._chance.random() < 0.8 else {}
        headers |= {"Accept": self._chance.choice(["text/html", "*/*"])}
        body = self._body(case, id, bearer)
        query = {name: str(value) for name, value in case.query.items() if value is not None}
        answer = self._http.request(
            case.method, made["url"], params=query, headers=headers, content=body
        )
        self.statuses[answer.status_code] += 1
        fault = f"status {answer.status_code}" if answer.status_code >= 500 else None
        if described and not fault and "html" not in answer.headers.get("content-type", ""):
            try:
                case.validate_response(answer, checks=_conformance())
            except FailureGroup as group:
                fault = ", ".join(sorted({failure.title for failure in group.exceptions}))
        if fault:
            example = f"{answer.request.url.raw_path[:500]!r} {body[:2000]!r} {answer.status_code}"
            self.failures.setdefault(f"{case.operation.label}: {fault}", example)

    def _body(self, case: Any, id: str, bearer: dict[str, str]) -> bytes:
        if case.method != "POST":
            return b""
        file = next((name for path, name in _FILES.items() if case.path.startswith(path)), None)
        if file is not None:
            body = (SAMPLES / file).read_bytes()
        elif case.path.endswith("/actions") and self._chance.random() < 0.7:
            view = self._http.get(f"/api/tables/{id}/view", headers=bearer).json()
            action = self._chance.choice(view["actions"] or ["pass"])
            body = json.dumps({"decision": view["next_decision"], "action": action}).encode()
        elif case.path.endswith(("/changes", "/preview")) and self._chance.random() < 0.5:
            line = self._chance.choice(
                (SAMPLES / "sheet-changes-v1.jsonl").read_text().splitlines()
            )
            body = json.dumps({**json.loads(line), "key": str(self._chance.random())}).encode()
        else:
            body = json.dumps(self._likelier(case.body), default=repr).encode()
        # JSON can spell what no schema makes: half a character, NaN, a number of 5,000 digits.
        return mutated(body, self._chance) if self._chance.random() < 0.5 else body

    def _likelier(self, fields: Any) -> Any:
        if not isinstance(fields, dict):
            return fields
        return {
            name: self._chance.choice(_LIKELY[name])
            if name in _LIKELY and self._chance.random() < 0.8
            else self._likelier(value)
            for name, value in fields.items()
        }


def _conformance() -> list[Any]:
    names = "status_code_conformance", "content_type_conformance", "response_schema_conformance"
    return [getattr(schemathesis.checks, name) for name in names]


def main() -> None:
    examples = int(sys.argv[1]) if sys.argv[1:] else 50
    with TemporaryDirectory() as folder:
        with own_server(Path(folder)) as http:
            visitor = Visitor(http)
            for schema, described in (
                (http.get("/openapi.json").json(), True),
                (undescribed_routes(), False),
            ):
                for found in schemathesis.openapi.from_dict(schema).get_all_operations():
                    operation = found.ok()
                    visitor.statuses.clear()
                    visitor.try_out(operation, examples, described)
                    print(operation.label, dict(sorted(visitor.statuses.items())), flush=True)
        lines = map(json.loads, Path(folder, "log").read_text().splitlines())
        errors = {
            line.get("exception", line["message"]) for line in lines if line["level"] == "error"
        }
    for failure in *errors, *[f"{kind}\n  {example}" for kind, example in visitor.failures.items()]:
        print(failure)
    sys.exit(bool(errors or visitor.failures))


if __name__ == "__main__":
    main()
