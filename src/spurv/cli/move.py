"""`spurv move`: from SQLite to PostgreSQL."""

from __future__ import annotations

from typing import Annotated

import typer

from spurv.cli.common import LanguageOption, language
from spurv.cli.serve import DatabaseOption


def move(
    to: Annotated[str, typer.Option(metavar="URL", help="An empty database: postgresql://...")],
    db: DatabaseOption = None,
    lang: LanguageOption = None,
) -> None:
    """Move a stopped server from SQLite to PostgreSQL."""
    from spurv.server.storage.opening import default_url
    from spurv.server.storage.upkeep import copies

    counts = copies.move(db or default_url(), to)
    print(language()("hosting.moved", **counts._asdict()))
