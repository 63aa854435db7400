"""Moves whole populations onto rules that are not all linear, each row within its own box."""

from collections.abc import Callable, Sequence

import numpy as np

from bpdesk.analysis.recipes.input_rules import Curve
from bpdesk.analysis.recipes.polytope import Polytope

_NEWTON_STEPS, _ACTIVE_SET_ROUNDS = 14, 4
_DIFFERENCE = 1e-7
_LONGEST_STEP, _SHORTEST_STEP = 0.5, 1e-15
_INSIDE = 1e-9  # Steps aim this share of a curve's size within an inequality, and so end on its right side.
_RIDGE = 1e-12
_MOST_CELLS = 1 << 22


class CurvedSet:
    """The points of a `Polytope` that meet the `curves` too. `raw_of` gives raw rows; only `moving` inputs move."""

    def __init__(
        self,
        polytope: Polytope,
        curves: Sequence[Curve],
        raw_of: Callable[[np.ndarray], np.ndarray],
        moving: np.ndarray,
    ) -> None:
        self._polytope, self._curves, self._raw_of, self._moving = polytope, curves, raw_of, moving
        self._probed = np.flatnonzero(np.isin(moving, np.concatenate([curve.inputs for curve in curves])))
        signs = [curve.comparison.sign for curve in curves]
        self._low = np.append(polytope.low, [0 if sign[0] in "=>" else -np.inf for sign in signs])
        self._high = np.append(polytope.high, [0 if sign[0] in "=<" else np.inf for sign in signs])
        self._inside = np.array([_INSIDE * ((sign[0] == ">") - (sign[0] == "<")) for sign in signs])

    def excess(self, points: np.ndarray) -> np.ndarray:
        """How far each point is from meeting every rule; 0 if it does."""
        raw = self._raw_of(points)
        return self._polytope.excess(points) + sum(curve.excess(*curve.gaps(raw)) for curve in self._curves)

    def project(self, points: np.ndarray, floor: np.ndarray, ceiling: np.ndarray) -> np.ndarray:
        """Nearby points that meet the rules, where Newton's method finds them."""
        blocks = 1 + points.size * (len(self._probed) + len(self._low)) // _MOST_CELLS
        parts = (np.array_split(each, blocks) for each in (points, floor, ceiling))
        return np.vstack(list(map(self._newton, *parts)))

    @np.errstate(all="ignore")
    def _newton(self, points: np.ndarray, floor: np.ndarray, ceiling: np.ndarray) -> np.ndarray:
        """Where a formula has no value, a point goes half the way back; at first, towards the middle of its box."""
        moving = self._moving
        result = np.clip(points, floor, ceiling)
        before = (floor + ceiling)[:, moving] / 2
        rows = np.arange(len(points))
        for _ in range(_NEWTON_STEPS if len(moving) else 0):
            values, slopes, excess = self._linearised(result[rows])
            unmet = excess > 0
            if not len(rows := rows[unmet]):
                break
            block = np.ix_(rows, moving)
            here, values = result[block], values[unmet]
            lost = np.isnan(values).any(axis=1, keepdims=True)
            step = self._step(np.nan_to_num(values), slopes[unmet], here <= floor[block], here >= ceiling[block])
            result[block] = np.clip(
                here + np.where(lost, (before[rows] - here) / 2, step), floor[block], ceiling[block]
            )
            before[rows] = np.where(lost, before[rows], here)
            if not len(rows := rows[np.abs(result[block] - here).max(axis=1) > _SHORTEST_STEP]):
                break
        return result

    def _linearised(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Points x rules: their values; points x rules x moving inputs: their slopes; and each point's excess."""
        polytope, probed = self._polytope, self._moving[self._probed]
        differences = np.where(points[:, probed] > 0.5, -_DIFFERENCE, _DIFFERENCE).T
        probes = np.repeat(points[None], 1 + len(probed), axis=0)
        probes[1 + np.arange(len(probed)), :, probed] += differences
        raw = self._raw_of(probes)
        linear = len(polytope.weights)
        values = np.empty((len(points), len(self._low)))
        slopes = np.zeros((*values.shape, len(self._moving)))
        values[:, :linear], slopes[:, :linear] = points @ polytope.weights.T, polytope.weights[:, self._moving]
        excess = polytope.excess(points)
        for number, curve in enumerate(self._curves):
            gaps, sizes = curve.gaps(raw)
            excess = excess + curve.excess(gaps[0], sizes[0])
            values[:, linear + number] = gaps[0] - self._inside[number] * sizes[0]
            slopes[:, linear + number, self._probed] = ((gaps[1:] - gaps[0]) / differences).T
        return values, np.where(np.isfinite(slopes), slopes, 0), excess

    def _step(self, values: np.ndarray, slopes: np.ndarray, at_floor: np.ndarray, at_ceiling: np.ndarray) -> np.ndarray:
        """The shortest that meets the linearised rules. One that it would cross, or a wall of the box, joins them."""
        lengths = np.abs(slopes).max(axis=2) + 1e-300
        wanted = np.clip(values, self._low, self._high)
        active = (wanted != values) | (self._low == self._high)
        held = at_floor & at_ceiling
        for _ in range(_ACTIVE_SET_ROUNDS):
            normals = slopes / lengths[:, :, None] * active[:, :, None] * ~held[:, None]
            needed = np.clip((wanted - values) / lengths, -1e3, 1e3)
            products = normals @ normals.mT + _RIDGE * np.eye(len(self._low))
            step = (np.linalg.solve(products, needed[:, :, None]) * normals).sum(axis=1)
            step /= np.maximum(np.abs(step).max(axis=1, keepdims=True) / _LONGEST_STEP, 1)
            reached = values + np.vecdot(slopes, step[:, None])
            within = np.clip(reached, self._low, self._high)
            crossed, blocked = (within != reached) & ~active, (at_floor & (step < 0)) | (at_ceiling & (step > 0))
            if not (crossed.any() or blocked.any()):
                break
            # A blocked step is not the one that will be taken, so what it crosses does not count.
            crossed &= ~blocked.any(axis=1, keepdims=True)
            wanted, active, held = np.where(crossed, within, wanted), active | crossed, held | blocked
        return np.nan_to_num(step)
