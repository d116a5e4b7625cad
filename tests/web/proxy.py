"""A TCP proxy on loopback that can go silent, as a phone's network does."""

import socket
from contextlib import suppress
from threading import Thread


class SilentProxy:
    """While `silent`, it closes nothing and passes nothing. What it has hushed stays dead."""

    def __init__(self, port):
        self.silent, self._port, self._sockets = False, port, []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                near = self._listener.accept()[0]
                far = socket.create_connection(("127.0.0.1", self._port))
                self._sockets += near, far
                hushed = []
                for ends in (near, far), (far, near):
                    Thread(target=self._pass_on, args=(*ends, hushed), daemon=True).start()

    def _pass_on(self, source, target, hushed):
        with suppress(OSError):
            while data := source.recv(65536):
                if self.silent or hushed:
                    hushed.append(data)
                else:
                    target.sendall(data)
            if not hushed:
                target.shutdown(socket.SHUT_WR)

    def __enter__(self):
        return self

    def __exit__(self, *problem):
        for each in self._listener, *self._sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()
