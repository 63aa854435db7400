"""How well the network fits at this moment of training."""

from dataclasses import replace

from bpdesk.charts.base import Figure, Points
from bpdesk.charts.classes import confusion_figure
from bpdesk.charts.regression import parity_figure
from bpdesk.core.messages import tr
from bpdesk.model.training.snapshot import Snapshot
from bpdesk.model.validation.row_sets import class_scores_of, snapshot_sets

_MOST_TARGETS = 3


def live_fit_figure(snapshot: Snapshot) -> Figure:
    """A parity plot or confusion matrix, without the test rows: they must not decide when the user presses Stop."""
    model = snapshot.model
    sets = [each for each in snapshot_sets(snapshot) if each.key != "test"]
    if model.coding:
        return confusion_figure(model, class_scores_of(model, sets[-1]), sets[-1].short_label)
    figure = parity_figure(sets, dict(enumerate(model.output_names[:_MOST_TARGETS])))
    # A snapshot holds a sample, whose places are not the table's row numbers.
    panels = []
    for panel in figure.panels:
        marks = [replace(mark, rows=None) if isinstance(mark, Points) else mark for mark in panel.marks]
        panels.append(replace(panel, marks=marks))
    shown = len(panels)
    count = len(model.output_names)
    title = tr("Fit") if shown == count else tr("Fit: {shown} of {count} targets", shown=shown, count=count)
    return replace(figure, title=title, panels=panels)
