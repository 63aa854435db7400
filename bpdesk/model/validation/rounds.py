"""A campaign whose later rounds crowd into one place.

A new lot of material that shifts those rounds looks like an effect of the inputs. Only what happens within a round
can tell the two apart.
"""

from collections.abc import Iterable

import numpy as np

from bpdesk.model.validation.significance import LEVEL, gains_usefully


def matter_within_rounds(
    predictions: Iterable[np.ndarray], answers: np.ndarray, rounds: np.ndarray, units: np.ndarray
) -> bool:
    """Whether the runs of one round differ as a model predicts, or by more than replicates do, which share `units`."""
    from scipy.special import fdtrc

    within, freedom = _squares(answers, rounds)
    if any(gains_usefully(_squares(answers - predicted, rounds)[0], within) for predicted in predictions):
        return True
    pure, replicates = _squares(answers, rounds * len(units) + units)
    if not 0 < replicates < freedom or not pure.any():
        return False
    ratio = (within.sum() - pure.sum()) / (freedom - replicates) / (pure.sum() / replicates)
    return bool(fdtrc(freedom - replicates, replicates, ratio) < LEVEL)


def _squares(values: np.ndarray, keys: np.ndarray) -> tuple[np.ndarray, int]:
    """Of the rows about the mean of those with the same key, and their degrees of freedom."""
    _, groups, sizes = np.unique(keys, return_inverse=True, return_counts=True)
    means = np.column_stack([np.bincount(groups, column) / sizes for column in values.T])
    return (values - means[groups]) ** 2, len(keys) - len(sizes)
