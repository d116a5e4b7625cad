"""From a view alone, a whole game that might lie behind it."""

from __future__ import annotations

from random import Random
from typing import Any, Final, final

from spurv.errors import Error
from spurv.game import events
from spurv.game.actions import ACCEPT, CHECK, DISCARD, DISCARDS, KEEP, PASS, REACH, WIN
from spurv.game.claims import Window
from spurv.game.events import NOBODY
from spurv.game.game import Game, seed_text
from spurv.game.mistakes import FalliblePlay
from spurv.game.original_call import AT_THE_DEAL, BY_CALL
from spurv.game.play import Play
from spurv.game.public_state import History, PublicState
from spurv.game.result import Result
from spurv.game.sampling.hidden_hands import HiddenHand, share_out, take
from spurv.game.seat import CLAIMED, DEALT, Seat
from spurv.game.view import View, public_state
from spurv.game.wall import Wall, full_set
from spurv.scoring.win import LOOSE, ROBBED, WALL
from spurv.shapes.shanten import wait_mask
from spurv.tiles.counts import counts_of
from spurv.tiles.hand import HAND_SIZE
from spurv.tiles.kinds import FIRST_BONUS, FLOWERS, NO_TILE, SEASONS, has, kinds_in
from spurv.tiles.meld import KONG, PUNG

_DEALS_FOR_A_CLAIM: Final = 2000
_IN_THE_DEAL: Final = (events.DEAL, events.BONUS, events.DRAW, events.LOOSE, events.READY)
_NEVER_LAST: Final = (events.BONUS, events.KONG, events.PUT_BACK, events.LONG)
"""Events that the engine follows with another at once."""


def sample_game(view: object, seed: Any = None) -> Game:
    """A game that shows the player this very view, with the unseen tiles dealt at random.

    It agrees with the calls of ready. Nobody else has yet answered the tile on offer. The same
    `seed` gives the same game, the walls of its later hands too.
    """
    if not isinstance(view, View):
        raise Error("not_a_view", given=type(view).__name__)
    # Another text than `Game` uses, lest a bot that shares its game's seed foresee the walls.
    text = None if seed is None else f"sample/{seed_text(seed)}"
    game = Game(view.rules, text)
    game._next = view._deal
    if view._length:
        play = game._play = _Guess(view, Random(text)).play()
        if play.result is not None:
            game._conclude(play.result)
    return game


