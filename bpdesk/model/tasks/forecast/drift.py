"""Exponential smoothing with a drift, on a seasonally adjusted series.

    forecast = level + drift · level^ρ + λ · local trend
    level += α (value - level)          local trend += β (change of level - local trend)

This is the local and global trend model of Smyl et al. (2025), with their Student's t errors. In place of their
sampling, a grid of constants is averaged by likelihood. The Theta method (Assimakopoulos and Nikolopoulos 2000) is the
case of no local trend and half the slope of the least-squares line (Hyndman and Billah 2003).
"""

from dataclasses import dataclass
from itertools import product

import numpy as np

from bpdesk.model.tasks.forecast.seasons import SeasonalIndices, fit_indices
from bpdesk.model.tasks.forecast.smoothing import fitted_stretch

_ALPHAS = (0.05, 0.1, 0.2, 0.3, 0.45, 0.6, 0.8, 0.9, 1.0)
_SLOW_ALPHAS = _ALPHAS[:4]
_EARLIER_RISE_COST = 2.0  # In log-likelihood.
_BETAS = (0.3, 0.6, 1.0)
_LOCAL_SHARES = (0.0, 0.2, 0.4, 0.6)
# Growth may quicken with the level, but never as fast as compounding, which is a power of 1.
# It is taken as a root, since a general power is several times slower.
_POWERS = (0.0, 0.5)
_DEGREES_OF_FREEDOM = 3
_REWEIGHTINGS = 4
_HALVING_T_SQUARED = 2.0  # A drift whose squared t-value is this is halved.
_FIRST_LEVEL_STEPS = 12
_SPREAD_STEPS = 5
_MOST_KEPT = 100
_NEGLIGIBLE = 6.0  # In log-likelihood, below the best.
# A level that is slower than this is also tried with outliers cut back to so many median steps.
_QUICK_ALPHA, _REACH_IN_STEPS = 0.7, 2.5
_FORGOTTEN = 1e-8  # Its square is lost in rounding.
_TINY = 1e-24


