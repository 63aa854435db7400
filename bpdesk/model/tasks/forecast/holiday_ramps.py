"""The slow run-down before a break and the recovery after it, as in the weeks around the Spring Festival.

A ramp's height is fitted at each edge of a break, and at every other day too. Those others show what chance gives,
however the series wanders.
"""

import numpy as np

from bpdesk.model.tasks.forecast.cleaning import without_gaps
from bpdesk.model.tasks.forecast.day_kinds import Day, Days
from bpdesk.model.tasks.forecast.series import stretches_of

_LENGTHS = (3, 5, 7, 9, 12, 15, 18, 21)
_DAYS_FITTED = 26  # Those beyond the ramp give the level that it starts from.
_FEWEST_DAYS = 3 * _DAYS_FITTED
_FIRST_ORDINARY = 2  # The day next to a break has an effect of its own.
# In standard errors. No one edge can pass the test alone, so a shift of level near a holiday makes no ramp.
_LARGEST_SCORE, _LEAST_EVIDENCE = 3.5, 4.5
_SHRINKAGE = 3.0
_MEDIANS_IN_DEVIATION = 1.4826
_ROUNDING = 1e-12


def fit_ramps(daily: np.ndarray, days: Days, seen: np.ndarray) -> np.ndarray:
    """An effect for each of the calendar's days, from the `daily` values of those `seen`, less their week's pattern."""
    effects = np.zeros(len(days.kinds))
    known = (days.kinds[seen] == Day.ORDINARY) & ~np.isnan(daily)
    if known.sum() < _FEWEST_DAYS:
        return effects
    ordinary = without_gaps(np.where(known, daily, np.nan)[:, None])[:, 0]
    shapes = np.maximum(1 - np.arange(_DAYS_FITTED) / np.array(_LENGTHS)[:, None], 0)
    shapes -= shapes.mean(axis=1, keepdims=True)
    before, after = _fits(ordinary[::-1], shapes)[:, ::-1], _fits(ordinary, shapes)
    for name in range(1, days.names.max() + 1):
        breaks = stretches_of(np.flatnonzero(days.names == name))
        edges = np.array([(run[0] - _FIRST_ORDINARY, run[-1] + _FIRST_ORDINARY) for run in breaks])
        lead_evidence, lead, lead_height = _best_ramp(before, shapes, edges[:, 0] - seen[0])
        tail_evidence, tail, tail_height = _best_ramp(after, shapes, edges[:, 1] - seen[0])
        if np.hypot(lead_evidence, tail_evidence) >= _LEAST_EVIDENCE:
            for first, last in edges:
                corners = [first - lead, first, last, last + tail]
                effects += np.interp(np.arange(len(effects)), corners, [0, lead_height, tail_height, 0])
    return effects


def _fits(values: np.ndarray, shapes: np.ndarray) -> np.ndarray:
    """(shapes, days): the values from each day on, projected on each shape. NaN where too few days are left."""
    fits = np.array([np.correlate(values, shape / np.linalg.norm(shape)) for shape in shapes])
    return np.pad(fits, ((0, 0), (0, shapes.shape[1] - 1)), constant_values=np.nan)


def _best_ramp(fits: np.ndarray, shapes: np.ndarray, edges: np.ndarray) -> tuple[float, int, float]:
    """The evidence, length and shrunk height of the ramp that fits best at these `edges`."""
    fitted = np.flatnonzero(~np.isnan(fits[0]))
    edges = edges[np.isin(edges, fitted)]
    if not len(edges):
        return 0.0, 1, 0.0
    usual = np.median(fits[:, edges], axis=1)
    best = np.abs(usual).argmax()
    noise = _MEDIANS_IN_DEVIATION * np.median(np.abs(fits[best, fitted])) + _ROUNDING
    evidence = abs((fits[best, edges] / noise).clip(-_LARGEST_SCORE, _LARGEST_SCORE).sum()) / len(edges) ** 0.5
    kept = max(0, 1 - _SHRINKAGE * noise**2 / (len(edges) * usual[best] ** 2 + _ROUNDING**2))
    return evidence, _LENGTHS[best], kept * usual[best] / np.linalg.norm(shapes[best])
