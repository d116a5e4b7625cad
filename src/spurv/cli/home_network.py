"""The addresses by which a phone may reach this machine."""

from __future__ import annotations

import socket
from collections.abc import Iterable
from typing import Final

import ifaddr

_NOWHERE: Final = ("192.0.2.1", 9)
"""Reserved for examples, so only the default route leads there."""


def home_addresses() -> list[str]:
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    return likeliest_first([ip for ip in found if isinstance(ip, str)], _default_route_address())


def likeliest_first(addresses: Iterable[str], default_route: str | None) -> list[str]:
    """After the default route's: routers hand out 192.168 or 10, and containers mostly take 172."""
    usable = {address for address in addresses if not address.startswith(("127.", "169.254."))}
    return sorted(
        usable,
        key=lambda address: (
            address != default_route,
            not address.startswith("192.168."),
            not address.startswith("10."),
            address,
        ),
    )


def _default_route_address() -> str | None:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(_NOWHERE)  # over UDP this only looks the route up, and sends nothing
        except OSError:
            return None
        return str(probe.getsockname()[0])
