"""A trained forecast: what it learnt, how it did in backtests, and what it says of the future."""

from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from bpdesk.core.messages import Message, format_number
from bpdesk.data.table import Column, Kind, Table
from bpdesk.engine.calls import finish
from bpdesk.model.predictor.bounds import bounded
from bpdesk.model.predictor.prediction import Prediction
from bpdesk.model.run import Details
from bpdesk.model.tasks.forecast.backtest import Backtest
from bpdesk.model.tasks.forecast.forecaster import Forecaster
from bpdesk.model.tasks.forecast.future import future_drivers
from bpdesk.model.tasks.forecast.limits import closed_holidays, unlearnt_weekends, unseen_phases, unusual_steps
from bpdesk.model.tasks.forecast.series import Series, times_text
from bpdesk.model.tasks.forecast.spec import by_column, inverse_transform, transform
from bpdesk.model.validation.verdict import METHOD_NAMES

# An input is outside the data once it passes its range by this share of it.
_MOST_EXCESS = 0.25


@dataclass(frozen=True, eq=False)
class ForecastResult:
    """`values` is steps x channels, and `given` marks those that were not forecast. The band is steps x targets."""

    series: Series
    steps: np.ndarray
    values: np.ndarray
    given: np.ndarray
    driver_channels: tuple[int, ...]
    low: np.ndarray
    high: np.ndarray
    extrapolation: np.ndarray
    notes: tuple[Message, ...]

    @property
    def predicted(self) -> np.ndarray:
        return self.values[:, : len(self.series.targets)]

    @property
    def all_given(self) -> bool:
        return bool(self.driver_channels) and bool(self.given[:, self.driver_channels].all())

    def uses_driver(self, driver: int) -> bool:
        span = self.series.driver_span(driver)
        return any(span.start <= channel < span.stop for channel in self.driver_channels)

    def driver_given(self, step: int, driver: int) -> bool:
        return bool(self.given[step, self.series.driver_span(driver)].all())

    def driver_text(self, step: int, driver: int) -> str:
        """A driver's value at a step ahead. For text it is the likeliest level."""
        values = self.values[step, self.series.driver_span(driver)]
        levels = self.series.drivers[driver].levels
        if not levels or np.isnan(values).any():
            return format_number(values[0])
        return levels[int(np.r_[1 - values.sum(), values].argmax())]

    def table(self, answers_first: bool = False) -> Table:
        """The time, the drivers, then per target the forecast and its band, then the extrapolation flag.

        `answers_first` is for people: it has headings in words, and the drivers last.
        """
        series = self.series
        names = series.names
        is_indicator = [name not in [driver.name for driver in series.drivers] for name in names]
        values = np.where(is_indicator, self.values.round(4), self.values)
        drivers = [Column(names[channel], "number", values[:, channel]) for channel in self.driver_channels]
        band = self.low, self.high
        prediction = Prediction((), series.targets, self.values, self.predicted, *band, None, self.extrapolation)
        answers = prediction.answer_columns(in_words=answers_first)
        time = series.timeline.labels(self.steps)
        return Table((time, *answers, *drivers) if answers_first else (time, *drivers, *answers))


def look_ahead(
    series: Series,
    forecaster: Forecaster,
    widths: tuple[Sequence[np.ndarray], Sequence[np.ndarray]],
    future: np.ndarray,
    tested: int,
    notes: Sequence[Message] = (),
) -> Generator[None, None, ForecastResult]:
    """`future` is steps x channels, NaN where not given. `tested` is how many steps the backtests went ahead.

    `widths` are the band's below and above the forecast, each by case.
    """
    count = len(future)
    layout = forecaster.layout
    origin = np.array([series.length - 1])
    history = series.values[: series.length]
    paths = yield from forecaster.start_paths(history, origin, future[:, None])
    inputs = (yield from forecaster.network.fill(paths, origin, count))[:, 0, : len(layout.plain_lags)]
    values = paths[-count:, 0]
    given = ~np.isnan(future)
    known_so_far = np.logical_and.accumulate(given[:, layout.driver_channels].all(axis=1))[:, None]
    targets = len(series.targets)
    members = yield from forecaster.beside_smoothers(history, paths[-count:], origin)
    values[:, :targets] = np.where(known_so_far, *(forecaster.blended(members, case)[:, 0] for case in (True, False)))
    steps = series.length + np.arange(count)
    reasons = [*unusual_steps(series, values, forecaster.network.bounds), _unusual_inputs(series, forecaster, inputs)]
    unseen, closed, unlearnt = (find(series, steps) for find in (unseen_phases, closed_holidays, unlearnt_weekends))
    reasons += [_untried_holidays(forecaster, steps), unseen, closed, unlearnt]
    outside = np.any([flagged for _, flagged in reasons], axis=0)
    below, above = (np.where(known_so_far, side[-1][:count], side[0][:count]) if side else np.nan for side in widths)
    kinds = [spec.signal.transform for spec in layout.specs]
    centre = by_column(transform, values[:, : len(kinds)], kinds)
    low = bounded(by_column(inverse_transform, centre - below, kinds), forecaster.network.bounds)
    high = bounded(by_column(inverse_transform, centre + above, kinds), forecaster.network.bounds)
    blank = unseen[1] | closed[1]
    low[blank | unlearnt[1]] = high[blank | unlearnt[1]] = values[blank, :targets] = np.nan
    notes = (*notes, *_notes(series, layout.driver_channels, given, tested), *_flag_notes(series, reasons))
    return ForecastResult(series, steps, values, given, tuple(layout.driver_channels), low, high, outside, notes)


