"""Reading a project's source file again, with all that the user has said about its columns and rows."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.data.conversions import conversions
from bpdesk.data.edits import with_kind
from bpdesk.data.formulas.columns import computed
from bpdesk.data.formulas.parser import shown
from bpdesk.data.matching import in_earlier_units, new_notes
from bpdesk.data.proposals import propose_role
from bpdesk.data.reading.rereading import read_again
from bpdesk.data.roles import Role, Roles
from bpdesk.data.splits import same_rows
from bpdesk.data.table import Column, Table
from bpdesk.project.project import Project

_ROWS_COMPARED = 20  # to recognise a renamed column


def reloaded(project: Project, progress: Callable[[float], object] | None = None) -> tuple[Table, Roles, list[Message]]:
    """The new table and roles, and what has changed. A new column is never made an input unasked."""
    if project.source is None:
        raise BpdeskError("no_source", "This table did not come from a file.")
    old = replace(project.table, columns=tuple(column for column in project.table.columns if not column.formula))
    fresh = read_again(project.source.path, project.source.options, old, progress)
    read, fresh = fresh, in_earlier_units(fresh, old)
    earlier = _earlier_columns(old, fresh)
    notes = [
        Message(
            "reloaded",
            "Reloaded {rows} rows in place of {before}. Undo brings back the earlier table, with any edits.",
            rows=fresh.rows,
            before=old.rows,
        )
    ]
    notes += new_notes(read, fresh)
    columns = []
    roles: dict[str, Role] = {}
    for place, column in enumerate(fresh.columns):
        if before := earlier.get(column.name):
            column = _like(column, before, notes)
            roles[column.name] = project.roles.columns[before.name]
        else:
            roles[column.name] = "label" if propose_role(column, first=place == 0) == "label" else "ignored"
        columns.append(column)
    table = replace(fresh, columns=tuple(columns))
    if added := [name for name in fresh.names if name not in earlier]:
        notes.append(Message("new_columns", "New columns, not used until you give them a role: {names}.", names=added))
    if gone := [name for name in old.names if name not in roles]:
        notes.append(Message("lost_columns", "Columns that the file no longer has: {names}.", names=gone))
    table = _with_formulas(table, project.table, notes)
    roles |= {column.name: project.roles.columns[column.name] for column in table.columns if column.formula}
    bounds = {name: ends for name, ends in project.roles.bounds.items() if name in roles}
    carried = replace(project.roles, columns=roles, bounds=bounds)
    if marked := sorted(carried.excluded | carried.pinned_training | carried.pinned_test):
        places = _new_places(old, table)
        carried = carried.moved(places)
        if lost := [row + 1 for row in marked if places[row] < 0]:
            notes.append(Message("lost_rows", "Excluded or pinned rows that were not found again: {rows}.", rows=lost))
    return table, carried, notes


def _with_formulas(table: Table, old: Table, notes: list[Message]) -> Table:
    """The old formula columns, computed anew. One gives way to a column of its name that the file now has."""
    for column in (column for column in old.columns if column.formula):
        with suppress(BpdeskError):
            if table.find(column.name) is None:
                table = table.with_column(replace(column, values=computed(column, table)))
                continue
        notes.append(
            Message(
                "lost_formula",
                "The formula “{name}” = {formula} was dropped: the file lacks a column that it needs, or has one of "
                "its name.",
                name=column.name,
                formula=shown(column.formula),
            )
        )
    return table


def _earlier_columns(old: Table, fresh: Table) -> dict[str, Column]:
    """The old column for each fresh one: by name, or if it was renamed, by its place and its first values."""
    earlier = {match.name: column for column in old.columns if (match := fresh.find(column.name))}
    unmatched = {column.source_column: column for column in old.columns if column not in earlier.values()}
    rows = min(old.rows, fresh.rows, _ROWS_COMPARED)
    for column in fresh.columns:
        before = unmatched.get(column.source_column)
        if before and sum(before.text(row) == column.text(row) for row in range(rows)) > rows / 2:
            earlier.setdefault(column.name, before)
    return earlier


def _like(column: Column, before: Column, notes: list[Message]) -> Column:
    """The earlier name and kind, and the conversion, if any, that gives more of the earlier values."""
    column = replace(column, name=before.name)
    plain = with_kind(column, before.kind)
    if before.kind != "number" or not plain.unread:
        return plain
    shared = min(len(column.values), len(before.values))

    def agreement(other: Column) -> tuple[int, int]:
        same = (other.values[:shared] == before.values[:shared]).sum()
        mended = 0 if before.unread else np.isin(other.values[list(plain.unread)], before.values).sum()
        return int(same), int(mended)

    best = max(conversions(plain), key=lambda each: agreement(each.column), default=None)
    if best is None or agreement(best.column) <= agreement(plain):
        return plain
    notes.append(Message("converted_again", "“{name}” was converted again.", name=column.name))
    return best.column


def _new_places(old: Table, new: Table) -> np.ndarray:
    """Where each old row is now, or -1. Rows are known by their content; an edited one by its unchanged neighbours."""
    shared = [(column, new[column.name]) for column in old.columns if column.name in new.names]
    stacked = (Column("", "number", np.append(_comparable(before), _comparable(after))) for before, after in shared)
    cases = same_rows(stacked, np.arange(old.rows + new.rows))
    # The first of several equal rows is matched with the first, the second with the second.
    before, after = (part * len(cases) + _occurrences(part) for part in np.split(cases, [old.rows]))
    _, old_rows, new_rows = np.intersect1d(before, after, assume_unique=True, return_indices=True)
    places = np.append(np.full(old.rows + 1, -1), new.rows)  # With a row before the first and one after the last.
    places[old_rows + 1] = new_rows
    anchors = np.append(0, np.flatnonzero(places >= 0))
    for gap in np.flatnonzero((np.diff(anchors) > 1) & (np.diff(anchors) == np.diff(places[anchors]))).tolist():
        start, stop = anchors[gap : gap + 2]
        places[start:stop] = places[start] + np.arange(stop - start)
    return places[1:-1]


def _occurrences(cases: np.ndarray) -> np.ndarray:
    """How often each value has come before."""
    order = np.argsort(cases, kind="stable")
    counts = np.empty_like(cases)
    counts[order] = np.arange(len(cases)) - np.searchsorted(cases[order], cases[order])
    return counts


def _comparable(column: Column) -> np.ndarray:
    """Values that do not depend on which other levels the column has."""
    if column.kind != "category":
        return column.values
    return np.array([*(float(hash(level)) for level in column.levels), np.nan])[column.codes]
