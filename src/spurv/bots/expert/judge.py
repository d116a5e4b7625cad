"""Puts a value on each move, in net points for the hand."""

from __future__ import annotations

from math import exp
from typing import Final, final

from spurv.bots.avoid_mistakes import careful_actions
from spurv.bots.expert.flow import Flow
from spurv.bots.expert.hand_features import hand_features
from spurv.bots.expert.network import Model, flag, in_units
from spurv.bots.expert.plans import Planner, Prospects
from spurv.bots.expert.prices import PLANS, WONDERS, prices_of
from spurv.bots.expert.rivals import Rival
from spurv.bots.winning_score import winning_score
from spurv.game.actions import DISCARD, DISCARDS, WIN, Action
from spurv.game.view import View, public_state
from spurv.tiles.hand import HAND_SIZE, Hand
from spurv.tiles.kinds import FIRST_WIND, HONOURS, MIDDLE, NO_TILE, count_of, has, kinds_in
from spurv.tiles.meld import CHOW, KONG, PUNG, meld_of, with_kong_added, without_meld

# The hand network corrects the odds of each plan, and then what each earns. Thirteen wonders, the
# last plan, earns a flat sum, so the loser's score takes that place.
EARNINGS: Final = len(PLANS)
AS_LOSER: Final = 2 * len(PLANS) - 1


@final
class Option:
    """A move, and the figures behind its value."""

    def __init__(self, action: Action, prospects: Prospects | None) -> None:
        self.action: Final = action
        self.prospects: Final = prospects
        """Of the hand that it leaves. None for a win."""
        self.thrown = NO_TILE
        """The kind that it opens to claims: after a chow or pung, the best discard."""
        self.expected = 0.0
        self.win_chance = 0.0
        self.chances: list[float] = []
        """The same by plan."""
        self.as_loser = 0.0
        """The score that the hand will have if it does not win."""
        self.takings: list[float] = []
        """By plan: the chance to win so, times what the others then pay."""
        self.risk = 0.0
        """The chance that a rival wins on the tile thrown. The figures above assume none does."""
        self.feared: Rival | None = None
        """Who is likeliest to."""
        self.giving = 0.0
        """What that risk adds to `expected`."""
        self.doubling_risk = 0.0
        """The chance that a rival claims it for a pung that doubles their hand."""
        self.inputs: list[float] = []
        self.feeding: list[float] = []
        """What bears on the help that the rivals get, from this tile and from those kept."""


@final
class Appetite:
    """How the rivals would answer a discard that none of them wins on."""

    def __init__(self) -> None:
        self.claimed = 0.0
        """The chance that one claims it for a set."""
        self.hastened = 0.0
        """The same, times the sets that they then show."""
        self.doubled = 0.0
        """The chance that the set doubles their hand."""
        self.gift = 0.0
        """The share that it can be expected to add to their threat."""


