"""The neurons' functions and their slopes, in place on (units, networks, rows) arrays."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from bpdesk.engine.calls import Call, aligned, constant


class Activation(NamedTuple):
    """`apply(x)` turns net inputs into outputs. `slope(y, out)` finds the derivative from the outputs; None means 1.

    The steepness factor divides the net input of a `sigmoid` neuron. Neurons that work in pairs have no slope of their
    own: `paired(y, delta, spare)` turns the derivatives by their outputs into those by their net inputs.
    """

    apply: Callable[[np.ndarray], list[Call]]
    slope: Callable[[np.ndarray, np.ndarray], list[Call]] | None = None
    sigmoid: bool = False
    paired: Callable[[np.ndarray, np.ndarray, np.ndarray], list[Call]] | None = None


def _logsig(x: np.ndarray) -> list[Call]:
    one = constant(1, x)
    return [
        partial(np.negative, x, x),
        partial(np.exp, x, x),
        partial(np.add, x, one, x),
        partial(np.divide, one, x, x),
    ]


def _logsig_slope(y: np.ndarray, out: np.ndarray) -> list[Call]:
    return [partial(np.subtract, constant(1, y), y, out), partial(np.multiply, out, y, out)]


def _tanh(x: np.ndarray) -> list[Call]:
    return [partial(np.tanh, x, x)]


def _tanh_slope(y: np.ndarray, out: np.ndarray) -> list[Call]:
    return [partial(np.square, y, out), partial(np.subtract, constant(1, y), out, out)]


def _relu(x: np.ndarray) -> list[Call]:
    return [partial(np.maximum, x, aligned(x.shape, x.dtype), out=x)]


def _relu_slope(y: np.ndarray, out: np.ndarray) -> list[Call]:
    return [partial(np.greater, y, constant(0, y), out)]


def _squareplus(x: np.ndarray) -> list[Call]:
    """(x + √(x² + 1)) / 2, a smooth ReLU (Barron 2021)."""
    root = np.empty_like(x)
    return [
        partial(np.square, x, root),
        partial(np.add, root, constant(1, x), root),
        partial(np.sqrt, root, root),
        partial(np.add, x, root, x),
        partial(np.multiply, x, constant(0.5, x), x),
    ]


def _squareplus_slope(y: np.ndarray, out: np.ndarray) -> list[Call]:
    """y² / (y² + ¼), as 1 - ¼ / (y² + ¼)."""
    quarter = constant(0.25, y)
    return [
        partial(np.square, y, out),
        partial(np.add, out, quarter, out),
        partial(np.divide, quarter, out, out),
        partial(np.subtract, constant(1, y), out, out),
    ]


def _square(x: np.ndarray) -> list[Call]:
    return [partial(np.square, x, x)]


def _radial(x: np.ndarray) -> list[Call]:
    """1 / √x. The net input is 1 + a squared distance."""
    return [partial(np.sqrt, x, x), partial(np.divide, constant(1, x), x, x)]


def _no_slope(y: np.ndarray, out: np.ndarray) -> list[Call]:
    raise ValueError("These neurons have fits of their own, and no trainer passes back through them.")


def _maxout(x: np.ndarray) -> list[Call]:
    """Each neuron of the first half gives the smooth maximum b + squareplus(a - b) with its partner, which stays b."""
    a, b = np.split(x, 2)
    return [partial(np.subtract, a, b, a), *_squareplus(a), partial(np.add, a, b, a)]


def _maxout_deltas(y: np.ndarray, delta: np.ndarray, spare: np.ndarray) -> list[Call]:
    (larger, b), (by_a, by_b), (excess, slope) = (np.split(each, 2) for each in (y, delta, spare))
    return [
        partial(np.subtract, larger, b, excess),
        *_squareplus_slope(excess, slope),
        partial(np.add, by_b, by_a, by_b),
        partial(np.multiply, by_a, slope, by_a),
        partial(np.subtract, by_b, by_a, by_b),
    ]


def _softmax(x: np.ndarray) -> list[Call]:
    per_row = np.empty_like(x[0])
    return [
        partial(np.maximum.reduce, x, 0, None, per_row),
        partial(np.subtract, x, per_row, x),
        partial(np.exp, x, x),
        partial(np.add.reduce, x, 0, None, per_row),
        partial(np.divide, x, per_row, x),
    ]


ACTIVATIONS = {
    "logsig": Activation(_logsig, _logsig_slope, sigmoid=True),
    "tanh": Activation(_tanh, _tanh_slope, sigmoid=True),
    "relu": Activation(_relu, _relu_slope),
    "squareplus": Activation(_squareplus, _squareplus_slope),
    "maxout": Activation(_maxout, paired=_maxout_deltas),
    "square": Activation(_square, _no_slope),
    "radial": Activation(_radial, _no_slope),
    "linear": Activation(lambda x: []),
    # Softmax is trained on cross-entropy, whose delta already includes the slope.
    "softmax": Activation(_softmax),
}
