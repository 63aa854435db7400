"""Cells that mean something else: codes for a missing value, and a setting written once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.checks.finding import ROWS_SAMPLED, Finding, Remedy, blanking
from bpdesk.data.edits import filled_down
from bpdesk.data.result_texts import is_excuse, is_void, remarked
from bpdesk.data.roles import Roles
from bpdesk.data.sparse_columns import batch_starts, is_ticks, is_written_once
from bpdesk.data.splits import subsample
from bpdesk.data.table import Column, Table
from bpdesk.data.trends import ROWS_MEASURED, depends_on, gain, terms_of
from bpdesk.data.variables import name_cells

# What loggers and surveys write for “no reading”: nines, the limits of 16 bits, and some round numbers.
_SENTINELS = (
    {sign * (10**digits - 1) for digits in range(1, 8) for sign in (1, -1)}
    | {99.9, 99.99, 999.9, -99.9, -999.25, 6999, -6999}
    | {-32_767, -32_768, 32_767, 65_535}
    | {-1, -100, -200, -1000, -1e30, 1e30}
)
_FEWEST_DISTINCT = 6  # Among fewer values, -1 or 9 is a code like the others.
_SUSPECT_ONCE = 99  # A smaller sentinel must occur twice.
_SUSPECT_ANYWHERE = 100  # A larger sentinel, found in one column, counts in the others too.
_GAP_IN_STEPS = 5  # How far a negative sentinel lies below values that are never negative.
_VALUES_FOR_A_STEP = 20
_FEWEST_ZEROS, _MOST_INPUTS, _UNRELATED_P = 3, 100, 0.05


def sentinels(table: Table, roles: Roles) -> list[Finding]:
    """Numbers such as -200 that stand for “no reading” among the inputs and targets."""
    rows = roles.included(table.rows)
    sample = subsample(rows, ROWS_SAMPLED)
    columns = [table[name] for name in (*roles.inputs, *roles.targets) if table[name].kind == "number"]
    marks = {column.name: _sentinel(column.values[sample]) for column in columns}
    findings = []
    for mark in sorted({mark for mark in marks.values() if mark is not None}):
        cells = {}
        for column in columns:
            values = column.values[rows]
            is_end = mark == (np.fmin if mark < 0 else np.fmax).reduce(values)
            if is_end and (abs(mark) > _SUSPECT_ANYWHERE or marks[column.name] == mark):
                cells[column.name] = rows[values == mark]
        if cells:
            message = Message(
                "sentinel",
                "{value} looks like a code for a missing value. It is in {count} [cell|cells] of {names}.",
                value=mark,
                count=sum(map(len, cells.values())),
                names=list(cells),
            )
            findings.append(Finding(message, tuple(cells), next(iter(cells.values())), blanking(cells), serious=True))
    return [*findings, *_pending_zeros(table, roles, rows), *_void_rows(table, roles, rows)]


def _void_rows(table: Table, roles: Roles, rows: np.ndarray) -> Iterator[Finding]:
    void = rows[remarked(table, is_void, (*roles.inputs, *roles.targets))[rows]]
    if roles.targets and len(void := void[~np.isnan(table[roles.targets[0]].values[void])]):
        message = Message(
            "sentinel.void",
            "A remark says that these results are void, but they are used: {cells}. Exclude their rows.",
            cells=name_cells(table, roles.targets[0], void),
        )
        label = Message("part.exclude_void", "Exclude these rows")
        remedy = Remedy(label, lambda table, roles: (table, roles.mark(void.tolist(), "excluded")))
        yield Finding(message, rows=void, remedy=remedy, serious=True)


def _pending_zeros(table: Table, roles: Roles, rows: np.ndarray) -> Iterator[Finding]:
    """A target's zeros that stand for no reading: beside “not tested yet”, in its last rows, or with no cause."""
    for column in (table[name] for name in roles.targets if table[name].kind == "number"):
        if not len(zeros := rows[column.values[rows] == 0]):
            continue
        if len(excused := zeros[remarked(table, is_excuse)[zeros]]):
            zeros = excused
            message = Message(
                "sentinel.pending",
                "“{name}” is 0 in rows whose remark says that they were not measured: {cells}.",
                name=column.name,
                cells=name_cells(table, column.name, zeros),
            )
        elif not _is_apart_from_zero(column.take(rows).known):
            continue
        elif not np.nan_to_num(column.values[rows[rows > zeros[0]]]).any():
            message = Message(
                "sentinel.closing_zeros",
                "“{name}” is 0 only in its last rows: {cells}. If those are not measured yet, empty the cells.",
                name=column.name,
                cells=name_cells(table, column.name, zeros),
            )
        elif _zeros_have_no_cause([table[name] for name in roles.inputs], column, rows):
            message = Message(
                "sentinel.stray_zeros",
                "The inputs explain “{name}”, but not its zeros: {cells}. If those were not measured, empty the cells.",
                name=column.name,
                cells=name_cells(table, column.name, zeros),
            )
        else:
            continue
        yield Finding(message, (column.name,), zeros, blanking({column.name: zeros}), serious=True)


