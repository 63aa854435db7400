"""Which step of the series each row of the table belongs to."""

from dataclasses import replace

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message, tr
from bpdesk.data import names
from bpdesk.data.roles import Roles
from bpdesk.data.table import SECONDS_PER_DAY, Column, Table
from bpdesk.data.times.hours import running_hours
from bpdesk.data.times.parts import with_clock
from bpdesk.data.variables import Variable, name_cells, raw_values
from bpdesk.model.tasks.forecast.between_readings import needs_every_step
from bpdesk.model.tasks.forecast.partial_dates import (
    as_months,
    days_without_year,
    direction_as_days,
    oldest_first,
    order_of_periods,
)
from bpdesk.model.tasks.forecast.schedule import at_latest_spacing, scheduled
from bpdesk.model.tasks.forecast.stray_times import refuse_stray_times
from bpdesk.model.tasks.forecast.time_parts import with_parts
from bpdesk.model.tasks.forecast.timeline import Steps, Timeline, find_timeline

_MOST_SHARE_UNTIMED = 1 / 3
_MOST_CELLS_LISTED = 100
# A time is between two steps if it is this share of a step from both. A clock may have some such times.
_OFF_STEP = 0.25
_MOST_SHARE_OFF_STEP = 0.2


def time_of(table: Table, roles: Roles) -> Column | None:
    """The first label that holds dates, or else numbers. A counter comes last, and never against periods in text."""
    labels = [table[name] for name in roles.named("label")]
    labels = [column for column in labels if len(np.unique(column.known)) > 1]
    times = [column for column in labels if column.kind != "category"]
    time = min(times, key=lambda c: (c.kind != "date", not c.parts, not c.clock, _is_serial(c)), default=None)
    if time and _is_serial(time) and (order := order_of_periods(labels)):
        return time if order[1] == np.sign(time.known[-1] - time.known[0]) else None
    return time


def _is_serial(column: Column) -> bool:
    is_plain = column.kind == "number" and not (column.parts or column.clock)
    return is_plain and not names.names_a_clock(names.words(column.name)) and as_months(column) is None


def assign_steps(table: Table, roles: Roles, notes: list[Message]) -> Steps:
    """Put the rows on even steps of time, and add to `notes` what had to be assumed."""
    column = time_of(table, roles)
    if column is None or _is_serial(column):
        labels = [table[name] for name in roles.named("label")]
        named = (each for each in labels if not names.ID.search(names.words(each.name)))
        column = next(filter(None, map(days_without_year, named)), column)
    if column is None:
        return _without_times(table, roles, notes)
    if months := as_months(column):
        column = months
        notes.append(Message("year_and_month", "“{name}” was read as years and months.", name=column.name))
    if column.missing:
        _refuse_untimed_values(table, roles, column)
        blank = np.flatnonzero(np.isnan(column.values))[:_MOST_CELLS_LISTED]
        addresses = [table.address(column.name, row) for row in blank.tolist()]
        notes.append(Message("no_time_cells", "Rows with no time were left out: {cells}.", cells=addresses))
    written, column = column, replace(column, values=_running(column))
    rows = np.flatnonzero(~np.isnan(column.values))
    if direction := direction_as_days(written):
        note = Message(
            "month_and_day",
            "“{name}” holds months and days with no year, so the rows are taken as equal time steps in that order.",
            name=column.name,
        )
        return _in_order(rows[::direction], notes, note)
    if (np.diff(column.values[rows]) < 0).any():
        notes.append(Message("sorted_times", "The rows were put in the order of “{name}”.", name=column.name))
        rows = rows[::-1] if (np.diff(column.values[rows]) <= 0).all() else rows
        rows = rows[np.argsort(column.values[rows], kind="stable")]
    refuse_stray_times(table, column)
    distinct = np.unique(column.values[rows])
    measured = np.intersect1d(rows, _rows_with_values(table, roles))
    grid = find_timeline(written, distinct)
    timeline = scheduled(grid, distinct, np.unique(column.values[measured]))
    if needs_every_step(table, roles, rows, timeline.places(column.values[rows]), notes):
        timeline = grid
    every, places = rows, timeline.places(column.values[rows])
    rows, places = rows[~np.isnan(places)], places[~np.isnan(places)]
    steps = np.rint(places).astype(int)
    between = np.abs(places - steps) > _OFF_STEP
    if steps[-1] + 1 > 2 * len(np.unique(places)) or between.mean() > _MOST_SHARE_OFF_STEP:
        if spaced := at_latest_spacing(written, column.values[every], np.unique(column.values[measured])):
            timeline, places = spaced
            thinned = Message(
                "latest_spacing",
                "The spacing of “{name}” has changed, so the time step is that of the latest readings. {count} "
                "[row|rows] between the steps [was|were] left out.",
                name=column.name,
                count=np.isnan(places).sum(),
            )
            notes.append(thinned)
            return timeline, every[~np.isnan(places)], places[~np.isnan(places)].astype(int)
        uneven = Message(
            "uneven_times",
            "The times in “{name}” are too unevenly spaced, so the rows are treated as equal time steps in that order.",
            name=column.name,
        )
        return _in_order(every, notes, uneven)
    if len(skipped := np.setdiff1d(measured, rows)):
        notes.append(
            Message(
                "skipped_times",
                "Some times of the day, week or year have lately had few values or none, so they are not forecast. "
                "Their rows were left out: {cells}.",
                cells=name_cells(table, column.name, skipped),
            )
        )
    if between.any():
        cells = name_cells(table, column.name, rows[between])
        notes.append(
            Message("moved_times", "Times between two steps were moved to the nearer step: {cells}.", cells=cells)
        )
    return with_parts(table, roles, column, (timeline, rows, steps), notes)


