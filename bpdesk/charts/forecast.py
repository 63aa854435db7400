"""A forecast with its history and backtests, and the error at each step ahead."""

import numpy as np

from bpdesk.charts.base import Axis, Band, Figure, Line, Mark, Panel, Points, Rule
from bpdesk.core.messages import tr
from bpdesk.model.tasks.forecast.backtest import Backtest
from bpdesk.model.tasks.forecast.forecast import Forecast, ForecastResult
from bpdesk.model.tasks.forecast.timeline import Timeline

_METHOD_COLOURS: dict[str, str | int] = {
    "network": "predicted",
    "autoregression": 0,
    "seasonal_naive": 1,
    "last_value": "goal",
    "mean": 7,
    "trend": 2,
}
_DOTTED = 2
_RECENT_HORIZONS = 12
_FEWEST_RECENT_STEPS = 300


def forecast_figure(
    forecast: Forecast, target: int, result: ForecastResult | None = None, whole: bool = False, backtests: bool = True
) -> Figure:
    """One target's history, backtests and forecast. Unless `whole`, only the end of a long history is shown."""
    result = result or forecast.result
    series = forecast.series
    timeline = series.timeline
    first = 0 if whole else recent_start(result)
    steps = np.arange(first, series.length)
    history = forecast.forecaster.without_spikes(series.values[: series.length])[steps, target]
    times, rows = timeline.times(steps), series.rows[steps]
    # The forecast starts at the last known value, so that the lines join.
    ahead = timeline.times(np.r_[steps[-1], result.steps])
    low, high, predicted = (np.r_[history[-1], v[:, target]] for v in (result.low, result.high, result.predicted))
    marks: list[Mark] = [Rule(x=float(times[-1]))]
    if not np.isnan(result.low[:, target]).all():
        marks.append(Band(ahead, low, high, name=tr("90% interval"), colour="predicted"))
    marks.append(Line(times, history, width=1.5, symbol="o", name=tr("History"), colour="actual"))
    if backtests and forecast.backtest is not None:
        marks.append(_backtest_line(forecast.backtest, timeline, target, first))
    marks.append(Line(ahead, predicted, width=2.2, dashed=True, symbol="s", name=tr("Forecast"), colour="predicted"))
    marks.append(Points(times[rows >= 0], history[rows >= 0], rows[rows >= 0], size=0, colour="actual"))
    missing = np.isnan(history)
    spikes = missing & ~np.isnan(series.values[steps, target])
    if spikes.any():
        # Drawn at the level of their neighbours, since their own values would flatten the rest.
        y = np.interp(times[spikes], times[~missing], history[~missing])
        marks.append(Points(times[spikes], y, rows[spikes], hollow=True, name=tr("Excluded spike"), colour="danger"))
    axis = Axis.of(timeline.column(np.r_[first, first + 1]))
    return Figure(tr("Forecast"), [Panel(axis, Axis.of_variable(series.targets[target]), marks)])


def recent_start(result: ForecastResult) -> int:
    """The first step of the recent history."""
    return max(0, result.series.length - max(_FEWEST_RECENT_STEPS, _RECENT_HORIZONS * len(result.steps)))


def _backtest_line(backtest: Backtest, timeline: Timeline, target: int, first: int) -> Line:
    """Backtests that do not overlap, chosen back from the latest, as one line with a gap (NaN) after each."""
    horizon = len(backtest.actual)
    last_known, predicted = backtest.forecasts["last_value"][0], backtest.forecasts["network"]
    pieces = []
    limit = backtest.origins[-1] + 1
    for index, origin in reversed(list(enumerate(backtest.origins))):
        if (origin + horizon <= limit or index == 0) and origin >= first:
            values = np.r_[last_known[index, target], predicted[:, index, target]]
            count = min(horizon, limit - origin) + 1
            times = timeline.times(origin + np.arange(count))
            pieces.append(np.array([np.r_[times, times[-1]], np.r_[values[:count], np.nan]]))
            limit = origin
    x, y = np.hstack(pieces[::-1]) if pieces else np.empty((2, 0))
    return Line(x, y, width=1.6, dashed=_DOTTED, name=tr("Backtests"), colour="test")


def step_error_figure(forecast: Forecast, target: int) -> Figure:
    title = tr("Backtest error")
    backtest = forecast.backtest
    if backtest is None:
        return Figure(title, empty=tr("No backtest was made."))
    ahead = np.arange(1.0, len(backtest.actual) + 1)
    lines = [
        Line(
            ahead,
            backtest.rmse_by_step(method, target),
            width=2.4 if method == "network" else 1.5,
            dashed=method not in ("network", "autoregression"),
            symbol="o" if method == "network" else "",
            name=str(forecast.method_name(method)),
            colour=_METHOD_COLOURS[method],
        )
        for method in backtest.methods(target)[::-1]
    ]
    error = tr("{label}: {name}", label=tr("RMSE"), name=Axis.of_variable(forecast.series.targets[target]).label)
    return Figure(title, [Panel(Axis(tr("Steps ahead"), whole=True), Axis(error, limits=(0, None)), lines)])
