"""Inputs that move as one in the data."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from bpdesk.data.variables import Variable
from bpdesk.engine.threads import computing

_MOST_INPUTS = 60
_INSEPARABLE = 0.95  # a correlation, or the share of a number's variance that a category explains
_ROWS_PER_LEVEL = 3  # With fewer rows, inputs seem related by chance.


def inseparable(raw: np.ndarray, inputs: Sequence[Variable]) -> list[list[int]]:
    """Groups of inputs that move so nearly as one that the data cannot say which of them acts."""
    varied = [index for index in range(len(inputs)) if _varies(inputs[index], raw[:, index])]
    numbers = [index for index in varied if not inputs[index].levels]
    linked = np.eye(len(inputs), dtype=bool)
    scaled = raw[:, numbers] / np.ptp(raw[:, numbers], axis=0)  # squares of 1e200 would overflow
    if len(numbers) > 1:
        with computing():
            linked[np.ix_(numbers, numbers)] = np.abs(np.corrcoef(scaled.T)) >= _INSEPARABLE
    categories = [index for index in varied if 0 < _ROWS_PER_LEVEL * len(inputs[index].levels) <= len(raw)]
    for first in categories:
        linked[first, numbers] = linked[numbers, first] = _explained(raw[:, first], scaled) >= _INSEPARABLE
    for first, second in combinations(categories[:_MOST_INPUTS], 2):
        pairs = len(np.unique(raw[:, first] + raw[:, second] * 1j))
        alike = pairs == len(inputs[first].levels) == len(inputs[second].levels)
        linked[first, second] = linked[second, first] = alike
    groups = np.arange(len(inputs))
    for members in linked:
        groups[np.isin(groups, groups[members])] = groups[members].min()
    return [np.flatnonzero(groups == group).tolist() for group in np.flatnonzero(np.bincount(groups) > 1)]


def _varies(variable: Variable, values: np.ndarray) -> bool:
    """A derived input does not vary by itself, and its tie to the others is known."""
    return not variable.derivation and np.ptp(values) > 0


def _explained(codes: np.ndarray, numbers: np.ndarray) -> np.ndarray:
    """The share of each column's variance that lies between the categories."""
    within = sum(numbers[codes == code].var(axis=0) * (codes == code).mean() for code in np.unique(codes))
    return 1 - within / numbers.var(axis=0)
