"""Learning a forecaster from the first steps of a series. Nothing here sees a later value."""

import re
from collections.abc import Generator, Iterator
from dataclasses import replace

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.data.table import Table
from bpdesk.data.variables import name_cells
from bpdesk.engine.threads import computing
from bpdesk.model.predictor.bounds import Bounds
from bpdesk.model.predictor.model import Model
from bpdesk.model.tasks.forecast.blend import fit_smoothers
from bpdesk.model.tasks.forecast.cleaning import (
    LONGEST_BRIDGE,
    bridged,
    find_leaps,
    find_spikes,
    last_reset,
    spike_limits,
    start_of_closing_zeros,
    start_of_stuck_values,
)
from bpdesk.model.tasks.forecast.damping import doubtful_growth
from bpdesk.model.tasks.forecast.forecaster import Forecaster, OneStepModel
from bpdesk.model.tasks.forecast.holiday_effects import fit_holidays, without_holidays
from bpdesk.model.tasks.forecast.lag_table import lag_table
from bpdesk.model.tasks.forecast.limits import series_bounds
from bpdesk.model.tasks.forecast.linear import linear_part
from bpdesk.model.tasks.forecast.proposal import propose_spec
from bpdesk.model.tasks.forecast.residuals import ResidualTraining
from bpdesk.model.tasks.forecast.series import FEWEST_VALUES, Series, times_text
from bpdesk.model.tasks.forecast.shares import weighed_by_history
from bpdesk.model.tasks.forecast.spec import Layout, SeriesSpec, Signal
from bpdesk.model.training.manual import ManualTraining

_LEAST_DRIVER_COVER = 0.5
_UNFINISHED = re.compile(
    r"截[至止]|不完整|[未不]满|未完|^(预[算计测估]|计划)[值数]?$|^(budget|plan|planned|forecast|estimated?|projected)$|"
    r"前\d+天|"
    r"\b(partial|incomplete|to date|so far|[my]td|as of|first \d+ days)\b",
    re.IGNORECASE,
)


