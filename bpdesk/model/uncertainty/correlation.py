"""How the errors of a model's targets go together."""

import numpy as np

from bpdesk.data.splits import Split, subsample
from bpdesk.model.predictor.scales import on_scale
from bpdesk.model.run import Run

_MOST_ROWS = 5000
_FEWEST_ROWS = 9
_PRIOR_ROWS = 3  # Pulls each correlation towards 0 as firmly as this many rows would.
_LEAST_EIGENVALUE = 1e-6


def error_correlation(run: Run) -> np.ndarray:
    """Outputs x outputs, from held-out rows if there are enough. It goes by ranks, so no wild row decides it."""
    if run.model.coding or len(run.model.targets) == 1:
        return np.eye(len(run.model.output_names))
    from scipy.special import ndtri
    from scipy.stats import rankdata

    predicted, rows = _held_out(run)
    rows, targets = subsample(rows, _MOST_ROWS), run.model.targets
    errors = on_scale(predicted[rows], targets) - on_scale(run.answers[rows], targets)
    known = ~np.isnan(errors)
    scores = np.nan_to_num(ndtri(rankdata(errors, axis=0, nan_policy="omit") / (known.sum(axis=0) + 1)))
    # Each pair is judged on the rows that have both.
    squares = (scores**2).T @ known + _PRIOR_ROWS
    correlation = scores.T @ scores / np.sqrt(squares * squares.T)
    np.fill_diagonal(correlation, 1)
    # Pairs from different rows may contradict each other.
    values, vectors = np.linalg.eigh(correlation)
    root = vectors * np.sqrt(np.maximum(values, _LEAST_EIGENVALUE))
    root /= np.linalg.norm(root, axis=1, keepdims=True)
    return np.asarray(root @ root.T)


def _held_out(run: Run) -> tuple[np.ndarray, np.ndarray]:
    """Predictions for every row, and the rows to judge them on. Test rows never guide a choice."""
    if run.cross_validated is not None:
        return run.cross_validated, np.flatnonzero(~np.isnan(run.cross_validated).all(axis=1))
    validation = run.rows(Split.VALIDATION)
    return run.predicted, validation if len(validation) >= _FEWEST_ROWS else run.rows(Split.TRAINING)
