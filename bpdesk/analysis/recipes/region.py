"""The recipes that can be made: within every range, on every step, and meeting every rule on the inputs."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from bpdesk.analysis.recipes.curved import CurvedSet
from bpdesk.analysis.recipes.input_rules import InputRule
from bpdesk.analysis.recipes.polytope import Polytope
from bpdesk.analysis.recipes.ranges import Range, tidy
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message

_ROUNDED_SINGLY = 10
_MOST_RANGES_EXAMINED = 30
_EDGE = 1e-4  # An input is at the edge within this share of its range from an end, and within half a step.
_INFEASIBLE = 2  # a status of scipy.optimize.milp
# Looking for rows on curved rules: so many at a time, in rounds that close in on the nearest misses.
_TRIED, _KEPT, _SCATTERS = 600, 20, (1.0, 1.0, 0.3, 0.1, 0.03, 0.01)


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
        self._curves = [curve for rule in rules for curve in rule.curves]
        self._categories = [index for index, given in enumerate(ranges) if given.levels]
        self._ruled = np.isin(np.arange(len(ranges)), [index for rule in rules for index in rule.inputs])
        self._ruled[self._categories] = False
        moving = np.flatnonzero(self._ruled & (self.high > self.low))
        self._set = CurvedSet(self._polytope, self._curves, self._raw, moving) if self._curves else self._polytope
        self._turns = self._rounding_turns()

    @property
    def dimensions(self) -> int:
        """The inputs that may vary, less one for each equality that ties them."""
        equalities = np.count_nonzero(self._polytope.low == self._polytope.high)
        return len(self.free) - int(equalities) - sum(curve.comparison.sign == "=" for curve in self._curves)

    @property
    def rounds_slowly(self) -> bool:
        """Whether rounding takes many turns, each of which must restore a curved rule."""
        return bool(self._curves) and len(self._turns) > _ROUNDED_SINGLY

    def decode(self, units: np.ndarray, rounded: bool = True) -> tuple[np.ndarray, np.ndarray]:
        """Raw rows, and how far each is from meeting the rules: 0 for nearly all. Firm steps are always kept."""
        points = np.zeros((len(units), len(self.low)))
        points[:, self.free] = np.clip(units, 0, 1)
        if self.rules:
            points = self._ruled_points(points, rounded)
        raw = self._raw(points)
        steps = np.where(self.steps > 0, self.steps, 1)
        nearest = tidy(np.round(raw / steps) * steps, steps)
        snapped = (self.steps > 0) & (self.firm | rounded) & (~self._ruled | (np.abs(nearest - raw) < 1e-7 * steps))
        raw = np.clip(np.where(snapped, nearest, raw), self.low, self.high)
        return raw, self._polytope.excess(points) + sum(curve.excess(*curve.gaps(raw)) for curve in self._curves)

    def encode(self, raw: np.ndarray) -> np.ndarray:
        points = np.clip((raw - self.low) / self._spans, 0, 1)
        for index, given in enumerate(self.ranges):
            if count := len(given.levels):
                points[:, index] = (np.minimum(np.searchsorted(given.levels, raw[:, index]), count - 1) + 0.5) / count
        return points[:, self.free]

    def off_step(self, raw: np.ndarray) -> np.ndarray:
        """The rows in which a number had to keep all its digits."""
        return np.asarray(self.between_steps(raw).any(axis=1))

    def between_steps(self, raw: np.ndarray) -> np.ndarray:
        """Rows x inputs: the numbers that are no multiple of their step."""
        multiples = raw / np.where(self.steps > 0, self.steps, np.inf)
        return np.abs(multiples - np.round(multiples)) > 1e-6

    def admits(self, raw: np.ndarray, measured: bool = True) -> np.ndarray:
        """Whether measured rows meet the rules and the user's own ranges. Steps do not apply to them."""
        in_ranges = [given.admits(raw[:, index]) for index, given in enumerate(self.ranges)]
        return np.all([*in_ranges, *(rule.holds(raw, measured) for rule in self.rules)], axis=0)

    def allows(self, point: np.ndarray) -> bool:
        """Whether a raw row may be proposed as it stands: it meets the user's rules exactly, and keeps firm steps."""
        steps = point[self.firm] / np.where(self.steps > 0, self.steps, 1)[self.firm]
        on_steps = np.allclose(steps, np.round(steps), rtol=0, atol=1e-6)
        return bool(self.admits(point[None], measured=False)[0] and on_steps)

    def edges(self, raw: np.ndarray) -> np.ndarray:
        """-1 where a number that could vary is at the bottom of its range, 1 at the top, else 0."""
        varies = (self.high > self.low) & np.array([not given.levels for given in self.ranges])
        share = (raw - self.low) / self._spans
        near = np.minimum(_EDGE, np.where(self.steps > 0, self.steps / self._spans / 2, np.inf))
        return ((share > 1 - near).astype(np.int8) - (share < near)) * varies

    def example(self) -> np.ndarray:
        """A few rows at most that meet everything, in units. If there can be none, raises an error that says why."""
        known = self._linear_example()
        if self._curves and not len(known := self._on_curves(known)):
            raise self._unmet()
        return known

    def _linear_example(self) -> np.ndarray:
        if not len(self._rule_of):
            return np.empty((0, len(self.free)))
        rules = np.array([bool(rule.bounds) for rule in self.rules])
        ruled = np.asarray(self._polytope.weights.any(axis=0))
        steps = self.firm & ruled
        if (row := self._solve(rules, np.ones(len(self.low), dtype=bool), steps)) is not None:
            return self.encode(row)
        # Each constraint is dropped in turn, and stays dropped if the others still conflict.
        ranges = ruled.copy()
        for held in (rules, steps, ranges):
            for index in np.flatnonzero(held)[:_MOST_RANGES_EXAMINED]:
                held[index] = False
                held[index] = self._solve(rules, ranges, steps) is not None
        conflicting = [rule.label for rule in compress(self.rules, rules)]
        conflicting += [given.describe() for given in compress(self.ranges, ranges)]
        conflicting += [given.describe_steps() for given in compress(self.ranges, steps)]
        raise conflict_error(conflicting)

    def _raw(self, points: np.ndarray) -> np.ndarray:
        raw = self.low + points * (self.high - self.low)
        for index in self._categories:
            levels = np.array(self.ranges[index].levels)
            raw[..., index] = levels[np.minimum(points[..., index] * len(levels), len(levels) - 1).astype(int)]
        return raw

    def _on_curves(self, known: np.ndarray) -> np.ndarray:
        """A few rows that meet every rule, in units, or none if none is found. The `known` ones are tried too."""
        random = np.random.default_rng(0)
        best = np.full((1, len(self.free)), 0.5)
        for scatter in _SCATTERS:
            noise = random.uniform(-0.55, 0.55, (_TRIED, len(self.free)))
            centres = 0.5 if scatter == 1 else best[random.integers(len(best), size=_TRIED)]
            units = np.vstack([known, best, centres + scatter * noise])
            excess = self.decode(units)[1]
            if not excess.all():
                return units[excess == 0][:_KEPT]
            best = units[np.argsort(excess)[:_KEPT]]
        return best[:0]

    def _unmet(self) -> BpdeskError:
        """Names a smallest set of rules for which no row is found, with the ranges and steps that they depend on."""
        nothing = np.empty((0, len(self.free)))
        rules = list(self.rules)
        for rule in self.rules[:_MOST_RANGES_EXAMINED]:
            others = [other for other in rules if other is not rule]
            if any(other.curves for other in others) and not len(Region(self.ranges, others)._on_curves(nothing)):
                rules = others
        ranges = [self.ranges[index] for index in sorted({index for rule in rules for index in rule.inputs})]
        limits = [given.describe() for given in ranges if not given.levels]
        stepless = Region([replace(given, firm=False) for given in self.ranges], rules)
        if any(given.firm for given in ranges) and len(stepless._on_curves(nothing)):
            limits += [given.describe_steps() for given in ranges if given.firm]
        return unmet_error([*(rule.label for rule in rules), *limits])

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
        pull = np.abs(self._polytope.weights).max(axis=0, initial=0)
        coarseness = np.where(pull > 0, pull, 1) * self.steps / self._spans
        stepped = stepped[np.lexsort((-coarseness[stepped].round(12), ~self.firm[stepped]))]
        turns = []
        while len(stepped):
            size = len(stepped) // 2 if len(stepped) > _ROUNDED_SINGLY else 1
            turns.append(stepped[:size])
            stepped = stepped[size:]
        return turns

    def _ruled_points(self, points: np.ndarray, rounded: bool) -> np.ndarray:
        """Project onto the rules; then each input in turn is rounded and held, and the others restore the rules."""
        floor = np.zeros_like(points)
        ceiling = np.tile((self.high > self.low).astype(float), (len(points), 1))
        points = self._set.project(points, floor, ceiling)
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
                trial = self._set.project(trial, low, high)
                met = self._set.excess(trial) == 0
                points[rows[met]], floor[rows[met]], ceiling[rows[met]] = trial[met], low[met], high[met]
                rows = rows[~met]
                if not len(rows):
                    break
            firm = self.firm[turn]
            stuck = np.ix_(rows, turn[firm])
            points[stuck] = floor[stuck] = ceiling[stuck] = (nearest[rows] * step)[:, firm]
        return points


def conflict_error(constraints: Sequence[Message]) -> BpdeskError:
    return BpdeskError(
        "conflict", "No recipe is possible, because these conflict: {constraints}. Loosen one.", constraints=constraints
    )


def unmet_error(constraints: Sequence[Message]) -> BpdeskError:
    """For a search that found nothing, which is no proof that there is nothing."""
    return BpdeskError(
        "conflict.unmet",
        "No recipe was found that meets all of: {constraints}. Loosen one, or use finer steps.",
        constraints=constraints,
    )
