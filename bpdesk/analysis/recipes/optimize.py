"""Several distinct recipes that meet the constraints, and the trade-off between two goals."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from bpdesk.analysis.constraints import Constraints
from bpdesk.analysis.context import AnalysisContext, Progress, no_progress, part_of
from bpdesk.analysis.recipes.better_row import about_better_row, measured_better
from bpdesk.analysis.recipes.caution import Caution
from bpdesk.analysis.recipes.measured import best_row, nearest_rows
from bpdesk.analysis.recipes.problem import OptimizationProblem
from bpdesk.analysis.recipes.results import Front, Recipes, about_clipping
from bpdesk.analysis.recipes.search import QUICK, THOROUGH, Candidates, Search
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.engine.threads import computing

_ISLANDS, _ISLANDS_FOR_AN_END = 8, 3
_DISTINCT = 0.2  # Two recipes are distinct if they are this far apart, where an input's range counts as 1.
_ALIKE_PENALTY = 1e12
# These two are shares of a goal's range in the data.
_NEGLIGIBLE = 0.01
_FAR_BEYOND = 0.1
_EDGE_OF_DATA = 0.9  # where 1 is flagged as extrapolation
_FRONT_SEARCHES, _FRONT_POINTS = 12, 30


def find_recipes(context: AnalysisContext, constraints: Constraints, progress: Progress = no_progress) -> Recipes:
    """If no recipe meets the limits, the nearest miss. Rules that conflict raise a `BpdeskError` that names them."""
    with computing():
        problem = OptimizationProblem(context, constraints)
        if not problem.has_goals:
            raise BpdeskError("no_goal", "There is nothing to optimize yet. Choose a goal, or put a limit on a target.")
        caution = Caution(problem)
        search = Search(problem, constraints.within_data, for_plant=True, caution=caution)
        search.explore(_ISLANDS, part_of(progress, 0, 2))
        chosen = [search.confirmed(search.feasible(search.improve(THOROUGH, part_of(progress, 2, 4))))]
        shortage = []
        while not chosen[0].penalty[0] and len(chosen) < constraints.count:
            score = partial(_score_if_distinct, context, [each.raw[0] for each in chosen])
            other = search.improve(QUICK, part_of(part_of(progress, 3, 4), len(chosen), constraints.count), score)
            if score(other)[0] == other.cost[0]:
                other = search.confirmed(other, score)
            if score(other)[0] != other.cost[0]:
                shortage.append(_too_few(problem, len(chosen), other, score(other)[0] >= _ALIKE_PENALTY))
                break
            chosen.append(other)
        winners = Candidates.joined(chosen)
        recipes = _recipes(problem, winners[np.argsort(winners.score, kind="stable")])
        remarks = _remarks(problem, caution, recipes) if recipes.qualifies[0] else [_nearest_miss(problem, winners)]
        remarks += caution.remarks(recipes.prediction.raw, recipes.prediction.outputs)
        return replace(recipes, notes=(*remarks, *shortage, *recipes.notes))


def find_front(context: AnalysisContext, constraints: Constraints, progress: Progress = no_progress) -> Front | None:
    """The Pareto front of the two weightiest goals. None if there are not two, or they do not compete.

    Each search minimises a weighted maximum of the two shortfalls, which also reaches a front that is not convex.
    """
    with computing():
        problem = OptimizationProblem(context, constraints)
        pair = sorted(problem.objectives, key=lambda objective: -objective.goal.weight)[:2]
        if len(pair) < 2:
            return None
        search = Search(problem, constraints.within_data, for_plant=True)

        def shortfalls(candidates: Candidates) -> np.ndarray:
            return np.column_stack([objective.shortfall(candidates.raw, candidates.outputs) for objective in pair])

        def score(share: float, ideal: np.ndarray, span: np.ndarray, candidates: Candidates) -> np.ndarray:
            gaps = (shortfalls(candidates) - ideal) / span
            weighted = gaps[:, int(share)] if share in (0, 1) else (gaps * (1 - share, share)).max(axis=1)
            return np.where(candidates.penalty > 0, candidates.penalty, weighted + 1e-3 * gaps.sum(axis=1))

        ends = []
        for end in (0, 1):
            step = part_of(progress, end, _FRONT_SEARCHES)
            one_goal = partial(score, end, np.zeros(2), np.ones(2))
            search.explore(_ISLANDS_FOR_AN_END, part_of(step, 0, 2), one_goal)
            best = search.improve(QUICK, part_of(step, 1, 2), one_goal)
            ends.append(shortfalls(best)[0])
        ideal, span = np.min(ends, axis=0), np.ptp(ends, axis=0)
        if best.penalty[0] or span.min() < _NEGLIGIBLE:
            return None
        for done, share in enumerate(np.linspace(0, 1, _FRONT_SEARCHES)[1:-1], 2):
            step = part_of(progress, done, _FRONT_SEARCHES)
            search.improve(QUICK, part_of(step, 1, 2), partial(score, share, ideal, span))
        good = search.archive[search.archive.penalty == 0]
        front = good[_spaced_front((shortfalls(good) - ideal) / span)]
        if problem.in_plant.tolerances and problem.limits:
            # Each point moves only if it must, to reach the chance.
            points = [front[[place]] for place in range(len(front.raw))]
            good = Candidates.joined([search.confirmed(point, partial(_score_near, point)) for point in points])
            if not len((good := good[good.penalty == 0]).raw):
                return None
            front = good[_spaced_front((shortfalls(good) - ideal) / span)]
        raw = context.raw_sample
        answers = context.run.answers[context.sample_rows]
        met = problem.region.admits(raw) & (problem.miss(raw, answers) == 0)
        return Front(
            (pair[0].goal.name, pair[1].goal.name),
            _recipes(problem, front),
            np.column_stack([objective.quantity.value(front.raw, front.outputs) for objective in pair]),
            np.column_stack([objective.quantity.value(raw[met], answers[met]) for objective in pair]),
            tuple(context.unit_of(objective.goal.name) for objective in pair),
        )


def _score_if_distinct(context: AnalysisContext, chosen: list[np.ndarray], candidates: Candidates) -> np.ndarray:
    nearest = np.min([context.distances(candidates.raw, point) for point in chosen], axis=0)
    return np.where(nearest < _DISTINCT, _ALIKE_PENALTY * (2 - nearest), candidates.score)


def _too_few(problem: OptimizationProblem, found: int, rejected: Candidates, is_alike: bool) -> Message:
    """Why there are no more recipes, going by the best candidate for the next one."""
    constraints = problem.constraints
    if is_alike or not problem.region.admits(rejected.raw)[0]:
        reason = Message("part.others_ruled_out", "are ruled out by the ranges and constraints")
    elif constraints.within_data and problem.assess(rejected.raw)[2][0] > 1:
        reason = Message("part.others_outside", "lie outside the data")
    elif problem.miss(rejected.raw, rejected.outputs)[0] == 0:
        reason = Message(
            "part.others_unsure",
            "have a probability below {required}% of meeting all limits",
            required=100 * constraints.chance,
        )
    else:
        reason = Message("part.others_miss", "miss a limit")
    return Message(
        "few_recipes",
        "Only {found} of {count} recipes could be found. Others that are clearly different {reason}.",
        found=found,
        count=constraints.count,
        reason=reason,
    )


def _score_near(point: Candidates, candidates: Candidates) -> np.ndarray:
    return np.where(candidates.penalty > 0, candidates.penalty, np.linalg.norm(candidates.units - point.units, axis=1))


def _spaced_front(gaps: np.ndarray) -> np.ndarray:
    """The rows that no other beats in both columns, subsampled to even spacing along the front."""
    order = np.lexsort((gaps[:, 1], gaps[:, 0]))
    second = gaps[order, 1]
    front = order[second < np.minimum.accumulate(np.append(np.inf, second[:-1]))]
    along = np.append(0, np.linalg.norm(np.diff(gaps[front], axis=0), axis=1).cumsum())
    return front[np.unique(np.abs(along - np.linspace(0, along[-1], _FRONT_POINTS)[:, None]).argmin(axis=1))]


def _recipes(problem: OptimizationProblem, candidates: Candidates) -> Recipes:
    context = problem.context
    uncertain = candidates.spread.any(axis=1) | bool(problem.in_plant.tolerances)
    return Recipes(
        constraints=problem.constraints,
        prediction=context.model.prediction(candidates.raw),
        chance=np.where(uncertain & problem.states_chance, candidates.chance, np.nan),
        qualifies=candidates.penalty == 0,
        edges=problem.region.edges(candidates.raw),
        nearest=nearest_rows(context, candidates.raw),
        sums=problem.named_values(candidates.raw, candidates.outputs, aims=True),
        best_row=best_row(problem),
        notes=(*about_clipping(context.model, candidates.raw), *problem.notes),
        verdict=context.verdict_on(problem.targets),
        weak_targets=problem.weak_targets,
    )


def _remarks(problem: OptimizationProblem, caution: Caution, recipes: Recipes) -> list[Message]:
    context = problem.context
    raw, outputs = recipes.prediction.raw[:1], recipes.prediction.outputs[:1]
    remarks = []
    for objective in problem.objectives:
        if objective.goal.aim == "match" and objective.shortfall(raw, outputs)[0] > _NEGLIGIBLE:
            remarks.append(
                Message(
                    "unmatched",
                    "“{name}” does not reach {value}: the best recipe gives {reached}.",
                    name=objective.goal.name,
                    value=objective.goal.value,
                    reached=objective.quantity.value(raw, outputs)[0],
                )
            )
    beyond = np.maximum(outputs - context.response_high, context.response_low - outputs)
    if len(far := np.flatnonzero(beyond > _FAR_BEYOND * context.response_spans)):
        remarks.append(
            Message(
                "beyond_measured",
                "The best recipe's prediction for {names} is well beyond any measured value. Confirm it by experiment.",
                names=[context.responses[index] for index in far],
            )
        )
    best = recipes.best_row
    if best and best.qualifies and not context.classifies and measured_better(problem, best.row, raw, outputs):
        remarks.append(about_better_row(problem, caution, best.row, raw, outputs))
    if problem.constraints.within_data and problem.assess(raw)[2][0] > _EDGE_OF_DATA:
        remarks.append(
            Message(
                "edge_of_data",
                "The best recipe is far from the measured runs, at the edge of where the model can be trusted. Confirm "
                "it by experiment.",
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


def _nearest_miss(problem: OptimizationProblem, candidates: Candidates) -> Message:
    if problem.constraints.within_data and problem.assess(candidates.raw)[2][0] > 1:
        return Message(
            "outside_data",
            "Every recipe that these ranges and constraints allow lies outside the data; this one is the nearest to "
            "it. Loosen them, or allow the search to leave the data.",
        )
    missed = []
    for limit in problem.limits.values():
        value = limit.quantity.value(candidates.raw, candidates.outputs)[0]
        if np.isnan(value):
            missed.append(Message("missed.undefined", "“{name}” cannot be computed", name=limit.name))
        elif not limit.low <= value <= limit.high:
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
        return Message("nearest_miss", "No recipe meets every limit. In the closest one, {missed}.", missed=missed)
    return Message(
        "nearest_miss.chance",
        "No recipe meets every limit with a probability of {required}%. The closest one has {chance}%.",
        required=100 * problem.constraints.chance,
        chance=min(round(100 * candidates.chance[0]), math.ceil(100 * problem.constraints.chance) - 1),
    )
