"""The results of proposed experiments join the project's table."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message, list_in_full
from bpdesk.data.edits import with_blank_rows, with_texts
from bpdesk.data.formulas.columns import computed, measured_for, recomputed, result_names
from bpdesk.data.matching import in_model_units, new_notes, quantities_of
from bpdesk.data.reading import read_table
from bpdesk.data.table import Column, Table
from bpdesk.data.variables import name_cells
from bpdesk.project.project import Project


def read_results(project: Project, path: Path) -> Table:
    kinds = {
        name: project.table[name].kind
        for name in measured_for(project.table, (*project.roles.inputs, *project.roles.targets))
    }
    return read_table(path, expected=kinds)


def check_replaceable(project: Project) -> None:
    """New proposals must not take the place of experiments whose results have not yet joined the table."""
    waiting = _renamed(project, project.experiments or Table(()))
    results = result_names(project.table, project.roles)
    if any(c.missing < waiting.rows or c.unread for c in waiting.columns if c.name in results):
        raise BpdeskError("results_waiting", "Add the results that are typed in to the data first, or clear them.")


def with_results(project: Project, results: Table) -> tuple[Project, Message]:
    """Rows that have a result are appended, matched by column name, unless the table has them already."""
    # A formula column is computed, from the columns that the results must have instead.
    inputs, targets = measured_for(project.table, project.roles.inputs), result_names(project.table, project.roles)
    used = quantities_of(project.table[name] for name in (*inputs, *targets))
    others = quantities_of(column for column in project.table.columns if column.name not in (*inputs, *targets))
    read = _renamed(project, results)
    converted = in_model_units(read, used, optional=others)
    results = _with_found_columns(project, converted)
    if absent := [name for name in (*inputs, *targets) if results.find(name) is None]:
        raise BpdeskError("missing_results", "The results lack these columns: {names}.", names=list_in_full(absent))
    filled = [row for row in range(results.rows) if any(results[name].text(row) for name in targets)]
    if not filled:
        raise BpdeskError("no_results", "No result is filled in yet. Type them under {names}.", names=targets)
    first = project.table.rows
    table = with_blank_rows(project.table, len(filled))
    added = np.arange(first, table.rows)
    for column in table.columns:
        if given := results.find(column.name):
            column = with_texts(column, added, [given.text(row) for row in filled])
            unread = [filled[row - first] for row in sorted(column.unread) if row >= first]
            if unread and column.name in (*inputs, *targets):
                cells = name_cells(results, column.name, np.array(unread))
                raise BpdeskError("bad_result", "“{name}” needs numbers: {cells}.", name=column.name, cells=cells)
            table = table.with_column(column)
    new = [row for row in added.tolist() if not _repeats(table, (*inputs, *targets), row, first)]
    if not new:
        raise BpdeskError("results_known", "The table has all these results already.")
    found = {variable.name for variable in project.run.model.inputs if variable.derivation} if project.run else set()
    inputs = tuple(name for name in inputs if name not in found)
    done = {_inputs_of(results, inputs, row) for row in filled}
    waiting = project.experiments
    if waiting is not None:
        named = _renamed(project, waiting)
        left = [row for row in range(waiting.rows) if _inputs_of(named, inputs, row) not in done]
        waiting = waiting.take(np.array(left)) if left else None
    note = Message("joined", "Rows added to the data: {count}. Train again to learn from them.", count=len(new))
    for change in new_notes(read, converted):
        note = Message("joined.converted", "{note} {converted}", note=note, converted=change)
    return replace(project, table=recomputed(table.take(np.append(np.arange(first), new))), experiments=waiting), note


def _renamed(project: Project, table: Table) -> Table:
    """The experiments may have been proposed before a column was renamed."""
    names = project.constraints.synonyms(project.table.names)
    return replace(table, columns=tuple(replace(c, name=names.get(c.name, c.name)) for c in table.columns))


def _with_found_columns(project: Project, results: Table) -> Table:
    """A column of the file that follows from others does so here too, though an input came out differently."""
    for variable in project.run.model.inputs if project.run else ():
        if variable.derivation and variable.derivation.found:
            column = Column(variable.name, "number", np.empty(0), formula=variable.derivation.formula)
            with suppress(BpdeskError):
                values = computed(column, results)
                if given := results.find(variable.name):
                    typed = given.values if given.kind == "number" else np.full(len(values), np.nan)
                    kept = np.isnan(values) | (np.abs(typed - values) <= variable.derivation.tolerance)
                    column, values = replace(column, name=given.name), np.where(kept, typed, values)
                results = results.with_column(Column(column.name, "number", values))
    return results


def _inputs_of(table: Table, inputs: tuple[str, ...], row: int) -> tuple[str, ...]:
    return tuple(column.text(row) if (column := table.find(name)) else "" for name in inputs)


def _repeats(table: Table, names: tuple[str, ...], row: int, before: int) -> bool:
    rows = np.arange(before)
    for values in (table[name].values for name in names):
        rows = rows[np.isnan(values[rows]) if np.isnan(values[row]) else values[rows] == values[row]]
    return bool(len(rows))
