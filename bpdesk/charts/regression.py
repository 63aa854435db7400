"""How predicted numbers compare with the actual ones. Each figure has a panel per target."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from bpdesk.charts.base import Axis, Bars, Figure, Line, Mark, Panel, Points, Rule
from bpdesk.core.messages import tr
from bpdesk.data.table import Column
from bpdesk.model.predictor.scales import on_scale
from bpdesk.model.validation.row_sets import RowSet

Targets = Mapping[int, str]  # the names of the targets to show, by their column in the row sets
# Shape as well as colour tells the sets apart, for print in grey.
_LOOKS = {
    "training": ("training", "o"),
    "validation": ("validation", "t1"),
    "cross_validation": ("test", "o"),
    "test": ("test", "s"),
}
_FEW_ROWS = 80
_MOST_MARKED_ROWS = 400


def _points(rows: RowSet, among: Sequence[RowSet], x: np.ndarray, y: np.ndarray, labels: Column | None) -> Points:
    colour, symbol = _LOOKS[rows.key]
    crowding = sum(len(each.rows) for each in among) / len(rows.rows)
    return Points(x, y, rows.rows, labels, name=str(rows.short_label), colour=colour, symbol=symbol, crowding=crowding)


def _named(name: str, targets: Targets, label: str) -> tuple[str, str]:
    """A panel's title and an axis label: a lone target is named on its axis."""
    return (name, label) if len(targets) > 1 else ("", tr("{label}: {name}", label=label, name=name))


def parity_figure(sets: Sequence[RowSet], targets: Targets, labels: Column | None = None) -> Figure:
    panels = []
    for index, name in targets.items():
        marks = [_points(rows, sets, rows.actual[:, index], rows.predicted[:, index], labels) for rows in sets]
        log = sets[0].is_logarithmic(index)
        low, high = Axis(log=log).range_for(values for mark in marks for values in (mark.x, mark.y))
        limits = (10**low, 10**high) if log else (low, high)
        title, actual = _named(name, targets, tr("Actual"))
        axes = Axis(actual, log=log, limits=limits), Axis(tr("Predicted"), log=log, limits=limits)
        panels.append(Panel(*axes, [Rule(), *marks], title, square=len(targets) == 1))
    return Figure(tr("Predicted against actual"), panels)


def along_rows_figure(sets: Sequence[RowSet], targets: Targets, along: Column | None = None) -> Figure:
    """Along the row numbers, or along a label column such as the year."""
    rows = np.concatenate([each.rows for each in sets])
    if along is None:
        axis = Axis(tr("Row"), whole=True)
        places = rows + 1.0
    elif along.kind == "category":  # names have no order but the table's
        axis = Axis(along.name, categories=tuple(map(along.text, range(len(along.values)))))
        places = rows + 0.0
    else:
        axis = Axis.of(along)
        places = along.values[rows]
    order = np.argsort(places, kind="stable")[: np.count_nonzero(~np.isnan(places))]
    few = len(order) <= _FEW_ROWS
    width = 1.8 if few else 1.0
    panels = []
    for index, name in targets.items():
        actual = np.concatenate([each.actual[:, index] for each in sets])[order]
        predicted = np.concatenate([each.predicted[:, index] for each in sets])[order]
        marks: list[Mark] = [
            Line(places[order], actual, width, name=tr("Actual"), colour="actual", symbol="o"),
            Line(places[order], predicted, width, name=tr("Predicted"), colour="predicted", opacity=1 if few else 0.85),
        ]
        for each, x in zip(sets, _by_set(places, sets), strict=True):
            points = _points(each, sets, x, each.predicted[:, index], None)
            # Held-out rows stand out. The rest are there to be picked, and drawn only while they are few.
            if len(sets) == 1 or each.key == "training" or len(order) > _MOST_MARKED_ROWS:
                points = replace(points, name="", colour="predicted", symbol="o", size=5 if few else 0)
            marks.append(points)
        panels.append(_value_panel(axis, name, targets, marks, sets[0].is_logarithmic(index)))
    return Figure(tr("Actual and predicted"), panels, share_x=True)


def sorted_figure(sets: Sequence[RowSet], targets: Targets, labels: Column | None = None) -> Figure:
    """The actual values as one rising line, with the predictions about it."""
    panels = []
    for index, name in targets.items():
        actual = np.concatenate([each.actual[:, index] for each in sets])
        order = np.argsort(actual, kind="stable")[: np.count_nonzero(~np.isnan(actual))]
        ranks = np.full(len(actual), np.nan)
        ranks[order] = np.arange(1, len(order) + 1)
        pairs = zip(sets, _by_set(ranks, sets), strict=True)
        marks: list[Mark] = [_points(each, sets, x, each.predicted[:, index], labels) for each, x in pairs]
        marks.append(Line(ranks[order], actual[order], name=tr("Actual"), colour="actual"))
        panels.append(
            _value_panel(
                Axis(tr("Rows, by actual value"), whole=True), name, targets, marks, sets[0].is_logarithmic(index)
            )
        )
    return Figure(tr("Actual and predicted"), panels, share_x=True)


def _by_set(values: np.ndarray, sets: Sequence[RowSet]) -> list[np.ndarray]:
    return np.split(values, np.cumsum([len(each.rows) for each in sets[:-1]], dtype=int))


def _value_panel(axis: Axis, name: str, targets: Targets, marks: list[Mark], log: bool) -> Panel:
    if len(targets) > 1:
        return Panel(axis, Axis(tr("Value"), log=log), marks, name)
    return Panel(axis, Axis(name, log=log), marks)


def _errors(rows: RowSet, target: int) -> np.ndarray:
    return (on_scale(rows.predicted, rows.targets) - on_scale(rows.actual, rows.targets))[:, target]


def residual_figure(sets: Sequence[RowSet], targets: Targets, labels: Column | None = None) -> Figure:
    panels = []
    for index, name in targets.items():
        marks: list[Mark] = [Rule(y=0)]
        for rows in sets:
            predicted = rows.predicted[:, index]
            marks.append(_points(rows, sets, predicted, _errors(rows, index), labels))
        title, label = _named(name, targets, tr("Predicted"))
        log = sets[0].is_logarithmic(index)
        error = Axis(tr("ln(predicted / actual)") if log else tr("Error"))
        panels.append(Panel(Axis(label, log=log), error, marks, title))
    return Figure(tr("Residuals (predicted − actual)"), panels)


def error_histogram_figure(sets: Sequence[RowSet], targets: Targets) -> Figure:
    panels = []
    for index, name in targets.items():
        errors = [_errors(rows, index) for rows in sets]
        errors = [each[np.isfinite(each)] for each in errors]
        pooled = np.concatenate(errors)
        edges = np.histogram_bin_edges(pooled, int(np.clip(1.5 * len(pooled) ** 0.5, 5, 40)))
        centres = (edges[1:] + edges[:-1]) / 2
        width = 0.92 * (edges[1] - edges[0])
        below = np.zeros(len(centres))
        marks: list[Mark] = []
        for rows, each in zip(sets, errors, strict=True):
            counts = np.histogram(each, edges)[0]
            colour, _ = _LOOKS[rows.key]
            marks.append(Bars(centres, counts, below, width=width, name=str(rows.short_label), colour=colour))
            below = below + counts
        measure = tr("ln(predicted / actual)") if sets[0].is_logarithmic(index) else tr("Predicted − actual")
        title, label = _named(name, targets, measure)
        panels.append(Panel(Axis(label), Axis(tr("Count"), whole=True), [*marks, Rule(x=0)], title))
    return Figure(tr("Spread of the errors"), panels)
