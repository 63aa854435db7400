"""Radial basis networks of one output, which learn their own measure of distance.

The first layer squares the coordinates, each neuron of the second gives Hardy's (1971) inverse multiquadric of the
distance to its centre, and the output adds those up. So the result is an ordinary stack.
"""

from collections.abc import Generator
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from bpdesk.engine.history import History
from bpdesk.engine.threads import computing

ACTIVATIONS = ("square", "radial", "linear")

NEIGHBOURHOOD = 160  # In rows. With no more than that, a fit has no luck in it.
# Each squared distance is stretched by a random factor up to this, so that a neighbourhood has some farther rows too.
_BLUR = 4
_FIRST_NOISE, _LEAST_LOG_NOISE = 0.05, -14
# For the lengths and the noise, the features' shares and the mixing: Adam's first rate, and the prior's precision.
_RATES = (0.6, 0.36, 0.15)
_PRECISIONS = (0.0, 4.0, 30.0)
_MOMENTUM, _SQUARES_MOMENTUM = 0.7, 0.9
_BLOCK_VALUES = 500_000
_RIDGE = 1e-14  # As a share of the diagonal. It keeps the equations solvable where centres coincide.


@dataclass(frozen=True)
class Radial:
    """So many `epochs` on the measure of distance, and at most so many `centres`."""

    epochs: int
    centres: int

    dtype: ClassVar[type] = np.float64

    def cost(self, weights: int, rows: int) -> float:
        """About the seconds that one network takes."""
        centres = min(self.centres, rows)
        learning = self.epochs * (2e-4 + 5e-8 * min(rows, NEIGHBOURHOOD) ** 2)
        return learning + rows * centres * (1e-8 + 2e-11 * centres) + 2e-11 * centres**3


def fit_radial(
    rule: Radial, features: np.ndarray, axes: np.ndarray, target: np.ndarray, random: np.random.Generator
) -> Generator[None, None, tuple[list[np.ndarray], History]]:
    """The network's layers, and its error by epoch. `axes` numbers the coordinate that each feature adds to.

    The number of centres depends on the rows alone, so networks of the same rows can share a stack.
    """
    metric = _Metric(features, axes)
    errors = []
    for epoch in range(rule.epochs):
        with computing():
            errors.append(metric.step(features, target, 1 - epoch / rule.epochs, random))
        yield
    projection = metric.projection()
    with computing():
        points = features @ projection
    distinct = np.unique(features, axis=0, return_index=True)[1]
    centres = yield from _centres(points[np.sort(distinct)], rule.centres, random)
    weights = yield from _output_weights(points, target, centres, metric.noise)
    history = History(np.arange(rule.epochs), np.array(errors), np.empty(0), "mse", 0.0, rule.epochs - 1)
    return _layers(projection, centres, weights), history


class _Metric:
    """From features to the coordinates in which distance is measured.

    An input's features add up to one coordinate, so their shares bend its scale. Each coordinate has a length, and then
    they are mixed. All three climb the likelihood of a Gaussian process, by back-propagation. Each step takes one
    neighbourhood of rows, which is quick and still shows the fine detail that a random sample would miss.
    """

    def __init__(self, features: np.ndarray, axes: np.ndarray) -> None:
        count = axes.max() + 1
        self._axes = axes
        self._sums = np.eye(count)[axes]
        with computing():
            deviations = (features @ self._sums).std(axis=0)
        self._scales = 1 / np.where(deviations > 0, deviations, 1)[axes]
        sizes = [count + 1, len(axes), count * count]
        self._values, self._momentum, self._squares = np.zeros((3, sum(sizes)))
        self._rates, self._precisions = np.repeat(_RATES, sizes), np.repeat(_PRECISIONS, sizes)
        self._logs, self._log_shares, mixing = np.split(self._values, np.cumsum(sizes[:2]))
        self._mixing = mixing.reshape(count, count)
        self._logs[:] = *[-0.5 * np.log(2 * count)] * count, np.log(_FIRST_NOISE)
        self._steps = 0

    @property
    def noise(self) -> float:
        """Its variance, over that of the signal."""
        return float(np.exp(self._logs[-1]))

    def projection(self) -> np.ndarray:
        return self._sums * self._factors()[:, None] @ self._turn()

    def step(self, features: np.ndarray, target: np.ndarray, remaining: float, random: np.random.Generator) -> float:
        """One step of Adam. It returns the mean squared error of the neighbourhood's rows, each left out in turn."""
        near = _neighbourhood(features, self.projection(), random)
        gradient, error = self.gradient(features[near], target[near])
        gradient = gradient * (len(target) / len(near)) - self._precisions * self._values
        self._steps += 1
        self._momentum += (1 - _MOMENTUM) * (gradient - self._momentum)
        self._squares += (1 - _SQUARES_MOMENTUM) * (gradient**2 - self._squares)
        size = np.sqrt(self._squares / (1 - _SQUARES_MOMENTUM**self._steps)) + 0.5
        self._values += remaining * self._rates * self._momentum / (1 - _MOMENTUM**self._steps) / size
        self._logs[-1] = max(self._logs[-1], _LEAST_LOG_NOISE)
        return error

    def gradient(self, features: np.ndarray, target: np.ndarray) -> tuple[np.ndarray, float]:
        """Of these rows' log likelihood, with the signal's variance at its best; and their leave-one-out error."""
        scaled, turn = features * self._factors(), self._turn()
        unturned = scaled @ self._sums
        points = unturned @ turn
        kernel = _kernel(points, points)
        inverse = np.linalg.inv(kernel + self.noise * np.eye(len(kernel)))
        weights = inverse @ target
        by_kernel = np.outer(weights, weights / max(weights @ target / len(target), 1e-300)) - inverse
        by_noise = self.noise * np.trace(by_kernel) / 2
        pulls = by_kernel * kernel * kernel * kernel
        by_points = pulls @ points - pulls.sum(axis=1)[:, None] * points
        by_factors = np.vecdot(scaled.T, (by_points @ turn.T).T[self._axes])
        shared = np.bincount(self._axes)[self._axes] > 1
        gradient = [by_factors @ self._sums, [by_noise], by_factors * shared, (unturned.T @ by_points).ravel()]
        return np.concatenate(gradient), float(np.mean((weights / inverse.diagonal()) ** 2))

    def _factors(self) -> np.ndarray:
        return self._scales * np.exp(self._logs[self._axes] + self._log_shares)

    def _turn(self) -> np.ndarray:
        return np.eye(len(self._mixing)) + self._mixing


