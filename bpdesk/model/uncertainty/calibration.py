"""Calibrating class probabilities by temperature scaling (Guo et al. 2017)."""

from collections.abc import Sequence

import numpy as np

from bpdesk.data.splits import subsample

_TEMPERATURES = 2 ** np.linspace(-2, 4, 37)
_FEWEST_ROWS = 10
_MOST_CELLS = 300_000


def tempered(probabilities: np.ndarray, temperature: float) -> np.ndarray:
    if temperature == 1:
        return probabilities
    powers = probabilities ** (1 / temperature)
    return powers / powers.sum(axis=1, keepdims=True)


def fit_temperature(probabilities: np.ndarray, actual: np.ndarray, balanced: bool = False) -> float:
    """The temperature with the least cross-entropy on these held-out rows. `actual` is one-hot.

    For networks that were `balanced`, each class counts as much as any other here too.
    """
    rows, classes = actual.shape
    if rows < _FEWEST_ROWS:
        return 1.0
    some = subsample(np.arange(rows), _MOST_CELLS // classes)
    logs = np.log(np.maximum(probabilities[some], 1e-30))
    weights = 1 / (actual[some] @ actual[some].sum(axis=0)) if balanced else np.ones(len(some))
    # Platt's softened answers: rows that are all right do not prove that the model can never be wrong.
    right = weights @ (logs * (actual[some] * rows + 1 / classes)).sum(axis=1) / (rows + 1)
    losses = [weights @ np.log(np.exp(logs / each).sum(axis=1)) - right / each for each in _TEMPERATURES]
    return float(_TEMPERATURES[np.argmin(losses)])


def tempered_by_others(
    probabilities: np.ndarray, actual: np.ndarray, sections: Sequence[np.ndarray], balanced: bool
) -> np.ndarray:
    """Each section of the held-out rows, calibrated by the other sections."""
    calibrated = probabilities.copy()
    for own in sections:
        others = np.setdiff1d(np.concatenate(sections), own)
        calibrated[own] = tempered(probabilities[own], fit_temperature(probabilities[others], actual[others], balanced))
    return calibrated
