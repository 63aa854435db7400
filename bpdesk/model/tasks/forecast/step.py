"""One step of a forecast on the series' own values, for formulas and programs that stand alone."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.encoding import Encoding, Feature
from bpdesk.data.table import Column, distinct_names
from bpdesk.data.variables import Variable, describe
from bpdesk.engine.network import Stack
from bpdesk.model.predictor.bounds import Bounds, bounded
from bpdesk.model.predictor.model import Model
from bpdesk.model.predictor.part import Part
from bpdesk.model.run import Run
from bpdesk.model.tasks.forecast.cleaning import bridged
from bpdesk.model.tasks.forecast.forecast import Forecast
from bpdesk.model.tasks.forecast.linear import layer_part, standard_encoding
from bpdesk.model.tasks.forecast.spec import (
    Lag,
    SeriesTransform,
    Signal,
    Wave,
    at_lag,
    input_columns,
    inverse_transform,
    transform,
)


@dataclass(frozen=True, eq=False)
class SingleStep:
    """Each lag is transformed, `model` is applied, and each output is transformed back and clipped to `bounds`.

    People give the `inputs`: the lags in their own units and then, if there are `waves`, the step's number t. The
    model takes the waves in place of t. `raw` and `answers` are the training rows in people's terms.
    """

    model: Model
    inputs: tuple[Variable, ...]
    waves: tuple[Wave, ...]
    input_transforms: tuple[SeriesTransform, ...]
    output_transforms: tuple[SeriesTransform, ...]
    bounds: tuple[Bounds, ...]
    raw: np.ndarray
    answers: np.ndarray

    def predict_raw(self, raw: np.ndarray) -> np.ndarray:
        if self.waves:
            t = np.where(np.isnan(raw[:, -1]), self.inputs[-1].typical, raw[:, -1])
            raw = np.column_stack([raw[:, :-1], *(wave.of(t) for wave in self.waves)])
        outputs = self.model.predict_raw(_each(transform, raw, self.input_transforms))
        return bounded(_each(inverse_transform, outputs, self.output_transforms), self.bounds)


def single_step(run: Run) -> SingleStep:
    """Differences are linear, so they go into the first layer of each network and into one more linear part."""
    forecast = Forecast.of(run)
    layout, series = forecast.forecaster.layout, forecast.series
    needed = [*layout.lags, *(Lag(spec.signal, 0) for spec in layout.specs)]
    spelt = [_spelt_out(lag) for lag in needed]
    now = [Lag(replace(spec.signal, differences=()), 0) for spec in layout.specs]
    lags = sorted({lag for terms in spelt for lag in terms} - set(now), key=lambda lag: (lag.signal.channel, lag.steps))
    width = len(lags) + len(layout.waves)
    # Row i says what each of the layout's columns, and then each target's signal, takes from new input i.
    mixing = np.array([[terms.get(lag, 0.0) for terms in spelt] for lag in lags])
    to_columns = np.zeros((width, len(layout.lags) + len(layout.waves)))
    to_columns[: len(lags), : len(layout.lags)] = mixing[:, : len(layout.lags)]
    to_columns[len(lags) :, len(layout.lags) :] = np.eye(len(layout.waves))
    history = bridged(forecast.forecaster.without_spikes(series.values[: series.length]), np.inf)
    plain = [Lag(Signal(lag.signal.channel), lag.steps) for lag in lags]
    raw = input_columns(history, plain, layout.waves)[forecast.steps]
    transforms: list[SeriesTransform] = [lag.signal.transform for lag in lags]
    transforms += ["none"] * len(layout.waves)
    encoding = standard_encoding(_each(transform, raw, tuple(transforms)))
    encoding = Encoding(tuple(replace(feature, scale=feature.scale or 1.0) for feature in encoding.features))
    parts = [_folded(part, encoding, to_columns) for part in run.model.parts]
    if (carried := -mixing[:, len(layout.lags) :]).any():
        sources = np.flatnonzero(carried.any(axis=1)).tolist()
        as_given = Encoding(tuple(Feature(source, encoding.features[source].fill, 0.0, 1.0) for source in sources))
        parts.append(layer_part(as_given, np.vstack([carried[sources], np.zeros(carried.shape[1])])))
    answers = history[forecast.steps, : len(now)]
    names = [*(lag.name(series.names) for lag in plain), *(wave.name for wave in layout.waves)]
    names = distinct_names([*names, *(at_lag(target.name, 0) for target in series.targets)])
    rows = np.arange(len(raw))
    variables = [describe(Column(n, "number", v), rows) for n, v in zip(names, [*raw.T, *answers.T], strict=True)]
    model = Model(tuple(variables[:width]), tuple(variables[width:]), tuple(parts))
    inputs = _lag_inputs(variables[: len(lags)], model.targets, raw[-1])
    if layout.waves:
        last_forecast = series.length + forecast.horizon - 1
        inputs.append(
            Variable("t", "number", float(forecast.steps[0]), float(last_forecast), float(forecast.steps[-1]))
        )
        raw = np.column_stack([raw[:, : len(lags)], forecast.steps])
    return SingleStep(
        model=model,
        inputs=tuple(inputs),
        waves=tuple(layout.waves),
        input_transforms=tuple(transforms),
        output_transforms=tuple(lag.signal.transform for lag in now),
        bounds=forecast.forecaster.network.bounds,
        raw=raw,
        answers=answers,
    )


def _lag_inputs(lags: list[Variable], targets: tuple[Variable, ...], last_row: np.ndarray) -> list[Variable]:
    """Today's value is tomorrow's lag, so all the lags of a column share its whole range.

    The typical case is the last training row, since each lag's median would make no series.
    """
    inputs = []
    for lag, last in zip(lags, last_row.tolist(), strict=False):
        column = lag.name.rpartition(" (t")[0]
        alike = [other for other in (*lags, *targets) if other.name.rpartition(" (t")[0] == column]
        low, high = min(other.low for other in alike), max(other.high for other in alike)
        inputs.append(replace(lag, low=low, high=high, typical=lag.typical if np.isnan(last) else last))
    return inputs


def _each(
    function: Callable[[np.ndarray, SeriesTransform], np.ndarray],
    values: np.ndarray,
    kinds: tuple[SeriesTransform, ...],
) -> np.ndarray:
    return np.column_stack([function(column, kind) for column, kind in zip(values.T, kinds, strict=True)])


def _spelt_out(lag: Lag) -> dict[Lag, float]:
    level = replace(lag.signal, differences=())
    return {Lag(level, lag.steps + back): weight for back, weight in lag.signal.kernel.items()}


def _folded(part: Part, encoding: Encoding, to_columns: np.ndarray) -> Part:
    """The same part, fed by `encoding` of the new inputs. The old encoding only shifts and scales."""
    old_offsets, old_scales = np.array([(f.offset, f.scale) for f in part.encoding.features]).T
    offsets, scales = np.array([(f.offset, f.scale) for f in encoding.features]).T
    to_features = to_columns[:, [feature.source for feature in part.encoding.features]]
    matrix = to_features * old_scales / scales[:, None]
    shift = (offsets @ to_features - old_offsets) * old_scales
    first, *later = part.stack.layers()
    first = np.concatenate([matrix @ first[:, :-1], (first[:, -1] + shift @ first[:, :-1])[:, None]], axis=1)
    weights = np.hstack([layer.reshape(len(layer), -1) for layer in (first, *later)])
    architecture = replace(part.stack.architecture, sizes=(len(offsets), *part.stack.architecture.sizes[1:]))
    return replace(part, encoding=encoding, stack=Stack(architecture, weights, part.stack.steepness))


def step_notes(forecast: Forecast) -> tuple[Message, ...]:
    series = forecast.series
    notes = [
        Message(
            "single_step",
            "This is one step of the forecast: (t) is the time to forecast, and (t-1) the step before it. To go "
            "further, feed each answer back as (t-1).",
        )
    ]
    if forecast.forecaster.layout.waves:
        notes.append(
            Message(
                "step_number",
                "Among the inputs, t counts the steps from {start}, which is 0. At {first} it is {number}.",
                start=series.timeline.text(0),
                first=series.timeline.text(series.length),
                number=series.length,
            )
        )
    return tuple(notes)
