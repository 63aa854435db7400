"""How predicted numbers compare with the actual ones. Each figure has a panel per target."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from bpdesk.charts.base import Axis, Bars, Figure, Line, Mark, Panel, Points, RangedPoints, Remark, Rule
from bpdesk.charts.base.axis import with_unit
from bpdesk.core.messages import format_number, tr
from bpdesk.data.splits import subsample
from bpdesk.data.table import Column
from bpdesk.data.units import stated_unit
from bpdesk.model.predictor.prediction import Prediction
from bpdesk.model.predictor.scales import on_scale
from bpdesk.model.run import Run
from bpdesk.model.tasks.registry import task_of
from bpdesk.model.validation.row_sets import RowSet, log_scores, number_scores

Targets = Mapping[int, str]  # the names of the targets to show, by their column in the row sets
# A set has the same colour and marker in every figure.
_LOOKS = {
    "training": ("training", "o"),
    "validation": ("validation", "t1"),
    "cross_validation": ("test", "d"),
    "test": ("test", "s"),
}
_FEW_ROWS = 80
_MOST_MARKED_ROWS = 400
_MOST_BLANK_ROWS = 2000


@dataclass(frozen=True, eq=False)
class BlankRows:
    """The table's rows that have no target value, with their predictions."""

    rows: np.ndarray
    prediction: Prediction


def blank_rows(run: Run) -> BlankRows | None:
    rows = np.setdiff1d(task_of(run.settings).unanswered_rows(run), list(run.roles.excluded)).astype(int)
    rows = subsample(rows, _MOST_BLANK_ROWS)
    return BlankRows(rows, run.model.prediction(run.raw(rows))) if len(rows) else None


def _points(rows: RowSet, among: Sequence[RowSet], x: np.ndarray, y: np.ndarray, labels: Column | None) -> Points:
    colour, symbol = _LOOKS[rows.key]
    crowding = sum(len(each.rows) for each in among) / len(rows.rows)
    name, hollow = str(rows.short_label), rows.key == "test"  # In grey, a small filled square is too like a circle.
    return Points(x, y, rows.rows, labels, name=name, colour=colour, symbol=symbol, hollow=hollow, crowding=crowding)


def _unit(sets: Sequence[RowSet], index: int) -> str:
    return sets[0].targets[index].unit if sets[0].targets else ""


def _title(targets: Targets, index: int) -> str:
    return targets[index] if len(targets) > 1 else ""


def _label(measure: str, sets: Sequence[RowSet], targets: Targets, index: int, has_unit: bool = True) -> str:
    """A lone target is named on its axes. Of several, the panel's title names each, and the axes give its unit."""
    name, unit = targets[index], _unit(sets, index)
    if len(targets) == 1:
        return tr("{label}: {name}", label=measure, name=with_unit(name, unit) if has_unit else name)
    # Only a unit in brackets is sure to be whole: that of freight_10k_t is not the tonne.
    unit = stated_unit(name, unit) if name.endswith((")", "）", "]")) else unit
    return with_unit(measure, unit if has_unit else "")


def _error_label(sets: Sequence[RowSet], targets: Targets, index: int) -> str:
    log = sets[0].is_logarithmic(index)
    return _label(tr("ln(predicted / actual)") if log else tr("Predicted − actual"), sets, targets, index, not log)


def parity_figure(sets: Sequence[RowSet], targets: Targets, labels: Column | None = None) -> Figure:
    panels = []
    for index in targets:
        marks = [_points(rows, sets, rows.actual[:, index], rows.predicted[:, index], labels) for rows in sets]
        log = sets[0].is_logarithmic(index)
        low, high = Axis(log=log).range_for(values for mark in marks for values in (mark.x, mark.y))
        limits = (10**low, 10**high) if log else (low, high)
        x, y = (
            Axis(_label(measure, sets, targets, index), log=log, limits=limits)
            for measure in (tr("Actual"), tr("Predicted"))
        )
        extras = {tr("R²"): _r2_remark(sets, index), tr("Fitted line"): _fitted_line(sets[-1], index)}
        panels.append(Panel(x, y, [Rule(), *marks], _title(targets, index), square=True, extras=extras))
    return Figure(tr("Predicted against actual"), panels)


def _r2_remark(sets: Sequence[RowSet], index: int) -> list[Mark]:
    """The R² of the scores, which is about the diagonal. That of the fitted line would hide a bias."""
    lines = []
    for rows in sets:
        log = rows.is_logarithmic(index)
        r2 = (log_scores(rows, index) if log else number_scores(rows, index)[0]).r2
        if not np.isnan(r2):
            value = (f"{r2:.3f}" if r2 > -1 else format_number(r2, 3)).replace("-", "−")
            lines.append(tr("{label} ({part})", label=f"R²{'(ln)' if log else ''} = {value}", part=rows.short_label))
    return [Remark(tuple(lines))]


