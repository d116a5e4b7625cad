"""Shows a saved game to its player, and asks for their moves."""

from __future__ import annotations

import sys

from rich.text import Text

from spurv.bots.avoid_mistakes import careful_actions, is_barred
from spurv.cli import drawing
from spurv.cli.common import columns, console
from spurv.cli.terminal import moves
from spurv.cli.terminal.saving import SavedGame
from spurv.errors import Error, printable
from spurv.game.actions import DISCARD, DRAW, KEEP, PASS, WIN, Action
from spurv.game.view import View
from spurv.present.warnings import warnings_for
from spurv.shapes.shanten import waits
from spurv.text.narration import narrate
from spurv.text.words import Words
from spurv.tiles.hand import HAND_SIZE
from spurv.tiles.notation import LONGEST_NOTATION

_QUIT = ("q", "quit", "exit")
_HELP = ("?", "h", "help")
_TABLE = ("t", "table")
_HELP_TOPICS = ("tile", "number", "word", "enter", "table", "quit")


class Session:
    def __init__(self, saved: SavedGame, words: Words) -> None:
        self.saved, self.game, self.me, self.words = saved, saved.game, saved.me, words
        self.names = drawing.shown_names(saved.record.names)
        self.names[self.me] = words("names.you")
        self.screen = console()
        self.told = len(self.game.view(self.me).events)
        self.table_shown = False

    def run(self) -> None:
        """Plays to the end of the game. `EOFError` means that the player stopped."""
        self._welcome()
        while not self.game.over:
            if not self.game.to_act:
                self._deal()
            while self.game.to_act:
                self._step()
                self.saved.save()
                self._tell()
            self._show_result()
        self.screen.print(drawing.places_text(self.game.totals, self.names, self.words))

    def _say(self, key: str, **values: object) -> None:
        self.screen.print(self.words(f"commands.{key}", **values))

    def _welcome(self) -> None:
        self._say("play.welcome", rules=self.words(f"names.book.{self.game.rules.name}"))
        self._say("play.legend")
        if self.game.rules.mistakes:
            self._say("play.mistakes")
        seating = self.saved.seating
        if seating is not None:
            for throws in seating.throws:
                sums = [
                    (name, throws[at]) for name, at in zip(self.names, seating.people, strict=True)
                ]
                self._say("play.throws", throws=", ".join(f"{n} {sum(t)}" for n, t in sums if t))
            wind = self.words.wind(self.game.view(self.me).seat)
            self._say("play.seated" if seating.throws else "play.discs", wind=wind)

    def _deal(self) -> None:
        seating = self.saved.seating if self.game.result is None else None
        self.game.deal(dice=seating.dice if seating else None)
        self.saved.save()
        self.told = 0
        view = self.game.view(self.me)
        self.screen.print(
            "", drawing.heading(view, self.words), drawing.dice_text(view, self.words)
        )
        self._tell()

    def _step(self) -> None:
        if self.me in self.game.to_act:
            self.game.act(self.me, self._ask(self.game.view(self.me)))
            return
        player = self.game.to_act[0]
        try:
            self.game.act(player, self.saved.bot(player)(self.game.view(player)))
        except Exception as problem:
            reason = f"{type(problem).__name__}: {problem}"
            raise Error("bot_failed", name=self.names[player], reason=reason) from problem

    def _tell(self) -> None:
        events = self.game.view(self.me).events
        for event in events[self.told :]:
            if sentence := narrate(event, self.names, self.me, self.words, drawing.faces):
                self.screen.print(sentence, style="" if event.type == DISCARD else "bold")
        self.told = len(events)

    def _show_result(self) -> None:
        view = self.game.view(self.me)
        if view.result is not None:
            self.screen.print(drawing.result_text(view, view.result, self.names, self.words))
        if not self.game.over:
            self._read(self.words("commands.play.next_hand"))

    def _show_help(self) -> None:
        keys = (f"commands.play.help.{topic}" for topic in _HELP_TOPICS)
        rows = [(Text(self.words(key), "bold"), self.words(f"{key}_does")) for key in keys]
        self.screen.print(drawing.indented(columns(rows, "ll")))
        self._say("play.legend")

    def _show_decision(self, view: View, with_table: bool) -> None:
        if with_table or not self.table_shown:
            self.table_shown = True
            self.screen.print("", drawing.table_text(view, self.names, self.words))
        self.screen.print("", drawing.own_tiles(view), "")
        hand = drawing.before_the_draw(view)
        if hand.size == HAND_SIZE and not is_barred(view) and (tiles := waits(hand, view.rules)):
            self._say("table.waits", tiles=drawing.faces(tiles))
        risks = warnings_for(view).items()
        if dangerous := [action.tiles[0] for action, why in risks if why == "dangerous"]:
            self._say("play.dangerous", tiles=drawing.faces(dangerous))
        if view.offer is not None and view.offer.tile is not None and PASS in view.actions:
            key = "play.early" if KEEP in view.actions else "play.offer"
            self._say(key, tile=drawing.face(view.offer.tile))
        choices = [f"{n}) {moves.label(a, self.words)}" for n, a in enumerate(moves.menu(view), 1)]
        if choices:
            row = "   ".join(choices)
            fits = len(row) <= self.screen.width
            self.screen.print(row if fits else "\n".join(choices), style="bold")

    def _ask(self, view: View) -> Action:
        careful = careful_actions(view)
        # Where mistakes can be made, every tile is a question. Most need no look at the table.
        self._show_decision(view, with_table=careful not in ((PASS,), (DRAW,)))
        wins = WIN in careful
        default = moves.default_action(view, wins)
        prompt = self.words("commands.play.enter", action=moves.label(default, self.words))
        if any(action.type == DISCARD for action in careful):
            prompt = f"{self.words('commands.play.discard')} ({prompt})"
        warnings = warnings_for(view)
        warned_of: Action | None = None
        while True:
            typed = self._read(prompt)
            move = moves.read_move(typed, view, self.words) if typed else default
            if typed.lower() in _TABLE:
                self._show_decision(view, with_table=True)
            elif isinstance(move, str):
                self.screen.print(move, style="yellow")
            elif move in warnings and (move is not warned_of or not typed):  # never by Enter
                warned_of = move
                self.screen.print(self.words(f"table.warning.{warnings[move]}"), style="yellow")
                self._say("play.really" if wins else "play.again")
            elif wins and move is not WIN and move is not warned_of:
                warned_of = move
                self._say("play.really")
            else:
                return move

    def _read(self, prompt: str) -> str:
        """What the player types, other than a call for help."""
        while True:
            self.screen.print(Text(f"{prompt} > "), end="")
            if sys.stdin is None:
                raise EOFError
            typed = input()[: LONGEST_NOTATION + 1].strip("\ufeff").strip()
            if not sys.stdin.isatty():
                self.screen.print(printable(typed))
            if typed.lower() in _QUIT:
                raise EOFError
            if typed.lower() not in _HELP:
                return typed
            self._show_help()
