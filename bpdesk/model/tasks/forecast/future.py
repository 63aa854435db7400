"""The drivers' future values: from the table's last rows, and from a table of the user's."""

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.core.settings.forecast import MOST_STEPS
from bpdesk.data.matching import in_model_units, new_notes
from bpdesk.data.table import Column, Table
from bpdesk.data.variables import Variable, name_cells, raw_values
from bpdesk.model.tasks.forecast.series import Series, channels_of
from bpdesk.model.tasks.forecast.spec import Layout, transform
from bpdesk.model.tasks.forecast.time_steps import future_times

# Text by (steps ahead from 0, the driver's place).
Typed = dict[tuple[int, int], str]


def future_drivers(
    series: Series, layout: Layout, steps: int | None, horizon: int, future: Table | None
) -> tuple[np.ndarray, list[Message]]:
    """(steps, channels), NaN where a value is not given. With no `steps` it is as long as `future`, or the horizon."""
    notes: list[Message] = []
    places = np.empty(0, dtype=int)
    values = np.empty((0, series.values.shape[1] - len(series.targets)))
    if future is not None and not layout.driver_channels:
        notes.append(
            Message("no_drivers", "This forecast uses no external inputs, so the future values have no effect.")
        )
    elif future is not None:
        read, future = future, _in_trained_units(series, future)
        notes += new_notes(read, future)
        places, rows = _steps_and_rows(series, future, notes)
        values = channels_of(future, series.drivers)[rows]
    if steps is None:
        steps = min(int(places.max()) + 1, MOST_STEPS) if len(places) else horizon
    if not 1 <= steps <= MOST_STEPS:
        raise BpdeskError("bad_steps", "The number of steps must be from 1 to {most}.", most=MOST_STEPS)
    given = np.full((steps, series.values.shape[1]), np.nan)
    in_table = series.values[series.length : series.length + steps]
    given[: len(in_table)] = in_table
    wanted = places < steps
    drivers = given[:, len(series.targets) :]
    drivers[places[wanted]] = np.where(np.isnan(values[wanted]), drivers[places[wanted]], values[wanted])
    for signal in layout.signals:
        channel = given[:, signal.channel]
        if len(bad := np.flatnonzero(np.isnan(transform(channel, signal.transform)) & ~np.isnan(channel))):
            raise BpdeskError(
                "cannot_transform",
                "“{name}” has always been positive and the model relies on that, so it cannot be {value} at {time}.",
                name=series.names[signal.channel],
                value=channel[bad[0]],
                time=series.timeline.text(series.length + bad[0]),
            )
    return given, notes


def typed_table(series: Series, typed: Typed) -> Table | None:
    if not typed:
        return None
    steps = range(1 + max(step for step, _ in typed))
    texts = [[typed.get((step, place), "") for step in steps] for place in range(len(series.drivers))]
    return Table(tuple(Column.of_texts(driver.name, own) for driver, own in zip(series.drivers, texts, strict=True)))


def typed_cells(series: Series, future: Table) -> tuple[Typed, list[Message]]:
    """A table of future values as if it had been typed."""
    future = _in_trained_units(series, future)
    notes = list(future.notes)
    places, rows = _steps_and_rows(series, future, notes)
    columns = {place: column for place, driver in enumerate(series.drivers) if (column := future.find(driver.name))}
    cells = {
        (step, place): column.text(row)
        for step, row in zip(places.tolist(), rows.tolist(), strict=True)
        for place, column in columns.items()
        if step < MOST_STEPS
    }
    return {cell: text for cell, text in cells.items() if text}, notes


def _in_trained_units(series: Series, future: Table) -> Table:
    time = Variable(series.timeline.name, "date" if series.timeline.dated else "number", 0, 0, 0)
    return in_model_units(future, (*series.drivers, time))


def _steps_and_rows(series: Series, future: Table, notes: list[Message]) -> tuple[np.ndarray, np.ndarray]:
    """Steps, counted from the first of the forecast, and the row of `future` for each."""
    present = [(variable, column) for variable in series.drivers if (column := future.find(variable.name))]
    if not present:
        raise BpdeskError(
            "missing_inputs",
            "The future values must have a column for an external input: {drivers}. The table has: {present}.",
            drivers=[variable.name for variable in series.drivers],
            present=future.names,
        )
    for variable, column in present:
        if len(strange := raw_values(column, variable)[1]):
            raise BpdeskError(
                "unread_future",
                "“{name}” has future values that cannot be used: {cells}. Correct them, or leave them empty.",
                name=column.name,
                cells=name_cells(future, column.name, strange),
            )
    timeline = series.timeline
    if (time := future_times(timeline, series.length, future)) is None:
        return np.arange(future.rows), np.arange(future.rows)
    times = time.values
    places = np.full(future.rows, -1)
    places[~np.isnan(times)] = np.nan_to_num(np.rint(timeline.places(times[~np.isnan(times)])) - series.length, nan=-1)
    later = places >= 0
    if not later.any() or len(np.unique(places[later])) < later.sum():
        raise BpdeskError(
            "bad_future_times",
            "The times in “{name}” must start at {first} or later, and must not repeat. Without that column, the rows "
            "are taken in order.",
            name=time.name,
            first=timeline.text(series.length),
        )
    if not later.all():
        notes.append(
            Message(
                "past_future_rows",
                "{count} [row of future values was|rows of future values were] left out for having no time, a time "
                "that the series skips, or one before {first}.",
                first=timeline.text(series.length),
                count=(~later).sum(),
            )
        )
    return places[later], np.flatnonzero(later)
