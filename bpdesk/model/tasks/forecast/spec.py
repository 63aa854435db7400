"""What a forecasting network is fed, and how a series is turned into that table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from bpdesk.model.predictor.transforms import LARGEST_EXPONENT

SeriesTransform = Literal["none", "sqrt", "log"]


def transform(values: np.ndarray, kind: SeriesTransform) -> np.ndarray:
    """NaN where a value has no logarithm or root."""
    if kind == "log":
        return np.log(np.where(values > 0, values, np.nan))
    return np.sqrt(np.where(values >= 0, values, np.nan)) if kind == "sqrt" else values


def inverse_transform(values: np.ndarray, kind: SeriesTransform) -> np.ndarray:
    if kind == "log":
        return np.exp(np.minimum(values, LARGEST_EXPONENT))
    return np.maximum(values, 0) ** 2 if kind == "sqrt" else values


def by_column(function: Callable[..., np.ndarray], values: np.ndarray, kinds: Sequence[SeriesTransform]) -> np.ndarray:
    """`transform` or `inverse_transform`, with a kind for each column."""
    return np.column_stack([function(column, kind) for column, kind in zip(values.T, kinds, strict=True)])


@dataclass(frozen=True)
class Signal:
    """A channel of the series as the network sees it: transformed, then differenced at each lag in `differences`."""

    channel: int
    transform: SeriesTransform = "none"
    differences: tuple[int, ...] = ()

    @cached_property
    def kernel(self) -> dict[int, float]:
        """signal(t) = Σ weight · transformed(t - lag), by lag."""
        weights = np.ones(1)
        for lag in self.differences:
            weights = np.pad(weights, (0, lag)) - np.pad(weights, (lag, 0))
        return {lag: float(weights[lag]) for lag in np.flatnonzero(weights).tolist()}

    def of(self, values: np.ndarray) -> np.ndarray:
        """(steps, ..., channels) -> (steps, ...), NaN where it is not known."""
        signal = transform(values[..., self.channel], self.transform)
        for lag in self.differences:
            signal = signal - lagged(signal, lag)
        return signal

    def at(self, values: np.ndarray, step: int, from_lag: int = 0) -> np.ndarray | float:
        """As `of`, at one step. `from_lag` leaves out the kernel's terms at shorter lags."""
        terms = [(lag, weight) for lag, weight in self.kernel.items() if lag >= from_lag]
        return sum(weight * transform(values[step - lag, ..., self.channel], self.transform) for lag, weight in terms)

    def name(self, channels: Sequence[str]) -> str:
        changes = "".join("Δ" if lag == 1 else f"Δ{lag} " for lag in self.differences)
        return changes + {"none": "{}", "sqrt": "√({})", "log": "ln({})"}[self.transform].format(channels[self.channel])


@dataclass(frozen=True)
class Lag:
    signal: Signal
    steps: int


@dataclass(frozen=True)
class Wave:
    """A sine or cosine that runs `harmonic` times in each period. Together, waves tell the place in a season.

    Harmonic 0 is the step's number itself, for a trend.
    """

    period: float
    harmonic: int
    cosine: bool

    def of(self, steps: np.ndarray) -> np.ndarray:
        if not self.harmonic:
            return steps.astype(float)
        angles = 2 * np.pi * self.harmonic * (steps % self.period) / self.period
        return np.cos(angles) if self.cosine else np.sin(angles)

    @property
    def name(self) -> str:
        if not self.harmonic:
            return "t"
        return f"{'cos' if self.cosine else 'sin'}({2 * self.harmonic}πt/{self.period:.6g})"


TREND = Wave(1.0, 0, False)


@dataclass(frozen=True)
class SeriesSpec:
    """How one series is forecast: `signal` from `lags` of itself and its drivers, and `waves`. No season is 0.

    `anchors` are the last undifferenced values, which let a differenced series be drawn back to a level or,
    with `trend`, to a straight line.
    """

    signal: Signal
    lags: tuple[Lag, ...]
    waves: tuple[Wave, ...] = ()
    season: int = 0
    anchors: tuple[Lag, ...] = ()
    trend: bool = False

    @property
    def own_lags(self) -> list[int]:
        return [lag.steps for lag in self.lags if lag.signal == self.signal]


@dataclass(frozen=True)
class Layout:
    """The columns of the table that serves several specs: all their lags, then all their waves."""

    specs: tuple[SeriesSpec, ...]

    @cached_property
    def lags(self) -> list[Lag]:
        return list(dict.fromkeys([*self.plain_lags, *(lag for spec in self.specs for lag in spec.anchors)]))

    @cached_property
    def plain_lags(self) -> list[Lag]:
        """The first of `lags`: all but the anchors, whose range a growing series leaves."""
        return list(dict.fromkeys(lag for spec in self.specs for lag in spec.lags))

    @cached_property
    def waves(self) -> list[Wave]:
        trend = [TREND] if any(spec.trend for spec in self.specs) else []
        return [*dict.fromkeys(wave for spec in self.specs for wave in spec.waves), *trend]

    @cached_property
    def signals(self) -> list[Signal]:
        return list(dict.fromkeys([*(spec.signal for spec in self.specs), *(lag.signal for lag in self.lags)]))

    @property
    def memory(self) -> int:
        """How many past steps a forecast looks at."""
        return max(1, *(lag.steps + sum(lag.signal.differences) for lag in self.lags))

    @property
    def driver_channels(self) -> list[int]:
        return sorted({s.channel for s in self.signals} - {spec.signal.channel for spec in self.specs})

    def columns_of(self, spec: SeriesSpec) -> list[int]:
        return self.columns([*spec.lags, *spec.waves])

    def columns(self, terms: Sequence[Lag | Wave]) -> list[int]:
        return list(map([*self.lags, *self.waves].index, terms))


def input_names(channels: Sequence[str], lags: Sequence[Lag], waves: Sequence[Wave]) -> list[str]:
    return [*(at_lag(lag.signal.name(channels), lag.steps) for lag in lags), *(wave.name for wave in waves)]


def input_columns(values: np.ndarray, lags: Sequence[Lag], waves: Sequence[Wave]) -> np.ndarray:
    """steps x channels -> steps x the lags and then the waves."""
    signals = {signal: signal.of(values) for signal in {lag.signal for lag in lags}}
    columns = [lagged(signals[lag.signal], lag.steps) for lag in lags]
    columns += [wave.of(np.arange(len(values))) for wave in waves]
    return np.array(columns).reshape(-1, len(values)).T


def waves_of(period: float, harmonics: int) -> list[Wave]:
    """The first harmonics of a period. At half the period the sine is 0 on every step, and is left out."""
    return [
        Wave(period, harmonic, cosine)
        for harmonic in range(1, harmonics + 1)
        for cosine in (True, False)
        if cosine or 2 * harmonic != period
    ]


def lagged(values: np.ndarray, steps: int) -> np.ndarray:
    result = np.full(values.shape, np.nan)
    result[steps:] = values[: max(0, len(values) - steps)]
    return result


def at_lag(name: str, steps: int) -> str:
    return f"{name} (t-{steps})" if steps else f"{name} (t)"
