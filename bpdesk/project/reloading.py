"""Reading a project's files again, with all that the user has done to its columns, rows and cells."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.data.combining.addition import Addition
from bpdesk.data.combining.alignment import cell_keys, row_cases
from bpdesk.data.edits import ADDED_HERE, row_origins
from bpdesk.data.matching import in_earlier_units, new_notes
from bpdesk.data.reading.options import Progress
from bpdesk.data.reading.rereading import read_again
from bpdesk.data.table import Table
from bpdesk.project.additions import Assembly
from bpdesk.project.changes import Changes
from bpdesk.project.merging import Merge
from bpdesk.project.project import Project, Source


class Reloaded(NamedTuple):
    """`conflicts` name missing files, and edits kept against the file. `file_version` is without those edits."""

    project: Project
    notes: list[Message]
    conflicts: list[Message]
    file_version: Project | None


def reloaded(project: Project, progress: Progress | None = None) -> Reloaded:
    source = project.source
    if source is None:
        raise BpdeskError("no_source", "This table did not come from a file.")
    baseline = Changes.of(project).baseline
    assembly, additions, missing = _assembled(source, baseline, progress)
    fresh = in_earlier_units(assembly.table, baseline)
    held = np.union1d(assembly.held, list(fresh.test_rows)).astype(int)
    merge = Merge(project, fresh, held)
    rows = merge.project.table.rows
    headline = Message(
        "reloaded", "Reloaded {rows} [row|rows] in place of {before}.", rows=rows, before=project.table.rows
    )
    notes = [headline, *merge.kept_work(), *assembly.mismatches, *new_notes(assembly.table, fresh), *merge.notes]
    source = replace(source, additions=additions, baseline=fresh)
    conflicts = list(merge.conflicts())
    other = replace(Merge(project, fresh, held, file_wins=True).project, source=source) if conflicts else None
    return Reloaded(replace(merge.project, source=source), notes, [*missing, *conflicts], other)


def _assembled(
    source: Source, baseline: Table, progress: Progress | None
) -> tuple[Assembly, tuple[Addition, ...], list[Message]]:
    """Also the additions, each with what it gives now, and a message for each whose file is missing."""
    assembly = Assembly(read_again(source.path, source.options, baseline, progress), replace(source, additions=()))
    additions, missing = [], []
    for place, addition in enumerate(source.additions):
        before, how = assembly.table, addition
        try:
            other = assembly.read(addition, progress)
        except BpdeskError as error:
            if error.message.code != "missing_file":
                raise
            other = _as_last_read(baseline, source.additions, place)
            how = replace(addition, matches=(), by_position=not addition.key)
            missing.append(
                Message("reload.missing", "“{path}” is missing. Its data stay as last read.", path=addition.path)
            )
        try:
            if other.columns and other.rows:
                assembly = assembly.with_table(how, other)
        except BpdeskError as error:
            # The user may have copied a file's rows or columns into the first since.
            if error.message.code not in ("rows_known", "columns_known"):
                raise
            assembly = replace(assembly, mismatches=(*assembly.mismatches, error.message))
        table = assembly.table
        additions.append(replace(addition, rows=table.rows - before.rows, columns=table.names[len(before.names) :]))
    return assembly, tuple(additions), missing


def _as_last_read(baseline: Table, additions: tuple[Addition, ...], place: int) -> Table:
    """The part of the baseline that the addition at this place gave, as a file would hold it."""
    addition = additions[place]
    if addition.use == "columns":
        wanted = (*addition.key, *addition.columns)
        table = Table(tuple(column for name in wanted if (column := baseline.find(name))))
        if keys := [cell_keys(column) for name in addition.key if (column := table.find(name))]:
            filled = np.any([~np.isnan(cell_keys(column)) for column in table.columns[len(keys) :]], axis=0)
            table, cases = table.take(np.flatnonzero(filled)), row_cases(keys, keys)[0][np.flatnonzero(filled)]
            return table.take(np.unique(cases, return_index=True)[1])
        later_rows = sum(each.rows for each in additions[place:])
        return table.take(np.arange(baseline.rows - later_rows)) if table.columns else table
    later = {name for each in additions[place + 1 :] for name in each.columns}
    origins = ADDED_HERE - 1 - sum(each.rows for each in additions[:place]) - np.arange(addition.rows)
    table = Table(tuple(column for column in baseline.columns if column.name not in later))
    return table.take(np.flatnonzero(np.isin(row_origins(baseline), origins)))
