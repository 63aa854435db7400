"""Rules on the inputs alone, which every recipe meets: linear bounds where they can be, and otherwise curves."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from bpdesk.analysis.recipes.quantities import raw_units
from bpdesk.analysis.recipes.ranges import Range
from bpdesk.analysis.recipes.rules import Comparison
from bpdesk.core.messages import Message
from bpdesk.data.formulas.evaluation import evaluate
from bpdesk.data.formulas.inputs import DerivedInputs
from bpdesk.data.formulas.linear import linear_ratio
from bpdesk.data.formulas.tree import Node, names_in, substituted

_LEAST_DIVISOR = 1e-4  # A divisor that could be 0 is kept this share of its range away from it.
_PROBES, _SMALL_GAP = 500, 0.01
# Measured amounts are written down rounded, so they seldom meet an equality exactly.
_MEASURED_SLACK = 0.005
_EXACT_SUM, _EXACT_CURVE = 1e-12, 1e-11


@dataclass(frozen=True, eq=False)
class Bound:
    """low <= weights · raw <= high."""

    weights: np.ndarray
    low: float
    high: float

    @property
    def inputs(self) -> np.ndarray:
        return np.flatnonzero(self.weights)

    def holds(self, raw: np.ndarray, measured: bool = False) -> np.ndarray:
        terms = raw[:, self.inputs] * self.weights[self.inputs]
        slack = np.abs(terms).sum(axis=1) * (_MEASURED_SLACK if measured and self.low == self.high else _EXACT_SUM)
        return (terms.sum(axis=1) >= self.low - slack) & (terms.sum(axis=1) <= self.high + slack)


@dataclass(frozen=True, eq=False)
class Curve:
    """A comparison that is not linear, of these free `inputs`. A gap between its sides is `small` if few are less."""

    comparison: Comparison
    derived: DerivedInputs
    inputs: np.ndarray
    small: float = 1.0

    def gaps(self, raw: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The left side less the right, NaN where either has no value; and the size to judge that by."""
        columns = partial(self.derived.column, raw)
        left, right = evaluate(self.comparison.left, columns), evaluate(self.comparison.right, columns)
        return left - right, np.abs(left) + np.abs(right) + self.small

    def excess(self, gaps: np.ndarray, sizes: np.ndarray, measured: bool = False) -> np.ndarray:
        """0 where it holds, and otherwise up to 1."""
        sign, share = self.comparison.sign, gaps / sizes
        if sign == "=":
            holds = np.abs(share) <= (_MEASURED_SLACK if measured else _EXACT_CURVE)
        elif sign == "!=":
            holds = np.abs(share) > _EXACT_CURVE
        else:
            holds = (share if sign[0] == "<" else -share) < (_EXACT_CURVE if sign[-1] == "=" else -_EXACT_CURVE)
        return np.where(holds, 0, np.fmin(np.abs(share) + _EXACT_CURVE, 1))

    def holds(self, raw: np.ndarray, measured: bool = False) -> np.ndarray:
        return self.excess(*self.gaps(raw), measured) == 0


@dataclass(frozen=True, eq=False)
class InputRule:
    """One that `is_observed` is a sum that the data keep, and not the user's."""

    label: Message
    bounds: Sequence[Bound]
    curves: Sequence[Curve] = ()
    is_observed: bool = False

    @property
    def inputs(self) -> set[int]:
        return {int(index) for part in self._parts for index in part.inputs}

    @property
    def _parts(self) -> list[Bound | Curve]:
        return [*self.bounds, *self.curves]

    def holds(self, raw: np.ndarray, measured: bool = False) -> np.ndarray:
        return np.all([part.holds(raw, measured or self.is_observed) for part in self._parts], axis=0)


class RuleMaker:
    """Turns comparisons into rules on the free inputs, for a search within these `ranges`."""

    def __init__(self, derived: DerivedInputs, ranges: Sequence[Range]) -> None:
        self._derived = derived
        self._ranges = ranges
        self._low, self._high = np.array([(given.low, given.high) for given in ranges], dtype=float).T
        self._units = np.append(raw_units(derived.variables), 1)
        self._formulas: dict[str, Node] = {}
        for index, derivation in self._derived.order.items():
            self._formulas[derived.variables[index].name] = substituted(derivation.tree, self._formulas)

    def rule(self, label: Message, comparisons: Sequence[Comparison]) -> InputRule:
        bounds: list[Bound] = []
        curves = []
        for given in comparisons:
            left, right = (substituted(side, self._formulas) for side in (given.left, given.right))
            comparison = Comparison(left, given.sign, right)
            if linear := self._bounds(comparison):
                for bound in linear:
                    bounds = _joined(bounds, bound)
            else:
                curves.append(self._curve(comparison))
        return InputRule(label, bounds, curves)

    def _bounds(self, comparison: Comparison) -> list[Bound]:
        """None unless it is linear, once multiplied by any divisor whose sign is known. `<` counts as `<=`."""
        ratio = linear_ratio(comparison.gap, self._derived.places)
        if comparison.sign == "!=" or ratio is None or not ratio.above[:-1].any():
            return []
        above, below = ratio.above / self._units, ratio.below / self._units
        ends = np.array([self._low, self._high]) * below[:-1]
        least, most = ends.min(axis=0).sum() + below[-1], ends.max(axis=0).sum() + below[-1]
        if least < 0 < most or least == most == 0:
            return []
        if least < 0:
            above, below, least, most = -above, -below, -most, -least
        low = -math.inf if comparison.sign[0] == "<" else -above[-1]
        high = math.inf if comparison.sign[0] == ">" else -above[-1]
        bounds = [Bound(above[:-1], low, high)]
        return bounds if least else [*bounds, Bound(below[:-1], _LEAST_DIVISOR * most - below[-1], math.inf)]

    def _curve(self, comparison: Comparison) -> Curve:
        inputs = np.array(sorted(self._derived.places[name] for name in names_in(comparison.gap)))
        curve = Curve(comparison, self._derived, inputs)
        probes = np.random.default_rng(0).uniform(self._low, self._high, (_PROBES, len(self._low)))
        for index in inputs:
            if self._ranges[index].levels:
                probes[:, index] = probes[:, index].round()
        gaps, sizes = curve.gaps(probes)
        known = np.abs(gaps) > _EXACT_CURVE * (sizes - curve.small)
        return replace(curve, small=float(np.quantile(np.abs(gaps[known]), _SMALL_GAP))) if known.any() else curve


def _joined(bounds: list[Bound], new: Bound) -> list[Bound]:
    """The two ends of “1 <= a + b <= 2” are one bound, which is met in one step."""
    for place, bound in enumerate(bounds):
        for sign in (1, -1):
            if np.array_equal(bound.weights, sign * new.weights):
                low, high = sorted((sign * new.low, sign * new.high))
                if (low := max(low, bound.low)) <= (high := min(high, bound.high)):
                    return [*bounds[:place], Bound(bound.weights, low, high), *bounds[place + 1 :]]
    return [*bounds, new]
