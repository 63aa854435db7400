"""The Jacobian J of the residuals e; and JᵀJ and Jᵀe, summed over blocks of rows to bound the memory."""

from __future__ import annotations

import math
from collections.abc import Generator
from functools import partial

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from bpdesk.engine.calls import UNPACKED_PRODUCT, Call, aligned, run
from bpdesk.engine.cholesky import add_gram, zeros
from bpdesk.engine.network import Architecture, even_block
from bpdesk.engine.objective import Batch, Objective

# The entries of J in one block: few enough to stay in the processor's cache.
_BLOCK_VALUES = 81_920
_FEWEST_BLOCK_RESIDUALS = 256
_MOST_PAIRED_WEIGHTS = 1500
# What pairing costs, counted in the multiplications of a matrix product: for each pair in a row, and for each block.
_PAIR_COST = 8
_BLOCK_COST = 400_000
_FEWEST_STRIP_ROWS = 32
_FLOAT = np.dtype(float)

# Work that ends in JᵀJ, of which the lower triangle counts, and Jᵀe. The next sum may write over them.
Summing = Generator[None, None, tuple[np.ndarray, np.ndarray]]


def curvature_of(objective: Objective) -> Curvature:
    """Whichever way of summing takes less work on this network."""
    architecture = objective.stack.architecture
    outputs, weights = architecture.sizes[-1], architecture.weight_count
    inputs, neurons = _first_layer(architecture)
    input_pairs, delta_pairs = _pair_count(inputs), _pair_count(neurons)
    # Multiplications for each row.
    plain = outputs * weights**2 / 2
    paired = input_pairs * delta_pairs + _PAIR_COST * (input_pairs + outputs * delta_pairs)
    paired += outputs * (weights - inputs * neurons) * weights
    pays = paired + _BLOCK_COST / _block_rows(architecture, objective.table.longest) < plain
    return PairedCurvature(objective) if pays and weights <= _MOST_PAIRED_WEIGHTS else Curvature(objective)


class JacobianBlock:
    """The derivative of each residual by each weight, for a fixed number of rows.

    Every row passes through the network once for each output, so the ordinary backward pass gives all the derivatives.
    `transposed` is (weights, outputs x rows), and its product with the residuals is the objective's gradient.
    """

    def __init__(self, objective: Objective, rows: int) -> None:
        architecture = objective.stack.architecture
        self._outputs = architecture.sizes[-1]
        self._batch = Batch(objective, rows * self._outputs)
        self._offsets = np.tile(np.arange(rows), (1, self._outputs))
        self._start = -1
        self.transposed = aligned((architecture.weight_count, rows * self._outputs), objective.gradient.dtype)
        passes = self._batch.passes
        self.inputs = aligned(passes.layer_inputs[0].shape[1:], self.transposed.dtype)
        self.first_deltas = passes.deltas[0][:, 0]
        self._residuals = np.empty(rows * self._outputs, self.transposed.dtype)
        least_squares = objective.loss_function.least_squares(
            self._batch.buffers, self._residuals.reshape(self._outputs, rows)
        )
        self._calls: list[Call] = [*self._batch.forward, *least_squares, *self._batch.backward]
        first = 0
        layer_inputs = [self.inputs, *(inputs[0] for inputs in passes.layer_inputs[1:])]
        for inputs, delta in zip(layer_inputs, passes.deltas, strict=True):
            last = first + len(inputs) * len(delta)
            part = self.transposed[first:last].reshape(len(inputs), len(delta), -1)
            self._calls.append(partial(np.multiply, inputs[:, None], delta[:, 0], part))
            first = last

    def compute(self, start: int) -> np.ndarray:
        """Fill `transposed` for the rows from `start` on, and return their residuals."""
        if start != self._start:
            self._batch.load(self._offsets + start)
            self.inputs[...] = self._batch.passes.layer_inputs[0][0]
            self._start = start
        run(self._calls)
        return self._residuals


class Curvature:
    """Sums JᵀJ by the symmetric product of each block of J with itself."""

    def __init__(self, objective: Objective) -> None:
        self._architecture = objective.stack.architecture
        rows = objective.table.longest
        size = _block_rows(self._architecture, rows)
        counts = {start: min(size, rows - start) for start in range(0, rows, size)}
        blocks = {count: JacobianBlock(objective, count) for count in set(counts.values())}
        self._blocks = {start: blocks[count] for start, count in counts.items()}

    def sums(self) -> Summing:
        matrix = zeros(self._architecture.weight_count)
        gradient = np.zeros(len(matrix))
        for start, block in self._blocks.items():
            gradient += block.transposed @ block.compute(start)
            yield from add_gram(matrix, block.transposed)
        return matrix, gradient


