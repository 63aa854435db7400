"""The error of a stack on its rows, and its gradient."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from bpdesk.core.settings import Settings
from bpdesk.engine.calls import Call, Work, run
from bpdesk.engine.losses import CrossEntropy, Huber, LossBuffers, SquaredError
from bpdesk.engine.monotone import WeightBounds
from bpdesk.engine.network import Architecture, Stack, even_block
from bpdesk.engine.propagation import Propagation
from bpdesk.engine.rows import StackedRows


def loss_for(architecture: Architecture, settings: Settings) -> SquaredError:
    if architecture.activations[-1] == "softmax":
        return CrossEntropy()
    return Huber(settings.huber_threshold) if settings.uses("huber_threshold") else SquaredError()


def adapts_steepness(settings: Settings) -> bool:
    return settings.adapt_steepness and settings.uses("adapt_steepness")


class Objective:
    """The loss and gradient of a stack on its rows. It follows the weights as they change in place.

    `measure` sets each network's `loss`; `evaluate` also sets `gradient`, the derivative of half the `cost`.
    `squares` is the sum of squared errors, for the goal; without a goal it is not told apart from the loss.

    With `bounds`, every pass first projects the weights onto them, and `evaluate` gives the projected gradient. That
    makes each update rule a projected one.
    """

    def __init__(
        self, stack: Stack, table: StackedRows, settings: Settings, bounds: WeightBounds | None = None
    ) -> None:
        self.stack = stack
        self.bounds = bounds
        self.table = table
        self.loss_function = loss_for(stack.architecture, settings)
        self.divisor = self.loss_function.divisor(table.totals, stack.architecture.sizes[-1])
        self.steepness = stack.steepness if adapts_steepness(settings) or (stack.steepness != 1).any() else None
        self.decay: np.ndarray | None = None
        if settings.weight_decay and settings.uses("weight_decay"):
            self.decay = stack.architecture.connections(stack.weights) * (settings.weight_decay * self.divisor[:, None])
        self.loss = np.zeros(stack.networks, stack.weights.dtype)
        self.squares = np.zeros_like(self.loss) if self.loss_function.measure and settings.goal else self.loss
        self.gradient = np.zeros_like(stack.weights)
        self._block_rows = even_block(table.longest, stack.architecture.block_rows(stack.networks))
        self._batches: dict[int, Batch] = {}

    def cost(self) -> np.ndarray:
        """What training lowers: the loss, plus each squared weight times its `decay`."""
        weights = self.stack.weights
        return self.loss if self.decay is None else self.loss + np.vecdot(self.decay * weights, weights)

    def add_decay(self) -> None:
        """Turn the loss's gradient into the cost's."""
        if self.decay is not None:
            self.gradient += self.decay * self.stack.weights

    def project_gradient(self, gradient: np.ndarray) -> np.ndarray | None:
        """Zero the gradient of the weights that their bounds hold fast, and say which those are."""
        if self.bounds is None:
            return None
        active = self.bounds.active(self.stack.weights, gradient)
        gradient[active] = 0
        return active

    def measure(self) -> Work:
        if self._whole:
            run(self._whole.measure)
        else:
            yield from self._sum_blocks([self.loss, self.squares], with_gradient=False)

    def evaluate(self) -> Work:
        if self._whole:
            run(self._whole.evaluate)
        else:
            yield from self._sum_blocks([self.loss, self.squares, self.gradient], with_gradient=True)
        self.add_decay()
        if self.bounds:
            self.project_gradient(self.gradient)

    def _sum_blocks(self, results: list[np.ndarray], with_gradient: bool) -> Work:
        sums = [np.zeros(result.shape) for result in results]
        for start in range(0, self.table.longest, self._block_rows):
            stop = min(start + self._block_rows, self.table.longest)
            batch = self.batch(stop - start)
            batch.load(self.table.span(start, stop))
            run(batch.evaluate if with_gradient else batch.measure)
            for total, result in zip(sums, results, strict=True):
                total += result
            yield
        for total, result in zip(sums, results, strict=True):
            result[...] = total

    def batch(self, rows: int) -> Batch:
        """Buffers for so many rows, to be loaded before each use."""
        if rows not in self._batches:
            self._batches[rows] = Batch(self, rows)
        return self._batches[rows]

    @cached_property
    def _whole(self) -> Batch | None:
        """All the rows, loaded once, if they fit in a block."""
        if self.table.longest > self._block_rows:
            return None
        batch = Batch(self, self.table.longest)
        batch.load(self.table.span(0, self.table.longest))
        return batch


class Batch:
    """Some rows of each network, and the calls that put their loss and gradient into an objective's arrays."""

    def __init__(self, objective: Objective, rows: int) -> None:
        # The objective itself is not kept: a cycle would hold the tables in memory until the collector next ran.
        stack, table = objective.stack, objective.table
        self._loss_function = objective.loss_function
        self._loss, self._squares = objective.loss, objective.squares
        self._gradient = stack.architecture.layers(objective.gradient)
        self._table = table
        self.passes = Propagation(stack.layers(), stack.architecture.activations, objective.steepness, rows)
        self._fetched = self.passes.inputs
        if self._table.inputs.shape[1] < self._fetched.shape[2]:  # No column of ones: see `StackedRows`.
            self._fetched = np.empty(self._fetched[:, :, :-1].shape, self._fetched.dtype)
        outputs = self.passes.outputs[-1]
        importance = np.empty_like(outputs) if table.weighted else None
        self.buffers = LossBuffers(outputs, np.empty_like(outputs), importance, self.passes.deltas[-1])
        projection = objective.bounds.projection(stack.weights) if objective.bounds else []
        self.forward = projection + self.passes.forward()

    def load(self, index: np.ndarray) -> None:
        """Fetch the table's rows at a (networks, rows) index."""
        table, buffers = self._table, self.buffers
        # Any mode but the default writes straight into the buffer.
        table.inputs.take(index, 0, self._fetched, "clip")
        if self._fetched is not self.passes.inputs:
            self.passes.inputs[:, :, :-1] = self._fetched
        table.targets.take(index, 1, buffers.targets, "clip")
        if buffers.importance is not None:
            table.importance.take(index, 1, buffers.importance, "clip")

    @cached_property
    def backward(self) -> list[Call]:
        return self.passes.backward()

    @cached_property
    def measure(self) -> list[Call]:
        """The loss alone."""
        buffers = self.buffers
        calls = list(self.forward)
        if self._squares is not self._loss:
            calls += SquaredError().delta(buffers) + SquaredError().total(buffers, self._squares)
        return calls + self._loss_function.delta(buffers) + self._loss_function.total(buffers, self._loss)

    @cached_property
    def differentiate(self) -> list[Call]:
        """The gradient alone."""
        delta = self._loss_function.delta(self.buffers)
        return self.forward + delta + self.backward + self.passes.gradient(self._gradient)

    @cached_property
    def evaluate(self) -> list[Call]:
        """The loss and the gradient."""
        return self.measure + self.backward + self.passes.gradient(self._gradient)
