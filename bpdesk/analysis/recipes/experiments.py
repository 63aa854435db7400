"""The runs to make next: those likeliest to beat the best so far, or those that the model is least sure of."""

from dataclasses import replace
from typing import Literal

import numpy as np

from bpdesk.analysis.constraints import Constraints
from bpdesk.analysis.context import AnalysisContext, Progress, no_progress, part_of
from bpdesk.analysis.recipes.belief import Belief
from bpdesk.analysis.recipes.design import confirming_runs
from bpdesk.analysis.recipes.improvement import bar_to_beat, best_round, ranking_costs, spans_on_scale, worth_trying
from bpdesk.analysis.recipes.problem import MOST_RECIPES, OptimizationProblem
from bpdesk.analysis.recipes.results import about_clipping, named_apart
from bpdesk.analysis.recipes.search import QUICK, Candidates, Search
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message, format_number, phrase
from bpdesk.data.formulas.columns import result_names
from bpdesk.data.splits import subsample
from bpdesk.data.table import Column, Table
from bpdesk.engine.threads import computing
from bpdesk.model.predictor.scales import in_units, on_scale, slopes
from bpdesk.model.tasks.registry import task_of

Purpose = Literal["improve", "learn"]
PURPOSE_NAMES: dict[Purpose, Message] = {
    "improve": phrase("Get closer to the goals"),
    "learn": phrase("Reduce the model's uncertainty"),
}

_DRAWS = 48
_NEARBY, _GOOD_PLACES = 1500, 20
_MOST_KNOWN = 400
_LIKELY = 0.5
_SHEET_DIGITS = 5
_FIRST_SUCCESS = 1e-3  # What it is worth merely to qualify, when no run has. It decides among equal costs.


def next_experiments(
    context: AnalysisContext,
    constraints: Constraints,
    count: int,
    purpose: Purpose = "improve",
    progress: Progress = no_progress,
) -> Table:
    """The inputs, a blank column for each target's result, any named values, and the predictions.

    With no goals, the purpose is to learn.
    To improve, runs are chosen by expected improvement (Jones et al. 1998): on a small table as one `best_round`, and
    otherwise one by one, each lowering the worth of its neighbourhood (González et al. 2016).
    Rows of the table that await their results count as already chosen.
    They may leave the data, since finding out is their point, but they keep the ranges, rules and steps.
    A design that gave the model no reliable signal first gets the runs that confirm its level means.
    """
    if not 1 <= count <= MOST_RECIPES:
        raise BpdeskError("bad_count", "The number of experiments must be from 1 to {most}.", most=MOST_RECIPES)
    with computing():
        problem = OptimizationProblem(context, constraints, tied=True)
        search = Search(problem, within_data=False)
        improves = purpose == "improve" and problem.has_goals
        pool = worth_trying(search, _around_optimum(search, part_of(progress, 0, 2)) if improves else search.archive)
        pool = pool[np.unique(pool.raw, axis=0, return_index=True)[1]]
        waiting = task_of(context.run.settings).unanswered_rows(context.run)[-_MOST_KNOWN:]
        planned = list(context.run.raw(waiting))
        confirming = confirming_runs(problem) if improves and problem.weak_targets else []
        confirming = [run for run in confirming if not any(np.array_equal(run[0], other) for other in planned)][:count]
        first = [point for point, _ in confirming]
        if improves and Belief.suits(context):
            taken = np.array(planned + first).reshape(-1, len(context.inputs))
            first += list(best_round(search, pool, taken, count - len(first), part_of(progress, 1, 2)).raw)
        chosen = _choose(search, pool, planned + first, count - len(first), improves, part_of(progress, 1, 2))
        raw = np.vstack([*first, pool.raw[chosen]])
    blank = np.full(len(raw), np.nan)
    targets = {target.name: target.column(blank) for target in context.model.targets}
    results = [
        targets.get(name) or Column(name, "number", blank) for name in result_names(context.table, context.run.roles)
    ]
    prediction = context.model.prediction(raw)
    columns = prediction.table().columns
    # A named value must not come back with the results as if it were a column of the table, and measured.
    values = named_apart(problem.named_values(raw, prediction.outputs), (*columns, *context.table.columns))
    notes = (*(reason for _, reason in confirming), *about_clipping(context.model, raw), *problem.notes)
    computed = (_shortened(context, column) for column in (*values, *columns[raw.shape[1] :]))
    return Table((*columns[: raw.shape[1]], *results, *computed), notes=notes)


