"""Columns as a model knows them, and the raw matrix: one float per cell, a category as the code of its level."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message, list_in_full
from bpdesk.data.formulas.derivation import Derivation
from bpdesk.data.matching import in_model_units, in_variable_unit, new_notes, unit_of
from bpdesk.data.table import CODE_PREFIX, Column, Kind, Parts, Table, fold, list_cells

_MOST_CELLS_NAMED = 8
_ROWS_AT_A_TIME = 2048
_TRUTH_VALUES = {"false": "0", "true": "1"}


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
    logarithmic: bool = False  # Of a target: it is fitted, blended and scored as its logarithm.
    parts: Parts = ()  # Of a time that new rows may give in several columns.
    fill: float | None = None  # Of an input: what an empty cell stands for, if that is not a typical value.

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
    chosen = values.take(rows)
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
        low, high = float(values[0]), float(values[-1])
        return Variable(column.name, column.kind, low, high, median, unit=unit_of(column), parts=column.parts)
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


def shared_matrix(columns: Sequence[Column]) -> np.ndarray | None:
    """If the columns are just those of one such matrix already, a view of it that cannot be written to."""
    matrix = columns[0].values.base
    if not isinstance(matrix, np.ndarray) or matrix.shape[1:] != (len(columns),) or not matrix.flags.f_contiguous:
        return None
    pairs = zip(matrix.T, columns, strict=True)
    if any(own.__array_interface__ != column.values.__array_interface__ for own, column in pairs):
        return None
    view = matrix.view()
    view.flags.writeable = False
    return view


def raw_inputs(
    table: Table, variables: Sequence[Variable], values: np.ndarray | None = None, read_cells: bool = False
) -> RawInputs:
    """Match the table's columns to the variables by name and unit, and say which cells will have to be filled.

    `values` is those columns `side_by_side`, if that is at hand; it becomes the result. `read_cells` is for new
    rows: an unread cell such as “5 cm” is converted or refused. In the training table it is missing, as the checks say.
    """
    given, table = table, in_model_units(table, variables, read_cells=read_cells)
    if absent := [variable.name for variable in variables if table.find(variable.name) is None]:
        raise BpdeskError(
            "missing_inputs",
            "The model needs columns that this table lacks: {absent}. The table has: {present}.",
            absent=list_in_full(absent),
            present=table.names,
        )
    if values is None:
        values = side_by_side([table[variable.name] for variable in variables], table.rows)
    unusable = np.zeros(table.rows, dtype=bool)
    notes = new_notes(given, table)
    for index, variable in enumerate(variables):
        column = table[variable.name]
        matched, unmatched = raw_values(column, variable)
        if matched is not column.values:
            values = np.require(values, requirements=["F", "W"])
            values[:, index] = matched
        unusable[unmatched] = True
        if variable.fill is not None:
            notes += fill_notes(column, variable)
            continue
        if len(unmatched):
            notes.append(_unmatched_note(variable, column.name, name_cells(table, column.name, unmatched)))
        if blank := int(np.count_nonzero(np.isnan(values[:, index]))) - len(unmatched):
            note = Message(
                "filled_inputs",
                "In “{name}”, {count} empty [cell was|cells were] filled in from the training rows.",
                name=column.name,
                count=blank,
            )
            notes.append(note)
    return RawInputs(with_fills(values, variables), unusable, tuple(notes))


def with_fills(raw: np.ndarray, variables: Sequence[Variable]) -> np.ndarray:
    """Raw rows with each variable's `fill` in its empty cells. A row with no input at all stays empty."""
    if all(variable.fill is None for variable in variables):
        return raw
    empty = np.isnan(raw)
    fills = np.array([variable.fill for variable in variables], float)
    return np.where(empty & ~empty.all(axis=-1, keepdims=True), fills, raw)


def fill_notes(column: Column, variable: Variable) -> list[Message]:
    if variable.fill is None or not (column.missing or variable.levels):
        return []
    if variable.levels:
        return [
            Message(
                "filled_inputs.ticks",
                "In “{name}”, anything but “{tick}” means no, and is shown as “-”.",
                name=column.name,
                tick=variable.levels[int(variable.fill) - 1],
            )
        ]
    note = Message(
        "filled_inputs.learnt",
        "In “{name}”, {count} [cell without a number counts|cells without a number count] as {fill}. If "
        "that is wrong, type the values.",
        name=column.name,
        count=column.missing,
        fill=variable.fill,
    )
    return [note]


def raw_values(column: Column, variable: Variable) -> tuple[np.ndarray, np.ndarray]:
    """The column in the variable's terms, and the rows whose text is not a known level or not a number."""
    column = in_variable_unit(column, variable, read_cells=False)
    if variable.kind != "category" and column.kind == variable.kind:
        return _numbers(column, variable)
    column = column.as_category()
    if variable.kind == "category":
        codes = {_level_key(level): code for code, level in enumerate(variable.levels)}
        codes |= {fold(level): code for code, level in enumerate(variable.levels)}
        codes |= {level: code for code, level in enumerate(variable.levels)}
        spellings = ((level, fold(level), _level_key(level)) for level in column.levels)
        lookup = np.array([next((codes[key] for key in keys if key in codes), np.nan) for keys in spellings], float)
    else:
        from bpdesk.data.reading import typed_column

        typed = typed_column(column.name, column.levels, variable.kind)
        lookup = _numbers(in_variable_unit(replace(typed, unit=typed.unit or column.unit), variable), variable)[0]
    values = np.append(lookup, np.nan)[column.codes]
    # NA is a level only to a model that learnt it as one.
    stated = np.array([*(level != "NA" for level in column.levels), False])[column.codes]
    return values, np.flatnonzero(np.isnan(values) & stated)


def _numbers(column: Column, variable: Variable) -> tuple[np.ndarray, np.ndarray]:
    """Where training had 0 and 1, FALSE and TRUE are those."""
    values = column.values
    if column.unread and (variable.low, variable.high) == (0, 1):
        values = values.copy()
        values[list(column.unread)] = [float(_TRUTH_VALUES.get(fold(text), "nan")) for text in column.unread.values()]
    return values, np.array(sorted(row for row in column.unread if np.isnan(values[row])), dtype=int)


def _level_key(level: str) -> str:
    """Equal for the spellings of one level: TRUE and 1, “Steel” and “steel.”, “code 3” and 3."""
    key = fold(CODE_PREFIX.sub("", level)).rstrip(".。")
    return _TRUTH_VALUES.get(key, key)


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
            "“{name}” has values that no training row had: {cells}. They are treated as the average of {levels}.",
            name=name,
            cells=cells,
            levels=variable.levels,
        )
    return Message(
        "unread_input",
        "“{name}” has cells that could not be read: {cells}. They are replaced by the median of the training rows.",
        name=name,
        cells=cells,
    )
