"""A space-filling plan by maximum projection (Joseph, Gul and Ba 2015, and 2020 for levels and categories).

Runs lie far apart in every subset of the factors, so none is wasted if only a few factors turn out to matter. Here the
crowding of two runs also grows with their plain nearness, as in a maximin plan.
"""

from collections.abc import Sequence

import numpy as np

from bpdesk.analysis.plans.factors import Factor

_PASSES = 3
_MOST_RUNS_EXCHANGED = 80
_MOST_SWAP_CELLS = 1e7
_RUNS_PER_PART = 2
_MOST_FACTORS_MULTIPLIED = 10  # With more, the product is tempered, so that it cannot overflow.
# What one more run at a level, or in a part of a range, costs in the logarithm of the crowding.
_LEVEL_COST, _PART_COST = 3.0, 1.0
_NEARNESS_POWER = 4  # of the squared distance
_TOUCHING = 1e-6


def fill(factors: Sequence[Factor], candidates: np.ndarray, count: int, unruled: Sequence[int]) -> np.ndarray:
    """`count` raw rows, from the distinct `candidates`. Runs may swap the `unruled` factors, which are in no rule."""
    if count >= len(candidates):
        return candidates
    crowding = _Crowding(factors, candidates, count)
    return _swapped(crowding, candidates[_chosen(crowding, candidates, count)], unruled)


class _Crowding:
    def __init__(self, factors: Sequence[Factor], candidates: np.ndarray, count: int) -> None:
        self.is_category = np.array([factor.is_category for factor in factors])
        self.values = np.array([min(factor.count, count) for factor in factors])
        spans = np.ptp(candidates, axis=0)
        self._low, self._spans = candidates.min(axis=0), np.where(self.is_category | (spans == 0), 1, spans)
        self._power = 2 * min(1, _MOST_FACTORS_MULTIPLIED / len(factors))

    def scaled(self, raw: np.ndarray) -> np.ndarray:
        return (raw - self._low) / self._spans

    def terms(self, first: np.ndarray, second: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For scaled rows, by factor: the logarithm of its share of the product, and the squared gap."""
        gaps = np.minimum(np.abs(first - second), 1)
        return -self._power * np.log(gaps + 1 / self.values), gaps**2

    @staticmethod
    def of(products: np.ndarray, squares: np.ndarray) -> np.ndarray:
        return products / (squares + _TOUCHING) ** _NEARNESS_POWER


def _chosen(crowding: _Crowding, candidates: np.ndarray, count: int) -> list[int]:
    """The most central candidate, and others added one by one and then each exchanged for the least crowded."""
    scaled = crowding.scaled(candidates)
    # Alone, crowding would leave the middle of each range empty. So each part of it is to get its share of the runs.
    has_levels = crowding.is_category | (_RUNS_PER_PART * crowding.values <= count)
    parts = max(count // _RUNS_PER_PART, 1)
    levels = np.where(has_levels, candidates, np.minimum(np.floor(scaled * parts), parts - 1))
    costs = np.where(has_levels, _LEVEL_COST, _PART_COST)

    def effect(run: int) -> np.ndarray:
        """How much this run crowds each candidate, and the cost of the levels that they share."""
        logs, squares = crowding.terms(scaled, scaled[run])
        return np.array([crowding.of(np.exp(logs.sum(axis=1)), squares.sum(axis=1)), (levels == levels[run]) @ costs])

    def least_crowded(total: np.ndarray, taken: list[int]) -> int:
        cost = np.log(total[0]) + total[1]
        cost[taken] = np.inf
        return int(cost.argmin())

    chosen = [int(np.linalg.norm((scaled - scaled.mean(axis=0))[:, ~crowding.is_category], axis=1).argmin())]
    total = np.zeros((2, len(candidates)))
    while len(chosen) < count:
        total += effect(chosen[-1])
        chosen.append(least_crowded(total, chosen))
    if count <= _MOST_RUNS_EXCHANGED:
        effects = np.array([effect(run) for run in chosen])
        for place in list(range(1, count)) * _PASSES:
            effects[place] = 0
            chosen[place] = least_crowded(effects.sum(axis=0), chosen[:place] + chosen[place + 1 :])
            effects[place] = effect(chosen[place])
    return chosen


def _swapped(crowding: _Crowding, raw: np.ndarray, unruled: Sequence[int]) -> np.ndarray:
    """Two runs swap one factor's values wherever that crowds less, as in a Latin hypercube. The first run stays."""
    count = len(raw)
    passes = min(_PASSES, int(_MOST_SWAP_CELLS / (max(len(unruled), 1) * count**3)))
    others = 1 - np.eye(count)
    for factor in list(unruled) * passes:
        scaled = crowding.scaled(raw)
        logs, squares = crowding.terms(scaled[:, None], scaled)
        own, own_squares = np.exp(logs[..., factor]), squares[..., factor]
        rest = np.exp(logs.sum(axis=2) - logs[..., factor]) * others
        rest_squares = np.delete(squares, factor, axis=2).sum(axis=2)
        for run in range(1, count):
            # A line for each partner, and in it an entry for each third run.
            now = crowding.of(rest * own, rest_squares + own_squares)
            takes = crowding.of(rest[run] * own, rest_squares[run] + own_squares)
            gives = crowding.of(rest * own[run], rest_squares + own_squares[run])
            changes = ((takes + gives - now - now[run]) * others * others[run]).sum(axis=1)
            partner = int(changes[1:].argmin()) + 1
            if changes[partner] < 0:
                order = np.arange(count)
                order[[run, partner]] = partner, run
                raw[:, factor] = raw[order, factor]
                own, own_squares = own[np.ix_(order, order)], own_squares[np.ix_(order, order)]
    return raw
