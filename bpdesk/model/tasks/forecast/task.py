"""The forecast as a task."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message, phrase, tr
from bpdesk.core.settings import Settings
from bpdesk.data import names
from bpdesk.data.proposals import propose_task, tells_time, varies
from bpdesk.data.roles import Roles
from bpdesk.data.sparse_columns import is_ones, is_ticks
from bpdesk.data.splits import Split
from bpdesk.data.table import SECONDS_PER_DAY, Column, Table
from bpdesk.data.times.parts import clock_parts
from bpdesk.model.predictor.model import Model
from bpdesk.model.run import Run
from bpdesk.model.tasks.base import Distil, Exported, Task, Use, rmse_cost
from bpdesk.model.tasks.forecast import scores
from bpdesk.model.tasks.forecast.cleaning import without_gaps
from bpdesk.model.tasks.forecast.forecast import Forecast
from bpdesk.model.tasks.forecast.partial_dates import as_months
from bpdesk.model.tasks.forecast.schema import RECORDS
from bpdesk.model.tasks.forecast.series import FEWEST_VALUES, check_roles, read_series
from bpdesk.model.tasks.forecast.spec import at_lag
from bpdesk.model.tasks.forecast.time_steps import time_of
from bpdesk.model.training.plan import Plan, architecture_of
from bpdesk.model.validation.metrics import score_numbers

if TYPE_CHECKING:
    from bpdesk.model.training.lifecycle import Training

# Proposing lags is work for the training thread, so in a plan these stand in for lags that are not given.
_PLANNED_LAGS = (1, 2, 3)
_FEWEST_CLOCK_STEPS = 3
_LEAST_SHARE_DISTINCT = 0.9
_DAYS_OF_A_WEEK = (5, 6, 7)
_LEAST_SHARE_ON_ITS_DAY = 0.95  # Hour 24 falls on the next day.


class ForecastTask(Task):
    answer = phrase("a forecast")
    uses = ("forecast", "explore")
    refusals: ClassVar[dict[Use, Message]] = {
        "rows": Message(
            "is_a_forecast", "This model forecasts a series, and does not predict rows. Use “bpdesk forecast”."
        ),
        "optimize": Message(
            "no_inputs_to_set",
            "A forecast works from the series' own past, which cannot be set at will. To see what the external inputs "
            "do, change their future values in the forecast, or train with the task “Predict a number”.",
        ),
    }
    details = Forecast
    records = RECORDS
    model_note = Message(
        "one_step_network",
        "This is the network that predicts one step ahead. Its inputs are earlier values and its target the next, all "
        "as the forecast transforms them. Any smoothing methods and holidays are not part of it.",
    )

    def claims(self, table: Table, roles: Roles) -> bool:
        """Beside nothing but its times, a series can only be predicted from its own past.

        With drivers it is a forecast if the table's last years or months wait for their values.
        """
        if _awaits_later_periods(table, roles):
            return True
        idle = _idle_inputs(table, roles)
        if not roles.targets or not all(name in idle or _only_dates_rows(table[name]) for name in roles.inputs):
            return False
        is_timed = time_of(table, roles) is not None or len(idle) < len(roles.inputs)
        is_alone = not any(varies(table[name]) for name in roles.named("ignored")) and table.rows >= FEWEST_VALUES
        return (is_timed or is_alone) and propose_task(table, roles.targets) == "regression"

    def roles(self, table: Table, roles: Roles) -> Roles:
        """A clock that was taken for an input, or for the target, becomes the time column."""
        roles = super().roles(table, roles)
        roles = roles.assign("ignored", *_idle_inputs(table, roles))
        clocks = [name for name in (*roles.inputs, *roles.targets) if _is_clock(table[name])]
        if (time := time_of(table, roles)) is not None:
            named = [name for name in clocks if name in roles.inputs and (_named_time(name) or table[name].clock)]
            if time.kind != "date" and not time.parts and (of_day := [name for name in named if table[name].clock]):
                roles = roles.assign("label", of_day[0])
                named.remove(of_day[0])
            roles = roles.assign("ignored", *named)
        elif clocks and (roles.inputs or clocks[0] != roles.targets[0]):
            roles = roles.assign("label", clocks[0])
        numbers = [name for name in roles.inputs if table[name].kind == "number"]
        if numbers and not any(table[name].kind == "number" for name in roles.targets):
            roles = roles.assign("label", *roles.targets).assign("target", numbers[-1])
        return roles

    def warnings(self, table: Table, roles: Roles) -> list[Message]:
        """None: the verdict names those that apply to a forecast."""
        return []

    def plan(self, table: Table, roles: Roles, settings: Settings) -> Plan:
        check_roles(table, roles)
        inputs = [at_lag(name, lag) for name in roles.targets for lag in settings.lags or _PLANNED_LAGS]
        inputs += [at_lag(name, 0) for name in roles.inputs]
        outputs = [at_lag(name, 0) for name in roles.targets]
        return Plan(architecture_of(settings, len(inputs), len(outputs)), inputs, outputs)

    def start(self, table: Table, roles: Roles, settings: Settings) -> Training:
        from bpdesk.model.tasks.forecast.training import ForecastTraining

        return ForecastTraining(table, roles, settings)

    def unused_inputs(self, run: Run) -> list[str]:
        result = Forecast.of(run).result
        used = {driver.name for place, driver in enumerate(result.series.drivers) if result.uses_driver(place)}
        return [name for name in run.roles.inputs if name not in used]

    def scores(self, run: Run) -> Table:
        return scores.scores_table(Forecast.of(run))

    def metrics(self, run: Run) -> dict[str, Any]:
        return scores.metrics(Forecast.of(run))

    def main_scores(self, run: Run) -> dict[str, float]:
        forecast = Forecast.of(run)
        if forecast.backtest is None:
            return {}
        return {
            tr("{target}: RMSE, backtests", target=target.name): forecast.backtest.rmse("network", index)
            for index, target in enumerate(forecast.series.targets)
        }

    def brief_score(self, run: Run) -> str:
        errors = list(self.main_scores(run).values())
        return tr("RMSE {values}", values=errors) if errors else tr("no backtests")

    def proposals(self, run: Run) -> list[Message]:
        forecast = Forecast.of(run)
        return [scores.describe_spec(forecast, target) for target in range(len(forecast.series.targets))]

    def export(self, run: Run) -> Exported:
        from bpdesk.model.tasks.forecast.step import single_step, step_notes

        step = single_step(run)
        return Exported(replace(step.model, inputs=step.inputs), tuple(step_notes(run, step)), single_step=step)

    def simplify(self, run: Run, distil: Distil) -> Exported:
        """Only the networks are simplified. Linear parts and differences stay, so a growing series still grows."""
        model = run.model
        parts = tuple(part for part in model.parts if len(part.stack.architecture.sizes) == 2)
        if networks := tuple(part for part in model.parts if part not in parts):
            teacher = Model(model.inputs, model.targets, networks)
            parts += distil([(teacher, run.raw(run.rows(Split.TRAINING)))])[0].parts
        full = self.export(run).single_step
        simple = self.export(replace(run, model=replace(model, parts=parts)))
        assert full and simple.single_step
        before = full.predict_raw(full.raw)
        after = simple.single_step.predict_raw(full.raw)
        where = phrase("one step ahead on its training history")
        cost = [
            rmse_cost(target.name, where, score_numbers(actual, old).rmse, score_numbers(actual, new).rmse)
            for target, actual, old, new in zip(full.model.targets, full.answers.T, before.T, after.T, strict=True)
        ]
        return replace(simple, cost=tuple(cost))


def _awaits_later_periods(table: Table, roles: Roles) -> bool:
    """A row for each year, quarter or month; the latest have no targets; and each target follows on from its last."""
    time = time_of(table, roles)
    if time is None or time.missing or not all(table[name].kind == "number" for name in roles.targets):
        return False
    if not roles.targets or not all(table[name].missing for name in roles.targets):
        return False
    try:
        series = read_series(table, roles)[0]
    except BpdeskError:
        return False
    if not (series.timeline.in_periods and series.length < len(series.values) == table.rows):
        return False
    history = without_gaps(series.values[: series.length, : len(series.targets)])
    return bool((np.diff(history, axis=0).var(axis=0) < history.var(axis=0)).all())


def _is_clock(column: Column) -> bool:
    """Named like a time and in order, or else counting the rows in whole, even steps."""
    steps = np.diff(column.known)
    if column.kind != "number" or len(steps) < _FEWEST_CLOCK_STEPS:
        return column.kind == "date"
    if _only_dates_rows(column):
        return True
    if _named_time(column.name):
        distinct = len(np.unique(column.values)) > _LEAST_SHARE_DISTINCT * len(steps)
        return bool(distinct or (steps >= 0).all() or (steps <= 0).all())
    return bool((steps == 1).all() and column.source_column in (None, 0))


def _only_dates_rows(column: Column) -> bool:
    return tells_time(column) or as_months(column) is not None


def _named_time(name: str) -> bool:
    return names.names_a_clock(names.words(name))


def _idle_inputs(table: Table, roles: Roles) -> list[str]:
    """Inputs that cannot drive a series: the parts of its clock, its weekday, and constants."""
    parts = clock_parts(table)
    time = time_of(table, roles)
    constant = [name for name in roles.inputs if not any(test(table[name]) for test in (varies, is_ticks, is_ones))]
    return [name for name in roles.inputs if name in parts or name in constant or _is_weekday(table[name], time)]


def _is_weekday(column: Column, time: Column | None) -> bool:
    """Whether each day of the week has a value of its own, in any language or numbering."""
    if time is None or time.kind != "date":
        return False
    known = ~np.isnan(column.values + time.values)
    days = (time.values[known] // SECONDS_PER_DAY).astype(int)
    values, codes = np.unique(column.values[known], return_inverse=True)
    if len(values) not in _DAYS_OF_A_WEEK or len(np.unique(days)) < 2 * len(values):
        return False
    counts = np.zeros((7, len(values)))
    np.add.at(counts, (days % 7, codes), 1)
    return bool(min(counts.max(axis=axis).sum() for axis in (0, 1)) >= _LEAST_SHARE_ON_ITS_DAY * len(days))
