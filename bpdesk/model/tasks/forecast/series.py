"""A table's targets and drivers on even steps of time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.data.formulas.columns import refuse_formula_inputs
from bpdesk.data.result_texts import unmeasured_rows
from bpdesk.data.roles import Roles
from bpdesk.data.sparse_columns import UNTICKED
from bpdesk.data.table import Table, list_cells
from bpdesk.data.variables import Variable, describe, fill_notes, name_cells, name_order, raw_values, side_by_side
from bpdesk.model.fills.finding import filled_table, find_fills, with_fill
from bpdesk.model.tasks.forecast.time_steps import assign_steps
from bpdesk.model.tasks.forecast.timeline import Timeline

_MOST_REPEATED = 0.1  # Of the steps. So few may be rows that were entered twice.
FEWEST_VALUES = 8
MOST_TARGETS = 12
MOST_DRIVERS = 40
_MOST_LEVELS = 12
_MOST_STRETCHES_NAMED = 6


@dataclass(frozen=True, eq=False)
class Series:
    """`values` is steps x channels, NaN where unknown: the targets, then the drivers, text as 0/1 indicators.

    The history is the first `length` steps. Any later ones hold the drivers' future values. `rows` has a row of the
    table for each step, or -1.
    """

    timeline: Timeline
    targets: tuple[Variable, ...]
    drivers: tuple[Variable, ...]
    values: np.ndarray
    rows: np.ndarray
    length: int

    @property
    def names(self) -> list[str]:
        """The name of each channel."""
        names = []
        for variable in (*self.targets, *self.drivers):
            names += [f"{variable.name} = {level}" for level in variable.levels[1:]] or [variable.name]
        return names

    def driver_span(self, driver: int) -> slice:
        """A driver's channels."""
        edges = len(self.targets) + np.cumsum([0, *(max(1, len(v.levels) - 1) for v in self.drivers)])
        return slice(edges[driver], edges[driver + 1])


def channels_of(table: Table, variables: Sequence[Variable]) -> np.ndarray:
    """rows x channels. A column that the table lacks is unknown."""
    channels = [np.empty((table.rows, 0))]
    for variable in variables:
        column = table.find(variable.name)
        values = (raw_values(column, variable)[0] if column else np.full(table.rows, np.nan))[:, None]
        if variable.levels:
            values = np.where(np.isnan(values), np.nan, values == np.arange(1, len(variable.levels)))
        channels.append(values)
    return np.hstack(channels)


def read_series(table: Table, roles: Roles) -> tuple[Series, list[Message]]:
    """The series, and notes on how it was read. Raises a `BpdeskError` if the table holds none to forecast."""
    check_roles(table, roles)
    notes: list[Message] = []
    timeline, rows, steps = assign_steps(table, roles, notes)
    kept = ~np.isin(rows, list(roles.excluded))
    rows, steps = rows[kept], steps[kept]
    targets = tuple(describe(table[name], rows) for name in roles.targets)
    table = _with_zeros(table, roles, rows[np.argsort(steps, kind="stable")], notes)
    drivers = _drivers(table, roles, rows, notes)
    values = _averaged(channels_of(table, (*targets, *drivers))[rows], steps)
    known = np.flatnonzero(~np.isnan(values[:, : len(targets)]).any(axis=1))
    if len(known) < FEWEST_VALUES:
        raise BpdeskError(
            "too_few_rows",
            "A forecast needs at least {fewest} time steps with a value; this table has {count}.",
            fewest=FEWEST_VALUES,
            count=len(known),
        )
    row_of_step = np.full(len(values), -1)
    row_of_step[steps[::-1]] = rows[::-1]
    if len(repeated := np.flatnonzero(np.bincount(steps) > 1)):
        times = times_text(timeline, repeated)
        notes.append(Message("repeated_times", "Rows in the same time step were averaged: {times}.", times=times))
        if _MOST_REPEATED * np.count_nonzero(np.bincount(steps)) < len(repeated) > 1:
            text = Message(
                "steps_averaged",
                "Many time steps have several rows, so the forecast is of their mean and not their total. For a "
                "total, give one row for each step.",
            )
            notes.append(text)
    if len(absent := np.setdiff1d(np.arange(known[0], known[-1]), known, assume_unique=True)):
        times = times_text(timeline, absent)
        notes.append(
            Message(
                "missing_times",
                "Times with no value are kept as gaps, so that the lags stay aligned: {times}.",
                times=times,
            )
        )
    for variable in (*targets, *drivers):
        if unread := sorted(table[variable.name].unread):
            facts = {"name": variable.name, "cells": name_cells(table, variable.name, np.array(unread))}
            notes.append(
                Message("unread_series", "“{name}” has cells that are not numbers, taken as missing: {cells}.", **facts)
            )
    return Series(timeline, targets, drivers, values, row_of_step, int(known[-1]) + 1), notes


