"""Seasonal indices by classical decomposition, weighted towards the latest seasons and shrunk by their noise."""

from dataclasses import dataclass

import numpy as np

from bpdesk.model.tasks.forecast.cleaning import column_medians, without_gaps

# How much each earlier season may count, as a share of the next. The series' own history chooses among them.
_MEMORIES = np.array([0.5, 0.7, 0.85, 1.0])
_SHRINKAGE = 1.5
# The season of a positive series multiplies, unless adding it leaves less than this share of that error.
_ADDITIVE_ERROR = 0.9
_LEAST_FACTOR = 0.01
_FEWEST_TURNS_FOR_MEDIANS, _REACH_IN_ERRORS = 3, 2.5
_ROUNDS_WITH_GAPS = 3
_TINY = 1e-300


@dataclass(frozen=True, eq=False)
class SeasonalIndices:
    """Step t has index t modulo their count. Without a season there is one, which changes nothing."""

    indices: np.ndarray
    multiply: bool

    def removed(self, values: np.ndarray, steps: np.ndarray) -> np.ndarray:
        """The adjusted series, with its gaps bridged."""
        indices = self.indices[steps % len(self.indices)]
        return without_gaps((values / indices if self.multiply else values - indices)[:, None])[:, 0]

    def restored(self, values: np.ndarray, steps: np.ndarray) -> np.ndarray:
        indices = self.indices[steps % len(self.indices)]
        return values * indices if self.multiply else values + indices


def moving_average(values: np.ndarray, season: int) -> tuple[np.ndarray, np.ndarray]:
    """The places that have a whole season centred on them, and the mean of that season."""
    window = np.ones(season) / season if season % 2 else np.convolve(np.ones(season), [0.5, 0.5]) / season
    smooth = np.convolve(values, window, "valid")
    return np.arange(len(smooth)) + len(window) // 2, smooth


def fit_indices(values: np.ndarray, start: int, season: int) -> SeasonalIndices:
    """`values` begin at step `start`. A season needs two whole turns. Gaps are bridged with the indices so far."""
    indices = SeasonalIndices(np.zeros(1), False)
    if 1 < season <= len(values) // 2:
        steps = start + np.arange(len(values))
        gaps = np.isnan(values)
        for _ in range(_ROUNDS_WITH_GAPS if gaps.any() else 1):
            filled = indices.restored(indices.removed(values, steps), steps)
            indices = _decomposed(np.where(gaps, filled, values), start, season)
    return indices


def _decomposed(values: np.ndarray, start: int, season: int) -> SeasonalIndices:
    places, smooth = moving_average(values, season)
    steps = places + start
    known = values[places]
    added = SeasonalIndices(_pattern(known - smooth, steps, season), False)
    if values.min() < 0 or smooth.min() <= 0:
        return added
    factors = np.maximum(1 + _pattern(known / smooth - 1, steps, season), _LEAST_FACTOR)
    multiplied = SeasonalIndices(factors, True)
    adding, multiplying = (np.abs(each.restored(smooth, steps) - known).sum() for each in (added, multiplied))
    # Dividing by a factor near 0, as of a day on which a shop is shut, would magnify the noise.
    return added if adding < _ADDITIVE_ERROR * multiplying or factors.min() <= _LEAST_FACTOR else multiplied


def _pattern(departures: np.ndarray, steps: np.ndarray, season: int) -> np.ndarray:
    """The mean departure at each place in the season, shrunk by James and Stein's rule (Miller and Williams 2003)."""
    places = steps % season
    count = len(steps)
    ages = (steps[-1] - steps) / season
    departures = _winsorised(departures, season)
    patterns = []
    for memory in _MEMORIES:
        weights = memory**ages
        totals = np.bincount(places, weights, season)
        pattern = np.bincount(places, weights * departures, season) / totals
        pattern -= pattern.mean()
        variance = np.average((departures - pattern[places]) ** 2, weights=weights) * count / max(count - season, 1)
        noise = variance * np.mean(np.bincount(places, weights**2, season) / totals**2) * (season - 1)
        patterns.append(pattern * max(0, 1 - _SHRINKAGE * noise / (pattern @ pattern + _TINY)))
    return _memory_weights(departures, season) @ np.array(patterns)


def _winsorised(departures: np.ndarray, season: int) -> np.ndarray:
    """Each kept within a few mean errors of the median at its place, so that one odd value makes no pattern."""
    count = len(departures)
    if count < _FEWEST_TURNS_FOR_MEDIANS * season:
        return departures
    turns = np.append(departures, np.full(-count % season, np.nan)).reshape(-1, season)
    usual = np.resize(column_medians(turns), count)
    reach = _REACH_IN_ERRORS * np.abs(departures - usual).mean()
    return np.clip(departures, usual - reach, usual + reach)


def _memory_weights(departures: np.ndarray, season: int) -> np.ndarray:
    """Each memory's Laplace likelihood, when every season is foretold from those before it."""
    sums = np.tile(departures[:season], (len(_MEMORIES), 1))
    totals = np.ones((len(_MEMORIES), 1))
    errors = np.full(len(_MEMORIES), _TINY)
    for first in range(season, len(departures), season):
        turn = departures[first : first + season]
        sums = sums[:, : len(turn)]
        errors += np.abs(turn - sums / totals).sum(axis=1)
        sums = sums * _MEMORIES[:, None] + turn
        totals = totals * _MEMORIES[:, None] + 1
    weights = (errors.min() / errors) ** (len(departures) - season)
    return weights / weights.sum()
