"""Findings on inputs that reveal a target."""

import numpy as np

from bpdesk.core.messages import Message, list_in_full
from bpdesk.data.checks.finding import Finding, ignoring
from bpdesk.data.counters import counts_rows, ranks_target
from bpdesk.data.formulas.columns import measured_for
from bpdesk.data.formulas.finding import find_derivations
from bpdesk.data.leaks import blank_class, giveaways_of
from bpdesk.data.roles import Roles
from bpdesk.data.shadows import shadows_of
from bpdesk.data.specimens import other_readings
from bpdesk.data.splits import subsample
from bpdesk.data.table import Column, Table
from bpdesk.data.trends import ROWS_MEASURED

_FEWEST_TO_SEE_SORTING = 20


def giveaways(table: Table, roles: Roles) -> list[Finding]:
    """For each target, the inputs that give it away. A finding's `columns` are those to leave out."""
    inputs = [table[name] for name in roles.inputs]
    rows = roles.included(table.rows)
    # What a plan has set was known beforehand, however exactly a result follows from it.
    planned = {c.name for c in inputs if roles.planned and set(measured_for(table, [c.name])) <= set(roles.planned)}
    counters = [column for column in inputs if counts_rows(column)] if len(rows) >= _FEWEST_TO_SEE_SORTING else []
    found: list[tuple[Message, tuple[str, ...]]] = []
    for target in roles.targets:
        readings = [column for column in other_readings(table[target], table.columns) if column in inputs]
        if names := tuple(column.name for column in readings if column.name not in planned):
            message = Message(
                "giveaway.readings",
                "{names} and “{target}” seem to be readings of the same result. Unless you know those values in "
                "advance, the scores mean nothing.",
                target=target,
                names=list_in_full(names),
            )
            found.append((message, names))
        for giveaway in giveaways_of([column for column in inputs if column not in readings], table[target], rows):
            if not (names := tuple(column.name for column in giveaway.columns if column.name not in planned)):
                continue
            message = Message(
                "giveaway",
                "“{target}” can be calculated exactly from {names}. Unless you know those values in advance, the "
                "scores mean nothing.",
                target=target,
                names=list_in_full(names),
            )
            if giveaway.sources is not None:
                message = Message(
                    "giveaway.computed",
                    "“{name}” is computed from {sources}, and so reveals “{target}”. Unless you know it in advance, "
                    "the scores mean nothing.",
                    name=names[0],
                    sources=[target, *(column.name for column in giveaway.sources)],
                    target=target,
                )
            found.append((message, names))
        named = {name for _, names in found for name in names} | planned
        for column in (each for each in inputs if each.missing and each.name not in named):
            if (level := blank_class(column, table[target], rows)) is not None:
                message = Message(
                    "giveaway.blanks",
                    "Whether “{name}” is empty tells whether “{target}” is {level}. Unless you know it in advance, the "
                    "scores mean nothing.",
                    name=column.name,
                    target=target,
                    level=level,
                )
                found.append((message, (column.name,)))
        unnamed = [column for column in inputs if column.name not in named - planned]
        for column in shadows_of(unnamed, table[target], rows):
            if column.name not in planned and column not in counters and not _is_computed(column, table, roles, rows):
                message = Message(
                    "giveaway.shadow",
                    "“{name}” follows “{target}” so closely that it seems to be the same result in another form. "
                    "Unless you know it in advance, the scores and recipes mean nothing.",
                    name=column.name,
                    target=target,
                )
                found.append((message, (column.name,)))
        for counter in counters:
            if ranks_target(counter, table[target]):
                message = Message(
                    "giveaway.rank",
                    "“{name}” looks like a row number in a table sorted by “{target}”, and so reveals it. Unless you "
                    "know it in advance, the scores mean nothing.",
                    name=counter.name,
                    target=target,
                )
                found.append((message, (counter.name,)))
    return [Finding(message, names, remedy=ignoring(names), serious=True) for message, names in found]


def _is_computed(column: Column, table: Table, roles: Roles, rows: np.ndarray) -> bool:
    """Whether it follows from other inputs, as a water-cement ratio does, and so is known with them."""
    return column.name in find_derivations(table, roles.inputs, subsample(rows, ROWS_MEASURED))
