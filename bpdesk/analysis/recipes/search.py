"""Scoring the recipes of a region, and evolving better ones."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import partial
from operator import attrgetter
from statistics import NormalDist, fmean
from typing import NamedTuple

import numpy as np

from bpdesk.analysis.context import Progress, no_progress
from bpdesk.analysis.recipes.caution import Caution
from bpdesk.analysis.recipes.chance import BATCHES, Expectation
from bpdesk.analysis.recipes.evolution import evolve
from bpdesk.analysis.recipes.problem import OptimizationProblem
from bpdesk.analysis.recipes.region import unmet_error
from bpdesk.analysis.recipes.results import SUREST
from bpdesk.core.errors import BpdeskError
from bpdesk.data.splits import subsample

_SCATTERED, _MEASURED = 1000, 500
_DEEPEST_START = 600
_GOOD_PLACES, _NEIGHBOURS, _KEPT_PER_ISLAND = 250, 100, 100
# The optimiser's box is a little larger than the ranges, so that it lands on their ends exactly.
_MARGIN = 0.08
# A broken rule is worse than leaving the data, that than a missed limit, and that than any cost.
_MISSED, _OUTSIDE, _BROKEN = 1e3, 1e6, 1e9
_UNROUNDED_COST, _TIE_BREAK = 0.01, 0.0002
# Tolerances take several predictions a candidate. Past so many weights in all, populations evolve for less long.
_AFFORDABLE_WEIGHTS, _LEAST_SHARE = 300_000, 0.4
_CONFIRMING_ROUNDS, _FIRST_REACH = 6, 0.03
_CHANCE_MARGIN = 0.02  # in standard deviations
_CHANCE_TO_SPARE = 0.02


class Budget(NamedTuple):
    """A population stops early once its scores agree within `tolerance`. Unless `rounded`, only firm steps are kept."""

    members: int
    generations: int
    tolerance: float = 1e-8
    rounded: bool = True


THOROUGH, QUICK = Budget(64, 80), Budget(48, 30)
_ISLAND = Budget(40, 80, 5e-4, rounded=False)
_NEARBY = Budget(16, 8)


@dataclass(frozen=True, eq=False)
class Candidates:
    """Recipes that have been scored, one a row. `penalty` is 0 for those that meet every constraint."""

    units: np.ndarray
    raw: np.ndarray
    outputs: np.ndarray
    spread: np.ndarray
    chance: np.ndarray
    cost: np.ndarray
    penalty: np.ndarray

    @classmethod
    def joined(cls, batches: list[Candidates]) -> Candidates:
        return cls(*(np.concatenate([getattr(batch, field.name) for batch in batches]) for field in fields(cls)))

    @property
    def score(self) -> np.ndarray:
        return np.where(self.penalty > 0, self.penalty, self.cost)

    def __getitem__(self, rows: np.ndarray | list[int]) -> Candidates:
        return Candidates(*(getattr(self, field.name)[rows] for field in fields(self)))


Score = Callable[[Candidates], np.ndarray]
Judge = Callable[[np.ndarray, np.ndarray, np.ndarray], Expectation]  # of raw rows, their outputs and their spread
_OWN_SCORE: Score = attrgetter("score")


class Search:
    """A search of one problem. `archive` has the candidates worth keeping, and each step starts from its best.

    With `for_plant`, candidates are judged as recipes, with their tolerances, and otherwise as experiments.
    """

    def __init__(
        self, problem: OptimizationProblem, within_data: bool, for_plant: bool = False, caution: Caution | None = None
    ) -> None:
        self._caution = caution
        self.problem, self._within_data = problem, within_data
        self._simulator = problem.in_plant if for_plant else problem.in_lab
        self.random = np.random.default_rng(problem.context.run.settings.seed)
        region, sample = problem.region, problem.context.sample
        measured = region.encode(subsample(sample, _MEASURED))
        between = (measured + self.random.permutation(measured)) / 2
        scattered = self.random.uniform(-_MARGIN, 1 + _MARGIN, (_SCATTERED, len(region.free)))
        self.archive = self.assess(np.vstack([problem.example, measured, between, scattered]))

    def assess(self, units: np.ndarray, rounded: bool = True, judge: Judge | None = None) -> Candidates:
        raw, excess = self.problem.region.decode(units, rounded)
        raw = self.problem.context.model.derived.completed(raw)
        # Many units are moved onto the same edge of a rule. A population that started from those could not leave it.
        units = self.problem.region.encode(raw) if self.problem.region.rules else np.clip(units, 0, 1)
        return self._scored(units, raw, excess, rounded, judge or self._estimate)

    def _scored(
        self, units: np.ndarray, raw: np.ndarray, excess: np.ndarray, rounded: bool, judge: Judge
    ) -> Candidates:
        problem = self.problem
        outputs, spread, distance = problem.assess(raw)
        mean, total, log_chance = judge(raw, outputs, spread)
        miss = np.nan_to_num(problem.miss(raw, outputs), nan=1)  # A formula with no value misses its limit.
        chance_gap = np.maximum(np.log(max(problem.constraints.chance, 1e-300)) - log_chance, 0) * total.any(axis=1)
        # Among recipes that meet the aims equally well, the best is the surest, and then the best supported.
        sureness = np.minimum(np.exp(log_chance), SUREST)
        cost = problem.cost(raw, mean, total) + _TIE_BREAK * (0.02 * np.minimum(distance, 10) - sureness)
        cost = cost + (self._caution.cost(raw, outputs) if self._caution else 0)
        penalty = np.where(miss + chance_gap > 0, _graded(_MISSED, miss + 0.01 * np.sqrt(chance_gap)), 0)
        if self._within_data:
            penalty = np.where(distance > 1, _graded(_OUTSIDE, distance - 1), penalty)
        excess = excess + np.isnan(raw).any(axis=1)  # Each derived input must have a value.
        penalty = np.where((excess > 0) | ~np.isfinite(cost), _graded(_BROKEN, excess), penalty)
        cost = np.nan_to_num(cost) + (_UNROUNDED_COST * problem.region.off_step(raw) if rounded else 0)
        return Candidates(units, raw, outputs, spread, np.exp(log_chance), cost, penalty)

    def confirmed(self, one: Candidates, score: Score = _OWN_SCORE) -> Candidates:
        """One candidate that keeps the rules, judged on every batch, or else a neighbour that is better when so judged.

        The search only estimates what tolerances do, so its best may be a little short of the chance, or have some to
        spare. Its neighbourhood is then searched again, with the estimate corrected by what it was out there.
        """
        simulator, required = self._simulator, self.problem.constraints.chance
        if not (simulator.tolerances and simulator.limits):
            return one
        best = latest = self._simulated(one)
        was_binding = one.chance[0] < required + _CHANCE_TO_SPARE
        margin, reach = _CHANCE_MARGIN, _FIRST_REACH
        gaps = []
        for _ in range(_CONFIRMING_ROUNDS if one.units.size else 0):
            if not best.penalty[0] and not (was_binding and best.chance[0] > required + _CHANCE_TO_SPARE):
                break
            estimated = np.exp(simulator.estimate(latest.raw, latest.outputs, latest.spread).log_chance)
            gaps.append(_probit(latest.chance[0]) - _probit(estimated[0]))
            judge = partial(self._estimate, correction=fmean(gaps) - margin)  # The last alone would overshoot.
            box = np.clip(latest.units[0] + np.array([[-reach], [reach]]), -_MARGIN, 1 + _MARGIN)
            start = np.vstack(
                [latest.units, self.random.uniform(box[0], box[1], (_NEARBY.members - 1, one.units.size))]
            )
            [tried] = self._evolved(start[None], box, score, _NEARBY, no_progress, judge)
            latest = self._simulated(tried[[int(score(tried).argmin())]])
            if score(latest)[0] < score(best)[0]:
                best = latest
            if latest.penalty[0]:
                margin, reach = 2 * margin, 1.5 * reach
        return best

    def _simulated(self, one: Candidates) -> Candidates:
        return self._scored(one.units, one.raw, (one.penalty >= _BROKEN) * 1.0, True, self._simulator.simulate)

    def _estimate(
        self, raw: np.ndarray, outputs: np.ndarray, spread: np.ndarray, correction: float = -_CHANCE_MARGIN
    ) -> Expectation:
        """With tolerances, corrected by so many standard deviations: at first, so that most winners are confirmed."""
        from scipy.special import log_ndtr, ndtri_exp

        expected = self._simulator.estimate(raw, outputs, spread)
        if not self._simulator.tolerances:
            return expected
        return expected._replace(log_chance=log_ndtr(ndtri_exp(np.minimum(expected.log_chance, 0)) + correction))

    def feasible(self, candidates: Candidates) -> Candidates:
        """Those that meet the rules on the inputs. If there are none, raises a `BpdeskError` that says what fails."""
        if (candidates.penalty < _BROKEN).any():
            return candidates[candidates.penalty < _BROKEN]
        problem, nearest = self.problem, candidates[[int(candidates.penalty.argmin())]]
        values = dict(zip(problem.context.names, nearest.raw.T, strict=True))
        values |= {each.goal.name: each.quantity.value(nearest.raw, nearest.outputs) for each in problem.objectives}
        if lacking := [name for name, value in values.items() if np.isnan(value[0])]:
            raise BpdeskError(
                "never_defined", "No recipe was found for which these can be computed: {names}.", names=lacking
            )
        broken = [rule for rule in problem.region.rules if not rule.holds(nearest.raw)[0]]
        raise unmet_error([rule.label for rule in broken or problem.region.rules])

    def explore(self, islands: int, progress: Progress, score: Score = _OWN_SCORE) -> None:
        """Evolve small populations from good places that lie far apart. Any that start alike climb the same peak."""
        good = np.argsort(score(self.archive), kind="stable")[:_GOOD_PLACES]
        groups, gaps = [], np.full(len(good), np.inf)
        for _ in range(islands):
            distances = np.linalg.norm(self.archive.units - self.archive.units[good[gaps.argmax()]], axis=1)
            groups.append(self.archive[np.argsort(distances, kind="stable")[:_NEIGHBOURS]])
            gaps = np.minimum(gaps, distances[good])
        units = [evolved.units[-_KEPT_PER_ISLAND:] for evolved in self._evolve(groups, score, _ISLAND, progress)]
        self.archive = Candidates.joined([self.archive, self.assess(np.vstack(units))])

    def improve(self, budget: Budget, progress: Progress, score: Score = _OWN_SCORE) -> Candidates:
        """Evolve one population, and give the one candidate with the lowest score so far."""
        slow = self.problem.region.rounds_slowly
        [evolved] = self._evolve([self.archive], score, budget._replace(rounded=False) if slow else budget, progress)
        evolved = self.assess(evolved.units) if slow else evolved
        self.archive = Candidates.joined([self.archive, evolved])
        return self.archive[[int(score(self.archive).argmin())]]

    def _evolve(self, groups: list[Candidates], score: Score, budget: Budget, progress: Progress) -> list[Candidates]:
        """A population from each of the groups."""
        if not (size := len(self.problem.region.free)):
            return [group[[0]] for group in groups]
        if tolerances := self._simulator.tolerances:
            weights = len(tolerances.probes) * sum(part.stack.weights.size for part in self.problem.context.model.parts)
            share = min(max(_AFFORDABLE_WEIGHTS / weights, _LEAST_SHARE), 1)
            budget = budget._replace(generations=round(share * budget.generations))
        # The best, and others from ever further down the ranking, so that the population starts varied.
        depth = min(len(groups[0].raw) // 3, _DEEPEST_START) - budget.members
        places = np.arange(budget.members) + np.linspace(0, 1, budget.members) ** 2 * max(depth, 0)
        start = np.array([group.units[np.argsort(score(group), kind="stable")[places.astype(int)]] for group in groups])
        return self._evolved(start, np.repeat([[-_MARGIN], [1 + _MARGIN]], size, axis=1), score, budget, progress)

    def _evolved(
        self,
        start: np.ndarray,
        box: np.ndarray,
        score: Score,
        budget: Budget,
        progress: Progress,
        judge: Judge | None = None,
    ) -> list[Candidates]:
        """Per population of `start`, the best few of each generation."""
        elites: list[list[Candidates]] = [[] for _ in start]

        def objective(members: np.ndarray, populations: np.ndarray) -> np.ndarray:
            progress((len(elites[populations[0]]) + 1) / (budget.generations + 2))
            candidates = self.assess(np.concatenate(members), budget.rounded, judge)
            scores = score(candidates).reshape(members.shape[:2])
            for place, ranking in enumerate(np.argsort(scores)):
                elites[populations[place]].append(candidates[place * len(ranking) + ranking[: budget.members // 8]])
            return scores

        evolve(objective, start, box, budget.generations, budget.tolerance, self.random)
        return [Candidates.joined(each) for each in elites]


def _probit(chance: float) -> float:
    return NormalDist().inv_cdf(min(max(chance, 0.5 / BATCHES), 1 - 0.5 / BATCHES))


def _graded(least: float, excess: np.ndarray) -> np.ndarray:
    """A penalty that rises from `least` with the excess, but never reaches the next grade."""
    return least * (1 + 100 * np.nan_to_num(excess / (1 + excess), nan=1))
