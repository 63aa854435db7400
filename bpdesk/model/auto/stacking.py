"""Weighting models by their held-out errors: stacked regressions (Breiman 1996). Tables and forecasts both use it."""

import numpy as np

from bpdesk.engine.threads import computing

# Pulls the weights towards the prior as firmly as this many rows would, which matters only on a small table.
_PRIOR_ROWS = 20
_LEAST_WEIGHT = 0.04
# A model with this many times the best one's squared error has nothing to add, and may have overflowed.
_HOPELESS = 1e4


def stacking_weights(
    errors: np.ndarray, rows: int, prior: np.ndarray | None = None, firmness: float = _PRIOR_ROWS
) -> np.ndarray:
    """Non-negative weights that sum to 1 and give the least squared error.

    `errors` has a line for each model, from `rows` held-out rows. With no `prior`, equal weights are the prior.
    """
    if prior is None:
        prior = np.full(len(errors), 1 / len(errors))
    if not rows:
        return prior
    with computing():
        sizes = np.nan_to_num(np.vecdot(errors, errors), nan=np.inf)
        active = np.flatnonzero(sizes <= _HOPELESS * sizes.min())
        pull = firmness / rows
        products = errors[active] @ errors[active].T / (sizes.min() + 1e-300) + pull * np.eye(len(active))
        while True:
            # The free minimum, then the step along the Lagrange direction that makes it sum to 1.
            free, direction = np.linalg.solve(products, np.column_stack([pull * prior[active], np.ones(len(active))])).T
            shares = free + direction * (1 - free.sum()) / direction.sum()
            if shares.min() >= _LEAST_WEIGHT:
                break
            kept = np.arange(len(active)) != shares.argmin()
            active = active[kept]
            products = products[kept][:, kept]
    weights = np.zeros(len(errors))
    weights[active] = shares
    return weights


def preferring(
    weights: np.ndarray, errors: np.ndarray, rows: int, simple: int, span: tuple[float, float]
) -> np.ndarray:
    """The `weights` moved towards model `simple` alone, as far as their gain over it may be luck.

    The gain is twice the log of the likelihood ratio. Below `span` the simple model gets all, and above it nothing
    moves. Weights that were fitted to these errors gain a little even where the simple model is the truth.
    """
    used = weights > 0
    with computing():
        blended = weights[used] @ errors[used]
        gain = rows * np.log((errors[simple] @ errors[simple] + 1e-300) / (blended @ blended + 1e-300))
    kept = np.interp(gain, span, [0, 1]) if np.isfinite(gain) else 1
    moved = kept * weights
    moved[simple] += 1 - kept
    moved[moved < _LEAST_WEIGHT] = 0
    return moved / moved.sum()