def _shortened(context: AnalysisContext, column: Column) -> Column:
    """With digits enough for a run sheet, and more where a target varies little beside its size."""
    if column.kind != "number":
        return column
    sizes = np.abs([context.response_low, context.response_high]).max(axis=0)
    ratios = np.divide(sizes, context.response_spans, out=np.ones_like(sizes), where=context.response_spans > 0)
    digits = _SHEET_DIGITS + int(np.log10(ratios.max(initial=1)))
    return replace(column, values=np.array([float(format_number(value, digits) or "nan") for value in column.values]))


def chance_of_gain(
    context: AnalysisContext, constraints: Constraints, count: int, progress: Progress = no_progress
) -> float:
    """That one of the next `count` runs truly beats the best so far, and by more than the scatter."""
    with computing():
        search = Search(OptimizationProblem(context, constraints, tied=True), within_data=False)
        pool = worth_trying(search, _around_optimum(search, part_of(progress, 0, 2)))
        if Belief.suits(context):
            return best_round(search, pool, pool.raw[:0], count, part_of(progress, 1, 2)).chance
        # The errors of nearby candidates go together, so only the likeliest one is counted.
        problem, targets = search.problem, context.model.targets
        deviation = _reducible(context, pool, _gaps(context, pool, part_of(progress, 1, 2)))
        admitted = problem.region.admits(context.raw_sample)
        fitted = context.run.predicted[context.sample_rows]
        errors = on_scale(context.run.answers[context.sample_rows], targets) - on_scale(fitted, targets)
        scatter = np.sqrt(np.nanmean(errors**2, axis=0))
        bar = bar_to_beat(problem, context.sample[admitted], fitted[admitted][None], scatter)
        return float((ranking_costs(problem, pool.raw, _draws(search, pool, deviation)) < bar).mean(axis=0).max())


def headings(context: AnalysisContext) -> dict[str, str]:
    """From the names that scripts rely on to headings for people."""
    prediction = context.model.prediction(context.typical[None])
    pairs = zip(prediction.answer_columns(), prediction.answer_columns(in_words=True), strict=True)
    return {plain.name: worded.name for plain, worded in pairs}


def in_words(context: AnalysisContext, experiments: Table) -> Table:
    names = headings(context)
    return replace(experiments, columns=tuple(replace(c, name=names.get(c.name, c.name)) for c in experiments.columns))


def _around_optimum(search: Search, progress: Progress) -> Candidates:
    """Candidates all over the region, and ever closer round the predicted optimum and the other good places."""
    scattered, random = search.archive, search.random
    best = search.improve(QUICK, progress).units
    good = scattered.units[np.argsort(scattered.score)[:_GOOD_PLACES]]
    centres = np.vstack([np.repeat(best, len(good), axis=0), good])[random.integers(2 * len(good), size=_NEARBY)]
    nearby = centres + random.normal(size=centres.shape) * random.uniform(0.02, 0.2, (_NEARBY, 1))
    return search.assess(np.vstack([best, nearby, scattered.units]))


def _gaps(context: AnalysisContext, pool: Candidates, progress: Progress) -> np.ndarray:
    """From each candidate to the nearest measured run."""
    known = subsample(context.sample, _MOST_KNOWN)
    gaps = np.full(len(pool.raw), np.inf)
    for number, point in enumerate(known):
        progress(number / len(known))
        np.minimum(gaps, context.distances(pool.raw, point), out=gaps)
    return gaps


