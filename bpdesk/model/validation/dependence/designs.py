"""Telling inputs that were set in a planned order, as in a sweep or a factorial, from inputs that wander."""

import numpy as np

from bpdesk.model.validation.dependence.probe import ranked

FEWEST_LEVELS = 6  # An input with fewer is a factor, whatever its order.
_MOST_LEVELS = 16
_ONE_WAY = 0.8  # A sweep takes this share of its steps in one direction,
_SORTED = 0.97  # and a table that was sorted, and then added to, this share.
_RISING = 0.98  # The rank correlation with the row number of a sweep whose values were measured.
_EVEN = 0.02  # Like steps differ by no more than this share.
_REPEATING = 0.97
_JITTER = 0.01  # The share of an input's variance that measuring its levels may add.


def as_set(values: np.ndarray) -> np.ndarray:
    """A column whose values crowd at a few levels, with each at its level: as it was set, and not as measured."""
    known = ~np.isnan(values)
    ascending = np.sort(values[known])
    gaps = np.diff(ascending)
    if not gaps.any():
        return values
    starts = ascending[1:][gaps > gaps.max() / 5]
    if len(starts) >= min(_MOST_LEVELS, len(ascending) / 3):
        return values
    level = np.searchsorted(starts, values[known], side="right")
    counts = np.bincount(level)
    levels = values.copy()
    levels[known] = (np.bincount(level, values[known]) / counts)[level]
    tight = np.var((values - levels)[known]) < _JITTER * np.var(ascending) / len(starts)
    return levels if tight and counts.min() > 1 else values


def is_sorted(values: np.ndarray) -> bool:
    steps = np.diff(values[~np.isnan(values)])
    return bool(max(np.count_nonzero(steps > 0), np.count_nonzero(steps < 0)) >= _SORTED * np.count_nonzero(steps))


def sorts_rows(values: np.ndarray) -> bool:
    """Whether the rows are in this column's order, but for a little noise."""
    values = values[~np.isnan(values)]
    if len(values) < 2 or not np.ptp(values):
        return False
    return is_sorted(values) or abs(np.corrcoef(ranked(values[:, None])[:, 0], np.arange(len(values)))[0, 1]) > _RISING


def steps_evenly(values: np.ndarray) -> bool:
    even = _even_steps(values[~np.isnan(values)])
    return not len(even) or bool(even.mean() >= _ONE_WAY)


def is_evenly_spaced(values: np.ndarray) -> bool:
    """Whether values without gaps step evenly once sorted. As a rule the lowest quarter alone rules that out."""
    quarter = len(values) // 4
    lowest = np.sort(np.partition(values, quarter)[:quarter])
    return int(np.count_nonzero(~_even_steps(lowest))) <= (1 - _ONE_WAY) * len(values) and steps_evenly(np.sort(values))


def _even_steps(values: np.ndarray) -> np.ndarray:
    """For each step after the first, whether it is like the one before. Repeats take no step."""
    steps = np.diff(values)
    steps = steps if steps.all() else steps[steps != 0]
    return np.abs(np.diff(steps)) <= _EVEN * np.abs(steps[:-1])


def is_swept(values: np.ndarray) -> bool:
    """Whether it steps one way, or evenly up and down, or goes through the same values again and again."""
    values = values[~np.isnan(values)]
    if steps_evenly(values) or sorts_rows(values):
        return True
    steps = np.sign(np.diff(values))
    if abs(steps.sum()) >= (2 * _ONE_WAY - 1) * np.count_nonzero(steps):
        return True
    alike = _alike_by_lag(values)
    unlike = np.flatnonzero(alike < 0)
    return bool(len(unlike) and alike[unlike[0] :].max() > _REPEATING)


def is_design(values: np.ndarray) -> bool:
    """Whether the order of the rows was made from the inputs: a sweep, or the standard order of a factorial."""
    many = [len(np.unique(column)) >= FEWEST_LEVELS for column in values.T]
    if any(many):
        return any(map(is_swept, values.T[many]))
    return len(many) > 1 and any(map(sorts_rows, values.T))


def _alike_by_lag(values: np.ndarray) -> np.ndarray:
    """One less the mean squared change over each lag up to half the rows, as a share of that between any two rows."""
    centred = values - values.mean()
    count = len(centred)
    lags = np.arange(count // 2 + 1)
    products = np.fft.irfft(np.abs(np.fft.rfft(centred, 2 * count)) ** 2)[lags]
    squares = np.append(0, np.cumsum(centred**2))
    changes = squares[count - lags] + squares[-1] - squares[lags] - 2 * products
    return 1 - changes / (count - lags) / (2 * centred.var())
