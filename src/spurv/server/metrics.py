"""Counts and times what the server does. Plain numbers, until Prometheus asks for them."""

from __future__ import annotations

import logging
import time
from bisect import bisect_left
from collections import Counter
from itertools import accumulate
from typing import Final

from starlette.types import ASGIApp, Message, Receive, Scope, Send

_ACTIONS_BY_HTTP: Final = "/api/tables/{id}/actions"
_ACTIONS_BY_SOCKET: Final = "/api/tables/{id}/live"
_log = logging.getLogger("spurv.requests")


class Latencies:
    BOUNDS: Final = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0)

    def __init__(self) -> None:
        self._counts = [0] * (len(self.BOUNDS) + 1)
        self.seconds = 0.0

    def add(self, seconds: float) -> None:
        self._counts[bisect_left(self.BOUNDS, seconds)] += 1
        self.seconds += seconds

    def buckets(self) -> list[tuple[str, float]]:
        """Each bound, with how many took no longer."""
        return list(zip([*map(str, self.BOUNDS), "+Inf"], accumulate(self._counts), strict=True))


class Metrics:
    def __init__(self) -> None:
        self.requests: Final[Counter[tuple[str, int]]] = Counter()
        """By route and status."""
        self.turned_away: Final[Counter[str]] = Counter()
        """Answers of 429 and 503, by code."""
        self.actions: Final = Latencies()


class Meter:
    """Notes each request by its route's template, since the address itself holds a secret."""

    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app, self._metrics = app, metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            await self._request(scope, receive, send)
        elif scope["type"] == "websocket":
            await self._socket(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    async def _request(self, scope: Scope, receive: Receive, send: Send) -> None:
        began, status = time.perf_counter(), 500

        async def send_noting_status(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self._app(scope, receive, send_noting_status)
        finally:
            if self._note(scope, status, began) == _ACTIONS_BY_HTTP:
                self._metrics.actions.add(time.perf_counter() - began)

    async def _socket(self, scope: Scope, receive: Receive, send: Send) -> None:
        heard_at, heard, answered = time.perf_counter(), 0, False

        async def timed_receive() -> Message:
            """A table asks for the next message once it has stored or refused the last."""
            nonlocal heard_at, heard
            if heard > 1 and _route(scope) == _ACTIONS_BY_SOCKET:  # the first is the token
                self._metrics.actions.add(time.perf_counter() - heard_at)
            message = await receive()
            heard_at, heard = time.perf_counter(), heard + (message["type"] == "websocket.receive")
            return message

        async def send_noting_handshake(message: Message) -> None:
            nonlocal answered
            if not answered:
                answered = True
                accepted = message["type"] == "websocket.accept"
                self._note(scope, 101 if accepted else message.get("status", 403), heard_at)
            await send(message)

        await self._app(scope, timed_receive, send_noting_handshake)

    def _note(self, scope: Scope, status: int, began: float) -> str:
        route = _route(scope)
        self._metrics.requests[route, status] += 1
        if _log.isEnabledFor(logging.DEBUG):
            fields = {
                "route": route,
                "status": status,
                "ms": round((time.perf_counter() - began) * 1000, 1),
                "client": (scope.get("client") or [None])[0],
            }
            _log.debug("request", extra={"fields": fields})
        return route


def _route(scope: Scope) -> str:
    if scope["path"].startswith("/static/"):
        return "/static"
    return getattr(scope.get("route"), "path", "other")
