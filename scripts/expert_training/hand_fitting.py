"""Fits the hand network to the mean over every tile that could come, so luck is no part of it."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from scripts.expert_training.network import Floats, Network, bounded_exp
from scripts.expert_training.turns import FEATURE_SCALE, HANDS, OUTCOMES, WAITS, Turns
from spurv.bots.expert.judge import AS_GIVER, AS_LOSER, EARNINGS
from spurv.bots.expert.prospects import IMPOSSIBLE

Lessons = tuple[Floats, Floats]

SIZES = (106, 192, 96, 24)
_PARTS_AT_A_TIME = 30
_DECAY = 0.05
_FORTUNE_KEPT = 0.25
"""Of what `_steadied` takes for fortune, since a part of it is the network's own error."""
_GAPS, _LEVEL = 24.0, 8.0
"""How much it counts to have the gaps between a turn's hands right, and their level.

An error in the level is added again for each turn that is backed up.
"""
_CHANCES = 8.0
"""The same for the chances, which would otherwise make up for errors in the earnings."""
_KEPT_A_TURN = np.array([1, 0.995, 0.988], np.float32)
"""By empty seats. Small tables have many turns, and without it the forecasts are too hopeful."""
_OFFERED = 0.92
"""The flow overrates the kinds that a hand could claim, and another's claim may come first."""

# Among the inputs, the parts of `Opposition.situation`: how the hand stands, and under what rules.
_OF_THE_HAND, _OF_THE_RULES = [*range(-31, -19), -4], slice(-18, -9)
_EMPTY_SEATS = 13

# A spot's terms: its guesses, and then its moment's stakes.
_SCALES = slice(EARNINGS, AS_LOSER + 1)
_OWN_SCORE, _TAKEN, _SETTLED, _GIVERS_SCALE, _LIMIT = range(AS_LOSER + 1, AS_LOSER + 6)


