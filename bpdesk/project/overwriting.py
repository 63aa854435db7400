"""Finding the results that would be lost if one project replaced another."""

from contextlib import suppress
from pathlib import Path

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.data.combining.alignment import cell_keys, equal_rows
from bpdesk.data.formulas.columns import measured_for, result_names
from bpdesk.project.changes import Changes, in_form_of
from bpdesk.project.experiments import with_results
from bpdesk.project.file import load_project
from bpdesk.project.project import Project


def check_nothing_lost(path: Path, successor: Project) -> None:
    """Refuse to replace a project that alone holds some results. Its models can be trained again, so do not count."""
    try:
        old = load_project(path)
    except BpdeskError as error:
        if error.message.code == "newer_project":
            raise
        return
    if count := results_lost(old, successor):
        raise BpdeskError(
            "results_only_there",
            "“{name}” has {count} [row|rows] of results that were entered in bpdesk, and that the new data lack. To "
            "keep them, train the project itself or choose another output. To erase them, add --force.",
            name=path.name,
            count=count,
        )


def results_lost(old: Project, new: Project) -> int:
    """How many rows with a result were added, pasted or typed in `old`, and are not in `new`."""
    old, new = _with_waiting_results(old), _with_waiting_results(new)
    changes = Changes.of(old)
    results = [old.table[name] for name in result_names(old.table, old.roles)]
    used = [old.table[name] for name in measured_for(old.table, (*old.roles.inputs, *old.roles.targets))]
    entered = np.full(old.table.rows, old.source is None and old.about is None)  # A pasted table has no file.
    for column in used:
        entered |= changes.typed(column)
    if results:
        entered &= np.any([~np.isnan(cell_keys(column)) for column in results], axis=0)
    rows = np.flatnonzero(entered)
    partners = {
        ours: new.table.find(ours.name) or new.table.find(changes.as_read.get(ours, ours).name) for ours in used
    }
    pairs = [(ours, theirs) for ours, theirs in partners.items() if theirs]
    if not len(rows) or not pairs or len(pairs) < len(used):
        return len(rows)
    held = [cell_keys(in_form_of(theirs, ours)[0]) for ours, theirs in pairs]
    return int(np.count_nonzero(equal_rows([cell_keys(ours)[rows] for ours, _ in pairs], held) < 0))


def _with_waiting_results(project: Project) -> Project:
    """Results that are typed in beside proposed experiments count as rows of the table."""
    with suppress(BpdeskError):
        if project.experiments is not None:
            return with_results(project, project.experiments)[0]
    return project