@final
class Judge:
    """Weighs the moves of one view."""

    def __init__(self, view: View, model: Model) -> None:
        deal, rules, me = view._deal, view.rules, view._player
        self._view: Final = view
        self._model: Final = model
        self._hand: Final = view.hand
        self._tiles_left: Final = view.tiles_left
        self._dangers: Final[dict[int, list[float]]] = {}
        self._appetites: Final[dict[int, Appetite]] = {NO_TILE: Appetite()}
        self.unseen: Final = [max(0, copies) for copies in view.unseen]
        self.prices: Final = prices_of(rules, deal.seat_of(me), deal.round)
        self.rivals: Final = [
            Rival(view, (me + step) % rules.players) for step in range(1, rules.players)
        ]
        self.stakes: Final[int] = sum([rival.stake for rival in self.rivals])
        """How many times over a win is paid, when all pay."""
        public = public_state(view)
        drawn = public.front + public.back - HAND_SIZE * rules.players
        self.progress: Final = min(2.5, drawn / (10 * rules.players))
        self.flow: Final = Flow(view, self.rivals, self.unseen, self.progress, model.flow)
        self._planner: Final = Planner(self.prices, self._hand, self.flow)

        self.threat_scale = 0.0
        for rival in self.rivals:
            self.threat_scale += rival.threat
        self.situation: Final = self._situation()
        self._threat: Final = model.threat.apply(self.situation)
        """A logarithm that corrects the scale, and then a slope for each part of the feeding."""

    def _situation(self) -> list[float]:
        rules, rivals = self._view.rules, self.rivals
        turns_left = self._tiles_left / rules.players
        melds = [len(rival.melds) for rival in rivals]
        ready = len([rival for rival in rivals if rival.ready])
        wanted, unit = rules.sets_to_win, self.prices.unit
        middles_thrown = sum([min(3, count_of(rival.thrown & MIDDLE)) for rival in rivals])
        turns_waited = sum([min(4, rival.turns_unchanged) for rival in rivals if rival.ready])
        return [
            self.progress,
            min(2.0, turns_left / 12),
            max(0.0, 1 - turns_left / 6),  # late in the hand
            max(0.0, 1 - turns_left / 2),  # at its very end
            flag(ready > 0),
            ready / 2,
            sum(melds) / 4,
            middles_thrown / 4,  # who throws those has few loose tiles left
            turns_waited / 4,
            flag(rivals[-1].ready),  # the one whose discards may be chowed
            len([count for count in melds if count >= wanted - 1]) / 1,  # within a set of all
            len([count for count in melds if count >= wanted - 2]) / 2,  # within two
            flag(wanted == 3),
            (4 - rules.players) / 1,  # empty seats
            flag(rules.announce_ready),
            flag(not rules.announce_ready) * self.progress,  # may be ready unannounced
            flag(rules.losers_score),
            flag(rules.discard_paid_by == "giver"),
            flag(self.stakes == 2 * len(rivals)),  # is East, and East doubles
            in_units(self.threat_scale / self.stakes, unit),  # the threat for each stake
            in_units(self.prices.capped(64 * unit), unit) / 2,  # the limit
        ]

    def ranked(self) -> list[Option]:
        """The moves that are no breach of the rules, the best first."""
        options = [self._weigh(action) for action in careful_actions(self._view)]
        return sorted(options, key=_rank)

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
        return min([self._discard(action, hand, k) for k in kinds_in(hand._counts.ones)], key=_rank)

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
        """The value of waiting with this hand, while so many play `ahead` of one's next draw."""
        prices, prospects = self.prices, self._planner.prospects(hand, dealt_ready)
        option = Option(action, prospects)
        draws, appetite = self._tiles_left > ahead, self._appetite(thrown)
        liability = 0.0
        for kind in kinds_in(hand._counts.ones & ~hand._counts.twos & HONOURS):
            liability += self._appetite(kind).gift
        claimed, hastened = 3 * appetite.claimed, 2 * appetite.hastened
        option.doubling_risk = appetite.doubled
        option.feeding = [claimed, hastened, 8 * appetite.gift, 4 * liability]
        turn = [ahead / 3, flag(not draws), claimed, hastened]
        option.inputs = hand_features(prospects, prices, self.flow) + self.situation + turn
        outputs, scales = self._model.hand.apply(option.inputs), prospects.scales
        if self._tiles_left == 0:
            return option
        odds = [exp(outputs[at] + guess) for at, guess in enumerate(prospects.odds)]
        total = 1.0
        for each in odds:
            total += each
        for at, each in enumerate(odds):
            correction = 1.0 if at == WONDERS else exp(outputs[EARNINGS + at])
            option.chances.append(each / total)
            option.takings.append(
                each / total * self.stakes * prices.capped(scales[at] * correction)
            )
            option.expected += option.takings[at]
        option.win_chance = 1 - 1 / total
        # A loser settles with every rival but the winner.
        settled = self.stakes * (1 - 1 / len(self.rivals))
        option.as_loser = prices.capped(scales[-1] * exp(outputs[AS_LOSER]))
        option.expected += (settled * option.as_loser - self._taken(option)) / total
        return option

    def _taken(self, option: Option) -> float:
        """What the others' hands will cost, if one does not win."""
        correction = self._threat[0]
        for at, part in enumerate(option.feeding):
            correction += part * self._threat[at + 1]
        return self.threat_scale * exp(correction)

    def _appetite(self, kind: int) -> Appetite:
        appetite = self._appetites.get(kind)
        if appetite is None:
            appetite = self._appetites[kind] = Appetite()
            for rival in self.rivals:
                may_pung, may_chow = self.unseen[kind] > 1, rival.may_chow and kind < FIRST_WIND
                if (may_pung or may_chow) and self._tiles_left and not rival.ready:
                    inputs = rival.features(kind, self.unseen, self.progress)
                    outputs = self._model.claims.apply(inputs)
                    pung = _chance(outputs[0]) if may_pung else 0.0
                    either = pung + (_chance(outputs[1]) if may_chow else 0.0)
                    appetite.claimed += either
                    appetite.hastened += either * (len(rival.melds) + 1)
                    appetite.doubled += pung if rival.prices.pung[kind].doubles else 0.0
                    appetite.gift += pung * rival.gain(kind) / self.threat_scale
        return appetite

    def _at_risk(self, option: Option, kind: int) -> Option:
        """Takes into account that a rival may win on the tile."""
        assert option.prospects is not None
        dangers, own = self._danger(kind), option.prospects.as_loser
        safe, lost, worst = 1.0, 0.0, 0.0
        for at, winner in enumerate(self.rivals):
            chance = safe * dangers[2 * at]
            net = -winner.stake * dangers[2 * at + 1]
            for loser in self.rivals:
                net += 0.0 if loser is winner else loser.stake * (own - loser.as_loser)
            safe, lost = safe - chance, lost + chance * net
            if chance > worst:
                worst, option.feared = chance, winner
        option.thrown, option.risk, option.giving = kind, 1 - safe, lost
        option.expected = safe * option.expected + lost
        return option

    def _danger(self, kind: int) -> list[float]:
        """For each rival, the chance that they win on this kind, and then their score."""
        dangers = self._dangers.get(kind)
        if dangers is None:
            dangers = self._dangers[kind] = []
            for rival in self.rivals:
                chance = score = 0.0
                if rival.may_be_ready:
                    inputs = rival.features(kind, self.unseen, self.progress)
                    outputs = self._model.danger.apply(inputs)
                    chance = _chance(outputs[0])
                    score = rival.prices.capped(rival.as_winner * exp(outputs[1]))
                dangers.extend([chance, score])
        return dangers

    def _win(self) -> Option:
        view, offer, option = self._view, self._view.offer, Option(WIN, None)
        stakes = self.stakes
        if offer is not None and view.rules.discard_paid_by == "giver":
            stakes = sum([rival.stake for rival in self.rivals if rival.player == offer.player])
        option.win_chance, option.expected = 1.0, float(stakes * self.winning_score())
        return option

    def winning_score(self) -> int:
        """Of the win that the view offers."""
        return winning_score(self._view) or 0


def _rank(option: Option) -> float:
    # Rounded, so that the order of the actions settles equal moves on every machine.
    return -round(option.expected * 1e6) / 1e6


def _chance(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))
