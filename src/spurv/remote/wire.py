"""Requests and messages to a table's server, and what their failures mean."""

from __future__ import annotations

import json
import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from http.client import HTTPException, IncompleteRead
from typing import Any, Final, TypeVar
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

from pydantic import BaseModel, ValidationError
from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from spurv.errors import Error
from spurv.remote.link import Link, read_link

Fields = dict[str, Any]
Shape = TypeVar("Shape", bound=BaseModel)

_TIMEOUT_SECONDS: Final = 10
_QUIET_SECONDS: Final = 4
_LARGEST_MESSAGE: Final = 2_000_000
_TRY_AGAIN: Final = (408, 429, 500, 502, 503, 504)
_TOO_LATE: Final = ("past_decision", "game_over", "no_hand_in_play")
_OUT_OF_STEP: Final = ("illegal_action", "not_to_act", "future_decision")
"""The table is no longer as it was shown, and a new connection shows it anew."""
_OWN_WORDS: Final = {
    "no_such_table": "table_gone",
    "table_full": "no_seat_left",
    "wrong_token": "seat_taken_away",
}
_SILENT: Final = logging.Logger(__name__, logging.CRITICAL)
"""A failed connection is told once, in the user's language, and not as a traceback."""


class Interrupted(Exception):
    """The server could not be reached or could not answer. Trying again may mend it."""


class Wire:
    def __init__(self, link: Link, language: str) -> None:
        self.link = link
        self.token = ""
        self._headers: Final = {"Accept-Language": language}

    def look(self) -> Fields:
        """A spectator's view. If the site has moved, as from http to https, the link follows."""
        fields, address = self._request("view?events=all", None)
        self.link = read_link(address)
        return fields

    def post(self, what: str, body: Fields) -> Fields:
        return self._request(what, json.dumps(body).encode())[0]

    def _request(self, what: str, body: bytes | None) -> tuple[Fields, str]:
        headers = self._headers | {"Content-Type": "application/json"}
        request = Request(f"{self.link.api}/{what}", body, headers)
        if self.token:
            request.add_unredirected_header("Authorization", f"Bearer {self.token}")
        with _interruptions():
            try:
                response = urlopen(request, timeout=_TIMEOUT_SECONDS)
            except HTTPError as refusal:
                response = refusal
            with response:
                data = response.read(_LARGEST_MESSAGE)
                if response.length and len(data) < _LARGEST_MESSAGE:
                    raise IncompleteRead(data)
        if response.status in _TRY_AGAIN and not data.startswith(b'{"code"'):  # a proxy's page
            raise Interrupted(f"HTTP {response.status}")
        fields = self._parsed(data)
        if response.status != 200:
            raise self._refusal(fields, response.status)
        return fields, response.url

    @contextmanager
    def live(self) -> Iterator[ClientConnection]:
        """The seat's WebSocket. Connecting takes the seat back from a bot that stood in."""
        with ExitStack() as stack:
            with _interruptions():
                opening = connect(
                    f"ws{self.link.api.removeprefix('http')}/live?events=all",
                    additional_headers=self._headers,
                    open_timeout=_TIMEOUT_SECONDS,
                    ping_interval=_QUIET_SECONDS,
                    ping_timeout=_TIMEOUT_SECONDS,
                    close_timeout=1,
                    max_size=_LARGEST_MESSAGE,
                    logger=_SILENT,
                )
                socket = stack.enter_context(opening)
                socket.send(self.token)
            yield socket

    def act(self, socket: ClientConnection, decision: int, action: str) -> None:
        with _interruptions():
            socket.send(json.dumps({"decision": decision, "action": action}))

    def receive(self, socket: ClientConnection, wait: bool) -> Fields | None:
        """The next view. Without `wait`, None if none has come."""
        while True:
            with _interruptions():
                try:
                    fields = self._parsed(socket.recv(None if wait else 0))
                except TimeoutError:
                    return None
            if "code" not in fields:
                return fields
            if fields["code"] in _OUT_OF_STEP:
                raise Interrupted(fields.get("message"))
            if fields["code"] not in _TOO_LATE:
                raise self._refusal(fields, fields.get("status"))

    def checked(self, shape: type[Shape], fields: Fields) -> Shape:
        try:
            return shape.model_validate(fields)
        except ValidationError:
            raise Error("not_a_spurv_server", link=self.link) from None

    def _parsed(self, data: str | bytes) -> Fields:
        try:
            fields = json.loads(data)
        except (ValueError, RecursionError):
            fields = None
        if not isinstance(fields, dict):
            raise Error("not_a_spurv_server", link=self.link)
        return fields

    def _refusal(self, fields: Fields, status: object) -> Exception:
        refusal = self.checked(_Refusal, fields)
        if status in _TRY_AGAIN:
            return Interrupted(refusal.message)
        if refusal.code == "no_such_page":
            return Error("not_a_spurv_server", link=self.link)
        code = _OWN_WORDS.get(refusal.code, "table_refused")
        return Error(code, link=self.link, reason=refusal.message)


class _Refusal(BaseModel):
    code: str
    message: str


@contextmanager
def _interruptions() -> Iterator[None]:
    try:
        yield
    except (OSError, HTTPException, WebSocketException) as problem:
        cause = problem.reason if isinstance(problem, URLError) else problem
        raise Interrupted(getattr(cause, "strerror", None) or str(cause)) from None
