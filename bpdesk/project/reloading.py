"""Reading a project's files again, with all that the user has done to its columns, rows and cells."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.data.matching import in_earlier_units, new_notes
from bpdesk.data.reading.options import Progress
from bpdesk.data.reading.rereading import read_again
from bpdesk.project.additions import Assembly
from bpdesk.project.changes import Changes
from bpdesk.project.merging import Merge
from bpdesk.project.project import Project


class Reloaded(NamedTuple):
    """`conflicts` name the edits that were kept against the file. `file_version` is the project without those."""

    project: Project
    notes: list[Message]
    conflicts: list[Message]
    file_version: Project | None


def reloaded(project: Project, progress: Progress | None = None) -> Reloaded:
    source = project.source
    if source is None:
        raise BpdeskError("no_source", "This table did not come from a file.")
    baseline = Changes.of(project).baseline
    assembly = Assembly(read_again(source.path, source.options, baseline, progress), replace(source, additions=()))
    assembly = assembly.with_all(source.additions, progress, again=True)
    fresh = in_earlier_units(assembly.table, baseline)
    held = np.union1d(assembly.held, list(fresh.test_rows)).astype(int)
    merge = Merge(project, fresh, held)
    rows = merge.project.table.rows
    headline = Message("reloaded", "Reloaded {rows} rows in place of {before}.", rows=rows, before=project.table.rows)
    notes = [headline, *merge.kept_work(), *assembly.mismatches, *new_notes(assembly.table, fresh), *merge.notes]
    source = replace(source, baseline=fresh)
    conflicts = list(merge.conflicts())
    other = replace(Merge(project, fresh, held, file_wins=True).project, source=source) if conflicts else None
    return Reloaded(replace(merge.project, source=source), notes, conflicts, other)
