"""Weighting models by their held-out errors: stacked regressions (Breiman 1996). Tables and forecasts both use it."""

import numpy as np

from bpdesk.engine.threads import computing

# Pulls the weights towards the prior as firmly as this many rows would, which matters only on a small table.
_PRIOR_ROWS = 20
_LEAST_WEIGHT = 0.04
# A model with this many times the best one's squared error has nothing to add, and may have overflowed.
_HOPELESS = 1e4


def stacking_weights(errors: np.ndarray, rows: int, prior: np.ndarray | None = None) -> np.ndarray:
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
        pull = _PRIOR_ROWS / rows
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
