"""A compression's codes, its error beside PCA's, and a row beside its reconstruction."""

import math
import re
from collections.abc import Iterator

import numpy as np

from bpdesk.charts.base import Axis, Cells, ColourScale, Figure, Line, Panel, Points
from bpdesk.charts.base.axis import with_unit
from bpdesk.core.messages import tr
from bpdesk.data.splits import Split
from bpdesk.data.table import SECONDS_PER_DAY, Column
from bpdesk.model.predictor.model import Model
from bpdesk.model.run import Run
from bpdesk.model.tasks.compression.compression import Compression
from bpdesk.model.training.snapshot import Snapshot

_MOST_COLOURS = 10
_SYMBOLS = "os"  # once the colours run out, they are used again with the next symbol
_SECONDS_PER_YEAR = 365.25 * SECONDS_PER_DAY
_FEWEST_PIXELS = 4  # along a picture's side


def codes_figure(run: Run, colour_by: Column | None = None, pair: tuple[int, int] = (0, 1)) -> Figure:
    """Two codes of each row, coloured by a column or else by the error. A single code is drawn against the error."""
    compression = Compression.of(run)
    errors = Column(tr("MSE"), "number", compression.errors["network"])
    x_axis, y_axis = (Axis(tr("Code {number}", number=index + 1)) for index in pair)
    x = compression.codes[:, pair[0]]
    y = compression.codes[:, pair[1]] if compression.size > 1 else errors.values
    column = colour_by or errors
    known = column.values[~np.isnan(column.values)]
    if colour_by and column.kind == "number" and not (known % 1).any() and len(np.unique(known)) <= _MOST_COLOURS:
        column = column.as_category()
    panel = Panel(x_axis, y_axis if compression.size > 1 else Axis(errors.name), list(_coloured_points(x, y, column)))
    return Figure(tr("Codes"), [panel])


def _coloured_points(x: np.ndarray, y: np.ndarray, column: Column) -> Iterator[Points]:
    """A colour for each level of the column if it has few, or else a scale of colours."""
    rows = np.arange(len(x))
    if not 0 < len(column.levels) <= _MOST_COLOURS * len(_SYMBOLS):
        values = 1970 + column.values / _SECONDS_PER_YEAR if column.kind == "date" else column.values
        yield Points(x, y, rows, values=values, scale=ColourScale.of(column.name, values))
        return
    for code, level in enumerate(column.levels):
        if (own := column.values == code).any():
            yield Points(x[own], y[own], rows[own], symbol=_SYMBOLS[code // _MOST_COLOURS], name=level, colour=code)
    if (blank := np.isnan(column.values)).any():
        yield Points(x[blank], y[blank], rows[blank], name=tr("(empty)"), colour="muted")


def size_figure(run: Run) -> Figure:
    """How many components PCA needs to match the network."""
    compression = Compression.of(run)
    error = compression.error("network")
    curve = compression.pca_curve
    matched = int(np.argmax(curve <= error)) if (curve <= error).any() else len(curve)
    curve = curve[: max(2 * compression.size, matched + 3) + 1]
    marks = [
        Line(np.arange(float(len(curve))), curve, symbol="o", name=tr("PCA"), colour=0),
        Line(np.array([0.0, len(curve) - 1]), np.full(2, error), width=1, dashed=True, colour="predicted"),
        Points(np.array([float(compression.size)]), np.array([error]), size=11, name=tr("Network"), colour="predicted"),
    ]
    panel = Panel(Axis(tr("Code size"), whole=True), Axis(tr("MSE"), limits=(0, None)), marks)
    return Figure(tr("Held-out error"), [panel])


def row_figure(run: Run, row: int) -> Figure:
    compression = Compression.of(run)
    units = None if compression.shared else compression.units
    return _pair_figure(tr("Row {row}", row=row + 1), run.model, run.answers[row], run.predicted[row], units)


def live_row_figure(snapshot: Snapshot) -> Figure:
    """A validation row, if there is one, as the network gives it back at this moment."""
    row = int(np.argmax(snapshot.split == Split.VALIDATION))
    spreads = np.nan_to_num(snapshot.actual).std(axis=0)
    units = np.where(spreads, spreads, 1)
    return _pair_figure(tr("One row"), snapshot.model, snapshot.actual[row], snapshot.predicted[row], units)


def _pair_figure(title: str, model: Model, actual: np.ndarray, rebuilt: np.ndarray, units: np.ndarray | None) -> Figure:
    """Two pictures if the columns are pixels, or else two profiles: in `units` from the median, or as they are."""
    pair = {tr("Actual"): actual, tr("Reconstructed"): rebuilt}
    names = model.output_names
    if shape := _picture_shape(names):
        low, high = min(v.low for v in model.inputs), max(v.high for v in model.inputs)
        scale = ColourScale(tr("Pixel value"), low, high, tint="text", bar=False)
        down, across = (np.arange(float(size)) for size in shape)
        axes = Axis(whole=True), Axis(whole=True, reverse=True)
        panels = [
            Panel(*axes, [Cells(across, down, values.reshape(shape), scale=scale)], name, square=True)
            for name, values in pair.items()
        ]
        return Figure(title, panels, share_y=True)
    places = np.arange(float(len(names)))
    centre = np.array([variable.typical for variable in model.inputs])
    lines = [
        Line(places, values if units is None else (values - centre) / units, symbol="o", name=name, colour=colour)
        for (name, values), colour in zip(pair.items(), ("actual", "predicted"), strict=True)
    ]
    y = Axis(_shared_label(model) if units is None else tr("Standardised deviation from the median"))
    return Figure(title, [Panel(Axis(categories=names), y, lines)])


def _shared_label(model: Model) -> str:
    """For columns on one scale, as in a spectrum: their span, and their unit if they state one."""
    first, last = model.inputs[0], model.inputs[-1]
    units = {variable.unit for variable in model.inputs}
    span = tr("{low} to {high}", low=first.name, high=last.name)
    return with_unit(span, units.pop() if len(units) == 1 else "")


def _picture_shape(names: tuple[str, ...]) -> tuple[int, int] | None:
    """Rows and columns, if the names run through a grid (p_3_5) or are a square number of pixels (pixel12)."""
    numbers = [tuple(map(int, re.findall(r"\d{1,6}", name))) for name in names]
    if all(len(each) == 2 for each in numbers) and numbers == sorted(set(numbers)):
        rows, columns = (len(set(side)) for side in zip(*numbers, strict=True))
        return (rows, columns) if rows * columns == len(names) and min(rows, columns) >= _FEWEST_PIXELS else None
    side = math.isqrt(len(names))
    pixels = all(re.match(r"pix|px|像素", name.lower()) for name in names)
    return (side, side) if pixels and side * side == len(names) else None
