"""Calibrating class probabilities by temperature scaling (Guo et al. 2017)."""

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


def fit_temperature(probabilities: np.ndarray, actual: np.ndarray) -> float:
    """The temperature with the least cross-entropy on these held-out rows. `actual` is one-hot."""
    rows, classes = actual.shape
    if rows < _FEWEST_ROWS:
        return 1.0
    some = subsample(np.arange(rows), _MOST_CELLS // classes)
    logs = np.log(np.maximum(probabilities[some], 1e-30))
    # Platt's softened answers: rows that are all right do not prove that the model can never be wrong.
    right = (logs * (actual[some] * rows + 1 / classes)).sum() / (rows + 1)
    losses = [np.log(np.exp(logs / each).sum(axis=1)).sum() - right / each for each in _TEMPERATURES]
    return float(_TEMPERATURES[np.argmin(losses)])