def fit(
    network: Network, parts: Sequence[Turns], taught: Sequence[Lessons], rate: float, passes: int
) -> None:
    """Some parts at a time are valued afresh, so that what is learnt spreads back quickly."""
    order, pieces = network.chance.permutation(len(parts)), max(1, len(parts) // _PARTS_AT_A_TIME)
    for piece, some in enumerate(np.array_split(order, pieces)):
        own = _steadied(network, *_joined([lessons(network, parts[at]) for at in some]))
        joined = _joined([own, *((x[piece::pieces], y[piece::pieces]) for x, y in taught)])
        for _ in range(passes):
            network.fit(*joined, _slope, rate, _DECAY)


def _joined(some: Sequence[Lessons]) -> Lessons:
    inputs, aims = zip(*some, strict=True)
    return np.concatenate(inputs), np.concatenate(aims)


def lessons(network: Network, turns: Turns) -> Lessons:
    """By wait and hand: the inputs, and what the hand comes to, followed by its terms."""
    hands, moments = turns.spots.T
    features = turns.features[hands] * np.float32(1 / FEATURE_SCALE)
    safety, turn = turns.spot_inputs[:, :2], turns.spot_inputs[:, 2:]
    inputs = np.hstack([features, safety, turns.situations[moments], turn])
    terms = np.hstack([turns.guesses.astype(np.float32)[hands], turns.stakes[moments]])
    values = np.vstack([forecast(network.apply(inputs), terms), turns.known[::-1]])
    aims = _backed_up(turns, values, terms).swapaxes(1, 2)
    waits = turns.waits.swapaxes(1, 2)
    real = waits[:, :, 0] >= 0
    return inputs[waits[real]], np.concatenate([aims[real], terms[waits[real]]], axis=-1)


def _steadied(network: Network, inputs: Floats, aims: Floats) -> Lessons:
    """Takes out the rivals' fortune in the turn, which scales all of its hands alike.

    The part of that scale which a regression can foresee is no fortune, and stays.
    """
    came, terms = aims[..., :OUTCOMES], aims[..., OUTCOMES:]
    *_, hidden, outputs = network.activations(inputs.reshape(-1, inputs.shape[-1]))
    foreseen = forecast(outputs.reshape(len(inputs), HANDS, -1), terms)
    hoped = _hopes(foreseen, terms).mean(axis=1) + 1e-3
    scale = np.minimum(_hopes(came, terms).mean(axis=1) / hoped, 5) - 1
    # A ready rival, say, is another matter with two players, or where nobody calls.
    paired = inputs[:, 0, _OF_THE_HAND, None] * inputs[:, 0, None, _OF_THE_RULES]
    known = np.hstack([inputs[:, 0], paired.reshape(len(inputs), -1), hidden[::HANDS]])
    known = np.insert(known, 0, 1, axis=1)
    weighed = known.T * np.sqrt(hoped)
    slopes = np.linalg.solve(weighed @ known + 20 * np.eye(len(weighed)), weighed @ scale)
    foreseen[..., AS_LOSER] -= terms[..., _OWN_SCORE]  # which is kept, whatever the fortune
    came -= (1 - _FORTUNE_KEPT) * (scale - known @ slopes)[:, None, None] * foreseen
    return inputs, aims


def _hopes(outcomes: Floats, terms: Floats) -> Floats:
    """What a hand's wins bring, and spare."""
    wins, earned = outcomes[..., :EARNINGS].sum(-1), outcomes[..., EARNINGS:AS_LOSER].sum(-1)
    hopes: Floats = earned + wins * np.abs(terms[..., _TAKEN])
    return hopes


def _backed_up(turns: Turns, values: Floats, terms: Floats) -> Floats:
    """By turn, hand and wait: the mean of what follows, when each tile gets the best answer."""
    turn, hand, wait = turns.branches.T
    stakes = terms[turns.waits[turn, hand, 0]]
    passes = turns.waits[turn, hand, wait % WAITS]
    stakes[passes >= 0] = terms[passes[passes >= 0]]
    best, passing = _best_choices(turns, values, terms, stakes), values[passes]
    taken = (wait == WAITS) | (worth(best, stakes) > worth(passing, stakes))
    chances = np.where(wait == WAITS, turns.chances, _OFFERED * turns.chances) * taken
    weighed = np.hstack([best, np.ones((len(best), 1), np.float32)]) * chances[:, None]
    firsts = np.flatnonzero(np.diff((turn * HANDS + hand) * (WAITS + 1) + wait, prepend=-1))
    sums = np.zeros((len(turns.waits), HANDS, WAITS + 1, OUTCOMES + 1), np.float32)
    np.add.at(sums, (turn[firsts], hand[firsts], wait[firsts]), np.add.reduceat(weighed, firsts))

    following = sums[:, :, WAITS, :-1] + values[turns.endings]
    checked, foreseen, real = turns.checks.T
    stands_for = np.count_nonzero(sums[:, 0, WAITS, -1]) / max(1, len(checked))
    at_start = terms[turns.waits[checked, 0, 0]]
    left_out = stands_for * _hopes(best[real] - best[foreseen], at_start)
    share = left_out / (_hopes(following[checked, 0], at_start) + 1e-2)
    following[checked, :, :AS_LOSER] *= 1 + share.clip(-1, 1)[:, None, None]
    following[checked, :, AS_LOSER:] += (
        stands_for * (best[real] - best[foreseen])[:, None, AS_LOSER:]
    )
    aims = np.empty((len(following), HANDS, WAITS, OUTCOMES), np.float32)
    for at in reversed(range(WAITS)):
        aims[:, :, at] = following
        following = sums[:, :, at, :-1] + (1 - sums[:, :, at, -1:]) * following
    empty_seats = turns.situations[turns.spots[turns.waits[:, 0, 0], 1], _EMPTY_SEATS].astype(int)
    aims[:, :, 0, :AS_LOSER] *= _KEPT_A_TURN[empty_seats, None, None]
    return aims


def _best_choices(turns: Turns, values: Floats, terms: Floats, stakes: Floats) -> Floats:
    """By branch, the outcomes of its best choice, with the risk of its discard."""
    choices, risks, costs = turns.choices, turns.risks[:, 0], turns.risks[:, 1]
    as_loser = risks * np.append(terms[:, _OWN_SCORE], 0)[np.maximum(choices, -1)]
    own, wins = _own_and_wins(values, np.float32(0))
    kept = own[choices] + stakes[:, _TAKEN, None] * wins[choices]
    settled = (1 - risks) * values[choices, AS_LOSER] + as_loser
    worths = (1 - risks) * kept + stakes[:, _SETTLED, None] * settled - costs
    at = np.arange(len(choices)), worths.argmax(axis=1)
    best: Floats = (1 - risks[at])[:, None] * values[choices[at]]
    best[:, AS_LOSER] += as_loser[at]
    best[:, AS_GIVER] += costs[at]
    return best


def _own_and_wins(outcomes: Floats, settled: Floats | np.float32) -> tuple[Floats, Floats]:
    own = outcomes[..., EARNINGS:AS_LOSER].sum(-1) - outcomes[..., AS_GIVER]
    return own + settled * outcomes[..., AS_LOSER], outcomes[..., :EARNINGS].sum(-1)


def worth(outcomes: Floats, terms: Floats) -> Floats:
    """The expected net, as `Judge` adds it up."""
    own, wins = _own_and_wins(outcomes, terms[..., _SETTLED])
    net: Floats = own - (1 - wins) * terms[..., _TAKEN]
    return net


def forecast(outputs: Floats, terms: Floats) -> Floats:
    odds = bounded_exp(outputs[..., :EARNINGS] + terms[..., :EARNINGS])
    losing = 1 / (1 + odds.sum(axis=-1, keepdims=True))
    shares = np.concatenate([odds * losing, losing], axis=-1)
    corrections = bounded_exp(outputs[..., EARNINGS:OUTCOMES])
    sums = np.minimum(terms[..., _SCALES] * corrections[..., :-1], terms[..., _LIMIT, None])
    as_giver = terms[..., _GIVERS_SCALE, None] * corrections[..., -1:]
    return np.concatenate([shares[..., :-1], shares * sums, as_giver], axis=-1)


def _slope(outputs: Floats, aims: Floats) -> Floats:
    """Each outcome should be right in the mean, and above all the gaps in the expected net."""
    came, terms = aims[..., :OUTCOMES], aims[..., OUTCOMES:]
    foreseen = forecast(outputs, terms)
    slope = foreseen - came
    slope[..., :EARNINGS] *= _CHANCES * (terms[..., :EARNINGS] > IMPOSSIBLE)
    scales = np.concatenate([terms[..., _SCALES], terms[..., _GIVERS_SCALE, None]], axis=-1)
    slope[..., EARNINGS:] *= (scales > 0) / np.sqrt(scales + 0.3)

    net = worth(foreseen, terms)
    missed = net - worth(came, terms)
    level = missed.mean(axis=1, keepdims=True)
    at_stake = 0.5 + foreseen[..., EARNINGS:AS_LOSER].sum(-1).mean(axis=1, keepdims=True)
    pull = (np.clip(_GAPS * (missed - level) + _LEVEL * level, -20, 20) / at_stake)[..., None]
    # An aim that an output can never reach would push it without end, and upset the others.
    slope *= np.abs(foreseen) / (np.abs(foreseen) + 2e-3)
    whole: Floats = np.clip(slope, -5, 5) + pull * _net_slope(foreseen, terms, net)
    at_limit = terms[..., _SCALES] * bounded_exp(outputs[..., _SCALES]) > terms[..., _LIMIT, None]
    whole[..., _SCALES] *= ~at_limit | (whole[..., _SCALES] > 0)
    return whole


def _net_slope(foreseen: Floats, terms: Floats, net: Floats) -> Floats:
    """How the expected net moves with each output."""
    slope = foreseen.copy()
    from_the_ending = (net + foreseen[..., AS_GIVER])[..., None]
    slope[..., :EARNINGS] = (
        foreseen[..., EARNINGS:AS_LOSER] - foreseen[..., :EARNINGS] * from_the_ending
    )
    slope[..., AS_LOSER] *= terms[..., _SETTLED]
    slope[..., AS_GIVER] *= -1
    return slope
