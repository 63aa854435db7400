"""The slow run-down before a break and the recovery after it, as in the weeks around the Spring Festival.

A ramp's height is fitted at each edge of a break, and at every other day too. Those others show what chance gives,
however the series wanders.
"""

import numpy as np

from bpdesk.model.tasks.forecast.cleaning import without_gaps
from bpdesk.model.tasks.forecast.day_kinds import Day, Days
from bpdesk.model.tasks.forecast.series import stretches_of

_LENGTHS = (4, 7, 10, 14, 21)
_LEVEL_DAYS = 10  # Beyond the ramp. They give the level that it starts from.
_FIRST_ORDINARY = 2  # The day next to a break has an effect of its own.
# In standard errors. No one edge can pass the test alone, so a shift of level near a holiday makes no ramp.
_LARGEST_SCORE, _LEAST_EVIDENCE = 3.5, 4.5
_SHRINKAGE = 3.0
_MEDIANS_IN_DEVIATION = 1.4826


def fit_ramps(daily: np.ndarray, days: Days, seen: np.ndarray) -> np.ndarray:
    """An effect for each of the calendar's days, from the `daily` values of those `seen`, less their week's pattern."""
    effects = np.zeros(len(days.kinds))
    known = (days.kinds[seen] == Day.ORDINARY) & ~np.isnan(daily)
    if not known.any():
        return effects
    ordinary = without_gaps(np.where(known, daily, np.nan)[:, None])[:, 0]
    lengths = [length for length in _LENGTHS if length + _LEVEL_DAYS < len(seen) // 3]
    before = {length: _heights(ordinary[::-1], length)[::-1] for length in lengths}
    after = {length: _heights(ordinary, length) for length in lengths}
    for name in range(1, days.names.max() + 1):
        breaks = stretches_of(np.flatnonzero(days.names == name))
        edges = np.array([(run[0] - _FIRST_ORDINARY, run[-1] + _FIRST_ORDINARY) for run in breaks])
        lead_evidence, lead, lead_height = _clearest(before, edges[:, 0] - seen[0])
        tail_evidence, tail, tail_height = _clearest(after, edges[:, 1] - seen[0])
        if np.hypot(lead_evidence, tail_evidence) >= _LEAST_EVIDENCE:
            for first, last in edges:
                corners = [first - lead, first, last, last + tail]
                effects += np.interp(np.arange(len(effects)), corners, [0, lead_height, tail_height, 0])
    return effects


def _heights(values: np.ndarray, length: int) -> np.ndarray:
    """At each day, the least-squares height of a ramp that starts there and is gone in `length` days."""
    ramp = np.maximum(1 - np.arange(length + _LEVEL_DAYS) / length, 0)
    ramp -= ramp.mean()
    return np.pad(np.correlate(values, ramp / (ramp @ ramp)), (0, len(ramp) - 1), constant_values=np.nan)


def _clearest(heights: dict[int, np.ndarray], edges: np.ndarray) -> tuple[float, int, float]:
    """The evidence, length and shrunk height of the ramp that stands out most at these `edges`."""
    best, clearest = 0.0, (0.0, 1, 0.0)
    for length, everywhere in heights.items():
        own = everywhere[edges[(edges >= 0) & (edges < len(everywhere))]]
        own = own[~np.isnan(own)]
        noise = _MEDIANS_IN_DEVIATION * np.median(np.abs(everywhere[~np.isnan(everywhere)]))
        if not (len(own) and noise):
            continue
        height = float(np.median(own))
        score = abs(height) / noise * len(own) ** 0.5
        if score > best:
            evidence = abs((own / noise).clip(-_LARGEST_SCORE, _LARGEST_SCORE).sum()) / len(own) ** 0.5
            best, clearest = score, (evidence, length, height * max(0, 1 - _SHRINKAGE / score**2))
    return clearest
