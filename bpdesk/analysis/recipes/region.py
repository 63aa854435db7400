"""The recipes that can be made: within every range, on every step, and meeting every rule on the inputs."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from bpdesk.analysis.recipes.polytope import Polytope
from bpdesk.analysis.recipes.ranges import Range, tidy
from bpdesk.analysis.recipes.rules import Bound
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message

_ROUNDED_SINGLY = 10
_MOST_RANGES_EXAMINED = 30
# Measured amounts are written down rounded, so their sum is seldom exact.
_MEASURED_SLACK = 0.005
_EDGE = 0.002  # An input within this share of its range from an end is at the edge.
_INFEASIBLE = 2  # a status of scipy.optimize.milp


@dataclass(frozen=True, eq=False)
class InputRule:
    label: Message
    bounds: Sequence[Bound]


class Region:
    """The feasible region. A search sees each `free` input in `units` from 0 to 1, and `decode` makes raw rows."""

    def __init__(self, ranges: Sequence[Range], rules: Sequence[InputRule]) -> None:
        self.ranges, self.rules = ranges, rules
        self.low, self.high, self.steps = np.array([(r.low, r.high, r.step) for r in ranges], dtype=float).T
        self.firm = np.array([given.firm for given in ranges])
        self.free = np.flatnonzero(self.high > self.low)
        self._spans = np.where(self.high > self.low, self.high - self.low, 1.0)
        bounds = [bound for rule in rules for bound in rule.bounds]
        self._rule_of = np.array([number for number, rule in enumerate(rules) for _ in rule.bounds], dtype=int)
        weights = np.array([bound.weights for bound in bounds]).reshape(len(bounds), len(ranges))
        ends = np.array([(bound.low, bound.high) for bound in bounds]).reshape(-1, 2).T - weights @ self.low
        lengths = np.linalg.norm(weights * self._spans, axis=1)
        self._polytope = Polytope(weights * self._spans / lengths[:, None], *(ends / lengths))
        self._ruled = np.asarray(weights.any(axis=0))
        self._turns = self._rounding_turns()

    def decode(self, units: np.ndarray, rounded: bool = True) -> tuple[np.ndarray, np.ndarray]:
        """Raw rows, and how far each is from meeting the rules: 0 for nearly all. Firm steps are always kept."""
        points = np.zeros((len(units), len(self.low)))
        points[:, self.free] = np.clip(units, 0, 1)
        if self.rules:
            points = self._ruled_points(points, rounded)
        raw = self.low + points * (self.high - self.low)
        steps = np.where(self.steps > 0, self.steps, 1)
        nearest = tidy(np.round(raw / steps) * steps, steps)
        snapped = (self.steps > 0) & (self.firm | rounded) & (~self._ruled | (np.abs(nearest - raw) < 1e-7 * steps))
        raw = np.clip(np.where(snapped, nearest, raw), self.low, self.high)
        for index, given in enumerate(self.ranges):
            if count := len(given.levels):
                raw[:, index] = np.array(given.levels)[np.minimum(points[:, index] * count, count - 1).astype(int)]
        return raw, self._polytope.excess(points)

    def encode(self, raw: np.ndarray) -> np.ndarray:
        points = np.clip((raw - self.low) / self._spans, 0, 1)
        for index, given in enumerate(self.ranges):
            if count := len(given.levels):
                points[:, index] = (np.minimum(np.searchsorted(given.levels, raw[:, index]), count - 1) + 0.5) / count
        return points[:, self.free]

    def off_step(self, raw: np.ndarray) -> np.ndarray:
        """The rows in which a number had to keep all its digits."""
        multiples = raw[:, self.steps > 0] / self.steps[self.steps > 0]
        return (np.abs(multiples - np.round(multiples)) > 1e-6).any(axis=1)

    def admits(self, raw: np.ndarray) -> np.ndarray:
        """Whether measured rows meet the rules and the user's own ranges. Steps do not apply to them."""
        admitted = np.all([given.admits(raw[:, index]) for index, given in enumerate(self.ranges)], axis=0)
        for bound in (bound for rule in self.rules for bound in rule.bounds):
            terms = raw[:, bound.weights != 0] * bound.weights[bound.weights != 0]
            slack = np.abs(terms).sum(axis=1) * (_MEASURED_SLACK if bound.low == bound.high else 1e-12)
            admitted &= (terms.sum(axis=1) >= bound.low - slack) & (terms.sum(axis=1) <= bound.high + slack)
        return admitted

    def allows(self, point: np.ndarray) -> bool:
        """Whether a raw row may be proposed as it stands: it also keeps the steps that are firm."""
        steps = point[self.firm] / np.where(self.steps > 0, self.steps, 1)[self.firm]
        return bool(self.admits(point[None])[0] and np.allclose(steps, np.round(steps), rtol=0, atol=1e-6))

    def edges(self, raw: np.ndarray) -> np.ndarray:
        """-1 where a number that could vary is at the bottom of its range, 1 at the top, else 0."""
        varies = (self.high > self.low) & np.array([not given.levels for given in self.ranges])
        share = (raw - self.low) / self._spans
        return ((share > 1 - _EDGE).astype(np.int8) - (share < _EDGE)) * varies

    def example(self) -> np.ndarray:
        """At most one row that meets everything, in units. If there can be none, raises an error that says why."""
        if not self.rules:
            return np.empty((0, len(self.free)))
        rules = np.ones(len(self.rules), dtype=bool)
        steps = self.firm & self._ruled
        if (row := self._solve(rules, np.ones(len(self.low), dtype=bool), steps)) is not None:
            return self.encode(row)
        # Each constraint is dropped in turn, and stays dropped if the others still conflict.
        ranges = self._ruled.copy()
        for held in (rules, steps, ranges):
            for index in np.flatnonzero(held)[:_MOST_RANGES_EXAMINED]:
                held[index] = False
                held[index] = self._solve(rules, ranges, steps) is not None
        conflicting = [rule.label for rule in compress(self.rules, rules)]
        conflicting += [given.describe() for given in compress(self.ranges, ranges)]
        for given in compress(self.ranges, steps):
            conflicting.append(
                Message("part.input_steps", "{name} in steps of {step}", name=given.name, step=float(given.step))
            )
        raise BpdeskError(
            "conflict",
            "No recipe is possible, because these conflict: {constraints}. Loosen one.",
            constraints=conflicting,
        )

    def _solve(self, rules: np.ndarray, ranges: np.ndarray, steps: np.ndarray) -> np.ndarray | None:
        """Under the constraints marked: a raw row, no row if the solver gave up, or None if there can be none."""
        from scipy.optimize import Bounds, LinearConstraint, milp

        held = rules[self._rule_of]
        size = np.where(steps, self.steps, self._spans)
        lowest = np.where(ranges, self.low / size - 1e-9 * steps, -np.inf)
        highest = np.where(ranges, self.high / size + 1e-9 * steps, np.inf)
        # The solver's tolerance is absolute, so the rules are magnified to make it as fine as ours.
        weights = 1e3 * self._polytope.weights[held] / self._spans
        low, high = (1e3 * end[held] + weights @ self.low for end in (self._polytope.low, self._polytope.high))
        result = milp(
            np.zeros(len(size)),
            integrality=steps,
            bounds=Bounds(lowest, highest),
            constraints=LinearConstraint(weights * size, low, high),
            options={"node_limit": 2000},
        )
        if result.status == _INFEASIBLE:
            return None
        return np.empty((0, len(size))) if result.x is None else (result.x * size)[None]

    def _rounding_turns(self) -> list[np.ndarray]:
        """The stepped inputs that are in a rule: firm and coarse ones first, so that fine ones make up the rest."""
        stepped = np.flatnonzero(self._ruled & (self.steps > 0) & (self.high > self.low))
        coarseness = np.abs(self._polytope.weights).max(axis=0, initial=0) * self.steps / self._spans
        stepped = stepped[np.lexsort((-coarseness[stepped].round(12), ~self.firm[stepped]))]
        turns = []
        while len(stepped):
            size = len(stepped) // 2 if len(stepped) > _ROUNDED_SINGLY else 1
            turns.append(stepped[:size])
            stepped = stepped[size:]
        return turns

    def _ruled_points(self, points: np.ndarray, rounded: bool) -> np.ndarray:
        """Project onto the rules; then each input in turn is rounded and held, and the others restore the rules."""
        polytope = self._polytope
        floor = np.zeros_like(points)
        ceiling = np.tile((self.high > self.low).astype(float), (len(points), 1))
        points = polytope.project(points, floor, ceiling)
        for turn in self._turns:
            if not (rounded or self.firm[turn].any()):
                break
            step = self.steps[turn] / self._spans[turn]
            exact = points[:, turn] / step
            nearest = np.round(exact)
            other = nearest + np.sign((exact - nearest).round(7))
            rows = np.arange(len(points))
            for multiples in (nearest, other):
                trial, low, high = points[rows], floor[rows], ceiling[rows]
                trial[:, turn] = low[:, turn] = high[:, turn] = multiples[rows] * step
                trial = polytope.project(trial, low, high)
                met = polytope.excess(trial) == 0
                points[rows[met]], floor[rows[met]], ceiling[rows[met]] = trial[met], low[met], high[met]
                rows = rows[~met]
                if not len(rows):
                    break
            firm = self.firm[turn]
            stuck = np.ix_(rows, turn[firm])
            points[stuck] = floor[stuck] = ceiling[stuck] = (nearest[rows] * step)[:, firm]
        return points
