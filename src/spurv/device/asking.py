"""A request to the device, and its answer."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any, NamedTuple

from spurv.device.store import Store
from spurv.errors import Error
from spurv.text.words import Words


@dataclass(frozen=True)
class Request:
    path: str
    query: dict[str, str]
    words: Words
    token: str | None
    body: bytes
    store: Store
    query_text: str = ""
    """For the fields that come several times."""

    def json(self) -> dict[str, Any]:
        try:
            fields = json.loads(self.body)
        except (ValueError, RecursionError):
            fields = None
        if not isinstance(fields, dict):
            raise Error("body_not_json")
        return fields

    def number(self, name: str, default: int | None = None) -> int:
        """One from the query."""
        text = self.query.get(name, str(default))
        if not text.isdecimal() or len(text) > 9:
            raise Error("not_a_count", text=text).at(field=name)
        return int(text)


class Answer(NamedTuple):
    """A handler may also return a `Page`, a `Redirect`, or a dict to be sent as JSON."""

    body: str
    media_type: str = "application/json"
    status: int = 200
    file_name: str = ""
    """What a download is saved as."""


def refusal_of(error: Error, request: Request) -> dict[str, str]:
    return {"code": error.code, "message": request.words.error(error)}


def live(*messages: object, wake_in: float | None = None) -> dict[str, Any]:
    """The answer to a `/live` route, which stands in for a WebSocket.

    It is asked with `{"arrives": true}` on connecting, and with `{}` after any change to its
    document and after `wake_in` seconds. What the page sends comes as `{"message": ...}`.
    """
    return {"messages": messages, "wake_in": wake_in}
