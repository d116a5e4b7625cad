"""Puts a value on each move, in net points for the hand."""

from __future__ import annotations

from math import exp
from typing import Final, final

from spurv.bots.avoid_mistakes import careful_actions
from spurv.bots.expert.flow import Flow, FlowReader
from spurv.bots.expert.hand_features import hand_features
from spurv.bots.expert.network import Model
from spurv.bots.expert.opposition import Opposition
from spurv.bots.expert.option import Option, rank_of
from spurv.bots.expert.plans import Planner
from spurv.bots.expert.prices import PLANS
from spurv.bots.expert.prospects import Prospects
from spurv.bots.expert.rivals import Rival, stake
from spurv.bots.expert.standings import Standings, in_last_hands
from spurv.bots.winning_score import winning_score
from spurv.game.actions import DISCARD, DISCARDS, WIN, Action
from spurv.game.danger import dangerous_discards
from spurv.game.view import View
from spurv.scoring.payment import ANY_CLAIM
from spurv.tiles.hand import HAND_SIZE, Hand
from spurv.tiles.kinds import NO_TILE, has, kinds_in
from spurv.tiles.meld import CHOW, KONG, PUNG, meld_of, with_kong_added, without_meld

# The hand network's outputs correct the odds of each plan, and then these.
EARNINGS: Final = len(PLANS)
AS_LOSER: Final = 2 * len(PLANS)
AS_GIVER: Final = AS_LOSER + 1
"""What later discards will cost, where a giver pays more than the others."""

_WINS_AFTER_CLAIM: Final = 0.4
"""About how often one who has claimed a dangerous discard goes on to win."""


