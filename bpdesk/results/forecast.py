"""A forecast's results as numbers, tables and sentences."""

import numpy as np

from bpdesk.core.messages import tr
from bpdesk.data.table import Column, Table
from bpdesk.model.tasks.forecast.forecast import Forecast
from bpdesk.model.tasks.forecast.spec import SeriesSpec


def steps_table(forecast: Forecast, target: int) -> Table:
    """Each method's RMSE at each step ahead."""
    if (backtest := forecast.backtest) is None:
        return Table(())
    counts = (~np.isnan(backtest.actual[:, :, target])).sum(axis=1).astype(float)
    errors = [
        Column(str(forecast.method_name(method)), "number", backtest.rmse_by_step(method, target))
        for method in backtest.methods(target)
    ]
    ahead = Column(tr("Steps ahead"), "number", np.arange(1.0, len(counts) + 1))
    return Table((ahead, Column(tr("Count"), "number", counts), *errors))


def backtests_table(forecast: Forecast, target: int) -> Table:
    """A line for each step of each backtest."""
    if (backtest := forecast.backtest) is None:
        return Table(())
    origin, ahead = np.nonzero(~np.isnan(backtest.actual[:, :, target].T))
    timeline, starts = forecast.series.timeline, backtest.origins[origin]
    times = timeline.column(starts + ahead + 1)
    columns = [
        Column(tr("Forecast from"), times.kind, timeline.times(starts)),
        Column(tr("Steps ahead"), "number", ahead + 1.0),
        times,
        Column(tr("Actual"), "number", backtest.actual[ahead, origin, target]),
    ]
    for method in backtest.methods(target):
        columns.append(
            Column(str(forecast.method_name(method)), "number", backtest.forecasts[method][ahead, origin, target])
        )
    return Table(tuple(columns))


def spec_settings(spec: SeriesSpec) -> dict[str, object]:
    """The settings that ask for this treatment of a series, as a start for changing it."""
    differences = spec.signal.differences
    seasonal = "season" if len(differences) == 1 else "both"
    return {
        "season": spec.season,
        "lags": tuple(spec.own_lags),
        "series_transform": spec.signal.transform,
        "difference": {(): "none", (1,): "step"}.get(differences, seasonal),
    }
