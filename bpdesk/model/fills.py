"""What an input's empty cells stand for, where that is not a typical value: often that none of it was added."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from bpdesk.data.sparse_columns import UNTICKED, is_ticks
from bpdesk.data.splits import subsample
from bpdesk.data.summary import standardised
from bpdesk.data.table import Column, Table
from bpdesk.data.trends import ROWS_MEASURED, has_room, ranks, terms_of
from bpdesk.data.variables import Variable, describe, side_by_side
from bpdesk.engine.threads import computing
from bpdesk.model.uncertainty.sums import MOST_INPUTS, find_relations

_FEWEST_EMPTY, _FEWEST_SPARE_ROWS, _MOST_RESULTS = 3, 3, 8
_MOST_COLUMNS, _ROWS_PER_COLUMN = 30, 3
# 0 is possible for an input that starts within so many of its spans from it, or that was set at so few levels.
_SPANS_FROM_ZERO, _MOST_LEVELS = 2, 8
# The p-values that show empty cells to be no accident. Where they are common, 0 needs less evidence, and none but a
# better fit if the table omits zeros in another column.
_SIGNIFICANCE, _SIGNIFICANCE_OF_ZERO, _COMMON = 0.005, 0.05, 0.1
_TOGETHER = 0.8
_SCATTERED = 2  # times the variance of the other rows
_LEAD_OF_ZERO = 3  # in log likelihood, over an end of the range


def find_fills(inputs: Sequence[Column], answers: np.ndarray, rows: np.ndarray) -> dict[str, float]:
    """By name: 0, or an end of the input's range. A mixture's sum or the `answers` must show it, in these `rows`.

    A column of ticks gets the code of `UNTICKED`.
    """
    ticks = {column.name: float(_with_unticked(column).levels.index(UNTICKED)) for column in inputs if is_ticks(column)}
    rows = subsample(rows, ROWS_MEASURED)
    inputs = filled_table(Table(tuple(inputs)), ticks).columns
    columns = [column.take(rows) for column in inputs if not column.formula]
    columns = [column for column in columns if column.missing < len(rows)]
    if not any(column.kind == "number" and column.missing for column in columns):
        return ticks
    with computing():
        fills = dict.fromkeys(_absent_parts(columns), 0.0)
        table, results = Table(tuple(columns)), answers[rows, :_MOST_RESULTS]
        # Each fill makes the picture clearer for the others.
        while found := _shown_by_results(table, results, fills):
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


def _shown_by_results(table: Table, answers: np.ndarray, fills: dict[str, float]) -> dict[str, float]:
    """More fills. Of twins, which are empty in the same rows, one is enough to mark those rows."""
    columns = _most_telling(filled_table(table, fills).columns, answers)
    rows = np.arange(len(answers))
    terms = {column: _terms(column, rows, bent=False) for column in columns}
    bent = {column: _terms(column, rows, bent=True) for column in columns}
    terms = bent if has_room(np.hstack(list(bent.values()))) else terms
    gappy = [column for column in columns if column.kind == "number" and column.missing >= _FEWEST_EMPTY]
    gappy = [column for column in gappy if not any(_empty_together(column, table[name]) for name in fills)]
    twins = {column: [other for other in gappy if _empty_together(column, other)] for column in gappy}
    found = {}
    for column in gappy:
        # A twin's gaps would explain those of this column.
        blocks = (own[:, :-1] if other in twins[column] else own for other, own in terms.items() if other is not column)
        others = np.hstack([np.ones((len(rows), 1)), *blocks])
        if scored := _fill_of(column, bent[column], others, answers.T, len(gappy), 0 in fills.values()):
            found[column] = scored
    return {c.name: own[1] for c, own in found.items() if all(own >= found.get(twin, own) for twin in twins[c])}


def _empty_together(first: Column, second: Column) -> bool:
    one, other = np.isnan(first.values), np.isnan(second.values)
    return bool((one & other).sum() >= _TOGETHER * (one | other).sum())


def _most_telling(columns: Sequence[Column], answers: np.ndarray) -> list[Column]:
    """As many as the rows can fit, by how closely their values or their gaps go with a result."""
    rows = np.arange(len(answers))
    values, known = standardised(columns, rows)
    results = standardised([Column("", "number", own) for own in answers.T], rows)[0]
    gaps = (known - known.mean(axis=0)) / (known.std(axis=0) + 1e-9)
    closeness = np.maximum(np.abs(results.T @ values), np.abs(results.T @ gaps)).max(axis=0)
    return [columns[at] for at in np.argsort(-closeness)[: min(_MOST_COLUMNS, len(rows) // _ROWS_PER_COLUMN + 1)]]


def _terms(column: Column, rows: np.ndarray, bent: bool) -> np.ndarray:
    """A number's last term marks its gaps, if it has any. The others are 0 there, which is their mean elsewhere."""
    if column.kind == "category":
        return terms_of([column], rows)
    values, known = standardised([column], rows)
    squares = [(values**2 - 1) * known] if bent and len(np.unique(column.known)) > 2 else []
    return np.hstack([values, *squares, *([] if known.all() else [~known])])


