"""Fits the four networks that read the rivals."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from scripts.expert_training.network import Floats, Network, Slope, bounded_exp
from scripts.expert_training.watching import Sightings

_RATES = (6e-3, 4e-3, 2e-3, 7e-4)


class RivalNetworks:
    def __init__(self, chance: np.random.Generator) -> None:
        self.danger = Network((37, 32, 8), chance)
        self.claims = Network((37, 24, 8), chance)
        self.threat = Network((27, 32, 8), chance)
        self.flow = Network((31, 24, 8), chance)
        for layers in self.danger.layers, self.danger.averaged:
            layers[-1][-1, 0] = -4
        for layers in self.claims.layers, self.claims.averaged:
            layers[-1][-1, :2] = -3

    def to_bytes(self) -> bytes:
        return b"".join(n.to_bytes() for n in (self.danger, self.claims, self.threat, self.flow))

    def fit_tiles(self, seen: Sequence[Sightings]) -> None:
        _fit(self.danger, [part.dangers for part in seen], _danger_slope, 0.02)
        _fit(self.claims, [part.claims for part in seen], _claims_slope, 0.02)
        _fit(self.flow, [part.flows for part in seen], _flow_slope, 0.02)

    def fit_threat(self, seen: Sequence[Sightings]) -> None:
        """Its inputs come from the network for claims, so that one is fitted first."""
        _fit(self.threat, [part.threats for part in seen], _threat_slope, 0.15)


def _fit(network: Network, parts: list[Floats], slope: Slope, decay: float) -> None:
    rows, inputs = np.concatenate([p for p in parts if len(p)]), len(network.layers[0]) - 1
    for rate in _RATES:
        network.fit(rows[:, :inputs], rows[:, inputs:], slope, rate, decay)


def _chance(log_odds: Floats) -> Floats:
    chances: Floats = 1 / (1 + bounded_exp(-log_odds))
    return chances


def _danger_slope(outputs: Floats, aims: Floats) -> Floats:
    wins, factor = aims[:, 0], np.minimum(aims[:, 1], 30)
    of_score = 0.2 * wins * (bounded_exp(outputs[:, 1]) - factor)
    return np.stack([_chance(outputs[:, 0]) - wins, of_score], 1)


def _claims_slope(outputs: Floats, aims: Floats) -> Floats:
    possible, wanted = aims[:, :2], aims[:, 2:]
    return possible * (_chance(outputs[:, :2]) - wanted)


def _flow_slope(outputs: Floats, aims: Floats) -> Floats:
    even, came = aims[:, :3], aims[:, 3:]
    return even * bounded_exp(outputs[:, :3]) - came


def _threat_slope(outputs: Floats, aims: Floats) -> Floats:
    """The outputs are a constant, and a slope for each part of the feeding."""
    parts = np.insert(aims[:, :-1], 0, 1, axis=1)
    foreseen = bounded_exp((outputs[:, : parts.shape[1]] * parts).sum(axis=1, keepdims=True))
    slope: Floats = parts * (foreseen - np.minimum(aims[:, -1:], 50))
    return slope
