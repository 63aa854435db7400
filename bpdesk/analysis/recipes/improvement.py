"""The round of runs whose best is expected to gain most, on a table so small that each run changes the picture.

This is noisy expected improvement for a batch (Letham et al. 2019), by draws and a run at a time (Wilson et al. 2018).
"""

from dataclasses import dataclass

import numpy as np

from bpdesk.analysis.context import AnalysisContext, Progress, no_progress
from bpdesk.analysis.recipes.belief import Belief
from bpdesk.analysis.recipes.problem import OptimizationProblem
from bpdesk.analysis.recipes.search import Candidates, Search
from bpdesk.model.predictor.scales import in_units, on_scale

_DRAWS, _DRAWS_TO_SCREEN = 64, 16  # from each process
_SCATTERS = (0.15, 0.06, 0.025)  # The search for promising candidates closes in by these steps.
_CENTRES, _NEARBY = 30, 600
_SHORTLIST = 100  # from each step
_LIKELY_TO_WORK = 0.5
_LEAST_GAIN = 0.02  # of a target's range. Less is not worth a round, however exact the measurements.
# A run that misses a limit ranks behind those that do not, and the further the more it misses by.
_MISSED, _MISSED_SLOPE, _UNDEFINED = 3.0, 10.0, 1e3


@dataclass(frozen=True, eq=False)
class Round:
    """The raw rows chosen, and the chance that one of them truly beats every measured run by more than the scatter."""

    raw: np.ndarray
    chance: float


def best_round(
    search: Search, pool: Candidates, planned: np.ndarray, count: int, progress: Progress = no_progress
) -> Round:
    """`planned` raw rows count as chosen already. Fewer than `count` come back if no other promises anything."""
    problem, belief = search.problem, Belief(search.problem.context, search.problem.targets)
    context = problem.context
    measured = np.unique(context.sample[problem.region.admits(context.raw_sample)], axis=0)
    known = np.vstack([measured, planned])
    shortlist = _shortlist(search, belief, pool, measured, progress)
    shortlist = shortlist[~(shortlist[:, None] == np.vstack([context.sample, planned])).all(axis=2).any(axis=1)]
    raw = np.vstack([known, shortlist])
    draws = belief.draws(raw, _DRAWS, together=True)
    costs = ranking_costs(problem, raw, draws)
    # Runs that may fail lie together, so in one draw they fail together.
    fails = (np.random.default_rng(0).permutation(len(draws))[:, None] + 0.5) / len(draws) > problem.success(raw)
    costs[:, len(measured) :][fails[:, len(measured) :]] = costs.max()
    best, costs = costs[:, : len(known)].min(axis=1, initial=costs.max()), costs[:, len(known) :]
    chosen: list[int] = []
    while len(chosen) < count and (worth := np.maximum(best[:, None] - costs, 0).mean(axis=0)).any():
        chosen.append(int(worth.argmax()))
        best = np.minimum(best, costs[:, chosen[-1]])
    bar = bar_to_beat(problem, measured, draws[:, : len(measured)], belief.scatter)
    return Round(shortlist[chosen], float((best < bar).mean()))


def worth_trying(search: Search, candidates: Candidates) -> Candidates:
    """Those that meet the rules, less any that will probably fail. Those would tempt, as they are unknown."""
    candidates = search.feasible(candidates)
    success = search.problem.success(candidates.raw)
    return candidates[success >= min(_LIKELY_TO_WORK, np.median(success))]


def ranking_costs(problem: OptimizationProblem, raw: np.ndarray, outputs: np.ndarray) -> np.ndarray:
    """The aims and the limits as one cost. `outputs` may have a leading axis of draws."""
    miss = problem.miss(raw, outputs)
    return np.nan_to_num(problem.cost(raw, outputs) + _MISSED * (miss > 0) + _MISSED_SLOPE * miss, nan=_UNDEFINED)


def bar_to_beat(problem: OptimizationProblem, raw: np.ndarray, draws: np.ndarray, scatter: np.ndarray) -> np.ndarray:
    """For each draw of the measured runs, the cost of the best, less what a change by the scatter would do to it."""
    if not len(raw):
        return np.full(len(draws), _UNDEFINED)
    context, targets = problem.context, problem.context.model.targets
    costs = ranking_costs(problem, raw, draws)
    raw, outputs = raw[costs.argmin(axis=1)], draws[np.arange(len(draws)), costs.argmin(axis=1)]
    steps = np.diag(np.maximum(scatter, _LEAST_GAIN * spans_on_scale(context)))[:, None]
    changes = problem.cost(raw, in_units(on_scale(outputs, targets) + steps, targets)) - problem.cost(raw, outputs)
    margin = np.linalg.norm(np.nan_to_num(changes), axis=0)
    # An aim that rests on no measurement, such as a cost, has no scatter.
    return costs.min(axis=1) - np.where(margin > 0, margin, _LEAST_GAIN)


def spans_on_scale(context: AnalysisContext) -> np.ndarray:
    return np.ptp(on_scale(np.array([context.response_low, context.response_high]), context.model.targets), axis=0)


def _shortlist(
    search: Search, belief: Belief, pool: Candidates, measured: np.ndarray, progress: Progress
) -> np.ndarray:
    """Distinct raw rows that promise most by themselves, from all over the region and from ever closer round those."""
    random, region = search.random, search.problem.region
    bar = ranking_costs(search.problem, measured, belief.draws(measured, _DRAWS_TO_SCREEN, together=False)).mean(axis=0)

    def promising(raw: np.ndarray) -> np.ndarray:
        raw = np.unique(raw, axis=0)
        costs = ranking_costs(search.problem, raw, belief.draws(raw, _DRAWS_TO_SCREEN, together=False))
        gains = np.maximum(bar.min(initial=np.median(costs)) - costs, 0).mean(axis=0)
        gains *= search.problem.success(raw)
        return raw[np.lexsort((costs.min(axis=0), -gains))[:_SHORTLIST]]

    lists = [promising(pool.raw)]
    for step, scatter in enumerate(_SCATTERS):
        progress(step / len(_SCATTERS))
        good = region.encode(np.vstack([lists[-1][:_CENTRES], measured[np.argsort(bar)[: _CENTRES // 6]]]))
        centres = good[random.integers(len(good), size=_NEARBY)]
        nearby = search.assess(np.vstack([good, centres + scatter * random.normal(size=centres.shape)]))
        lists.append(promising(worth_trying(search, nearby).raw))
    return np.unique(np.vstack(lists), axis=0)
