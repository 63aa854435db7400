"""The fitted curve of a model with one input, and the decision map or surface of one with two."""

from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QPointF

from bpdesk.charts.base import Axis, Cells, ColourScale, Figure, Line, Mark, Panel, Points
from bpdesk.charts.base.drawing import Hit, Plane, Reading
from bpdesk.charts.theme import Theme, blend
from bpdesk.core.messages import tr
from bpdesk.data.splits import Split
from bpdesk.model.predictor.decision import INVALID
from bpdesk.model.predictor.model import Model
from bpdesk.model.predictor.prediction import INVALID_CLASS
from bpdesk.model.training.snapshot import Snapshot
from bpdesk.model.validation.row_sets import SPLIT_NAMES

_MOST_TARGETS = 3
_MOST_CLASSES_NAMED = 12
_SHADES = 12
_POINT_SIZES = ((20, 13.0), (200, 8.0), (np.inf, 5.0))  # up to this many points, this size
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
    return len(model.inputs) == len(model.derived.free) == inputs and all(
        v.low < v.high and len(v.levels) <= 2 for v in model.inputs
    )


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


def curve_figure(snapshot: Snapshot) -> Figure:
    model, curve = snapshot.model, landscape(snapshot.model)
    x, names = snapshot.raw[:, 0], model.output_names
    axis = Axis.of_variable(model.inputs[0])
    if model.coding:
        marks: list[Mark] = []
        for code, name in enumerate(names[:_MOST_CLASSES_NAMED]):
            own = snapshot.actual[:, code] == 1
            marks.append(Points(x[own], np.ones(own.sum()), name=name, colour=code))
            marks.append(Line(curve.axes[0], curve.outputs[:, code], name=name, colour=code))
        return Figure(tr("Fitted curve"), [Panel(axis, Axis(tr("Output")), marks)])
    panels = []
    for index, target in enumerate(model.targets[:_MOST_TARGETS]):
        marks = [
            Points(x[own], snapshot.actual[own, index], name=str(SPLIT_NAMES[split]), colour=split.name.lower())
            for split in (Split.TRAINING, Split.VALIDATION)
            if (own := snapshot.split == split).any()
        ]
        marks.append(Line(curve.axes[0], curve.outputs[:, index], width=2.2, name=tr("Network"), colour="predicted"))
        # The view holds still while the curve of a young network swings about.
        room = 0.15 * (target.high - target.low)
        panels.append(
            Panel(axis, replace(Axis.of_variable(target), limits=(target.low - room, target.high + room)), marks)
        )
    return Figure(tr("Fitted curve"), panels, share_x=True)


def map_figure(snapshot: Snapshot) -> Figure:
    model, grid = snapshot.model, landscape(snapshot.model)
    seen = snapshot.split != Split.TEST
    x, y = snapshot.raw[seen].T
    actual = snapshot.actual[seen]
    axes = Axis.of_variable(model.inputs[0]), Axis.of_variable(model.inputs[1])
    across, up = grid.axes
    size = next(size for most, size in _POINT_SIZES if len(x) <= most)
    halo = Points(x, y, size=size + 3, colour="surface")
    if not model.coding:
        panels = []
        for index, target in enumerate(model.targets[:_MOST_TARGETS]):
            scale = ColourScale(Axis.of_variable(target).label, target.low, target.high)
            # A target that is only ever 0 or 1 has a decision boundary, half way.
            two_valued = np.isin(actual[:, index], (target.low, target.high)).all()
            boundary = [(target.low + target.high) / 2] if two_valued else []
            surface = Cells(across, up, grid.outputs[:, :, index], contours=boundary, smooth=True, scale=scale)
            panels.append(Panel(*axes, [surface, halo, Points(x, y, values=actual[:, index], size=size, scale=scale)]))
        return Figure(tr("Fitted surface"), panels, share_y=True)
    names = model.output_names
    outputs = grid.outputs.reshape(-1, len(model.output_names))
    classes = model.classes(outputs)
    leads = np.diff(np.sort(outputs, axis=1)[:, -2:], axis=1)[:, 0]
    values = np.where(classes == INVALID, -1, classes + 0.999 * np.clip(leads, 0, 1)).reshape(grid.outputs.shape[:2])
    scale = _ClassScale(model.targets[0].name, 0, len(names), bar=False)
    marks: list[Mark] = [_ClassCells(across, up, values, smooth=True, scale=scale, classes=names), halo]
    for code, name in enumerate(names):
        own = actual[:, code] == 1
        marks.append(Points(x[own], y[own], size=size, name=name if code < _MOST_CLASSES_NAMED else "", colour=code))
    return Figure(tr("Decision regions"), [Panel(*axes, marks)])


@dataclass(frozen=True)
class _ClassScale(ColourScale):
    """A value's whole part is the class, and its fraction how far that class leads. Below 0 there is no class."""

    def levels(self, values: np.ndarray, count: int = 256) -> np.ndarray:
        return np.where(values < 0, 0, values * _SHADES + 1).astype(np.intp)

    def palette(self, theme: Theme, count: int = 256) -> np.ndarray:
        shares = np.linspace(0.1, 0.5, _SHADES)
        tints = map(theme.colour, range(int(self.high)))
        colours = [blend(theme.surface, tint, share) for tint in tints for share in shares]
        return np.array([list(bytes.fromhex(colour[1:])) for colour in (theme.surface, *colours)], np.uint8)


@dataclass(frozen=True, eq=False)
class _ClassCells(Cells):
    classes: tuple[str, ...] = ()

    def hit_test(self, plane: Plane, point: QPointF) -> Hit | None:
        x, y = plane.values(point)
        value = self.values[np.abs(self.y - y).argmin(), np.abs(self.x - x).argmin()]
        readings = (Reading(plane.x.label, plane.x.text(x)), Reading(plane.y.label, plane.y.text(y)))
        return Hit(str(INVALID_CLASS) if value < 0 else self.classes[int(value)], readings, np.inf)
