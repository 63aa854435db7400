"""Slices through the model at one point: a curve along each input, and a map over two."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bpdesk.analysis.context import AnalysisContext
from bpdesk.data.ranges import spans_decades
from bpdesk.data.variables import Variable

_CURVE_POINTS = 41
_MAP_POINTS, _POINTS_BESIDE_LEVELS = 56, 16


@dataclass(frozen=True, eq=False)
class Trace:
    """Predictions along one input. `outputs` and its 90% band from `low` to `high` are `values` x responses."""

    values: np.ndarray
    outputs: np.ndarray
    low: np.ndarray
    high: np.ndarray
    outside: np.ndarray


@dataclass(frozen=True, eq=False)
class Profile:
    """The curves through a point: `traces` by input index. `here` has one row, the point itself."""

    point: np.ndarray
    here: Trace
    traces: dict[int, Trace]


@dataclass(frozen=True, eq=False)
class Surface:
    """A map of `outputs`, x by y by responses, with NaN where a mixture cannot be made. `distance` over 1 extrapolates.

    `points` holds the two inputs of the table's `rows`, and `answers` what was measured there.
    """

    across: Variable
    up: Variable
    responses: tuple[str, ...]
    x: np.ndarray
    y: np.ndarray
    outputs: np.ndarray
    distance: np.ndarray
    here: np.ndarray
    rows: np.ndarray
    points: np.ndarray
    answers: np.ndarray


def profile(context: AnalysisContext, point: np.ndarray, indices: Sequence[int]) -> Profile:
    """A curve through `point` along each of these inputs, all from one pass through the model."""
    sweeps = {index: _sweep(context, point, index, _CURVE_POINTS, for_curve=True) for index in indices}
    blocks = [context.moved(point, {index: values}) for index, values in sweeps.items()]
    outputs, spread, distance = context.assess(np.vstack([point, *blocks]))
    low, high = context.model.interval(outputs, spread)
    axes = [np.zeros(1), *sweeps.values()]
    ends = np.cumsum([len(values) for values in axes])[:-1]
    parts = zip(axes, *(np.split(array, ends) for array in (outputs, low, high, distance > 1)), strict=True)
    here, *traces = (Trace(*part) for part in parts)
    return Profile(point, here, dict(zip(sweeps, traces, strict=True)))


def surface(context: AnalysisContext, point: np.ndarray, across: int, up: int) -> Surface:
    count = _POINTS_BESIDE_LEVELS if context.is_category[[across, up]].any() else _MAP_POINTS
    x, y = (_sweep(context, point, index, count) for index in (across, up))
    rows = context.moved(point, {across: np.repeat(x, len(y)), up: np.tile(y, len(x))})
    outputs, _, distance = context.assess(rows)
    for parts in context.mixtures:
        outputs[~np.isclose(rows[:, parts].sum(axis=1), point[parts].sum())] = np.nan
    return Surface(
        context.inputs[across],
        context.inputs[up],
        context.responses,
        x,
        y,
        outputs.reshape(len(x), len(y), -1),
        distance.reshape(len(x), len(y)),
        point[[across, up]],
        context.sample_rows,
        context.raw_sample[:, [across, up]],
        context.run.answers[context.sample_rows],
    )


def _sweep(context: AnalysisContext, point: np.ndarray, index: int, count: int, for_curve: bool = False) -> np.ndarray:
    """The input's levels, or the bulk of its range, widened to reach the point. A curve holds the point itself."""
    variable = context.inputs[index]
    if variable.levels:
        return np.arange(len(variable.levels), dtype=float)
    low, high = min(context.bulk[0][index], point[index]), max(context.bulk[1][index], point[index])
    for parts in context.mixtures:
        if index in parts:
            high = min(high, point[parts].sum())
    if low == high:
        low, high = low - (abs(low) or 1) / 10, high + (abs(high) or 1) / 10
    if not for_curve:
        return np.linspace(low, high, count)
    spaced = np.geomspace if is_on_log_axis(variable, low) else np.linspace
    return np.union1d(spaced(low, high, count), point[index])


def is_on_log_axis(variable: Variable, lowest: float) -> bool:
    """Whether the curve along an input, from this value up, is spaced and drawn on a log scale."""
    return bool(lowest > 0) and spans_decades(variable)
