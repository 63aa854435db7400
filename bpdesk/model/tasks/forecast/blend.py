"""Auto's forecast is a weighted mean of the networks and three methods that smooth the series' own past."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bpdesk.model.tasks.forecast.aggregation import MeansSmoothing, fit_means
from bpdesk.model.tasks.forecast.drift import DriftSmoothing, fit_drifts
from bpdesk.model.tasks.forecast.smoothing import LONGEST_SEASON, ROUGH_STRIDES, Smoothing, fit_smoothing
from bpdesk.model.tasks.forecast.spec import SeriesSpec, SeriesTransform, Wave, inverse_transform, transform

# The first works on the table of lags: autoregression, and networks for what that leaves.
MEMBERS = ("lags", "trends", "damped", "theta")
_FEWEST_LONG_SEASONS = 3


@dataclass(frozen=True, eq=False)
class Smoothers:
    """The members that see only one series' own past.

    They follow one season. Longer cycles, such as the year of a daily series, are `waves` with these `amplitudes`
    on the scale of `transform`, which are taken out beforehand and put back afterwards.
    `means` is a part of the member `trends`.
    """

    trends: DriftSmoothing
    damped: Smoothing
    theta: DriftSmoothing
    waves: tuple[Wave, ...]
    amplitudes: np.ndarray
    transform: SeriesTransform
    means: MeansSmoothing | None

    @property
    def start(self) -> int:
        """The first step that a forecast can be made from."""
        return max(each.start for each in (self.trends, self.damped, self.means) if each)

    def forecast(self, values: np.ndarray, origins: np.ndarray, horizon: int) -> np.ndarray:
        """(members, steps ahead, origins)."""
        values = _with_cycles(values, np.arange(len(values)), self.waves, -self.amplitudes, self.transform)
        trends, theta = (each.forecast(values, origins, horizon) for each in (self.trends, self.theta))
        if self.means:
            trends = self.means.mixed_into(trends, values, origins)
        paths = np.array([trends, self.damped.forecast(values, origins, horizon, compound=False), theta])
        if self.transform != "none":
            paths = np.maximum(paths, 0)
        ahead = origins + np.arange(1, horizon + 1)[:, None]
        return _with_cycles(paths, ahead, self.waves, self.amplitudes, self.transform)


def fit_smoothers(values: np.ndarray, spec: SeriesSpec, calendar_season: int, logarithms: bool) -> Smoothers:
    """`calendar_season` is tried where the spec has no season, since a weak one may still help once it is shrunk."""
    season = spec.season or calendar_season
    for period in sorted({wave.period for wave in spec.waves}):
        if season and period % season == 0 and period <= min(LONGEST_SEASON, len(values) / _FEWEST_LONG_SEASONS):
            season = int(period)
    waves = tuple(wave for wave in spec.waves if season % wave.period or season > LONGEST_SEASON)
    if season > LONGEST_SEASON or any(round(wave.period) == season for wave in waves):
        season = 0
    kind = spec.signal.transform
    amplitudes = _amplitudes(transform(values, kind), waves)
    values = _with_cycles(values, np.arange(len(values)), waves, -amplitudes, kind)
    trends, theta = fit_drifts(values, season)
    damped = fit_smoothing(values, season, logarithms, ROUGH_STRIDES)
    return Smoothers(trends, damped, theta, waves, amplitudes, kind, fit_means(values, trends))


def _amplitudes(values: np.ndarray, waves: Sequence[Wave]) -> np.ndarray:
    """By least squares, beside a straight line."""
    if not waves:
        return np.empty(0)
    steps = np.flatnonzero(~np.isnan(values))
    design = np.column_stack([np.ones(len(steps)), steps / len(values), *(wave.of(steps) for wave in waves)])
    return np.linalg.lstsq(design.T @ design, design.T @ values[steps])[0][2:]


def _with_cycles(
    values: np.ndarray, steps: np.ndarray, waves: Sequence[Wave], amplitudes: np.ndarray, kind: SeriesTransform
) -> np.ndarray:
    if not waves:
        return values
    cycles = sum(amplitude * wave.of(steps) for wave, amplitude in zip(waves, amplitudes, strict=True))
    return values * np.exp(cycles) if kind == "log" else inverse_transform(transform(values, kind) + cycles, kind)
