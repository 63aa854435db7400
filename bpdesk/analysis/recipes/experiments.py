"""The runs to make next: those likeliest to beat the best so far, or those that the model is least sure of."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

import numpy as np

from bpdesk.analysis.constraints import Constraints
from bpdesk.analysis.context import AnalysisContext, Progress, part_of, unwatched
from bpdesk.analysis.recipes.design import confirming_runs
from bpdesk.analysis.recipes.finding import check_possible
from bpdesk.analysis.recipes.problem import MOST_RECIPES, OptimizationProblem
from bpdesk.analysis.recipes.search import BRIEF, Search, Tried
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message, phrase
from bpdesk.data.splits import subsample
from bpdesk.data.table import Column, Table
from bpdesk.data.variables import raw_inputs
from bpdesk.engine.threads import computing
from bpdesk.model.tasks.registry import task_of

Purpose = Literal["improve", "learn"]
PURPOSE_NAMES: dict[Purpose, Message] = {
    "improve": phrase("Improve on the goals"),
    "learn": phrase("Reduce the model's uncertainty"),
}

_DRAWS = 48
_NEARBY = 1500
_MOST_KNOWN = 400


def next_experiments(
    context: AnalysisContext,
    constraints: Constraints,
    count: int,
    purpose: Purpose = "improve",
    progress: Progress = unwatched,
) -> Table:
    """The inputs, a blank column for each target's result, then the predictions. With no goals, it is to learn.

    To improve, runs are chosen by expected improvement (Jones et al. 1998), one by one, each lowering the worth of
    its neighbourhood (González et al. 2016). Rows of the table that await their results count as already chosen.
    They may leave the data, since finding out is their point, but they keep the ranges, rules and steps.
    A design that gave the model no reliable signal first gets the runs that confirm its level means.
    """
    if not 1 <= count <= MOST_RECIPES:
        raise BpdeskError("bad_count", "The number of experiments must be from 1 to {most}.", most=MOST_RECIPES)
    with computing():
        problem = OptimizationProblem(context, constraints, tied=True)
        search = Search(problem, within_data=False)
        improves = purpose == "improve" and problem.has_goals
        tried = _candidates(search, part_of(progress, 0, 2)) if improves else search.tried
        check_possible(tried)
        tried = tried[tried.possible]
        tried = tried[np.unique(tried.raw, axis=0, return_index=True)[1]]
        waiting = task_of(context.run.settings).unanswered_rows(context.run)[-_MOST_KNOWN:]
        planned = list(raw_inputs(context.table.take(waiting), context.inputs).values)
        classic = confirming_runs(problem) if improves and problem.weak_targets else []
        classic = [run for run in classic if not any(np.array_equal(run[0], other) for other in planned)][:count]
        first, step = [point for point, _ in classic], part_of(progress, 1, 2)
        chosen = _choose(problem, tried, planned + first, count - len(first), improves, search.random, step)
        raw = np.vstack([*first, tried.raw[chosen]])
    prediction, blank = context.model.prediction(raw), np.full(len(raw), np.nan)
    results = [Column(target.name, target.kind, blank, target.levels) for target in context.model.targets]
    columns = prediction.table().columns
    notes = (*(reason for _, reason in classic), *problem.notes)
    return Table((*columns[: raw.shape[1]], *results, *columns[raw.shape[1] :]), notes=notes)


def headings(context: AnalysisContext) -> dict[str, str]:
    """From the names that scripts rely on to headings for people."""
    prediction = context.model.prediction(context.typical[None])
    pairs = zip(prediction.answer_columns(), prediction.answer_columns(in_words=True), strict=True)
    return {plain.name: worded.name for plain, worded in pairs}


def in_words(context: AnalysisContext, experiments: Table) -> Table:
    names = headings(context)
    return replace(experiments, columns=tuple(replace(c, name=names.get(c.name, c.name)) for c in experiments.columns))


def _candidates(search: Search, progress: Progress) -> Tried:
    """All over the region, and ever closer round the predicted optimum and the other good places."""
    scattered, random = search.tried, search.random
    best = search.improve(lambda tried: tried.score, BRIEF, progress).units
    good = scattered.units[np.argsort(scattered.score)[:20]]
    centres = np.vstack([np.repeat(best, len(good), axis=0), good])[random.integers(2 * len(good), size=_NEARBY)]
    nearby = centres + random.normal(size=centres.shape) * random.uniform(0.02, 0.2, (_NEARBY, 1))
    return search.assess(np.vstack([best, nearby, scattered.units]))


def _choose(
    problem: OptimizationProblem,
    tried: Tried,
    planned: list[np.ndarray],
    count: int,
    improves: bool,
    random: np.random.Generator,
    progress: Progress,
) -> list[int]:
    context = problem.context
    known = subsample(context.sample, _MOST_KNOWN)
    gaps = np.full(len(tried.raw), np.inf)
    for number, point in enumerate(known):
        progress(number / len(known))
        np.minimum(gaps, context.apart(tried.raw, point), out=gaps)
    usual = max(float(np.median(gaps)), 1e-9)
    doubt = _doubt(context, tried)
    # Beside a measured run the error is noise, which a further run would not remove.
    unknown = doubt * (gaps / np.hypot(gaps, usual / 2))[:, None]
    worth = np.linalg.norm(unknown / (context.response_high - context.response_low), axis=1)
    reach: np.ndarray | float = 1.5 * np.maximum(gaps, usual)
    if improves:
        worth = _improvement(problem, tried, unknown, random) + 1e-6 * worth
        # A model with no reliable signal must not stake the whole round on one place.
        reach = 1.5 * usual if problem.weak_targets else usual / 2
    # A repeat of a measured run comes last.
    worth = (worth + 1e-12) * np.where(gaps > 0, 1, 1e-9)
    chosen: list[int] = []
    while len(chosen) < min(count, len(worth)):
        for point in planned:
            worth *= -np.expm1(-((context.apart(tried.raw, point) / reach) ** 2))
        worth[chosen] = -1
        chosen.append(int(worth.argmax()))
        planned = [tried.raw[chosen[-1]]]
    return chosen


def _doubt(context: AnalysisContext, tried: Tried) -> np.ndarray:
    if context.classifies:
        return np.sqrt(np.maximum(tried.outputs * (1 - tried.outputs), 0)) / 2 + 0.02
    return np.maximum(tried.spread, 1e-3 * (context.response_high - context.response_low))


def _improvement(
    problem: OptimizationProblem, tried: Tried, unknown: np.ndarray, random: np.random.Generator
) -> np.ndarray:
    """The mean gain over the best measured run, across draws of what each candidate might give."""
    context, merit = problem.context, problem.merit
    half = random.normal(size=(_DRAWS // 2, 1, unknown.shape[1]))
    draws = tried.outputs + unknown * np.concatenate([half, -half])
    # The model's view of the measured runs, since a lucky measurement would set a bar that nothing seems to reach.
    fitted = context.run.predicted[context.sample_rows]
    met = problem.region.admits(context.raw_sample) & (merit.miss(context.sample, fitted) == 0)
    log_chance = merit.log_chance(tried.raw, tried.outputs, unknown)
    chance = np.exp(log_chance - log_chance.max())
    if not (merit.aims and met.any()):
        return chance
    best = merit.cost(context.sample[met], fitted[met]).min()
    return chance * np.maximum(best - merit.cost(tried.raw, draws), 0).mean(axis=0)
