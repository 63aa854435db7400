"""What the runs of a project were each trained on, as differences from the first."""

from collections.abc import Callable, Sequence

import numpy as np

from bpdesk.core.messages import format_number, list_in_full, tr
from bpdesk.data.combining.alignment import cell_keys, equal_rows
from bpdesk.data.formulas.parser import shown
from bpdesk.data.table import Column
from bpdesk.model.run import Run
from bpdesk.results.roles import inputs_of


def data_lines(runs: Sequence[Run]) -> dict[str, list[str]]:
    """By heading, a text for each run. Only what differs between them is there."""
    first = runs[0]
    lines = {}
    changes = [_row_changes(first, run) for run in runs]
    if any(changes):
        counts = [f"{len(run.roles.included(run.table.rows)):,}" for run in runs]
        lines[tr("Rows")] = [
            tr("{rows}: {changes}", rows=count, changes=own) if own else count
            for count, own in zip(counts, changes, strict=True)
        ]
    facts: dict[str, Callable[[Run], Sequence[str]]] = {
        tr("Inputs"): lambda run: [_defined(run.table[name]) for name in inputs_of(run)],
        tr("Targets"): lambda run: [_defined(run.table[name]) for name in run.roles.targets],
        tr("Groups"): lambda run: run.roles.named("group"),
        tr("Limits"): _limits,
        tr("Directions"): lambda run: [str(each.describe()) for each in run.roles.directions],
    }
    for heading, fact in facts.items():
        lists = [fact(run) for run in runs]
        if len(set(map(frozenset, lists))) > 1:
            lines[heading] = [list_in_full(lists[0]), *(_list_changes(first, lists[0], own) for own in lists[1:])]
    pinned = [(run.roles.pinned_training, run.roles.pinned_test) for run in runs]
    if len(set(pinned)) > 1:
        lines[tr("Pinned rows")] = [
            tr("{training} to training, {test} to the test", training=len(a), test=len(b)) for a, b in pinned
        ]
    return lines


def share_their_rows(runs: Sequence[Run]) -> bool:
    """If they do not, their scores differ partly for that reason alone."""
    return not any(_row_changes(runs[0], run) for run in runs)


def _row_changes(first: Run, run: Run) -> str:
    """Rows are told by their values in the columns that both runs use, so sorting the table changes nothing."""
    if run.table.columns == first.table.columns and run.roles.excluded == first.roles.excluded:
        return ""
    used = set(run.roles.inputs + run.roles.targets)
    names = [name for name in first.roles.inputs + first.roles.targets if name in used]
    before, after = (each.roles.included(each.table.rows) for each in (first, run))
    pairs = [_keys(first.table[name].take(before), run.table[name].take(after)) for name in names]
    kept = int((equal_rows(*zip(*pairs, strict=True)) >= 0).sum()) if pairs else min(len(before), len(after))
    added, gone = len(after) - kept, len(before) - kept
    if added and gone:
        return tr("{added} new or changed, {gone} gone or changed", added=added, gone=gone)
    if gone:
        return tr("{count} fewer", count=gone)
    return tr("{count} added", count=added) if added else ""


def _keys(first: Column, second: Column) -> tuple[np.ndarray, np.ndarray]:
    """A column whose kind was changed is compared by its texts."""
    if first.kind == second.kind != "category":
        return first.values, second.values
    return cell_keys(first.as_category()), cell_keys(second.as_category())


def _defined(column: Column) -> str:
    return f"{column.name} = {shown(column.formula)}" if column.formula else column.name


def _limits(run: Run) -> list[str]:
    def end(value: float | None) -> str:
        return "" if value is None else format_number(value)

    return [f"{name} {end(low)}…{end(high)}" for name, (low, high) in run.roles.bounds.items()]


def _list_changes(first: Run, before: Sequence[str], after: Sequence[str]) -> str:
    added, gone = [each for each in after if each not in before], [each for each in before if each not in after]
    parts = [f"{sign} {list_in_full(own)}" for sign, own in (("+", added), ("−", gone)) if own]
    return "; ".join(parts) or tr("as {run}", run=first.title)
