"""The forward pass against plain formulas, and every derivative against finite differences."""

import numpy as np
import pytest

from bpdesk.core.settings import Settings
from bpdesk.engine import cholesky
from bpdesk.engine.calls import finish
from bpdesk.engine.curvature import Curvature, JacobianBlock, PairedCurvature
from bpdesk.engine.gauss_newton import ResidualSpace, WeightSpace
from bpdesk.engine.network import Architecture, Stack
from bpdesk.engine.objective import Objective
from bpdesk.engine.probe import error_and_gradient, online_step
from bpdesk.engine.rows import Rows, StackedRows

LM = Settings(algorithm="lm")
FORMULAS = {
    "logsig": lambda x, steepness: 1 / (1 + np.exp(-x / steepness)),
    "tanh": lambda x, steepness: np.tanh(x / steepness),
    "relu": lambda x, _: np.maximum(x, 0),
    "squareplus": lambda x, _: (x + np.hypot(x, 1)) / 2,
    "linear": lambda x, _: x,
    "softmax": lambda x, _: np.exp(x) / np.exp(x).sum(axis=1, keepdims=True),
}
SHAPES = [
    Architecture((3, 2), ("linear",)),
    Architecture((1, 1, 1), ("tanh", "logsig")),
    Architecture((3, 4, 2), ("logsig", "tanh")),
    Architecture((2, 4, 1, 3, 2), ("relu", "linear", "squareplus", "linear")),
    Architecture((3, 4, 3), ("tanh", "softmax")),
]
shapes = pytest.mark.parametrize("architecture", SHAPES, ids=lambda shape: "-".join(shape.activations))


def random_case(architecture, networks=1, rows=7, awkward=False):
    random = np.random.default_rng(1)
    weights = random.normal(0, 0.7, (networks, architecture.weight_count))
    outputs = architecture.sizes[-1]
    classes = architecture.activations[-1] == "softmax"
    targets = np.eye(outputs)[random.integers(outputs, size=rows)] if classes else random.random((rows, outputs))
    if awkward:
        targets[1, slice(None) if classes else 0] = np.nan
    data = Rows(random.normal(size=(rows, architecture.sizes[0])), targets, random.random(rows) if awkward else None)
    return Stack(architecture, weights, np.linspace(1.7, 1, networks) if awkward else np.ones(networks)), data


def by_formula(stack, inputs, network=0):
    for layer, name in zip(stack.layers(), stack.architecture.activations, strict=True):
        inputs = FORMULAS[name](inputs @ layer[network, :-1] + layer[network, -1], stack.steepness[network])
    return inputs


def differences(function, stack, network=0):
    """The derivative of a function of the stack by each weight of one network."""
    slopes = []
    for nudge in np.eye(stack.weights.shape[1]) * 1e-6:
        up, down = (Stack(stack.architecture, stack.weights + sign * nudge, stack.steepness) for sign in (1, -1))
        slopes.append((function(up, network) - function(down, network)) / 2e-6)
    return np.array(slopes)


@shapes
@pytest.mark.parametrize(("networks", "rows"), [(1, 0), (1, 1), (3, 9), (1, 13_001), (70, 700)])
def test_prediction_follows_the_formulas(architecture, networks, rows):
    stack, data = random_case(architecture, networks, max(rows, 2), awkward=True)
    inputs = data.inputs[:rows]
    expected = np.array([by_formula(stack, inputs, network) for network in range(networks)])
    np.testing.assert_allclose(stack.predict(inputs), expected, atol=1e-12)
    np.testing.assert_allclose(stack.predict_mean(inputs), expected.mean(axis=0), atol=1e-12)
    signals = stack.signals(data.inputs[0], networks - 1)
    assert tuple(map(len, signals)) == architecture.sizes
    np.testing.assert_allclose(signals[-1], by_formula(stack, data.inputs[:1], networks - 1)[0])


@shapes
@pytest.mark.parametrize(("networks", "rows"), [(1, 7), (3, 7), (40, 700)])
@pytest.mark.parametrize("awkward", [False, True])
def test_gradient_matches_finite_differences(architecture, networks, rows, awkward):
    stack, data = random_case(architecture, networks, rows, awkward)
    settings = LM.changed(loss="huber", huber_threshold=0.4, weight_decay=0.01) if awkward else LM
    softmax = architecture.activations[-1] == "softmax"

    def error(stack, network):
        outputs, importance = by_formula(stack, data.inputs, network), data.importance()
        size = np.abs(outputs - data.targets)
        losses = np.where(size < 0.4, size**2 / 2, 0.4 * (size - 0.2)) if awkward else size**2 / 2
        if softmax:
            losses = -data.targets * np.log(outputs)
        count = importance.sum() / (outputs.shape[1] if softmax else 2)
        squares = sum(np.sum(layer[network, :-1] ** 2) for layer in stack.layers())
        return np.nansum(losses * importance) + settings.weight_decay * count * squares

    errors, gradients = error_and_gradient(stack, data, settings)
    assert errors[-1] == pytest.approx(error(stack, -1))
    np.testing.assert_allclose(gradients[-1], differences(error, stack, -1), rtol=1e-5, atol=1e-5)


