"""Chains a model of one step into a forecast, from many origins at once."""

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np

from bpdesk.model.predictor.bounds import Bounds, bounded
from bpdesk.model.predictor.model import Model
from bpdesk.model.tasks.forecast.blend import MEMBERS, Smoothers
from bpdesk.model.tasks.forecast.cleaning import find_leaps, find_spikes, without_gaps
from bpdesk.model.tasks.forecast.damping import straightening
from bpdesk.model.tasks.forecast.holiday_effects import HolidayEffect, without_holidays
from bpdesk.model.tasks.forecast.spec import Layout, inverse_transform, transform

_STEPS_A_TURN = 10
# A step may leave the range of the steps seen by this many times that range. It keeps a chain from running away.
_STEP_REACH = 3


@dataclass(frozen=True, eq=False)
class OneStepModel:
    """`model` turns the layout's columns into each spec's next signal. `bounds` limit the series themselves.

    `damped_growth` is, for each spec, the growth in a step that is kept from compounding.
    """

    layout: Layout
    model: Model
    bounds: tuple[Bounds, ...]
    damped_growth: tuple[float, ...] = ()

    def fill(self, paths: np.ndarray, origins: np.ndarray, steps: int) -> Generator[None, None, np.ndarray]:
        """Fill the unknown values among the last `steps` of (steps, origins, channels) `paths`, in place.

        Returns the inputs that the model was given, as (steps, origins, columns).
        """
        layout = self.layout
        start = len(paths) - steps
        unknown = np.isnan(paths[start:])
        signals = np.stack([signal.of(paths) for signal in layout.signals], axis=1)
        back = np.array([lag.steps for lag in layout.lags])
        sources = [layout.signals.index(lag.signal) for lag in layout.lags]
        inputs = np.empty((steps, len(origins), len(back) + len(layout.waves)))
        for column, wave in enumerate(layout.waves, len(back)):
            inputs[:, :, column] = wave.of(origins + np.arange(1, steps + 1)[:, None])
        drivers = layout.driver_channels
        renewed = [(index, signal) for index, signal in enumerate(layout.signals) if signal.channel not in drivers]
        lows, highs = np.array([(target.low, target.high) for target in self.model.targets]).T
        reach = _STEP_REACH * (highs - lows)
        lows, highs = lows - reach, highs + reach
        for now in range(start, len(paths)):
            inputs[now - start, :, : len(back)] = signals[now - back, sources].T
            predicted = self.model.predict_raw(inputs[now - start]).clip(lows, highs)
            for index, (spec, (low, high)) in enumerate(zip(layout.specs, self.bounds, strict=True)):
                level = predicted[:, index] - spec.signal.at(paths, now, from_lag=1)
                present = paths[now, :, spec.signal.channel]
                value = np.clip(inverse_transform(level, spec.signal.transform), low, high)
                np.copyto(present, value, where=np.isnan(present))
            for index, signal in renewed:
                signals[now, index] = signal.at(paths, now)
            if now % _STEPS_A_TURN == 0:
                yield
        for spec, growth, (low, high) in zip(layout.specs, self.damped_growth, self.bounds, strict=False):
            if growth:
                path, own = paths[start:, :, spec.signal.channel], unknown[:, :, spec.signal.channel]
                np.copyto(path, np.clip(path * straightening(growth, own.cumsum(axis=0) - 1), low, high), where=own)
        return inputs


