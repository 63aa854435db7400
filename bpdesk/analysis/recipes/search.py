"""Differential evolution (Storn and Price 1997) over a region, a whole population at a time."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, fields

import numpy as np

from bpdesk.analysis.recipes.brief import Brief
from bpdesk.analysis.subject import Progress
from bpdesk.model.support import thinned

_SCATTERED, _MEASURED = 1000, 500
# The optimiser's box is a little larger than the ranges, so that it lands on their ends exactly.
_MARGIN = 0.08
# A broken rule is worse than leaving the data, that than a missed limit, and that than any cost.
_MISSED, _OUTSIDE, _BROKEN = 1e3, 1e6, 1e9
_UNROUNDED_COST, _TIE = 0.01, 0.0002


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

    def __init__(self, brief: Brief, within_data: bool) -> None:
        self.brief, self._within_data = brief, within_data
        self.random = np.random.default_rng(brief.subject.run.settings.seed)
        region, sample = brief.region, brief.subject.sample
        measured = region.encode(sample[thinned(len(sample), _MEASURED)])
        between = (measured + self.random.permutation(measured)) / 2
        scattered = self.random.uniform(-_MARGIN, 1 + _MARGIN, (_SCATTERED, len(region.free)))
        self.tried = self.assess(np.vstack([brief.example, measured, between, scattered]))

    def assess(self, units: np.ndarray) -> Tried:
        brief, merit = self.brief, self.brief.merit
        raw, excess = brief.region.decode(units)
        outputs, spread, distance = brief.subject.assess(raw)
        log_chance, miss = merit.log_chance(raw, outputs, spread), merit.miss(raw, outputs)
        doubt = np.maximum(np.log(max(brief.demands.chance, 1e-300)) - log_chance, 0) * spread.any(axis=1)
        # Among recipes that meet the aims equally well, the best is the surest, and then the best supported.
        cost = merit.cost(raw, outputs, spread) + _TIE * (0.02 * np.minimum(distance, 10) - np.exp(log_chance))
        fault = np.where(miss + doubt > 0, _MISSED * (1 + _capped(miss + 0.01 * np.sqrt(doubt))), 0)
        if self._within_data:
            fault = np.where(distance > 1, _OUTSIDE * (1 + _capped(distance - 1)), fault)
        fault = np.where((excess > 0) | ~np.isfinite(cost), _BROKEN * (1 + _capped(excess)), fault)
        cost = np.nan_to_num(cost) + _UNROUNDED_COST * brief.region.off_step(raw)
        return Tried(np.clip(units, 0, 1), raw, outputs, spread, np.exp(log_chance), cost, fault)

    def improve(self, score: Score, members: int, generations: int, progress: Progress) -> Tried:
        """The one recipe with the lowest score that could be found."""
        from scipy.optimize import differential_evolution

        size, found = len(self.brief.region.free), [self.tried]

        def objective(population: np.ndarray) -> np.ndarray:
            progress(len(found) / (generations + 2))
            tried = self.assess(population.T)
            scores = score(tried)
            found.append(tried[np.argsort(scores)[: members // 8]])
            return scores

        if size:
            differential_evolution(
                objective,
                [(-_MARGIN, 1 + _MARGIN)] * size,
                strategy="randtobest1bin",
                init=self._starts(score, members),
                maxiter=generations,
                # Among many inputs, changing some but not others leaves the data.
                recombination=0.9 if size <= 20 else 1.0,
                tol=0,
                atol=1e-9,
                polish=False,
                updating="deferred",
                vectorized=True,
                rng=self.random,
            )
        self.tried = Tried(*(np.concatenate([getattr(lot, f.name) for lot in found]) for f in fields(Tried)))
        return self.tried[[int(score(self.tried).argmin())]]

    def _starts(self, score: Score, members: int) -> np.ndarray:
        """The best, and others from ever further down the ranking, so that the population starts varied."""
        order = np.argsort(score(self.tried), kind="stable")
        places = np.arange(members) + np.linspace(0, 1, members) ** 2 * (len(order) // 3 - members)
        return self.tried.units[order[places.astype(int)]]


def _capped(excess: np.ndarray) -> np.ndarray:
    """Rising from 0, but never to the next grade of fault."""
    return 100 * np.nan_to_num(excess / (1 + excess), nan=1)
