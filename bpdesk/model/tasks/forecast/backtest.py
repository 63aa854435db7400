"""Forecasts from past origins, beside what then happened and what simpler methods said."""

from __future__ import annotations

import math
from collections.abc import Generator, Sequence
from dataclasses import dataclass

import numpy as np

from bpdesk.model.tasks.forecast.cleaning import bridged
from bpdesk.model.tasks.forecast.forecaster import Forecaster
from bpdesk.model.tasks.forecast.series import FEWEST_VALUES, Series
from bpdesk.model.validation.metrics import NumberScores, mean_square, score_numbers

_MOST_ORIGINS = 400
_MOST_FORECASTS = 60_000
_MUST_BEAT = {"mean": ("last_value",), "trend": ("last_value", "mean", "seasonal_naive", "autoregression")}


@dataclass(frozen=True, eq=False)
class Backtest:
    """An origin is the last step that its forecast knew. The arrays are (steps ahead, origins, targets).

    `actual` is NaN where there is nothing to compare with. "network" is the whole model. If that is a blend,
    `members` has the forecasts that went into it, along a first axis.
    """

    origins: np.ndarray
    actual: np.ndarray
    forecasts: dict[str, np.ndarray]
    members: np.ndarray | None = None

    @classmethod
    def joined(cls, pieces: Sequence[Backtest]) -> Backtest:
        members = [piece.members for piece in pieces if piece.members is not None]
        return cls(
            np.concatenate([piece.origins for piece in pieces]),
            np.concatenate([piece.actual for piece in pieces], axis=1),
            {key: np.concatenate([piece.forecasts[key] for piece in pieces], axis=1) for key in pieces[0].forecasts},
            np.concatenate(members, axis=2) if members else None,
        )

    def errors(self, method: str, target: int) -> np.ndarray:
        return self.forecasts[method][:, :, target] - self.actual[:, :, target]

    def methods(self, target: int) -> list[str]:
        """The methods to show. The seasonal one needs a season; the average and the trend must beat their rivals."""
        made = [key for key, values in self.forecasts.items() if not np.isnan(values[:, :, target]).all()]
        errors = {key: self.rmse(key, target) for key in made}
        return [
            key for key in made if all(errors[key] < errors.get(rival, np.inf) for rival in _MUST_BEAT.get(key, ()))
        ]

    def rmse(self, method: str, target: int) -> float:
        return float(np.sqrt(mean_square(self.errors(method, target).ravel())))

    def rmse_by_step(self, method: str, target: int) -> np.ndarray:
        return np.sqrt(mean_square(self.errors(method, target)))

    def scores(self, method: str, target: int) -> NumberScores:
        return score_numbers(self.actual[:, :, target].ravel(), self.forecasts[method][:, :, target].ravel())


def plan_origins(series: Series, refits: int, horizon: int, season: int) -> list[np.ndarray]:
    """For each refit its origins, the first of which ends its history. They cover the last third of the series."""
    known = np.flatnonzero(~np.isnan(series.values[: series.length, : len(series.targets)]).any(axis=1))
    history = max(FEWEST_VALUES, len(known) - max(len(known) // 3, min(horizon + 3, len(known) // 2)))
    origins = known[history - 1 : -1]
    stride = math.ceil(len(origins) / min(_MOST_ORIGINS, _MOST_FORECASTS // horizon)) or 1
    while season and math.gcd(stride, season) > 1:  # Every place in the season gets its turn as the origin.
        stride += 1
    return [part for part in np.array_split(origins[::stride], refits) if len(part)] if refits else []


def backtest(
    forecaster: Forecaster, series: Series, origins: np.ndarray, horizon: int, seasons: Sequence[int], drivers: bool
) -> Generator[None, None, Backtest]:
    """Forecast from each origin by every method. With `drivers` their real later values are given, not forecast."""
    values = series.values[: series.length]
    targets = len(series.targets)
    origins = origins[forecaster.fair_origins(values)[origins]]
    ahead = origins + np.arange(1, horizon + 1)[:, None]
    cleaned = forecaster.without_spikes(values)
    paths = yield from start_paths(forecaster, values, origins, horizon, drivers)
    members = yield from forecaster.members(values, paths.copy(), origins, horizon)
    yield from forecaster.linear.fill(paths, origins, horizon)
    forecasts = {
        "network": forecaster.blended(members, drivers),
        "autoregression": forecaster.finished(paths[-horizon:, :, :targets], origins),
    }
    past = bridged(cleaned[:, :targets], np.inf)
    forecasts["seasonal_naive"] = np.full((horizon, len(origins), targets), np.nan)
    for target, season in enumerate(seasons):
        if season:
            last_season = origins + 1 - season + np.arange(horizon)[:, None] % season
            forecasts["seasonal_naive"][:, :, target] = past[np.maximum(last_season, 0), target]
    forecasts["last_value"] = np.repeat(past[origins][None], horizon, axis=0)
    forecasts["mean"] = np.repeat(_means_up_to(origins, past)[None], horizon, axis=0)
    forecasts["trend"] = _trend_lines(past, origins, ahead)
    actual = values_after(cleaned[:, :targets], origins, horizon)
    return Backtest(origins, actual, forecasts, members if forecaster.smoothers else None)


def start_paths(
    forecaster: Forecaster, values: np.ndarray, origins: np.ndarray, horizon: int, drivers: bool
) -> Generator[None, None, np.ndarray]:
    future = values_after(forecaster.usable(values), origins, horizon)
    future[:, :, : len(forecaster.layout.specs) if drivers else None] = np.nan
    return forecaster.start_paths(values, origins, future)


def values_after(values: np.ndarray, origins: np.ndarray, horizon: int) -> np.ndarray:
    """(steps ahead, origins, channels), NaN beyond the end."""
    beyond = np.full((horizon, values.shape[1]), np.nan)
    return np.vstack([values, beyond])[origins + np.arange(1, horizon + 1)[:, None]]


def _means_up_to(origins: np.ndarray, values: np.ndarray) -> np.ndarray:
    return np.nancumsum(values, axis=0)[origins] / np.cumsum(~np.isnan(values), axis=0)[origins]


def _trend_lines(past: np.ndarray, origins: np.ndarray, ahead: np.ndarray) -> np.ndarray:
    """The least-squares line through all values up to each origin, at the steps `ahead`."""
    times = np.where(np.isnan(past), np.nan, np.arange(len(past))[:, None])
    time, level, square, product = (_means_up_to(origins, each) for each in (times, past, times**2, times * past))
    return level + (product - time * level) / (square - time**2) * (ahead[:, :, None] - time)
