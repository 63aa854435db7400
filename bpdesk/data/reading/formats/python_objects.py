"""Tables from what Python callers hold: dictionaries, data frames, arrays and typed-in cells."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.data.reading.grid import GridBuilder
from bpdesk.data.reading.options import Expected, ReadOptions, expected_kinds
from bpdesk.data.reading.types.cells import Cells
from bpdesk.data.reading.types.inference import TypeInference
from bpdesk.data.table import Column, Kind, Table, distinct_names, row_number


def typed_column(name: str, texts: Iterable[Any], kind: Kind | None = None) -> Column:
    """The cells, read as those of a file are. With a `kind`, those that do not fit it go to `unread`."""
    return _typed(name, texts, kind)[0]


def table_of_objects(data: Any, expected: Expected) -> Table:
    if hasattr(data, "items"):
        one_case = isinstance(data, Mapping) and all(np.ndim(cells) == 0 for cells in data.values())
        return table_of_columns([(name, [cells] if one_case else cells) for name, cells in data.items()], expected)
    if isinstance(data, Sequence) and data and all(isinstance(row, Mapping) for row in data):
        names = list(dict.fromkeys(name for row in data for name in row))
        return table_of_columns([(name, [row.get(name) for row in data]) for name in names], expected)
    if hasattr(data, "columns"):
        return table_of_columns([(name, data[name]) for name in data.columns], expected)
    try:
        matrix = np.asarray(data)
        if matrix.dtype.kind == "U":  # Numbers beside text stay numbers.
            matrix = np.asarray(data, object)
    except ValueError as error:
        raise BpdeskError("not_a_table", "The rows are not all of one length.") from error
    if matrix.dtype.names:
        return table_of_columns([(name, matrix[name]) for name in matrix.dtype.names], expected)
    if matrix.ndim != 2:
        raise BpdeskError(
            "not_a_table", "A table is a path, a dict of columns, a list of dicts, a data frame or a 2-D array."
        )
    if expected and len(expected) != matrix.shape[1]:
        raise BpdeskError(
            "wrong_width",
            "Each row needs {count} values ({names}), not {found}.",
            count=len(expected),
            names=list(expected),
            found=matrix.shape[1],
        )
    names = list(expected) or [f"x{number + 1}" for number in range(matrix.shape[1])]
    if matrix.dtype.kind in "fiu" and set(expected.values()) <= {"number"} and not np.isinf(matrix).any():
        matrix = matrix.astype(float, copy=False)
        return Table(tuple(Column(name, "number", values) for name, values in zip(names, matrix.T, strict=True)))
    return table_of_columns(list(zip(names, matrix.T, strict=True)), expected)


def table_of_columns(columns: Sequence[tuple[Any, Any]], expected: Expected) -> Table:
    names = distinct_names(str(name) for name, _ in columns)
    typed = list(map(_typed, names, (cells for _, cells in columns), expected_kinds(names, expected)))
    if len({len(column.values) for column, _ in typed}) > 1:
        lengths = [f"{column.name}: {len(column.values)}" for column, _ in typed]
        raise BpdeskError("not_a_table", "The columns are not all of one length: {lengths}.", lengths=lengths)
    return Table(tuple(column for column, _ in typed), tuple(note for _, notes in typed for note in notes))


def _typed(name: str, cells: Any, kind: Kind | None) -> tuple[Column, list[Message]]:
    if (
        kind is None and str(getattr(cells, "dtype", "")) == "category"
    ):  # As pandas declares one, be its levels numbers.
        kind = "category"
    array = np.asarray(cells) if hasattr(cells, "__array__") else None
    if isinstance(cells, str) or not isinstance(cells, Iterable) or (array is not None and array.ndim != 1):
        raise BpdeskError("not_a_table", "The column “{name}” is not a flat list of values.", name=name)
    if array is not None and array.dtype.kind == "M" and kind in (None, "date"):
        return Column(name, "date", (array - np.datetime64(0, "s")) / np.timedelta64(1, "s")), []
    if array is not None and array.dtype.kind in "fiu":
        cells = array.astype(float, copy=False)
        if kind in (None, "number") and not np.isinf(cells).any():
            return Column(name, "number", cells), []
    else:
        cells = list(cells) if array is None or array.dtype.kind == "M" else array.tolist()
    builder = GridBuilder()
    builder.add_parsed([builder.parse(cells)], len(cells), 1)
    grid = builder.finish()
    source = Cells(name, grid.numbers[:, 0], grid.codes[:, 0], grid.types[:, 0], grid.pool, row_number)
    inference = TypeInference([source], ReadOptions(), ",")
    return inference.column(source, kind), inference.notes()