@dataclass(frozen=True, eq=False)
class DriftSmoothing:
    """A weighted average of models that begin at step `start`. The arrays have an entry for each.

    They work on the adjusted series divided by `scale`. There, a value beyond `reach` of the last few is an outlier.
    """

    season: SeasonalIndices
    start: int
    scale: float
    alpha: np.ndarray
    beta: np.ndarray
    reach: np.ndarray
    local_share: np.ndarray
    power: np.ndarray
    drift: np.ndarray
    first_level: np.ndarray
    weights: np.ndarray

    def forecast(self, values: np.ndarray, origins: np.ndarray, horizon: int) -> np.ndarray:
        """(steps ahead, origins), each from the `values` up to its origin. No origin may be before `start`."""
        steps = np.arange(self.start, origins.max() + 1)
        levels, trends = self.states(self.season.removed(values[steps], steps))
        paths = self.ahead(levels[origins - self.start], trends[origins - self.start], horizon)
        return self.season.restored(paths, origins + np.arange(1, horizon + 1)[:, None])

    def states(self, adjusted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The level and the local trend after each step of an adjusted series, as (steps, models)."""
        return _smoothed(adjusted / self.scale, self.first_level, self.alpha, self.beta, self.reach)

    def ahead(self, level: np.ndarray, trend: np.ndarray, horizon: int) -> np.ndarray:
        """The adjusted series as (steps ahead, origins), from the states at those origins."""
        if not (self.power.any() or self.local_share.any()):  # Straight lines, as Theta's are.
            rises = self.drift * (1 + self.alpha * np.arange(horizon)[:, None])
            return self.scale * (np.vecdot(level, self.weights) + np.vecdot(rises, self.weights)[:, None])
        paths = np.empty((horizon, len(level)))
        fixed, growing = self.drift * (self.power == 0), self.drift * (self.power != 0)
        for path in paths:
            rise = fixed + growing * np.sqrt(np.maximum(level, 0)) + self.local_share * trend
            path[:] = np.vecdot(level + rise, self.weights)
            rise *= self.alpha
            level = level + rise
            trend = trend + self.beta * (rise - trend)
        return self.scale * paths


def fit_drifts(values: np.ndarray, season: int) -> tuple[DriftSmoothing, DriftSmoothing]:
    """The local and global trend model, and Theta, for a series with NaN for its gaps."""
    start, values = fitted_stretch(values, season)
    steps = np.arange(len(values))
    known = ~np.isnan(values[1:])
    indices = fit_indices(values, start, season)
    series = indices.removed(values, steps + start)
    scale = float(np.abs(series).mean()) or 1.0
    series = series / scale
    positive = series.min() > 0
    # The errors of a positive series are taken to grow as the root of its level.
    around = np.convolve(np.pad(series, _SPREAD_STEPS // 2, "edge"), np.ones(_SPREAD_STEPS), "valid")
    spread = np.sqrt(around[:-1][known, None]) if positive else np.ones((known.sum(), 1))

    centred = steps - steps.mean()
    slope = centred @ series / (centred @ centred)
    # A slow level trails a steady rise, so it is also tried as if that rise had been going on before the first step.
    starts = [*product(_ALPHAS, _BETAS, [0.0]), *product(_SLOW_ALPHAS, _BETAS[-1:], [slope])]
    tried = [(*each, np.inf) for each in starts]
    if usual_step := np.median(np.abs(np.diff(series)[known])):  # A series of bursts has none, and no outliers.
        tried += [(*each, _REACH_IN_STEPS * usual_step) for each in starts if each[0] < _QUICK_ALPHA]
    alpha, beta, earlier_rise, reach = np.array(tried).T
    ages = steps[:_FIRST_LEVEL_STEPS, None]
    early = np.average(series[ages] - earlier_rise * ages, axis=0, weights=(1 - alpha) ** ages)
    first = early - earlier_rise * (1 - alpha) / alpha
    levels, trends = (states[:-1][known] for states in _smoothed(series, first, alpha, beta, reach))
    rises = series[1:][known, None] - levels

    def averaged(
        pair: np.ndarray, share: np.ndarray, power: np.ndarray, drift: np.ndarray, likelihood: np.ndarray
    ) -> DriftSmoothing:
        kept = np.argsort(-likelihood, kind="stable")[:_MOST_KEPT]
        kept = kept[likelihood[kept] >= likelihood[kept[0]] - _NEGLIGIBLE]
        weights = np.exp(likelihood[kept] - likelihood[kept[0]])
        pair = pair[kept]
        constants = alpha[pair], beta[pair], reach[pair], share[kept], power[kept], drift[kept], first[pair]
        return DriftSmoothing(indices, start, scale, *constants, weights / weights.sum())

    grid = product(range(len(alpha)), _LOCAL_SHARES, _POWERS if positive else _POWERS[:1])
    pair, share, power = map(np.array, zip(*grid, strict=True))
    left = (rises[:, pair] - share * trends[:, pair]) / spread
    drift, likelihood = _fit_drift(left, np.where(power, np.sqrt(np.abs(levels))[:, pair], 1) / spread)
    trended = averaged(pair, share, power, drift, likelihood - _EARLIER_RISE_COST * (earlier_rise[pair] != 0))

    pair = np.flatnonzero(beta == _BETAS[0])
    drift = slope / 2 / alpha[pair]
    squares = (((rises[:, pair] - drift) / spread) ** 2).sum(axis=0)
    nothing = np.zeros(len(pair))
    return trended, averaged(pair, nothing, nothing, drift, -len(rises) / 2 * np.log(squares + _TINY))


def _smoothed(
    series: np.ndarray, first_level: np.ndarray, alpha: np.ndarray, beta: np.ndarray, reach: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The level and the local trend after each step, as (steps, models).

    A value counts up to `reach` from the median of the three before it, so a lasting shift passes at its third step.
    """
    usual = series[:, None].copy()
    usual[3:, 0] = np.sort([series[:-3], series[1:-2], series[2:-1]], axis=0)[1]
    levels = alpha * (usual + np.minimum(np.maximum(series[:, None] - usual, -reach), reach))
    levels[0] = first_level
    _accumulate(levels, 1 - alpha)
    trends = np.zeros(levels.shape)
    trends[1:] = beta * (levels[1:] - levels[:-1])
    _accumulate(trends, 1 - beta)
    return levels, trends


def _accumulate(rows: np.ndarray, memory: np.ndarray) -> None:
    """rows[t] += memory · rows[t - 1], for each t in turn. Doubling the lag takes few passes (a prefix scan)."""
    lag = 1
    while lag < len(rows) and memory.any():
        rows[lag:] += memory * rows[:-lag]
        lag, memory = 2 * lag, np.where(memory > _FORGOTTEN, memory**2, 0)


def _fit_drift(rises: np.ndarray, sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each column: rises = drift · sizes + Student's t noise. Gives the shrunk drift and the log-likelihood."""
    weights = np.ones(rises.shape)
    products, squares = sizes * rises, sizes**2
    for _ in range(_REWEIGHTINGS):
        information = np.einsum("tc,tc->c", weights, squares)
        drift = np.einsum("tc,tc->c", weights, products) / information
        errors = (rises - drift * sizes) ** 2
        variance = np.einsum("tc,tc->c", weights, errors) / len(rises) + _TINY
        surprise = _DEGREES_OF_FREEDOM + errors / variance
        weights = (_DEGREES_OF_FREEDOM + 1) / surprise
    likelihood = -((_DEGREES_OF_FREEDOM + 1) * np.log(surprise).sum(axis=0) + len(rises) * np.log(variance)) / 2
    t_squared = drift**2 * information / variance
    return drift * t_squared / (t_squared + _HALVING_T_SQUARED), likelihood
