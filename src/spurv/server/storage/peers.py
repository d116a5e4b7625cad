"""What the processes on one database tell each other, and which of them runs a table."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from sqlalchemy import Connection

Listener = Callable[[str], None]


class Peers:
    """As for SQLite, which carries no news and has no named locks.

    Nothing that is stored depends on either. Each process also looks for changes every second or
    two, and unique keys stop a second writer, so news only makes things quicker.
    """

    def __init__(self) -> None:
        self.listeners: list[Listener] = []
        """Called on the event loop with each topic (`table:ID`, `sheet:ID`) changed elsewhere."""

    async def run(self) -> None:
        """Listens until it is cancelled."""

    def announce(self, connection: Connection, topics: Iterable[str]) -> None:
        """Tells the other processes, if and when this transaction commits."""

    async def claim(self, topic: str) -> bool:
        """Whether this process may run a table's bots and clock. It is quick once it is true."""
        return True

    def holds(self, topic: str) -> bool:
        """Whether it has claimed that table already."""
        return True

    def release(self, topic: str) -> None:
        """Lets another process claim the table."""
