"""How a server is set up."""

from __future__ import annotations

import ipaddress
import re
from contextlib import suppress
from dataclasses import dataclass

from spurv.errors import Error

_ORIGIN = re.compile(r"(https?://(?!.*\.\.)[\w.:\[\]-]+)/")


@dataclass(frozen=True)
class Settings:
    database: str
    host: str = "127.0.0.1"
    port: int = 8484
    public_url: str | None = None
    """The address that people reach the server by, where that is not the one it listens on."""
    max_tables: int = 5000
    """In memory at once."""
    max_connections: int = 10_000
    request_rate: float = 100.0
    """A second, from one address."""
    away_after: float = 45.0
    """Seconds that several people wait for one who is gone, before a bot plays that seat."""
    idle_after: float = 120.0
    """Seconds before a table that nobody looks at leaves memory."""
    trusted_proxies: tuple[str, ...] = ("127.0.0.1", "::1")
    """Whose `X-Forwarded-For` and `X-Forwarded-Proto` are believed."""
    log_level: str = "warning"
    pyodide: str | None = None
    """Its folder, if it is not where npm puts it."""


def origin_of(address: str) -> str:
    """A site's address as a browser spells it in `Origin`."""
    from pydantic import HttpUrl  # slow to import, and every command loads this file

    with suppress(ValueError):
        url = HttpUrl(address)
        if url.port and (bare := _ORIGIN.fullmatch(str(url))):
            return bare[1]
    raise Error("bad_public_url")


def networks_in(text: str) -> tuple[str, ...]:
    networks = []
    for word in [] if text.strip().lower() == "none" else text.replace(",", " ").split():
        try:
            networks.append(str(ipaddress.ip_network(word, strict=False)))
        except ValueError:
            raise Error("bad_proxy", text=word) from None
    return tuple(networks)