@final
class _Guess:
    """Rebuilds a hand's state: first what the events tell, then what they leave open."""

    def __init__(self, view: View, chance: Random) -> None:
        self.view: Final = view
        self.chance: Final = chance
        self.rules: Final = view.rules
        self.public: Final[PublicState] = public_state(view)
        self.told: Final = view._history.events[: view._length]
        self.seats: Final = [Seat() for _ in range(view.rules.players)]
        self.opening = True
        self.first_discard = False
        self.reached = 0
        self.changed = 0
        """A mask of who may have changed a tile since the deal (C23)."""

    def play(self) -> Play:
        view, public = self.view, self.public
        self._lay_open_tiles()
        if public.result is not None:
            play = self._play_with(self._lay_shown_hands(public.result))
            play.result = public.result
            return play
        self._follow_turns()
        self._check_at_rest()
        window = self._window()
        play = self._play_with(self._deal_hidden_hands(window))
        for player in range(len(self.seats)):
            self._find_waits(play, player)
        if public.caller == NOBODY and window is not None:
            self._ask_for_claims(play, window)
        elif public.caller == NOBODY:
            play.offer_turn(public.turn)
        if isinstance(play, FalliblePlay):
            self._resume_mistakes(play, window)
        if view._player != NOBODY:
            own = self.seats[view._player]
            if window is None and own.actions != view._actions:
                raise Error("view_not_live")
            own.actions = view._actions
        return play

    # What the events tell.

    def _lay_open_tiles(self) -> None:
        for player, seat in enumerate(self.seats):
            seat.melds, seat.bonus = self.public.melds[player], self.public.bonus[player]
            seat.barred = has(self.public.barred, player)
            for meld in seat.melds:
                seat.pungs |= meld._mask if meld.type == PUNG else 0
            if player == self.view._player:
                seat.counts, seat.drawn = self.view._counts, self.view._drawn
                seat.dealt_ready = self.view._dealt_ready

    def _follow_turns(self) -> None:
        """Finds who is in mid-turn, and how they came by it."""
        dealer, dealing, last_to_draw = self.view._deal.dealer, True, NOBODY
        self.seats[dealer].source = DEALT
        for event in self.told:
            type, player = event.type, event.player
            dealing = dealing and type in _IN_THE_DEAL
            if dealing:
                continue
            seat, meld = self.seats[player], event.meld
            if type == events.DRAW or type == events.LOOSE:
                seat.source, last_to_draw = WALL if type == events.DRAW else LOOSE, player
            elif type == events.DISCARD or type == events.LONG:
                self.first_discard = self.opening and player == dealer and type == events.DISCARD
                self.opening = self.opening and not self.first_discard
                by_first_discard = self.rules.dealt_ready_by != AT_THE_DEAL
                free = not seat.discarded if by_first_discard else seat.source == DEALT
                self.changed |= 0 if free else 1 << player
                seat.discarded = seat.discarded or (by_first_discard and type == events.DISCARD)
                seat.source, seat.caught, self.reached = "", False, 0
            elif type == events.ADD or meld is not None:
                seat.source = "" if meld is None or meld.type == KONG else CLAIMED
                self.changed |= 1 << player
            elif type == events.REACH or type == events.STRAY:
                self.reached |= 1 << player
                last_to_draw = NOBODY if type == events.STRAY else last_to_draw
            elif type == events.CAUGHT:
                seat.caught = seat.source != ""
        if last_to_draw != NOBODY:
            self.seats[last_to_draw].last = self.view.tiles_left == 0

    def _check_at_rest(self) -> None:
        """A replay has views between the events of one step, and no game ever stands there."""
        view, last = self.view, self.told[-1]
        if last.type in _NEVER_LAST or (last.meld is not None and last.meld.type == KONG):
            raise Error("view_not_live")
        if view._player != NOBODY:
            own = self.seats[view._player]
            tile_known = own.drawn != NO_TILE or not _has_drawn(own)
            if own.counts.size != self.public.held[view._player] or not tile_known:
                raise Error("view_not_live")

    def _window(self) -> Window | None:
        offer = self.public.offer
        if offer is None or offer.tile is None:
            return None
        source = ROBBED if offer.type in events.FROM_A_KONG else DISCARD
        first = self.first_discard and offer.type == events.DISCARD
        return Window(
            offer.player, offer.tile.kind, source, first, (), offer.type == events.ROBBABLE
        )

    def _seen_in_the_wall(self) -> list[int]:
        """The wall's next tile, if the player has drawn it too early (C30)."""
        view = self.view
        return [view._drawn] if self.public.early == view._player and view._drawn != NO_TILE else []

    def _unseen(self) -> list[int]:
        unseen = [kind for kind, count in enumerate(self.view.unseen) for _ in range(count)]
        for kind in self._seen_in_the_wall():
            if kind < FIRST_BONUS:
                unseen.remove(kind)
        return unseen

    def _unseen_bonus(self) -> list[int]:
        bonus = FLOWERS | SEASONS if self.rules.bonus_tiles else 0
        for laid in self.public.bonus:
            bonus &= ~laid
        for stray in self.public.discards if self.rules.mistakes else []:
            bonus &= -1 if stray.tile is None else ~(1 << stray.tile.kind)
        return [kind for kind in kinds_in(bonus) if kind != self.view._drawn]

    # The hands. Each of these returns the playing tiles that are left for the wall.

    def _lay_shown_hands(self, result: Result) -> list[int]:
        rest = self._unseen()
        for player, hand in enumerate(result.hands):
            if player != self.view._player:
                self.seats[player].counts = hand._counts
                for kind in hand._counts.kinds():
                    if kind in rest:  # a record that was edited may show a fifth copy
                        rest.remove(kind)
        return rest

    def _deal_hidden_hands(self, window: Window | None) -> list[int]:
        view, unseen = self.view, self._unseen()
        hands = [self._hidden_hand(at) for at in range(len(self.seats)) if at != view._player]
        rest: list[int] | None = None
        if window is not None and not view._actions and not self.rules.mistakes:
            rest = self._deal_a_claim(unseen, hands, window)
        if rest is None:
            rest = share_out(unseen, hands, self.chance)
        if rest is None:
            raise Error("no_game_found")
        for hand in hands:
            self.seats[hand.player].counts = counts_of(hand.tiles)
        return rest

    def _hidden_hand(self, player: int) -> HiddenHand:
        seat, held = self.seats[player], self.public.held[player]
        hand = HiddenHand(player, held - 1 if _has_drawn(seat) else held, seat.melds, self.rules)
        if seat.source == CLAIMED:  # what was said of the hand was said before the claim
            meld = seat.melds[-1]
            claim = [event for event in self.told if event.meld is meld and event.player == player]
            hand.melds, hand.laid = seat.melds[:-1], [tile.kind for tile in meld.tiles]
            hand.laid.remove(claim[-1].tile.kind if claim[-1].tile is not None else NO_TILE)
        whole = hand.size + len(hand.laid) + 3 * len(hand.melds) == HAND_SIZE
        judged = not (self.opening and player == self.view._deal.dealer)
        if has(self.public.called, player):
            hand.ready = None if seat.barred else True
        elif self.rules.announce_ready and whole and judged:
            hand.ready = self.public.ready[player]
        return hand

    def _deal_a_claim(
        self, unseen: list[int], hands: list[HiddenHand], window: Window
    ) -> list[int] | None:
        """The game waits, and not for this player, so somebody else can claim the tile."""
        others = [hand for hand in hands if hand.player != window.giver]
        if any([hand.size > 1 and self._makes_a_set(unseen, hand, window) for hand in others]):
            for _ in range(_DEALS_FOR_A_CLAIM):
                rest = share_out(unseen, hands, self.chance)
                if rest is None or any([self._can_claim(hand, window) for hand in others]):
                    return rest
        for at in take(list(range(len(others))), len(others), self.chance):
            hand, announced = others[at], others[at].ready
            hand.ready, hand.wait = True, window.kind
            if (
                announced is not False
                and not self.seats[hand.player].barred
                and hand.ready_tiles(unseen, self.chance) is not None
            ):
                rest = share_out(unseen, hands, self.chance)
                if rest is not None:
                    return rest
            hand.ready, hand.wait = announced, NO_TILE
        return None

    def _makes_a_set(self, tiles: list[int], hand: HiddenHand, window: Window) -> bool:
        seat = Seat()
        seat.counts, seat.melds = counts_of(tiles), hand.melds
        next_in_turn = hand.player == (window.giver + 1) % len(self.seats)
        open_to_sets = window.source == DISCARD and self.view.tiles_left > 0
        return open_to_sets and len(seat.claims(window.kind, next_in_turn, self.rules)) > 0

    def _can_claim(self, hand: HiddenHand, window: Window) -> bool:
        wins = not self.seats[hand.player].barred and has(hand.waits(), window.kind)
        return wins or self._makes_a_set(hand.tiles, hand, window)

    # The rest of the state.

    def _play_with(self, rest: list[int]) -> Play:
        view, public, rules = self.view, self.public, self.rules
        for player, seat in enumerate(self.seats):
            if player != view._player and _has_drawn(seat):
                self._draw(seat, rest)
        rest += self._unseen_bonus()
        row = bytes(self._seen_in_the_wall() + take(rest, len(rest), self.chance))
        tiles = bytes(public.front) + row + bytes(public.back)  # what was taken is never read again
        if len(tiles) != len(full_set(rules)):
            raise Error("no_game_found")
        wall = Wall(tiles, public.front, public.back, view.tiles_left)
        history = History(rules.players, self.told)
        history._latest = public
        play: Play
        if rules.mistakes:
            play = FalliblePlay(view._deal, wall, self.seats, history)
        else:
            play = Play(view._deal, wall, self.seats, history)
        play.log, play.opening = self.told[:], self.opening
        return play

    def _draw(self, seat: Seat, rest: list[int]) -> None:
        """One who was caught in a false Mah-Jong drew no winning tile (C34)."""
        whole = seat.counts.size + 3 * len(seat.melds) == HAND_SIZE
        waits = wait_mask(seat.counts, seat.melds, self.rules) if seat.caught and whole else 0
        seat.drawn = self.chance.choice([kind for kind in rest if not has(waits, kind)] or rest)
        seat.counts = seat.counts.plus(seat.drawn)
        rest.remove(seat.drawn)

    def _find_waits(self, play: Play, player: int) -> None:
        seat = self.seats[player]
        counts = seat.counts
        seat.counts = counts.minus(seat.drawn) if _has_drawn(seat) else counts
        play.find_waits(seat)
        seat.counts = counts
        seat.ready = self.public.ready[player] if self.rules.announce_ready else seat.waits != 0
        if player != self.view._player:
            seat.dealt_ready = seat.waits != 0 and self._may_be_dealt_ready(player)

    def _may_be_dealt_ready(self, player: int) -> bool:
        if self.rules.dealt_ready_by == BY_CALL:
            return has(self.public.called, player)
        judged = self.rules.dealt_ready_by == AT_THE_DEAL or self.seats[player].discarded
        return judged and not has(self.changed, player)

    def _ask_for_claims(self, play: Play, window: Window) -> None:
        own = self.view._player
        play.paced = True  # so that the window stays open, whoever can claim
        play.open_window(window)
        play.paced = False
        if own != NOBODY and PASS not in self.view._actions:
            self.seats[own].actions = ()
            play.to_act = tuple([player for player in play.to_act if player != own])
        if not play.to_act:  # a host pauses after every discard, and somebody must end the pause
            other = (own + 1) % len(self.seats)
            self.seats[other].actions, play.to_act = (PASS,), (other,)

    def _resume_mistakes(self, play: FalliblePlay, window: Window | None) -> None:
        public, own = self.public, self.view._player
        play.early, play.caller, play.reached = public.early, public.caller, self.reached
        if public.offer is not None and public.offer.type == events.STRAY:
            play.interrupted = public.turn
        if public.caller != NOBODY:
            judge = (public.caller + 1) % len(self.seats)
            self.seats[judge].actions, play.to_act, play.window = (ACCEPT, CHECK), (judge,), window
            if window is not None:
                window.claims = ((public.caller, WIN),)
        elif public.early != NOBODY and (public.early != own or KEEP in self.view._actions):
            seat, kind = self.seats[public.early], play.wall.peek()
            seat.drawn = kind
            seat.actions = (KEEP, DISCARDS[kind], PASS) if kind < FIRST_BONUS else (KEEP, PASS)
            play.to_act = (public.early, *[other for other in play.to_act if other != public.early])
        play.settle_down()
        if own != NOBODY and (REACH in self.seats[own].actions) != (REACH in self.view._actions):
            play.reached ^= 1 << own  # a draw out of turn is told only once the discard is settled
            play.settle_down()


def _has_drawn(seat: Seat) -> bool:
    return seat.source == WALL or seat.source == LOOSE
