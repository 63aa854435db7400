"""A history as an ordinary problem: one row for each step, with its lags as inputs."""

from dataclasses import dataclass, replace

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.settings import Settings
from bpdesk.core.settings.preparation import ROBUST_SCALINGS
from bpdesk.data.roles import Roles
from bpdesk.data.splits import Split, split_in_order
from bpdesk.data.table import Column, Table, distinct_names
from bpdesk.data.variables import describe
from bpdesk.engine.defaults import scaling_of
from bpdesk.model.problem import Problem
from bpdesk.model.tasks.forecast.cleaning import bridged
from bpdesk.model.tasks.forecast.series import Series
from bpdesk.model.tasks.forecast.spec import Layout, at_lag, input_columns, input_names, lagged

_FEWEST_ROWS = 3
_LEAST_MEASURED_SHARE = 0.25
_FEWEST_ROWS_TO_VALIDATE = 9
_MOST_CELLS = 40_000_000


@dataclass(frozen=True, eq=False)
class LagTable:
    """`steps` has the step of each row of the problem."""

    layout: Layout
    problem: Problem
    steps: np.ndarray


def lag_table(series: Series, history: np.ndarray, layout: Layout, settings: Settings) -> LagTable:
    """Short gaps are bridged among the inputs. A row that spans a longer one, or lacks its answer, is left out."""
    if len(history) * (len(layout.lags) + len(layout.waves)) > _MOST_CELLS:
        raise BpdeskError("too_many_lags", "So many lags on so long a series will not fit in memory. Use fewer.")
    filled = bridged(history)
    raw = input_columns(filled, layout.lags, layout.waves)
    answers = np.column_stack([spec.signal.of(filled) for spec in layout.specs])
    complete = ~np.isnan(raw).any(axis=1) & ~np.isnan(answers).any(axis=1)
    measured = history[:, [spec.signal.channel for spec in layout.specs]]
    # A bridge into the last step leans on this step's value, and so gives the answer away.
    honest = complete & ~np.isnan(measured + lagged(measured, 1)).any(axis=1)
    steps = np.flatnonzero(honest if honest.sum() >= _LEAST_MEASURED_SHARE * complete.sum() else complete)
    if len(steps) < _FEWEST_ROWS:
        raise BpdeskError(
            "too_few_rows",
            "The lags reach back {memory} steps, which leaves too little of the series to learn from. "
            "Use shorter lags, or a longer series with fewer gaps.",
            memory=layout.memory,
        )
    raw = raw[steps]
    answers = answers[steps]
    outputs = [at_lag(spec.signal.name(series.names), 0) for spec in layout.specs]
    time, *names = distinct_names(
        [series.timeline.name, *input_names(series.names, layout.lags, layout.waves), *outputs]
    )
    columns = [Column(name, "number", values) for name, values in zip(names, [*raw.T, *answers.T], strict=True)]
    table = Table((replace(series.timeline.column(steps), name=time), *columns))
    roles = Roles(dict.fromkeys(table.names, "input")).assign("label", time).assign("target", *names[-len(outputs) :])
    # Spikes are gone already, and a plain scaling can be folded into the weights.
    if plain := ROBUST_SCALINGS.get(scaling_of(settings)):
        settings = settings.changed(scaling=plain)
    share = settings.validation if settings.uses("validation") and len(steps) >= _FEWEST_ROWS_TO_VALIDATE else 0.0
    split = split_in_order(steps.astype(float), {Split.VALIDATION: share})
    variables = tuple(describe(column, np.arange(len(steps))) for column in columns)
    inputs, targets = variables[: -len(outputs)], variables[-len(outputs) :]
    return LagTable(layout, Problem(table, roles, settings, inputs, targets, raw, answers, split, (), ()), steps)
