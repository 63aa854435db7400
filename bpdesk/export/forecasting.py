"""A forecast's single step as people can feed it: with the step's number in place of its sines and cosines."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from bpdesk.data.variables import Variable
from bpdesk.model.tasks.forecast.forecast import Forecast
from bpdesk.model.tasks.forecast.spec import Wave
from bpdesk.model.tasks.forecast.step import Step


@dataclass(frozen=True, eq=False)
class TimedStep:
    """`inputs` are the step's lags and then, if it has `waves`, t. `raw` has the training rows in those terms."""

    step: Step
    waves: tuple[Wave, ...]
    inputs: tuple[Variable, ...]
    raw: np.ndarray

    def predict_raw(self, raw: np.ndarray) -> np.ndarray:
        if not self.waves:
            return self.step.predict_raw(raw)
        t = np.where(np.isnan(raw[:, -1]), self.inputs[-1].typical, raw[:, -1])
        return self.step.predict_raw(np.column_stack([raw[:, :-1], *(wave.of(t) for wave in self.waves)]))


def timed(step: Step, forecast: Forecast) -> TimedStep:
    """The typical case is the last training row, since each lag's median would make no series."""
    waves = tuple(forecast.forecaster.layout.waves)
    lags = step.model.inputs[: len(step.model.inputs) - len(waves)]
    # Today's value is tomorrow's lag, so all the lags of a column share its whole range.
    ends: dict[str, list[float]] = {}
    for variable in (*lags, *step.model.targets):
        ends.setdefault(_column(variable), []).extend((variable.low, variable.high))
    inputs = tuple(
        replace(
            lag,
            low=min(ends[_column(lag)]),
            high=max(ends[_column(lag)]),
            typical=lag.typical if np.isnan(value) else value,
        )
        for lag, value in zip(lags, step.raw[-1].tolist(), strict=False)
    )
    if not waves:
        return TimedStep(step, waves, inputs, step.raw)
    last_forecast = forecast.series.length + forecast.horizon - 1
    t = Variable("t", "number", float(forecast.steps[0]), float(last_forecast), float(forecast.steps[-1]))
    return TimedStep(step, waves, (*inputs, t), np.column_stack([step.raw[:, : len(lags)], forecast.steps]))


def _column(variable: Variable) -> str:
    return variable.name.rpartition(" (t")[0]
