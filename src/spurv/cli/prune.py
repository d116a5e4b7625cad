"""`spurv prune`: deletes old games."""

from __future__ import annotations

from typing import Annotated

import typer

from spurv.cli.common import LanguageOption, language
from spurv.cli.serve import DatabaseOption, finite


def prune(
    older_than: Annotated[
        float,
        typer.Option(metavar="DAYS", min=0, callback=finite, help="Days since the last change."),
    ],
    unfinished: Annotated[
        bool, typer.Option("--unfinished", help="Also games that never ended.")
    ] = False,
    sheets: Annotated[
        bool, typer.Option("--sheets", help="Also score sheets, but no club's.")
    ] = False,
    clubs: Annotated[bool, typer.Option("--clubs", help="Also clubs.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only count them.")] = False,
    db: DatabaseOption = None,
    lang: LanguageOption = None,
) -> None:
    """Delete old finished games. The server may be running."""
    from spurv.server.storage.opening import default_url
    from spurv.server.storage.upkeep import pruning

    counts = pruning.prune(
        db or default_url(),
        older_than,
        unfinished=unfinished,
        sheets=sheets,
        clubs=clubs,
        dry_run=dry_run,
    )
    print(language()("hosting.would_prune" if dry_run else "hosting.pruned", **counts._asdict()))
