"""How well the network fits at this moment of training."""

from __future__ import annotations

from dataclasses import replace

from bpdesk.charts.base import Figure, Points
from bpdesk.charts.classes import confusion_figure
from bpdesk.charts.regression import parity_figure
from bpdesk.model.progress import Snapshot
from bpdesk.model.results import class_scores_of, snapshot_sets

_MOST_TARGETS = 3


def live_fit_figure(snapshot: Snapshot) -> Figure:
    model, sets = snapshot.model, snapshot_sets(snapshot)
    if model.coding:
        rows = next((each for each in sets if each.key == "validation"), sets[0])
        return confusion_figure(model, class_scores_of(model, rows), rows.short_label)
    figure = parity_figure(sets, dict(enumerate(model.output_names[:_MOST_TARGETS])))
    # A snapshot holds a sample, whose places are not the table's row numbers.
    panels = [
        replace(panel, marks=[replace(mark, rows=None) if isinstance(mark, Points) else mark for mark in panel.marks])
        for panel in figure.panels
    ]
    return replace(figure, panels=panels)