def _is_apart_from_zero(values: np.ndarray) -> bool:
    """Whether 0 is much further from the other values than those are from each other."""
    others = np.unique(values[values != 0])
    return len(others) >= _FEWEST_DISTINCT and bool(others[0] > _GAP_IN_STEPS * np.quantile(np.diff(others), 0.9))


def _zeros_have_no_cause(inputs: Sequence[Column], target: Column, rows: np.ndarray) -> bool:
    """True zeros, as of runs that fail, come with certain settings."""
    rows = subsample(rows[~np.isnan(target.values[rows])], ROWS_MEASURED)
    is_zero = target.values[rows] == 0
    if is_zero.sum() < _FEWEST_ZEROS or len(inputs) > _MOST_INPUTS or not depends_on(inputs, target, rows[~is_zero]):
        return False
    return gain(is_zero * 1.0, terms_of(inputs, rows)).p > _UNRELATED_P


def _sentinel(values: np.ndarray) -> float | None:
    """The least or greatest value, if it is one of `_SENTINELS` and lies well apart from the rest."""
    distinct = np.unique(values[~np.isnan(values)])
    if len(distinct) < _FEWEST_DISTINCT:
        return None
    for end, rest in ((distinct[0], distinct[1:]), (distinct[-1], distinct[-2::-1])):
        if end in _SENTINELS and (abs(end) >= _SUSPECT_ONCE or np.count_nonzero(values == end) > 1):
            gap = abs(rest[0] / 2 - end / 2)  # Halved, so that no difference overflows.
            span = abs(rest[-1] / 2 - rest[0] / 2)
            if gap > span or (
                end < 0 <= rest[0] and gap > _GAP_IN_STEPS * np.median(np.abs(np.diff(rest[:_VALUES_FOR_A_STEP])))
            ):
                return float(end)
    return None


def written_once(table: Table, roles: Roles) -> Iterator[Finding]:
    """Inputs that only a batch's first row has: in batches of about one size, or several in the very same rows."""
    alike = defaultdict(list)
    for column in (table[name] for name in roles.inputs):
        if not (column.formula or is_ticks(column)) and len(starts := batch_starts(column)):
            alike[starts.tobytes()].append(column.name)
    for names in (tuple(each) for each in alike.values() if len(each) > 1 or is_written_once(table[each[0]])):
        message = Message(
            "written_once", "Only the first row of each batch seems to have a value for {names}.", names=names
        )
        yield Finding(message, names, remedy=_filling_down(names), serious=True)


def _filling_down(names: Sequence[str]) -> Remedy:
    def apply(table: Table, roles: Roles) -> tuple[Table, Roles]:
        return reduce(Table.with_column, (filled_down(table[name]) for name in names), table), roles

    return Remedy(Message("part.fill_down", "Fill the rest from above"), apply)
