"""The connection to an xmj server, over which each message is a line of words."""

from __future__ import annotations

import os
import socket
from collections import deque

from spurv.errors import Error

_LONGEST_MESSAGE = 100_000
_CONNECTING_SECONDS = 10


class Link:
    """`address` is host:port, or the path of a Unix socket. With no `timeout` it waits for ever."""

    def __init__(self, address: str, timeout: float | None) -> None:
        self.address = address
        self._timeout = timeout
        self._socket = _connect(address)
        self._socket.settimeout(timeout)
        self._incoming = self._socket.makefile("rb")
        self._sent: deque[str] = deque(maxlen=100)
        self._count = 0

    def close(self) -> None:
        self._incoming.close()
        self._socket.close()

    def send(self, *messages: str) -> None:
        self._sent += messages
        self._count += len(messages)
        try:
            self._socket.sendall("".join(f"{message}\n" for message in messages).encode())
        except OSError:
            return  # the server's last words tell more, and `receive` then finds it gone

    def sent(self, number: int) -> str:
        """The server names a message that it refuses by its number, from 1."""
        back = self._count - number
        return self._sent[-1 - back] if 0 <= back < len(self._sent) else "?"

    def receive(self) -> str:
        """The next message. A line that ends in a backslash goes on in the next."""
        message = b""
        while True:
            try:
                line = self._incoming.readline(_LONGEST_MESSAGE)
            except TimeoutError:
                seconds = f"{self._timeout or 0:g}"
                raise Error("xmj_silent", address=self.address, seconds=seconds) from None
            except OSError:
                line = b""
            message += line.rstrip(b"\r\n")
            if len(line) == _LONGEST_MESSAGE or len(message) > _LONGEST_MESSAGE:
                raise self.nonsense(message.decode(errors="replace"))
            if not line.endswith(b"\n"):
                raise Error("xmj_gone", address=self.address)
            if not message.endswith(b"\\"):
                return message.decode(errors="replace")
            message = message[:-1] + b"\n"

    def nonsense(self, message: str) -> Error:
        return Error("xmj_nonsense", address=self.address, line=message)


def _connect(address: str) -> socket.socket:
    host, colon, port = address.strip().rpartition(":")
    over_tcp = colon and not os.path.exists(address)
    if not address or (over_tcp and not (port.isdecimal() and len(port) < 6 and int(port) < 2**16)):
        raise Error("xmj_bad_address", address=address)
    if not over_tcp and not hasattr(socket, "AF_UNIX"):
        raise Error("xmj_no_unix_sockets", address=address)
    try:
        if over_tcp:
            place = host.strip("[]") or "localhost", int(port)
            connection = socket.create_connection(place, _CONNECTING_SECONDS)
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            return connection
        with socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(_CONNECTING_SECONDS)
            connection.connect(address)
            return connection.dup()
    except OSError as problem:
        reason = problem.strerror or problem
        raise Error("xmj_unreachable", address=address, reason=reason) from None
    except ValueError:
        raise Error("xmj_bad_address", address=address) from None
