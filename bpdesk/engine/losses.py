"""The errors that training lowers.

A loss is a sum over rows and outputs, on the scale of a sum of squares: the deltas are the derivative of half of it.
"""

from __future__ import annotations

from functools import partial
from typing import NamedTuple, TypeVar

import numpy as np

from bpdesk.engine.calls import Call, constant, inner

_LEAST_PROBABILITY = 1e-30

Count = TypeVar("Count", float, np.ndarray)


class Comparison(NamedTuple):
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

    def delta(self, on: Comparison) -> list[Call]:
        return [partial(np.subtract, on.outputs, on.targets, on.delta), *on.weigh(on.delta)]

    def total(self, on: Comparison, out: np.ndarray) -> list[Call]:
        """Each network's loss. These calls follow those of `delta`."""
        if on.importance is None:
            return [inner(on.delta, on.delta, out)]
        residual = np.empty_like(on.delta)
        return [partial(np.subtract, on.outputs, on.targets, residual), inner(residual, on.delta, out)]

    def least_squares(self, on: Comparison, residuals: np.ndarray) -> list[Call]:
        """Pose one network's loss as least squares, for Gauss-Newton steps; the rows come once for each output.

        Sets the deltas whose backward pass gives the Jacobian, and the (outputs, rows) residuals that go with it.
        """
        scale = _own(on.delta)
        calls: list[Call] = [
            partial(np.subtract, _own(on.outputs), _own(on.targets), residuals),
            partial(on.delta.fill, 0),
        ]
        if weighing := self._row_weights(on, residuals, scale):
            return [
                *calls,
                *weighing,
                partial(np.sqrt, scale, scale),
                partial(np.multiply, residuals, scale, residuals),
            ]
        return [*calls, partial(scale.fill, 1)]

    def _row_weights(self, on: Comparison, residuals: np.ndarray, out: np.ndarray) -> list[Call]:
        """How much each residual counts. No calls means all alike."""
        return [] if on.importance is None else [partial(np.copyto, out, _own(on.importance))]


class Huber(SquaredError):
    """Squared error up to a threshold δ, and growing only linearly beyond it: δ (2|y - t| - δ) (Huber 1964)."""

    measure = "huber"

    def __init__(self, threshold: float) -> None:
        self.threshold = threshold

    def delta(self, on: Comparison) -> list[Call]:
        return [*self._capped(on, on.delta), *on.weigh(on.delta)]

    def total(self, on: Comparison, out: np.ndarray) -> list[Call]:
        residual, rest = np.empty_like(on.delta), np.empty_like(on.delta)
        return [
            *self._capped(on, rest),
            partial(np.subtract, on.outputs, on.targets, residual),
            partial(np.subtract, residual, rest, rest),
            partial(np.add, residual, rest, rest),
            inner(rest, on.delta, out),
        ]

    def _capped(self, on: Comparison, out: np.ndarray) -> list[Call]:
        return [
            partial(np.subtract, on.outputs, on.targets, out),
            partial(np.minimum, out, constant(self.threshold, out), out=out),
            partial(np.maximum, out, constant(-self.threshold, out), out=out),
        ]

    def _row_weights(self, on: Comparison, residuals: np.ndarray, out: np.ndarray) -> list[Call]:
        # Iteratively reweighted least squares.
        threshold = constant(self.threshold, out)
        return [
            partial(np.abs, residuals, out),
            partial(np.maximum, out, threshold, out=out),
            partial(np.divide, threshold, out, out),
            *([] if on.importance is None else [partial(np.multiply, out, _own(on.importance), out)]),
        ]


class CrossEntropy(SquaredError):
    """-2 Σ t ln y on softmax outputs. Its derivative by their net inputs has the same form as squared error's."""

    measure = "cross_entropy"

    def divisor(self, values: Count, outputs: int) -> Count:
        return 2 * values / outputs

    def total(self, on: Comparison, out: np.ndarray) -> list[Call]:
        logs = np.empty_like(on.delta)
        return [
            partial(np.add, on.outputs, constant(_LEAST_PROBABILITY, logs), logs),
            partial(np.log, logs, logs),
            *on.weigh(logs),
            inner(logs, on.targets, out),
            partial(np.multiply, out, constant(-2, out), out),
        ]

    def least_squares(self, on: Comparison, residuals: np.ndarray) -> list[Call]:
        return [partial(self._pose, on, residuals)]

    @staticmethod
    def _pose(on: Comparison, residuals: np.ndarray) -> None:
        # The Gauss-Newton matrix by the net inputs, diag(y) - y yᵀ, is Σ y_c (e_c - y)(e_c - y)ᵀ over the classes c.
        roots = np.sqrt(_own(on.outputs) + _LEAST_PROBABILITY)
        scale = 1.0 if on.importance is None else np.sqrt(_own(on.importance))
        np.negative(on.outputs, on.delta)
        _own(on.delta)[...] += 1
        np.multiply(on.delta, (roots * scale).ravel(), on.delta)
        np.divide((_own(on.outputs) - _own(on.targets)) * scale, roots, residuals)


def _own(values: np.ndarray) -> np.ndarray:
    """An (outputs, rows) view of each output within its own copy of the rows."""
    outputs = len(values)
    return values.reshape(outputs * outputs, -1)[:: outputs + 1]
