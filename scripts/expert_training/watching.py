"""Watches quick bots play, and notes what the networks that read rivals should have foreseen."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random

import numpy as np

from scripts.expert_training.network import Floats
from scripts.expert_training.tables import models_of, some_table
from spurv import Game, Hand, View, Win
from spurv.bots.expert.flow import FlowReader
from spurv.bots.expert.opposition import Opposition
from spurv.bots.expert.rivals import Rival
from spurv.game.actions import DISCARD, Action
from spurv.game.result import Result
from spurv.game.view import event_count, own_counts
from spurv.scoring.scorer import score_winner
from spurv.shapes.distance import distance
from spurv.shapes.shanten import wait_mask
from spurv.tiles.hand import concealed_counts
from spurv.tiles.kinds import CHOW_STARTS, FIRST_BONUS, FIRST_WIND, has, kinds_in
from spurv.tiles.meld import CHOW, PUNG, meld_of
from spurv.tiles.tile import TILES

_EXPLORING = 0.15
_SOON = 3
"""So many turns of the rivals' discards count as soon."""


@dataclass
class Sightings:
    dangers: Floats
    """Of a tile and a rival: the inputs, whether it won for them, and their score's factor."""
    claims: Floats
    """Of a tile and a rival: the inputs, whether a pung and a chow are possible, and wanted."""
    flows: Floats
    """Of a kind: the inputs, and its copies in the wall, thrown soon and thrown at once: at even
    odds, and in fact."""
    threats: Floats
    """Of a player who did not win: the inputs, the feeding, and the factor of what was taken."""


class _Watcher:
    def __init__(self, weights: bytes, chance: Random, looking: float) -> None:
        self.models, self.chance, self.looking = models_of(weights), chance, looking
        self.dangers: list[list[float]] = []
        self.claims: list[list[float]] = []
        self.flows: list[list[float]] = []
        self.threats: list[list[float]] = []

    def watch(self, seed: str) -> None:
        """One hand, from one seat, whose player now and then throws any tile."""
        rules, (bots, slow) = some_table(self.chance)
        model = self.models[slow]
        game, me = Game(rules, seed), self.chance.randrange(rules.players)
        turns: list[tuple[Opposition, list[float]]] = []
        looks: list[tuple[FlowReader, int, list[Hand]]] = []
        game.deal()
        while game.to_act:
            view = game.view(game.to_act[0])
            action = Action.parse(bots[view.player](view))
            if view.player == me and action.type == DISCARD:
                if self.chance.random() < _EXPLORING:
                    action = self.chance.choice([a for a in view.actions if a.type == DISCARD])
                others, thrown = Opposition(view, list(view.unseen), model), action.tiles[0]
                turns.append((others, others.feeding(view.hand.minus(thrown), thrown.kind)))
                if self.chance.random() < self.looking:
                    looks.append(self._look(game, view, others))
            game.act(view.player, action)
        assert game.result is not None
        for look in looks:
            self._note_flow(game.view(me), *look)
        if turns and game.result.winner != me:
            self._note_threat(game.result, me, turns)

    def _look(
        self, game: Game, view: View, others: Opposition
    ) -> tuple[FlowReader, int, list[Hand]]:
        """Looks into the rivals' hands, as only training may."""
        held, unseen = kinds_in(own_counts(view).ones), list(view.unseen)
        hands = [game.view(rival.player).hand for rival in others.rivals]
        for rival, hand in zip(others.rivals, hands, strict=True):
            for kind in held if rival.ready else self.chance.sample(held, min(3, len(held))):
                inputs = rival.features(kind, unseen, others.progress)
                if rival.may_be_ready:
                    self.dangers.append(inputs + _win_on(kind, hand, rival))
                if not rival.ready:
                    possible = [unseen[kind] > 1, kind < FIRST_WIND]
                    self.claims.append([*inputs, *possible, *_sets_wanted(kind, hand, rival)])
        return FlowReader(view, others.rivals, unseen, others.progress), event_count(view), hands

    def _note_flow(self, end: View, reader: FlowReader, since: int, hands: list[Hand]) -> None:
        thrown = [
            event.tile.kind
            for event in end.events[since:]
            if event.type == DISCARD and event.player != end.player and event.tile
        ]
        soon, at_once = thrown[: _SOON * len(hands)], thrown[: len(hands)]
        counts = [concealed_counts(hand) for hand in hands]
        unseen, hidden = sum(reader.unseen), sum(each.size for each in counts)
        shares = 1 - hidden / unseen, len(soon) / unseen, len(at_once) / unseen
        for kind in self.chance.sample(range(FIRST_BONUS), 10):
            if copies := reader.unseen[kind]:
                in_wall = copies - sum(each.count(kind) for each in counts)
                even = [copies * share for share in shares]
                came = [in_wall, soon.count(kind), at_once.count(kind)]
                self.flows.append([*reader.features(kind), *even, *came])

    def _note_threat(
        self, result: Result, me: int, turns: list[tuple[Opposition, list[float]]]
    ) -> None:
        last, gave = turns[-1][0], result.giver == me
        settled = sum(rival.stake for rival in last.rivals if rival.player != result.winner)
        taken = settled * result.scores[me] - result.net[me]
        if gave and last.giver_pays and result.winner is not None:
            taken -= (last.stakes - settled) * result.scores[result.winner]
        for others, feeding in turns[: -1 if gave else None]:
            self.threats.append([*others.situation, *feeding, taken / others.threat_scale])


def _win_on(kind: int, hand: Hand, rival: Rival) -> list[float]:
    """Whether the rival wins on this discard, and their score's factor."""
    prices, counts = rival.prices, concealed_counts(hand)
    if hand.size != 13 or not has(wait_mask(counts, hand.melds, prices.rules), kind):
        return [0.0, 0.0]
    score = score_winner(hand, Win(TILES[kind], "discard"), prices.seat, prices.round, prices.rules)
    return [0.0, 0.0] if score is None else [1.0, score.total / rival.as_winner]


def _sets_wanted(kind: int, hand: Hand, rival: Rival) -> list[float]:
    """Whether a pung of this discard would serve the rival, and else a chow."""
    counts, melds, rules = concealed_counts(hand), hand.melds, rival.prices.rules
    now = distance(counts, melds, rules)

    def gained(one: int, other: int) -> int:
        meld = meld_of(PUNG if one == other else CHOW, min(kind, one), False)
        return now - max(1, distance(counts.minus(one).minus(other), (*melds, meld), rules))

    if counts.count(kind) > 1 and gained(kind, kind) + has(rival.prices.valued, kind) > 0:
        return [1.0, 0.0]
    firsts = [first for first in range(max(0, kind - 2), kind + 1) if has(CHOW_STARTS, first)]
    others = [[each for each in range(first, first + 3) if each != kind] for first in firsts]
    return [0.0, any(all(map(counts.count, two)) and gained(*two) > 0 for two in others)]


def watch(weights: bytes, seed: str, hands: int, looking: float) -> Sightings:
    """`looking` is the share of turns at which the rivals' hands are looked into."""
    watcher = _Watcher(weights, Random(seed), looking)
    for number in range(hands):
        watcher.watch(f"{seed}/{number}")
    noted = watcher.dangers, watcher.claims, watcher.flows, watcher.threats
    return Sightings(*(np.array(rows, np.float32) for rows in noted))
