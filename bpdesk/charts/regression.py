"""How predicted numbers compare with the actual ones. Each figure has a panel per target."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from bpdesk.charts.base import Axis, Bars, Figure, Line, Mark, Panel, Points, Rule
from bpdesk.core.messages import tr
from bpdesk.data.table import Column
from bpdesk.model.results import RowSet

Targets = Mapping[int, str]  # the names of the targets to show, by their column in the row sets
# Shape as well as colour tells the sets apart, for print in grey.
_LOOKS = {
    "training": ("training", "o"),
    "validation": ("validation", "t1"),
    "cross_validation": ("test", "o"),
    "test": ("test", "s"),
}
_MOST_JOINED_ROWS = 400


def _points(rows: RowSet, x: np.ndarray, y: np.ndarray, labels: Column | None) -> Points:
    colour, symbol = _LOOKS[rows.key]
    return Points(x, y, rows.rows, labels, name=str(rows.short_label), colour=colour, symbol=symbol)


def _named(name: str, targets: Targets, label: str) -> tuple[str, str]:
    """A panel's title and an axis label: a lone target is named on its axis."""
    return (name, label) if len(targets) > 1 else ("", tr("{label}: {name}", label=label, name=name))


def parity_figure(sets: Sequence[RowSet], targets: Targets, labels: Column | None = None) -> Figure:
    panels = []
    for index, name in targets.items():
        marks = [_points(rows, rows.actual[:, index], rows.predicted[:, index], labels) for rows in sets]
        limits = Axis().range_for(values for mark in marks for values in (mark.x, mark.y))
        title, actual = _named(name, targets, tr("Actual"))
        axes = Axis(actual, limits=limits), Axis(tr("Predicted"), limits=limits)
        panels.append(Panel(*axes, [Rule(), *marks], title, square=len(targets) == 1))
    return Figure(tr("Predicted against actual"), panels)


def along_rows_figure(sets: Sequence[RowSet], targets: Targets, along: Column | None = None) -> Figure:
    """Along the row numbers, or along a label column such as the year."""
    rows = np.concatenate([each.rows for each in sets])
    places = rows + 1.0 if along is None else along.values[rows]
    order = np.argsort(places, kind="stable")[: np.count_nonzero(~np.isnan(places))]
    axis = Axis(tr("Row"), whole=True) if along is None else Axis.of(along)
    joined = len(order) <= _MOST_JOINED_ROWS
    panels = []
    for index, name in targets.items():
        actual = np.concatenate([each.actual[:, index] for each in sets])[order]
        predicted = np.concatenate([each.predicted[:, index] for each in sets])[order]
        width = 1.8 if len(order) <= 80 else 1.0
        marks: list[Mark] = [
            Line(places[order], actual, width, name=tr("Actual"), colour="actual", symbol="o"),
            Line(
                places[order], predicted, width, name=tr("Predicted"), colour="predicted", opacity=1 if joined else 0.8
            ),
        ]
        for each in sets:
            x = each.rows + 1.0 if along is None else along.values[each.rows]
            colour, symbol = _LOOKS[each.key]
            # Held-out rows stand out; the rest are there to be picked, but only drawn while they are few.
            held_out = len(sets) > 1 and each.key != "training" and joined
            look = {"name": str(each.short_label), "colour": colour} if held_out else {"colour": "predicted"}
            size = 8.0 if held_out else 5.0 if len(order) <= 80 else 0.0
            marks.append(Points(x, each.predicted[:, index], each.rows, symbol=symbol, size=size, **look))  # type: ignore[arg-type]
        panels.append(Panel(axis, Axis("" if len(targets) > 1 else name), marks, name if len(targets) > 1 else ""))
    return Figure(tr("Actual and predicted"), panels, share_x=True)


def residual_figure(sets: Sequence[RowSet], targets: Targets, labels: Column | None = None) -> Figure:
    panels = []
    for index, name in targets.items():
        predicted = [rows.predicted[:, index] for rows in sets]
        marks = [_points(rows, x, x - rows.actual[:, index], labels) for rows, x in zip(sets, predicted, strict=True)]
        title, label = _named(name, targets, tr("Predicted"))
        panels.append(Panel(Axis(label), Axis(tr("Predicted − actual")), [Rule(y=0), *marks], title))
    return Figure(tr("Residuals"), panels)


def error_histogram_figure(sets: Sequence[RowSet], targets: Targets) -> Figure:
    panels = []
    for index, name in targets.items():
        errors = [rows.predicted[:, index] - rows.actual[:, index] for rows in sets]
        errors = [each[np.isfinite(each)] for each in errors]
        pooled = np.concatenate(errors)
        edges = np.histogram_bin_edges(pooled, int(np.clip(1.5 * len(pooled) ** 0.5, 5, 40)))
        centres, below = (edges[1:] + edges[:-1]) / 2, np.zeros(len(edges) - 1)
        marks: list[Mark] = []
        for rows, each in zip(sets, errors, strict=True):
            counts, width = np.histogram(each, edges)[0], 0.92 * (edges[1] - edges[0])
            marks.append(
                Bars(centres, counts, below, width=width, name=str(rows.short_label), colour=_LOOKS[rows.key][0])
            )
            below = below + counts
        title, label = _named(name, targets, tr("Predicted − actual"))
        panels.append(Panel(Axis(label), Axis(tr("Rows"), whole=True), [*marks, Rule(x=0)], title))
    return Figure(tr("Spread of the errors"), panels)
