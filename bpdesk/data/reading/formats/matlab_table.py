"""One table from a workspace, where inputs and targets, and training and test rows, are often apart."""

from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.data.reading.formats.matlab_choice import choose_variables, names_of
from bpdesk.data.reading.formats.matlab_matrices import Matrix, Orientation, Stacks, agree, orientation_of, stacks_of
from bpdesk.data.reading.formats.python_objects import table_of_columns
from bpdesk.data.reading.limits import check_shape
from bpdesk.data.reading.options import Expected, ReadOptions, by_position_note, count_expected
from bpdesk.data.table import Kind, Table, clock_text

_Columns = list[tuple[str, np.ndarray]]


def table_of_variables(
    variables: dict[str, Any], options: ReadOptions, expected: Expected
) -> tuple[Table, ReadOptions]:
    """The table, and the options with the variables and orientation that made it."""
    matrices = {
        name: Matrix.of(name, content) for name, content in variables.items() if content is not None and len(content)
    }
    stacks = _stacks(matrices, options)
    orientation = options.orientation or orientation_of(stacks)
    if not agree(stacks, orientation):
        sizes = [matrix.label for matrix in chain(*stacks)]
        raise BpdeskError("unequal_variables", "These do not have the same number of samples: {sizes}.", sizes=sizes)
    names = names_of(stacks)
    counts = [matrix.extent(orientation)[0] for matrix in stacks[0]]
    check_shape(sum(counts), sum(stack[0].extent(orientation)[1] for stack in stacks))
    if orientation == "rows":
        notes = [Message("samples_in_rows.matrices", "Each row of {names} was taken as a sample.", names=names)]
    else:
        notes = [Message("samples_in_columns.matrices", "Each column of {names} was taken as a sample.", names=names)]
    groups = [_stacked(stack, orientation) for stack in stacks]
    has_targets = len(groups) > 1 and not stacks[-1][0].fields
    used = set(names)
    if options.convert != "no":
        is_wanted = count_expected((name for name, _ in groups[-1]), expected)
        if has_targets and not is_wanted and (classes := _one_hot_classes(groups[-1])) is not None:
            name = stacks[-1][0].name
            facts = {"name": name, "count": len(groups[-1])}
            notes.append(Message("one_hot", "“{name}” marks one of {count} classes for each sample.", **facts))
            groups[-1] = [(name, classes)]
        if not stacks[0][0].fields and (headings := _headings(matrices, used, groups)):
            groups = _renamed(groups, [str(cell) for _, cells in headings.columns("rows") for cell in cells])
            notes.append(Message("headings_variable", "The columns are named by “{name}”.", name=headings.name))
            used.add(headings.name)
    # A model trained on P is asked about P_test.
    if expected and not count_expected((name for name, _ in chain(*groups)), expected):
        is_in_subset = len(groups) == 1 and stacks[0][0].subset is not None and len(groups[0]) > len(expected)
        if len(groups[0]) == len(expected):
            groups = _renamed(groups, list(expected))
            notes.append(by_position_note(expected))
        elif is_in_subset:
            groups = _renamed(groups, _as_in_training(stacks[0][0], matrices, orientation))
    table = _typed(list(chain(*groups)), expected)
    test_rows = frozenset[int]()
    if stacks[0][-1].subset == "test" and len(counts) > 1:
        test_rows = frozenset(range(table.rows - counts[-1], table.rows))
        tests = {"names": [stack[-1].name for stack in stacks], "count": counts[-1]}
        notes.append(Message("test_variables", "The {count} samples of {names} are held out as the test set.", **tests))
    if unused := [name for name in variables if name not in used]:
        notes.append(Message("unused_variables", "The variables {names} were left out.", names=unused))
    targets = table.names[-len(groups[-1]) :] if has_targets else ()
    table = replace(table, notes=(*notes, *table.notes), marked_targets=targets, marked_test=test_rows)
    return table, replace(options, variables=names, orientation=orientation)


def _stacks(matrices: dict[str, Matrix], options: ReadOptions) -> Stacks:
    if not matrices:
        raise BpdeskError("empty_file", "The MATLAB file holds no matrix or vector of numbers.")
    if not options.variables:
        return choose_variables(list(matrices.values()), options)
    if unknown := [name for name in options.variables if name not in matrices]:
        raise BpdeskError(
            "unknown_variable", "The file has no matrix {names}. It has {known}.", names=unknown, known=list(matrices)
        )
    chosen = [matrices[name] for name in options.variables]
    stacks = stacks_of(chosen)
    is_stacked = agree(stacks, options.orientation or orientation_of(stacks))
    return stacks if is_stacked else [[matrix] for matrix in chosen]


def _stacked(stack: list[Matrix], orientation: Orientation) -> _Columns:
    """The subsets one below another, under the names of the first. Tables are matched by name."""
    first, *others = (matrix.columns(orientation) for matrix in stack)
    for matrix, columns in zip(stack[1:], others, strict=True):
        by_name = dict(columns)
        if matrix.fields and by_name.keys() == dict(first).keys():
            columns[:] = [(name, by_name[name]) for name, _ in first]
    joined = []
    for place, (name, cells) in enumerate(first):
        parts = [cells, *(columns[place][1] for columns in others)]
        if len({part.dtype.kind for part in parts}) > 1 and not all(part.dtype.kind in "fiub" for part in parts):
            parts = [part.astype(object) for part in parts]
        joined.append((name, np.concatenate(parts) if others else cells))
    return joined


def _as_in_training(matrix: Matrix, matrices: dict[str, Matrix], orientation: Orientation) -> list[str]:
    """The names that the columns of Test had when it lay below Train."""
    stack = next(stack for stack in stacks_of(list(matrices.values())) if matrix in stack)
    return [name for name, _ in stack[0].columns(orientation)] if agree([stack], orientation) else []


def _one_hot_classes(columns: _Columns) -> np.ndarray | None:
    """The number of the one column that is 1 in each sample, while the rest are 0, or else all -1."""
    if len(columns) < 2 or any(cells.dtype.kind not in "fiub" for _, cells in columns):
        return None
    values = np.array([cells for _, cells in columns], float)
    marks = values == 1
    if (marks.sum(axis=0) != 1).any() or np.unique(values[~marks]).tolist() not in ([0], [-1]):
        return None
    return (marks.argmax(axis=0) + 1).astype(bytes)


def _headings(matrices: dict[str, Matrix], used: set[str], groups: list[_Columns]) -> Matrix | None:
    """A list of texts with a name for each input, or for every column."""
    sizes = len(groups[0]), sum(map(len, groups))
    unused = (matrix for name, matrix in matrices.items() if name not in used)
    return next((matrix for matrix in unused if matrix.size in sizes and matrix.is_headings), None)


def _renamed(groups: list[_Columns], names: list[str]) -> list[_Columns]:
    """With these names for the first columns."""
    given = iter(names)
    return [[(next(given, name), cells) for name, cells in group] for group in groups]


def _typed(columns: _Columns, expected: Expected) -> Table:
    """Categories stay categories, be their names numbers, and durations are read as any others are."""
    categories: dict[str, Kind] = {name: "category" for name, cells in columns if cells.dtype.kind == "S"}
    plain: list[tuple[str, Any]] = []
    for name, cells in columns:
        if cells.dtype.kind == "m":
            hours = cells.astype("timedelta64[ms]") / np.timedelta64(1, "h")
            plain.append((name, [clock_text(each) if each == each else "" for each in hours.tolist()]))
        else:
            plain.append((name, cells))
    return table_of_columns(plain, {**categories, **expected})
