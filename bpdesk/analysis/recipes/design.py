"""The classic reading of a designed experiment: set each input at its best level, and make that run to confirm it."""

from __future__ import annotations

import numpy as np

from bpdesk.analysis.recipes.brief import Brief
from bpdesk.analysis.recipes.measured import best_row, level_means
from bpdesk.analysis.subject import Subject, shown_value
from bpdesk.core.messages import Message, phrase


def best_levels(brief: Brief) -> np.ndarray | None:
    """A raw row. None unless the table is a design, something is aimed at, and the row keeps the ranges and rules."""
    subject, levels = brief.subject, level_means(brief.subject)
    if not (brief.merit.aims and len(levels) == len(subject.inputs) and all(level.is_designed for level in levels)):
        return None
    point = subject.typical.copy()
    for index, (level, given) in enumerate(zip(levels, brief.region.ranges, strict=True)):
        raw = np.tile(subject.typical, (len(level.values), 1))
        raw[:, index] = level.values
        miss, cost = brief.merit.miss(raw, level.means), brief.merit.cost(raw, level.means)
        usable = np.flatnonzero(given.admits(level.values) & ~np.isnan(miss + cost))
        if not len(usable):
            return None
        point[index] = level.values[usable[np.lexsort((cost[usable], miss[usable]))[0]]]
    return point if brief.region.allows(point) else None


def describe_design(brief: Brief) -> list[Message]:
    """The best levels, and whether the runs are too few to test them."""
    subject = brief.subject
    if (point := best_levels(brief)) is None:
        return []
    cells = [
        phrase("{name} = {value}", name=variable.name, value=shown_value(variable, value, 8))
        for variable, value in zip(subject.inputs, point, strict=True)
    ]
    said = [Message("best_levels", "The levels with the best means are {cells}.", cells=cells)]
    if sum(len(level.values) - 1 for level in level_means(subject)) + 1 >= len(subject.measured):
        said.append(
            Message(
                "saturated_design",
                "The means use up all {rows} runs, so none is left to tell a real effect from scatter.",
                rows=len(subject.measured),
            )
        )
    return said


def confirming_runs(brief: Brief) -> list[tuple[np.ndarray, Message]]:
    """Raw rows and their reasons: the best levels together, and the best run again, unless that has been done."""
    subject, runs = brief.subject, []
    if (point := best_levels(brief)) is None:
        return []
    if not _times_run(subject, point):
        runs.append((point, Message("confirms_levels", "One run sets each input at the level with the best mean.")))
    if best := best_row(brief):
        [again] = subject.raw(np.array([best.row]))
        if _times_run(subject, again) == 1 and brief.region.allows(again):
            reason = Message(
                "repeats_best", "One run repeats row {row}, the best so far, to show the scatter.", row=best.row + 1
            )
            runs.append((again, reason))
    return runs


def _times_run(subject: Subject, point: np.ndarray) -> int:
    return int((subject.apart(subject.sample, point) < 1e-9).sum())
