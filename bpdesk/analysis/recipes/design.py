"""The classic reading of a designed experiment: set each input at its best level, and make that run to confirm it."""

import numpy as np

from bpdesk.analysis.context import AnalysisContext, shown_value
from bpdesk.analysis.recipes.measured import best_row, level_means
from bpdesk.analysis.recipes.problem import OptimizationProblem
from bpdesk.core.messages import Message


def best_levels(problem: OptimizationProblem) -> np.ndarray | None:
    """The raw row with each input at its best level. None without a design and an aim, or if it breaks a rule."""
    context = problem.context
    levels = level_means(context)
    if not (problem.objectives and len(levels) == len(context.free) and all(level.is_designed for level in levels)):
        return None
    point = context.typical.copy()
    for index, level in zip(context.free, levels, strict=True):
        given = problem.region.ranges[index]
        raw = np.tile(context.typical, (len(level.values), 1))
        raw[:, index] = level.values
        raw = context.model.derived.completed(raw)
        miss, cost = problem.miss(raw, level.means), problem.cost(raw, level.means)
        usable = np.flatnonzero(given.admits(level.values) & ~np.isnan(miss + cost))
        if not len(usable):
            return None
        point[index] = level.values[usable[np.lexsort((cost[usable], miss[usable]))[0]]]
    point = context.model.derived.completed(point)
    return point if problem.region.allows(point) else None


def describe_design(problem: OptimizationProblem) -> list[Message]:
    """The best levels, and whether the runs are too few to test them."""
    context = problem.context
    if (point := best_levels(problem)) is None:
        return []
    cells = [
        Message("part.equals", "{name} = {value}", name=variable.name, value=shown_value(variable, value, 8))
        for variable, value in zip(context.inputs, point, strict=True)
    ]
    notes = [Message("best_levels", "The levels with the best means are {cells}.", cells=cells)]
    if sum(len(level.values) - 1 for level in level_means(context)) + 1 >= len(context.measured):
        notes.append(
            Message(
                "saturated_design",
                "The level means use up the degrees of freedom of all {rows} runs, so a real effect cannot be told "
                "from random error.",
                rows=len(context.measured),
            )
        )
    return notes


def confirming_runs(problem: OptimizationProblem) -> list[tuple[np.ndarray, Message]]:
    """Raw rows and their reasons: the best levels together, and the best run again, unless that has been done."""
    context = problem.context
    if (point := best_levels(problem)) is None:
        return []
    runs = []
    if not _times_run(context, point):
        runs.append((point, Message("confirms_levels", "One run sets each input at the level with the best mean.")))
    if best := best_row(problem):
        [again] = context.raw(np.array([best.row]))
        if _times_run(context, again) == 1 and problem.region.allows(again):
            reason = Message(
                "repeats_best", "One run repeats row {row}, the best so far, to estimate the scatter.", row=best.row + 1
            )
            runs.append((again, reason))
    return runs


def _times_run(context: AnalysisContext, point: np.ndarray) -> int:
    return int((context.distances(context.sample, point) < 1e-9).sum())
