"""What the other players threaten, and what a discard would give them."""

from __future__ import annotations

from math import exp
from typing import Final, final

from spurv.bots.expert.network import Model, chance_of, flag, in_units
from spurv.bots.expert.prices import prices_of
from spurv.bots.expert.rivals import Rival
from spurv.game.view import View, public_state
from spurv.scoring.scorer import has_minimum
from spurv.tiles.hand import HAND_SIZE, Hand
from spurv.tiles.kinds import (
    FIRST_BONUS,
    FIRST_WIND,
    HONOURS,
    MIDDLE,
    NO_TILE,
    count_of,
    kinds_in,
    suit_near,
)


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
class Danger:
    """Of discarding one kind. The lists are by rival."""

    def __init__(self) -> None:
        self.chances: Final[list[float]] = []
        """That this rival is the one who wins on it."""
        self.scores: Final[list[float]] = []
        self.risk = 0.0
        """The chance that anyone does."""
        self.givers_cost = 0.0
        """What can be expected to fall on the giver for being the giver."""


@final
class Opposition:
    def __init__(self, view: View, unseen: list[int], model: Model) -> None:
        deal, rules, me = view._deal, view.rules, view._player
        self._model: Final = model
        self._unseen: Final = unseen
        self._dangers: Final[list[Danger | None]] = [None] * FIRST_BONUS
        self._appetites: Final[dict[int, Appetite]] = {NO_TILE: Appetite()}
        self.prices: Final = prices_of(rules, deal.seat_of(me), deal.round)
        self.tiles_left: Final = view.tiles_left
        self.rivals: Final = [
            Rival(view, (me + step) % rules.players, model.slow_rivals)
            for step in range(1, rules.players)
        ]
        self.stakes: Final[int] = sum([rival.stake for rival in self.rivals])
        """How many times over a win is paid, when all pay."""
        self.settled: Final = self.stakes * (1 - 1 / len(self.rivals))
        """The same for a loser's score, which every rival but the winner pays."""
        self.giver_pays: Final = rules.discard_paid_by != "all"
        public = public_state(view)
        drawn = public.front + public.back - HAND_SIZE * rules.players
        self.progress: Final = min(2.5, drawn / (10 * rules.players))
        self.threat_scale = 0.0
        for rival in self.rivals:
            self.threat_scale += rival.threat
        self.situation: Final = self._situation()
        self._threat: Final = model.threat.apply(self.situation)
        """A logarithm that corrects the scale, and then a slope for each part of the feeding."""
        self.level: Final[float] = model.level.apply(self.situation)[0]

    def _situation(self) -> list[float]:
        rules, rivals = self.prices.rules, self.rivals
        turns_left = self.tiles_left / rules.players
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
            flag(rules.players == 2),
            flag(self._model.slow_rivals),
            flag(rules.announce_ready),
            flag(not rules.announce_ready) * self.progress,  # may be ready unannounced
            flag(rules.losers_score),
            flag(rules.discard_paid_by == "giver"),
            flag(rules.discard_paid_by == "giver_double"),
            flag(self.prices.most_chows < 2),
            flag(has_minimum(rules)),
            flag(rules.bonus_tiles),
            flag(self.stakes == 2 * len(rivals)),  # is East, and East doubles
            in_units(self.threat_scale / self.stakes, unit),  # the threat for each stake
            in_units(self.prices.capped(64 * unit), unit) / 2,  # the limit
        ]

    def turn(self, ahead: int, thrown: int) -> list[float]:
        """What bears on the wait for one's next draw, while so many play `ahead` of it."""
        appetite, draws = self.appetite(thrown), self.tiles_left > ahead
        return [ahead / 3, flag(not draws), 3 * appetite.claimed, 2 * appetite.hastened]

    def safe_tiles(self, hand: Hand) -> list[float]:
        """The risk of the safest tile that the hand can spare, and of its safest of all."""
        counts = hand._counts
        loose = safest = 0.15
        for kind in kinds_in(counts.ones):
            risk = self.danger(kind).risk
            safest = min(safest, risk)
            if not (
                counts.ones & (suit_near(kind, 1) | suit_near(kind, 2)) | counts.twos & 1 << kind
            ):
                loose = min(loose, risk)
        return [10 * loose, 10 * safest]

    def feeding(self, hand: Hand, thrown: int) -> list[float]:
        """What bears on the help that the rivals get, from this tile and from those kept."""
        appetite, liability = self.appetite(thrown), 0.0
        for kind in kinds_in(hand._counts.ones & ~hand._counts.twos & HONOURS):
            liability += self.appetite(kind).gift
        return [3 * appetite.claimed, 2 * appetite.hastened, 8 * appetite.gift, 4 * liability]

    def taken(self, feeding: list[float]) -> float:
        """What the others' hands will cost if one does not win, but for the cost of giving."""
        correction = self._threat[0]
        for at, part in enumerate(feeding):
            correction += part * self._threat[at + 1]
        return self.threat_scale * exp(correction)

    def times_paid(self, giver: int | None) -> int:
        """How many times over one's own win is paid."""
        stake = sum([rival.stake for rival in self.rivals if rival.player == giver])
        if giver is None or not self.giver_pays:
            return self.stakes
        return self.stakes + stake if self.prices.giver_doubles else stake

    def appetite(self, kind: int) -> Appetite:
        appetite = self._appetites.get(kind)
        if appetite is None:
            appetite = self._appetites[kind] = Appetite()
            for rival in self.rivals:
                may_pung, may_chow = self._unseen[kind] > 1, rival.may_chow and kind < FIRST_WIND
                if (may_pung or may_chow) and self.tiles_left and not rival.ready:
                    inputs = rival.features(kind, self._unseen, self.progress)
                    outputs = self._model.claims.apply(inputs)
                    pung = chance_of(outputs[0]) if may_pung else 0.0
                    either = pung + (chance_of(outputs[1]) if may_chow else 0.0)
                    appetite.claimed += either
                    appetite.hastened += either * (len(rival.melds) + 1)
                    appetite.doubled += pung if rival.prices.pung[kind].doubles else 0.0
                    appetite.gift += pung * rival.gain(kind) / self.threat_scale
        return appetite

    def danger(self, kind: int) -> Danger:
        danger = self._dangers[kind]
        if danger is None:
            danger = self._dangers[kind] = Danger()
            for rival in self.rivals:
                chance = score = 0.0
                if rival.may_be_ready:
                    inputs = rival.features(kind, self._unseen, self.progress)
                    outputs = self._model.danger.apply(inputs)
                    chance = (1 - danger.risk) * chance_of(outputs[0])
                    score = rival.prices.capped(rival.as_winner * exp(outputs[1]))
                danger.chances.append(chance)
                danger.scores.append(score)
                danger.risk += chance
                danger.givers_cost += chance * rival.stake * score if self.giver_pays else 0.0
        return danger