def _unusual_inputs(series: Series, forecaster: Forecaster, inputs: np.ndarray) -> tuple[Message, np.ndarray]:
    """The steps at which a lag is outside its range, and a reason that names the columns behind those lags."""
    lags = forecaster.layout.plain_lags
    lowest, highest = np.array([(v.low, v.high) for v in forecaster.network.model.inputs[: len(lags)]]).T
    slack = _MOST_EXCESS * (highest - lowest) + 1e-9 * np.maximum(np.abs(lowest), np.abs(highest))
    beyond = (inputs < lowest - slack) | (inputs > highest + slack)
    channels = sorted({lag.signal.channel for lag, own in zip(lags, beyond.T, strict=True) if own.any()})
    names = [series.names[channel] for channel in channels]
    reason = Message(
        "outside.lags", "the values or changes of {names} are outside the range of the training data", names=names
    )
    return reason, beyond.any(axis=1)


def _untried_holidays(forecaster: Forecaster, steps: np.ndarray) -> tuple[Message, np.ndarray]:
    reason = Message(
        "outside.holiday", "the history has no such holiday at this time, so its effect is estimated from the others"
    )
    return reason, np.isin(steps, [step for effect in forecaster.holidays if effect for step in effect.untried])


def _flag_notes(series: Series, reasons: list[tuple[Message, np.ndarray]]) -> Iterator[Message]:
    for reason, flagged in reasons:
        if flagged.any():
            times = times_text(series.timeline, series.length + np.flatnonzero(flagged))
            yield Message("outside.steps", "Outside the data at {times}: {reason}.", times=times, reason=reason)


def _notes(series: Series, channels: list[int], given: np.ndarray, tested: int) -> Iterator[Message]:
    names = series.names
    if whole := [names[channel] for channel in channels if given[:, channel].all()]:
        yield Message("future_given", "Future values as you gave them: {names}.", names=whole)
    if none := [names[channel] for channel in channels if not given[:, channel].any()]:
        yield Message("future_in_turn", "Future values forecast by the model: {names}.", names=none)
    for channel in channels:
        if names[channel] not in (*whole, *none):
            missing = series.length + np.flatnonzero(~given[:, channel])
            facts = {"name": names[channel], "times": times_text(series.timeline, missing)}
            yield Message(
                "future_partly_given", "“{name}” is as you gave it, but forecast by the model at {times}.", **facts
            )
    if 0 < tested < len(given):
        yield Message(
            "beyond_backtests",
            "The backtests went {steps} [step|steps] ahead. Beyond that the interval is only an estimate; to check it, "
            "train with more steps ahead.",
            steps=tested,
        )


@dataclass(frozen=True, eq=False)
class Forecast(Details):
    """What a forecast adds to its run. The run's `model_table` holds the lags, with a row for each of `steps`.

    `backtests` and `widths` hold the case that drivers are forecast in turn and then, if there are drivers, the case
    that their later values are given. `widths` reach down from the forecast and `upper_widths` up, on the scale of
    each target's transform. `result` is the forecast for the horizon.
    """

    series: Series
    forecaster: Forecaster
    steps: np.ndarray
    backtests: tuple[Backtest, ...]
    widths: tuple[np.ndarray, ...]
    upper_widths: tuple[np.ndarray, ...]
    result: ForecastResult

    @property
    def backtest(self) -> Backtest | None:
        """The backtest whose drivers were given, or forecast, as those of `result` are."""
        return self.backtests[-1 if self.result.all_given else 0] if self.backtests else None

    @property
    def shares(self) -> np.ndarray | None:
        """The blend's (members, targets) in the case of `backtest`, if it is a blend."""
        shares = self.forecaster.shares
        return None if shares is None else shares[-1 if self.result.all_given else 0]

    def method_name(self, method: str) -> Message:
        blended = method == "network" and self.shares is not None
        return Message("method.blend", "Blend") if blended else METHOD_NAMES[method]

    @property
    def horizon(self) -> int:
        return len(self.result.steps)

    @property
    def future_kinds(self) -> dict[str, Kind]:
        """The kind of each driver's column, for reading a file of future values."""
        return {variable.name: variable.kind for variable in self.series.drivers}

    def ahead(
        self, steps: int | None = None, future: Table | None = None, progress: Callable[[float], None] | None = None
    ) -> ForecastResult:
        """Forecast `steps` steps. `future` holds drivers' values: by time if it has the time column, else in order."""
        given, notes = future_drivers(self.series, self.forecaster.layout, steps, self.horizon, future)
        tested = len(self.backtests[0].actual) if self.backtests else 0
        work = look_ahead(self.series, self.forecaster, (self.widths, self.upper_widths), given, tested, notes)
        # The number of turns is not known beforehand, so the progress only approaches 1.
        return finish(work, (lambda turns: progress(turns / (turns + 50))) if progress else None)
