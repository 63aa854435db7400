"""How predicted classes compare with the actual ones."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from bpdesk.charts.base import Axis, Band, Cells, ColourScale, Figure, Line, Mark, Note, Panel, Rule
from bpdesk.charts.base.drawing import Hit, Plane
from bpdesk.charts.base.marks import Numbers
from bpdesk.charts.base.painter import SMALL, Painter, text_width
from bpdesk.core.messages import format_number, tr
from bpdesk.data.table import Column, Table
from bpdesk.model.predictor.model import Model
from bpdesk.model.validation.class_curves import ClassCurves
from bpdesk.model.validation.metrics import ClassScores, Roc

_MOST_CURVES = 6
_WHOLE = (-0.03, 1.03)
_KEY_LINE, _KEY_GAP, _KEY_MARGIN = 15, 4, 4  # In pixels.
_KEY_SHARE = 0.6  # Of the panel's width, at most.
_LOG_THRESHOLDS_UNDER = 0.05
_COST_POINTS = 400


@dataclass(frozen=True, eq=False, kw_only=True)
class _Curve(Line):
    """A line that is named in the panel's `_Key`, and not in the legend above it."""

    label: str

    def _named(self) -> Line:
        return Line(self.x, self.y, name=self.label, colour=self.colour)

    def hit_test(self, plane: Plane, point: QPointF) -> Hit | None:
        return self._named().hit_test(plane, point)

    def numbers(self) -> Numbers:
        return self._named().numbers()


@dataclass(frozen=True, eq=False)
class _Key(Mark):
    """Names the curves in the lower right corner, which a ROC curve leaves empty. A legend would take its height."""

    curves: Sequence[_Curve]

    def paint(self, painter: Painter, plane: Plane) -> None:
        rect, count = plane.rect, len(self.curves)
        room = min(max(text_width(curve.label, SMALL) for curve in self.curves), _KEY_SHARE * rect.width())
        step = min(_KEY_LINE, (rect.height() - 2 * _KEY_MARGIN) / count)
        sample = max(curve.key_width for curve in self.curves) + _KEY_GAP
        box = QRectF(0, 0, sample + room + 2 * _KEY_MARGIN, count * step + _KEY_MARGIN)
        box.moveBottomRight(rect.bottomRight() - QPointF(_KEY_MARGIN, _KEY_MARGIN))
        painter.box(box, "surface", radius=4, opacity=0.85)
        for place, curve in enumerate(self.curves):
            x, y = box.left() + _KEY_MARGIN, box.top() + _KEY_MARGIN / 2 + (place + 0.5) * step
            curve.paint_key(painter, x, y)
            painter.text(x + sample, y, curve.label, size=SMALL, room=room)


def confusion_figure(model: Model, scores: ClassScores, rows: object) -> Figure:
    """Counts, shaded by their share of the actual class, so that a rare class is seen too. `rows` says which rows."""
    levels = model.output_names
    called = (*levels, tr("Invalid")) if model.coding == "binary" else levels
    counts = scores.confusion[:, : len(called)]
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    scale = ColourScale(tr("Count"), 0, 1, tint="accent", bar=False)
    cells = Cells(np.arange(len(called)), np.arange(len(levels)), 0.05 + 0.95 * shares, counts, scale=scale)
    axes = Axis(tr("Predicted"), categories=called), Axis(tr("Actual"), categories=tuple(levels), reverse=True)
    summary = tr("{rows}: {accuracy}% correct", rows=rows, accuracy=round(100 * scores.accuracy, 1))
    if model.decision.row_weights:  # The accuracy is for the true shares, and would not add up from these counts.
        summary = tr("{rows}: {right} of {count} correct", rows=rows, right=int(np.trace(counts)), count=scores.rows)
    headings = [tr("Predicted: {level}", level=name) for name in called]
    columns = [Column(heading, "number", values * 1.0) for heading, values in zip(headings, counts.T, strict=True)]
    numbers = Table((axes[1].column(tr("Actual"), np.arange(len(levels))), *columns))
    return Figure(tr("Confusion matrix"), [Panel(*axes, [cells], summary)], numbers=numbers)


