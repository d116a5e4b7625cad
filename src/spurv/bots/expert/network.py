"""The learned part: six small networks. `scripts/train_expert.py` makes their file."""

from __future__ import annotations

import os
import struct
from functools import lru_cache
from math import exp, log
from typing import Final, final

import spurv.bots.expert

LANES: Final = 8
"""A layer's outputs are summed this many at a time, which compiled code does in registers."""


@final
class _Lanes:
    """The weights from one input to eight outputs."""

    __slots__ = ("a", "b", "c", "d", "e", "f", "g", "h")

    def __init__(self, weights: list[float]) -> None:
        self.a, self.b, self.c, self.d = weights[0], weights[1], weights[2], weights[3]
        self.e, self.f, self.g, self.h = weights[4], weights[5], weights[6], weights[7]


@final
class Layer:
    """`weights` has a row for each input, and then a row of biases."""

    def __init__(self, outputs: int, weights: list[float]) -> None:
        rows = range(0, len(weights), outputs)
        self._blocks: Final = [
            [_Lanes(weights[row + lane : row + lane + LANES]) for row in rows]
            for lane in range(0, outputs, LANES)
        ]

    def apply(self, inputs: list[float]) -> list[float]:
        outputs: list[float] = []
        live = [at for at, x in enumerate(inputs) if x != 0.0]
        for block in self._blocks:
            w = block[len(inputs)]
            a, b, c, d, e, f, g, h = w.a, w.b, w.c, w.d, w.e, w.f, w.g, w.h
            for at in live:
                x, w = inputs[at], block[at]
                a, b, c, d = a + x * w.a, b + x * w.b, c + x * w.c, d + x * w.d
                e, f, g, h = e + x * w.e, f + x * w.f, g + x * w.g, h + x * w.h
            outputs.extend([a, b, c, d, e, f, g, h])
        return outputs


@final
class Network:
    def __init__(self, layers: list[Layer]) -> None:
        self._hidden: Final = layers[:-1]
        self._last: Final = layers[-1]

    def apply(self, inputs: list[float]) -> list[float]:
        for layer in self._hidden:
            inputs = [x if x > 0.0 else 0.0 for x in layer.apply(inputs)]
        return self._last.apply(inputs)


@final
class Model:
    """Read from each network's number of layers, and each layer's shape and 16-bit weights."""

    def __init__(self, data: bytes, slow_rivals: bool = False) -> None:
        self._data: Final = data
        self.slow_rivals: Final = slow_rivals
        """Whether it expects rivals as slow as xmj's robots, or as quick as `steady`."""
        networks, at = [], 0
        while at < len(data):
            layers, depth = [], data[at]
            at += 1
            for _ in range(depth):
                rows, outputs = data[at], data[at + 1]
                weights = struct.unpack_from(f"<{rows * outputs}e", data, at + 2)
                layers.append(Layer(outputs, list(weights)))
                at += 2 + 2 * rows * outputs
            networks.append(Network(layers))
        self.hand: Final = networks[0]
        """What 13 tiles will come to."""
        self.danger: Final = networks[1]
        """Whether a tile wins for a rival, and with how much."""
        self.claims: Final = networks[2]
        """Whether a rival claims a tile for a pung, or for a chow."""
        self.threat: Final = networks[3]
        """What the others will take, if one does not win."""
        self.flow: Final = networks[4]
        """How readily a kind comes from the wall, and from the rivals."""
        self.level: Final = networks[5]
        """What the situation adds to the log odds of any win, by how real hands ended."""

    def __reduce__(self) -> tuple[object, ...]:
        return Model, (self._data, self.slow_rivals)


def weights_path() -> str:
    return os.path.join(spurv.bots.expert.__path__[0], "weights.bin")


@lru_cache(maxsize=1)
def shipped_model() -> Model:
    with open(weights_path(), "rb") as file:
        return Model(file.read())


def in_units(points: float, unit: float) -> float:
    """A sum as a network's input, held to the range that training saw."""
    return log(min(64.0, 0.1 + points / unit)) / 2


def flag(holds: bool) -> float:
    return 1.0 if holds else 0.0


def chance_of(log_odds: float) -> float:
    return 1 / (1 + exp(-max(-40.0, log_odds)))
