"""How a server is set up."""

from __future__ import annotations

from dataclasses import dataclass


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
