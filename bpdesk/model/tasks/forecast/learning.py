"""Learning a forecaster from the first steps of a series. Nothing here sees a later value."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.data.table import Table
from bpdesk.engine.threads import computing
from bpdesk.model.predictor.bounds import Bounds, bounds_of, propose_bounds
from bpdesk.model.predictor.model import Model
from bpdesk.model.tasks.forecast.cleaning import LONGEST_BRIDGE, bridged, find_leaps, find_spikes, spike_limits
from bpdesk.model.tasks.forecast.forecaster import Forecaster, Stepper
from bpdesk.model.tasks.forecast.lag_table import LagTable, lag_table
from bpdesk.model.tasks.forecast.linear import linear_part
from bpdesk.model.tasks.forecast.proposal import propose_spec
from bpdesk.model.tasks.forecast.residuals import ResidualTraining
from bpdesk.model.tasks.forecast.series import Series, times_text
from bpdesk.model.tasks.forecast.spec import Layout, SeriesSpec, Signal
from bpdesk.model.training.manual import ManualTraining


class Learning:
    """Cleans the history and proposes the recipes; `start` then gives the training of the network."""

    def __init__(self, series: Series, length: int, roles: Roles, settings: Settings) -> None:
        self._series, self._settings = series, settings
        self._measured = series.values[:length]
        self._limits = spike_limits(self._measured)
        self._spikes = find_spikes(self._measured, self._limits)
        self.history = np.where(self._spikes & (settings.spikes == "missing"), np.nan, self._measured)
        self._filled = filled = bridged(self.history)
        targets, names, cycles = len(series.targets), series.names, series.timeline.cycles()
        self._driver_channels = [c for c in range(targets, len(names)) if self._covers_history(c)]
        open_choices = settings.changed(lags=None, difference="auto", series_transform="auto")
        with computing():
            self._drivers = [propose_spec(filled, c, names[c], cycles, open_choices) for c in self._driver_channels]
            signals = [_as_driver(spec) for spec in self._drivers]
            specs = [propose_spec(filled, c, names[c], cycles, settings, signals) for c in range(targets)]
        self.table = lag_table(series, self.history, Layout(tuple(specs)), settings)
        ranges = map(self._range, range(targets))
        seen = [replace(target, low=low, high=high) for target, (low, high) in zip(series.targets, ranges, strict=True)]
        self._bounds = bounds_of(tuple(seen), roles)
        self._open_choices = open_choices

    def start(self) -> ResidualTraining | ManualTraining:
        with computing():
            auto = self._settings.algorithm == "auto"
            return ResidualTraining(self.table) if auto else ManualTraining(self.table.problem)

    def forecaster(self, model: Model) -> Forecaster:
        drivers = None
        if self._drivers:
            table = lag_table(self._series, self._filled, Layout(tuple(self._drivers)), self._open_choices)
            bounds = tuple(map(self._driver_bounds, self._driver_channels))
            drivers = _linear_stepper(table, bounds, penalised=True)
        limits = self._limits if self._settings.spikes == "missing" else np.full(len(self._limits), np.inf)
        network = Stepper(self.table.layout, model, self._bounds)
        return Forecaster(network, _linear_stepper(self.table, self._bounds, penalised=False), drivers, limits)

    def notes(self, table: Table) -> list[Message]:
        """On spikes and on gaps in the drivers. `table` is the user's."""
        series, notes = self._series, []
        leaps = find_leaps(self.history, self._limits)[-1]
        for channel, name in enumerate(series.names):
            if len(spikes := np.flatnonzero(self._spikes[:, channel])):
                cells = [self._cell(table, channel, step) for step in spikes.tolist()]
                notes.append(
                    Message("spikes", "“{name}” has isolated spikes, taken as missing: {at}.", name=name, at=cells)
                    if self._settings.spikes == "missing"
                    else Message(
                        "spikes.kept", "“{name}” has isolated spikes, which are kept: {at}.", name=name, at=cells
                    )
                )
            if leaps[channel]:
                notes.append(
                    Message(
                        "last_value_leaps",
                        "The last value of “{name}” leaps from the one before: {at}. The forecast starts from it, so "
                        "exclude its row if it is a slip.",
                        name=name,
                        at=self._cell(table, channel, len(self.history) - 1),
                    )
                )
            if channel >= len(series.targets):
                notes += self._driver_notes(channel, name)
        return notes

    def _cell(self, table: Table, channel: int, step: int) -> Message:
        series = self._series
        value, time, name = self._measured[step, channel], series.timeline.text(step), series.names[channel]
        cell = table.address(name if table.find(name) else series.targets[0].name, int(series.rows[step]))
        return Message("part.value_at_time", "{value} at {time} ({cell})", value=value, time=time, cell=cell)

    def _driver_notes(self, channel: int, name: str) -> list[Message]:
        needed = ~np.isnan(self.history[:, 0])
        unknown = np.flatnonzero(np.isnan(self._filled[:, channel]) & needed)
        if len(unknown) and channel not in self._driver_channels:
            return [
                Message(
                    "driver_left_out",
                    "The driver “{name}” was left out, since it has no value at {times}. To use it, fill those times "
                    "or exclude their rows.",
                    name=name,
                    times=times_text(self._series.timeline, unknown),
                )
            ]
        if len(unknown):
            text = times_text(self._series.timeline, unknown)
            return [
                Message(
                    "driver_gap", "“{name}” has no value at {times}, so no step there is learnt.", name=name, times=text
                )
            ]
        if count := int((np.isnan(self._measured[:, channel]) & needed).sum()):
            return [
                Message(
                    "driver_bridged",
                    "Empty cells of “{name}” in short gaps, bridged by a straight line: {count}.",
                    name=name,
                    count=count,
                )
            ]
        return []

    def _covers_history(self, channel: int) -> bool:
        """A driver must be known for most of the history, and up to its end."""
        known, needed = ~np.isnan(self._filled[:, channel]), ~np.isnan(self.history[:, 0])
        return bool(known[needed].mean() >= 0.5 and known.sum() >= 8 and known[-1 - LONGEST_BRIDGE :].any())

    def _range(self, channel: int) -> tuple[float, float]:
        return float(np.nanmin(self.history[:, channel])), float(np.nanmax(self.history[:, channel]))

    def _driver_bounds(self, channel: int) -> Bounds:
        """A switch is forecast as the chance that it is on."""
        switch = np.isin(np.nan_to_num(self.history[:, channel]), (0, 1)).all()
        return (0.0, 1.0) if switch else propose_bounds(self._series.names[channel], *self._range(channel))


def _as_driver(spec: SeriesSpec) -> Signal:
    """Only a driver that wanders keeps its transform. Another, such as a temperature, may yet fall below 0."""
    return spec.signal if spec.signal.differences else Signal(spec.signal.channel)


def _linear_stepper(table: LagTable, bounds: tuple[Bounds, ...], penalised: bool) -> Stepper:
    with computing():
        return Stepper(table.layout, table.problem.model_of((linear_part(table, penalised),)), bounds)
