"""Where the training data lies, to tell when a prediction has left it."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bpdesk.data.encoding import Encoding, fit_encoding
from bpdesk.data.splits import subsample
from bpdesk.data.variables import Variable
from bpdesk.engine.threads import computing

_MOST_REFERENCE_ROWS = 1500
_BLOCK_ROWS = 256
_FOLDS = 10
# Each of the three measures may flag this share of ordinary rows, which keeps them together under 5%.
_FLAGGED_SHARE = 0.012
_LEAST_LIMITS = (0.01, 1.0, 0.01)
# Beyond this share of an input's range a row is outside, however scattered the training rows are.
_MOST_EXCESS = 0.75
_MARGIN_CASES, _MOST_MARGIN = 6, 0.3


@dataclass(frozen=True, eq=False)
class TrainingDomain:
    """Three measures of how unusual a row is, each with a limit that training rows seldom pass when held out.

    They are: the excess over an input's range, as a share of it; the Mahalanobis distance, which catches inputs that
    break their usual relation; and the gap to the nearest training row, which catches holes.
    """

    low: np.ndarray
    high: np.ndarray
    encoding: Encoding
    reference: np.ndarray
    limits: tuple[float, ...]

    def distances_and_gaps(self, raw: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """A row's distance is the largest of its measures as a multiple of the limit: over 1 is extrapolation."""
        encoded = self.encoding.apply(raw)
        with computing():
            gaps = _gaps(encoded, self.reference)
            measures = np.array([_excess(raw, self.low, self.high), self._mahalanobis(encoded), gaps])
        return (measures.T / self.limits).max(axis=1), gaps

    def gaps_to(self, training: np.ndarray, raw: np.ndarray) -> np.ndarray:
        """From each row of `raw` to the nearest of the raw rows `training`. An input's range counts as 2."""
        with computing():
            return _gaps(self.encoding.apply(raw), self.encoding.apply(training))

    @cached_property
    def _mahalanobis(self) -> _Mahalanobis:
        return _Mahalanobis(self.reference)


def fit_domain(raw: np.ndarray, rows: np.ndarray, inputs: tuple[Variable, ...], units: np.ndarray) -> TrainingDomain:
    """`units` numbers the training `rows`; those that share a number are held out together to set the limits."""
    chosen = subsample(np.arange(len(rows)), _MOST_REFERENCE_ROWS)
    sample = raw[rows[chosen]]
    distinct, units = np.unique(units[chosen], return_inverse=True)
    encoding = fit_encoding(raw, rows[chosen], inputs, "robust")
    reference = encoding.apply(sample)
    count = min(_FOLDS, len(distinct))
    # Scattered over the folds, since neighbours in the file are often neighbours in the data.
    folds = np.random.default_rng(0).permutation(len(distinct))[units] % count
    measures = np.zeros((3, len(sample)))
    with computing():
        for fold in range(count if count > 1 else 0):
            held = folds == fold
            measures[0, held] = _excess(sample[held], np.fmin.reduce(sample[~held]), np.fmax.reduce(sample[~held]))
            measures[1, held] = _Mahalanobis(reference[~held])(reference[held])
            measures[2, held] = _gaps(reference[held], reference[~held])
    rank = math.ceil((len(sample) + 1) * (1 - _FLAGGED_SHARE))
    # A small table's most unusual row is still a fairly common one, so it gets a margin.
    limits = np.sort(measures)[:, min(rank, len(sample)) - 1] * (1 + min(_MARGIN_CASES / len(distinct), _MOST_MARGIN))
    limits[0] = min(limits[0], _MOST_EXCESS)
    low, high = np.array([(variable.low, variable.high) for variable in inputs]).T
    return TrainingDomain(low, high, encoding, reference, tuple(np.maximum(limits, _LEAST_LIMITS).tolist()))


class _Mahalanobis:
    """The Mahalanobis distance from some rows. Their covariance is shrunk a little, so that it has an inverse."""

    def __init__(self, rows: np.ndarray) -> None:
        self.centre = rows.mean(axis=0)
        covariance = (rows - self.centre).T @ (rows - self.centre) / len(rows)
        shrinkage = covariance.diagonal().mean() * (1e-3 + 0.05 * min(1, rows.shape[1] / len(rows))) + 1e-9
        self.whitening = np.linalg.inv(np.linalg.cholesky(covariance + shrinkage * np.eye(rows.shape[1]))).T

    def __call__(self, rows: np.ndarray) -> np.ndarray:
        return np.linalg.norm((rows - self.centre) @ self.whitening, axis=1)


def _excess(raw: np.ndarray, low: np.ndarray, high: np.ndarray) -> np.ndarray:
    """Each row's largest excess over an input's range, as a share of it. Any change in a constant input counts as 1."""
    beyond = np.maximum(low - raw, raw - high)
    shares = np.where(high > low, beyond / (high - low), beyond > 1e-9 * np.abs(high))
    return np.fmax.reduce(shares, axis=1, initial=0.0)


def _gaps(rows: np.ndarray, reference: np.ndarray) -> np.ndarray:
    """Each row's Euclidean distance to the nearest reference row, by |a - b|² = |a|² - 2ab + |b|²."""
    doubled = -2 * reference.T
    squares = np.vecdot(reference, reference)
    nearest = np.empty(len(rows))
    for start in range(0, len(rows), _BLOCK_ROWS):
        partial = rows[start : start + _BLOCK_ROWS] @ doubled
        partial += squares
        partial.min(axis=1, out=nearest[start : start + _BLOCK_ROWS])
    return np.sqrt(np.maximum(nearest + np.vecdot(rows, rows), 0))
