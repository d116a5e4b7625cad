"""`spurv serve`: hosts tables and sheets."""

from __future__ import annotations

import math
from enum import StrEnum
from typing import Annotated

import typer

from spurv.cli.common import LanguageOption, language
from spurv.errors import Error
from spurv.server.settings import Settings, networks_in, origin_of

DatabaseOption = Annotated[
    str | None,
    typer.Option(
        "--db",
        metavar="URL",
        envvar="SPURV_DB",
        help="sqlite:///FILE or postgresql://... The default is a file in your data folder.",
    ),
]

PyodideOption = Annotated[
    str | None,
    typer.Option(
        metavar="FOLDER",
        envvar="SPURV_PYODIDE",
        help="Pyodide's npm package, which lets the site work with no network.",
    ),
]


class LogLevel(StrEnum):
    DEBUG = "debug"
    INFO = "info"
    WARNING = "warning"
    ERROR = "error"


def finite(option: typer.CallbackParam, number: float) -> float:
    if not math.isfinite(number):
        raise Error("not_finite", option=option.opts[0])
    return number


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
            envvar="SPURV_REQUEST_RATE",
            min=0.01,
            callback=finite,
            help="Requests a second from one address.",
        ),
    ] = Settings.request_rate,
    away_after: Annotated[
        float,
        typer.Option(
            envvar="SPURV_AWAY_AFTER",
            min=0.1,
            callback=finite,
            help="Seconds before a bot plays for one who is gone.",
        ),
    ] = Settings.away_after,
    idle_after: Annotated[
        float,
        typer.Option(
            envvar="SPURV_IDLE_AFTER",
            min=0.1,
            callback=finite,
            help="Seconds before an idle table leaves memory.",
        ),
    ] = Settings.idle_after,
    trusted_proxies: Annotated[
        str,
        typer.Option(
            metavar="ADDRESSES",
            envvar="SPURV_TRUSTED_PROXIES",
            help="Addresses or networks whose X-Forwarded headers are believed, or none.",
        ),
    ] = ",".join(Settings.trusted_proxies),
    log_level: Annotated[
        LogLevel,
        typer.Option(
            envvar="SPURV_LOG_LEVEL", case_sensitive=False, help="debug logs every request."
        ),
    ] = LogLevel.INFO,
    lang: LanguageOption = None,
    pyodide: PyodideOption = None,
) -> None:
    """Host tables and score sheets."""
    from spurv.server import running
    from spurv.server.storage.opening import default_url

    settings = Settings(
        database=db or default_url(),
        host=host,
        port=port,
        public_url=origin_of(public_url) if public_url else None,
        max_tables=max_tables,
        max_connections=max_connections,
        request_rate=request_rate,
        away_after=away_after,
        idle_after=idle_after,
        trusted_proxies=networks_in(trusted_proxies),
        log_level=log_level,
        pyodide=pyodide,
    )
    with running.listen(host, port) as listener:
        message = language()("site.serving", address=running.address_of(listener))
        running.run(settings, listener, lambda: print(message, flush=True))
