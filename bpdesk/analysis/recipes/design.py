"""The classic reading of a designed experiment: set each input at its best level, and make that run to confirm it."""

from __future__ import annotations

import numpy as np

from bpdesk.analysis.context import AnalysisContext, shown_value
from bpdesk.analysis.recipes.measured import best_row, level_means
from bpdesk.analysis.recipes.problem import OptimizationProblem
from bpdesk.core.messages import Message


def best_levels(problem: OptimizationProblem) -> np.ndarray | None:
    """A raw row. None unless the table is a design, something is aimed at, and the row keeps the ranges and rules."""
    context, levels = problem.context, level_means(problem.context)
    if not (problem.merit.aims and len(levels) == len(context.inputs) and all(level.is_designed for level in levels)):
        return None
    point = context.typical.copy()
    for index, (level, given) in enumerate(zip(levels, problem.region.ranges, strict=True)):
        raw = np.tile(context.typical, (len(level.values), 1))
        raw[:, index] = level.values
        miss, cost = problem.merit.miss(raw, level.means), problem.merit.cost(raw, level.means)
        usable = np.flatnonzero(given.admits(level.values) & ~np.isnan(miss + cost))
        if not len(usable):
            return None
        point[index] = level.values[usable[np.lexsort((cost[usable], miss[usable]))[0]]]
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
    said = [Message("best_levels", "The levels with the best means are {cells}.", cells=cells)]
    if sum(len(level.values) - 1 for level in level_means(context)) + 1 >= len(context.measured):
        said.append(
            Message(
                "saturated_design",
                "The means use up all {rows} runs, so none is left to tell a real effect from scatter.",
                rows=len(context.measured),
            )
        )
    return said


def confirming_runs(problem: OptimizationProblem) -> list[tuple[np.ndarray, Message]]:
    """Raw rows and their reasons: the best levels together, and the best run again, unless that has been done."""
    context, runs = problem.context, []
    if (point := best_levels(problem)) is None:
        return []
    if not _times_run(context, point):
        runs.append((point, Message("confirms_levels", "One run sets each input at the level with the best mean.")))
    if best := best_row(problem):
        [again] = context.raw(np.array([best.row]))
        if _times_run(context, again) == 1 and problem.region.allows(again):
            reason = Message(
                "repeats_best", "One run repeats row {row}, the best so far, to show the scatter.", row=best.row + 1
            )
            runs.append((again, reason))
    return runs


def _times_run(context: AnalysisContext, point: np.ndarray) -> int:
    return int((context.apart(context.sample, point) < 1e-9).sum())
