"""New results beside what was promised for them."""

import numpy as np

from bpdesk.charts.base import Axis, Band, Figure, Line, Mark, Panel, Points, Rule
from bpdesk.core.messages import tr
from bpdesk.data.table import Column
from bpdesk.model.monitoring.result import DriftCheck, TargetCheck

_MOST_TARGETS = 4
_AVERAGED = 5, 50  # The fewest and most rows in the moving average, which takes a tenth of them.


def drift_figure(check: DriftCheck) -> Figure:
    """The errors in order, the worst target first."""
    panels = [
        (_class_panel if each.target.levels else _number_panel)(each, *_along(each, check.clock))
        for each in check.targets[:_MOST_TARGETS]
    ]
    return Figure(tr("New results against their predictions"), panels, share_x=True, empty=tr("No row is new."))


def _along(check: TargetCheck, clock: Column | None) -> tuple[Axis, np.ndarray]:
    if clock is None or np.isnan(clock.values[check.rows]).any():
        return Axis(tr("Row"), whole=True), np.sort(check.rows) + 1.0
    return Axis.of(clock), clock.values[check.rows]


def _number_panel(check: TargetCheck, axis: Axis, places: np.ndarray) -> Panel:
    scale = 100 / check.predicted if check.target.logarithmic else 1
    errors, low, high = ((values - check.predicted) * scale for values in (check.actual, check.low, check.high))
    outside = (errors < low) | (errors > high)
    marks: list[Mark] = [
        Band(places, low, high, name=tr("90% interval")),
        Rule(y=0),
        Points(
            places[~outside], errors[~outside], check.rows[~outside], name=tr("Inside the interval"), colour="actual"
        ),
        Points(
            places[outside],
            errors[outside],
            check.rows[outside],
            name=tr("Outside the interval"),
            colour="danger",
            symbol="s",
        ),
        _moving_average(places, errors),
    ]
    label = tr("Actual − predicted, %") if check.target.logarithmic else tr("Actual − predicted")
    return Panel(axis, Axis(label), marks, check.target.name)


def _class_panel(check: TargetCheck, axis: Axis, places: np.ndarray) -> Panel:
    wrong = (check.actual != check.predicted).astype(float)
    marks: list[Mark] = [
        Rule(y=check.promised, text=tr("expected")),
        Points(
            places[wrong > 0],
            wrong[wrong > 0],
            check.rows[wrong > 0],
            name=tr("Misclassified"),
            colour="danger",
            symbol="s",
        ),
        _moving_average(places, wrong),
    ]
    return Panel(axis, Axis(tr("Error rate"), percent=True, limits=(-0.03, 1.05)), marks, check.target.name)


def _moving_average(places: np.ndarray, values: np.ndarray) -> Line:
    count = int(np.clip(len(values) // 10, *_AVERAGED))
    totals = np.append(0, values.cumsum())
    averages = (totals[count:] - totals[:-count]) / count
    return Line(places[count - 1 :], averages, name=tr("Average of the last {count}", count=count), colour="predicted")