def _running(column: Column) -> np.ndarray:
    """Times of day run on past midnight. One reading a day, at whatever time it was taken, counts by its day."""
    if column.clock:
        return running_hours(column.values)
    if column.parts and column.kind == "date":
        times = np.unique(column.known)
        days = np.unique(times // SECONDS_PER_DAY)
        if len(days) == len(times) and len(np.unique(times % SECONDS_PER_DAY)) > 1 and np.diff(times, 2).any():
            return column.values - column.values % SECONDS_PER_DAY
    return column.values


def future_times(timeline: Timeline, length: int, future: Table) -> Column | None:
    """The times in a table of future values, on the scale of the timeline, whose history has `length` steps."""
    column = future.find(timeline.name)
    if timeline.dated or column is None:
        joined = with_clock(future)
        clocks = [each for each in joined.columns if (each.kind == "date") == timeline.dated]
        clocks = [each for each in clocks if each.parts or timeline.dated]
        column = joined.find(timeline.name) or (clocks[0] if len(clocks) == 1 else None)
    if column is None:
        return None
    times = raw_values(column, Variable(column.name, "date" if timeline.dated else "number", 0, 0, 0))[0]
    last, first = timeline.times(np.array([length - 1, length]))
    if timeline.unit == "clock" and not np.isnan(times).all():
        times = running_hours(times)
        times = times + 24 * np.ceil(((last + first) / 2 - np.nanmin(times)) / 24)
    elif column.parts and timeline.dated and not (last % SECONDS_PER_DAY or first % SECONDS_PER_DAY):
        times = times - times % SECONDS_PER_DAY
    return replace(column, values=times)


def _without_times(table: Table, roles: Roles, notes: list[Message]) -> Steps:
    if order := oldest_first(table, roles.named("label")):
        note = Message(
            "newest_first",
            "“{name}” runs backwards, so the rows are taken as equal time steps, newest first.",
            name=order[0],
        )
        return _in_order(order[1], notes, note)
    note = Message("no_time", "No label column holds times, so the rows are taken as equal time steps, oldest first.")
    return _in_order(np.arange(table.rows), notes, note)


def _in_order(rows: np.ndarray, notes: list[Message], reason: Message) -> Steps:
    notes.append(reason)
    return Timeline(tr("Time step"), "number", 1.0, 1.0), rows, np.arange(len(rows))


def _rows_with_values(table: Table, roles: Roles) -> np.ndarray:
    rows = roles.included(table.rows)
    return rows[np.any([~np.isnan(table[name].values[rows]) for name in roles.targets], axis=0)]


def _refuse_untimed_values(table: Table, roles: Roles, column: Column) -> None:
    """Without them another series would be left, such as the Januaries where only those have their year."""
    rows = _rows_with_values(table, roles)
    untimed = rows[np.isnan(column.values[rows])]
    if len(untimed) > _MOST_SHARE_UNTIMED * len(rows):
        raise BpdeskError(
            "untimed_values",
            "{count} of the {rows} rows have no time in “{name}”, starting at {cell}. Fill in their times, or ignore "
            "that column to take the rows in order.",
            count=len(untimed),
            rows=len(rows),
            name=column.name,
            cell=table.address(column.name, int(untimed[0])),
        )
