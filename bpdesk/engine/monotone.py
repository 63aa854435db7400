"""Networks that are monotone in some inputs by construction: the signs of their weights allow nothing else.

Every activation rises. So a neuron rises with an input if each of its sources that depends on the input either rises
and has a weight of at least 0, or falls and has a weight of at most 0. Each hidden neuron is
given its directions beforehand, and the bounds of every weight follow from those of the two neurons that it joins.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import partial

import numpy as np

from bpdesk.engine.activations import ACTIVATIONS
from bpdesk.engine.calls import Call, run
from bpdesk.engine.network import Architecture

# Neurons that are blind to the inputs with a sign have free weights, and learn the rest as easily as ever. They are
# this share of a layer, times the share of the inputs that they can see.
_MOST_BLIND = 0.5


class Sign(IntEnum):
    """What an output may do as an input grows. An array of signs is (inputs, outputs)."""

    FREE = 0
    RISING = 1
    FALLING = -1
    UNUSED = 2


@dataclass(frozen=True, eq=False)
class WeightBounds:
    """The least and the greatest value of each weight, in the weights' shape. Each is 0 or infinite."""

    low: np.ndarray
    high: np.ndarray

    @classmethod
    def stacked(cls, bounds: Sequence[WeightBounds], dtype: type) -> WeightBounds:
        return cls(np.array([each.low for each in bounds], dtype), np.array([each.high for each in bounds], dtype))

    def projection(self, weights: np.ndarray) -> list[Call]:
        """Calls that move each weight that has passed its bound back onto it."""
        return [
            partial(np.maximum, weights, self.low, out=weights),
            partial(np.minimum, weights, self.high, out=weights),
        ]

    def project(self, weights: np.ndarray) -> None:
        run(self.projection(weights))

    def reflected(self, weights: np.ndarray) -> np.ndarray:
        """Starting weights with the wrong signs turned round. Projected, half of them would start at 0."""
        outside = (weights < self.low) | (weights > self.high)
        return np.clip(np.where(outside, -weights, weights), self.low, self.high)

    def active(self, weights: np.ndarray, gradient: np.ndarray) -> np.ndarray:
        """The active set: the weights that lie on a bound, and that descent would take past it."""
        return ((weights <= self.low) & (gradient >= 0)) | ((weights >= self.high) & (gradient <= 0))

    def touched(self, weights: np.ndarray) -> np.ndarray:
        return (weights <= self.low) | (weights >= self.high)


def weight_bounds(architecture: Architecture, signs: np.ndarray | None) -> WeightBounds | None:
    """Bounds on one network's flat weights, within which its outputs have these signs. None if nothing is required."""
    if signs is None or not signs.any():
        return None
    declared = np.flatnonzero(signs.any(axis=1))
    outputs = _freedoms(signs[declared].T)
    hidden = architecture.sizes[1:-1]
    kinds = _kinds(outputs, min(hidden, default=0))
    share = _MOST_BLIND * (1 - len(declared) / len(signs))
    # Both neurons of a pair reach its output, so they are of one kind.
    copies = [2 if ACTIVATIONS[name].paired else 1 for name in architecture.activations[:-1]]
    neurons = [np.tile(_layer_of(kinds, size // n, share), (n, 1, 1)) for size, n in zip(hidden, copies, strict=True)]
    neurons.append(outputs)
    # One line says which weights may be positive, and the other which may be negative.
    allowed = np.ones((2, architecture.weight_count), bool)
    first, *later = architecture.layers(allowed)
    first[:, declared] = neurons[0].transpose(1, 2, 0)
    for layer, sources, sinks in zip(later, neurons, neurons[1:], strict=False):
        layer[0, :-1] = _fits(sources, sinks)
        layer[1, :-1] = _fits(sources[:, ::-1], sinks)
    return WeightBounds(np.where(allowed[1], -np.inf, 0.0), np.where(allowed[0], np.inf, 0.0))


def _freedoms(signs: np.ndarray) -> np.ndarray:
    """(neurons, 2, inputs): whether each neuron may rise with each input, and whether it may fall.

    Reversing the middle axis gives the freedoms of a neuron's negative.
    """
    return np.stack([(signs == Sign.FREE) | (signs == sign) for sign in (Sign.RISING, Sign.FALLING)], axis=1)


def _fits(sources: np.ndarray, sinks: np.ndarray) -> np.ndarray:
    """(sources, sinks): whether the source can do nothing that the sink may not."""
    return ~(sources.reshape(len(sources), -1) @ ~sinks.reshape(len(sinks), -1).T)


def _kinds(outputs: np.ndarray, most: int) -> np.ndarray:
    """The outputs' distinct freedoms, opposites counting as one. Of more than `most`, one kind that suits all."""
    upright = [each if each[0].tobytes() >= each[1].tobytes() else each[::-1] for each in outputs]
    kinds = np.unique(upright, axis=0)
    return kinds if len(kinds) <= most else np.logical_and.reduce(kinds, keepdims=True)


def _layer_of(kinds: np.ndarray, size: int, blind_share: float) -> np.ndarray:
    """The freedoms of a hidden layer: the kinds and their opposites in turn, and last those that are blind.

    With ReLU the kinds alone would give only convex functions; the opposites, with negative weights, add concave ones.
    """
    turns = np.concatenate([kinds, kinds[:, ::-1]])
    layer = turns[np.arange(size) % len(turns)]
    layer[max(size - int(size * blind_share), len(turns)) :] = False
    return layer
