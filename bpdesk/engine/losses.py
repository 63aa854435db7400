"""The errors that training lowers.

A loss is a sum over rows and outputs, on the scale of a sum of squares: the deltas are the derivative of half of it.
"""

from functools import partial
from typing import NamedTuple, TypeVar

import numpy as np

from bpdesk.engine.calls import Call, constant, inner

_LEAST_PROBABILITY = 1e-30

Count = TypeVar("Count", float, np.ndarray)


class LossBuffers(NamedTuple):
    """The (outputs, networks, rows) buffers that a loss works on. `importance` is None where all count alike."""

    outputs: np.ndarray
    targets: np.ndarray
    importance: np.ndarray | None
    delta: np.ndarray

    def weigh(self, values: np.ndarray) -> list[Call]:
        return [] if self.importance is None else [partial(np.multiply, values, self.importance, values)]


class SquaredError:
    """Σ (y - t)²."""

    # The name of the error plot's scale, where the user's choice among MSE, SSE and RMS does not apply.
    measure: str | None = None

    def divisor(self, values: Count, outputs: int) -> Count:
        """What turns the loss on so many target values into its customary mean."""
        return values

    def delta(self, buffers: LossBuffers) -> list[Call]:
        return [partial(np.subtract, buffers.outputs, buffers.targets, buffers.delta), *buffers.weigh(buffers.delta)]

    def total(self, buffers: LossBuffers, out: np.ndarray) -> list[Call]:
        """Each network's loss. These calls follow those of `delta`."""
        if buffers.importance is None:
            return [inner(buffers.delta, buffers.delta, out)]
        residual = np.empty_like(buffers.delta)
        return [partial(np.subtract, buffers.outputs, buffers.targets, residual), inner(residual, buffers.delta, out)]

    def least_squares(self, buffers: LossBuffers, residuals: np.ndarray) -> list[Call]:
        """Write one network's loss as least squares, for Gauss-Newton steps; the rows come once for each output.

        Sets the deltas whose backward pass gives the Jacobian, and the (outputs, rows) residuals that go with it.
        """
        scale = _diagonal(buffers.delta)
        calls: list[Call] = [
            partial(np.subtract, _diagonal(buffers.outputs), _diagonal(buffers.targets), residuals),
            partial(buffers.delta.fill, 0),
        ]
        weighing = self._row_weights(buffers, residuals, scale)
        if not weighing:
            return [*calls, partial(scale.fill, 1)]
        return [*calls, *weighing, partial(np.sqrt, scale, scale), partial(np.multiply, residuals, scale, residuals)]

    def _row_weights(self, buffers: LossBuffers, residuals: np.ndarray, out: np.ndarray) -> list[Call]:
        """The calls that write each residual's weight into `out`. There are none if the weights are all equal."""
        return [] if buffers.importance is None else [partial(np.copyto, out, _diagonal(buffers.importance))]


class Huber(SquaredError):
    """Squared error up to a threshold δ, and growing only linearly beyond it: δ (2|y - t| - δ) (Huber 1964)."""

    measure = "huber"

    def __init__(self, threshold: float) -> None:
        self.threshold = threshold

    def delta(self, buffers: LossBuffers) -> list[Call]:
        return [*self._clipped(buffers, buffers.delta), *buffers.weigh(buffers.delta)]

    def total(self, buffers: LossBuffers, out: np.ndarray) -> list[Call]:
        residual, rest = np.empty_like(buffers.delta), np.empty_like(buffers.delta)
        return [
            *self._clipped(buffers, rest),
            partial(np.subtract, buffers.outputs, buffers.targets, residual),
            partial(np.subtract, residual, rest, rest),
            partial(np.add, residual, rest, rest),
            inner(rest, buffers.delta, out),
        ]

    def _clipped(self, buffers: LossBuffers, out: np.ndarray) -> list[Call]:
        return [
            partial(np.subtract, buffers.outputs, buffers.targets, out),
            partial(np.minimum, out, constant(self.threshold, out), out=out),
            partial(np.maximum, out, constant(-self.threshold, out), out=out),
        ]

    def _row_weights(self, buffers: LossBuffers, residuals: np.ndarray, out: np.ndarray) -> list[Call]:
        # Iteratively reweighted least squares.
        threshold = constant(self.threshold, out)
        return [
            partial(np.abs, residuals, out),
            partial(np.maximum, out, threshold, out=out),
            partial(np.divide, threshold, out, out),
            *([] if buffers.importance is None else [partial(np.multiply, out, _diagonal(buffers.importance), out)]),
        ]


class CrossEntropy(SquaredError):
    """-2 Σ t ln y on softmax outputs. Its derivative by their net inputs has the same form as squared error's."""

    measure = "cross_entropy"

    def divisor(self, values: Count, outputs: int) -> Count:
        return 2 * values / outputs

    def total(self, buffers: LossBuffers, out: np.ndarray) -> list[Call]:
        logs = np.empty_like(buffers.delta)
        return [
            partial(np.add, buffers.outputs, constant(_LEAST_PROBABILITY, logs), logs),
            partial(np.log, logs, logs),
            *buffers.weigh(logs),
            inner(logs, buffers.targets, out),
            partial(np.multiply, out, constant(-2, out), out),
        ]

    def least_squares(self, buffers: LossBuffers, residuals: np.ndarray) -> list[Call]:
        return [partial(self._fill_least_squares, buffers, residuals)]

    @staticmethod
    def _fill_least_squares(buffers: LossBuffers, residuals: np.ndarray) -> None:
        # The Gauss-Newton matrix by the net inputs, diag(y) - y yᵀ, is Σ y_c (e_c - y)(e_c - y)ᵀ over the classes c.
        roots = np.sqrt(_diagonal(buffers.outputs) + _LEAST_PROBABILITY)
        scale = 1.0 if buffers.importance is None else np.sqrt(_diagonal(buffers.importance))
        np.negative(buffers.outputs, buffers.delta)
        _diagonal(buffers.delta)[...] += 1
        np.multiply(buffers.delta, (roots * scale).ravel(), buffers.delta)
        np.divide((_diagonal(buffers.outputs) - _diagonal(buffers.targets)) * scale, roots, residuals)


def _diagonal(values: np.ndarray) -> np.ndarray:
    """An (outputs, rows) view of each output within its own copy of the rows."""
    outputs = len(values)
    return values.reshape(outputs * outputs, -1)[:: outputs + 1]
