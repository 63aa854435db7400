"""Several distinct recipes that meet the demands, and the trade-off between two goals."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

import numpy as np

from bpdesk.analysis.constraints import Constraints
from bpdesk.analysis.context import AnalysisContext, Progress, part_of, unwatched
from bpdesk.analysis.recipes.found import Front, Recipes
from bpdesk.analysis.recipes.measured import best_row, nearest_rows
from bpdesk.analysis.recipes.problem import OptimizationProblem
from bpdesk.analysis.recipes.search import BRIEF, THOROUGH, Search, Tried
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.data.table import Column
from bpdesk.engine.threads import computing

_PARTIES, _PARTIES_FOR_AN_END = 8, 3
# Two recipes are distinct if they are this far apart, where an input's range counts as 1.
_DISTINCT = 0.2
_ALIKE = 1e12
_CLEAR_LEAD = 0.02  # of a goal's range in the data
# A prediction this share of the measured range beyond it gets a warning.
_BOLD = 0.1
_FRONT_SEARCHES, _FRONT_POINTS = 12, 30


def find_recipes(context: AnalysisContext, constraints: Constraints, progress: Progress = unwatched) -> Recipes:
    """If no recipe meets the limits, the nearest miss. Rules that conflict raise a `BpdeskError` that names them."""
    with computing():
        problem = OptimizationProblem(context, constraints)
        if not problem.has_goals:
            raise BpdeskError("no_goal", "There is nothing to aim at yet. Choose a goal, or put a limit on a target.")
        search = Search(problem, constraints.within_data)
        search.scout(lambda tried: tried.score, _PARTIES, part_of(progress, 0, 2))
        best = search.improve(lambda tried: tried.score, THOROUGH, part_of(progress, 2, 4))
        check_possible(best)
        chosen = [best.raw[0]]
        while not best.fault[0] and len(chosen) < constraints.count:
            step = part_of(part_of(progress, 3, 4), len(chosen), constraints.count)
            score = partial(_score_apart, context, chosen)
            other = search.improve(score, BRIEF, step)
            if score(other)[0] != other.cost[0]:
                break
            chosen.append(other.raw[0])
        rows = [int((search.tried.raw == point).all(axis=1).argmax()) for point in chosen]
        tried = search.tried[rows]
        recipes = _recipes(problem, tried[np.argsort(tried.score, kind="stable")])
        return replace(recipes, notes=(*_remarks(problem, recipes, tried), *recipes.notes))


def find_front(context: AnalysisContext, constraints: Constraints, progress: Progress = unwatched) -> Front | None:
    """For the two weightiest goals. None if there are not two, or they do not compete.

    Each search minimises a weighted maximum of the two shortfalls, which also reaches a front that bends inwards.
    """
    with computing():
        problem = OptimizationProblem(context, constraints)
        aims = sorted(problem.merit.aims, key=lambda aimed: -aimed.goal.weight)[:2]
        if len(aims) < 2:
            return None
        search = Search(problem, constraints.within_data)

        def shortfalls(tried: Tried) -> np.ndarray:
            return np.column_stack([aimed.shortfall(tried.raw, tried.outputs) for aimed in aims])

        def score(share: float, ideal: np.ndarray, span: np.ndarray, tried: Tried) -> np.ndarray:
            gaps = (shortfalls(tried) - ideal) / span
            weighted = gaps[:, int(share)] if share in (0, 1) else (gaps * (1 - share, share)).max(axis=1)
            return np.where(tried.fault > 0, tried.fault, weighted + 1e-3 * gaps.sum(axis=1))

        ideal, span, ends = np.zeros(2), np.ones(2), []
        for done, share in enumerate((0, 1, *np.linspace(0, 1, _FRONT_SEARCHES)[1:-1])):
            step, aim = part_of(progress, done, _FRONT_SEARCHES), partial(score, share, ideal, span)
            if done < 2:
                search.scout(aim, _PARTIES_FOR_AN_END, part_of(step, 0, 2))
            best = search.improve(aim, BRIEF, part_of(step, 1, 2))
            ends.append(shortfalls(best)[0])
            if done == 1:
                ideal, span = np.min(ends, axis=0), np.ptp(ends, axis=0)
                if best.fault[0] or span.min() < 0.01:
                    return None
        good = search.tried[search.tried.fault == 0]
        tried = good[_spaced_front((shortfalls(good) - ideal) / span)]
        raw, answers = context.raw_sample, context.run.answers[context.sample_rows]
        met = problem.region.admits(raw) & (problem.merit.miss(raw, answers) == 0)
        return Front(
            (aims[0].goal.name, aims[1].goal.name),
            _recipes(problem, tried),
            np.column_stack([aimed.quantity.value(tried.raw, tried.outputs) for aimed in aims]),
            np.column_stack([aimed.quantity.value(raw[met], answers[met]) for aimed in aims]),
        )


def check_possible(tried: Tried) -> None:
    if not tried.possible.any():
        raise BpdeskError(
            "no_rounded_recipe", "No recipe was found that meets the rules exactly. Loosen a rule, or use finer steps."
        )


def _score_apart(context: AnalysisContext, chosen: list[np.ndarray], tried: Tried) -> np.ndarray:
    nearest = np.min([context.apart(tried.raw, point) for point in chosen], axis=0)
    return np.where(nearest < _DISTINCT, _ALIKE * (2 - nearest), tried.score)


def _spaced_front(gaps: np.ndarray) -> np.ndarray:
    """The rows that no other beats in both columns, thinned to even spacing along the front."""
    order = np.lexsort((gaps[:, 1], gaps[:, 0]))
    second = gaps[order, 1]
    front = order[second < np.minimum.accumulate(np.append(np.inf, second[:-1]))]
    along = np.append(0, np.linalg.norm(np.diff(gaps[front], axis=0), axis=1).cumsum())
    return front[np.unique(np.abs(along - np.linspace(0, along[-1], _FRONT_POINTS)[:, None]).argmin(axis=1))]


def _recipes(problem: OptimizationProblem, tried: Tried) -> Recipes:
    context = problem.context
    sums = [
        Column(aimed.goal.name, "number", aimed.quantity.value(tried.raw, tried.outputs))
        for aimed in problem.merit.aims
        if aimed.goal.name not in (*context.names, *context.responses)
    ]
    return Recipes(
        constraints=problem.constraints,
        prediction=context.model.prediction(tried.raw),
        chance=np.where(tried.spread.any(axis=1) & bool(problem.merit.limits), tried.chance, np.nan),
        qualifies=tried.fault == 0,
        edges=problem.region.edges(tried.raw),
        nearest=nearest_rows(context, tried.raw),
        sums=tuple(sums),
        best_row=best_row(problem),
        notes=tuple(problem.notes),
        verdict=context.verdict_on(problem.targets),
        weak_targets=problem.weak_targets,
    )


def _remarks(problem: OptimizationProblem, recipes: Recipes, tried: Tried) -> list[Message]:
    if not recipes.qualifies[0]:
        return [_nearest_miss(problem, recipes, tried)]
    remarks = []
    for aimed in problem.merit.aims:
        raw, outputs = recipes.prediction.raw[:1], recipes.prediction.outputs[:1]
        if aimed.goal.aim == "match" and aimed.shortfall(raw, outputs)[0] > 0.01:
            remarks.append(
                Message(
                    "unmatched",
                    "“{name}” does not reach {value}: the best recipe gives {reached}.",
                    name=aimed.goal.name,
                    value=aimed.goal.value,
                    reached=aimed.quantity.value(raw, outputs)[0],
                )
            )
    context, outputs = problem.context, recipes.prediction.outputs[0]
    beyond = np.maximum(outputs - context.response_high, context.response_low - outputs)
    if len(bold := np.flatnonzero(beyond > _BOLD * (context.response_high - context.response_low))):
        remarks.append(
            Message(
                "beyond_measured",
                "The best recipe is predicted well beyond anything measured for {names}. Confirm it by experiment.",
                names=[context.responses[index] for index in bold],
            )
        )
    if (best := recipes.best_row) and best.qualifies and _outdoes(problem, best.row, recipes):
        remarks.append(
            Message(
                "measured_better",
                "Row {row} measured better than the best recipe is predicted to be, on every goal. The model takes "
                "that for scatter, so repeat the run to find out.",
                row=best.row + 1,
            )
        )
    # There is no less of an ingredient than none.
    none = (recipes.prediction.raw == 0) & (context.low == 0)
    if edges := replace(recipes, edges=recipes.edges * ~none).at_edge(0):
        remarks.append(
            Message(
                "at_edge",
                "The best recipe is at the edge of a range, so a better one may lie beyond it: {inputs}.",
                inputs=edges,
            )
        )
    return remarks


def _outdoes(problem: OptimizationProblem, row: int, recipes: Recipes) -> bool:
    rows, best = np.array([row]), recipes.prediction
    raw = np.vstack([best.raw[:1], problem.context.raw(rows)])
    outputs = np.vstack([best.outputs[:1], problem.context.run.answers[rows]])
    leads = [-np.diff(aimed.shortfall(raw, outputs))[0] for aimed in problem.merit.aims]
    return bool(leads) and not problem.context.classifies and min(leads) >= 0 and max(leads) > _CLEAR_LEAD


def _nearest_miss(problem: OptimizationProblem, recipes: Recipes, tried: Tried) -> Message:
    if problem.constraints.within_data and recipes.prediction.extrapolation[0]:
        return Message(
            "outside_data",
            "Every recipe that these ranges and rules allow lies outside the data; this one is the nearest to it. "
            "Loosen them, or allow the search to leave the data.",
        )
    missed = []
    for limit in problem.merit.limits:
        value = limit.quantity.value(tried.raw, tried.outputs)[0]
        if not limit.low <= value <= limit.high:
            missed.append(
                Message(
                    "missed",
                    "“{name}” reaches {value} against a limit of {limit}",
                    name=limit.name,
                    value=value,
                    limit=np.clip(value, limit.low, limit.high),
                )
            )
    if missed:
        return Message("nearest_miss", "No recipe meets every limit. In the nearest miss, {missed}.", missed=missed)
    return Message(
        "nearest_miss.chance",
        "No recipe has a {required}% chance of meeting every limit. The nearest miss has {chance}%.",
        required=100 * problem.constraints.chance,
        chance=int(100 * tried.chance[0]),
    )
