"""A row of units among the samples, as where two exports stand one below the other."""

from dataclasses import replace

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.table import Column, Table, number_text
from bpdesk.data.units import is_percent, is_unit, scale_between, stated_unit


def with_units_restated(table: Table) -> Table:
    """Without such rows, and with the numbers below each in their column's first unit."""
    numbers = [column for column in table.columns if column.kind == "number"]
    worded = sorted({row for column in numbers if stated_unit(column.name, column.unit) for row in column.unread})
    worded = [row for row in worded if all(np.isnan(column.values[row]) for column in numbers)]
    starts = [row for row in worded if _states_units(numbers, row)]
    if not starts:
        return table
    notes = []
    for name in (column.name for column in numbers):
        for start, stop in zip(starts, [*starts[1:], table.rows], strict=True):
            column = table[name]
            given, wanted = column.unread.get(start, "").strip("()[]（）"), stated_unit(name, column.unit)
            if given and wanted and given != wanted:
                table = table.with_column(_converted(column, np.arange(start + 1, stop), given, wanted))
                note = Message(
                    "restated_unit",
                    "From {cell} on, “{name}” is in {given}. Those values count in {unit}, or as missing if they "
                    "cannot be converted.",
                    cell=table.address(name, start),
                    name=name,
                    given=given,
                    unit=wanted,
                )
                notes.append(note)
    table = table.take(np.delete(np.arange(table.rows), starts))
    return replace(table, notes=(*table.notes, *notes))


def _states_units(numbers: list[Column], row: int) -> bool:
    """Whether most of its texts are units, and one of them is of its column's kind."""
    texts = {column: column.unread[row].strip("()[]（）") for column in numbers if row in column.unread}
    known = {column: text for column, text in texts.items() if is_unit(text) or is_percent(text)}
    units = ((text, stated_unit(column.name, column.unit)) for column, text in known.items())
    return 2 * len(known) >= len(texts) and any(unit and scale_between(text, unit) for text, unit in units)


def _converted(column: Column, rows: np.ndarray, given: str, wanted: str) -> Column:
    values = column.values.copy()
    if scale := scale_between(given, wanted, column.name):
        values[rows] = scale.apply(values[rows])
        return replace(column, values=values)
    unread = {row: f"{number_text(values[row])} {given}" for row in rows[~np.isnan(values[rows])].tolist()}
    values[rows] = np.nan
    return replace(column, values=values, unread=column.unread | unread)
