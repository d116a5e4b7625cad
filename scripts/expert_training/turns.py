"""One turn of the table after a discard, with every tile that could come in it.

Three hands that the discard could have left wait through the same moves of the rivals. A *moment*
is a point in that turn, a *spot* is a hand at a moment, and a *branch* is a tile that comes to a
waiting hand, with the spots or the win that its player can then choose from.
"""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from scripts.expert_training.network import Floats
from spurv import Game, Score, View
from spurv.bots import Bot
from spurv.bots.expert.flow import Flow
from spurv.bots.expert.hand_features import hand_features
from spurv.bots.expert.judge import AS_GIVER, AS_LOSER, EARNINGS, Judge
from spurv.bots.expert.lookahead import Lookahead, Sequel
from spurv.bots.expert.opposition import Opposition
from spurv.bots.expert.option import Option
from spurv.bots.expert.prices import plan_of
from spurv.bots.expert.prospects import Prospects
from spurv.game import events
from spurv.game.actions import PASS
from spurv.game.public_state import History
from spurv.game.view import deal_of, event_count
from spurv.scoring.win import DISCARD, WALL
from spurv.tiles.kinds import FIRST_BONUS, NO_TILE

Numbers = NDArray[np.int32]

HANDS = 3
WAITS = 5
"""A hand is valued after its own discard, and after at most four of the rivals'."""
CHOICES = 6
OUTCOMES = AS_GIVER + 1
"""The chance of each plan, its earnings, a loser's score and a giver's cost: in units a stake."""
NOTHING = -1
"""The first of the known outcomes, which count downwards: a dead hand's."""
FEATURE_SCALE = 2048
"""Features are kept in 16 bits."""


@dataclass
class Turns:
    """Some turns, as arrays. A value's number is a spot's from 0 up, or a known one's from -1."""

    features: NDArray[np.int16]
    """By hand."""
    guesses: Floats
    """By hand: the rough odds and sums that the network corrects, and its score as a loser."""
    situations: Floats
    """By moment."""
    stakes: Floats
    """By moment: what the others take, a loser's share, the giver's scale, and the limit."""
    spots: Numbers
    """The hand, and the moment."""
    spot_inputs: Floats
    known: Floats
    branches: Numbers
    """The turn, the hand in it, and the wait that it ends. A draw has the wait `WAITS`."""
    chances: Floats
    choices: Numbers
    """By branch, values. The rest repeat the first."""
    risks: Floats
    """By choice: the chance that its discard gives the winning tile, and the cost of that."""
    waits: Numbers
    """By turn, hand and wait: the spot, or `NOTHING`."""
    endings: Numbers
    """By turn and hand: the value at its end, where no draw comes."""
    checks: Numbers
    """The turn, the branch of the tile that really came, and a branch for what really followed."""


@dataclass
class _Moment:
    number: int
    others: Opposition
    ahead: int
    giver: int | None = None
    """Whose discard is on offer."""
    is_last: bool = False
    """A rival wins on it. Then no set can be claimed, and a pass teaches nothing."""


