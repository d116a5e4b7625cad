"""A table's link, as people paste it."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Final
from urllib.parse import quote, urlsplit

from spurv.errors import Error
from spurv.tokens import is_id

_AROUND: Final = " \t\r\n<>()\"'“”‘’«».,;:!\u00a0\u200b\u200e"
"""What a chat or a sentence puts around a link."""
_PATH: Final = re.compile(r"(?P<prefix>.*?)/+(?:t|api/tables)/(?P<id>\w{14})(?:/[\w.]*)?", re.I)
_ON_A_DEVICE: Final = re.compile(r"[/=]my-[a-z0-9]{14}\b")
_AT_HOME: Final = re.compile(r"[\d.]+|.*:.*|[^.]+|.*\.local")
"""Hosts that seldom have a certificate: bare addresses, and names on a home network."""
_LONGEST: Final = 2000


@dataclass(frozen=True)
class Link:
    site: str
    """With the path that the site is under, and no last slash."""
    id: str

    @property
    def api(self) -> str:
        return f"{self.site}/api/tables/{self.id}"

    def __str__(self) -> str:
        return f"{self.site}/t/{self.id}"


def read_link(pasted: str) -> Link:
    """The query and the fragment are dropped, so a link that moves seats takes none of them."""
    text = pasted.strip(_AROUND)
    shown = text.partition("#")[0]  # a fragment may hold tokens
    if _ON_A_DEVICE.search(text):
        raise Error("table_on_a_device")
    try:
        parts = urlsplit(text if "://" in shown.partition("?")[0] else f"//{text}")
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
        path = _PATH.fullmatch(quote(parts.path[:_LONGEST], safe="/%:@+,="))
    except ValueError:
        raise Error("not_a_table_link", link=shown) from None
    plain = port not in (None, 443) or _AT_HOME.fullmatch(host)
    scheme = parts.scheme or ("http" if plain else "https")
    reachable = scheme in ("http", "https") and re.fullmatch(r"[\w.:-]+", host)
    if not reachable or parts.username is not None or not path or not is_id(path["id"].lower()):
        raise Error("not_a_table_link", link=shown)
    address = (f"[{host}]" if ":" in host else host) + ("" if port is None else f":{port}")
    return Link(f"{scheme}://{address}{path['prefix']}", path["id"].lower())
