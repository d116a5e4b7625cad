"""Counts and times what the server does, for Prometheus."""

from __future__ import annotations

import logging
import time
from typing import Final

import prometheus_client as prometheus
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_ACTIONS_BY_HTTP: Final = "/api/tables/{id}/actions"
_SECONDS: Final = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0)
_USUAL_REFUSALS: Final = (
    "database_away",
    "too_busy",
    "too_many_connections",
    "too_many_requests",
    "too_many_tables",
)
"""Shown from the start: an alert cannot see a rise in a counter that was not there before."""
_log = logging.getLogger("spurv.requests")


class Metrics:
    def __init__(self) -> None:
        prometheus.disable_created_metrics()  # type: ignore[no-untyped-call]
        self.registry = ours = prometheus.CollectorRegistry()
        ours.register(prometheus.PROCESS_COLLECTOR)
        self.requests = prometheus.Counter(
            "spurv_requests", "Answered.", ["route", "status"], registry=ours
        )
        self.refusals = prometheus.Counter(
            "spurv_refusals", "With 429 or 503.", ["code"], registry=ours
        )
        self.actions = prometheus.Histogram(
            "spurv_action_seconds",
            "From reading an action to having stored or refused it.",
            buckets=_SECONDS,
            registry=ours,
        )
        self.tables = prometheus.Gauge("spurv_tables", "In memory.", registry=ours)
        self.connections = prometheus.Gauge("spurv_connections", "Open WebSockets.", registry=ours)
        self.queued = prometheus.Gauge(
            "spurv_queued_jobs", "Expensive work.", ["queue"], registry=ours
        )
        for code in _USUAL_REFUSALS:
            self.refusals.labels(code)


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
                self._metrics.actions.observe(time.perf_counter() - began)

    async def _socket(self, scope: Scope, receive: Receive, send: Send) -> None:
        began, answered = time.perf_counter(), False

        async def send_noting_handshake(message: Message) -> None:
            nonlocal answered
            if not answered:
                answered = True
                accepted = message["type"] == "websocket.accept"
                self._note(scope, 101 if accepted else message.get("status", 403), began)
            await send(message)

        await self._app(scope, receive, send_noting_handshake)

    def _note(self, scope: Scope, status: int, began: float) -> str:
        route = _route(scope)
        self._metrics.requests.labels(route, status).inc()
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