def _fitted_line(rows: RowSet, index: int) -> list[Mark]:
    """Least squares of the predicted on the actual values, on the axes' scale."""
    log = rows.is_logarithmic(index)
    pairs = np.array([on_scale(values, rows.targets)[:, index] for values in (rows.actual, rows.predicted)])
    x, y = pairs[:, np.isfinite(pairs).all(axis=0)]
    if len(x) < 2 or not np.ptp(x):
        return []
    slope = (x - x.mean()) @ (y - y.mean()) / (len(x) * x.var())
    intercept = y.mean() - slope * x.mean()
    ends = np.array([x.min(), x.max()])
    line = np.array([ends, slope * ends + intercept])
    across, up = np.exp(line) if log else line
    scale = "ln " if log else ""
    equation = f"{scale}y = {format_number(slope, 3)} {scale}x {'−' if intercept < 0 else '+'} "
    name = tr("{label} ({part})", label=tr("Fitted line"), part=rows.short_label)
    return [
        Line(across, up, width=1.5, name=name, colour="actual"),
        Remark(((equation + format_number(abs(intercept), 3)).replace("-", "−"),), low=True),
    ]


def along_rows_figure(
    sets: Sequence[RowSet], targets: Targets, along: Column | None = None, blank: BlankRows | None = None
) -> Figure:
    """Along the row numbers, or along a label column such as the year. The predictions go on through `blank` rows."""
    groups: list[RowSet | BlankRows] = [*sets, blank] if blank else [*sets]
    rows = np.concatenate([each.rows for each in groups])
    answered = sum(len(each.rows) for each in sets)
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
    known = order[order < answered]
    few = len(order) <= _FEW_ROWS
    width = 1.8 if few else 1.0
    panels = []
    for index, name in targets.items():
        actual = np.concatenate([each.actual[:, index] for each in sets])[known]
        outputs = [each.predicted for each in sets] + ([blank.prediction.outputs] if blank else [])
        predicted = np.concatenate([each[:, index] for each in outputs])[order]
        marks: list[Mark] = [
            Line(places[known], actual, width, name=tr("Actual"), colour="actual", symbol="o"),
            Line(places[order], predicted, width, name=tr("Predicted"), colour="predicted", opacity=1 if few else 0.85),
        ]
        for each, x in zip(sets, _by_set(places[:answered], sets), strict=True):
            points = _points(each, sets, x, each.predicted[:, index], None)
            # Held-out rows stand out. The rest are there to be picked, and drawn only while they are few.
            if len(sets) == 1 or each.key == "training" or len(order) > _MOST_MARKED_ROWS:
                points = replace(points, name="", colour="predicted", symbol="o", hollow=False, size=5 if few else 0)
            marks.append(points)
        if blank:
            marks += _blank_points(blank, places[answered:], index)
        panels.append(Panel(axis, _target_axis(sets, name, index), marks))
    return Figure(tr("Actual and predicted"), panels, share_x=True)


def _blank_points(blank: BlankRows, x: np.ndarray, index: int) -> list[Mark]:
    """With their 90% intervals. Those that are flagged are a series of their own."""
    prediction = blank.prediction
    outside = prediction.extrapolation
    series = ((~outside, tr("To be predicted"), "accent"), (outside, tr("To be predicted, outside the data"), "danger"))
    return [
        RangedPoints(
            x[own],
            prediction.outputs[own, index],
            blank.rows[own],
            low=prediction.low[own, index],
            high=prediction.high[own, index],
            symbol="d",
            hollow=own is outside,
            name=name,
            colour=colour,
        )
        for own, name, colour in series
        if own.any()
    ]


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
        panels.append(Panel(Axis(tr("Rows, by actual value"), whole=True), _target_axis(sets, name, index), marks))
    return Figure(tr("Actual and predicted"), panels, share_x=True)


def _by_set(values: np.ndarray, sets: Sequence[RowSet]) -> list[np.ndarray]:
    return np.split(values, np.cumsum([len(each.rows) for each in sets[:-1]], dtype=int))


def _target_axis(sets: Sequence[RowSet], name: str, index: int) -> Axis:
    return Axis(with_unit(name, _unit(sets, index)), log=sets[0].is_logarithmic(index))


def _errors(rows: RowSet, target: int) -> np.ndarray:
    return (on_scale(rows.predicted, rows.targets) - on_scale(rows.actual, rows.targets))[:, target]


def residual_figure(sets: Sequence[RowSet], targets: Targets, labels: Column | None = None) -> Figure:
    panels = []
    for index in targets:
        marks: list[Mark] = [Rule(y=0)]
        for rows in sets:
            predicted = rows.predicted[:, index]
            marks.append(_points(rows, sets, predicted, _errors(rows, index), labels))
        across = Axis(_label(tr("Predicted"), sets, targets, index), log=sets[0].is_logarithmic(index))
        panels.append(Panel(across, Axis(_error_label(sets, targets, index)), marks, _title(targets, index)))
    return Figure(tr("Residuals (predicted − actual)"), panels)


def error_histogram_figure(sets: Sequence[RowSet], targets: Targets) -> Figure:
    panels = []
    for index in targets:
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
        axes = Axis(_error_label(sets, targets, index)), Axis(tr("Count"), whole=True)
        panels.append(Panel(*axes, [*marks, Rule(x=0)], _title(targets, index)))
    return Figure(tr("Error histogram"), panels)