def _neighbourhood(features: np.ndarray, projection: np.ndarray, random: np.random.Generator) -> np.ndarray:
    rows = np.arange(len(features))
    if len(rows) <= NEIGHBOURHOOD:
        return rows
    points = features @ projection
    points -= points[random.integers(len(points))]
    distances = (np.vecdot(points, points) + 1e-9) * random.uniform(1, _BLUR, len(points))
    return np.argpartition(distances, NEIGHBOURHOOD)[:NEIGHBOURHOOD]


def _centres(points: np.ndarray, most: int, random: np.random.Generator) -> Generator[None, None, np.ndarray]:
    """Half-way from some of the distinct rows to a neighbour. A model is handed to others, and must hold no row."""
    chosen = np.sort(random.permutation(len(points))[:most])
    first, second = np.empty((2, len(chosen)), int)
    for block in _blocks(len(chosen), len(points)):
        with computing():
            distances = _squared_distances(points[chosen[block]], points)
        places = np.arange(len(distances))
        distances[places, chosen[block]] = np.inf
        first[block] = distances.argmin(axis=1)
        distances[places, first[block]] = np.finfo(float).max
        second[block] = distances.argmin(axis=1)
        yield
    # Two rows that are each other's nearest would give one centre twice.
    nearest = np.full(len(points), -1)
    nearest[chosen] = first
    partners = np.where((nearest[first] == chosen) & (first < chosen), second, first)
    return (points[chosen] + points[partners]) / 2


def _output_weights(
    points: np.ndarray, target: np.ndarray, centres: np.ndarray, noise: float
) -> Generator[None, None, np.ndarray]:
    """The Gaussian process's mean among the sums of these neurons: the subset of regressors (Silverman 1985)."""
    with computing():
        normal = noise * _kernel(centres, centres)
    moments = np.zeros(len(centres))
    for block in _blocks(len(points), len(centres) // 4):
        with computing():
            outputs = _kernel(points[block], centres)
            normal += outputs.T @ outputs
            moments += target[block] @ outputs
        yield
    np.fill_diagonal(normal, normal.diagonal() + _RIDGE * normal.diagonal().mean())
    with computing():
        return np.linalg.solve(normal, moments)


def _layers(projection: np.ndarray, centres: np.ndarray, weights: np.ndarray) -> list[np.ndarray]:
    """(z - c)² = (z + 1)² (1 - c) / 2 + (z - 1)² (1 + c) / 2 + c² - 1, for each coordinate z and a centre's c."""
    ones = np.ones(projection.shape[1])
    first = np.block([[projection, projection], [ones, -ones]])
    second = np.vstack([(1 - centres.T) / 2, (1 + centres.T) / 2, 1 + (centres**2 - 1).sum(axis=1)])
    return [first, second, np.append(weights, 0.0)[:, None]]


def _kernel(points: np.ndarray, centres: np.ndarray) -> np.ndarray:
    values = _squared_distances(points, centres, 1.0)
    return np.divide(1, np.sqrt(values, out=values), out=values)


def _squared_distances(points: np.ndarray, others: np.ndarray, added: float = 0.0) -> np.ndarray:
    """In one product."""
    left = np.column_stack([points, np.vecdot(points, points) + added, np.ones(len(points))])
    return left @ np.vstack([-2 * others.T, np.ones(len(others)), np.vecdot(others, others)])


def _blocks(rows: int, width: int) -> list[slice]:
    size = max(1, _BLOCK_VALUES // max(width, 1))
    return [slice(start, start + size) for start in range(0, rows, size)]
