"""All the findings on a table, and the checks of single columns and rows."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data import names
from bpdesk.data.checks.finding import ROWS_SAMPLED, Finding, Remedy, blanking, ignoring, making_input
from bpdesk.data.checks.giveaways import giveaways
from bpdesk.data.checks.miscoded import sentinels, written_once
from bpdesk.data.checks.mixed_units import mixed_units
from bpdesk.data.conversions import conversions
from bpdesk.data.encoding import outlier_fences
from bpdesk.data.proposals import left_out
from bpdesk.data.repeats import later_rows, missing_input, true_repeats
from bpdesk.data.result_texts import awaits_result
from bpdesk.data.roles import Roles
from bpdesk.data.sparse_columns import is_ones, is_ticks
from bpdesk.data.splits import subsample
from bpdesk.data.table import Column, Table
from bpdesk.data.units import stated_unit
from bpdesk.data.variables import known_ascending, name_cells

_LEVELS_CONVERTED = 5000
_MOST_LEVELS_OFFERED = 500  # as an input
_NO_MEASUREMENTS = names.ID, names.CODE, names.REMARK, re.compile(r"\bname$|名称?$")


def find_problems(
    table: Table, roles: Roles, progress: Callable[[float], object] = lambda fraction: None
) -> list[Finding]:
    """The findings among the inputs and targets of the rows that are not excluded, the serious first."""
    rows = roles.included(table.rows)
    used = [table[name] for name in (*roles.inputs, *roles.targets)]
    if not len(rows) or not used:
        return []
    findings = giveaways(table, roles)
    sample = subsample(rows, ROWS_SAMPLED)
    miscoded = [*sentinels(table, roles), *mixed_units(table, roles)]
    findings += miscoded
    marked = {name for finding in miscoded for name in finding.columns}
    for done, column in enumerate(used):
        progress(done / len(used))
        findings += _texts_for_numbers(table, column)
        if column.name not in marked:
            findings += _wild_values(table, column, rows, sample)
    # Planned runs that still await their results are neither constant nor copies.
    waiting = np.all([np.isnan(table[name].values[rows]) for name in roles.targets], axis=0)
    if len(answered := rows[~waiting] if roles.targets else rows):
        findings += _useless_columns(used, roles, rows)
        findings += _repeated_rows(table, roles, answered)
    findings += [Finding(note, (name,), remedy=making_input(name)) for name, note in left_out(table, roles).items()]
    findings += _numbers_among_labels(table, roles)
    findings += written_once(table, roles)
    findings += _missing_values(table, roles, rows)
    return sorted(findings, key=lambda finding: not finding.serious)


def _texts_for_numbers(table: Table, column: Column) -> Iterator[Finding]:
    if column.kind == "category" and len(column.levels) > _LEVELS_CONVERTED:
        return
    possible = conversions(column)
    if column.unread:
        rows = np.array(sorted(column.unread))
        first_rows = {column.unread[row]: row for row in reversed(rows.tolist())}
        cells = name_cells(table, column.name, np.sort(list(first_rows.values())))
        if len(first_rows) < len(rows):
            cells = Message("part.cells_with_count", "{cells} ({count} cells in all)", cells=cells, count=len(rows))
        message = Message(
            "unread_cells", "“{name}” has text that counts as missing: {cells}.", name=column.name, cells=cells
        )
        yield Finding(message, (column.name,), rows, serious=True, converts=bool(possible))
    elif possible:
        # A digit in a name, as in S1 or Mix 2, is no sign of a number.
        numeric = {text: count for text, number, count in possible[-1].preview if number and not text[0].isalpha()}
        examples = [text for text in numeric if not text.replace(".", "").lstrip("-").isdigit()][:3]
        if examples and sum(numeric.values()) > (len(column.values) - column.missing) / 2:
            message = Message(
                "numbers_as_text",
                "“{name}” is used as a category, but seems to hold numbers: {examples}.",
                name=column.name,
                examples=examples,
            )
            yield Finding(message, (column.name,), serious=True, converts=True)


def _numbers_among_labels(table: Table, roles: Roles) -> Iterator[Finding]:
    """A measurement in a spelling that was not read, such as 140x115, looks like a column of names."""
    for column in (table[name] for name in roles.named("label")):
        is_measured = stated_unit(column.name, column.unit) or column is not table.columns[0]
        name = names.words(column.name)
        is_time = names.names_a_clock(name) or names.time_field(column.name)
        if column.levels and is_measured and not (is_time or any(each.search(name) for each in _NO_MEASUREMENTS)):
            for finding in _texts_for_numbers(table, column):
                message = Message(
                    "numbers_as_text.label",
                    "“{name}” was read as text and is not used, but seems to hold numbers: {examples}.",
                    **finding.message.arguments,
                )
                yield replace(finding, message=message)


def _wild_values(table: Table, column: Column, rows: np.ndarray, sample: np.ndarray) -> Iterator[Finding]:
    if column.kind != "number":
        return
    low, high = outlier_fences(known_ascending(column.values, sample))
    values = column.values[rows]
    wild = rows[(values < low) | (values > high)]
    if len(wild):
        cells = name_cells(table, column.name, wild)
        message = Message(
            "wild_values.finding", "“{name}” has values far from all the rest: {cells}.", name=column.name, cells=cells
        )
        yield Finding(message, (column.name,), wild, blanking({column.name: wild}))


def _useless_columns(columns: list[Column], roles: Roles, rows: np.ndarray) -> Iterator[Finding]:
    constant = []
    alike = defaultdict(list)
    for column in columns:
        values = column.values[rows]
        is_marked = is_ticks(column) or is_ones(column)
        if not (np.fmin.reduce(values) < np.fmax.reduce(values) or (column.name in roles.inputs and is_marked)):
            constant.append(column.name)
        elif roles.columns[column.name] == "input":
            alike[column.levels, hash(np.nan_to_num(values + 0.0, nan=np.inf).tobytes())].append(column.name)
    if targets := tuple(name for name in constant if name in roles.targets):
        message = Message(
            "constant_target",
            "There is nothing to learn about {names}: the value is the same in every row.",
            names=targets,
        )
        yield Finding(message, targets, serious=True)
    if inputs := tuple(name for name in constant if name not in targets):
        message = Message(
            "constant_inputs.finding", "Constant or empty, and so of no use as inputs: {names}.", names=inputs
        )
        yield Finding(message, inputs, remedy=ignoring(inputs))
    for first, *copies in alike.values():
        if copies:
            message = Message(
                "repeated_columns", "The same as “{name}” in every row: {copies}.", name=first, copies=copies
            )
            yield Finding(message, tuple(copies), remedy=ignoring(copies))


def _repeated_rows(table: Table, roles: Roles, rows: np.ndarray) -> Iterator[Finding]:
    if missing := missing_input(table, roles, rows):
        remedy = making_input(missing.name) if len(table[missing.name].levels) <= _MOST_LEVELS_OFFERED else None
        yield Finding(missing.message, (missing.name,), missing.rows, remedy)
    repeats = rows[later_rows(true_repeats(table, roles.assign("input", *roles.targets), rows))]
    if len(repeats):
        message = Message(
            "repeated_rows",
            "{count} [row repeats|rows repeat] an earlier row in every input and target. See [row|rows] {rows}.",
            count=len(repeats),
            rows=repeats[:4] + 1,
        )
        label = Message("part.exclude_repeats", "Exclude the repeats")
        remedy = Remedy(label, lambda table, roles: (table, roles.mark(repeats.tolist(), "excluded")))
        yield Finding(message, rows=repeats, remedy=remedy)


def _missing_values(table: Table, roles: Roles, rows: np.ndarray) -> Iterator[Finding]:
    counts = {name: int(np.isnan(table[name].values[rows]).sum()) for name in roles.inputs if not is_ticks(table[name])}
    missing = {name: count for name, count in counts.items() if 0 < count < len(rows)}
    if sparse := tuple(name for name, count in missing.items() if count > len(rows) / 2):
        message = Message("mostly_missing", "Empty in most rows: {names}.", names=sparse)
        yield Finding(message, sparse, remedy=ignoring(sparse))
    if missing:
        message = Message(
            "missing_inputs",
            "{count} input [value is|values are] missing in {names}. Training fills them in, with 0 where "
            "they seem to mean that none was added.",
            count=sum(missing.values()),
            names=list(missing),
        )
        yield Finding(message, tuple(missing), rows[np.isnan(table[next(iter(missing))].values[rows])])
    if roles.targets and len(blank := rows[awaits_result(table[name] for name in roles.targets)[rows]]):
        message = Message(
            "no_target.finding",
            "{count} [row has no target value. It is|rows have no target value. They are] not used for training, and "
            "can be predicted on the Predict page.",
            count=len(blank),
        )
        yield Finding(message, roles.targets, blank)
