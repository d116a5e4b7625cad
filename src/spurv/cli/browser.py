"""`spurv play` in the browser: a server for this machine, or for the home network."""

from __future__ import annotations

import os
import socket
import sys
import webbrowser
from contextlib import suppress
from threading import Thread
from urllib.parse import urlencode

from spurv.cli.home_network import home_addresses
from spurv.errors import Error
from spurv.rules.link import link_of_rules
from spurv.rules.rules import CLASSICAL, Rules
from spurv.server import running
from spurv.server.settings import Settings
from spurv.server.storage.opening import default_url
from spurv.text.words import Words

_PORTS_TRIED = 20


def play_in_browser(
    rules: Rules, port: int | None, lan: bool, database: str | None, opens: bool, words: Words
) -> None:
    host = "0.0.0.0" if lan else Settings.host
    pyodide = os.environ.get("SPURV_PYODIDE")
    page = "" if rules == CLASSICAL else f"/?{urlencode({'rules': link_of_rules(rules)})}"

    with _listen(host, port) as listener:
        port = listener.getsockname()[1]
        links = [f"http://{address}:{port}" for address in home_addresses()] if lan else []
        public = links[0] if links else None

        def ready() -> None:
            address = running.address_of(listener) + page
            print(words("site.serving", address=address), flush=True)
            if opens and _has_screen():
                Thread(target=webbrowser.open, args=[address], daemon=True).start()
            if links:
                print(words("site.home_network", address=links[0]), flush=True)
            elif lan:
                print(words("site.no_network"), flush=True)
            if links[1:]:
                print(words("site.other_addresses", addresses=", ".join(links[1:])), flush=True)

        settings = Settings(database or default_url(), host, port, public, pyodide=pyodide)
        running.run(settings, listener, ready)


def _listen(host: str, port: int | None) -> socket.socket:
    """The usual port if it is free, since a browser keeps its list of games by address."""
    for usual in range(Settings.port, Settings.port + _PORTS_TRIED) if port is None else ():
        with suppress(Error):
            return running.listen(host, usual)
    return running.listen(host, port or 0)


def _has_screen() -> bool:
    """Without one, `webbrowser` would start a text browser in this terminal."""
    wanted = "BROWSER", "DISPLAY", "WAYLAND_DISPLAY", "WSL_DISTRO_NAME"
    return sys.platform != "linux" or any(map(os.environ.get, wanted))
