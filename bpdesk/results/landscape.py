"""What a model of one or two inputs answers over their whole range."""

from dataclasses import dataclass

import numpy as np

from bpdesk.model.predictor.model import Model

_CURVE_POINTS = 200
_MARGINS = {1: 0.03, 2: 0.12}
# Weights x grid points: a few milliseconds, since it is drawn for every frame of training.
_GRID_WORK = 30_000_000


@dataclass(frozen=True, eq=False)
class Landscape:
    """`outputs` is (points, outputs) for one input, and (second input, first input, outputs) for two."""

    axes: list[np.ndarray]
    outputs: np.ndarray


def has_landscape(model: Model, inputs: int) -> bool:
    return len(model.inputs) == inputs and all(v.low < v.high and len(v.levels) <= 2 for v in model.inputs)


def landscape(model: Model) -> Landscape:
    weights = sum(part.stack.weights.size for part in model.parts)
    count = len(model.inputs)
    points = _CURVE_POINTS if count == 1 else int(np.clip((_GRID_WORK / weights) ** 0.5, 16, 72))
    axes = []
    for variable in model.inputs:
        margin = _MARGINS[count] * (variable.high - variable.low)
        axes.append(np.linspace(variable.low - margin, variable.high + margin, points))
    allowed = [np.rint(axis) if variable.levels else axis for axis, variable in zip(axes, model.inputs, strict=True)]
    raw = np.stack(np.meshgrid(*allowed), axis=-1)
    return Landscape(axes, model.predict_raw(raw.reshape(-1, count)).reshape(*raw.shape[:-1], -1))
