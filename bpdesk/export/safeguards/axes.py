"""The principal axes of the training rows, from which an export computes their Mahalanobis distance."""

from dataclasses import dataclass

import numpy as np

from bpdesk.engine.threads import computing
from bpdesk.model.uncertainty.extrapolation import TrainingDomain

_MOST_NUMBERS, _FEWEST_AXES = 40_000, 8
_FEWEST_ROWS_RELATED = 3
_DIGITS = 6


@dataclass(frozen=True, eq=False)
class Axes:
    """For an encoded row less `centre`, z, the squared distance is Σ precision · (direction · z)² + `others` · |z|².

    `directions` is axes x features, the widest first. A very wide table keeps only the widest, and the rest count
    alike through `others`, which is otherwise 0.
    """

    centre: np.ndarray
    directions: np.ndarray
    precisions: np.ndarray
    others: float


def fit_axes(domain: TrainingDomain) -> Axes:
    whitening = domain.mahalanobis.whitening
    count = max(_MOST_NUMBERS // len(whitening), _FEWEST_AXES)
    with computing():
        covariance = np.linalg.inv(whitening @ whitening.T)
        related = ~_rare(domain.reference)
        covariance *= np.outer(related, related) | np.eye(len(related), dtype=bool)
        variances, directions = np.linalg.eigh(covariance)
    precisions = 1 / variances[::-1]
    others = float(precisions[count:].mean()) if count < len(precisions) else 0.0
    return Axes(domain.mahalanobis.centre, directions.T[::-1][:count], precisions[:count] - others, others)


def short(values: np.ndarray) -> np.ndarray:
    """With no more digits than a check needs."""
    return np.array([float(f"{value:.{_DIGITS}g}") for value in values.flat]).reshape(values.shape)


def _rare(reference: np.ndarray) -> np.ndarray:
    """The features that vary in hardly any rows, as a text used once does. Their covariances would spell those rows."""
    distinct = np.unique(reference, axis=0)
    return (distinct != np.median(distinct, axis=0)).sum(axis=0) < _FEWEST_ROWS_RELATED