@dataclass(frozen=True, eq=False)
class Forecaster:
    """All that was learnt from one history. `drivers` forecasts those driver values that are not given.

    `linear` is plain autoregression on the same columns as `network`. `spike_limits` are infinite if spikes are kept.
    Under Auto each target has `smoothers`, which are blended with the network by `shares`: (cases, members, targets),
    where the first case is that drivers are forecast in turn, and the last that they are given.
    All of them work on the series without its `holidays`.
    """

    network: OneStepModel
    linear: OneStepModel
    drivers: OneStepModel | None
    spike_limits: np.ndarray
    confirms_spikes: bool = True  # False in format 1, whose forecasts must stay the same.
    holidays: tuple[HolidayEffect | None, ...] = ()
    smoothers: tuple[Smoothers, ...] = ()
    shares: np.ndarray | None = None

    @property
    def layout(self) -> Layout:
        return self.network.layout

    def without_spikes(self, values: np.ndarray) -> np.ndarray:
        spikes = find_spikes(without_holidays(values, self.holidays), self.spike_limits, self.confirms_spikes)
        return np.where(spikes, np.nan, values)

    def ordinary(self, values: np.ndarray) -> np.ndarray:
        """The values without spikes and holidays."""
        return without_holidays(self.without_spikes(values), self.holidays)

    def usable(self, values: np.ndarray) -> np.ndarray:
        """The ordinary values, without those that the transform cannot take."""
        usable = self.ordinary(values)
        for signal in self.layout.signals:
            usable[np.isnan(transform(usable[:, signal.channel], signal.transform)), signal.channel] = np.nan
        return usable

    def fair_origins(self, values: np.ndarray) -> np.ndarray:
        """Marks the steps at which a forecast needs no later value to bridge a gap or to judge a spike."""
        unknown = np.isnan(self.usable(values))[:, [signal.channel for signal in self.layout.signals]]
        return ~unknown.any(axis=1) & ~find_leaps(without_holidays(values, self.holidays), self.spike_limits).any(
            axis=1
        )

    def start_paths(
        self, values: np.ndarray, origins: np.ndarray, future: np.ndarray
    ) -> Generator[None, None, np.ndarray]:
        """The steps up to each origin, then `future`, with the drivers' unknown values forecast.

        `future` and the result are (steps, origins, channels).
        """
        history = without_gaps(self.usable(values))
        memory = max(self.layout.memory, self.drivers.layout.memory if self.drivers else 0)
        past = history[np.maximum(0, origins + np.arange(1 - memory, 1)[:, None])]
        paths = np.concatenate([past, future])
        if self.drivers and np.isnan(future[:, :, self.layout.driver_channels]).any():
            yield from self.drivers.fill(paths, origins, len(future))
        return paths

    def members(
        self, values: np.ndarray, paths: np.ndarray, origins: np.ndarray, steps: int
    ) -> Generator[None, None, np.ndarray]:
        """Fill the `paths` by the network, and give each member's forecast: (members, steps, origins, targets)."""
        yield from self.network.fill(paths, origins, steps)
        return (yield from self.beside_smoothers(values, paths[-steps:], origins))

    def beside_smoothers(
        self, values: np.ndarray, filled: np.ndarray, origins: np.ndarray
    ) -> Generator[None, None, np.ndarray]:
        """As `members`, from the steps ahead that the network has filled."""
        members = np.repeat(filled[None, :, :, : len(self.layout.specs)], len(MEMBERS) if self.smoothers else 1, axis=0)
        if self.smoothers and len(origins):
            ordinary = self.ordinary(values)
            for target, smoothers in enumerate(self.smoothers):
                members[1:, :, :, target] = smoothers.forecast(ordinary[:, target], origins, len(filled))
                yield
        return self.finished(members, origins)

    def finished(self, forecasts: np.ndarray, origins: np.ndarray) -> np.ndarray:
        """Forecasts of ordinary days, (..., steps, origins, targets), with their holidays and within their bounds."""
        forecasts = forecasts.copy()
        ahead = origins + np.arange(1, forecasts.shape[-3] + 1)[:, None]
        for target, effect in enumerate(self.holidays):
            if effect:
                forecasts[..., target] = effect.restored(forecasts[..., target], ahead)
        return bounded(forecasts.reshape(-1, forecasts.shape[-1]), self.network.bounds).reshape(forecasts.shape)

    def blended(self, members: np.ndarray, drivers_given: bool) -> np.ndarray:
        """(members, steps, origins, targets), without the first axis."""
        if self.shares is None:
            return members[0]
        shares = self.shares[-1 if drivers_given else 0][:, None, None]
        return (shares * np.where(shares > 0, members, 0)).sum(axis=0)
