"""A Gaussian process (Rasmussen and Williams 2006), to tell how much a further run could still reveal, and where.

A network's intervals say how wrong one prediction may be. Choosing a round also needs to know which errors go together.
"""

from dataclasses import dataclass, replace

import numpy as np

# Normal priors, as mean and deviation, on the logarithms of a length (an input's range is 1), of the signal's variance
# and of the noise's (the results' variance is 1). They keep a dozen runs from claiming too much.
_LENGTH_PRIOR, _SIGNAL_PRIOR, _NOISE_PRIOR = (0.0, 1.0), (0.0, 1.0), (-4.0, 2.0)
_USUAL_INPUTS = 5  # Lengths grow with the root of the number of inputs (Hvarfner et al. 2024).
_PRIOR_REACH = 3  # deviations
_NOISY_START = 3.0  # added to the logarithm of the noise for a second start, since "all noise" is a peak of its own
_MOST_STEPS = 60
_JITTER = 1e-7  # of the signal, so that repeated points do not make a covariance singular
_STEP = 1e-3  # for the curvature


@dataclass(frozen=True, eq=False)
class GaussianProcess:
    """Of one result, with a Matérn 5/2 kernel. Points are rows x inputs, and any two `categories` are 1 apart."""

    points: np.ndarray
    categories: np.ndarray
    lengths: np.ndarray
    signal: float
    noise: float
    centre: float
    inverse: np.ndarray  # of the covariance of the measured results
    weights: np.ndarray

    def predict(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The mean and the standard deviation of the true result, without the noise."""
        across = self._kernel(points, self.points)
        variance = self.signal - np.vecdot(across @ self.inverse, across)
        return self.centre + across @ self.weights, np.sqrt(np.maximum(variance, 0))

    def errors(self, points: np.ndarray, normals: np.ndarray) -> np.ndarray:
        """Draws x points: how the true results may differ from the mean, all together, from as many normal numbers."""
        across = self._kernel(points, self.points)
        covariance = self._kernel(points, points) - across @ self.inverse @ across.T
        return normals @ np.linalg.cholesky(covariance + _JITTER * self.signal * np.eye(len(points))).T

    def given(self, points: np.ndarray, results: np.ndarray) -> "GaussianProcess":
        """After learning from these many results, at no more cost to a prediction.

        Its own points stand in for them all, as inducing points (Snelson and Ghahramani 2006).
        """
        own = self._kernel(self.points, self.points) + _JITTER * self.signal * np.eye(len(self.points))
        whitening = np.linalg.inv(np.linalg.cholesky(own))
        features = self._kernel(points, self.points) @ whitening.T
        weighted = features.T / (self.noise + self.signal - np.vecdot(features, features))
        identity = np.eye(len(own))
        covariance = np.linalg.inv(identity + weighted @ features)
        weights = whitening.T @ (covariance @ (weighted @ (results - self.centre)))
        return replace(self, inverse=whitening.T @ (identity - covariance) @ whitening, weights=weights)

    def _kernel(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        from scipy.spatial.distance import cdist

        scales = ~self.categories / self.lengths
        squares = cdist(first * scales, second * scales, "sqeuclidean")
        for index in np.flatnonzero(self.categories):
            squares += _squares(first[:, index], second[:, index], True) / self.lengths[index] ** 2
        return self.signal * _matern(squares)


def fit_processes(
    points: np.ndarray, categories: np.ndarray, results: np.ndarray, count: int, random: np.random.Generator
) -> list[GaussianProcess]:
    """That with the most probable lengths, signal and noise, and then others drawn by Laplace's approximation."""
    from scipy.optimize import minimize

    scale = float(results.std()) or 1.0
    standard = (results - results.mean()) / scale
    squares = np.stack([_squares(column, column, flag) for column, flag in zip(points.T, categories, strict=True)])
    means, deviations = np.array([*[_LENGTH_PRIOR] * len(squares), _SIGNAL_PRIOR, _NOISE_PRIOR]).T
    means[:-2] += np.log(len(squares) / _USUAL_INPUTS) / 2
    low, high = means - _PRIOR_REACH * deviations, means + _PRIOR_REACH * deviations

    def loss(logs: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = _evidence_loss(logs, squares, standard)
        z = (logs - means) / deviations
        return value + z @ z / 2, gradient + z / deviations

    def process(logs: np.ndarray) -> GaussianProcess:
        lengths, (signal, noise) = np.exp(logs[:-2]), np.exp(logs[-2:]) * scale**2
        inverse = np.linalg.inv(signal * _matern(np.tensordot(lengths**-2, squares, 1)) + noise * np.eye(len(points)))
        # Runs crowd round the best, so their plain mean would flatter the places that nobody has tried.
        centre = float(inverse.sum(axis=0) @ results / inverse.sum())
        return GaussianProcess(
            points, categories, lengths, signal, noise, centre, inverse, inverse @ (results - centre)
        )

    starts = means, np.append(means[:-1], means[-1] + _NOISY_START)
    options = {"jac": True, "bounds": np.column_stack([low, high]), "options": {"maxiter": _MOST_STEPS}}
    best = min((minimize(loss, start, **options) for start in starts), key=lambda fit: fit.fun)
    # The curvature is in units of the priors' deviations, and no direction is left more open than they leave it.
    curvature = (
        np.array([loss(best.x + step)[1] - best.jac for step in np.diag(_STEP * deviations)]) * deviations / _STEP
    )
    sharpness, directions = np.linalg.eigh((curvature + curvature.T) / 2)
    offsets = (random.normal(size=(count // 2, len(means))) / np.sqrt(np.maximum(sharpness, 1))) @ directions.T
    drawn = np.clip(best.x + np.vstack([offsets, -offsets]) * deviations, low, high)
    return [process(logs) for logs in (best.x, *drawn)][:count]


def _squares(first: np.ndarray, second: np.ndarray, is_category: bool) -> np.ndarray:
    gaps = first[:, None] - second
    return (gaps != 0).astype(float) if is_category else gaps**2


def _matern(squares: np.ndarray) -> np.ndarray:
    distances = np.sqrt(5 * squares)
    return (1 + distances + distances**2 / 3) * np.exp(-distances)


def _evidence_loss(logs: np.ndarray, squares: np.ndarray, results: np.ndarray) -> tuple[float, np.ndarray]:
    """Minus the log likelihood, with the best constant mean, and its gradient."""
    precisions, (signal, noise) = np.exp(-2 * logs[:-2]), np.exp(logs[-2:])
    total = np.tensordot(precisions, squares, 1)
    shape = signal * _matern(total)
    covariance = shape + noise * np.eye(len(results))
    inverse = np.linalg.inv(covariance)
    centred = results - inverse.sum(axis=0) @ results / inverse.sum()
    weights = inverse @ centred
    slope = (inverse - np.outer(weights, weights)) / 2
    distances = np.sqrt(5 * total)
    by_length = precisions * np.tensordot(squares, slope * signal * 5 / 3 * (1 + distances) * np.exp(-distances), 2)
    gradient = np.append(by_length, [(slope * shape).sum(), noise * slope.trace()])
    return float(centred @ weights + np.linalg.slogdet(covariance)[1]) / 2, gradient
