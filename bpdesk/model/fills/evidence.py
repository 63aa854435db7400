"""What the results of the rows with an empty input say about its value."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bpdesk.data import names
from bpdesk.data.summary import standardised
from bpdesk.data.table import Column
from bpdesk.data.trends import has_room, ranks, terms_of

_FEWEST_EMPTY, _FEWEST_SPARE_ROWS = 3, 3
_MOST_COLUMNS, _ROWS_PER_COLUMN = 30, 3
# 0 is possible for an input that starts within so many of its spans from it, or that was set at so few levels.
_SPANS_FROM_ZERO, _MOST_LEVELS = 2, 8
# The p-values that show empty cells to be no accident. Where they are common, 0 needs less evidence, and none but a
# better fit if the table omits zeros in another column.
_SIGNIFICANCE, _SIGNIFICANCE_OF_ZERO, _COMMON = 0.005, 0.05, 0.1
_TOGETHER = 0.8
_SCATTERED = 2  # times the variance of the other rows
# In log likelihood: what another value must gain over 0, and what 0 must gain over the median in a few rows.
_LEAD_OF_ZERO, _CLEAR_LEAD = 3, 12


def optional_ingredients(columns: Sequence[Column], answers: np.ndarray) -> list[str]:
    """Where several amounts are often empty, in different rows, those for which the results do not speak against 0.

    They need not speak for it: where one ingredient replaces another, the empty rows are like the rest. If some clearly
    do replace each other, only those are given.
    """
    optional = [column for column in columns if _may_be_zero(column) and _is_often_empty(column)]
    if len(optional) < 2:
        return []
    if rivals := _alternatives(optional):
        return rivals
    fit = _Fit(columns, answers)
    lost = [column for column in optional if column in fit.terms and fit.gain_of_median([column]) > _LEAD_OF_ZERO]
    optional = [column for column in optional if column not in lost]
    if len(lost) > len(optional) or all(_empty_together(optional[0], other) for other in optional):
        return []
    tested = [column for column in optional if column in fit.terms]
    return [] if tested and fit.gain_of_median(tested) > _LEAD_OF_ZERO else [column.name for column in optional]


def shown_by_results(columns: Sequence[Column], answers: np.ndarray, filled: dict[Column, float]) -> dict[str, float]:
    """Fills beside those `filled` already. Of twins, which are empty in the same rows, one is enough to mark them."""
    fit = _Fit(columns, answers)
    gappy = [column for column in fit.terms if column.kind == "number" and column.missing >= _FEWEST_EMPTY]
    gappy = [column for column in gappy if not any(_empty_together(column, other) for other in filled)]
    twins = {column: [other for other in gappy if _empty_together(column, other)] for column in gappy}
    scored = {column: fit.best_fill(column, twins[column], len(gappy), 0 in filled.values()) for column in gappy}
    found = {column: own for column, own in scored.items() if own}
    return {c.name: own[1] for c, own in found.items() if all(own >= found.get(twin, own) for twin in twins[c])}


class _Fit:
    """Least squares of the results' ranks on the `terms` of the most telling columns."""

    def __init__(self, columns: Sequence[Column], answers: np.ndarray) -> None:
        self._results, self._ones = answers.T, np.ones((len(answers), 1))
        self._bent = {column: _terms(column, bent=True) for column in _most_telling(columns, answers)}
        roomy = has_room(np.hstack(list(self._bent.values())))
        self.terms = self._bent if roomy else {column: _terms(column, bent=False) for column in self._bent}

    def gain_of_median(self, columns: list[Column]) -> float:
        """Over 0 for all these, by straight lines: a parabola could reach the empty rows anywhere."""
        others = self._others(columns, [])
        median, zero = (
            self._likelihood({column: share * float(np.median(column.known)) for column in columns}, 1, others)
            for share in (1, 0)
        )
        return median - zero

    def best_fill(
        self, column: Column, twins: list[Column], tried: int, omits_zeros: bool
    ) -> tuple[float, float] | None:
        """The score and the value that explain the empty rows best, if their results differ by more than chance."""
        others = self._others([column], twins)
        chance = len(self._results) * min(_chance_of_gaps(self._bent[column], others, own) for own in self._results)
        is_sure = chance * tried < _SIGNIFICANCE

        def fit(fill: float, degree: int) -> float:
            return self._likelihood({column: fill}, degree, others)

        low, lowish, median, high = np.quantile(column.known, [0, 0.2, 0.5, 1]).tolist()
        if not (is_sure or omits_zeros or (_is_often_empty(column) and chance < _SIGNIFICANCE_OF_ZERO)):
            # A few lost values could all be low, but seldom all as low as the lowest that were written.
            if not (_may_be_zero(column) and low > 0):
                return None
            if max(fit(0, 2), fit(low, 2)) < max(fit(lowish, 2), fit(median, 2) + _CLEAR_LEAD):
                return None
        leads = {low: 0.0} | ({0.0: _LEAD_OF_ZERO} if _may_be_zero(column) else {})
        # A line chooses the side, and a parabola the value.
        if fit(high, 1) > max(fit(fill, 1) + lead for fill, lead in leads.items()):
            leads = {high: 0.0}
        scores = [(fit(fill, 2) + lead, fill) for fill, lead in leads.items() if fit(fill, 2) > fit(median, 2)]
        best = max(scores, default=None)
        return best if best and (is_sure or leads[best[1]]) else None

    def _others(self, columns: list[Column], twins: list[Column]) -> np.ndarray:
        """Without the gaps of the `twins`, which would explain those of the columns."""
        blocks = (own[:, :-1] if other in twins else own for other, own in self.terms.items() if other not in columns)
        return np.hstack([self._ones, *blocks])

    def _likelihood(self, fills: dict[Column, float], degree: int, others: np.ndarray) -> float:
        """Its logarithm, with a polynomial in each of these columns."""
        filled = [replace(column, values=np.nan_to_num(column.values, nan=fill)) for column, fill in fills.items()]
        values = standardised(filled, np.arange(len(others)))[0]
        terms, total = np.hstack([*(values**power for power in range(1, degree + 1)), others]), 0.0
        for result in self._results:
            if (rows := ~np.isnan(result)).any():
                own, ranked = terms[rows], ranks(result[rows])
                errors = ranked - own @ np.linalg.lstsq(own.T @ own, own.T @ ranked, rcond=1e-10)[0]
                total -= max(len(own) - own.shape[1], 0) / 2 * np.log(errors @ errors + 1e-6)
        return total


