"""One player's side of a game at an xmj server: a method for each message that matters."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from spurv.analysis.arena.figures import Sample, Standing
from spurv.analysis.arena.walls import BotFault, decide
from spurv.bots import Bot
from spurv.errors import Error
from spurv.game.actions import PASS, Action
from spurv.game.deals import Deal
from spurv.game.view import View
from spurv.tiles.kinds import NO_TILE, has
from spurv.tiles.meld import CHOW, KONG, PUNG, meld_of
from spurv.tiles.winds import WIND_LETTERS
from spurv.xmj import protocol
from spurv.xmj.link import Link
from spurv.xmj.mirror import PLAYERS, Impossible, Mirror
from spurv.xmj.protocol import CODES, HIDDEN, KINDS

LONGEST_NAME = 40

# A claim counts only once it is granted, and the server scores what the others lay out.
_UNHEEDED = """
    PlayerClaimsChow PlayerClaimsPung PlayerClaimsKong PlayerClaimsMahJong ClaimDenied
    PlayerPairs PlayerSpecialSet PlayerShowsTiles PlayerFormsClosedChow PlayerFormsClosedPung
    PlayerFormsClosedPair PlayerFormsClosedSpecialSet DangerousDiscard CanMahJong InfoTiles
    PlayerOptionSet ChangeManager Message StateSaved Wall Comment #
