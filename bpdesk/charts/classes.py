"""How predicted classes compare with the actual ones."""

from collections.abc import Sequence

import numpy as np

from bpdesk.charts.base import Axis, Cells, ColourScale, Figure, Line, Mark, Note, Panel, Rule
from bpdesk.core.messages import tr
from bpdesk.data.table import Column, Table
from bpdesk.model.predictor.model import Model
from bpdesk.model.validation.metrics import ClassScores, Roc

_MOST_CURVES = 6


def confusion_figure(model: Model, scores: ClassScores, rows: object) -> Figure:
    """Counts, shaded by their share of the actual class, so that a rare class is seen too. `rows` says which rows."""
    levels = model.output_names
    called = (*levels, tr("Invalid")) if model.coding == "binary" else levels
    counts = scores.confusion[:, : len(called)]
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    scale = ColourScale(tr("Count"), 0, 1, tint="accent", bar=False)
    cells = Cells(np.arange(len(called)), np.arange(len(levels)), 0.05 + 0.95 * shares, counts, scale=scale)
    axes = Axis(tr("Predicted"), categories=called), Axis(tr("Actual"), categories=tuple(levels), reverse=True)
    summary = tr("{rows}: {accuracy}% right", rows=rows, accuracy=round(100 * scores.accuracy, 1))
    headings = [tr("Predicted: {level}", level=name) for name in called]
    columns = [Column(heading, "number", values * 1.0) for heading, values in zip(headings, counts.T, strict=True)]
    numbers = Table((axes[1].column(tr("Actual"), np.arange(len(levels))), *columns))
    return Figure(tr("Confusion matrix"), [Panel(*axes, [cells], summary)], numbers=numbers)


def roc_figure(levels: Sequence[str], curves: Sequence[Roc | None], chosen: int, threshold: float | None) -> Figure:
    """Each class against the rest. The chosen class's curve is bold, with the threshold's point marked."""
    title = tr("ROC curve")
    curve = curves[chosen]
    if curve is None:
        return Figure(title, empty=tr("These rows must hold both “{level}” and another class.", level=levels[chosen]))
    marks: list[Mark] = [Rule()]
    others = [index for index in range(len(levels)) if index != chosen] if 2 < len(levels) <= _MOST_CURVES else []
    for index in [*others, chosen]:
        if (each := curves[index]) is not None:
            name = tr("{level} (AUC {area})", level=levels[index], area=f"{each.area:.3f}")
            width = 2.4 if index == chosen else 1.2
            marks.append(Line(each.false_positive_rate, each.true_positive_rate, width, name=name, colour=index))
    if threshold is not None:
        text = tr("Threshold {threshold}", threshold=threshold)
        marks.append(Note(*curve.rates_at(threshold), text, colour=chosen))
    limits = (-0.03, 1.03)
    x, y = (Axis(label, percent=True, limits=limits) for label in (tr("False positive rate"), tr("True positive rate")))
    return Figure(title, [Panel(x, y, marks, square=True)])