def _fill_of(
    column: Column, own: np.ndarray, others: np.ndarray, results: np.ndarray, tried: int, omits_zeros: bool
) -> tuple[float, float] | None:
    """The score and the value that explain the empty rows' results best, if these are unusual by more than chance."""
    low, high, median = float(column.known.min()), float(column.known.max()), float(np.median(column.known))
    chance = len(results) * min(_chance_of_gaps(own, others, result) for result in results)
    is_sure = chance * tried < _SIGNIFICANCE
    near_zero = low <= _SPANS_FROM_ZERO * (high - low) or len(np.unique(column.known)) <= _MOST_LEVELS
    common = column.missing >= _COMMON * len(column.values) and (omits_zeros or chance < _SIGNIFICANCE_OF_ZERO)
    if not (is_sure or common):
        return None
    leads = {low: 0.0, high: 0.0} | ({0.0: _LEAD_OF_ZERO} if low >= 0 and near_zero else {})

    def fit(fill: float, degree: int) -> float:
        return _likelihood(np.nan_to_num(column.values, nan=fill), degree, others, results)

    # A parabola can reach the empty rows from either side, so a line chooses the side.
    below, above = (
        max(fit(fill, 1) + leads[fill] for fill in side) for side in (leads.keys() - {high} or {low}, {high})
    )
    side = [fill for fill in leads if (fill < high) == (below > above)]
    scores = [(fit(fill, 2) + leads[fill], fill) for fill in side if fit(fill, 2) > fit(median, 2)]
    best = max(scores, default=None)
    return best if best and (is_sure or leads[best[1]]) else None


def _chance_of_gaps(own: np.ndarray, others: np.ndarray, result: np.ndarray) -> float:
    """That the empty rows' results are as unusual as they are, if their input was merely not written down."""
    from scipy.special import stdtr

    rows = ~np.isnan(result)
    terms, empty = np.hstack([own, others])[rows], own[rows, -1] > 0
    inverse = np.linalg.pinv(terms.T @ terms, 1e-10, hermitian=True)
    spare = len(terms) - round(np.trace(inverse @ terms.T @ terms))
    if empty.sum() < _FEWEST_EMPTY or empty.all() or spare < _FEWEST_SPARE_ROWS:
        return 1.0
    values, gap = ranks(result[rows]), own.shape[1] - 1
    weights = inverse @ (terms.T @ values)
    squares = (values - terms @ weights) ** 2
    # Values that were lost would have had an effect of their own, which would also scatter their rows.
    unseen = (terms[~empty, :gap] @ weights[:gap]).var()
    scattered = squares[empty].mean() > max(_SCATTERED * squares[~empty].mean(), unseen / 2)
    variance = squares.sum() / spare * inverse[gap, gap] + unseen / empty.sum()
    chance = float(2 * stdtr(spare, -abs(weights[gap]) / np.sqrt(variance + 1e-12)))
    return 1.0 if scattered and chance > _SIGNIFICANCE**2 else chance


def _likelihood(values: np.ndarray, degree: int, others: np.ndarray, results: np.ndarray) -> float:
    """Its logarithm, for a fit of the results' ranks that is a polynomial in these values."""
    values = (values - values.mean()) / (values.std() or 1)
    terms, total = np.hstack([values[:, None] ** np.arange(1, degree + 1), others]), 0.0
    for result in results:
        if (rows := ~np.isnan(result)).any():
            own, ranked = terms[rows], ranks(result[rows])
            errors = ranked - own @ np.linalg.lstsq(own.T @ own, own.T @ ranked, rcond=1e-10)[0]
            total -= len(own) / 2 * np.log(errors @ errors + 1e-6)
    return total
