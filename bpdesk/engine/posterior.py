"""Small networks drawn from their posterior, so that their mean is an honest probability even on very few rows."""

import numpy as np

from bpdesk.core.settings import Settings
from bpdesk.engine.calls import finish
from bpdesk.engine.network import Architecture, Stack
from bpdesk.engine.objective import Objective
from bpdesk.engine.rows import Rows, StackedRows
from bpdesk.engine.threads import computing

_NETWORKS, _HIDDEN, _STEPS = 24, 4, 1200
_STEP, _MOMENTUM, _MEMORY, _LEAST_SQUARE = 0.15, 0.95, 100, 0.05
# The scales of the priors. An input's weights share one Cauchy prior, so that a useless input is switched off whole.
_INPUT_SCALE, _OUTPUT_SCALE, _HIDDEN_BIAS, _OUTPUT_BIAS = 0.5, 4.0, 1.5, 5.0


def posterior_networks(inputs: np.ndarray, events: np.ndarray) -> Stack:
    """Each gives the probability of the event, from `inputs` of about -1 to 1.

    They are the ends of chains of Langevin dynamics with momentum, under a prior as in Neal (1996).
    """
    random = np.random.default_rng(0)
    # Cross-entropy takes two outputs. The first one's weights stay at zero.
    architecture = Architecture((inputs.shape[1], _HIDDEN, 2), ("tanh", "softmax"))
    stack = Stack(architecture, np.zeros((_NETWORKS, architecture.weight_count)), np.ones(_NETWORKS))
    rows = Rows(inputs, np.column_stack([~events, events]).astype(float))
    objective = Objective(stack, StackedRows([rows] * _NETWORKS, float), Settings())
    first, last = _drawn_layers(architecture, stack.weights)
    first[:], last[:, :-1] = random.normal(0, 0.3, first.shape), random.normal(0, 1, last[:, :-1].shape)
    squares, momenta = np.zeros((2, _NETWORKS, 1, 1)), [np.zeros(first.shape), np.zeros(last.shape)]
    priors = (_INPUT_SCALE, _HIDDEN_BIAS, 2), (_OUTPUT_SCALE, _OUTPUT_BIAS, 1)
    layers = (first, last), _drawn_layers(architecture, objective.gradient), priors, squares, momenta
    with computing():
        for done in range(_STEPS):
            finish(objective.evaluate())
            for weights, gradient, prior, square, momentum in zip(*layers, strict=True):
                _add_prior(gradient, weights, *prior)
                square += ((gradient**2).mean(axis=(1, 2), keepdims=True) - square) / min(done + 1, _MEMORY)
                step = _STEP / np.sqrt(square + _LEAST_SQUARE)
                momentum *= _MOMENTUM
                momentum += random.normal(0, (1 - _MOMENTUM**2) ** 0.5, weights.shape) - step * gradient
                weights += step * momentum
    weights = np.hstack([first.reshape(_NETWORKS, -1), last.reshape(_NETWORKS, -1)])
    return Stack(Architecture((inputs.shape[1], _HIDDEN, 1), ("tanh", "logsig")), weights, stack.steepness)


def _drawn_layers(architecture: Architecture, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    first, last = architecture.layers(weights)
    return first, last[..., 1:]


def _add_prior(gradient: np.ndarray, layer: np.ndarray, scale: float, bias_scale: float, axis: int) -> None:
    """The weights along `axis` have one multivariate Cauchy prior, and each bias a normal one."""
    weights = layer[:, :-1]
    gradient[:, :-1] += (1 + _HIDDEN) * weights / (scale**2 + (weights**2).sum(axis=axis, keepdims=True))
    gradient[:, -1] += layer[:, -1] / bias_scale**2
