"""Which rows truly repeat one another, and which only seem to because something that sets them apart is no input."""

import re
from dataclasses import dataclass

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data import names
from bpdesk.data.counters import counts_rows
from bpdesk.data.earlier_predictions import earlier_predictions
from bpdesk.data.roles import Roles
from bpdesk.data.specimens import other_readings
from bpdesk.data.splits import same_rows
from bpdesk.data.table import Column, Table

_LEVELS_SAMPLED = 200
_ROWS_NAMED = 4
_FEWEST_DIFFERING = 3  # Fewer rows may agree in their inputs by chance.


@dataclass(frozen=True, eq=False)
class MissingInput:
    """`rows` agree in every input with an earlier row, but differ from it in the column `name` and in a target."""

    name: str
    rows: np.ndarray

    @property
    def message(self) -> Message:
        return Message(
            "input_may_be_missing",
            "An input may be missing. {count} [row has|rows have] the same inputs as an earlier row, but a different "
            "“{name}” and a different result. Row numbers include {rows}. If “{name}” matters, make it an input, or "
            "add columns that describe it.",
            name=self.name,
            count=len(self.rows),
            rows=self.rows[:_ROWS_NAMED] + 1,
        )


def true_repeats(table: Table, roles: Roles, rows: np.ndarray) -> np.ndarray:
    """A number for each of the rows, equal where they are one case measured again, in order of first appearance.

    Such rows agree in the inputs, and in every label and ignored column that does more than number the rows.
    """
    cases = same_rows((table[name] for name in roles.inputs), rows)
    if not len(later_rows(cases)):
        return cases
    return _split(cases, _telling_columns(table, roles, rows, cases), rows)


def missing_input(table: Table, roles: Roles, rows: np.ndarray) -> MissingInput | None:
    """The label or ignored column that best tells apart the rows with equal inputs and different results."""
    cases = same_rows((table[name] for name in roles.inputs), rows)
    if not roles.inputs or not len(later_rows(cases)):
        return None
    targets = [table[name] for name in roles.targets]
    telling = _telling_columns(table, roles, rows, cases)
    readings = {reading for target in targets for reading in other_readings(target, telling)}
    found = []
    for column in (each for each in telling if each not in readings):
        known = ~np.isnan(column.values[rows])
        same_inputs, same_results, same_column = (
            later_rows(_split(cases[known], more, rows[known])) for more in ([], targets, [column])
        )
        differing = np.setdiff1d(same_inputs, np.append(same_results, same_column))
        if len(differing) >= _FEWEST_DIFFERING and not _is_time(column):
            found.append(MissingInput(column.name, rows[known][differing]))
    # Text first: an ignored number is often another result, which differs whenever the target does.
    return max(found, key=lambda each: (table[each.name].kind == "category", len(each.rows)), default=None)


def later_rows(cases: np.ndarray) -> np.ndarray:
    """The places of the cases, numbered in order of first appearance, that have come before."""
    return 1 + np.flatnonzero(cases[1:] <= np.maximum.accumulate(cases)[:-1])


def _split(cases: np.ndarray, columns: list[Column], rows: np.ndarray) -> np.ndarray:
    """The cases, divided further by these columns."""
    parts = (Column("", "number", values) for values in (cases.astype(float), *(each.values[rows] for each in columns)))
    return same_rows(parts, np.arange(len(rows)))


def _telling_columns(table: Table, roles: Roles, rows: np.ndarray, cases: np.ndarray) -> list[Column]:
    unused = [table[name] for name, role in roles.columns.items() if role in ("label", "ignored")]
    predictions = earlier_predictions(table.columns) if unused else {}
    return [
        column
        for column in unused
        if column not in predictions
        and (_is_time(column) or not (_numbers_rows(column) or _numbers_replicates(column, rows, cases)))
    ]


def _is_time(column: Column) -> bool:
    """The same values on another day are another sample."""
    is_named = any(pattern.search(names.words(column.name)) for pattern in (names.YEAR, names.DATE))
    return column.kind == "date" or (is_named and not (counts_rows(column) and column.known.min() in (0, 1)))


def _numbers_rows(column: Column) -> bool:
    """1, 2, 3, or S1, S2, S3, or any ID that each row has for itself."""
    known = column.known
    if len(np.unique(known)) < len(known):
        return False
    name = names.words(column.name)
    if names.ID.search(name) or names.COUNTER.search(name):
        return True
    if column.kind == "category":
        patterns = {re.sub(r"\d+", "0", level) for level in column.levels[:_LEVELS_SAMPLED]}
        return len(patterns) == 1 and patterns.pop().count("0") == 1
    return counts_rows(column) or bool((np.diff(known) == 1).all())


def _numbers_replicates(column: Column, rows: np.ndarray, cases: np.ndarray) -> bool:
    """Whether it is named so, or counts 1, 2, 3 within each case."""
    if names.REPLICATE.search(names.words(column.name)):
        return True
    order = np.lexsort((column.values[rows], cases))
    places = np.arange(len(rows)) - np.searchsorted(cases[order], cases[order])
    return column.kind == "number" and bool((column.values[rows][order] == places + 1).all())