class Recorder:
    def __init__(self) -> None:
        self._features, self._guesses = array("f"), array("f")
        self._situations, self._stakes, self._known = array("f"), array("f"), array("f")
        self._spots, self._spot_inputs = array("i"), array("f")
        self._branches, self._chances = array("i"), array("f")
        self._choices, self._risks = array("i"), array("f")
        self._waits, self._endings, self._checks = array("i"), array("i"), array("i")
        self.count = self._hand_count = 0
        # Of the present turn. The keys keep their objects alive.
        self._hands: dict[Prospects, int] = {}
        self._spot_numbers: dict[tuple[Prospects, int], int] = {}
        self._draws: dict[int, int] = {}
        self._outcome({})

    def record(
        self,
        game: Game,
        bots: Sequence[Bot],
        judge: Judge,
        options: list[Option],
        tried: list[Option],
    ) -> View | None:
        """The first option `tried` is about to be played. Gives the view at the next draw."""
        start = game.view(game.to_act[0])
        end = _wait(game.copy(), bots, start.player, tried[0])
        offers = _offers(end, event_count(start))
        if end.result is not None and end.result.giver == start.player:
            return None  # a rival won on the discard, which a hand's value leaves out
        self._hands, self._spot_numbers, self._draws = {}, {}, {}
        spare = [each.thrown for each in options if each.action.type == DISCARD]
        self._judge, self._ahead = judge, Lookahead(judge, spare)
        assert tried[0].prospects is not None
        self._feeding = judge.opposition.feeding(tried[0].prospects.hand, tried[0].thrown)
        self._after_discard = judge.opposition.turn(len(judge.rivals), tried[0].thrown)
        moments = [self._moment(judge.opposition, len(judge.rivals))]
        for view in offers[: WAITS - 1]:
            assert view.offer is not None
            giver, others = view.offer.player, Opposition(view, judge.unseen, judge.model)
            moment = self._moment(others, (start.player - giver - 1) % view.rules.players)
            ends = end.result is not None and end.result.giver is not None
            moment.giver, moment.is_last = giver, ends and view is offers[-1]
            moments.append(moment)
        draws = end.result is None and len(offers) < WAITS
        drawing = self._moment(Opposition(end, judge.unseen, judge.model), 0) if draws else None
        for place, option in enumerate(tried):
            assert option.prospects is not None
            found, waits = option.prospects, self._wait_through(option.prospects, place, moments)
            if drawing is not None:
                self._add_draws(found, place, drawing)
            if len(offers) >= WAITS:
                self._endings.append(waits[-1])
            elif end.result is None or end.result.winner is None:
                self._endings.append(NOTHING)
            else:
                self._endings.append(self._outcome({AS_LOSER: found.as_loser / judge.prices.unit}))
        self.count += 1
        return end if draws else None

    def check(self, view: View, judge: Judge, best: Option) -> None:
        """What really followed the last turn's draw. It corrects what the branches leave out."""
        assert view.drawn is not None
        if best.prospects is None or view.drawn.kind not in self._draws:
            return
        self._judge, self._hands, self._spot_numbers = judge, {}, {}
        moment = self._moment(judge.opposition, 0)
        self._after_discard = judge.opposition.turn(len(judge.rivals), best.thrown)
        self._checks.extend([self.count - 1, self._draws[view.drawn.kind], len(self._chances)])
        sequel = Sequel(best.prospects, judge.flow, best.thrown)
        self._branch(0, WAITS, 0.0, [self._choice(sequel, moment)], self.count - 1)

    def _wait_through(self, found: Prospects, place: int, moments: list[_Moment]) -> list[int]:
        judge, waits = self._judge, []
        rates = [n * rate for n, rate in zip(judge.unseen, judge.thrown_at_once, strict=True)]
        claims: dict[bool, list[tuple[int, Score | None, list[Sequel]]]] = {}
        for wait, moment in enumerate(moments):
            turn = moment.others.turn(moment.ahead, NO_TILE) if wait else self._after_discard
            waits.append(NOTHING if moment.is_last else self._spot(found, judge.flow, moment, turn))
            may_meld, may_chow = waits[-1] != NOTHING, moment.ahead == 0
            if wait and may_chow not in claims:
                claims[may_chow] = self._claims(found, may_chow)
            for kind, score, sequels in claims[may_chow] if wait else ():
                choices = [self._choice(each, moment) for each in sequels if may_meld]
                if score is not None:
                    choices.insert(0, self._win(score, moment))
                if choices:
                    self._branch(place, wait, rates[kind] / sum(rates), choices, self.count)
        self._waits.extend(waits + [NOTHING] * (WAITS - len(waits)))
        return waits

    def _claims(
        self, found: Prospects, may_chow: bool
    ) -> list[tuple[int, Score | None, list[Sequel]]]:
        ahead = self._ahead
        kinds = [kind for kind, copies in enumerate(self._judge.unseen) if copies]
        all = [
            (k, ahead.win(found, k, DISCARD), ahead.after_claim(found, k, may_chow)) for k in kinds
        ]
        return [(kind, score, sequels) for kind, score, sequels in all if score or sequels]

    def _add_draws(self, found: Prospects, place: int, moment: _Moment) -> None:
        flow, others = self._judge.flow, moment.others
        rates = [copies * rate for copies, rate in zip(flow.unseen, flow.in_wall, strict=True)]
        risks = sorted((others.danger(tile.kind).risk, tile.kind) for tile in found.hand.concealed)
        worth_avoiding = risks[-1][0] > (0.03 if others.giver_pays else 0.1)
        safe, total = risks[0][1] if worth_avoiding else NO_TILE, sum(rates)
        for kind in range(FIRST_BONUS):
            if rates[kind]:
                choices = [
                    self._choice(s, moment) for s in self._ahead.after_draw(found, kind, safe)
                ]
                if (score := self._ahead.win(found, kind, WALL)) is not None:
                    choices.insert(0, self._win(score, moment))
                if place == 0:
                    self._draws[kind] = len(self._chances)
                self._branch(place, WAITS, rates[kind] / total, choices, self.count)

    def _branch(
        self,
        place: int,
        wait: int,
        chance: float,
        choices: list[tuple[int, float, float]],
        turn: int,
    ) -> None:
        self._branches.extend((turn, place, wait))
        self._chances.append(chance)
        values, risks, costs = zip(*(choices + choices[:1] * CHOICES)[:CHOICES], strict=True)
        self._choices.extend(values)
        self._risks.extend(chain(risks, costs))

    def _choice(self, sequel: Sequel, moment: _Moment) -> tuple[int, float, float]:
        others, found = moment.others, sequel.prospects
        if sequel.thrown == NO_TILE:
            return self._spot(found, sequel.flow, moment, others.turn(0, NO_TILE)), 0.0, 0.0
        spot = self._spot_numbers.get((found, moment.number))
        if spot is None:
            turn = others.turn(len(others.rivals), NO_TILE)[:2] + self._after_discard[2:]
            spot = self._spot_numbers[found, moment.number] = self._spot(
                found, sequel.flow, moment, turn
            )
        danger = others.danger(sequel.thrown)
        return spot, danger.risk, danger.givers_cost / others.stakes / others.prices.unit

    def _win(self, score: Score, moment: _Moment) -> tuple[int, float, float]:
        others, plan = moment.others, plan_of(score, moment.others.prices)
        earned = score.total * others.times_paid(moment.giver) / others.stakes / others.prices.unit
        return self._outcome({plan: 1.0, EARNINGS + plan: earned}), 0.0, 0.0

    def _outcome(self, parts: dict[int, float]) -> int:
        self._known.extend([parts.get(at, 0.0) for at in range(OUTCOMES)])
        return -len(self._known) // OUTCOMES

    def _spot(self, found: Prospects, flow: Flow, moment: _Moment, turn: list[float]) -> int:
        if not moment.others.tiles_left:
            return NOTHING
        hand, prices = self._hands.get(found), self._judge.prices
        if hand is None:
            hand = self._hands[found] = self._hand_count
            self._hand_count += 1
            self._features.fromlist(hand_features(found, prices, flow))
            self._guesses.fromlist(guesses_of(found, prices.unit))
        self._spots.extend((hand, moment.number))
        self._spot_inputs.fromlist(moment.others.safe_tiles(found.hand) + turn)
        return len(self._spots) // 2 - 1

    def _moment(self, others: Opposition, ahead: int) -> _Moment:
        self._situations.fromlist(others.situation)
        self._stakes.fromlist(stakes_of(others, self._feeding))
        return _Moment(len(self._stakes) // 4 - 1, others, ahead)

    def turns(self) -> Turns:
        def floats(rows: array[float], *shape: int) -> Floats:
            return np.array(rows, np.float32).reshape(shape)

        def numbers(rows: array[int], *shape: int) -> Numbers:
            return np.array(rows, np.int32).reshape(shape)

        scaled = floats(self._features, self._hand_count, -1).clip(-15, 15) * FEATURE_SCALE
        return Turns(
            scaled.round().astype(np.int16),
            floats(self._guesses, self._hand_count, -1).clip(max=1e4).astype(np.float16),
            floats(self._situations, len(self._stakes) // 4, -1),
            floats(self._stakes, -1, 4),
            numbers(self._spots, -1, 2),
            floats(self._spot_inputs, len(self._spots) // 2, -1),
            floats(self._known, -1, OUTCOMES),
            numbers(self._branches, -1, 3),
            floats(self._chances, -1),
            numbers(self._choices, -1, CHOICES),
            floats(self._risks, -1, 2, CHOICES),
            numbers(self._waits, -1, HANDS, WAITS),
            numbers(self._endings, -1, HANDS),
            numbers(self._checks, -1, 3),
        )


def guesses_of(found: Prospects, unit: float) -> list[float]:
    return found.odds + [points / unit for points in (*found.scales, found.as_loser)]


def stakes_of(others: Opposition, feeding: list[float]) -> list[float]:
    unit, limit = others.prices.unit, others.prices.rules.limit or 1e6
    taken, scale = others.taken(feeding), others.threat_scale * others.giver_pays
    stake = others.stakes * unit
    return [taken / stake, others.settled / others.stakes, scale / stake, limit / unit]


def _wait(game: Game, bots: Sequence[Bot], me: int, discard: Option) -> View:
    """Plays on, with no claim of one's own, to one's next draw or to the end of the hand."""
    game.act(me, discard.action)
    while game.to_act:
        view = game.view(game.to_act[0])
        if view.player == me and view.offer is None:
            break
        game.act(view.player, PASS if view.player == me else bots[view.player](view))
    return game.view(me)


def _offers(end: View, since: int) -> list[View]:
    """The table at each of the rivals' discards, once they have said whether they are ready."""
    told, views = list(end.events), []
    for at in range(since, len(told)):
        if told[at].type == events.DISCARD and told[at].player != end.player:
            length = at + 1 + (told[at + 1].type in (events.READY, events.UNREADY))
            views.append(View(deal_of(end), History(end.rules.players, told[:length]), end.player))
    return views
