"""Columns as a model knows them, and the raw matrix: one float per cell, a category as the code of its level."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.data.formulas.derivation import Derivation
from bpdesk.data.table import Column, Kind, Table, fold, list_cells

_MOST_CELLS_NAMED = 8
_ROWS_AT_A_TIME = 2048


@dataclass(frozen=True)
class Variable:
    """What the training rows held in a column: its range or its levels, and the median or commonest code.

    One with a `derivation` is computed from other inputs. An `indirect` one reaches the networks only through those.
    """

    name: str
    kind: Kind
    low: float
    high: float
    typical: float
    levels: tuple[str, ...] = ()
    unit: str = ""
    derivation: Derivation | None = None
    indirect: bool = False

    def column(self, values: np.ndarray) -> Column:
        """Raw values as a table column again."""
        return Column(self.name, self.kind, values, self.levels)


@dataclass(frozen=True, eq=False)
class RawInputs:
    """`values` is rows x variables with NaN for missing. `unusable` marks rows with text that the model cannot use."""

    values: np.ndarray
    unusable: np.ndarray
    notes: tuple[Message, ...]


def known_ascending(values: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """The values at these rows, sorted, without the missing ones."""
    chosen = values[rows]
    chosen.sort()
    return chosen[: np.searchsorted(chosen, np.nan)]


def median_of_sorted(ascending: np.ndarray) -> float:
    return float(ascending[(len(ascending) - 1) // 2] / 2 + ascending[len(ascending) // 2] / 2)


def describe(column: Column, rows: np.ndarray) -> Variable:
    return describe_sorted(column, known_ascending(column.values, rows))


def describe_sorted(column: Column, values: np.ndarray) -> Variable:
    """As `describe`, from the column's `known_ascending` values."""
    if not len(values):
        raise BpdeskError("empty_column", "“{name}” has no value in any training row. Ignore it.", name=column.name)
    if column.kind != "category":
        median = median_of_sorted(values)
        return Variable(column.name, column.kind, float(values[0]), float(values[-1]), median, unit=column.unit)
    codes, counts = np.unique(values, return_counts=True)
    levels = tuple(column.levels[int(code)] for code in codes)
    return Variable(column.name, "category", 0.0, len(levels) - 1.0, float(counts.argmax()), levels)


def name_order(variables: Sequence[Variable]) -> list[int]:
    """Indices sorted by name, x2 before x10. Networks train in this order, so the file's column order has no effect."""

    def key(index: int) -> list[str]:
        return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", fold(variables[index].name))]

    return sorted(range(len(variables)), key=key)


def side_by_side(columns: Sequence[Column], rows: int) -> np.ndarray:
    """The columns' values as a matrix that is stored by columns."""
    matrix = np.empty((rows, len(columns)), order="F")
    # Columns that interleave in memory, as those of most arrays do, are copied while their rows are in the cache.
    interleaved = not all(column.values.flags.c_contiguous for column in columns)
    step = _ROWS_AT_A_TIME if interleaved else max(rows, 1)
    for start in range(0, rows, step):
        for index, column in enumerate(columns):
            matrix[start : start + step, index] = column.values[start : start + step]
    return matrix


def raw_inputs(table: Table, variables: Sequence[Variable], values: np.ndarray | None = None) -> RawInputs:
    """Match the table's columns to the variables by name, and say which cells will have to be filled.

    `values` is those columns `side_by_side`, if that is at hand; it becomes the result.
    """
    if absent := [variable.name for variable in variables if table.find(variable.name) is None]:
        raise BpdeskError(
            "missing_inputs",
            "The model needs columns that this table lacks: {absent}. The table has: {present}.",
            absent=absent,
            present=table.names,
        )
    if values is None:
        values = side_by_side([table[variable.name] for variable in variables], table.rows)
    unusable = np.zeros(table.rows, dtype=bool)
    notes: list[Message] = []
    for index, variable in enumerate(variables):
        column = table[variable.name]
        matched, unmatched = raw_values(column, variable)
        if matched is not column.values:
            values[:, index] = matched
        unusable[unmatched] = True
        if len(unmatched):
            notes.append(_unmatched_note(variable, column.name, name_cells(table, column.name, unmatched)))
        if blank := int(np.isnan(values[:, index]).sum()) - len(unmatched):
            note = Message(
                "filled_inputs",
                "Empty cells in “{name}”, filled from the training rows: {count}.",
                name=column.name,
                count=blank,
            )
            notes.append(note)
    return RawInputs(values, unusable, tuple(notes))


def raw_values(column: Column, variable: Variable) -> tuple[np.ndarray, np.ndarray]:
    """The column in the variable's terms, and the rows whose text is not a known level or not a number."""
    if variable.unit and column.unit and fold(variable.unit) != fold(column.unit):
        raise BpdeskError(
            "other_unit",
            "“{name}” is in {given} here, but the model was trained on {unit}. Convert it first.",
            name=column.name,
            given=column.unit,
            unit=variable.unit,
        )
    if variable.kind != "category" and column.kind == variable.kind:
        return column.values, np.array(sorted(column.unread), dtype=int)
    column = column.as_category()
    if variable.kind == "category":
        codes = {fold(level): code for code, level in enumerate(variable.levels)}
        codes |= {level: code for code, level in enumerate(variable.levels)}
        lookup = np.array([codes.get(level, codes.get(fold(level), np.nan)) for level in column.levels], dtype=float)
    else:
        from bpdesk.data.reading import typed_column

        lookup = typed_column(column.name, column.levels, variable.kind).values
    values = np.append(lookup, np.nan)[column.codes]
    return values, np.flatnonzero(np.isnan(values) & ~np.isnan(column.values))


def name_cells(table: Table, name: str, rows: np.ndarray) -> Message:
    """The first few cells with their addresses: “D” at C4, “E” at C9 and 3 more."""
    cells = [
        Message("part.text_at_cell", "“{text}” at {cell}", text=table[name].text(row), cell=table.address(name, row))
        for row in rows[:_MOST_CELLS_NAMED].tolist()
    ]
    return list_cells(cells, len(rows))


def _unmatched_note(variable: Variable, name: str, cells: Message) -> Message:
    if variable.kind == "category":
        return Message(
            "unknown_level",
            "“{name}” has values that no training row had: {cells}. The average of {levels} stands in for them.",
            name=name,
            cells=cells,
            levels=variable.levels,
        )
    return Message(
        "unread_input",
        "“{name}” has cells that could not be read: {cells}. The training rows' median stands in for them.",
        name=name,
        cells=cells,
    )
