"""Plays hands, and notes what the networks should have foreseen."""

from __future__ import annotations

import gc
from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spurv import Game, Hand, Rules, Win
from spurv.bots import load
from spurv.bots.expert.judge import Judge, Option
from spurv.bots.expert.network import Model
from spurv.bots.expert.prices import PLANS, plan_of
from spurv.bots.expert.rivals import Rival
from spurv.game.actions import DISCARD, WIN
from spurv.game.result import Result
from spurv.game.view import own_counts
from spurv.scoring.scorer import score_winner
from spurv.shapes.distance import distance
from spurv.shapes.shanten import wait_mask
from spurv.tiles.hand import concealed_counts
from spurv.tiles.kinds import CHOW_STARTS, FIRST_BONUS, FIRST_WIND, has, kinds_in
from spurv.tiles.meld import CHOW, PUNG, meld_of
from spurv.tiles.tile import TILES

Floats = NDArray[np.floating[Any]]

OUTCOMES = 2 * len(PLANS) + 1
"""A win by each plan, what each rival paid for it, and the score as a loser."""
UNPLAYED, ENDED = -2, -1
"""In place of the row that follows: the hand never got there, or it ended next."""

_EXPLORING = 0.1
_SOON = 3
"""So many turns of the rivals' discards count as soon."""
_HOUSE_RULES: list[dict[str, object]] = [
    {"players": 2},
    {"players": 3},
    {"sets_to_win": 3},
    {"bonus_tiles": False},
    {"limit": 200},
    {"limit": None},
    {"announce_ready": False},
    {"announce_ready": True},
    {"seven_pairs": False},
    {"discard_paid_by": "giver"},
    {"discard_paid_by": "all"},
    {"losers_score": False},
    {"winner.doubles.no_chows": 0, "winner.doubles.one_suit_with_honours": 2},
    {"winner.doubles.no_chows": 2, "winner.points.mah_jong": 10},
]


@dataclass
class Experience:
    """A row for each hand that a player kept or should have kept. Sums are in units."""

    inputs: Floats
    guesses: Floats
    """The rough odds and sums that the network corrects, in the order of the outcomes."""
    risks: Floats
    """The chance that the move to this row gave the winning tile, and the loser's score then."""
    following: NDArray[np.int64]
    outcomes: Floats
    dangers: Floats
    """Of a tile and a rival: the inputs, whether it won for them, and their score's factor."""
    claims: Floats
    """Of a tile and a rival: the inputs, whether a pung and a chow are possible, and wanted."""
    threats: Floats
    """Of a player who did not win: the inputs, the feeding, and the factor of what was taken."""
    flows: Floats
    """Of a kind: the inputs, the copies in the wall and thrown soon at even odds, and in fact."""


class _Notes:
    def __init__(self) -> None:
        self.inputs: list[list[float]] = []
        self.guesses: list[list[float]] = []
        self.risks: list[tuple[float, float]] = []
        self.following: list[int] = []
        self.outcomes: list[list[float]] = []
        self.dangers: list[list[float]] = []
        self.claims: list[list[float]] = []
        self.threats: list[list[float]] = []
        self.flows: list[list[float]] = []

    def row(self, option: Option, unit: float) -> int:
        assert option.prospects is not None
        self.inputs.append(option.inputs)
        self.guesses.append(option.prospects.odds + [s / unit for s in option.prospects.scales])
        self.risks.append((option.risk, option.prospects.as_loser / unit))
        self.following.append(UNPLAYED)
        self.outcomes.append([0.0] * OUTCOMES)
        return len(self.inputs) - 1

    def experience(self) -> Experience:
        def floats(rows: object) -> Floats:
            return np.array(rows, np.float32)

        inputs = floats(self.inputs).astype(np.float16)  # most of the memory
        rows = inputs, floats(self.guesses), floats(self.risks)
        ends = np.array(self.following, np.int64), floats(self.outcomes)
        of_rivals = floats(self.dangers), floats(self.claims), floats(self.threats)
        return Experience(*rows, *ends, *of_rivals, floats(self.flows))


