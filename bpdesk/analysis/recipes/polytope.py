"""Moves whole populations onto linear rules, each row within its own box."""

from dataclasses import dataclass

import numpy as np

_TOLERANCE = 1e-9
_ROUNDS = 6


@dataclass(frozen=True, eq=False)
class Polytope:
    """low <= weights @ x <= high. Each row of `weights` has length 1."""

    weights: np.ndarray
    low: np.ndarray
    high: np.ndarray

    def excess(self, points: np.ndarray) -> np.ndarray:
        """How far each point is from meeting every rule; 0 if it does."""
        sums = points @ self.weights.T
        excess = np.abs(sums - np.clip(sums, self.low, self.high)).sum(axis=1)
        return np.where(excess > _TOLERANCE, excess, 0)

    def project(self, points: np.ndarray, floor: np.ndarray, ceiling: np.ndarray) -> np.ndarray:
        """The nearest points that meet the rules, or nearly so where they cannot: Hildreth's (1957) method.

        It is exact for one rule. With more it converges slowly, so each round ends by solving for those that bind.
        """
        result = np.clip(points, floor, ceiling)
        pushes = np.zeros((len(points), len(self.weights)))
        rows = np.flatnonzero(self.excess(result))
        for _ in range(_ROUNDS if len(self.weights) > 1 else 1):
            if not len(rows):
                break
            start, low, high, push = points[rows], floor[rows], ceiling[rows], pushes[rows]
            for rule in range(len(self.weights)):
                push[:, rule] = 0
                push[:, rule] = self._push(rule, start - push @ self.weights, low, high)
            moved = np.clip(start - push @ self.weights, low, high)
            result[rows] = self._solved(moved, push != 0, low, high) if len(self.weights) > 1 else moved
            pushes[rows] = push
            rows = rows[self.excess(result[rows]) > 0]
        return result

    def _push(self, rule: int, points: np.ndarray, floor: np.ndarray, ceiling: np.ndarray) -> np.ndarray:
        """The multiple of the rule's weights to subtract. The clipped sum falls piecewise linearly as it grows."""
        used = self.weights[rule] != 0
        weights, points, floor, ceiling = self.weights[rule, used], points[:, used], floor[:, used], ceiling[:, used]
        now = np.clip(points, floor, ceiling) @ weights
        wanted = np.clip(now, self.low[rule], self.high[rule])
        ends = (points - ceiling) / weights, (points - floor) / weights
        knots = np.hstack([np.minimum(*ends), np.maximum(*ends)])
        order = np.argsort(knots, axis=1)
        each = np.arange(len(points))
        knots = knots[each[:, None], order]
        slopes = np.cumsum(np.concatenate([weights**2, -(weights**2)])[order], axis=1)[:, :-1]
        falls = slopes * np.diff(knots, axis=1)
        needed = np.maximum(weights * floor, weights * ceiling).sum(axis=1) - wanted
        fallen = np.cumsum(falls, axis=1)
        piece = np.minimum((fallen < needed[:, None]).sum(axis=1), fallen.shape[1] - 1)
        back = (fallen[each, piece] - needed) / np.maximum(slopes[each, piece], 1e-300)
        push = np.clip(knots[each, piece + 1] - back, knots[each, piece], knots[each, piece + 1])
        return np.where(now == wanted, 0, push)

    def _solved(self, points: np.ndarray, pushed: np.ndarray, floor: np.ndarray, ceiling: np.ndarray) -> np.ndarray:
        """The points after the least move of their unclipped coordinates that meets the binding rules exactly."""
        sums = points @ self.weights.T
        gaps = np.clip(sums, self.low, self.high) - sums
        binding = pushed | (gaps != 0) | (self.low == self.high)
        movable = self.weights * binding[:, :, None] * ((points > floor) & (points < ceiling))[:, None]
        products = movable @ movable.mT + 1e-13 * np.eye(len(self.weights))
        return np.clip(points + (np.linalg.solve(products, gaps[:, :, None]) * movable).sum(axis=1), floor, ceiling)
