"""`spurv serve`: hosts tables and sheets."""

from __future__ import annotations

from typing import Annotated

import typer

from spurv.cli.common import LanguageOption, language
from spurv.server.settings import Settings

DatabaseOption = Annotated[
    str | None,
    typer.Option(
        "--db",
        metavar="URL",
        envvar="SPURV_DB",
        help="sqlite:///FILE or postgresql://... The default is a file in your data folder.",
    ),
]


def serve(
    host: Annotated[
        str, typer.Option(envvar="SPURV_HOST", help="The address to listen on.")
    ] = Settings.host,
    port: Annotated[
        int, typer.Option(envvar="SPURV_PORT", min=0, max=65535, help="0 takes any free port.")
    ] = Settings.port,
    db: DatabaseOption = None,
    public_url: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            envvar="SPURV_PUBLIC_URL",
            help="The address that people use, if another.",
        ),
    ] = None,
    max_tables: Annotated[
        int, typer.Option(envvar="SPURV_MAX_TABLES", min=1, help="Tables in memory at once.")
    ] = Settings.max_tables,
    max_connections: Annotated[
        int, typer.Option(envvar="SPURV_MAX_CONNECTIONS", min=1, help="WebSockets at once.")
    ] = Settings.max_connections,
    request_rate: Annotated[
        float,
        typer.Option(
            envvar="SPURV_REQUEST_RATE", min=0.01, help="Requests a second from one address."
        ),
    ] = Settings.request_rate,
    away_after: Annotated[
        float,
        typer.Option(
            envvar="SPURV_AWAY_AFTER",
            min=0.1,
            help="Seconds before a bot plays for one who is gone.",
        ),
    ] = Settings.away_after,
    idle_after: Annotated[
        float,
        typer.Option(
            envvar="SPURV_IDLE_AFTER", min=0.1, help="Seconds before an idle table leaves memory."
        ),
    ] = Settings.idle_after,
    lang: LanguageOption = None,
) -> None:
    """Host tables and score sheets."""
    from spurv.server import running
    from spurv.server.storage.opening import default_url

    limits = max_tables, max_connections, request_rate, away_after, idle_after
    settings = Settings(db or default_url(), host, port, public_url, *limits)
    with running.listen(host, port) as listener:
        message = language()("site.serving", address=running.address_of(listener))
        running.run(settings, listener, lambda: print(message, flush=True))
