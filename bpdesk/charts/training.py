"""The curves of a training run."""

from __future__ import annotations

import numpy as np

from bpdesk.charts.base import Axis, Figure, Line, Mark, Note, Panel, Rule
from bpdesk.core.messages import format_number, tr
from bpdesk.engine.history import History
from bpdesk.model.hand_set import MEASURE_NAMES


def error_figure(history: History | None) -> Figure:
    """Training and validation error by epoch, with the goal and the minimum."""
    title = tr("Error")
    if history is None or not len(history.epochs):
        return Figure(title, empty=tr("Press Train (F5) and watch the error fall."))
    epochs, validated = history.epochs, bool(len(history.validation))
    marks: list[Mark] = [Line(epochs, history.training, name=tr("Training"), colour="training")]
    if validated:
        marks.append(Line(epochs, history.validation, name=tr("Validation"), colour="validation"))
    if history.goal:
        marks.insert(0, Rule(y=history.goal, text=tr("Goal {goal}", goal=history.goal)))
    watched = history.validation if validated else history.training
    lowest = int(np.nan_to_num(watched, nan=np.inf).argmin())
    text = tr("Minimum {error} at epoch {epoch}", error=format_number(watched[lowest], 3), epoch=epochs[lowest])
    marks.append(
        Note(epochs[lowest], watched[lowest], text, on_top=True, colour="validation" if validated else "training")
    )
    measure = tr("{measure} (log scale)", measure=MEASURE_NAMES[history.measure])
    return Figure(title, [Panel(Axis(tr("Epoch"), whole=True), Axis(measure, log=True), marks)])