@final
class Judge:
    """Weighs the moves of one view."""

    def __init__(self, view: View, model: Model) -> None:
        self._view: Final = view
        self.model: Final = model
        self._hand: Final = view.hand
        self._dangerous: Final = dangerous_discards(view)
        self.unseen: Final = [max(0, copies) for copies in view.unseen]
        self.opposition: Final = Opposition(view, self.unseen, model)
        self.prices: Final = self.opposition.prices
        self.rivals: Final = self.opposition.rivals
        reader = FlowReader(view, self.rivals, self.unseen, self.opposition.progress)
        flow, thrown_at_once = reader.read(model.flow)
        self.flow: Final[Flow] = flow
        self.thrown_at_once: Final[list[float]] = thrown_at_once
        self.planner: Final = Planner(self.prices, self._hand, flow)

    def ranked(self) -> list[Option]:
        """The moves that are no breach of the rules, the most expected points first."""
        options = [self._weigh(action) for action in careful_actions(self._view)]
        if in_last_hands(self._view._deal):
            standings = Standings(self._view, self.opposition)
            for option in options:
                option.for_place = standings.worth_of(option)
        return sorted(options, key=rank_of)

    def _weigh(self, action: Action) -> Option:
        view, hand, kind = self._view, self._hand, action._kind
        offer = view.offer
        if action is WIN:
            return self._win()
        if action.type == DISCARD:
            return self._discard(action, hand, kind)
        if action.type == KONG and offer is None and not has(hand._counts.fours, kind):
            melds = with_kong_added(hand._melds, meld_of(KONG, kind, False))
            added = Hand(hand._counts.minus(kind), melds, hand._bonus)
            return self._at_risk(self._keep(action, added, 0, False, NO_TILE), kind)
        if action.type in (CHOW, PUNG, KONG):
            meld, counts = meld_of(action.type, kind, offer is None), hand._counts
            if offer is not None and offer.tile is not None:
                counts = counts.plus(offer.tile.kind)
            hand = Hand(without_meld(counts, meld), (*hand._melds, meld), hand._bonus)
            if action.type == KONG:
                return self._keep(action, hand, 0, False, NO_TILE)
        elif hand.size != HAND_SIZE + 1:
            ahead = 0 if offer is None else (view._player - offer.player - 1) % view.rules.players
            return self._keep(action, hand, ahead, view._dealt_ready, NO_TILE)
        discards = [self._discard(action, hand, each) for each in kinds_in(hand._counts.ones)]
        return min(discards, key=rank_of)

    def _discard(self, action: Action, hand: Hand, kind: int) -> Option:
        view = self._view
        unchanged = (view._dealt_ready and kind == view._drawn) or self._opening()
        left = Hand(hand._counts.minus(kind), hand._melds, hand._bonus)
        dealt_ready = unchanged and action is DISCARDS[kind] and not hand._melds
        return self._at_risk(self._keep(action, left, len(self.rivals), dealt_ready, kind), kind)

    def _opening(self) -> bool:
        view = self._view
        return view._drawn == NO_TILE and view.offer is None and not self._hand._melds

    def _keep(
        self, action: Action, hand: Hand, ahead: int, dealt_ready: bool, thrown: int
    ) -> Option:
        option = Option(action, self.planner.prospects(hand, self.flow, dealt_ready, True))
        self.value_waiting(option, self.flow, ahead, thrown)
        return option

    def value_waiting(self, option: Option, flow: Flow, ahead: int, thrown: int) -> None:
        """With the hand that it leaves, while so many play `ahead` of one's next draw."""
        others, found = self.opposition, option.prospects
        option.doubling_risk = others.appetite(thrown).doubled
        if found is not None and others.tiles_left > 0:
            inputs = hand_features(found, self.prices, flow) + others.safe_tiles(found.hand)
            inputs += others.situation + others.turn(ahead, thrown)
            taken = others.taken(others.feeding(found.hand, thrown))
            self._foresee(option, found, self.model.hand.apply(inputs), taken)

    def _foresee(
        self, option: Option, found: Prospects, outputs: list[float], taken: float
    ) -> None:
        prices, others, scales = self.prices, self.opposition, found.scales
        odds = [exp(outputs[at] + guess + others.level) for at, guess in enumerate(found.odds)]
        total = 1.0
        for each in odds:
            total += each
        for at, each in enumerate(odds):
            earned = prices.capped(scales[at] * exp(outputs[EARNINGS + at]))
            option.chances.append(each / total)
            option.takings.append(each / total * others.stakes * earned)
            option.expected += option.takings[at]
        option.win_chance = 1 - 1 / total
        option.as_loser = prices.capped(scales[-1] * exp(outputs[AS_LOSER]))
        option.expected += (others.settled * option.as_loser - taken) / total
        if others.giver_pays:
            option.expected -= others.threat_scale * exp(outputs[AS_GIVER])

    def _at_risk(self, option: Option, kind: int) -> Option:
        """Takes into account that a rival may win on the tile."""
        assert option.prospects is not None
        danger, own, worst = self.opposition.danger(kind), option.prospects.as_loser, 0.0
        pays_for_all = has(self._dangerous, kind) and option.action.type != KONG
        for at, winner in enumerate(self.rivals):
            chance, score = danger.chances[at], danger.scores[at]
            if pays_for_all:
                net = -self._stakes_of(winner) * score
            else:
                net = -winner.stake * score * (2 if self.prices.giver_doubles else 1)
                for loser in self.rivals:
                    net += 0.0 if loser is winner else loser.stake * (own - loser.as_loser)
            option.giving += chance * net
            if chance > worst:
                worst, option.feared = chance, winner
        if pays_for_all and self._view.rules.pays_for_all == ANY_CLAIM:
            dearest = max([self._stakes_of(rival) * rival.as_winner for rival in self.rivals])
            option.expected -= self.opposition.appetite(kind).claimed * _WINS_AFTER_CLAIM * dearest
        option.thrown, option.risk = kind, danger.risk
        option.expected = (1 - danger.risk) * option.expected + option.giving
        return option

    def _stakes_of(self, winner: Rival) -> int:
        deal = self._view._deal
        losers = [player for player in range(deal.rules.players) if player != winner.player]
        return sum([stake(deal, winner.player, loser) for loser in losers])

    def _win(self) -> Option:
        offer, option = self._view.offer, Option(WIN, None)
        paid = self.opposition.times_paid(None if offer is None else offer.player)
        option.win_chance, option.expected = 1.0, float(paid * self.winning_score())
        return option

    def winning_score(self) -> int:
        """Of the win that the view offers."""
        return winning_score(self._view) or 0
