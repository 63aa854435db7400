"""Inputs that give a target away: a copy in other units, the parts of a sum, its class by another name."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from bpdesk.data.summary import spread_rows, standardised
from bpdesk.data.table import Column

_ROWS_USED = 4000
_UNEXPLAINED = 1e-4  # of the target's variance: what rounding leaves, and measurement seldom does
_CLIFF = 30
_MOST_TERMS = 40
_SHARE_MISTYPED = 0.03
_FEWEST_ROWS, _FEWEST_FOR_CLASSES = 6, 30


def telling_inputs(inputs: Sequence[Column], target: Column, rows: np.ndarray) -> list[Column]:
    """The inputs from which the target follows by arithmetic alone. Without them, the rest do not give it away."""
    rows = spread_rows(rows[~np.isnan(target.values[rows])], _ROWS_USED)
    distinct = len(np.unique(target.values[rows]))
    if len(rows) < _FEWEST_ROWS or distinct < 2:
        return []
    found: set[Column] = set()
    if target.kind == "category" or distinct == 2:
        found |= {column for column in inputs if _settles_class(column, target, rows)}
    if target.kind != "category":
        numbers = [column for column in inputs if column.kind != "category"]
        # A copy with no gaps is a sum of one term, and is found below.
        found |= {c for c in numbers if np.isnan(c.values[rows]).any() and _is_copy(c, target, rows)}
        while terms := _linear_terms([column for column in numbers if column not in found], target, rows):
            found.update(terms)
    return [column for column in inputs if column in found]


def _settles_class(column: Column, target: Column, rows: np.ndarray) -> bool:
    """Whether each level, or each stretch of the number line, belongs to one class, with about as many as classes."""
    rows = rows[~np.isnan(column.values[rows])]
    order = np.argsort(column.values[rows], kind="stable")
    values, classes = column.values[rows][order], target.values[rows][order]
    changes = classes[1:] != classes[:-1]
    same_value = values[1:] == values[:-1]
    sizes = np.unique(classes, return_counts=True)[1]
    if len(rows) < _FEWEST_FOR_CLASSES or len(sizes) < 2 or np.sort(sizes)[-2] < 5 or (changes & same_value).any():
        return False
    return bool((~same_value).sum() < 2 * len(sizes) if column.kind == "category" else changes.sum() < len(sizes))


def _is_copy(column: Column, target: Column, rows: np.ndarray) -> bool:
    """Judged on the rows that have both, however few the input's cells are."""
    rows = rows[~np.isnan(column.values[rows])]
    if len(rows) < _FEWEST_ROWS or len(np.unique(target.values[rows[:200]])) < 3:
        return False
    x, y = standardised((column, target), rows)[0].T
    return bool((x @ y / len(rows)) ** 2 > 1 - _UNEXPLAINED)


def _linear_terms(columns: list[Column], target: Column, rows: np.ndarray) -> list[Column]:
    if not columns:
        return []
    terms, residuals = _select(standardised((*columns, target), rows)[0])
    if not terms and (mistyped := int(_SHARE_MISTYPED * len(rows))):
        rest = rows[np.argsort(np.abs(residuals))[:-mistyped]]
        terms, _ = _select(standardised((*columns, target), rest)[0])
    return [columns[term] for term in terms]


def _select(values: np.ndarray) -> tuple[list[int], np.ndarray]:
    """Forward selection for the last column: the terms of an exact fit, if there is one, and the last residuals.

    Among many inputs and few rows, a fit creeps towards exact by chance. A real identity ends in a cliff.
    """
    x, y = values[:, :-1], values[:, -1]
    # What the chosen terms leave unexplained: of each column's variance, and of its covariance with the target.
    spread, shared = (values**2).mean(axis=0), y @ values / len(y)
    factors = np.empty((0, values.shape[1]))
    chosen: list[int] = []
    exact = False
    while not exact and len(chosen) < min(_MOST_TERMS, x.shape[1], len(y) // 3) and spread[-1] > 1e-12:
        gains = np.where(spread > 1e-9, shared**2 / spread.clip(1e-9), 0)[:-1]
        if not gains.any():
            break
        best, before = int(gains.argmax()), spread[-1]
        chosen.append(best)
        factor = (values[:, best] @ values / len(y) - factors[:, best] @ factors) / np.sqrt(spread[best])
        factors = np.vstack([factors, factor])
        spread, shared = spread - factor**2, shared - factor * factor[-1]
        exact = spread[-1] < min(_UNEXPLAINED, before / _CLIFF)
    if not chosen:
        return [], y
    inverse = np.linalg.pinv(x[:, chosen].T @ x[:, chosen] / len(y))
    weights = inverse @ (x[:, chosen].T @ y / len(y))
    # A term that was picked on the way, and that the later ones made needless, is no part of the identity.
    needed = weights**2 / inverse.diagonal() > max(spread[-1], 1e-10)
    return [term for term, kept in zip(chosen, needed, strict=True) if kept and exact], y - x[:, chosen] @ weights
