"""A perceptron that can be trained, and written as `Model` reads it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Slope = Callable[[Floats, Floats], Floats]
"""A loss's gradient for each row, from the outputs and the rows' aims."""

_BATCH = 1024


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
        return self.activations(inputs)[-1]

    def activations(self, inputs: Floats) -> list[Floats]:
        return _activations(self.averaged, inputs)

    def fit(self, inputs: Floats, aims: Floats, slope: Slope, rate: float, decay: float) -> None:
        """One pass, in a random order. Rows that the loss compares lie along a middle axis."""
        order = self.chance.permutation(len(inputs))
        batch = _BATCH * inputs.shape[-1] // inputs[0].size
        for start in range(0, len(order), batch):
            rows = order[start : start + batch]
            values = _activations(self.layers, inputs[rows].reshape(-1, inputs.shape[-1]))
            wanted = slope(values[-1].reshape(len(rows), *inputs.shape[1:-1], -1), aims[rows])
            error = np.zeros_like(values[-1])
            error[:, : wanted.shape[-1]] = wanted.reshape(len(error), -1) / _BATCH
            self.steps += 1
            for at in reversed(range(len(self.layers))):
                gradient = np.vstack([values[at].T @ error, error.sum(axis=0)])
                if at:
                    error = error @ self.layers[at][:-1].T
                    error *= values[at] > 0
                self._step(at, gradient, rate, decay)

    def _step(self, at: int, gradient: Floats, rate: float, decay: float) -> None:
        layer, mean, square = self.layers[at], self.means[at], self.squares[at]
        mean += 0.1 * (gradient - mean)
        square += 0.002 * (gradient * gradient - square)
        spread = np.sqrt(square / (1 - 0.998**self.steps)) + 1e-8
        layer -= rate * (mean / spread + decay * layer)
        self.averaged[at] += max(0.005, 1 / (1 + self.steps / 10)) * (layer - self.averaged[at])
        if self.steps % 50 == 0:  # numbers that dwindle to denormals are very slow
            mean[abs(mean) < 1e-20] = 0
            square += 1e-25

    def to_bytes(self) -> bytes:
        layers = [bytes(layer.shape) + layer.astype("<f2").tobytes() for layer in self.averaged]
        return bytes([len(layers)]) + b"".join(layers)


def _activations(layers: list[Floats], inputs: Floats) -> list[Floats]:
    values: list[Floats] = [inputs.astype(np.float32, copy=False)]
    for layer in layers:
        summed = values[-1] @ layer[:-1]
        summed += layer[-1]
        values.append(summed if layer is layers[-1] else np.maximum(summed, 0, out=summed))
    return values


def bounded_exp(logarithms: Floats) -> Floats:
    powers: Floats = np.exp(np.clip(logarithms, -30, 12))
    return powers
