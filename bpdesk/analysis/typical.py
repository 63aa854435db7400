"""The typical case: near the middle of the data, and one that could exist."""

import math

import numpy as np

from bpdesk.analysis.context import MOST_LEVELS, AnalysisContext
from bpdesk.model.run import Run
from bpdesk.model.tasks.registry import task_of

_NEIGHBOURHOODS = (25, 7)  # rows
_ROWS_MEASURED, _MOST_CELLS = 40, 4_000_000
_FAR = 0.9  # A case is far from the data if it is further from every row than this share of rows is from any other.
_MOST_SETTINGS_PAIRED = 200


def typical_case(context: AnalysisContext, may_be_a_row: bool = True) -> np.ndarray:
    """The medians, if such a case could exist. Failing that, those of the rows nearest to them, or the nearest row.

    An export passes on no row of the table, so without `may_be_a_row` the medians stand in for one.
    """
    sample = context.model.derived.completed(context.sample)
    cases = _Cases(context, sample)
    middle = cases.middle(sample, context.typical)
    nearest = sample[np.argsort(context.distances(sample, middle), kind="stable")]
    complete = nearest[~np.isnan(nearest).any(axis=1)]
    row = (complete if len(complete) else nearest)[0]
    around = sample[np.argsort(context.distances(sample, row), kind="stable")]
    local = (around[:count] for count in _NEIGHBOURHOODS if count < len(sample))
    medians = [middle, *(cases.middle(rows, np.sort(rows, axis=0)[len(rows) // 2]) for rows in local)]
    return next(filter(cases.could_exist, medians), row.copy() if may_be_a_row else middle)


def typical_inputs(run: Run, may_be_a_row: bool = True) -> np.ndarray | None:
    """The typical case of a run whose inputs are the user's own columns, and can be explored."""
    task = task_of(run.settings)
    return typical_case(AnalysisContext(run), may_be_a_row) if task.allows("explore") and not task.model_note else None


class _Cases:
    """Tells the cases that could exist. A setting is an input with few values, such as an orientation."""

    def __init__(self, context: AnalysisContext, sample: np.ndarray) -> None:
        self._context, self._sample = context, sample
        counts = 1 + (np.diff(np.sort(sample, axis=0), axis=0) > 0).sum(axis=0)
        free = np.isin(np.arange(len(counts)), context.free)
        self._settings = free & (counts <= max(MOST_LEVELS, math.sqrt(len(sample))))
        self._stepped = self._settings | (free & (sample % 1 == 0).all(axis=0))
        measured = int(np.clip(_MOST_CELLS // sample.size, 3, _ROWS_MEASURED))
        gaps = [context.distances(sample, row) for row in sample[:: -(-len(sample) // measured)]]
        self._usual_gap = np.quantile([np.min(gap[gap > 0], initial=gap.max()) for gap in gaps], _FAR)

    def middle(self, rows: np.ndarray, medians: np.ndarray) -> np.ndarray:
        """With each setting or count at a value that occurs, and each mixture at its usual sum."""
        context = self._context
        occurring = rows[np.abs(np.nan_to_num(rows - medians, nan=np.inf)).argmin(axis=0), np.arange(len(medians))]
        point = np.where(self._stepped, occurring, medians)
        for parts in context.mixtures:
            total = context.mixture_sum(parts)
            if not math.isclose(point[parts].sum(), total):
                means = rows[:, parts].mean(axis=0)
                point[parts] = means * (total / means.sum() if means.sum() else 1)
        return context.model.derived.completed(point)

    def could_exist(self, point: np.ndarray) -> bool:
        """Its settings occur, also two by two; it keeps the data's sums; and rows lie near it."""
        context, sample = self._context, self._sample
        settings = np.flatnonzero(self._settings)[:_MOST_SETTINGS_PAIRED]
        alike = (sample[:, settings] == point[settings]).astype(float)
        if np.isnan(point).any() or not (alike.T @ alike).all():
            return False
        for relation in context.relations:
            sums = np.vstack([sample, point])[:, relation.columns] @ relation.weights
            slack = 1e-9 * np.abs(point[list(relation.columns)] * relation.weights).sum()
            if (
                not min(relation.low, sums[:-1].min()) - slack
                <= sums[-1]
                <= max(relation.high, sums[:-1].max()) + slack
            ):
                return False
        return bool(
            context.distances(sample, point).min() <= self._usual_gap and context.assess(point[None])[2][0] <= 1
        )
