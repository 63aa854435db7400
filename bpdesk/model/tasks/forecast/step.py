"""One step of a forecast on the series' own values, for formulas and programs that stand alone."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from bpdesk.core.messages import Message, phrase
from bpdesk.data.encoding import Encoding, Feature
from bpdesk.data.table import Column, distinct_names
from bpdesk.data.variables import Variable, describe
from bpdesk.model.predictor.bounds import Bounds, bounded
from bpdesk.model.predictor.model import Model
from bpdesk.model.predictor.part import Part, stack_of
from bpdesk.model.run import Run
from bpdesk.model.tasks.forecast import spec
from bpdesk.model.tasks.forecast.bands import lag_member_widths
from bpdesk.model.tasks.forecast.cleaning import bridged
from bpdesk.model.tasks.forecast.forecast import Forecast
from bpdesk.model.tasks.forecast.linear import layer_part, standard_encoding
from bpdesk.model.tasks.forecast.make_up import left_out_of_export
from bpdesk.model.tasks.forecast.spec import Lag, SeriesTransform, Signal, Wave


@dataclass(frozen=True, eq=False)
class SingleStep:
    """Each lag is transformed, `model` is applied, and each output is transformed back and clipped to `bounds`.

    People give the `inputs`: the lags in their own units and then, if there are `waves`, the step's number t. The
    model takes the waves in place of t. `raw` and `answers` are the training rows in people's terms.
    `half_widths` are those of the 90% band one step ahead, on each output's transformed scale, if it has one.
    """

    model: Model
    inputs: tuple[Variable, ...]
    waves: tuple[Wave, ...]
    input_transforms: tuple[SeriesTransform, ...]
    output_transforms: tuple[SeriesTransform, ...]
    bounds: tuple[Bounds, ...]
    raw: np.ndarray
    answers: np.ndarray
    half_widths: tuple[float, ...]

    def predict_raw(self, raw: np.ndarray) -> np.ndarray:
        if self.waves:
            t = np.where(np.isnan(raw[:, -1]), self.inputs[-1].typical, raw[:, -1])
            raw = np.column_stack([raw[:, :-1], *(wave.of(t) for wave in self.waves)])
        outputs = self.model.predict_raw(spec.by_column(spec.transform, raw, self.input_transforms))
        return bounded(spec.by_column(spec.inverse_transform, outputs, self.output_transforms), self.bounds)


def single_step(run: Run) -> SingleStep:
    """The run's model on undifferenced lags. Differences go into the first layers and one more linear part."""
    forecast = Forecast.of(run)
    layout = forecast.forecaster.layout
    series = forecast.series
    needed = [*layout.lags, *(Lag(each.signal, 0) for each in layout.specs)]
    expanded = [_undifferenced(lag) for lag in needed]
    now = [Lag(replace(each.signal, differences=()), 0) for each in layout.specs]
    past = {lag for terms in expanded for lag in terms} - set(now)
    lags = sorted(past, key=lambda lag: (lag.signal.channel, lag.steps))
    width = len(lags) + len(layout.waves)
    # Row i says what each of the layout's columns, and then each target's signal, takes from new input i.
    mixing = np.array([[terms.get(lag, 0.0) for terms in expanded] for lag in lags])
    to_columns = np.zeros((width, len(layout.lags) + len(layout.waves)))
    to_columns[: len(lags), : len(layout.lags)] = mixing[:, : len(layout.lags)]
    to_columns[len(lags) :, len(layout.lags) :] = np.eye(len(layout.waves))
    history = bridged(forecast.forecaster.ordinary(series.values[: series.length]), np.inf)
    plain = [Lag(Signal(lag.signal.channel), lag.steps) for lag in lags]
    raw = spec.input_columns(history, plain, layout.waves)[forecast.steps]
    transforms: list[SeriesTransform] = [lag.signal.transform for lag in lags]
    transforms += ["none"] * len(layout.waves)
    encoding = standard_encoding(spec.by_column(spec.transform, raw, transforms))
    encoding = Encoding(tuple(replace(feature, scale=feature.scale or 1.0) for feature in encoding.features))
    parts = [_folded(part, encoding, to_columns) for part in run.model.parts]
    carried = -mixing[:, len(layout.lags) :]
    if carried.any():
        sources = np.flatnonzero(carried.any(axis=1)).tolist()
        as_given = Encoding(tuple(Feature(source, encoding.features[source].fill, 0.0, 1.0) for source in sources))
        parts.append(layer_part(as_given, np.vstack([carried[sources], np.zeros(carried.shape[1])])))
    answers = history[forecast.steps, : len(now)]
    names = spec.input_names(series.names, plain, layout.waves)
    names = distinct_names([*names, *(spec.at_lag(target.name, 0) for target in series.targets)])
    rows = np.arange(len(raw))
    variables = [describe(Column(n, "number", v), rows) for n, v in zip(names, [*raw.T, *answers.T], strict=True)]
    model = Model(tuple(variables[:width]), tuple(variables[width:]), tuple(parts))
    inputs = _lag_inputs(variables[: len(lags)], model.targets, raw[-1])
    if layout.waves:
        first, last = forecast.steps[[0, -1]].astype(float).tolist()
        inputs.append(Variable("t", "number", first, series.length + forecast.horizon - 1.0, typical=last))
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
        half_widths=_half_widths(forecast),
    )


def _half_widths(forecast: Forecast) -> tuple[float, ...]:
    """Those of what is exported, which may be one member of a blend."""
    if not forecast.backtests:
        return ()
    if forecast.shares is None:
        return tuple(forecast.widths[-1][0].tolist())
    return lag_member_widths(forecast.forecaster.layout, forecast.backtests[-1])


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


def _undifferenced(lag: Lag) -> dict[Lag, float]:
    """A lag of a differenced signal, as a weighted sum of lags of the signal itself."""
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
    stack = stack_of([first, *later], part.stack.architecture.activations, part.stack.steepness)
    return replace(part, encoding=encoding, stack=stack)


def step_notes(run: Run, step: SingleStep) -> Iterator[Message]:
    series = Forecast.of(run).series
    yield Message(
        "single_step",
        "This is one step of the forecast: (t) is the time to forecast, and (t-1) the step before it. To go further, "
        "feed each result back as (t-1).",
    )
    yield from left_out_of_export(Forecast.of(run))
    if step.waves:
        yield Message(
            "step_number",
            "Among the inputs, t counts the steps from {start}, which is 0. At {first} it is {number}.",
            start=series.timeline.text(0),
            first=series.timeline.text(series.length),
            number=series.length,
        )
    if len(step.model.parts) > len(run.model.parts):  # The extra part carries the last values forward.
        yield phrase(
            "The model works on changes, so a series that has grown past its range is flagged but may still be "
            "forecast well."
        )
