"""Radial basis networks, against finite differences, a kernel sum written out, and known truths."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from bpdesk.engine import radial
from bpdesk.engine.calls import finish
from bpdesk.engine.radial import ACTIVATIONS, Radial, fit_radial
from bpdesk.model.predictor.part import stack_of


def fitted(x, y, centres=600):
    return finish(fit_radial(Radial(36, centres), x, np.arange(x.shape[1]), y, np.random.default_rng(0)))[0]


def test_the_gradient_is_that_of_the_likelihood():
    random = np.random.default_rng(0)
    x, y = random.normal(size=(25, 4)), random.normal(size=25)
    metric = radial._Metric(x, np.array([0, 0, 1, 2]))
    metric._values += random.normal(0, 0.2, len(metric._values))

    def likelihood(index, step):
        metric._values[index] += step
        points = x @ metric.projection()
        covariance = 1 / np.sqrt(1 + cdist(points, points, "sqeuclidean")) + metric.noise * np.eye(len(y))
        metric._values[index] -= step
        return -(len(y) * np.log(y @ np.linalg.solve(covariance, y)) + np.linalg.slogdet(covariance)[1]) / 2

    expected = np.array([(likelihood(i, 1e-6) - likelihood(i, -1e-6)) / 2e-6 for i in range(len(metric._values))])
    expected[6:8] = 0  # A feature that has a coordinate to itself has no share to learn.
    assert metric.gradient(x, y)[0] == pytest.approx(expected, abs=1e-5)


def test_the_layers_add_up_the_kernel():
    random = np.random.default_rng(1)
    projection, centres, weights, x = (random.normal(size=shape) for shape in ((4, 3), (7, 3), 7, (20, 4)))
    stack = stack_of(radial._layers(projection, centres, weights), ACTIVATIONS)
    expected = 1 / np.sqrt(1 + cdist(x @ projection, centres, "sqeuclidean")) @ weights
    assert stack.predict(x)[0, :, 0] == pytest.approx(expected)


def test_it_learns_a_ripple_and_that_an_input_does_not_matter():
    x = np.random.default_rng(2).uniform(-2, 2, (500, 3))
    y = np.sin(2 * x[:, 0]) * x[:, 1]
    layers = fitted(x[:200], y[:200])
    assert np.std(stack_of(layers, ACTIVATIONS).predict(x[200:])[0, :, 0] - y[200:]) < 0.05
    reach = np.linalg.norm(layers[0][:-1], axis=1)
    assert reach[2] < 0.1 * reach[:2].min()


@pytest.mark.parametrize("most", [10, 600])
def test_no_centre_is_a_row_though_rows_are_repeated(most):
    x = np.tile(np.random.default_rng(3).normal(size=(30, 2)), (2, 1))
    first, second, _ = fitted(x, x.prod(axis=1), centres=most)
    centres = (second[2:4] - second[:2]).T
    assert len(centres) == min(most, 30)
    assert cdist(x @ first[:-1, :2], centres).min() > 1e-4