def stretches_of(steps: np.ndarray) -> list[np.ndarray]:
    """Ascending whole numbers, split wherever they skip."""
    return np.split(steps, np.flatnonzero(np.diff(steps) > 1) + 1)


def times_text(timeline: Timeline, steps: np.ndarray) -> Message:
    """The first few of these steps' times, with unbroken stretches as ranges."""
    stretches = stretches_of(steps)
    named: list[Any] = []
    for stretch in stretches[:_MOST_STRETCHES_NAMED]:
        low, high = timeline.text(stretch[0]), timeline.text(stretch[-1])
        named.append(Message("part.column_range", "{low} to {high}", low=low, high=high) if len(stretch) > 1 else low)
    return list_cells(named, len(named) + sum(map(len, stretches[_MOST_STRETCHES_NAMED:])))


def check_roles(table: Table, roles: Roles) -> None:
    if not roles.targets:
        raise BpdeskError("no_target", "No column is a target. Choose the series to forecast.")
    for name in roles.targets:
        if table[name].kind != "number":
            raise BpdeskError(
                "target_not_number", "“{name}” does not hold numbers, so it cannot be forecast.", name=name
            )
    refuse_formula_inputs(table, roles)
    if len(roles.targets) > MOST_TARGETS or len(roles.inputs) > MOST_DRIVERS:
        raise BpdeskError(
            "too_many_series",
            "A forecast takes at most {targets} series (targets) and {drivers} external inputs. Ignore the rest.",
            targets=MOST_TARGETS,
            drivers=MOST_DRIVERS,
        )


def _with_zeros(table: Table, roles: Roles, rows: np.ndarray, notes: list[Message]) -> Table:
    """For inputs such as a discount, left empty when there was none. The later of the `rows` are for the backtest."""
    answers = side_by_side([table[name] for name in roles.targets], table.rows)
    history = rows[~np.isnan(answers[rows]).all(axis=1)]
    if len(history) < FEWEST_VALUES:
        return table
    fills = find_fills([table[name] for name in roles.inputs], answers, history[: len(history) // 2])
    # Any other gap is better bridged from its neighbours.
    fills = {name: fill for name, fill in fills.items() if not fill or table[name].levels}
    filled = filled_table(table, fills)
    future = rows[np.flatnonzero(rows == history[-1])[0] + 1 :]
    dates_alone = all(np.isnan(table[name].values[future]).all() for name in roles.inputs)
    for name in fills:
        unknown = unmeasured_rows(table, table[name])
        unknown[future] |= dates_alone
        counted = replace(table[name], values=np.where(unknown, filled[name].values, table[name].values))
        notes += fill_notes(counted, with_fill(describe(filled[name], rows), fills))
        column = replace(filled[name], values=np.where(unknown, np.nan, filled[name].values))
        if column.levels[1:] == (UNTICKED,):  # So that the series' indicator is 1 for a tick.
            column = replace(column, values=1 - column.values, levels=column.levels[::-1])
        filled = filled.with_column(column)
    return filled


def _drivers(table: Table, roles: Roles, rows: np.ndarray, notes: list[Message]) -> tuple[Variable, ...]:
    """The inputs that can serve as drivers, by name, so that the file's column order has no effect."""
    columns = [table[name] for name in roles.inputs if not np.isnan(table[name].values[rows]).all()]
    variables = [describe(column, rows) for column in columns if column.kind != "date"]
    usable = [v for v in variables if v.low < v.high and len(v.levels) <= _MOST_LEVELS]
    if unusable := [name for name in roles.inputs if name not in [variable.name for variable in usable]]:
        notes.append(
            Message(
                "unusable_drivers",
                "An external input must vary, and be numeric or have at most {most} categories. Left out: {names}.",
                most=_MOST_LEVELS,
                names=unusable,
            )
        )
    return tuple(usable[index] for index in name_order(usable))


def _averaged(values: np.ndarray, steps: np.ndarray) -> np.ndarray:
    sums, counts = np.zeros((2, steps.max() + 1, values.shape[1]))
    np.add.at(sums, steps, np.nan_to_num(values))
    np.add.at(counts, steps, ~np.isnan(values))
    return sums / np.where(counts, counts, np.nan)
