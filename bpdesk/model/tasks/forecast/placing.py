"""Which step of the series each row of the table belongs to."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message, tr
from bpdesk.data.roles import Roles
from bpdesk.data.table import Column, Table
from bpdesk.data.variables import name_cells
from bpdesk.model.tasks.forecast.periods import as_months, runs_backwards
from bpdesk.model.tasks.forecast.timeline import Timeline, find_timeline

# A time that comes this often is a coarser clock, such as the year of monthly rows, and not a repeated measurement.
_FEWEST_PARTS = 4


@dataclass(frozen=True, eq=False)
class Placing:
    """`steps` has the step of each of `rows`."""

    timeline: Timeline
    rows: np.ndarray
    steps: np.ndarray
    notes: tuple[Message, ...]


def time_of(table: Table, roles: Roles) -> Column | None:
    """The first label that holds dates, or else the first that holds numbers."""
    labels = [table[name] for name in roles.named("label")]
    labels = [column for column in labels if len(np.unique(column.values[~np.isnan(column.values)])) > 1]
    return next((column for kind in ("date", "number") for column in labels if column.kind == kind), None)


def place_rows(table: Table, roles: Roles) -> Placing:
    column = time_of(table, roles)
    if column is None:
        return _without_times(table, roles)
    notes = []
    if months := as_months(column):
        column = months
        notes.append(Message("year_and_month", "“{name}” was read as years and months.", name=column.name))
    if column.missing:
        blank = [table.address(column.name, row) for row in np.flatnonzero(np.isnan(column.values))[:100].tolist()]
        notes.append(Message("no_time_cells", "Rows with no time were left out: {cells}.", cells=blank))
    rows = np.flatnonzero(~np.isnan(column.values))
    if (np.diff(column.values[rows]) < 0).any():
        notes.append(Message("sorted_times", "The rows were put in the order of “{name}”.", name=column.name))
        rows = rows[::-1] if (np.diff(column.values[rows]) <= 0).all() else rows
        rows = rows[np.argsort(column.values[rows], kind="stable")]
    times = column.values[rows]
    distinct, first, counts = np.unique(times, return_index=True, return_counts=True)
    timeline = find_timeline(column, distinct)
    _refuse_stray_times(table, column, rows[first], timeline)
    places = timeline.places(times)
    steps = np.rint(places).astype(int)
    between = np.abs(places - steps) > 0.25
    if steps[-1] + 1 > 2 * len(distinct) or between.mean() > 0.2:
        uneven = Message(
            "uneven_times",
            "“{name}” is too uneven to serve as a clock, so the rows are taken as even steps in its order.",
            name=column.name,
        )
        return _in_order(rows, [*notes, uneven])
    if between.any():
        cells = name_cells(table, column.name, rows[between])
        notes.append(Message("moved_times", "Times between two steps were moved to the nearer: {cells}.", cells=cells))
    parts = int(np.quantile(counts, 0.5, method="higher"))
    if parts > 1:
        _refuse_several_series(table, roles, column, rows[times == distinct[counts.argmax()]])
    if parts < _FEWEST_PARTS:
        return Placing(timeline, rows, steps, tuple(notes))
    ranks = np.arange(len(rows)) - np.repeat(first, counts)
    ranks[: counts[0]] += max(0, parts - counts[0])  # A short first day or year lacks its beginning.
    notes.append(
        Message(
            "divided_times",
            "Each time in “{name}” has {count} rows, which are taken in order as {count} even steps.",
            name=column.name,
            count=parts,
        )
    )
    return Placing(timeline.divided(parts), rows, steps * parts + np.minimum(ranks, parts - 1), tuple(notes))


def _without_times(table: Table, roles: Roles) -> Placing:
    labels = roles.named("label")
    if labels and runs_backwards(table[labels[0]]):
        note = Message(
            "newest_first",
            "“{name}” runs backwards, so the rows are taken as even steps, newest first.",
            name=labels[0],
        )
        return _in_order(np.arange(table.rows)[::-1], [note])
    note = Message("no_time", "No label column holds times, so the rows are taken as even steps, oldest first.")
    return _in_order(np.arange(table.rows), [note])


def _in_order(rows: np.ndarray, notes: list[Message]) -> Placing:
    return Placing(Timeline(tr("Time step"), "number", 1.0, 1.0), rows, np.arange(len(rows)), tuple(notes))


def _refuse_stray_times(table: Table, column: Column, rows: np.ndarray, timeline: Timeline) -> None:
    """A mistyped year would put a few rows far from the rest, and the forecast with them."""
    gaps = np.diff(column.values[rows])
    widest = int(gaps.argmax())
    strays = min(rows[: widest + 1], rows[widest + 1 :], key=len)
    if gaps[widest] > gaps.sum() / 2 and len(rows) > 10 and len(strays) <= 3:
        raise BpdeskError(
            "stray_time",
            "“{name}” has times far from all the others: {cells}. Correct them, or delete those rows.",
            name=timeline.name,
            cells=name_cells(table, column.name, strays),
        )


def _refuse_several_series(table: Table, roles: Roles, time: Column, rows: np.ndarray) -> None:
    """Rows of one time that a column of names tells apart are several series, such as one for each shop."""
    for name, role in roles.columns.items():
        column = table[name]
        naming = role == "group" or (role != "ignored" and column.kind == "category" and len(rows) not in (4, 12))
        apart = len(np.unique(column.values[rows])) == len(rows) == len(np.unique(column.values))
        if naming and apart and not any(":" in level or level[-3:] == ".00" for level in column.levels):
            raise BpdeskError(
                "several_series",
                "Each time in “{time}” has a row for each “{name}”, so this table holds several series. "
                "Give each its own column, or keep the rows of one.",
                time=time.name,
                name=name,
            )
