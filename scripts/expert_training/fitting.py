"""Fits the networks to experience."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from scripts.expert_training.selfplay import ENDED, OUTCOMES, UNPLAYED, Experience, Floats
from spurv.bots.expert.judge import EARNINGS
from spurv.bots.expert.plans import IMPOSSIBLE

_BATCH = 512
_TRUST = 0.2
"""The lambda of temporal differences: how far what really followed outweighs the next forecast."""
_DECAY = 50_000
"""Weights decay by this over the number of rows: the fewer rows, the smoother the fit."""
_HAND = (92, 64, 32, 16)
_WIDE_HAND = (92, 128, 48, 16)
_PANEL = 3
_FRESH_RATES = (3e-3, 2e-3, 2e-3, 1e-3, 1e-3, 5e-4, 2e-4, 1e-4)
_RIVAL = (33, 16, 8)
_THREAT = (21, 16, 8)
_FLOW = (27, 16, 8)


class Network:
    """A perceptron with rectified layers, trained by Adam. A layer's last row is its biases."""

    def __init__(self, sizes: Sequence[int], chance: np.random.Generator) -> None:
        self.chance = chance
        self.layers = [
            (chance.standard_normal((inputs + 1, outputs)) / inputs**0.5).astype(np.float32)
            for inputs, outputs in pairwise(sizes)
        ]
        self.layers[-1][:] = 0
        self.averaged = [layer.copy() for layer in self.layers]
        """The running mean of the layers, which is steadier, and is what plays."""
        self.means = [np.zeros_like(layer) for layer in self.layers]
        self.squares = [np.zeros_like(layer) for layer in self.layers]
        self.steps = 0

    def apply(self, inputs: Floats) -> Floats:
        return _activations(self.averaged, inputs)[-1]

    def fit(
        self, inputs: Floats, aims: Floats, slope: Callable[[Floats, Floats], Floats], rate: float
    ) -> None:
        """One pass. `slope` gives the loss's gradient, from the outputs and their rows' aims."""
        order = self.chance.permutation(len(inputs))
        for start in range(0, len(order), _BATCH):
            rows = order[start : start + _BATCH]
            values = _activations(self.layers, inputs[rows])
            wanted = slope(values[-1], aims[rows])
            error = np.zeros_like(values[-1])
            error[:, : wanted.shape[1]] = wanted / _BATCH
            self.steps += 1
            for at in reversed(range(len(self.layers))):
                gradient = np.vstack([values[at].T @ error, error.sum(axis=0)])
                if at:
                    error = (error @ self.layers[at][:-1].T) * (values[at] > 0)
                self._step(at, gradient, rate, min(0.5, _DECAY / len(inputs)))

    def _step(self, at: int, gradient: Floats, rate: float, decay: float) -> None:
        layer, mean, square = self.layers[at], self.means[at], self.squares[at]
        mean += 0.1 * (gradient - mean)
        square += 0.002 * (gradient * gradient - square)
        spread = np.sqrt(square / (1 - 0.998**self.steps)) + 1e-8
        layer -= rate * (mean / spread + decay * layer)
        self.averaged[at] += max(0.003, 1 / (1 + self.steps / 10)) * (layer - self.averaged[at])
        if self.steps % 50 == 0:  # numbers that dwindle to denormals are very slow
            mean[abs(mean) < 1e-20] = 0
            square += 1e-25

    def to_bytes(self) -> bytes:
        layers = [bytes(layer.shape) + layer.astype("<f2").tobytes() for layer in self.averaged]
        return bytes([len(layers)]) + b"".join(layers)


def _activations(layers: list[Floats], inputs: Floats) -> list[Floats]:
    values: list[Floats] = [inputs.astype(np.float32, copy=False)]
    for layer in layers:
        summed = values[-1] @ layer[:-1] + layer[-1]
        values.append(summed if layer is layers[-1] else np.maximum(summed, 0))
    return values


