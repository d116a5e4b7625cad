"""`spurv restore`: fills an empty database from a backup."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from spurv.cli.common import LanguageOption, language
from spurv.cli.serve import DatabaseOption
from spurv.errors import printable


def restore(
    file: Annotated[str, typer.Argument(metavar="FILE", help="What spurv backup wrote.")],
    db: DatabaseOption = None,
    lang: LanguageOption = None,
) -> None:
    """Restore a backup into a new or empty database."""
    from spurv.server.storage.opening import default_url
    from spurv.server.storage.upkeep import copies

    counts = copies.restore(Path(file), db or default_url())
    print(language()("hosting.restored", file=printable(file), **counts._asdict()))
