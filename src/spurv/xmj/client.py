"""One player's side of a game at an xmj server: a method for each message that matters."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from spurv.analysis.arena.figures import Sample, Standing
from spurv.analysis.arena.walls import BotFault, decide
from spurv.bots import Bot
from spurv.bots.expert.bot import Expert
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
from spurv.xmj.session import Session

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


class Client:
    """Players are numbered as everywhere in spurv, from the first East, and not by xmj's ids."""

    def __init__(self, link: Link, bot: Bot, bot_name: str, name: str) -> None:
        self.player = 0
        self.totals: tuple[int, ...] = (0,) * PLAYERS
        self.standing = Standing(bot_name)
        """The bot's figures, with each hand as a sample."""
        self._link, self._session = link, Session(link, name)
        self._bot = bot.among_slow_rivals() if isinstance(bot, Expert) else bot
        self._round = self._hands = 0
        self._mirror: Mirror | None = None
        self._sample = Sample()
        self._declarer: int | None = None
        """Who is replacing the bonus tiles of the deal."""
        self._winner: int | None = None
        self._scores = [0] * PLAYERS

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self._session.names.get(id, id) for id in self._session.ids)

    def play(self) -> Iterator[Outcome]:
        """Plays to the game's end, and gives each hand as it ends."""
        handlers = self._handlers()
        while True:
            message = self._session.receive()
            verb, *words = message.split() or ["#"]
            if verb == "GameOver" and self._session.ids:
                return
            try:
                outcome = handlers[verb](*words)
            except Error:
                raise
            except (LookupError, TypeError, ValueError):  # wrong words, or too few or many
                raise self._link.nonsense(message) from None
            if outcome is not None:
                yield outcome

    def _handlers(self) -> dict[str, Callable[..., Outcome | None]]:
        return {
            **dict.fromkeys(_UNHEEDED.split(), lambda *words: None),
            **self._session.handlers(),
            "Game": self._seat,
            "Pause": self._pause,
            "NewRound": self._new_round,
            "NewHand": self._new_hand,
            "PlayerDraws": self._draw,
            "PlayerDrawsLoose": self._draw_loose,
            "PlayerDeclaresSpecial": self._bonus,
            "PlayerDiscards": self._discard,
            "PlayerDeclaresClosedKong": self._closed_kong,
            "PlayerAddsToPung": self._added_kong,
            "PlayerChows": self._chow,
            "PlayerPungs": self._pung,
            "PlayerKongs": self._kong,
            "PlayerMahJongs": self._win,
            "PlayerRobsKong": self._win,
            "HandScore": self._score,
            "Settlement": self._settle,
            "WashOut": self._wash_out,
        }

    @property
    def _hand(self) -> Mirror:
        if self._mirror is None:
            raise Impossible
        return self._mirror

    # Seats and pauses.

    def _seat(self, *words: str) -> None:
        by_wind, round, first_east, totals = words[:4], words[4], words[6], words[7:11]
        first = by_wind.index(first_east)
        self._session.ids = list(by_wind[first:] + by_wind[:first])
        self.player = self._session.ids.index(self._session.id)
        self.totals = tuple(int(totals[by_wind.index(id)]) for id in self._session.ids)
        self._new_round(round)

    def _pause(self, exempt: str, *words: str) -> None:
        self._session.pause(exempt)
        if self._declarer == PLAYERS:
            self._declarer = None
            self._hand.open_play()
            if self._hand.deal.dealer == self.player:
                self._take_turn()

    # The deal.

    def _new_round(self, wind: str) -> None:
        self._round = list(WIND_LETTERS).index(wind)

    def _new_hand(self, east: str, *break_in_wall: str) -> None:
        if not self._session.started:  # the history of a hand that somebody else began
            self._session.turn_away()
        self._hands += 1
        passes = PLAYERS * self._round + self._session.ids.index(east)
        deal = Deal(protocol.rules_with(self._session.options), self._hands, passes, self.totals)
        self._mirror, self._sample = Mirror(deal, self.player), Sample()
        self._declarer, self._winner, self._scores = 0, None, [0] * PLAYERS

    def _draw(self, id: str, tile: str, loose: bool = False) -> None:
        hand, player = self._hand, self._session.ids.index(id)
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
            self._hand.lay_bonus(self._session.ids.index(id), KINDS[tile])
        elif self._declarer is not None:
            self._declarer += 1
            self._declare_dealt_bonus()

    def _declare_dealt_bonus(self) -> None:
        hand = self._hand
        if self._declarer == hand.deal.seat_of(self.player):
            self._session.move(
                f"DeclareSpecial {CODES[hand.undeclared[0]] if hand.undeclared else HIDDEN}"
            )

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
            self._session.move(f"DeclareSpecial {CODES[hand.undeclared[0]]}")
            return
        action = self._decide(hand.turn_view())
        adds = action.type == KONG and has(hand.seat.pungs, action.tiles[0].kind)
        self._session.move(protocol.turn_message(action, adds))

    def _answer(self, id: str, tile: str, serial: str) -> None:
        if id != self._session.id:
            view = self._hand.claim_view()
            action = PASS if view is None else self._decide(view)
            self._session.move(protocol.claim_message(action, KINDS[tile], int(serial)))

    def _discard(self, id: str, tile: str, serial: str, calling: str) -> None:
        self._hand.discard(self._session.ids.index(id), KINDS[tile])
        self._answer(id, tile, serial)

    def _closed_kong(self, id: str, tile: str, serial: str) -> None:
        self._hand.declare_kong(self._session.ids.index(id), KINDS[tile])
        self._answer(id, tile, serial)

    def _added_kong(self, id: str, tile: str, serial: str) -> None:
        self._hand.add_to_pung(self._session.ids.index(id), KINDS[tile])
        self._answer(id, tile, serial)

    def _chow(self, id: str, tile: str, place: str) -> None:
        self._claim(id, CHOW, KINDS[tile] - protocol.PLACES.index(place))

    def _pung(self, id: str, tile: str) -> None:
        self._claim(id, PUNG, KINDS[tile])

    def _kong(self, id: str, tile: str) -> None:
        self._claim(id, KONG, KINDS[tile])

    def _claim(self, id: str, type: str, first: int) -> None:
        if self._winner is None:  # else the winner is laying out their hand
            self._hand.claim(self._session.ids.index(id), meld_of(type, first, False))
            if id == self._session.id and type != KONG:
                self._take_turn()

    # The end.

    def _win(self, id: str, tile: str) -> None:
        self._winner = self._session.ids.index(id)
        if id != self._session.id:
            return
        groups, offer = self._hand.winning_groups(), self._hand.offer
        if groups is None:
            self._session.move("FormClosedSpecialSet" if offer is None else "SpecialSet")
        else:
            self._session.move(
                *protocol.layout_messages(groups, NO_TILE if offer is None else offer.kind)
            )

    def _score(self, id: str, score: str, *reasons: str) -> None:
        player = self._session.ids.index(id)
        self._scores[player] = int(score)
        if player == self._winner != self.player:
            groups = self._hand.losing_groups()
            rest = self._hand.seat.counts.size - sum(len(group.tiles) for group in groups)
            self._session.move(*protocol.layout_messages(groups), *(["ShowTiles"] if rest else []))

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
