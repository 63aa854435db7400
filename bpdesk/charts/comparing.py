"""Held-out errors side by side: against simple fits, hidden sizes, algorithms and other runs."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bpdesk.charts.base import Axis, Band, Bars, Boxes, Figure, Line, Mark, Note, Panel, Rule, Span
from bpdesk.core.messages import format_number, tr
from bpdesk.engine.history import History
from bpdesk.model.predictor.scales import name_on_scale
from bpdesk.model.studies.comparison import ComparisonResult
from bpdesk.model.studies.sweep import SweepResult
from bpdesk.model.training.manual import MEASURE_NAMES
from bpdesk.model.validation.verdict import Verdict
from bpdesk.results.studies import short_name

SYMBOLS = ("o", "s", "t1", "d", "t", "star")
_MOST_PANELS = 6
_WIDER_BENEATH, _MOST_LAYERS = 2.5, 3
# Curves coincide if they agree this closely at this share of their points. Long ones are subsampled differently.
_SAME, _MOSTLY = 1e-3, 0.8


def overlaid(lines: Sequence[Line]) -> list[Line]:
    """The lines, drawn so that none hides another.

    Two runs from one seed share their curve until one of them stops. Such a line is wider than those drawn over it.
    """
    widened = []
    for place, line in enumerate(lines):
        above = min(sum(_coincide(line, later) for later in lines[place + 1 :]), _MOST_LAYERS)
        widened.append(replace(line, width=line.width + _WIDER_BENEATH * above))
    return widened


def _coincide(first: Line, second: Line) -> bool:
    """Whether the one that ends sooner lies along the other."""
    if not len(first.x) or not len(second.x):
        return False
    if np.array_equal(first.x, second.x):
        return np.allclose(first.y, second.y, rtol=_SAME, atol=0, equal_nan=True)
    short, long = sorted((first, second), key=lambda line: line.x[-1])
    return bool(np.isclose(short.y, np.interp(short.x, long.x, long.y), rtol=_SAME, atol=0).mean() > _MOSTLY)


def _error_axis(classifies: bool) -> Axis:
    return Axis(tr("Error rate"), percent=True) if classifies else Axis(tr("RMSE"))


def verdict_figure(verdict: Verdict, classifies: bool) -> Figure:
    """The network's held-out error beside the simple fits', each with one standard error."""
    panels = []
    for target in [target for target in verdict.targets if target.scores][:_MOST_PANELS]:
        rare = target.is_rare_class or target.scores[0].caught >= 0
        marks: list[Mark] = []
        for place, score in enumerate(target.scores):
            at = np.array([place])
            error = np.array([score.log_loss if rare else score.error])
            text = f"{score.error:.1%}" if classifies and not rare else format_number(error[0], 3)
            low, high = (None, None) if rare else (np.maximum(error - score.spread, 0), error + score.spread)
            colour = "goal" if place else "predicted"
            marks.append(Bars(at, error, texts=[text], horizontal=True, colour=colour, low=low, high=high))
        if target.noise_floor:
            marks.append(Rule(x=target.noise_floor, name=tr("Scatter of replicates")))
        methods = Axis(categories=tuple(str(target.method_name(score.method)) for score in target.scores), reverse=True)
        panels.append(
            Panel(
                Axis(tr("Log loss")) if rare else _error_axis(classifies),
                methods,
                marks,
                name_on_scale(target.name, target.logarithmic),
            )
        )
    title = {
        "new": tr("Error on new groups (lower is better)"),
        "known": tr("Error on known groups (lower is better)"),
        None: tr("Error on unseen rows (lower is better)"),
    }[verdict.targets[0].reading if verdict.targets else None]
    alike = len({panel.y.categories for panel in panels}) == 1
    return Figure(title, panels, share_y=alike, empty=tr("There are too few rows to score."))


def sweep_figure(sweep: SweepResult) -> Figure:
    """Training and held-out error by hidden size, with the sizes that the two textbook rules give."""
    sizes = np.array(sweep.sizes)
    panels = []
    for index, name in enumerate(sweep.targets[:_MOST_PANELS]):
        held_out, spread = sweep.held_out[:, index], sweep.spread[:, index]
        marks = [
            Span(sweep.root_rule[0], sweep.root_rule[-1], name="√(n+m) + 1…10"),
            Rule(x=sweep.doubling_rule, text="2n+1"),
            Band(sizes, held_out - spread, held_out + spread, colour="test"),
            Line(sizes, sweep.training[:, index], name=tr("Training"), colour="training", symbol="o"),
            Line(sizes, held_out, name=tr("Held out"), colour="test", symbol="s"),
            Note(sweep.suggested, held_out[sweep.sizes.index(sweep.suggested)], tr("Suggested"), colour="test"),
        ]
        error = _error_axis(sweep.settings.classifies)
        panels.append(Panel(Axis(tr("Hidden neurons"), whole=True), error, marks, name))
    return Figure(tr("Error by number of hidden neurons"), panels, share_x=True)


def contenders_figure(comparison: ComparisonResult) -> Figure:
    """A box for each contender's held-out errors over the seeds."""
    contenders = comparison.contenders
    names = Axis(categories=tuple(short_name(contender) for contender in contenders), reverse=True)
    error = _error_axis(contenders[0].settings.classifies)
    panels = []
    for index, target in enumerate(comparison.targets[:_MOST_PANELS]):
        boxes = [
            Boxes(np.array([place]), [contender.held_out[:, index]], horizontal=True, colour=place)
            for place, contender in enumerate(contenders)
        ]
        panels.append(Panel(error, names, boxes, target))
    return Figure(tr("Held-out error over random seeds"), panels, share_y=True)


def curves_figure(curves: Sequence[tuple[str, History]]) -> Figure:
    """Training errors overlaid, on logarithmic axes because one run may take ten epochs and another ten thousand."""
    panels = []
    for measure in dict.fromkeys(history.measure for _, history in curves):
        lines = [
            Line(history.epochs[1:], history.training[1:], name=name, colour=place)
            for place, (name, history) in enumerate(curves)
            if history.measure == measure
        ]
        panels.append(Panel(Axis(tr("Epoch"), log=True), Axis(str(MEASURE_NAMES[measure]), log=True), overlaid(lines)))
    return Figure(tr("Training error"), panels, empty=tr("Each run's curve appears here."))
