"""JᵀJ and Jᵀe, summed over blocks of rows so that memory does not grow with the rows."""

from __future__ import annotations

import math
from collections.abc import Generator
from functools import partial

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from bpdesk.engine.calls import UNPACKED_PRODUCT, Call, aligned, run
from bpdesk.engine.cholesky import add_gram, zeros
from bpdesk.engine.jacobian import JacobianBlock
from bpdesk.engine.network import Architecture, even_block
from bpdesk.engine.objective import Objective

_BLOCK_VALUES = 81_920
_FEWEST_BLOCK_RESIDUALS = 256
_MOST_PAIRED_WEIGHTS = 1500
# What pairing costs, counted in the multiplications of a matrix product: for each pair in a row, and for each block.
_PAIR_COST = 8
_BLOCK_COST = 400_000
_FLOAT = np.dtype(float)

# Work that ends in JᵀJ, of which the lower triangle counts, and Jᵀe. The next sum may write over them.
Summing = Generator[None, None, tuple[np.ndarray, np.ndarray]]


def curvature_of(objective: Objective) -> Curvature:
    """Whichever way of summing takes less work on this network."""
    architecture = objective.stack.architecture
    feeds, neurons, outputs = architecture.sizes[0] + 1, architecture.sizes[1], architecture.sizes[-1]
    weights, first = architecture.weight_count, feeds * neurons
    feed_pairs, delta_pairs = _pair_count(feeds), _pair_count(neurons)
    rows = _block_rows(architecture, objective.table.longest)
    paired = feed_pairs * delta_pairs + _PAIR_COST * (feed_pairs + outputs * delta_pairs) + _BLOCK_COST / rows
    pays = paired + outputs * (weights - first) * weights < outputs * weights**2 / 2
    return (PairedCurvature if pays and weights <= _MOST_PAIRED_WEIGHTS else Curvature)(objective)


class Curvature:
    """By the symmetric product of each block of J with itself."""

    def __init__(self, objective: Objective) -> None:
        self._architecture, rows = objective.stack.architecture, objective.table.longest
        size = _block_rows(self._architecture, rows)
        counts = {start: min(size, rows - start) for start in range(0, rows, size)}
        blocks = {count: JacobianBlock(objective, count) for count in set(counts.values())}
        self._blocks = {start: blocks[count] for start, count in counts.items()}

    def sums(self) -> Summing:
        matrix, slope = zeros(self._architecture.weight_count), np.zeros(self._architecture.weight_count)
        for start, block in self._blocks.items():
            slope += block.transposed @ block.compute(start)
            yield from add_gram(matrix, block.transposed)
        return matrix, slope


class PairedCurvature(Curvature):
    """Saves on the first layer, where most weights usually are.

    The weight from input i to neuron j has the derivative xᵢ δⱼ, so an entry of JᵀJ is Σ (xᵢ xₖ)(δⱼ δₗ). Swapping i
    with k, or j with l, gives the same sum, which halves the work. And since the inputs are the same for every output,
    δⱼ δₗ is summed over the outputs beforehand, which divides the work by their number.
    """

    def __init__(self, objective: Objective) -> None:
        super().__init__(objective)
        feeds, neurons = self._architecture.sizes[0] + 1, self._architecture.sizes[1]
        weights, first = self._architecture.weight_count, feeds * neurons
        self._first, self._later = first, weights - first
        # The sums are the more numerous pairs by the fewer; then Jᵀ times the later layers' columns of J, and e.
        self._feeds_lead = feeds > neurons
        fewer, more = sorted(map(_pair_count, (feeds, neurons)))
        shapes = (more, _padded(fewer)), (weights, _padded(self._later + 1))
        split = math.prod(shapes[0])
        self._totals = aligned((split + math.prod(shapes[1]),), _FLOAT)
        self._pairs, self._rest = self._totals[:split].reshape(shapes[0]), self._totals[split:].reshape(shapes[1])
        # Where each entry of JᵀJ is among the sums.
        self._places = np.zeros((weights, weights), np.intp)
        feed_step, delta_step = (shapes[0][1], 1) if self._feeds_lead else (1, shapes[0][1])
        places = _pair_places(feeds)[:, None, :, None] * feed_step + _pair_places(neurons)[:, None] * delta_step
        self._places[:first, :first] = places.reshape(first, first)
        self._places[:, first:] = np.arange(split, len(self._totals)).reshape(shapes[1])[:, : self._later]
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
        outputs, later = self._architecture.sizes[-1], block.transposed[self._first :]
        rows = later.shape[1] // outputs
        feed_pairs, pair_feeds = _pair_products(block.inputs[:, None, :rows])
        delta_pairs, pair_deltas = _pair_products(block.first_deltas.reshape(-1, outputs, rows))
        more, fewer = (feed_pairs, delta_pairs) if self._feeds_lead else (delta_pairs, feed_pairs)
        pair_columns = aligned((rows, self._pairs.shape[1]), _FLOAT)
        columns = aligned((rows * outputs, self._rest.shape[1]), _FLOAT)
        return columns, [
            partial(np.copyto, columns[:, : len(later)], later.T),
            *_add_product(self._rest, block.transposed, columns),
            *pair_feeds,
            *pair_deltas,
            partial(np.copyto, pair_columns[:, : len(fewer)], fewer.T),
            *_add_product(self._pairs, more, pair_columns),
        ]


def _block_rows(architecture: Architecture, rows: int) -> int:
    residuals = max(_FEWEST_BLOCK_RESIDUALS, _BLOCK_VALUES // architecture.weight_count)
    return even_block(rows, max(1, residuals // architecture.sizes[-1]))


def _pair_count(units: int) -> int:
    """Seated round a table, each unit pairs with itself and with the next half of the others."""
    return (units // 2 + 1) * units


def _pair_places(units: int) -> np.ndarray:
    """Where each two units' pair is: those a distance d apart come d-th, in the order of the one that leads."""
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
    result, most = aligned(total.shape, _FLOAT), UNPACKED_PRODUCT // right.size
    count = -(-len(left) // most) if most >= 32 else 1
    strips = zip(np.array_split(left, count), np.array_split(result, count), strict=True)
    return [*(partial(np.matmul, part, right, out) for part, out in strips), partial(np.add, total, result, total)]


def _padded(columns: int) -> int:
    """A whole number of cache lines."""
    return -(-columns // 8) * 8