class PairedCurvature(Curvature):
    """Sums JᵀJ with less work on the first layer, where most weights usually are.

    The weight from input i to neuron j has the derivative xᵢ δⱼ, so an entry of JᵀJ is Σ (xᵢ xₖ)(δⱼ δₗ). Swapping i
    with k, or j with l, gives the same sum, which halves the work. And since the inputs are the same for every output,
    δⱼ δₗ is summed over the outputs beforehand, which divides the work by their number.
    Without this, the `lm` benchmarks on 1,000 and 10,000 rows take 10% and 29% longer.
    """

    def __init__(self, objective: Objective) -> None:
        super().__init__(objective)
        inputs, neurons = _first_layer(self._architecture)
        weights = self._architecture.weight_count
        self._first = first = inputs * neurons
        self._later = weights - first
        # `_pairs` is the more numerous pairs by the fewer. `_rest` is Jᵀ times the later layers' columns of J, and e.
        self._more_inputs = inputs > neurons
        fewer, more = sorted(map(_pair_count, (inputs, neurons)))
        split = more * _padded(fewer)
        self._totals = aligned((split + weights * _padded(self._later + 1),), _FLOAT)
        self._pairs = self._totals[:split].reshape(more, -1)
        self._rest = self._totals[split:].reshape(weights, -1)
        # Where each entry of JᵀJ is among the sums.
        self._places = np.zeros((weights, weights), np.intp)
        input_step, delta_step = (_padded(fewer), 1) if self._more_inputs else (1, _padded(fewer))
        places = _pair_places(inputs)[:, None, :, None] * input_step + _pair_places(neurons)[:, None] * delta_step
        self._places[:first, :first] = places.reshape(first, first)
        self._places[:, first:] = np.arange(split, len(self._totals)).reshape(weights, -1)[:, : self._later]
        self._matrix = zeros(weights)
        self._bound = {block: self._bind(block) for block in set(self._blocks.values())}

    def sums(self) -> Summing:
        self._totals.fill(0)
        for start, block in self._blocks.items():
            columns, calls = self._bound[block]
            columns[:, self._later] = block.compute(start)
            run(calls)
            yield
        self._totals.take(self._places, None, self._matrix.T, "clip")
        return self._matrix, self._rest[:, self._later].copy()

    def _bind(self, block: JacobianBlock) -> tuple[np.ndarray, list[Call]]:
        """The right side of the product for `_rest`, and the calls that add a computed block to the sums."""
        outputs = self._architecture.sizes[-1]
        later = block.transposed[self._first :]
        rows = later.shape[1] // outputs
        input_pairs, pair_inputs = _pair_products(block.inputs[:, None, :rows])
        delta_pairs, pair_deltas = _pair_products(block.first_deltas.reshape(-1, outputs, rows))
        more, fewer = (input_pairs, delta_pairs) if self._more_inputs else (delta_pairs, input_pairs)
        pair_columns = aligned((rows, self._pairs.shape[1]), _FLOAT)
        columns = aligned((rows * outputs, self._rest.shape[1]), _FLOAT)
        return columns, [
            partial(np.copyto, columns[:, : len(later)], later.T),
            *_add_product(self._rest, block.transposed, columns),
            *pair_inputs,
            *pair_deltas,
            partial(np.copyto, pair_columns[:, : len(fewer)], fewer.T),
            *_add_product(self._pairs, more, pair_columns),
        ]


def _first_layer(architecture: Architecture) -> tuple[int, int]:
    """Its inputs, counting the bias, and its neurons."""
    return architecture.sizes[0] + 1, architecture.sizes[1]


def _block_rows(architecture: Architecture, rows: int) -> int:
    residuals = max(_FEWEST_BLOCK_RESIDUALS, _BLOCK_VALUES // architecture.weight_count)
    return even_block(rows, max(1, residuals // architecture.sizes[-1]))


def _pair_count(units: int) -> int:
    """Each unit pairs with itself and with the next half of the others, counting cyclically."""
    return (units // 2 + 1) * units


def _pair_places(units: int) -> np.ndarray:
    """The index of each pair, (units, units). Pairs are ordered by their cyclic distance, then by their first unit."""
    one, other = np.indices((units, units))
    distance = (other - one) % units
    return np.where(distance <= units // 2, distance * units + one, (units - distance) * units + other)


def _pair_products(signals: np.ndarray) -> tuple[np.ndarray, list[Call]]:
    """A (pairs, rows) buffer, and calls that fill it from (units, outputs, rows), summing over the outputs."""
    units, outputs, rows = signals.shape
    ring = aligned((units + units // 2, outputs, rows), _FLOAT)
    shifted = np.moveaxis(sliding_window_view(ring, units, 0), -1, 1)
    products = aligned((len(shifted), units, rows), _FLOAT)
    return products.reshape(-1, rows), [
        partial(np.copyto, ring[:units], signals),
        partial(np.copyto, ring[units:], signals[: units // 2]),
        partial(np.multiply, shifted[:, :, 0], ring[:units, 0], products)
        if outputs == 1
        else partial(np.einsum, "duor,uor->dur", shifted, ring[:units], out=products),
    ]


def _add_product(total: np.ndarray, left: np.ndarray, right: np.ndarray) -> list[Call]:
    """total += left right, in strips of rows if that spares the repacking."""
    result = aligned(total.shape, _FLOAT)
    most = UNPACKED_PRODUCT // right.size
    count = math.ceil(len(left) / most) if most >= _FEWEST_STRIP_ROWS else 1
    strips = zip(np.array_split(left, count), np.array_split(result, count), strict=True)
    return [*(partial(np.matmul, part, right, out) for part, out in strips), partial(np.add, total, result, total)]


def _padded(columns: int) -> int:
    """A whole number of cache lines."""
    return math.ceil(columns / 8) * 8
