"""The curves of a training run."""

import numpy as np

from bpdesk.charts.base import Axis, Figure, Line, Mark, Note, Panel, Rule
from bpdesk.core.messages import format_number, phrase, tr
from bpdesk.data.table import Column, Table
from bpdesk.engine.history import History
from bpdesk.model.training.manual import MEASURE_NAMES

_STATE_NAMES = {
    "gradient": phrase("Gradient norm"),
    "rate": phrase("Learning rate"),
    "mu": phrase("Damping μ"),
    "effective_parameters": phrase("Effective parameters"),
    "steepness": phrase("Steepness factor"),
}
_LOGARITHMIC = ("gradient", "rate", "mu")
_STATE_COLOUR = 6


def error_figure(history: History | None, why_none: str = "") -> Figure:
    """Training and validation error by epoch, with the goal and the minimum."""
    title = tr("Error (log scale)")
    if history is None or not len(history.epochs):
        return Figure(title, empty=why_none or tr("Press Train (F5) and watch the error fall."))
    epochs = history.epochs
    validated = bool(len(history.validation))
    marks: list[Mark] = [Line(epochs, history.training, name=tr("Training"), colour="training")]
    if validated:
        marks.append(Line(epochs, history.validation, name=tr("Validation"), colour="validation"))
    if history.goal:
        marks.insert(0, Rule(y=history.goal, text=tr("Goal {goal}", goal=history.goal)))
    watched = history.validation if validated else history.training
    lowest = int(np.nan_to_num(watched, nan=np.inf).argmin())
    text = tr("Minimum {error} at epoch {epoch}", error=format_number(watched[lowest], 3), epoch=epochs[lowest])
    colour = "validation" if validated else "training"
    marks.append(Note(epochs[lowest], watched[lowest], text, on_top=True, colour=colour))
    return Figure(title, [Panel(_epoch_axis(history), _error_axis(history), marks)])


def state_figure(history: History) -> Figure:
    """The gradient's norm and the algorithm's own numbers, a panel each."""
    panels = [
        Panel(
            _epoch_axis(history),
            Axis(log=key in _LOGARITHMIC and bool(values.any())),
            [Line(history.epochs, values, width=1.4, colour=_STATE_COLOUR)],
            tr("{name}: {value}", name=_STATE_NAMES[key], value=format_number(values[-1], 3)),
        )
        for key, values in history.state.items()
        if len(values)
    ]
    columns = [Column(str(_STATE_NAMES[key]), "number", values) for key, values in history.state.items()]
    numbers = Table((Column(tr("Epoch"), "number", history.epochs * 1.0), *columns))
    return Figure(tr("Training state"), panels, share_x=True, numbers=numbers, empty=tr("No epoch has ended yet."))


def fitness_figure(history: History) -> Figure:
    """The genetic or swarm search for starting weights: the training error of its members, by generation."""
    generations = np.arange(len(history.fitness_best))
    marks = [
        Line(generations, history.fitness_mean, width=1.4, dashed=True, name=tr("Mean"), colour="goal"),
        Line(generations, history.fitness_best, name=tr("Best"), colour="training"),
    ]
    return Figure(
        tr("Search for initial weights"), [Panel(Axis(tr("Generation"), whole=True), _error_axis(history), marks)]
    )


def _epoch_axis(history: History) -> Axis:
    return Axis(tr("Epoch"), whole=True, limits=(None, None) if len(history.epochs) > 1 else (-0.05, 1.05))


def _error_axis(history: History) -> Axis:
    return Axis(str(MEASURE_NAMES[history.measure]), log=True)