@shapes
@pytest.mark.parametrize("awkward", [False, True])
def test_jacobian_matches_finite_differences(architecture, awkward):
    stack, data = random_case(architecture, awkward=awkward)
    block = JacobianBlock(Objective(stack, StackedRows([data], np.float64), LM), len(data))
    residuals = block.compute(0)
    expected = differences(lambda stack, _: by_formula(stack, data.inputs).T.ravel(), stack)
    expected *= np.sqrt(data.importance().T.ravel(), dtype=float)
    if architecture.activations[-1] == "softmax":
        expected /= np.sqrt(by_formula(stack, data.inputs).T.ravel())  # Its square is then Fisher's information.
    np.testing.assert_allclose(block.transposed, expected, atol=1e-7)
    np.testing.assert_allclose(block.transposed @ residuals, error_and_gradient(stack, data, LM)[1][0], atol=1e-10)


@shapes
@pytest.mark.parametrize("summing", [Curvature, PairedCurvature])
@pytest.mark.parametrize("awkward", [False, True])
def test_curvature_summed_in_blocks_is_the_whole_jacobians(architecture, summing, awkward, monkeypatch):
    monkeypatch.setattr("bpdesk.engine.curvature._BLOCK_VALUES", 1)
    stack, data = random_case(architecture, rows=601, awkward=awkward)
    settings = LM.changed(loss="huber", huber_threshold=0.4) if awkward else LM
    objective = Objective(stack, StackedRows([data], np.float64), settings)
    whole, curvature = JacobianBlock(objective, len(data)), summing(objective)
    for _ in range(2):
        stack.weights[:] *= 0.9
        matrix, slope = finish(curvature.sums())
        whole.compute(0)
        np.testing.assert_allclose(np.tril(matrix), np.tril(whole.transposed @ whole.transposed.T), atol=1e-9)
        np.testing.assert_allclose(slope, error_and_gradient(stack, data, settings)[1][0], atol=1e-9)


def test_wide_layers_follow_the_formulas():
    stack, data = random_case(Architecture((20, 64, 64, 1), ("tanh", "tanh", "linear")), rows=1301)
    np.testing.assert_allclose(stack.predict_mean(data.inputs), by_formula(stack, data.inputs), atol=1e-12)


@pytest.mark.parametrize("space", [WeightSpace, ResidualSpace])
@pytest.mark.parametrize("in_panels", [False, True])
def test_gauss_newton_matches_the_dense_formulas(space, in_panels, monkeypatch):
    if in_panels:
        monkeypatch.setattr(cholesky, "_PANEL", 5)
        monkeypatch.setattr(cholesky, "_COLUMNS", 8)
        monkeypatch.setattr("bpdesk.engine.curvature._BLOCK_VALUES", 1)
        monkeypatch.setattr("bpdesk.engine.curvature._FEWEST_BLOCK_RESIDUALS", 6)
    stack, data = random_case(SHAPES[2])
    weights, objective = stack.weights[0], Objective(stack, StackedRows([data], np.float64), LM)
    jacobian = differences(lambda stack, _: by_formula(stack, data.inputs).ravel(), stack).T
    curvature, slope = jacobian.T @ jacobian, jacobian.T @ (by_formula(stack, data.inputs) - data.targets).ravel()
    system = space(objective)
    for decay in (0 * weights, np.linspace(0.1, 2, len(weights))):
        objective.decay = decay[None] if decay.any() else None
        finish(system.linearise())
        expected = np.linalg.solve(curvature + np.diag(decay + 0.05), slope + decay * weights)
        np.testing.assert_allclose(finish(system.step(weights, 0.05)), expected, atol=1e-6)
    expected = np.diag(np.linalg.solve(curvature + np.diag(decay), curvature))
    np.testing.assert_allclose(finish(system.determined()), expected, atol=1e-6)


def test_one_online_step_matches_a_hand_calculation():
    # x = 2, d = 1. Hidden: net = 0.5·2 - 1 = 0, h = ½. Output: net = 2·½ - 1 = 0, y = ½. e = ½ (1 - ½)² = 1/8.
    # Output delta: (½ - 1)·¼ = -1/8. Hidden delta, with the old weight 2: -1/8 · 2 · ¼ = -1/16.
    stack = Stack(Architecture((1, 1, 1), ("logsig", "logsig")), np.array([[0.5, -1, 2, -1]]), np.ones(1))
    rows = Rows(np.array([[9.0], [2.0]]), np.array([[0.0], [1.0]]))
    settings = Settings(learning_rate=0.8, momentum=0.5)
    step = online_step(stack, rows, 1, settings)
    assert step.error == 1 / 8
    assert np.ravel([step.net_inputs, step.outputs, step.deltas]).tolist() == [0, 0, 0.5, 0.5, -1 / 16, -1 / 8]
    assert step.gradient.tolist() == [-1 / 8, -1 / 16, -1 / 16, -1 / 8]
    assert step.after.weights[0] == pytest.approx([0.6, -0.95, 2.05, -0.9])
    carried = online_step(stack, rows, 1, settings, last_change=np.array([1.0, 0, 0, -1]))
    assert carried.change == pytest.approx([0.6, 0.05, 0.05, -0.4])
