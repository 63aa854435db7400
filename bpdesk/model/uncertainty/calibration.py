"""Calibrating class probabilities by temperature scaling (Guo et al. 2017)."""

from __future__ import annotations

import numpy as np

from bpdesk.data.splits import subsample

_TEMPERATURES = 2 ** np.linspace(-2, 4, 37)


def tempered(probabilities: np.ndarray, temperature: float) -> np.ndarray:
    if temperature == 1:
        return probabilities
    powers = probabilities ** (1 / temperature)
    return powers / powers.sum(axis=1, keepdims=True)


def fit_temperature(probabilities: np.ndarray, actual: np.ndarray) -> float:
    """The one with the least cross-entropy on these held-out rows. `actual` is one-hot."""
    rows, classes = actual.shape
    if rows < 10:
        return 1.0
    some = subsample(np.arange(rows), 300_000 // classes)
    logs = np.log(np.maximum(probabilities[some], 1e-30))
    # Platt's softened answers: rows that are all right do not prove that the model can never be wrong.
    right = (logs * (actual[some] * rows + 1 / classes)).sum() / (rows + 1)
    losses = [np.log(np.exp(logs / heat).sum(axis=1)).sum() - right / heat for heat in _TEMPERATURES]
    return float(_TEMPERATURES[np.argmin(losses)])
