"""The fills that a table shows, and putting them in."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from bpdesk.data import names
from bpdesk.data.result_texts import censored_cells
from bpdesk.data.sparse_columns import UNTICKED, is_ones, is_ticks, is_written_once
from bpdesk.data.splits import subsample
from bpdesk.data.table import Column, Table
from bpdesk.data.trends import ROWS_MEASURED
from bpdesk.data.variables import Variable, describe, side_by_side
from bpdesk.engine.threads import computing
from bpdesk.model.fills.evidence import optional_ingredients, shown_by_results
from bpdesk.model.uncertainty.sums import MOST_INPUTS, find_relations

_MOST_RESULTS = 8
_LEAST_SHARE_DRY = 0.5
_DRIZZLE = 0.3  # As a share of the mean. Totals that never come so near to 0 are never 0 either.


def find_fills(inputs: Sequence[Column], answers: np.ndarray, rows: np.ndarray) -> dict[str, float]:
    """By name: 0, or an end of the input's range. Only these `rows`, and their `answers`, have a say.

    A column of ticks gets the code of `UNTICKED`.
    """
    ticks = {column.name: float(_with_unticked(column).levels.index(UNTICKED)) for column in inputs if is_ticks(column)}
    ticks |= {column.name: 0.0 for column in inputs if is_ones(column)}
    rows = subsample(rows, ROWS_MEASURED)
    inputs = filled_table(Table(tuple(inputs)), ticks).columns
    columns = [column.take(rows) for column in inputs if not (column.formula or is_written_once(column))]
    columns = [column for column in columns if column.missing < len(rows)]
    if not any(column.kind == "number" and column.missing for column in columns):
        return ticks
    with computing():
        fills = dict.fromkeys([*_absent_parts(columns), *(each.name for each in columns if _is_rain(each))], 0.0)
        fills |= {column.name: end for column in columns if (end := _censored_end(column)) is not None}
        table, results = Table(tuple(columns)), answers[rows, :_MOST_RESULTS]
        while optional := optional_ingredients(filled_table(table, fills).columns, results):
            fills |= dict.fromkeys(optional, 0.0)
        # Each fill makes the picture clearer for the others.
        while found := shown_by_results(
            filled_table(table, fills).columns, results, {table[n]: fills[n] for n in fills}
        ):
            fills |= found
        return fills | ticks


def filled_table(table: Table, fills: dict[str, float]) -> Table:
    for name, fill in fills.items():
        column = _with_unticked(table[name])
        table = table.with_column(replace(column, values=np.nan_to_num(column.values, nan=fill), unread={}))
    return table


def with_fill(variable: Variable, fills: dict[str, float]) -> Variable:
    if variable.name not in fills or variable.derivation:
        return variable
    if variable.levels:  # Its codes are those of the training rows.
        return (
            replace(variable, fill=float(variable.levels.index(UNTICKED))) if UNTICKED in variable.levels else variable
        )
    return replace(variable, fill=fills[variable.name])


def _with_unticked(column: Column) -> Column:
    return replace(column, levels=tuple(dict.fromkeys((*column.levels, UNTICKED)))) if column.levels else column


def _censored_end(column: Column) -> float | None:
    """If most cells without a number say “not detected” or <0.01, 0 or the least value; if >500, the greatest."""
    if column.kind != "number" or 2 * len(ends := censored_cells(column)) <= column.missing:
        return None
    nearest, furthest = np.array(list(ends.values())).T
    if (furthest > nearest).all():
        return float(column.known.max())
    return float(min(column.known.min(), 0 if not nearest.any() else np.inf)) if (furthest <= nearest).all() else None


def _is_rain(column: Column) -> bool:
    """A gauge's log that is empty on dry days: often, and in place of any 0. Its effect may come too late to show."""
    is_named = column.kind == "number" and names.RAIN.search(names.words(column.name))
    if not is_named or column.missing < _LEAST_SHARE_DRY * len(column.values):
        return False
    return bool(0 < column.known.min() < _DRIZZLE * column.known.mean())


def _absent_parts(columns: list[Column]) -> Iterator[str]:
    """The parts of a mixture whose sum is complete in rows that lack them."""
    amounts = [column for column in columns if column.kind == "number" and column.known.min() >= 0]
    if not 1 < len(amounts) <= MOST_INPUTS:
        return
    rows = np.arange(len(amounts[0].values))
    raw = side_by_side(amounts, len(rows))
    variables = [describe(column, rows) for column in amounts]
    zeros = np.nan_to_num(raw)
    for relation in (*find_relations(zeros, variables), *find_relations(raw, variables)):
        complete = relation.excess(zeros) <= 1
        for part in relation.columns if relation.is_mixture else ():
            if 2 * complete[np.isnan(raw[:, part])].sum() > amounts[part].missing:
                yield amounts[part].name
