"""Inputs that are the result over again: its rank, its value in decibels, the load behind a strength."""

from collections.abc import Sequence

import numpy as np

from bpdesk.data import names
from bpdesk.data.splits import subsample
from bpdesk.data.summary import standardised
from bpdesk.data.table import Column
from bpdesk.data.trends import ROWS_MEASURED, depends_on, gain, ranks, terms_of

_FEWEST_VALUES = 15
_FEWEST_SETTINGS = 2
_MOST_INPUTS = 100
_MOST_SHADOWS = 2
# Shares of the variance of the target's ranks that one input explains: a shadow, and the most that a setting does.
_CLOSE, _LOOSE = 0.96, 0.8
_MOST_SHARE_AGAINST = 0.03
_MOST_AUTOCORRELATION = 0.8
_ADDS_P = 0.001
_MOST_SHARE_REPEATED = 0.25


def shadows_of(inputs: Sequence[Column], target: Column, rows: np.ndarray) -> list[Column]:
    """The inputs that keep to the target's order exactly, or so nearly that its causes add nothing to them.

    A dominant cause goes closely with the target too, but the other causes still add to it, and do not explain it.
    """
    rows = subsample(rows[~np.isnan(target.values[rows])], ROWS_MEASURED)
    values = target.values[rows]
    if target.kind != "number" or len(inputs) > _MOST_INPUTS or len(np.unique(values)) < _FEWEST_VALUES:
        return []
    if copies := [column for column in inputs if _is_often_equal(column, values, rows)]:
        return copies
    shares = {column: _share_in_common(column.values[rows], values) for column in inputs if column.kind == "number"}
    close = [column for column, share in shares.items() if share > _CLOSE]
    settings = [column for column in inputs if column not in close]
    if not 0 < len(close) <= _MOST_SHADOWS or len(settings) < _FEWEST_SETTINGS:
        return []
    # Down a log, the time and the last reading go closely with a slow series, and are known before it.
    is_log = _share_in_common(values[1:], values[:-1]) > _MOST_AUTOCORRELATION**2
    if is_log or any(shares.get(column, 0) > _LOOSE for column in settings):
        return []
    close = [column for column in close if not names.BEFOREHAND.search(names.words(column.name))]
    return [column for column in close if _is_shadow(column, target, settings, rows[~np.isnan(column.values[rows])])]


def _is_often_equal(column: Column, values: np.ndarray, rows: np.ndarray) -> bool:
    """As a pile's greatest test load is its capacity, unless it failed. The last reading of a slow log is no copy."""
    equal = values[column.values[rows] == values]
    if column.kind != "number" or 2 * len(equal) < len(rows) or names.BEFOREHAND.search(names.words(column.name)):
        return False
    return len(np.unique(equal)) >= _FEWEST_VALUES and bool(np.mean(values[1:] == values[:-1]) < _MOST_SHARE_REPEATED)


def _share_in_common(first: np.ndarray, second: np.ndarray) -> float:
    """Spearman's correlation, squared; or 0 if the first is often empty, or either has few values."""
    known = ~np.isnan(first)
    first, second = first[known], second[known]
    distinct = len(np.unique(first)), len(np.unique(second))
    if known.mean() < 0.5 or min(distinct) < _FEWEST_VALUES:
        return 0.0
    return float(np.corrcoef(ranks(first), ranks(second))[0, 1] ** 2)


def _is_shadow(column: Column, target: Column, settings: Sequence[Column], rows: np.ndarray) -> bool:
    own, values = column.values[rows], target.values[rows]
    values = values * np.sign(np.corrcoef(ranks(own), ranks(values))[0, 1])
    against = np.mean(np.diff(values[np.lexsort((values, own))]) < 0)
    if against <= _MOST_SHARE_AGAINST and 2 * len(np.unique(own)) >= len(np.unique(values)):
        return True
    # Either of the two may have been worked out from the other.
    pair, terms = standardised([column, target], rows)[0].T, terms_of(settings, rows)
    added = (gain(first, terms, np.vander(second, 4)) for first, second in (pair, pair[::-1]))
    return depends_on(settings, target, rows) and any(each.p > _ADDS_P for each in added)
