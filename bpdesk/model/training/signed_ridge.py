"""Regularised linear fits whose weights have required signs: bounded least squares, and the like for two classes."""

from collections.abc import Generator

import numpy as np

from bpdesk.engine.monotone import Sign
from bpdesk.engine.threads import computing
from bpdesk.model.training.ridge import apply_linear, fit_linear

# The penalty is chosen anew for each set of features, so the sets could go round in a circle.
_MOST_RELEASES = 8


def fit_signed_linear(
    features: np.ndarray, targets: np.ndarray, classifies: bool, signs: np.ndarray
) -> Generator[None, None, np.ndarray]:
    """As `fit_linear`, with the `Sign` of each (feature, output). It yields after each fit."""
    layer = fit_linear(features, targets, classifies)
    yield
    # The classes are one fit, and the second's signs mirror the first's.
    groups = [[0, 1]] if classifies else [[output] for output in range(targets.shape[1])]
    for outputs in groups:
        if _wrong(layer[:, outputs], signs[:, outputs]).any():
            layer[:, outputs] = yield from _active_set(features, targets[:, outputs], classifies, signs[:, outputs])
    return layer


def _active_set(
    features: np.ndarray, targets: np.ndarray, classifies: bool, signs: np.ndarray
) -> Generator[None, None, np.ndarray]:
    """The active-set method, a block at a time.

    Weights with the wrong sign are held at 0 and the rest fitted again. Once all is allowed, those held weights are
    released that the residuals would move the allowed way.
    """
    held = (signs == Sign.UNUSED).any(axis=1)
    tried: set[bytes] = set()
    while True:
        layer = fit_linear(features * ~held, targets, classifies)
        layer[:-1][held] = 0
        yield
        if (wrong := _wrong(layer, signs)).any():
            held |= wrong
            continue
        residuals = np.nan_to_num(targets - apply_linear(features, layer, classifies))
        with computing():
            pull = (features - features.mean(axis=0)).T @ residuals[:, 0]
        released = held & (signs[:, 0] == np.sign(pull))
        if not released.any() or held.tobytes() in tried or len(tried) == _MOST_RELEASES:
            return layer
        tried.add(held.tobytes())
        held &= ~released


def _wrong(layer: np.ndarray, signs: np.ndarray) -> np.ndarray:
    """Which features have a weight that is not allowed."""
    weights = layer[:-1]
    return ((signs != Sign.FREE) & (weights != 0) & (np.sign(weights) != signs)).any(axis=1)