class Learner:
    def __init__(self, chance: np.random.Generator) -> None:
        self.hand = Network(_HAND, chance)
        self.danger = Network(_RIVAL, chance)
        self.claims = Network(_RIVAL, chance)
        self.threat = Network(_THREAT, chance)
        self.flow = Network(_FLOW, chance)
        for layers in self.danger.layers, self.danger.averaged:
            layers[-1][-1, 0] = -4
        for layers in self.claims.layers, self.claims.averaged:
            layers[-1][-1, :2] = -3

    def weights(self) -> bytes:
        networks = self.hand, self.danger, self.claims, self.threat, self.flow
        return b"".join(network.to_bytes() for network in networks)

    def fit(self, kept: Sequence[Experience], rate: float) -> None:
        inputs = _played_inputs(kept)
        for _ in range(max(2, min(8, 3_000_000 // len(inputs)))):
            aims = np.concatenate([self._aims(part) for part in kept])
            self.hand.fit(inputs, aims, _hand_slope, rate)
        dangers = np.concatenate([part.dangers for part in kept if len(part.dangers)])
        self.danger.fit(dangers[:, :-2], dangers[:, -2:], _danger_slope, 2 * rate)
        claims = np.concatenate([part.claims for part in kept if len(part.claims)])
        self.claims.fit(claims[:, :-4], claims[:, -4:], _claims_slope, 2 * rate)
        threats = np.concatenate([part.threats for part in kept if len(part.threats)])
        self.threat.fit(threats[:, : _THREAT[0]], threats[:, _THREAT[0] :], _threat_slope, 2 * rate)
        flows = np.concatenate([part.flows for part in kept if len(part.flows)])
        self.flow.fit(flows[:, :-4], flows[:, -4:], _flow_slope, 2 * rate)

    def agree(self, kept: Sequence[Experience]) -> None:
        """Networks fitted to the same rows differ by chance, so a wider one learns their mean."""
        inputs = _played_inputs(kept)
        aims = np.concatenate([self._aims(part) for part in kept])
        panel = [self.hand, *[self._fresh(inputs, aims) for _ in range(_PANEL)]]
        for start in range(0, len(inputs), 100 * _BATCH):
            rows = slice(start, start + 100 * _BATCH)
            views = [_forecast(each.apply(inputs[rows]), aims[rows, OUTCOMES:]) for each in panel]
            aims[rows, :OUTCOMES] = np.mean(views, axis=0)
        self.hand = self._fresh(inputs, aims)

    def _fresh(self, inputs: Floats, aims: Floats) -> Network:
        network = Network(_WIDE_HAND, self.hand.chance)
        for rate in _FRESH_RATES:
            network.fit(inputs, aims, _hand_slope, rate)
        return network

    def _aims(self, part: Experience) -> Floats:
        """For each row that was played on from: what came of it, and then its guesses."""
        foreseen = _forecast(self.hand.apply(part.inputs), part.guesses)
        aims = np.where((part.following == ENDED)[:, None], part.outcomes, foreseen)
        risk, as_loser = part.risks[:, :1], part.risks[:, 1]
        known = part.following < 0
        while not known.all():  # backwards from each hand's end
            rows = np.flatnonzero(~known & known[np.maximum(part.following, 0)])
            after = part.following[rows]
            aims[rows] = (1 - risk[after]) * (_TRUST * aims[after] + (1 - _TRUST) * foreseen[after])
            aims[rows, -1] += risk[after, 0] * as_loser[after]
            known[rows] = True
        return np.hstack([aims, part.guesses]).compress(part.following != UNPLAYED, axis=0)


def _played_inputs(kept: Sequence[Experience]) -> Floats:
    return np.concatenate([part.inputs[part.following != UNPLAYED] for part in kept])


def _exp(logarithms: Floats) -> Floats:
    powers: Floats = np.exp(np.clip(logarithms, -30, 12))
    return powers


def _chance(log_odds: Floats) -> Floats:
    chances: Floats = 1 / (1 + _exp(-log_odds))
    return chances


def _chances(outputs: Floats, guesses: Floats) -> Floats:
    odds = _exp(outputs[:, :EARNINGS] + guesses[:, :EARNINGS])
    chances: Floats = odds / (1 + odds.sum(axis=1, keepdims=True))
    return chances


def _sums(outputs: Floats, guesses: Floats, chances: Floats) -> Floats:
    """What each plan earns and the loser's score, each times its chance."""
    corrections = _exp(np.insert(outputs[:, EARNINGS:], EARNINGS - 1, 0, axis=1))
    shares = np.hstack([chances, 1 - chances.sum(axis=1, keepdims=True)])
    sums: Floats = shares * guesses[:, EARNINGS:] * corrections
    return sums


def _forecast(outputs: Floats, guesses: Floats) -> Floats:
    chances = _chances(outputs, guesses)
    return np.hstack([chances, _sums(outputs, guesses, chances)])


def _hand_slope(outputs: Floats, aims: Floats) -> Floats:
    """Cross-entropy for the chances and Poisson loss for the sums: both are least at the mean."""
    came, guesses = aims[:, :EARNINGS], aims[:, OUTCOMES:]
    chances, scales = _chances(outputs, guesses), guesses[:, EARNINGS:]
    missed = (chances - came) * (guesses[:, :EARNINGS] > IMPOSSIBLE)
    # A miss counts for more in a plan that pays more. The weights are of the inputs alone.
    weighed = missed * np.sqrt(1 + np.minimum(scales[:, :-1], 30) / 2)
    odds = weighed - chances * (weighed - missed).sum(axis=1, keepdims=True)
    sums = (_sums(outputs, guesses, came) - aims[:, EARNINGS:OUTCOMES]) * (scales > 0)
    sums = np.clip(sums / np.sqrt(scales + 0.3), -5, 5)
    return np.hstack([odds, np.delete(sums, EARNINGS - 1, axis=1)])


def _danger_slope(outputs: Floats, aims: Floats) -> Floats:
    wins, factor = aims[:, 0], np.minimum(aims[:, 1], 30)
    return np.stack([_chance(outputs[:, 0]) - wins, 0.2 * wins * (_exp(outputs[:, 1]) - factor)], 1)


def _claims_slope(outputs: Floats, aims: Floats) -> Floats:
    possible, wanted = aims[:, :2], aims[:, 2:]
    return possible * (_chance(outputs[:, :2]) - wanted)


def _flow_slope(outputs: Floats, aims: Floats) -> Floats:
    even, came = aims[:, :2], aims[:, 2:]
    return even * _exp(outputs[:, :2]) - came


def _threat_slope(outputs: Floats, aims: Floats) -> Floats:
    """The outputs are a constant, and a slope for each part of the feeding."""
    parts = np.insert(aims[:, :-1], 0, 1, axis=1)
    foreseen = _exp((outputs[:, : parts.shape[1]] * parts).sum(axis=1, keepdims=True))
    slope: Floats = parts * (foreseen - np.minimum(aims[:, -1:], 50))
    return slope