class _Pupil:
    """Plays one seat for one hand, now and then trying another move than the best."""

    def __init__(self, game: Game, player: int, model: Model, notes: _Notes, chance: Random):
        self.game, self.player, self.model = game, player, model
        self.notes, self.chance = notes, chance
        self.moves: list[tuple[Judge, Option]] = []
        self.decided_at = -1
        """How many events had passed, if the last decision was an answer to a discard."""
        self.waiting: int | None = None
        """The row whose future is still open."""
        self.earlier: int | None = None
        """The one before the last decision."""
        self.looks: list[tuple[Judge, int, list[Hand]]] = []
        """When the rivals' hands were seen: how many events had passed, and the hands."""

    def decide(self) -> Option:
        view = self.game.view(self.player)
        judge, self.earlier = Judge(view, self.model), self.waiting
        self.decided_at = len(view.events) if view.offer else -1
        options = judge.ranked()
        best = taken = options[0]
        if best.action is not WIN and len(options) > 1 and self.chance.random() < _EXPLORING:
            taken = options[min(len(options) - 1, 1 + int(self.chance.expovariate(0.4)))]
        self.moves.append((judge, taken))
        if self.chance.random() < 0.1:
            self._look_at_rivals(judge)
            hands = [self.game.view(rival.player).hand for rival in judge.rivals]
            self.looks.append((judge, len(view.events), hands))
        if taken is best and not _leaves_a_hand(best):
            return taken  # the discard or the result that follows tells more
        notes, unit = self.notes, judge.prices.unit
        row = notes.row(best, unit)
        if self.waiting is not None:
            notes.following[self.waiting] = row
        if taken is best:
            self.waiting = row
        else:
            self.waiting = notes.row(taken, unit) if _leaves_a_hand(taken) else None
        return taken

    def _look_at_rivals(self, judge: Judge) -> None:
        """Looks into their hands, as only training may."""
        held = kinds_in(own_counts(self.game.view(self.player)).ones)
        for rival in judge.rivals:
            hand = self.game.view(rival.player).hand
            for kind in held if rival.ready else self.chance.sample(held, min(2, len(held))):
                inputs = rival.features(kind, judge.unseen, judge.progress)
                if rival.may_be_ready:
                    self.notes.dangers.append(inputs + _win_on(kind, hand, rival))
                if not rival.ready:
                    possible = [judge.unseen[kind] > 1, kind < FIRST_WIND]
                    self.notes.claims.append([*inputs, *possible, *_sets_wanted(kind, hand, rival)])

    def _note_flow(self, judge: Judge, since: int, hands: list[Hand]) -> None:
        later = self.game.view(self.player).events[since:]
        thrown = [
            event.tile.kind
            for event in later
            if event.type == DISCARD and event.player != self.player and event.tile
        ][: _SOON * len(hands)]
        unseen, hidden = sum(judge.unseen), sum(len(hand.concealed) for hand in hands)
        for kind in self.chance.sample(range(FIRST_BONUS), 8):
            if copies := judge.unseen[kind]:
                even = [copies * (1 - hidden / unseen), copies * len(thrown) / unseen]
                in_wall = copies - sum(concealed_counts(hand).count(kind) for hand in hands)
                came = [in_wall, thrown.count(kind)]
                self.notes.flows.append([*judge.flow.features(kind), *even, *came])

    def learn(self, result: Result) -> None:
        if not self.moves:
            return
        for look in self.looks:
            self._note_flow(*look)
        notes, last, me = self.notes, self.moves[-1][0], self.player
        won, gave = result.winner == me, result.giver == me
        own = 0 if won else result.scores[me]
        if not won and self.decided_at == len(self.game.view(me).events) - 1:
            self.waiting = self.earlier  # a rival won on that discard, whatever the answer
        if self.waiting is not None and not gave:
            notes.following[self.waiting] = ENDED
            outcome = notes.outcomes[self.waiting]
            if won:
                plan = plan_of(result.details[me], last.prices)
                outcome[plan] = 1.0
                outcome[len(PLANS) + plan] = result.net[me] / last.stakes / last.prices.unit
            outcome[-1] = own / last.prices.unit
        if not won:
            settled = sum(rival.stake for rival in last.rivals if rival.player != result.winner)
            taken = settled * own - result.net[me]
            for judge, option in self.moves[: -1 if gave else None]:
                if option.action.type == DISCARD or (option.feeding and self.chance.random() < 0.3):
                    factor = taken / judge.threat_scale
                    notes.threats.append([*judge.situation, *option.feeding, factor])


def _win_on(kind: int, hand: Hand, rival: Rival) -> list[float]:
    """Whether the rival wins on this discard, and their score's factor."""
    prices, counts = rival.prices, concealed_counts(hand)
    if hand.size != 13 or not has(wait_mask(counts, hand.melds, prices.rules), kind):
        return [0.0, 0.0]
    score = score_winner(hand, Win(TILES[kind], "discard"), prices.seat, prices.round, prices.rules)
    return [1.0, 0.0 if score is None else score.total / rival.as_winner]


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


def _leaves_a_hand(option: Option) -> bool:
    return option.action is not WIN and option.action.type not in (CHOW, PUNG)


def _some_rules(chance: Random) -> Rules:
    book = chance.choices(["classical", "xmj", "national"], [6, 3, 3])[0]
    house = chance.choice(_HOUSE_RULES) if chance.random() < 0.15 else {}
    return Rules.load(book, hands=1, first_round=chance.choice("ESWN"), **house)


def play(weights: bytes, seed: str, hands: int) -> Experience:
    """Each seat is the pupil's, or now and then a simpler bot's, under all sorts of rules."""
    gc.disable()  # nothing here makes cycles, and looking for them takes a fifth of the time
    model, chance, notes = Model(weights), Random(seed), _Notes()
    steady, casual = load("steady"), load("casual", seed)
    for number in range(hands):
        game = Game(_some_rules(chance), f"{seed}/{number}")
        seats = range(game.rules.players)
        seated = chance.sample(seats, chance.choice([1, 1, 1, 1, 2]))
        pupils = {seat: _Pupil(game, seat, model, notes, chance) for seat in sorted(seated)}
        slow = 0.6 if game.rules.name == "xmj" else 0.03  # xmj's robots are slower than `steady`
        bots = [casual if chance.random() < slow else steady for _ in seats]
        game.deal()
        while game.to_act:
            player = game.to_act[0]
            pupil = pupils.get(player)
            game.act(player, pupil.decide().action if pupil else bots[player](game.view(player)))
        assert game.result is not None
        for pupil in pupils.values():
            pupil.learn(game.result)
    return notes.experience()