def roc_figure(levels: Sequence[str], curves: Sequence[Roc | None], chosen: int, threshold: float | None) -> Figure:
    """Each class against the rest. The chosen class's curve is bold, with the threshold's point marked."""
    title = tr("ROC curve")
    curve = curves[chosen]
    if curve is None:
        return _lacking(title, levels[chosen])
    lines = {}
    for index in range(len(levels)) if 2 < len(levels) <= _MOST_CURVES else [chosen]:
        if (each := curves[index]) is not None:
            name = tr("{level} (AUC {area})", level=levels[index], area=f"{each.area:.3f}")
            width = 2.4 if index == chosen else 1.2
            lines[index] = _Curve(each.false_positive_rate, each.true_positive_rate, width, label=name, colour=index)
    others = [line for index, line in lines.items() if index != chosen]
    marks: list[Mark] = [Rule(), *others, lines[chosen], _Key(list(lines.values()))]
    if threshold is not None:
        marks.append(Note(*curve.rates_at(threshold), _threshold_text(threshold), colour=chosen))
    x, y = (Axis(label, percent=True, limits=_WHOLE) for label in (tr("False positive rate"), tr("True positive rate")))
    return Figure(title, [Panel(x, y, marks)])


def precision_figure(level: str, curves: ClassCurves | None, threshold: float | None) -> Figure:
    title = tr("Precision-recall curve")
    if curves is None:
        return _lacking(title, level)
    recall, precision = curves.roc.true_positive_rate, curves.precision
    name = tr("{level} (average precision {area})", level=level, area=f"{curves.average_precision:.3f}")
    marks = [Rule(y=curves.share, text=tr("Random guess")), Line(recall, precision, name=name)]
    if threshold is not None:
        point = curves.roc.point_at(threshold)
        marks.append(Note(recall[point], precision[point], _threshold_text(threshold)))
    x, y = (Axis(label, percent=True, limits=_WHOLE) for label in (tr("Recall"), tr("Precision")))
    return Figure(title, [Panel(x, y, marks)])


def calibration_figure(level: str, curves: ClassCurves | None) -> Figure:
    """On the diagonal, a probability of 30% comes true 30% of the time."""
    title = tr("Calibration curve")
    if curves is None:
        return _lacking(title, level)
    bins = curves.calibration
    marks = [
        Rule(),
        Band(bins.predicted, bins.low, bins.high, name=tr("95% interval")),
        Line(bins.predicted, bins.observed, symbol="o"),
    ]
    top = float(max(bins.predicted.max(), bins.high.max()))
    labels = tr("Probability of {level}", level=level), tr("Observed proportion")
    x, y = (Axis(label, percent=True, limits=(top * _WHOLE[0], top * _WHOLE[1])) for label in labels)
    return Figure(title, [Panel(x, y, marks)])


def cost_figure(level: str, curves: ClassCurves | None, threshold: float | None) -> Figure:
    """The mean cost of calling this class against the rest from each threshold on."""
    title = tr("Cost against decision threshold")
    if curves is None:
        return _lacking(title, level)
    costs = curves.costs
    # The axis follows the costs and not the threshold, so that it keeps still while that is dragged.
    lowest = min(curves.alarm_cost / (curves.alarm_cost + curves.miss_cost), curves.share)
    log = lowest < _LOG_THRESHOLDS_UNDER
    steps = np.geomspace(lowest / 10, 1, _COST_POINTS) if log else np.linspace(0, 1, _COST_POINTS)
    constant = float(min(costs[0], costs[-1]))
    marks = [Rule(y=constant, name=tr("Without a model")), Line(steps, costs[curves.roc.point_at(steps)])]
    if threshold is not None:
        marks.append(Note(threshold, costs[curves.roc.point_at(threshold)], _threshold_text(threshold), on_top=True))
    x = Axis(tr("Decision threshold for {level}", level=level), log=log, limits=(steps[0], 1))
    return Figure(
        title, [Panel(x, Axis(tr("Cost per row"), limits=(0, min(costs.max(), 2.5 * constant) * 1.1)), marks)]
    )


def _threshold_text(threshold: float) -> str:
    return tr("Threshold {threshold}", threshold=format_number(threshold, 3))


def _lacking(title: str, level: str) -> Figure:
    return Figure(title, empty=tr("These rows must contain both “{level}” and another class.", level=level))
