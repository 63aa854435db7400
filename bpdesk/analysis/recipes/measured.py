"""What the measurements alone say, with no model: the best run, the nearest run, and the mean at each level."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from bpdesk.analysis.constraints import Constraints
from bpdesk.analysis.context import MOST_LEVELS, AnalysisContext, shown_value
from bpdesk.analysis.recipes.problem import OptimizationProblem
from bpdesk.analysis.recipes.results import BestRow
from bpdesk.core.messages import Message, tr
from bpdesk.data.result_texts import censored_cells
from bpdesk.data.table import Column, Table, table_of_lines
from bpdesk.data.variables import Variable

_MOST_LABELS = 2
_BINS = 4
_FAR, _DOUBT = 10, 1e-300  # in a target's ranges


@dataclass(frozen=True, eq=False)
class LevelMeans:
    """One input's levels, or ranges if it has many values. `means` is levels x responses.

    It `is_designed` if it was set at levels, and each more than once.
    """

    variable: Variable
    labels: tuple[str, ...]
    values: np.ndarray
    counts: np.ndarray
    means: np.ndarray
    is_designed: bool

    def swing(self, response: int) -> float:
        """From the lowest mean to the highest."""
        means = self.means[:, response]
        return float(np.nan_to_num(np.fmax.reduce(means) - np.fmin.reduce(means)))

    def overall(self, response: int) -> float:
        known = ~np.isnan(self.means[:, response])
        return float(self.means[known, response] @ self.counts[known] / max(self.counts[known].sum(), 1))


def standing(
    problem: OptimizationProblem, table: Table, answers: np.ndarray, rows: np.ndarray, raw: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Of these rows of the table and its `answers`: the results, how far they miss the limits, and their cost.

    A result such as <0.01 counts as 0.01, but meets a limit only if all that it may stand for does.
    """
    near, far = answers[rows], answers[rows]
    for output, target in enumerate(() if problem.context.classifies else problem.context.model.targets):
        censored = censored_cells(table[target.name])
        for place in np.flatnonzero(np.isin(rows, list(censored))):
            nearest, furthest = censored[rows[place]]
            reach = _FAR * (target.high - target.low)
            least = 0 if target.low >= 0 and nearest > 0 else nearest - reach
            near[place, output], far[place, output] = nearest, np.clip(furthest, least, nearest + reach)
    return near, np.maximum(problem.miss(raw, near), np.sign(problem.miss(raw, far)) * _DOUBT), problem.cost(raw, near)


def best_row(problem: OptimizationProblem) -> BestRow | None:
    """The best measured row of those whose inputs meet the ranges and rules. The model only breaks ties."""
    best_of_blocks = []
    for rows, raw in problem.context.measured_blocks():
        _, miss, cost = standing(problem, problem.context.table, problem.context.run.answers, rows, raw)
        usable = np.flatnonzero(problem.region.admits(raw) & ~np.isnan(miss + cost) & ~np.isnan(raw).all(axis=1))
        if len(usable):
            predicted = problem.cost(raw, problem.context.run.predicted[rows])
            best = usable[np.lexsort((predicted[usable], cost[usable], miss[usable]))[0]]
            best_of_blocks.append((miss[best], cost[best], predicted[best], int(rows[best])))
    if not best_of_blocks:
        return None
    least_miss, _, _, row = min(best_of_blocks)
    return BestRow(row, qualifies=bool(least_miss == 0))


def nearest_rows(context: AnalysisContext, points: np.ndarray) -> np.ndarray:
    nearest = np.zeros(len(points), dtype=int)
    least = np.full(len(points), np.inf)
    for rows, raw in context.measured_blocks():
        for number, point in enumerate(points):
            distances = context.distances(raw, point)
            if distances.min() < least[number]:
                nearest[number], least[number] = rows[distances.argmin()], distances.min()
    return nearest


def describe_best(context: AnalysisContext, best: BestRow | None) -> Message:
    if best is None:
        return Message("no_best_row", "No measured row meets the ranges and constraints.")
    texts = {name: context.table[name].text(best.row) for name in _shown_columns(context)}
    cells = [Message("part.equals", "{name} = {value}", name=name, value=text) for name, text in texts.items() if text]
    if best.qualifies:
        return Message("best_row", "The best measured run is row {row}: {cells}.", row=best.row + 1, cells=cells)
    return Message(
        "nearest_row",
        "No measured run meets every limit. Row {row} is closest: {cells}.",
        row=best.row + 1,
        cells=cells,
    )


def measured_table(context: AnalysisContext, row: int) -> Table:
    """The row's number, labels, targets and inputs."""
    rows = np.array([row])
    table = context.table.take(rows)
    columns = [table[name] for name in _shown_columns(context)]
    return replace(table, columns=(Column(tr("row"), "number", rows + 1.0), *columns))


def aimed_response(context: AnalysisContext, constraints: Constraints) -> int:
    """The first response with an aim, or else the first of all."""
    constraints = constraints.in_terms_of(context.responses)
    return next((index for index, name in enumerate(context.responses) if constraints.goal(name).aim != "none"), 0)


def level_means(context: AnalysisContext) -> list[LevelMeans]:
    """The range analysis of a designed experiment."""
    answers = context.run.answers[context.sample_rows]
    return [
        _level_means(variable, values[~np.isnan(values)], answers[~np.isnan(values)])
        for variable, values in zip(context.inputs, context.raw_sample.T, strict=True)
        if not (variable.derivation or np.isnan(values).all())
    ]


def level_table(context: AnalysisContext, levels: list[LevelMeans]) -> Table:
    names = [tr("input"), tr("level"), tr("count"), *(f"{name}_mean" for name in context.responses)]
    lines = [
        [level.variable.name, label, count, *means]
        for level in levels
        for label, count, means in zip(level.labels, level.counts, level.means, strict=True)
    ]
    return table_of_lines(names, lines)


def _shown_columns(context: AnalysisContext) -> list[str]:
    labels = context.run.roles.named("label")[:_MOST_LABELS]
    return [*labels, *(target.name for target in context.model.targets), *context.names]


def _level_means(variable: Variable, values: np.ndarray, answers: np.ndarray) -> LevelMeans:
    is_binned = not variable.levels and len(np.unique(values)) > MOST_LEVELS
    keys = np.searchsorted(np.quantile(values, np.arange(1, _BINS) / _BINS), values) if is_binned else values
    groups = [keys == key for key in np.unique(keys)]
    counts = np.array([group.sum() for group in groups])
    known = np.array([(~np.isnan(answers[group])).sum(axis=0) for group in groups])
    means = np.array([np.nansum(answers[group], axis=0) for group in groups]) / np.where(known > 0, known, np.nan)
    centres = np.array([values[group].mean() if is_binned else np.median(values[group]) for group in groups])
    text = partial(shown_value, variable)
    labels = (" … ".join(dict.fromkeys([text(values[group].min()), text(values[group].max())])) for group in groups)
    return LevelMeans(variable, tuple(labels), centres, counts, means, is_designed=not is_binned and counts.min() > 1)
