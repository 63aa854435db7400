"""A comparison of methods: their ranking, and their predictions, ROC and fitness curves overlaid."""

import numpy as np

from bpdesk.charts.base import Axis, Bars, Figure, Line, Mark, Panel, Points, Rule
from bpdesk.charts.base.axis import with_unit
from bpdesk.charts.comparing import SYMBOLS, overlaid
from bpdesk.core.messages import tr
from bpdesk.model.studies.fold_scores import SCORE_NAMES
from bpdesk.model.studies.ranking import mean_and_deviation
from bpdesk.model.studies.study import MethodStudy
from bpdesk.model.tasks.registry import task_of
from bpdesk.model.training.manual import MEASURE_NAMES
from bpdesk.model.validation.metrics import Roc, roc

# More curves than this cannot be told apart.
_MOST_OVERLAID = 5
_MOST_ROWS_DRAWN, _MOST_STEPS_DRAWN = 60, 200
_ROC_LIMITS = (-0.03, 1.03)


def quantity(study: MethodStudy, name: str) -> str:
    """A target with its unit. A class has none, and nor has a logarithm, which is no column of the table."""
    column = study.table.find(name)
    return with_unit(name, column.unit) if column else name


def ranking_figure(study: MethodStudy, target: int = 0) -> Figure:
    """Each method's mean ± SD, best first. Those that the test cannot tell from the best are coloured with it."""
    ranking, names = study.rankings[target], study.names
    score = study.score_keys.index(study.ranked_by)
    order = np.array(ranking.order)
    means, deviations = np.array([mean_and_deviation(study.methods[i].scores[:, target, score]) for i in order]).T
    leading = np.isin(order, [ranking.leader, *ranking.level])
    low, high = np.maximum(means - deviations, 0), means + deviations
    groups = (
        (leading, tr("Best, or not significantly worse"), "predicted"),
        (~leading, tr("Significantly worse"), "goal"),
    )
    marks = [
        Bars(np.flatnonzero(own), means[own], low=low[own], high=high[own], horizontal=True, name=name, colour=colour)
        for own, name, colour in groups
        if own.any()
    ]
    label = tr("{score} of {name}", score=SCORE_NAMES[study.ranked_by], name=quantity(study, study.targets[target]))
    methods = Axis(categories=tuple(str(names[index]) for index in order), reverse=True)
    return Figure(tr("Mean ± SD over the folds"), [Panel(Axis(label), methods, marks)])


def predictions_figure(study: MethodStudy, target: int = 0) -> Figure:
    """The leading methods' and BP's held-out predictions: of a series by time, and of rows by their measured value."""
    in_time = task_of(study.settings).allows("forecast")
    actual = study.actual[:, target]
    shown = np.flatnonzero(~np.isnan(actual))
    if in_time:
        shown = shown[-_MOST_STEPS_DRAWN:]
        x, axis = study.places.values[shown], Axis.of(study.places)
    else:
        evenly = np.linspace(0, len(shown) - 1, min(len(shown), _MOST_ROWS_DRAWN)).round().astype(int)
        label = tr("Held-out rows, from the lowest to the highest")
        if len(evenly) < len(shown):
            label = tr("{count} of the held-out rows, evenly from the lowest to the highest", count=len(evenly))
        shown = shown[actual[shown].argsort(kind="stable")][evenly]
        x, axis = np.arange(1.0, len(shown) + 1), Axis(label, whole=True)
    marks: list[Mark] = []
    lines = []
    for place, (name, index) in enumerate(_overlaid_methods(study, target).items()):
        predicted, symbol = study.methods[index].predicted[shown, target], SYMBOLS[place]
        if in_time:
            lines.append(Line(x, predicted, width=1.3, symbol=symbol, name=name, colour=place))
        else:
            rows = study.places.values[shown].astype(int) - 1
            marks.append(Points(x, predicted, rows, symbol=symbol, hollow=True, name=name, colour=place))
    marks = [Line(x, actual[shown], width=2.4, name=tr("Actual"), colour="text"), *marks, *overlaid(lines)]
    values = Axis(quantity(study, study.outputs[target]), log=study.outputs[target] != study.targets[target])
    return Figure(tr("Held-out predictions"), [Panel(axis, values, marks)])


def rocs_figure(study: MethodStudy) -> Figure:
    """Of two classes, the rarer against the other. Of more, every class against the rest, pooled."""
    counts = study.actual.sum(axis=0)
    classes = [int(counts.argmin())] if len(counts) == 2 else list(range(len(counts)))
    title = tr("ROC curves, pooled over the classes")
    if len(classes) == 1:
        title = tr("ROC curves for “{level}”", level=study.outputs[classes[0]])
    lines = [
        Line(*_corners(curve), dashed=bool(place % 2), name=name, colour=place)
        for place, (name, index) in enumerate(_overlaid_methods(study, 0).items())
        if (curve := roc(study.actual[:, classes].ravel() == 1, study.methods[index].predicted[:, classes].ravel()))
    ]
    x, y = (
        Axis(text, percent=True, limits=_ROC_LIMITS) for text in (tr("False positive rate"), tr("True positive rate"))
    )
    panels = [Panel(x, y, [Rule(), *overlaid(lines)], square=True)] if lines else []
    return Figure(title, panels, empty=tr("The held-out rows are all of one class."))


def _corners(curve: Roc) -> tuple[np.ndarray, np.ndarray]:
    """Without the points along its upright and level stretches, so that curves of one shape are equal."""
    x, y = curve.false_positive_rate, curve.true_positive_rate
    turning = np.r_[True, (x[:-2] != x[2:]) & (y[:-2] != y[2:]), True]
    return x[turning], y[turning]


def held_out_figure(study: MethodStudy, target: int = 0) -> Figure:
    return rocs_figure(study) if study.settings.classifies else predictions_figure(study, target)


def searches_figure(study: MethodStudy) -> Figure:
    """Each search's best loss on the training rows by generation, as a mean over the folds."""
    searches = [
        (name, each.fitness) for name, each in zip(study.names, study.methods, strict=True) if len(each.fitness)
    ]
    lines = [
        Line(np.arange(len(curve)), curve, symbol=SYMBOLS[place], name=str(name), colour=place)
        for place, (name, curve) in enumerate(searches)
    ]
    fitness = Axis(tr("Best fitness ({measure}, scaled)", measure=MEASURE_NAMES[study.fitness_measure]), log=True)
    panels = [Panel(Axis(tr("Generation"), whole=True), fitness, overlaid(lines))] if lines else []
    return Figure(tr("Fitness curves"), panels, empty=tr("None of these methods searches for its initial weights."))


def _overlaid_methods(study: MethodStudy, target: int) -> dict[str, int]:
    """The best few, with plain BP always among them, by name."""
    learners = [index for index in study.rankings[target].order if index]
    chosen = sorted(learners, key=lambda index: study.methods[index].key != "bp")[:_MOST_OVERLAID]
    return {str(study.names[index]): index for index in learners if index in chosen}
