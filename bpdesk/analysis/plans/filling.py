"""A space-filling plan by maximum projection (Joseph, Gul and Ba 2015, and 2020 for levels and categories).

Runs lie far apart in every subset of the factors, so none is wasted if only a few factors turn out to matter.
"""

from collections.abc import Sequence

import numpy as np

from bpdesk.analysis.plans.factors import Factor

_PASSES = 3
_RUNS_PER_PART = 2
_MOST_RUNS_EXCHANGED = 80
_MOST_FACTORS_MULTIPLIED = 10  # With more, the product is tempered, so that it cannot overflow.
_IMBALANCE = 3.0  # What one more run at a level costs, in the logarithm of the crowding.


def fill(factors: Sequence[Factor], candidates: np.ndarray, count: int) -> np.ndarray:
    """`count` of the distinct raw rows: the most central, and others added one by one and then exchanged."""
    if count >= len(candidates):
        return candidates
    is_category = np.array([factor.is_category for factor in factors])
    spans = np.where(is_category, 1, np.ptp(candidates, axis=0))
    scaled = ((candidates - candidates.min(axis=0)) / np.where(spans > 0, spans, 1)).astype(np.float32)
    values = np.array([min(factor.count, count) for factor in factors])
    offsets = (1 / values).astype(np.float32)
    # Alone, the criterion would leave the middle of each range empty. So each part of it is to get its share of runs.
    parts = np.where(is_category | (2 * values <= count), values, max(count // _RUNS_PER_PART, 1))
    levels = np.minimum(np.floor(scaled * parts), parts - 1)
    levels = np.where(parts == values, candidates, levels)
    power = 2 * min(1, _MOST_FACTORS_MULTIPLIED / len(factors))

    def effect(run: int) -> np.ndarray:
        """How much this run crowds each candidate, and how many levels it shares with each."""
        closeness = np.log(np.minimum(np.abs(scaled - scaled[run]), 1) + offsets).sum(axis=1, dtype=float)
        return np.array([np.exp(-power * closeness), (levels == levels[run]).sum(axis=1)])

    def least_crowded(total: np.ndarray, taken: list[int]) -> int:
        cost = np.log(total[0]) + _IMBALANCE * total[1]
        cost[taken] = np.inf
        return int(cost.argmin())

    chosen = [int(np.linalg.norm((scaled - scaled.mean(axis=0))[:, ~is_category], axis=1).argmin())]
    total = np.zeros((2, len(candidates)))
    while len(chosen) < count:
        total += effect(chosen[-1])
        chosen.append(least_crowded(total, chosen))
    if 1 < count <= _MOST_RUNS_EXCHANGED:
        effects = np.array([effect(run) for run in chosen])
        for place in list(range(1, count)) * _PASSES:
            effects[place] = 0
            chosen[place] = least_crowded(effects.sum(axis=0), chosen[:place] + chosen[place + 1 :])
            effects[place] = effect(chosen[place])
    return candidates[chosen]
