"""Inputs that give a target away: a copy in other units, the parts of a sum, its class by another name."""

from collections.abc import Sequence

import numpy as np

from bpdesk.data.splits import subsample
from bpdesk.data.summary import standardised
from bpdesk.data.table import Column

_ROWS_USED = 4000
_UNEXPLAINED = 1e-4  # of the target's variance: what rounding leaves, and measurement seldom does
_LAST_TERM_DROP = 30  # The last term of a true identity divides the unexplained variance by at least this.
_MOST_TERMS = 40
_ROWS_PER_TERM = 3
_SHARE_MISTYPED = 0.03
_FEWEST_ROWS = 6
_FEWEST_FOR_CLASSES = 30
_FEWEST_IN_CLASS = 5
_FULLY_EXPLAINED = 1e-12
_ROUNDING = 1e-9  # A variance this small, of a standardised column, is zero.
_ROWS_FOR_VARIETY = 200


def leaking_inputs(inputs: Sequence[Column], target: Column, rows: np.ndarray) -> list[Column]:
    """The inputs from which the target follows by arithmetic alone. Without them, the rest do not give it away."""
    rows = subsample(rows[~np.isnan(target.values[rows])], _ROWS_USED)
    distinct = len(np.unique(target.values[rows]))
    if len(rows) < _FEWEST_ROWS or distinct < 2:
        return []
    found: set[Column] = set()
    if target.kind == "category" or distinct == 2:
        found |= {column for column in inputs if _determines_class(column, target, rows)}
    if target.kind != "category":
        numbers = [column for column in inputs if column.kind != "category"]
        # A copy with no gaps is a sum of one term, and is found below.
        found |= {c for c in numbers if np.isnan(c.values[rows]).any() and _is_copy(c, target, rows)}
        while terms := _linear_terms([column for column in numbers if column not in found], target, rows):
            found.update(terms)
    return [column for column in inputs if column in found]


def _determines_class(column: Column, target: Column, rows: np.ndarray) -> bool:
    """Whether each level, or each stretch of the number line, belongs to one class, with about as many as classes."""
    rows = rows[~np.isnan(column.values[rows])]
    order = np.argsort(column.values[rows], kind="stable")
    values, classes = column.values[rows][order], target.values[rows][order]
    changes = classes[1:] != classes[:-1]
    same_value = values[1:] == values[:-1]
    sizes = np.unique(classes, return_counts=True)[1]
    enough_rows = len(rows) >= _FEWEST_FOR_CLASSES and np.count_nonzero(sizes >= _FEWEST_IN_CLASS) > 1
    if not enough_rows or (changes & same_value).any():
        return False
    return bool((~same_value).sum() < 2 * len(sizes) if column.kind == "category" else changes.sum() < len(sizes))


def _is_copy(column: Column, target: Column, rows: np.ndarray) -> bool:
    """Whether the input is a linear function of the target on the rows that have both, however few."""
    rows = rows[~np.isnan(column.values[rows])]
    if len(rows) < _FEWEST_ROWS or len(np.unique(target.values[rows[:_ROWS_FOR_VARIETY]])) < 3:
        return False
    x, y = standardised((column, target), rows)[0].T
    return bool((x @ y / len(rows)) ** 2 > 1 - _UNEXPLAINED)


def _linear_terms(columns: list[Column], target: Column, rows: np.ndarray) -> list[Column]:
    """The columns of an exact linear fit to the target, allowing for a few mistyped rows."""
    if not columns:
        return []
    terms, residuals = _forward_selection(standardised((*columns, target), rows)[0])
    if not terms and (mistyped := int(_SHARE_MISTYPED * len(rows))):
        rest = rows[np.argsort(np.abs(residuals))[:-mistyped]]
        terms, _ = _forward_selection(standardised((*columns, target), rest)[0])
    return [columns[term] for term in terms]


def _forward_selection(values: np.ndarray) -> tuple[list[int], np.ndarray]:
    """Forward selection for the last column: the terms of an exact fit, if there is one, and the last residuals.

    Among many inputs and few rows, a fit creeps towards exact by chance. A true identity ends in a sudden drop.
    """
    x, y = values[:, :-1], values[:, -1]
    # What the chosen terms leave unexplained: of each column's variance, and of its covariance with the target.
    variance = (values**2).mean(axis=0)
    covariance = y @ values / len(y)
    factors = np.empty((0, values.shape[1]))
    chosen: list[int] = []
    exact = False
    most_terms = min(_MOST_TERMS, x.shape[1], len(y) // _ROWS_PER_TERM)
    while not exact and len(chosen) < most_terms and variance[-1] > _FULLY_EXPLAINED:
        gains = np.where(variance > _ROUNDING, covariance**2 / variance.clip(_ROUNDING), 0)[:-1]
        if not gains.any():
            break
        best = int(gains.argmax())
        chosen.append(best)
        factor = (values[:, best] @ values / len(y) - factors[:, best] @ factors) / np.sqrt(variance[best])
        factors = np.vstack([factors, factor])
        exact_below = min(_UNEXPLAINED, variance[-1] / _LAST_TERM_DROP)
        variance -= factor**2
        covariance -= factor * factor[-1]
        exact = variance[-1] < exact_below
    if not chosen:
        return [], y
    inverse = np.linalg.pinv(x[:, chosen].T @ x[:, chosen] / len(y))
    weights = inverse @ (x[:, chosen].T @ y / len(y))
    # A term that was picked on the way, and that the later ones made needless, is no part of the identity.
    needed = weights**2 / inverse.diagonal() > max(variance[-1], 1e-10)
    return [term for term, kept in zip(chosen, needed, strict=True) if kept and exact], y - x[:, chosen] @ weights
