"""Refusals as HTTP answers: always `{"code", "message"}`, in the reader's language."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import BaseModel
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from werkzeug.http import parse_accept_header

from spurv.errors import Error
from spurv.present.statuses import status_of
from spurv.text.words import Words, best_language

LANGUAGE_COOKIE = "spurv-lang"
_TRY_AGAIN = (429, 503)


class Refused(BaseModel):
    code: str
    message: str


REFUSALS: dict[int | str, dict[str, Any]] = {
    status: {"model": Refused, "description": description}
    for status, description in {
        400: "The request cannot be read",
        401: "The token is wrong or missing",
        403: "Not allowed, or sent by another site",
        404: "No such thing",
        409: "Too late: something else happened first",
        413: "Too large",
        422: "Refused input",
        429: "Too many requests",
        503: "Full, or the database is away. Send it again",
    }.items()
}


def words_of(connection: HTTPConnection) -> Words:
    wishes = connection.query_params.get("lang"), connection.cookies.get(LANGUAGE_COOKIE)
    accepted = parse_accept_header(connection.headers.get("accept-language", "")[:500])
    return Words(best_language(*wishes, *(tag for tag, quality in accepted if quality)))


def count(error: Error, connection: HTTPConnection) -> None:
    """For each refusal that is sent, by whatever way."""
    if status_of(error) in _TRY_AGAIN:
        connection.app.state.site.metrics.refusals.labels(error.code).inc()


def body_of(error: Error, connection: HTTPConnection) -> dict[str, str]:
    count(error, connection)
    return {"code": error.code, "message": words_of(connection).error(error)}


def answer(error: Error, connection: HTTPConnection) -> JSONResponse:
    status = status_of(error)
    headers = {"Retry-After": "1"} if status in _TRY_AGAIN else None
    return JSONResponse(body_of(error, connection), status, headers)


def invalid(problems: Sequence[Mapping[str, Any]]) -> Error:
    """The first of pydantic's complaints."""
    first = problems[0]
    path = [str(step) for step in first["loc"] if step not in ("body", "query", "path")]
    if first["type"] == "json_invalid" or not path:
        return Error("body_not_json")
    return Error("bad_request", reason=first["msg"]).at(field=".".join(path))
