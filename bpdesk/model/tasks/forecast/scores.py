"""A forecast's backtest scores, and its specs in words."""

from typing import Any

import numpy as np

from bpdesk.core.messages import Message, phrase, tr
from bpdesk.data.table import Table, table_of_lines
from bpdesk.model.tasks.forecast.blend import MEMBERS
from bpdesk.model.tasks.forecast.forecast import Forecast
from bpdesk.model.tasks.forecast.make_up import holiday_effect
from bpdesk.model.tasks.forecast.series import stretches_of
from bpdesk.model.tasks.forecast.spec import SeriesSpec
from bpdesk.model.validation.metrics import NumberScores, for_json

_TRANSFORMS = {"none": phrase("none"), "sqrt": phrase("square root"), "log": phrase("logarithm")}


def method_scores(forecast: Forecast, target: int) -> dict[str, NumberScores]:
    """Each method's scores over every step ahead of every backtest."""
    backtest = forecast.backtest
    return {method: backtest.scores(method, target) for method in backtest.methods(target)} if backtest else {}


def metrics(forecast: Forecast) -> dict[str, Any]:
    """Per target its spec, and each method's backtest scores, fit for JSON."""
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
        if forecast.shares is not None:
            entry["shares"] = dict(zip(MEMBERS, forecast.shares[:, target].tolist(), strict=True))
        entry["holidays"] = effect.country if (effect := holiday_effect(forecast, target)) else None
        for method, scores in method_scores(forecast, target).items():
            assert forecast.backtest is not None
            totals = {"rmse": scores.rmse, "mae": scores.mae, "mape": scores.mape, "bias": scores.bias}
            entry[method] = for_json(totals | {"rmse_by_step": forecast.backtest.rmse_by_step(method, target)})
    return found


def scores_table(forecast: Forecast) -> Table:
    lines = []
    for target, variable in enumerate(forecast.series.targets):
        for method, s in method_scores(forecast, target).items():
            assert forecast.backtest is not None
            first = forecast.backtest.rmse_by_step(method, target)[0]
            lines.append([variable.name, str(forecast.method_name(method)), s.rmse, first, s.mae, s.mape, s.bias])
    names = [
        tr("Series"),
        tr("Method"),
        tr("RMSE"),
        tr("RMSE one step ahead"),
        tr("MAE"),
        tr("MAPE %"),
        tr("Mean error"),
    ]
    return table_of_lines(names, lines)


def describe_spec(forecast: Forecast, target: int) -> Message:
    """What was proposed, or set, in the terms of the settings."""
    spec = forecast.forecaster.layout.specs[target]
    differences = [
        phrase("first difference") if lag == 1 else phrase("seasonal difference") for lag in spec.signal.differences
    ]
    lags: list[object] = [_lags_text(spec.own_lags)]
    for name, steps in _driver_lags(forecast, spec).items():
        lags.append(phrase("“{name}” at {lags}", name=name, lags=_lags_text(steps)))
    return phrase(
        "“{name}”: season {season} · transform: {transform} · differencing: {differences} · lags {lags}",
        name=forecast.series.targets[target].name,
        season=spec.season or phrase("none"),
        transform=_TRANSFORMS[spec.signal.transform],
        differences=differences or phrase("none"),
        lags=lags,
    )


def _lags_text(lags: list[int]) -> str:
    return ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in stretches_of(np.array(lags)))


def _driver_lags(forecast: Forecast, spec: SeriesSpec) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    names = forecast.series.names
    for lag in spec.lags[len(spec.own_lags) :]:
        found.setdefault(names[lag.signal.channel], []).append(lag.steps)
    return found
