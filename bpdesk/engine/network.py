"""A network's shape, and a stack of networks of one shape."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from bpdesk.engine.activations import ACTIVATIONS
from bpdesk.engine.calls import run
from bpdesk.engine.propagation import Propagation
from bpdesk.engine.threads import computing

# Signals of one block of rows: few enough to stay in the processor's cache, with rows enough for fast products.
BLOCK_VALUES = 49_152
_FEWEST_BLOCK_ROWS = 256

# Writes a network's inputs, its first argument, from as many rows of a table.
Encode = Callable[[np.ndarray, np.ndarray], object]


def even_block(rows: int, most: int) -> int:
    """A size that cuts the rows into even blocks of up to about `most`, rounded up to whole cache lines."""
    blocks = math.ceil(rows / most)
    return min(rows, math.ceil(rows / (8 * blocks)) * 8)


@dataclass(frozen=True)
class Architecture:
    """Layer sizes from inputs to outputs, and an activation for each layer but the inputs."""

    sizes: tuple[int, ...]
    activations: tuple[str, ...]

    def __post_init__(self) -> None:
        if (
            not self.activations
            or len(self.sizes) != len(self.activations) + 1
            or min(self.sizes) < 0
            or not set(self.activations) <= ACTIVATIONS.keys()
            or "softmax" in self.activations[:-1]
        ):
            raise ValueError(f"No network has the layers {self.sizes} and the activations {self.activations}")

    @property
    def weight_count(self) -> int:
        return sum((fan_in + 1) * fan_out for fan_in, fan_out in pairwise(self.sizes))

    def layers(self, weights: np.ndarray) -> list[np.ndarray]:
        """Views of a (networks, weight_count) array: per layer (networks, fan_in + 1, fan_out), the bias last."""
        views, start = [], 0
        for fan_in, fan_out in pairwise(self.sizes):
            end = start + (fan_in + 1) * fan_out
            views.append(weights[:, start:end].reshape(len(weights), fan_in + 1, fan_out))
            start = end
        return views

    def connections(self, like: np.ndarray) -> np.ndarray:
        """1 for each weight between neurons and 0 for each bias, in the shape and type of a stack's weights."""
        marks = np.ones_like(like)
        for layer in self.layers(marks):
            layer[:, -1] = 0
        return marks

    def block_rows(self, networks: int) -> int:
        """How many rows to pass through a stack at a time."""
        return max(_FEWEST_BLOCK_ROWS, BLOCK_VALUES // (networks * sum(self.sizes)))

    def stack_size(self, rows: int) -> int:
        """How many networks gain from sharing a pass over so many rows."""
        return max(1, BLOCK_VALUES // (min(rows, _FEWEST_BLOCK_ROWS) * sum(self.sizes) + self.weight_count))


@dataclass(frozen=True, eq=False)
class Stack:
    """Networks of one shape: `weights` is (networks, weight_count), `steepness` is (networks,)."""

    architecture: Architecture
    weights: np.ndarray
    steepness: np.ndarray

    @property
    def networks(self) -> int:
        return len(self.weights)

    def layers(self) -> list[np.ndarray]:
        """Per layer a view (networks, fan_in + 1, fan_out), whose last row is the bias."""
        return self.architecture.layers(self.weights)

    def select(self, indices: Sequence[int] | np.ndarray) -> Stack:
        chosen = np.asarray(indices)
        return Stack(self.architecture, self.weights[chosen], self.steepness[chosen])

    def scaling_inputs(self, offsets: np.ndarray, scales: np.ndarray) -> Stack:
        """Networks that give for x what these give for (x - offsets) · scales."""
        stack = Stack(self.architecture, np.array(self.weights, float, order="C"), self.steepness)
        first = stack.layers()[0]
        first[:, :-1] *= scales[:, None]
        first[:, -1] -= offsets @ first[:, :-1]
        return stack

    def predict(self, inputs: np.ndarray, encode: Encode = np.copyto) -> np.ndarray:
        """Every network's outputs, (networks, rows, outputs). Rows are encoded as they pass, while in the cache."""
        result = np.empty((self.networks, len(inputs), self.architecture.sizes[-1]))
        with computing():
            for networks, rows, outputs in self._blocks(inputs, encode):
                result[networks, rows] = outputs[-1].transpose(1, 2, 0)
        return result

    def predict_mean(self, inputs: np.ndarray, encode: Encode = np.copyto) -> np.ndarray:
        """The networks' mean output, (rows, outputs)."""
        if self.networks == 1:
            return self.predict(inputs, encode)[0]
        result = np.zeros((len(inputs), self.architecture.sizes[-1]))
        with computing():
            for _, rows, outputs in self._blocks(inputs, encode):
                result[rows] += outputs[-1].sum(axis=1).T
        result /= self.networks
        return result

    def signals(self, one_row: np.ndarray, network: int = 0) -> list[np.ndarray]:
        """Each layer's outputs for one row, the input first."""
        row = np.array(one_row, float).reshape(1, -1)
        with computing():
            _, _, outputs = next(self.select([network])._blocks(row, np.copyto))
        return [row[0], *(output[:, 0, 0] for output in outputs)]

    def _blocks(self, inputs: np.ndarray, encode: Encode) -> Iterator[tuple[slice, slice, list[np.ndarray]]]:
        """Every layer's outputs for some of the networks on some of the rows, in buffers that are used again."""
        if not len(inputs):
            return
        architecture = self.architecture
        turns = math.ceil(self.networks / architecture.stack_size(len(inputs)))
        together = math.ceil(self.networks / turns)
        weights = np.array(self.weights[:together], float, order="C")
        steepness = self.steepness[:together].copy()
        # With no deltas to hold, twice the rows fit in the cache.
        size = even_block(len(inputs), 2 * architecture.block_rows(together))
        divisors = steepness if (self.steepness != 1).any() else None
        passes = Propagation(architecture.layers(weights), architecture.activations, divisors, size, shared_inputs=True)
        forward = passes.forward()
        for start in range(0, len(inputs), size):
            rows = slice(start, start + size)
            block = inputs[rows]
            encode(passes.inputs[0, : len(block), :-1], block)
            for first in range(0, self.networks, together):
                count = min(together, self.networks - first)
                networks = slice(first, first + count)
                if turns > 1:
                    weights[:count], steepness[:count] = self.weights[networks], self.steepness[networks]
                run(forward)
                yield networks, rows, [output[:, :count, : len(block)] for output in passes.outputs]