def _alternatives(columns: list[Column]) -> list[str]:
    """Those that share far fewer rows with another than chance would have them, by Fisher's exact test."""
    from scipy.special import gammaln

    present = np.array([~np.isnan(column.values) for column in columns], float)
    rows, counts = present.shape[1], present.sum(axis=1)
    both, first, second = present @ present.T, counts[:, None], counts[None]
    cells = (both, first - both, second - both, rows - first - second + both, rows)
    margins = (first, second, rows - first, rows - second)
    # So far out, the table as it is holds most of the tail.
    chances = np.exp(sum(gammaln(each + 1) for each in margins) - sum(gammaln(each + 1) for each in cells))
    pairs = len(columns) * (len(columns) - 1) / 2
    apart = (2 * both * rows < first * second) & (chances * pairs < _SIGNIFICANCE_OF_ZERO / 2)
    return [column.name for column, own in zip(columns, apart, strict=True) if own.any()]


def _may_be_zero(column: Column) -> bool:
    if column.kind != "number" or (known := column.known).min() < 0:
        return False
    if names.CONDITION.search(names.words(f"{column.name} {column.unit}".replace("°", "deg").replace("℃", " degc"))):
        return False
    return bool(known.min() <= _SPANS_FROM_ZERO * np.ptp(known) or len(np.unique(known)) <= _MOST_LEVELS)


def _is_often_empty(column: Column) -> bool:
    return column.missing >= max(_COMMON * len(column.values), _FEWEST_EMPTY)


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


def _terms(column: Column, bent: bool) -> np.ndarray:
    """A number's last term marks its gaps, if it has any. The others are 0 there, which is their mean elsewhere."""
    rows = np.arange(len(column.values))
    if column.kind == "category":
        return terms_of([column], rows)
    values, known = standardised([column], rows)
    squares = [(values**2 - 1) * known] if bent and len(np.unique(column.known)) > 2 else []
    return np.hstack([values, *squares, *([] if known.all() else [~known])])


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
