"""Inputs that give a target away: a copy in other units, the parts of a sum or ratio, its class by another name."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from bpdesk.data.differences import difference_operands
from bpdesk.data.ratios import SHARE_MISTYPED, operand_errors, ratio_relation, robust_spread, rounding_errors
from bpdesk.data.specimens import averaged_readings
from bpdesk.data.splits import subsample
from bpdesk.data.summary import standardised
from bpdesk.data.table import Column

_ROWS_USED = 4000
_UNEXPLAINED = 1e-4  # of the target's variance: what rounding leaves, and measurement seldom does
_LAST_TERM_DROP = 30  # The last term of a true identity divides the unexplained variance by at least this.
_MOST_TERMS = 40
_ROWS_PER_TERM = 3
_FEWEST_ROWS = 6
_FEWEST_FOR_CLASSES = 30
_FEWEST_IN_CLASS = 5
_FULLY_EXPLAINED = 1e-12
_ROUNDING = 1e-9  # A variance this small, of a standardised column, is zero.
_ROWS_FOR_VARIETY = 200
_MOST_TYPICAL_ERROR = 0.05  # of the target's robust spread
_FEWEST_SPARE_ROWS = 6
_FEWEST_BYSTANDERS = 5
_MOST_SHARE_FOLLOWING = 0.1
_MOST_FACTORS = 4
_FEWEST_FOR_POWERS = 20


@dataclass(frozen=True, eq=False)
class Giveaway:
    """Inputs to leave out. If they were computed from the target, `sources` are the other inputs used for that."""

    columns: tuple[Column, ...]
    sources: tuple[Column, ...] | None = None


def giveaways_of(inputs: Sequence[Column], target: Column, rows: np.ndarray) -> list[Giveaway]:
    """The inputs from which the target follows by arithmetic alone. Without them, the rest do not give it away."""
    rows = subsample(rows[~np.isnan(target.values[rows])], _ROWS_USED)
    distinct = len(np.unique(target.values[rows]))
    if len(rows) < _FEWEST_ROWS or distinct < 2:
        return []
    found: set[Column] = set()
    derived: list[Giveaway] = []

    def remaining() -> list[Column]:
        gone = found.union(*(each.columns for each in derived))
        return [column for column in inputs if column.kind != "category" and column not in gone]

    if target.kind == "category" or distinct == 2:
        found |= {column for column in inputs if _determines_class(column, target, rows)}
    if target.kind != "category":
        # A copy with no gaps is a sum of one term, and is found below.
        found |= {c for c in remaining() if np.isnan(c.values[rows]).any() and _is_copy(c, target, rows)}
        found.update(averaged_readings(remaining(), target, rows))
        while terms := _linear_terms(remaining(), target, rows):
            found.update(terms)
        while relation := ratio_relation(remaining(), target, rows):
            if relation.result is target:
                found.update(relation.operands)
            else:
                derived.append(Giveaway((relation.result,), relation.operands[1:]))
        while terms := _factors(remaining(), target, rows) or difference_operands(remaining(), target, rows):
            found.update(terms)
    together = tuple(column for column in inputs if column in found)
    return [Giveaway(together), *derived] if together else derived


def _factors(columns: list[Column], target: Column, rows: np.ndarray) -> list[Column]:
    """The columns of a longer product with whole powers, such as force / (width × depth²): a sum of logarithms."""
    if len(rows) < _FEWEST_FOR_POWERS or not (target.values[rows] > 0).all():
        return []
    positive = [column for column in columns if (column.values[rows] > 0).all()]
    logarithms = {replace(column, values=np.log(column.values[rows])): column for column in (*positive, target)}
    *candidates, result = logarithms
    terms = _linear_terms(candidates, result, np.arange(len(rows)))
    if not 0 < len(terms) <= _MOST_FACTORS:
        return []
    matrix = np.column_stack([term.values for term in terms])
    powers = np.linalg.lstsq(matrix - matrix.mean(axis=0), result.values)[0].round()
    factors = [logarithms[term] for term in terms]
    # The error of a logarithm is the relative error of its value.
    allowed = rounding_errors(target.values[rows]) / target.values[rows]
    for power, values in zip(powers, (factor.values[rows] for factor in factors), strict=True):
        allowed += abs(power) * operand_errors(values, rounding_errors(values)) / values
    errors = result.values - matrix @ powers
    within = np.abs(errors - np.median(errors)) <= allowed + np.median(allowed)
    return factors if powers.all() and within.mean() >= 1 - SHARE_MISTYPED else []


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


def blank_class(column: Column, target: Column, rows: np.ndarray) -> str | None:
    """The class whose rows are just those with, or just those without, a value in the column."""
    rows = subsample(rows[~np.isnan(target.values[rows])], _ROWS_USED)
    blank, classes = np.isnan(column.values[rows]), target.values[rows]
    if len(rows) < _FEWEST_FOR_CLASSES or min(blank.sum(), (~blank).sum()) < 2 * _FEWEST_IN_CLASS:
        return None
    for marks in (blank, ~blank):
        usual = np.median(classes[marks])
        if np.mean(marks != (classes == usual)) <= SHARE_MISTYPED * marks.mean():
            return target.text_of(usual)
    return None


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
    values = standardised((*columns, target), rows)[0]
    terms, residuals = _forward_selection(values)
    if not terms and (mistyped := int(SHARE_MISTYPED * len(rows))):
        values = standardised((*columns, target), rows[np.argsort(np.abs(residuals))[:-mistyped]])[0]
        terms, _ = _forward_selection(values)
    return [columns[term] for term in terms] if terms and not _is_trivial(values, terms) else []


def _is_trivial(values: np.ndarray, terms: list[int]) -> bool:
    """Whether an exact fit is no identity after all.

    That is so if the rows are too few to rule out chance, if they are a few cases over again, so that unrelated inputs
    are fitted as well, or if the fit only tells far values or clusters apart and nothing within them.
    """
    if len(terms) > 1 and len(values) < min(values.shape[1], len(terms) + _FEWEST_SPARE_ROWS):
        return True
    basis = np.linalg.qr(values[:, terms])[0]
    errors = values - basis @ (basis.T @ values)
    others = np.count_nonzero(values, axis=0) > 0
    others[[*terms, -1]] = False
    following = np.count_nonzero((errors**2).mean(axis=0)[others] < _UNEXPLAINED)
    if following >= max(_FEWEST_BYSTANDERS, _MOST_SHARE_FOLLOWING * others.sum()):
        return True
    return bool(np.median(np.abs(errors[:, -1])) > _MOST_TYPICAL_ERROR * robust_spread(values[:, -1]))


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
