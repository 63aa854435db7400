"""A forecast's backtest scores, and its specs in words."""

from __future__ import annotations

from typing import Any

import numpy as np

from bpdesk.core.messages import Message, phrase
from bpdesk.data.table import Table, table_of_lines
from bpdesk.model.tasks.forecast.forecast import Forecast
from bpdesk.model.tasks.forecast.spec import SeriesSpec
from bpdesk.model.validation.metrics import NumberScores, for_json, score_numbers
from bpdesk.model.validation.verdict import METHOD_NAMES

_TRANSFORMS = {"none": phrase("none"), "sqrt": phrase("square root"), "log": phrase("logarithm")}


def method_scores(forecast: Forecast, target: int) -> dict[str, NumberScores]:
    """Over every step ahead of every backtest."""
    if (backtest := forecast.backtest) is None:
        return {}
    actual = backtest.actual[:, :, target].ravel()
    return {
        key: score_numbers(actual, backtest.forecasts[key][:, :, target].ravel()) for key in backtest.methods(target)
    }


def metrics(forecast: Forecast) -> dict[str, Any]:
    """Per target its recipe, and each method's backtest scores, fit for JSON."""
    found: dict[str, Any] = {}
    for target, spec in enumerate(forecast.forecaster.layout.specs):
        found[forecast.series.targets[target].name] = entry = {
            "horizon": forecast.horizon,
            "season": spec.season,
            "lags": spec.own_lags,
            "differences": spec.signal.differences,
            "transform": spec.signal.transform,
            "driver_lags": _driver_lags(forecast, spec),
        }
        for method, scores in method_scores(forecast, target).items() if forecast.backtest else ():
            assert forecast.backtest is not None
            by_step = [for_json(value) for value in forecast.backtest.rmse_by_step(method, target).tolist()]
            totals = {key: for_json(getattr(scores, key)) for key in ("rmse", "mae", "mape", "bias")}
            entry[method] = {**totals, "rmse_by_step": by_step}
    return found


def scores_table(forecast: Forecast) -> Table:
    lines = []
    for target, variable in enumerate(forecast.series.targets):
        for method, s in method_scores(forecast, target).items():
            assert forecast.backtest is not None
            first = forecast.backtest.rmse_by_step(method, target)[0]
            lines.append([variable.name, str(METHOD_NAMES[method]), s.rmse, first, s.mae, s.mape, s.bias])
    names = [phrase("Series"), phrase("Method"), phrase("RMSE"), phrase("RMSE one step ahead"), phrase("MAE")]
    return table_of_lines([*names, phrase("MAPE %"), phrase("Bias")], lines)


def describe_spec(forecast: Forecast, target: int) -> Message:
    """What was proposed, or set, in the terms of the settings."""
    spec = forecast.forecaster.layout.specs[target]
    differences = [phrase("last step") if lag == 1 else phrase("last season") for lag in spec.signal.differences]
    lags: list[object] = [lags_text(spec.own_lags)]
    lags += [
        phrase("“{name}” at {lags}", name=name, lags=lags_text(steps))
        for name, steps in _driver_lags(forecast, spec).items()
    ]
    return phrase(
        "“{name}”: season {season} · transform: {transform} · differencing: {differences} · lags {lags}",
        name=forecast.series.targets[target].name,
        season=spec.season or phrase("none"),
        transform=_TRANSFORMS[spec.signal.transform],
        differences=differences or phrase("none"),
        lags=lags,
    )


def lags_text(lags: list[int]) -> str:
    stretches = np.split(np.array(lags), np.flatnonzero(np.diff(lags) > 1) + 1)
    return ",".join(f"{part[0]}-{part[-1]}" if len(part) > 1 else str(part[0]) for part in stretches)


def _driver_lags(forecast: Forecast, spec: SeriesSpec) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    names = forecast.series.names
    for lag in spec.lags[len(spec.own_lags) :]:
        found.setdefault(names[lag.signal.channel], []).append(lag.steps)
    return found