"""


@dataclass(frozen=True)
class Outcome:
    """A hand as the server scored it. Its tuples are by player."""

    number: int
    round: str
    dealer: int
    winner: int | None
    scores: tuple[int, ...]
    net: tuple[int, ...]


def check_name(name: str) -> None:
    if not (name.strip() and len(name) <= LONGEST_NAME and name.isprintable()) or "\\" in name:
        raise Error("xmj_bad_name", name=name, limit=LONGEST_NAME)


class Client:
    """Players are numbered as everywhere in spurv, from the first East, and not by xmj's ids."""

    def __init__(self, link: Link, bot: Bot, bot_name: str, name: str) -> None:
        check_name(name)
        self.player = 0
        self.totals: tuple[int, ...] = (0,) * PLAYERS
        self.standing = Standing(bot_name)
        """The bot's figures, with each hand as a sample."""
        self._link, self._bot, self._name = link, bot, name
        self._id = ""
        self._ids: list[str] = []
        self._names: dict[str, str] = {}
        self._options: dict[str, int] = {}
        self._round = self._hands = 0
        self._started = False
        self._stop_reason: str | None = None
        self._unready: set[str] = set()
        """Who has yet to agree that a pause is over. Moves wait until then."""
        self._waiting: list[str] = []
        self._late: set[str] = set()
        """The serial numbers of the offers on which the server's clock passed for us."""
        self._mirror: Mirror | None = None
        self._sample = Sample()
        self._declarer: int | None = None
        """Who is replacing the bonus tiles of the deal."""
        self._winner: int | None = None
        self._scores = [0] * PLAYERS
        link.send(f"Connect {protocol.VERSION} 0 {name}")

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self._names.get(id, id) for id in self._ids)

    def play(self) -> Iterator[Outcome]:
        """Plays to the game's end, and gives each hand as it ends."""
        while True:
            message = self._receive()
            verb, *words = message.split() or ["#"]
            if verb == "GameOver" and self._ids:
                return
            try:
                outcome = _HANDLERS[verb](self, *words)
            except Error:
                raise
            except (LookupError, TypeError, ValueError):  # wrong words, or too few or many
                raise self._link.nonsense(message) from None
            if outcome is not None:
                yield outcome

    def _receive(self) -> str:
        try:
            return self._link.receive()
        except Error:
            if self._stop_reason is None:
                raise
            address = self._link.address
            raise Error("xmj_stopped", address=address, reason=self._stop_reason) from None

    def _move(self, *messages: str) -> None:
        if self._unready:
            self._waiting += messages
        else:
            self._link.send(*messages)

    @property
    def _hand(self) -> Mirror:
        if self._mirror is None:
            raise Impossible
        return self._mirror

    # Joining, pausing and refusals.

    def _welcome(self, version: str, id: str, *reason: str) -> None:
        if int(id) == 0:
            raise Error("xmj_not_seated", address=self._link.address, reason=" ".join(reason))
        self._id, self._names[id] = id, self._name

    def _turn_away(self, *words: str) -> None:
        raise Error("xmj_unsupported", address=self._link.address)

    def _meet(self, id: str, *name: str) -> None:
        self._names[id] = " ".join(name)

    def _seat(self, *words: str) -> None:
        by_wind, round, first_east, totals = words[:4], words[4], words[6], words[7:11]
        first = by_wind.index(first_east)
        self._ids = list(by_wind[first:] + by_wind[:first])
        self.player = self._ids.index(self._id)
        self.totals = tuple(int(totals[by_wind.index(id)]) for id in self._ids)
        self._new_round(round)

    def _note_option(self, by: str, name: str, type: str, *words: str) -> None:
        if type != "string":
            self._options[name] = int(words[2])

    def _start(self, id: str) -> None:
        self._started, self._stop_reason = True, None

    def _stop(self, *reason: str) -> None:
        """Somebody lost their connection. The game goes on with a pause if they come back."""
        self._stop_reason, self._unready = " ".join(reason), set(self._ids)

    def _pause(self, exempt: str, *words: str) -> None:
        self._unready = set(self._ids) - {exempt}
        if exempt != self._id:
            self._link.send("Ready")
        if self._declarer == PLAYERS:
            self._declarer = None
            self._hand.open_play()
            if self._hand.deal.dealer == self.player:
                self._take_turn()

    def _ready(self, id: str) -> None:
        self._unready.discard(id)
        if self._waiting and not self._unready:
            self._link.send(*self._waiting)
            self._waiting.clear()

    def _passed(self, id: str, serial: str, timed_out: str) -> None:
        if id == self._id and int(timed_out):
            self._late.add(serial)

    def _refused(self, number: str, *reason: str) -> None:
        move = self._link.sent(int(number))
        verb, serial = (move + " ").split(" ")[:2]
        if not self._id:
            self._welcome("", "0", *reason)
        if verb == "Ready" or (verb in protocol.CLAIMS and serial in self._late):
            return
        if not self._unready or move == "?":
            raise Error("xmj_refused", move=move, reason=" ".join(reason))
        self._waiting.append(move)  # it crossed the pause on its way

    # The deal.

    def _new_round(self, wind: str) -> None:
        self._round = list(WIND_LETTERS).index(wind)

    def _new_hand(self, east: str, *break_in_wall: str) -> None:
        if not self._started:  # the history of a hand that somebody else began
            self._turn_away()
        self._hands += 1
        passes = PLAYERS * self._round + self._ids.index(east)
        deal = Deal(protocol.rules_with(self._options), self._hands, passes, self.totals)
        self._mirror, self._sample = Mirror(deal, self.player), Sample()
        self._declarer, self._winner, self._scores = 0, None, [0] * PLAYERS

    def _draw(self, id: str, tile: str, loose: bool = False) -> None:
        hand, player = self._hand, self._ids.index(id)
        was_dealt = hand.dealt
        hand.draw(player, KINDS[tile], loose)
        if self._declarer is None:
            if player == self.player:
                self._take_turn()
        elif hand.dealt and (player == self.player or not was_dealt):
            self._declare_dealt_bonus()

    def _draw_loose(self, id: str, tile: str) -> None:
        self._draw(id, tile, loose=True)

    def _bonus(self, id: str, tile: str) -> None:
        if tile != HIDDEN:
            self._hand.lay_bonus(self._ids.index(id), KINDS[tile])
        elif self._declarer is not None:
            self._declarer += 1
            self._declare_dealt_bonus()

    def _declare_dealt_bonus(self) -> None:
        hand = self._hand
        if self._declarer == hand.deal.seat_of(self.player):
            self._move(f"DeclareSpecial {CODES[hand.undeclared[0]] if hand.undeclared else HIDDEN}")

    # Play.

    def _decide(self, view: View) -> Action:
        try:
            return decide(self._bot, view, self._sample)
        except BotFault as fault:
            name, hand = self.standing.name, view.hand_number
            raise Error(
                "xmj_bot_failed", name=name, hand=hand, tiles=str(view.hand), reason=str(fault)
            ) from fault

    def _take_turn(self) -> None:
        hand = self._hand
        if hand.undeclared:
            self._move(f"DeclareSpecial {CODES[hand.undeclared[0]]}")
            return
        action = self._decide(hand.turn_view())
        adds = action.type == KONG and has(hand.seat.pungs, action._kind)
        self._move(protocol.turn_message(action, adds))

    def _answer(self, id: str, tile: str, serial: str) -> None:
        if id != self._id:
            view = self._hand.claim_view()
            action = PASS if view is None else self._decide(view)
            self._move(protocol.claim_message(action, KINDS[tile], int(serial)))

    def _discard(self, id: str, tile: str, serial: str, calling: str) -> None:
        self._hand.discard(self._ids.index(id), KINDS[tile])
        self._answer(id, tile, serial)

    def _closed_kong(self, id: str, tile: str, serial: str) -> None:
        self._hand.declare_kong(self._ids.index(id), KINDS[tile])
        self._answer(id, tile, serial)

    def _added_kong(self, id: str, tile: str, serial: str) -> None:
        self._hand.add_to_pung(self._ids.index(id), KINDS[tile])
        self._answer(id, tile, serial)

    def _chow(self, id: str, tile: str, place: str) -> None:
        self._claim(id, CHOW, KINDS[tile] - protocol.PLACES.index(place))

    def _pung(self, id: str, tile: str) -> None:
        self._claim(id, PUNG, KINDS[tile])

    def _kong(self, id: str, tile: str) -> None:
        self._claim(id, KONG, KINDS[tile])

    def _claim(self, id: str, type: str, first: int) -> None:
        if self._winner is None:  # else the winner is laying out their hand
            self._hand.claim(self._ids.index(id), meld_of(type, first, False))
            if id == self._id and type != KONG:
                self._take_turn()

    # The end.

    def _win(self, id: str, tile: str) -> None:
        self._winner = self._ids.index(id)
        if id != self._id:
            return
        groups, offer = self._hand.winning_groups(), self._hand.offer
        if groups is None:
            self._move("FormClosedSpecialSet" if offer is None else "SpecialSet")
        else:
            self._move(*protocol.layout_messages(groups, NO_TILE if offer is None else offer.kind))

    def _score(self, id: str, score: str, *reasons: str) -> None:
        player = self._ids.index(id)
        self._scores[player] = int(score)
        if player == self._winner != self.player:
            groups = self._hand.losing_groups()
            rest = self._hand.seat.counts.size - sum(len(group.tiles) for group in groups)
            self._move(*protocol.layout_messages(groups), *(["ShowTiles"] if rest else []))

    def _settle(self, east: str, south: str, west: str, north: str, *reasons: str) -> Outcome:
        deal, by_wind = self._hand.deal, (east, south, west, north)
        net = tuple(int(by_wind[deal.seat_of(player)]) for player in range(PLAYERS))
        self.totals = deal.after(self._winner, net).totals
        me, self._mirror = self.player, None
        self._sample.add_hand(net[me], self._winner == me, self._scores[me])
        self.standing = self.standing.plus(self._sample.standing(self.standing.name))
        round = WIND_LETTERS[deal.round]
        return Outcome(deal.number, round, deal.dealer, self._winner, tuple(self._scores), net)

    def _wash_out(self, *reason: str) -> Outcome:
        return self._settle("0", "0", "0", "0")


