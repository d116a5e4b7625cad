"""`spurv backup`: copies a server's database to a file."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from spurv.cli.common import LanguageOption, language
from spurv.cli.serve import DatabaseOption
from spurv.errors import printable


def backup(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A new file, such as spurv.db.gz.")],
    db: DatabaseOption = None,
    lang: LanguageOption = None,
) -> None:
    """Back up all games, sheets and clubs. The server may be running."""
    from spurv.server.storage.opening import default_url
    from spurv.server.storage.upkeep.copies import back_up

    counts = back_up(db or default_url(), Path(file))
    print(language()("hosting.backed_up", file=printable(file), **counts._asdict()))
