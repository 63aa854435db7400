"""One network's loss as a linear least-squares problem around its present weights."""

from __future__ import annotations

from functools import partial

import numpy as np

from bpdesk.engine.calls import Call, aligned, run
from bpdesk.engine.objective import Batch, Objective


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
        self.inputs = aligned(passes.feeds[0].shape[1:], self.transposed.dtype)
        self.first_deltas = passes.deltas[0][:, 0]
        self._residuals = np.empty(rows * self._outputs, self.transposed.dtype)
        posing = objective.kind.least_squares(self._batch.comparison, self._residuals.reshape(self._outputs, rows))
        self._calls: list[Call] = [*self._batch.forward, *posing, *self._batch.backward]
        first = 0
        for feed, delta in zip([self.inputs, *(feed[0] for feed in passes.feeds[1:])], passes.deltas, strict=True):
            part = self.transposed[first : first + len(feed) * len(delta)]
            self._calls.append(
                partial(np.multiply, feed[:, None], delta[:, 0], part.reshape(len(feed), len(delta), -1))
            )
            first += len(part)

    def compute(self, start: int) -> np.ndarray:
        """Fill `transposed` for the rows from `start` on, and return their residuals."""
        if start != self._start:
            self._batch.load(self._offsets + start)
            self.inputs[...] = self._batch.passes.feeds[0][0]
            self._start = start
        run(self._calls)
        return self._residuals
