"""A connection to an xmj server: who is there, the pauses, and the moves that it refuses."""

from __future__ import annotations

from collections.abc import Callable

from spurv.errors import Error
from spurv.xmj import protocol
from spurv.xmj.link import Link

LONGEST_NAME = 40


def check_name(name: str) -> None:
    if not (name.strip() and len(name) <= LONGEST_NAME and name.isprintable()) or "\\" in name:
        raise Error("xmj_bad_name", name=name, limit=LONGEST_NAME)


class Session:
    def __init__(self, link: Link, name: str) -> None:
        check_name(name)
        self._link, self._name = link, name
        self.id = ""
        self.ids: list[str] = []
        """By player."""
        self.names: dict[str, str] = {}
        self.options: dict[str, int] = {}
        self.started = False
        self._stop_reason: str | None = None
        self._unready: set[str] = set()
        """Who has yet to agree that a pause is over. Moves wait until then."""
        self._waiting: list[str] = []
        self._late: set[str] = set()
        """The serial numbers of the offers on which the server's clock passed for us."""
        link.send(f"Connect {protocol.VERSION} 0 {name}")

    def handlers(self) -> dict[str, Callable[..., None]]:
        return {
            "ConnectReply": self._welcome,
            "AuthReqd": self.turn_away,
            "Player": self._meet,
            "GameOption": self._note_option,
            "StartPlay": self._start,
            "StopPlay": self._stop,
            "PlayerReady": self._ready,
            "PlayerDoesntClaim": self._passed,
            "Error": self._refused,
        }

    def receive(self) -> str:
        try:
            return self._link.receive()
        except Error:
            if self._stop_reason is None:
                raise
            address = self._link.address
            raise Error("xmj_stopped", address=address, reason=self._stop_reason) from None

    def move(self, *messages: str) -> None:
        if self._unready:
            self._waiting += messages
        else:
            self._link.send(*messages)

    def _welcome(self, version: str, id: str, *reason: str) -> None:
        if int(id) == 0:
            raise Error("xmj_not_seated", address=self._link.address, reason=" ".join(reason))
        self.id, self.names[id] = id, self._name

    def turn_away(self, *words: str) -> None:
        raise Error("xmj_unsupported", address=self._link.address)

    def _meet(self, id: str, *name: str) -> None:
        self.names[id] = " ".join(name)

    def _note_option(self, by: str, name: str, type: str, *words: str) -> None:
        if type != "string":
            self.options[name] = int(words[2])

    def _start(self, id: str) -> None:
        self.started, self._stop_reason = True, None

    def _stop(self, *reason: str) -> None:
        """Somebody lost their connection. The game goes on with a pause if they come back."""
        self._stop_reason, self._unready = " ".join(reason), set(self.ids)

    def pause(self, exempt: str) -> None:
        self._unready = set(self.ids) - {exempt}
        if exempt != self.id:
            self._link.send("Ready")

    def _ready(self, id: str) -> None:
        self._unready.discard(id)
        if self._waiting and not self._unready:
            self._link.send(*self._waiting)
            self._waiting.clear()

    def _passed(self, id: str, serial: str, timed_out: str) -> None:
        if id == self.id and int(timed_out):
            self._late.add(serial)

    def _refused(self, number: str, *reason: str) -> None:
        move = self._link.sent(int(number))
        verb, serial = (move + " ").split(" ")[:2]
        if not self.id:
            self._welcome("", "0", *reason)
        if verb == "Ready" or (verb in protocol.CLAIMS and serial in self._late):
            return
        if not self._unready or move == "?":
            raise Error("xmj_refused", move=move, reason=" ".join(reason))
        self._waiting.append(move)  # it crossed the pause on its way