_HANDLERS: dict[str, Callable[..., Outcome | None]] = {
    **dict.fromkeys(_UNHEEDED.split(), lambda *words: None),
    "ConnectReply": Client._welcome,
    "AuthReqd": Client._turn_away,
    "Player": Client._meet,
    "Game": Client._seat,
    "GameOption": Client._note_option,
    "StartPlay": Client._start,
    "StopPlay": Client._stop,
    "Pause": Client._pause,
    "PlayerReady": Client._ready,
    "PlayerDoesntClaim": Client._passed,
    "Error": Client._refused,
    "NewRound": Client._new_round,
    "NewHand": Client._new_hand,
    "PlayerDraws": Client._draw,
    "PlayerDrawsLoose": Client._draw_loose,
    "PlayerDeclaresSpecial": Client._bonus,
    "PlayerDiscards": Client._discard,
    "PlayerDeclaresClosedKong": Client._closed_kong,
    "PlayerAddsToPung": Client._added_kong,
    "PlayerChows": Client._chow,
    "PlayerPungs": Client._pung,
    "PlayerKongs": Client._kong,
    "PlayerMahJongs": Client._win,
    "PlayerRobsKong": Client._win,
    "HandScore": Client._score,
    "Settlement": Client._settle,
    "WashOut": Client._wash_out,
}
