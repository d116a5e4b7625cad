"""`spurv join`: a bot at a table's link."""

from __future__ import annotations

import signal
import sys
from contextlib import redirect_stdout, suppress
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from spurv.bots import NAMES, load
from spurv.cli.arena import INTERRUPTED, bot_names
from spurv.cli.common import (
    JsonOption,
    LanguageOption,
    columns,
    complain,
    console,
    language,
    print_json,
    signed,
)
from spurv.errors import Error, printable
from spurv.game.view import View
from spurv.tables.setup import clean_name
from spurv.tokens import new_token

if TYPE_CHECKING:
    from spurv.remote.guest import Guest, Scene


def join(
    link: Annotated[str, typer.Argument(metavar="LINK", help="The table's link.")],
    bot: Annotated[
        str, typer.Option(metavar="NAME", help="A bot's name, or module:function.")
    ] = NAMES[-1],
    name: Annotated[str, typer.Option(metavar="TEXT", help="Its name at the table.")] = "Bot",
    seed: Annotated[int | None, typer.Option(help="The bot's seed.")] = None,
    key: Annotated[
        str | None,
        typer.Option(metavar="SECRET", help="The same key regains the seat after a kill."),
    ] = None,
    timeout: Annotated[
        int,
        typer.Option(
            min=0,
            max=10**6,
            metavar="SECONDS",
            help="Give up on a lost server after so long. 0: never.",
        ),
    ] = 600,
    as_json: JsonOption = False,
    lang: LanguageOption = None,
) -> None:
    """Seat a bot at a spurv table, among people or other bots, and play to the game's end."""
    from spurv.remote.guest import GaveUp, Guest
    from spurv.remote.link import read_link
    from spurv.remote.wire import Wire

    if not key:  # nobody could regain the seat
        _take_any_stop_as_ctrl_c()
    words, bot, key = language(), ",".join(bot_names(bot)), key or new_token()
    wire, name = Wire(read_link(link), words.language), clean_name(name)
    commentary = _Commentary(None if as_json else sys.stdout)
    with redirect_stdout(sys.stderr):  # what a bot prints is no part of the result
        guest = Guest(wire, load(bot, seed), bot, commentary, timeout or None)
        try:
            guest.sit_down(name, key)
            last = guest.play()
        except GaveUp as problem:
            raise Error("table_lost", seconds=timeout, reason=problem, key=key) from None
        except KeyboardInterrupt:
            if _leave(guest, key):
                complain(words("arena.xmj.left"))
            raise typer.Exit(INTERRUPTED) from None
        except (Error, OSError):
            _leave(guest, key)
            raise

    if as_json:
        fields = last.model_dump(include={"player", "history", "totals", "places"})
        print_json({"names": last.names, **fields, "stood_in": last.stood_in > 0})
        return
    ranked = sorted(zip(last.places, last.names, last.totals, strict=True))
    rows = [(f"{place}.", printable(who), signed(total)) for place, who, total in ranked]
    print()
    console().print(columns(rows, "rlr", ["", words("arena.xmj.player"), words("arena.xmj.total")]))


def _take_any_stop_as_ctrl_c() -> None:
    for name in "SIGTERM", "SIGHUP":
        stop = getattr(signal, name, None)  # Windows has no SIGHUP, and nohup ignores it
        if stop is not None and signal.getsignal(stop) == signal.SIG_DFL:
            signal.signal(stop, signal.default_int_handler)


def _leave(guest: Guest, key: str) -> bool:
    with suppress(KeyboardInterrupt):  # a second Ctrl-C does not wait for the server
        if guest.leave():
            return True
    complain(language()("arena.join.seat_kept", key=printable(key)))
    return False


class _Commentary:
    """Tells each piece of news once: the game's on `out`, and any trouble on standard error."""

    def __init__(self, out: TextIO | None) -> None:
        self._out, self._words = out, language()
        self._last: Scene | None = None

    def shown(self, scene: Scene, view: View) -> None:
        last, self._last = self._last, scene
        names = [printable(name) for name in scene.names]
        if last is None:
            self._say("arena.join.seated", name=names[scene.player])
        elif scene.stood_in > last.stood_in:
            complain(self._words("arena.join.stood_in"))
        if scene.stage == "waiting":
            if last is None:
                self._say("arena.join.waiting")
        elif last is None or last.stage == "waiting":
            self._say("arena.join.playing", names=", ".join(names))
        result = view.result
        if result is None or (last is not None and len(last.history) == len(scene.history)):
            return
        own = {
            "hand": view.hand_number,
            "name": names[view.player],
            "net": signed(result.net[view.player]),
            "total": signed(view.totals[view.player]),
        }
        if result.winner is not None:
            score = result.scores[result.winner]
            self._say("arena.xmj.won", winner=names[result.winner], score=score, **own)
        elif result.offender is not None:
            self._say("arena.join.false_call", offender=names[result.offender], **own)
        else:
            self._say("arena.xmj.dead", hand=view.hand_number)

    def lost(self, reason: str) -> None:
        complain(self._words("arena.join.lost", reason=printable(reason[:200])))

    def back(self) -> None:
        complain(self._words("arena.join.back"))

    def _say(self, key: str, /, **values: object) -> None:
        if self._out is not None:
            print(self._words(key, **values), file=self._out, flush=True)