def _usual(gaps: np.ndarray) -> float:
    return max(float(np.median(gaps)), 1e-9)


def _reducible(context: AnalysisContext, pool: Candidates, gaps: np.ndarray) -> np.ndarray:
    """The deviation that a run would remove, on each target's scale, so a logarithmic one's counts as a factor."""
    if context.classifies:
        deviation = np.sqrt(np.maximum(pool.outputs * (1 - pool.outputs), 0)) / 2 + 0.02
    else:
        deviation = np.maximum(
            pool.spread / slopes(pool.outputs, context.model.targets), 1e-3 * spans_on_scale(context)
        )
    # Beside a measured run the error is noise, which a further run would not remove.
    return deviation * (gaps / np.hypot(gaps, _usual(gaps) / 2))[:, None]


def _draws(search: Search, pool: Candidates, deviation: np.ndarray) -> np.ndarray:
    """Draws x candidates x outputs: what each might give."""
    targets = search.problem.context.model.targets
    half = search.random.normal(size=(_DRAWS // 2, 1, deviation.shape[1]))
    return in_units(on_scale(pool.outputs, targets) + deviation * np.concatenate([half, -half]), targets)


def _choose(
    search: Search, pool: Candidates, planned: list[np.ndarray], count: int, improves: bool, progress: Progress
) -> list[int]:
    """Indices into `pool`, picked greedily. Each `planned` or picked run lowers the worth of those within `reach`."""
    if not count:
        return []
    context = search.problem.context
    gaps = _gaps(context, pool, progress)
    usual, spans, reducible = _usual(gaps), spans_on_scale(context), _reducible(context, pool, gaps)
    worth = np.linalg.norm(reducible / spans, axis=1)
    reach: np.ndarray | float = 1.5 * np.maximum(gaps, usual)
    if improves:
        worth = _expected_improvement(search, pool, reducible) + 1e-6 * worth
        # A model with no reliable signal must not stake the whole round on one place.
        reach = 1.5 * usual if search.problem.weak_targets else usual / 2
    # A repeat of a measured run comes last.
    worth = (worth + 1e-12) * np.where(gaps > 0, 1, 1e-9) * search.problem.success(pool.raw)
    chosen: list[int] = []
    while len(chosen) < min(count, len(worth)):
        for point in planned:
            worth *= -np.expm1(-((context.distances(pool.raw, point) / reach) ** 2))
        worth[chosen] = -1
        chosen.append(int(worth.argmax()))
        planned = [pool.raw[chosen[-1]]]
    return chosen


def _expected_improvement(search: Search, pool: Candidates, deviation: np.ndarray) -> np.ndarray:
    """The mean gain over the best measured run, across draws of what each candidate might give.

    If no run qualifies, the gain is over the middling one of the candidates that are likely to. `deviation` is on each
    target's scale.
    """
    problem, context = search.problem, search.problem.context
    targets = context.model.targets
    draws = _draws(search, pool, deviation)
    # The model's view of the measured runs, since a lucky measurement would set a bar that nothing seems to reach.
    fitted = context.run.predicted[context.sample_rows]
    met = problem.region.admits(context.raw_sample) & (problem.miss(context.sample, fitted) == 0)
    log_chance = problem.log_chance(pool.raw, pool.outputs, deviation * slopes(pool.outputs, targets))
    chance = np.exp(log_chance - log_chance.max())
    best = np.fmin.reduce(problem.cost(context.sample[met], fitted[met]), initial=np.inf)
    likely = log_chance >= np.log(_LIKELY)
    if not (problem.objectives and (np.isfinite(best) or likely.any())):
        return chance
    reward = 0.0
    if not np.isfinite(best):
        best, reward = np.median(problem.cost(pool.raw[likely], pool.outputs[likely])), _FIRST_SUCCESS
    return chance * (reward + np.fmax(best - problem.cost(pool.raw, draws), 0).mean(axis=0))
