"""Targets computed from a difference of two inputs: a daily gain, a wear rate, a porosity from three weighings."""

from collections.abc import Iterator, Sequence

import numpy as np

from bpdesk.data.ratios import SHARE_MISTYPED, operand_errors, robust_line, robust_spread, rounding_errors
from bpdesk.data.splits import subsample
from bpdesk.data.table import Column

_REACH = 4  # The two readings of a difference stand within so many columns.
_MOST_COLUMNS, _ROWS_SCREENED = 120, 200
_FEWEST_ROWS, _FEWEST_VALUES = 12, 8
_MOST_ROUNDING = 0.3  # of the target's robust spread
_LEAST_DROP = 4  # Each reading of the difference must matter: without it, the errors are this many times larger.

Term = tuple[Column, ...]  # An input, or the first of two less the second.


def difference_operands(inputs: Sequence[Column], target: Column, rows: np.ndarray) -> list[Column]:
    """The inputs of target = k · difference^±1 · term^±1, if that holds within the rounding of the file."""
    if len(rows) < _FEWEST_ROWS or len(inputs) > _MOST_COLUMNS:
        return []
    sample = subsample(rows, _ROWS_SCREENED)
    measured = [column for column in inputs if len(np.unique(column.values[sample])) >= _FEWEST_VALUES]
    if len(measured) < 2:
        return []
    pairs: list[Term] = [(a, b) for at, a in enumerate(measured) for b in measured[at + 1 : at + 1 + _REACH]]
    with np.errstate(all="ignore"):
        for factors in _closest(pairs, [(column,) for column in inputs], target, sample):
            if _holds(factors, target, rows):
                return list(dict.fromkeys(column for term, _ in factors for column in term))
    return []


def _values(term: Term, rows: np.ndarray) -> np.ndarray:
    return term[0].values[rows] - (term[1].values[rows] if len(term) > 1 else 0)


def _closest(
    pairs: list[Term], singles: list[Term], target: Column, rows: np.ndarray
) -> Iterator[list[tuple[Term, int]]]:
    """The terms and powers of each form's best fit. In logarithms, every such product is a sum."""
    terms = [*pairs, *singles]
    logs = np.log(np.abs([_values(term, rows) for term in (*terms, (target,))]))
    known = np.isfinite(logs)
    logs = np.where(known, logs, 0)
    logs = known * (logs - logs.sum(axis=1, keepdims=True) / known.sum(axis=1, keepdims=True).clip(1))
    x, y = logs[:-1], logs[-1]
    for power in (1, -1):
        left = y - power * x[: len(pairs)]
        alone, shared = np.vecdot(left, left), left @ x.T
        yield [(pairs[alone.argmin()], power)]
        for other_power in (1, -1):
            squares = alone[:, None] - 2 * other_power * shared + np.vecdot(x, x)
            pair, other = np.unravel_index(squares.argmin(), squares.shape)
            yield [(pairs[pair], power), (terms[other], other_power)]


def _holds(factors: list[tuple[Term, int]], target: Column, rows: np.ndarray) -> bool:
    product = np.prod([_values(term, rows) ** power for term, power in factors], axis=0)
    known = np.isfinite(product) & (product != 0)
    rows, product = rows[known], product[known]
    if len(rows) < _FEWEST_ROWS or len(np.unique(y := target.values[rows])) < _FEWEST_VALUES:
        return False
    fitted = np.median(y / product) * product
    relative = sum(_rounding(term, rows) / np.abs(_values(term, rows)) for term, _ in factors)
    allowed = rounding_errors(y) + np.abs(fitted) * relative
    errors = np.abs(y - fitted)
    # The constant is fitted, which adds a little to each error.
    within = np.mean(errors <= allowed + np.median(allowed) / len(rows) ** 0.5)
    if within < 1 - SHARE_MISTYPED or np.median(allowed) > _MOST_ROUNDING * robust_spread(y):
        return False
    pair, power = factors[0]
    without = (product * (column.values[rows] / _values(pair, rows)) ** power for column in pair)
    return all(np.median(robust_line(each, y)[1]) > _LEAST_DROP * np.median(errors) for each in without)


def _rounding(term: Term, rows: np.ndarray) -> np.ndarray:
    errors = np.sum([rounding_errors(column.values[rows]) for column in term], axis=0)
    return errors if len(term) > 1 else operand_errors(_values(term, rows), errors)
