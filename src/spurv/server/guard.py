"""What every request passes first: who sent it, how often, and how large it is."""

from __future__ import annotations

import asyncio
import ipaddress
import socket
import time
from typing import Final
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from spurv.errors import Error
from spurv.present.statuses import Refusal
from spurv.server.refusals import answer
from spurv.server.settings import Settings

LARGEST_MESSAGE: Final = 64_000
LARGEST_UPLOAD: Final = 5_000_000
_BODY_SECONDS: Final = 120
_UPLOAD_PATHS: Final = ("/api/records/", "/api/sheets/import")

_POLICY: Final = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
    "connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'"
)
_HEADERS: Final = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


class Allowance:
    """A token bucket for each address. The server's own machine has a far larger one.

    The `limits` package has no bucket, and its memory store walks all addresses every 10 ms.
    """

    _BURST_SECONDS: Final = 10
    _LOOPBACK_FACTOR: Final = 20
    _MOST_ADDRESSES: Final = 50_000

    def __init__(self, rate: float) -> None:
        self._rate = rate
        self._free_at: dict[str, float] = {}
        """When each address will have paid for all that it has asked."""

    def spend(self, connection: HTTPConnection, cost: int = 1) -> None:
        address, now = connection.client.host if connection.client else "", time.monotonic()
        rate = self._rate * (self._LOOPBACK_FACTOR if address in ("127.0.0.1", "::1") else 1)
        if ":" in address and address != "::1":
            address = _subscriber(address)
        free_at = max(now, self._free_at.get(address, now))
        if free_at > now + self._BURST_SECONDS:
            raise Refusal(429, "too_many_requests", rate=f"{rate:g}")
        if len(self._free_at) >= self._MOST_ADDRESSES:
            self._free_at.clear()
        self._free_at[address] = free_at + cost / rate


def _subscriber(address: str) -> str:
    """One home has a whole /64 of IPv6 addresses."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or parsed.packed[:8].hex())


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings, allowance: Allowance) -> None:
        self._app, self._allowance = app, allowance
        public, machine = urlsplit(settings.public_url or ""), socket.gethostname().lower()
        self._public_origin = f"{public.scheme}://{public.netloc}".lower()
        self._names = {"localhost", settings.host.lower(), public.hostname or "localhost"}
        if settings.host not in ("127.0.0.1", "::1", "localhost"):
            self._names |= {machine, f"{machine}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        connection, answered = HTTPConnection(scope), False

        async def send_with_headers(message: Message) -> None:
            nonlocal answered
            answered = True
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Content-Security-Policy", _POLICY)
                kept = scope["path"].startswith("/static/")
                headers.setdefault("Cache-Control", "no-cache" if kept else "no-store")
            await send(message)

        try:
            await self._admit(connection, receive, send_with_headers)
        except asyncio.CancelledError:  # the server is stopping, and has waited long enough
            if scope["type"] == "http" and not answered:
                refusal = answer(Refusal(503, "too_busy"), connection)
                await refusal(scope, receive, send_with_headers)

    async def _admit(self, connection: HTTPConnection, receive: Receive, send: Send) -> None:
        scope = connection.scope
        try:
            self._check_sender(connection)
            self._allowance.spend(connection)
            if scope["type"] == "http":
                receive = await _whole_body(connection, receive)
        except Error as error:
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close", "code": 1008})
            return await answer(error, connection)(scope, receive, send)
        await self._app(scope, receive, send)

    def _check_sender(self, connection: HTTPConnection) -> None:
        # Another site can point a name of its own at this machine, but never a bare address.
        host = connection.headers.get("host", "").lower()
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        if name not in self._names and not _is_address(name):
            raise Refusal(403, "unknown_host", host=host)
        origin = connection.headers.get("origin")
        own = f"http://{host}", f"https://{host}", self._public_origin
        if origin is not None and origin.lower() not in own:
            raise Refusal(403, "foreign_origin", origin=origin)


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


async def _whole_body(connection: HTTPConnection, receive: Receive) -> Receive:
    """Reads the body within its limit, and returns a way to read it again."""
    upload = connection.scope["path"].startswith(_UPLOAD_PATHS)
    limit = LARGEST_UPLOAD if upload else LARGEST_MESSAGE
    too_large = Refusal(413, "message_too_large", limit=limit)
    if int(connection.headers.get("content-length", "0")[:18]) > limit:
        raise too_large
    messages: list[Message] = []
    size = 0
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            while not messages or messages[-1].get("more_body"):
                messages.append(await receive())
                size += len(messages[-1].get("body", b""))
                if size > limit:
                    raise too_large
    except TimeoutError:
        raise Refusal(408, "request_too_slow", seconds=_BODY_SECONDS) from None
    if messages[-1]["type"] == "http.disconnect":
        raise Refusal(400, "body_not_json")  # half a message, from somebody who has gone
    messages.reverse()

    async def again() -> Message:
        return messages.pop() if messages else await receive()

    return again