class Preparation:
    """Cleans the first `length` steps and proposes the specs; `start` then gives the training of the network."""

    def __init__(self, series: Series, length: int, roles: Roles, settings: Settings) -> None:
        self._series = series
        self._settings = settings
        self._measured = series.values[:length]
        with computing():
            self._holidays = fit_holidays(series, length, settings.holidays)
        ordinary = without_holidays(self._measured, self._holidays)
        self._limits = spike_limits(ordinary)
        self._spikes = find_spikes(ordinary, self._limits)
        self._dropped = self._spikes & (settings.spikes == "missing")
        self.history = np.where(self._dropped, np.nan, ordinary)
        self._filled = filled = bridged(self.history)
        targets = len(series.targets)
        names = series.names
        cycles = series.timeline.cycles()
        self._driver_channels = [c for c in range(targets, len(names)) if self._covers_history(c)]
        self._driver_settings = automatic = settings.changed(lags=None, difference="auto", series_transform="auto")
        with computing():
            self._drivers = [propose_spec(filled, c, names[c], cycles, automatic) for c in self._driver_channels]
            signals = [_as_driver(spec) for spec in self._drivers]
            for rescale in (True, False):  # An export takes each driver once, so the targets must agree on its scale.
                specs = [propose_spec(filled, c, names[c], cycles, settings, signals, rescale) for c in range(targets)]
                scales = {(signal.channel, signal.transform) for signal in Layout(tuple(specs)).signals}
                if len(scales) == len(dict(scales)):
                    break
        self.table = lag_table(series, self.history, Layout(tuple(specs)), settings)
        with computing():
            self.linear = linear_part(self.table, penalised=True)
        limits = [self._fit_bounds(spec, roles.bounds.get(names[spec.signal.channel])) for spec in specs]
        self._bounds = tuple(bounds for bounds, _ in limits)
        self._bound_notes = [note for _, notes in limits for note in notes]

    def start(self) -> ResidualTraining | ManualTraining:
        with computing():
            auto = self._settings.algorithm == "auto"
            return ResidualTraining(self.table, self.linear) if auto else ManualTraining(self.table.problem)

    def blend(self, model: Model, horizon: int) -> Generator[None, None, Forecaster]:
        """The whole forecaster. Under Auto it has smoothers, whose shares are set by the history."""
        forecaster = self.forecaster(model)
        settings = self._settings
        if settings.algorithm != "auto" or not settings.blend:
            return forecaster
        season = settings.season
        if season is None:
            cycles = self._series.timeline.cycles() or ()
            season = next((int(period) for period in cycles[:1] if period % 1 == 0), 0)
        logarithms = settings.series_transform in ("auto", "log")
        smoothers = []
        for spec in self.table.layout.specs:
            with computing():
                smoothers.append(fit_smoothers(self.history[:, spec.signal.channel], spec, season, logarithms))
            yield
        forecaster = replace(forecaster, smoothers=tuple(smoothers))
        return (yield from weighed_by_history(forecaster, self.table, self._measured, horizon))

    def forecaster(self, model: Model) -> Forecaster:
        """With `model` alone."""
        drivers = None
        if self._drivers:
            table = lag_table(self._series, self._filled, Layout(tuple(self._drivers)), self._driver_settings)
            bounds = tuple(map(self._driver_bounds, self._driver_channels))
            with computing():
                part = linear_part(table, penalised=True)
                drivers = OneStepModel(
                    table.layout, table.problem.model_of((part,)), bounds, doubtful_growth(table, part)
                )
        limits = self._limits if self._settings.spikes == "missing" else np.full(len(self._limits), np.inf)
        table = self.table
        with computing():
            network = OneStepModel(table.layout, model, self._bounds, doubtful_growth(table, self.linear))
            plain = table.problem.model_of((linear_part(table, penalised=False),))
        linear = OneStepModel(table.layout, plain, self._bounds)
        return Forecaster(network, linear, drivers, limits, holidays=self._holidays)

    def notes(self, table: Table) -> Iterator[Message]:
        """On spikes, on gaps in the drivers and on limits. `table` is the user's."""
        for channel, name in enumerate(self._series.names):
            at = [self._cell(table, channel, step) for step in np.flatnonzero(self._spikes[:, channel]).tolist()]
            if at and self._settings.spikes == "missing":
                yield Message("spikes", "“{name}” has isolated spikes, taken as missing: {at}.", name=name, at=at)
            elif at:
                yield Message("spikes.kept", "“{name}” has isolated spikes, which are kept: {at}.", name=name, at=at)
            if channel >= len(self._series.targets):
                yield from self._driver_notes(channel, name)
        yield from self._bound_notes

    def doubts(self, table: Table) -> Iterator[Message]:
        """On how the history ends. The forecast rests on those values, and no backtest starts from the last."""
        last = int(self._series.rows[len(self.history) - 1])
        for column in (each for each in table.columns if each.levels):
            if _UNFINISHED.search(column.text(last)) and not _UNFINISHED.search(column.text(0)):
                yield Message(
                    "last_value_unfinished",
                    "The last value seems to be incomplete, or only planned: {cells}. The forecast starts from it, so "
                    "exclude such rows.",
                    cells=name_cells(table, column.name, np.array([last])),
                )
        leaps = find_leaps(self.history, self._limits)[-1]
        for channel, name in enumerate(self._series.names):
            is_target = channel < len(self._series.targets)
            if is_target and (first := start_of_closing_zeros(self._measured[:, channel])) is not None:
                yield Message(
                    "ends_in_zeros",
                    "“{name}” ends in zeros, starting with {at}. If they stand for values that are not known yet, "
                    "empty those cells and train again.",
                    name=name,
                    at=self._cell(table, channel, first),
                )
            elif is_target and (first := start_of_stuck_values(self._measured[:, channel])) is not None:
                yield Message(
                    "last_values_stuck",
                    "“{name}” ends in equal values, starting with {at}. If the gauge has failed, empty those cells "
                    "and train again.",
                    name=name,
                    at=self._cell(table, channel, first),
                )
            elif is_target and (first := last_reset(self._measured[:, channel])) is not None:
                yield Message(
                    "meter_reset",
                    "“{name}” seems to be a meter that started again: {at}. That misleads the forecast, so forecast "
                    "the use in each step instead.",
                    name=name,
                    at=self._cell(table, channel, first),
                )
            elif leaps[channel] and (is_target or channel in self.table.layout.driver_channels):
                yield Message(
                    "last_value_leaps",
                    "The last value of “{name}” jumps from the one before: {at}. The forecast starts from it, so "
                    "exclude its row if it is a mistake.",
                    name=name,
                    at=self._cell(table, channel, len(self.history) - 1),
                )

    def _cell(self, table: Table, channel: int, step: int) -> Message:
        series = self._series
        name = series.names[channel]
        cell = table.address(name if table.find(name) else series.targets[0].name, int(series.rows[step]))
        facts = {"value": self._measured[step, channel], "time": series.timeline.text(step), "cell": cell}
        return Message("part.value_at_time", "{value} at {time} ({cell})", **facts)

    def _driver_notes(self, channel: int, name: str) -> Iterator[Message]:
        needed = ~np.isnan(self.history[:, 0])
        unknown = np.flatnonzero(np.isnan(self._filled[:, channel]) & needed)
        if len(unknown):
            facts = {"name": name, "times": times_text(self._series.timeline, unknown)}
            if channel in self._driver_channels:
                yield Message(
                    "driver_gap", "“{name}” has no value at {times}, so those times are not used for training.", **facts
                )
            else:
                yield Message(
                    "driver_left_out",
                    "The external input “{name}” was left out, since it has no value at {times}. To use it, fill those "
                    "times or exclude their rows.",
                    **facts,
                )
        elif count := int((np.isnan(self._measured[:, channel]) & needed).sum()):
            yield Message(
                "driver_bridged",
                "In “{name}”, {count} empty [cell|cells] in short gaps [was|were] filled by linear interpolation.",
                name=name,
                count=count,
            )

    def _covers_history(self, channel: int) -> bool:
        """A driver must be known for most of the history, and up to its end."""
        known = ~np.isnan(self._filled[:, channel])
        cover = known[~np.isnan(self.history[:, 0])].mean()
        return bool(
            cover >= _LEAST_DRIVER_COVER and known.sum() >= FEWEST_VALUES and known[-1 - LONGEST_BRIDGE :].any()
        )

    def _fit_bounds(self, spec: SeriesSpec, declared: Bounds | None) -> tuple[Bounds, list[Message]]:
        name = self._series.names[spec.signal.channel]
        values = np.where(self._dropped, np.nan, self._measured)[:, spec.signal.channel]
        bounds, notes = series_bounds(name, declared, values)
        if spec.signal.transform != "none" and bounds[0] is None:
            notes.append(
                Message(
                    "bounded.by_transform",
                    "“{name}” is never forecast below 0, because its square root or logarithm is modelled. To change "
                    "that, set its transform to none.",
                    name=name,
                )
            )
        return bounds, notes

    def _driver_bounds(self, channel: int) -> Bounds:
        """A switch is forecast as the chance that it is on."""
        values = self.history[:, channel]
        switch = np.isin(np.nan_to_num(values), (0, 1)).all()
        return (0.0, 1.0) if switch else series_bounds(self._series.names[channel], None, values)[0]


def _as_driver(spec: SeriesSpec) -> Signal:
    """Only a driver that wanders keeps its transform. Another, such as a temperature, may yet fall below 0."""
    return spec.signal if spec.signal.differences else Signal(spec.signal.channel)
