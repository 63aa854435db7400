"""Differential evolution (Storn and Price 1997) over a region, a whole population at a time."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import NamedTuple

import numpy as np

from bpdesk.analysis.context import Progress, part_of
from bpdesk.analysis.recipes.found import SUREST
from bpdesk.analysis.recipes.problem import OptimizationProblem
from bpdesk.data.splits import subsample

_SCATTERED, _MEASURED = 1000, 500
_DEEPEST_START, _KEPT_OF_SCOUTS = 600, 100
# The optimiser's box is a little larger than the ranges, so that it lands on their ends exactly.
_MARGIN = 0.08
# A broken rule is worse than leaving the data, that than a missed limit, and that than any cost.
_MISSED, _OUTSIDE, _BROKEN = 1e3, 1e6, 1e9
_UNROUNDED_COST, _TIE = 0.01, 0.0002


class Effort(NamedTuple):
    """A population stops early once its scores agree within `tolerance`. Unless `rounded`, only firm steps are kept."""

    members: int
    generations: int
    tolerance: float = 1e-8
    rounded: bool = True


THOROUGH, BRIEF = Effort(64, 80), Effort(48, 30)
_SCOUTS = Effort(40, 80, 5e-4, rounded=False)


@dataclass(frozen=True, eq=False)
class Tried:
    """Recipes, one a row. `fault` is 0 for those that meet every demand."""

    units: np.ndarray
    raw: np.ndarray
    outputs: np.ndarray
    spread: np.ndarray
    chance: np.ndarray
    cost: np.ndarray
    fault: np.ndarray

    @classmethod
    def joined(cls, lots: list[Tried]) -> Tried:
        return cls(*(np.concatenate([getattr(lot, field.name) for lot in lots]) for field in fields(cls)))

    @property
    def score(self) -> np.ndarray:
        return np.where(self.fault > 0, self.fault, self.cost)

    @property
    def possible(self) -> np.ndarray:
        """Whether each meets the rules on the inputs."""
        return self.fault < _BROKEN

    def __getitem__(self, rows: np.ndarray | list[int]) -> Tried:
        return Tried(*(getattr(self, field.name)[rows] for field in fields(self)))


Score = Callable[[Tried], np.ndarray]


class Search:
    """`tried` keeps what was worth keeping, and each `improve` starts from the best of that."""

    def __init__(self, problem: OptimizationProblem, within_data: bool) -> None:
        self.problem, self._within_data = problem, within_data
        self.random = np.random.default_rng(problem.context.run.settings.seed)
        region, sample = problem.region, problem.context.sample
        measured = region.encode(subsample(sample, _MEASURED))
        between = (measured + self.random.permutation(measured)) / 2
        scattered = self.random.uniform(-_MARGIN, 1 + _MARGIN, (_SCATTERED, len(region.free)))
        self.tried = self.assess(np.vstack([problem.example, measured, between, scattered]))

    def assess(self, units: np.ndarray, rounded: bool = True) -> Tried:
        problem, merit = self.problem, self.problem.merit
        raw, excess = problem.region.decode(units, rounded)
        outputs, spread, distance = problem.context.assess(raw)
        log_chance, miss = merit.log_chance(raw, outputs, spread), merit.miss(raw, outputs)
        doubt = np.maximum(np.log(max(problem.constraints.chance, 1e-300)) - log_chance, 0) * spread.any(axis=1)
        # Among recipes that meet the aims equally well, the best is the surest, and then the best supported.
        sureness = np.minimum(np.exp(log_chance), SUREST)
        cost = merit.cost(raw, outputs, spread) + _TIE * (0.02 * np.minimum(distance, 10) - sureness)
        fault = np.where(miss + doubt > 0, _MISSED * (1 + _capped(miss + 0.01 * np.sqrt(doubt))), 0)
        if self._within_data:
            fault = np.where(distance > 1, _OUTSIDE * (1 + _capped(distance - 1)), fault)
        fault = np.where((excess > 0) | ~np.isfinite(cost), _BROKEN * (1 + _capped(excess)), fault)
        cost = np.nan_to_num(cost) + (_UNROUNDED_COST * problem.region.off_step(raw) if rounded else 0)
        return Tried(np.clip(units, 0, 1), raw, outputs, spread, np.exp(log_chance), cost, fault)

    def scout(self, score: Score, parties: int, progress: Progress) -> None:
        """Small separate populations, each settling on a peak of its own. One large one often misses the best."""
        first, found = self.tried, []
        for party in range(parties):
            own, step = first[np.arange(party, len(first.raw), parties)], part_of(progress, party, parties)
            found.append(self._evolve(own, score, _SCOUTS, step).units[-_KEPT_OF_SCOUTS:])
        self.tried = Tried.joined([first, self.assess(np.vstack(found))])

    def improve(self, score: Score, effort: Effort, progress: Progress) -> Tried:
        """The one recipe with the lowest score that could be found."""
        self.tried = Tried.joined([self.tried, self._evolve(self.tried, score, effort, progress)])
        return self.tried[[int(score(self.tried).argmin())]]

    def _evolve(self, among: Tried, score: Score, effort: Effort, progress: Progress) -> Tried:
        """The best few of each generation."""
        from scipy.optimize import differential_evolution

        size, found = len(self.problem.region.free), [among[[0]]]

        def objective(population: np.ndarray) -> np.ndarray:
            progress(len(found) / (effort.generations + 2))
            tried = self.assess(population.T, effort.rounded)
            scores = score(tried)
            found.append(tried[np.argsort(scores)[: effort.members // 8]])
            return scores

        if size:
            # The best, and others from ever further down the ranking, so that the population starts varied.
            depth = min(len(among.raw) // 3, _DEEPEST_START) - effort.members
            places = np.arange(effort.members) + np.linspace(0, 1, effort.members) ** 2 * max(depth, 0)
            differential_evolution(
                objective,
                [(-_MARGIN, 1 + _MARGIN)] * size,
                init=among.units[np.argsort(score(among), kind="stable")[places.astype(int)]],
                maxiter=effort.generations,
                # Among many inputs, changing some but not others leaves the data.
                recombination=0.9 if size <= 20 else 1.0,
                tol=0,
                atol=effort.tolerance,
                polish=False,
                updating="deferred",
                vectorized=True,
                rng=self.random,
            )
        return Tried.joined(found)


def _capped(excess: np.ndarray) -> np.ndarray:
    """Rising from 0, but never to the next grade of fault."""
    return 100 * np.nan_to_num(excess / (1 + excess), nan=1)
