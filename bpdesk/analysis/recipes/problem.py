"""The user's constraints, checked against a model and turned into a region to search, objectives and limits."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from bpdesk.analysis.constraints import Constraints, Goal
from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.recipes.chance import Simulator
from bpdesk.analysis.recipes.editing import with_goal_defined
from bpdesk.analysis.recipes.input_rules import Bound, InputRule, RuleMaker
from bpdesk.analysis.recipes.names import NameResolver
from bpdesk.analysis.recipes.objectives import Limit, Objective
from bpdesk.analysis.recipes.quantities import Formula, Quantity, WeightedSum, quantity_of, raw_units, sum_of
from bpdesk.analysis.recipes.ranges import range_of
from bpdesk.analysis.recipes.region import Region, conflict_error
from bpdesk.analysis.recipes.rules import Comparison
from bpdesk.analysis.recipes.tolerances import Tolerances
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.data.formulas.evaluation import constant_value
from bpdesk.data.formulas.parser import FormulaError
from bpdesk.data.formulas.tree import Constant, Level, Node, names_in
from bpdesk.data.result_texts import censored_cells
from bpdesk.data.splits import subsample
from bpdesk.data.table import Column, fold
from bpdesk.data.variables import fill_notes
from bpdesk.model.tasks.registry import task_of
from bpdesk.model.uncertainty.missing_regions import MissingRegion
from bpdesk.model.uncertainty.sums import Relation

MOST_RECIPES = 50

# A search ends where the learnt border of the failures reaches too far, so the risk there is understated.
_ODDS_AT_THE_BORDER = 6.0
_FAR_OFF = 0.1  # As a share of the target's range.


class OptimizationProblem:
    """What a search must solve. Raises a `BpdeskError` if the constraints cannot be read, or allow no recipe at all.

    Sums that are constant in the data are kept while the search stays within it; with `tied`, nearly constant ones too.
    """

    def __init__(self, context: AnalysisContext, constraints: Constraints, tied: bool = False) -> None:
        task_of(context.run.settings).require("optimize")
        self.context = context
        self._names = names = _resolver(context, constraints)
        self.constraints = constraints = names.constraints
        names.check()
        if not (0 <= constraints.chance < 1 and 1 <= constraints.count <= MOST_RECIPES):
            raise BpdeskError(
                "bad_constraints",
                "The required probability must be at least 0% and under 100%, and the number of recipes from 1 to "
                "{most}.",
                most=MOST_RECIPES,
            )
        self.notes: list[Message] = []
        self.objectives: list[Objective] = []
        self.limits: dict[bytes | Node, Limit] = {}  # by what their quantities have in common
        self._rules: list[InputRule] = []
        named = [*(given.name for given in constraints.input_ranges), *(given.name for given in constraints.tolerances)]
        self._absent = [name for name in dict.fromkeys(named) if name not in context.names]
        rules = dict(names.book.rules)
        for number, comparisons in names.book.rules.items():
            match comparisons:
                case (Comparison(Level(name, level), "=", Constant(1.0)),):
                    constraints = _with_level(constraints, name, level, constraints.rules[number])
                    del rules[number]
        ranges = [range_of(context, index, constraints.input_range(name)) for index, name in enumerate(context.names)]
        self._maker = RuleMaker(context.model.derived, ranges)
        for goal in constraints.goals:
            self._add_goal(goal)
        for index in context.model.derived.order:
            given = constraints.input_range(context.names[index])
            self._add_goal(Goal(given.name, low=given.low, high=given.high))
        for number, comparisons in sorted(rules.items()):
            text, definition = constraints.rules[number], names.book.definitions.get(number)
            label = Message("part.rule", "“{rule}”", rule=text)
            self._add_comparisons(definition.name if definition else text, label, comparisons)
        if self._absent:
            self.notes.append(
                Message("absent", "Skipped, because this model has no such column: {names}.", names=self._absent)
            )
        self.region = Region(ranges, self._rules)
        self.example = self.region.example()
        self._keep_sums(tied)
        own = {index for index, target in enumerate(context.model.targets) if target.name in self.targets}
        regions = context.model.safeguards.failures
        self._failures = [each for each in regions if not own or own.intersection(each.outputs)]
        self._failures += filter(self._is_worse_off_scale, context.model.safeguards.missing)
        if self._failures:
            self.notes.insert(
                0,
                Message(
                    "avoids_failures",
                    "Some runs gave no result. The search keeps away from inputs like theirs, and the probabilities "
                    "allow for that risk.",
                ),
            )
        numbers = (variable for variable in context.inputs if variable.kind == "number" and variable.fill is not None)
        self.notes += [note for variable in numbers for note in fill_notes(context.table[variable.name], variable)]
        limits = list(self.limits.values())
        # An experiment is weighed with care, and is meant to try the model's luck. A recipe is neither.
        self.in_lab = Simulator(context, limits, Tolerances(context, ()), self.success)
        directions = max(self.region.dimensions - 1, 0)
        success = partial(self.success, odds=_ODDS_AT_THE_BORDER)
        self.in_plant = Simulator(context, limits, Tolerances(context, constraints.tolerances), success, directions)

    @property
    def has_goals(self) -> bool:
        return bool(self.objectives or self.limits)

    @property
    def targets(self) -> tuple[str, ...]:
        """The targets that the objectives and limits rest on."""
        criteria: list[Objective | Limit] = [*self.objectives, *self.limits.values()]
        used = {0 if self.context.classifies else i for c in criteria for i in c.quantity.responses}
        return tuple(target.name for index, target in enumerate(self.context.model.targets) if index in used)

    @property
    def results(self) -> list[Limit]:
        """The limits, and then as open ones the other aims that rest on a prediction."""
        limits = list(self.limits.values())
        others = (each for each in self.objectives if each.goal.name not in (limit.name for limit in limits))
        return limits + [
            Limit(o.goal.name, o.quantity, -math.inf, math.inf) for o in others if len(o.quantity.responses)
        ]

    @property
    def weak_targets(self) -> tuple[str, ...]:
        """Those of `targets` for which the model has no reliable signal."""
        judged = self.context.run.verdict.targets
        return tuple(target.name for target in judged if target.name in self.targets and not target.has_signal)

    @property
    def states_chance(self) -> bool:
        """Whether there are limits to meet, and a model whose probabilities mean something."""
        return bool(self.limits) and not self.weak_targets

    def assess(self, raw: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """As the context does, wherever the targets that play no part were measured."""
        return self.context.assess(raw, self.targets)

    def success(self, raw: np.ndarray, odds: float = 1.0) -> np.ndarray:
        """The probability that a run does not fail, with `odds` times the learnt odds. Rows may have leading axes."""
        risks = (region.risk(raw) for region in self._failures)
        return np.prod([np.ones(raw.shape[:-1]), *((1 - risk) / (1 + (odds - 1) * risk) for risk in risks)], axis=0)

    def cost(self, raw: np.ndarray, outputs: np.ndarray, spread: np.ndarray | None = None) -> np.ndarray:
        """The weighted mean of the objectives' costs."""
        total = sum((each.cost(raw, outputs, spread) for each in self.objectives), np.zeros(outputs.shape[:-1]))
        return total / (sum(each.goal.weight for each in self.objectives) or 1)

    def miss(self, raw: np.ndarray, outputs: np.ndarray) -> np.ndarray:
        return sum((limit.miss(raw, outputs) for limit in self.limits.values()), np.zeros(outputs.shape[:-1]))

    def named_values(self, raw: np.ndarray, outputs: np.ndarray, aims: bool = False) -> tuple[Column, ...]:
        """What the user has named; with `aims`, also the aims that are formulas with no name."""
        aimed = [o.goal.name for o in self.objectives if aims and o.goal.name not in self._names.columns.names]
        return tuple(
            Column(name, "number", self._names.quantity(name).value(raw, outputs))
            for name in dict.fromkeys([*self._names.value_names, *aimed])
        )

    def log_chance(self, raw: np.ndarray, outputs: np.ndarray, spread: np.ndarray) -> np.ndarray:
        """The log probability of meeting every limit, from the model's errors alone."""
        return self.in_lab.estimate(raw, outputs, spread).log_chance

    def _is_worse_off_scale(self, region: MissingRegion) -> bool:
        """Whether its results, such as >30, are far worse for these goals than the model believes."""
        context = self.context
        for output in () if region.failed else region.outputs:
            target = context.model.targets[output]
            cells = censored_cells(context.table[target.name])
            if not len(rows := subsample(np.array(sorted(cells), int))):
                continue
            raw = context.raw(rows)
            believed = context.model.predict_raw(raw)
            real = believed.copy()
            real[:, output] = believed[:, output].clip(*np.sort([cells[row] for row in rows.tolist()]).T)
            far = np.abs(real - believed)[:, output] > _FAR_OFF * (target.high - target.low)
            worse = np.any([measure(raw, real) > measure(raw, believed) for measure in (self.miss, self.cost)], axis=0)
            if np.mean(far & worse) > 1 / 2:
                return True
        return False

    def _add_goal(self, goal: Goal) -> None:
        if not goal.describe():
            return
        try:
            tree = self._names.formula(goal.name)
        except FormulaError as error:
            if error.cause.code != "unknown_name":
                raise
            self._absent.append(goal.name)
            return
        if goal.aim == "match" and (goal.value is None or not math.isfinite(goal.value)):
            raise BpdeskError("no_value", "Give the value that “{name}” is to match.", name=goal.name)
        if not 0 < goal.weight < math.inf:
            raise BpdeskError("bad_weight", "The priority of “{name}” must be above 0.", name=goal.name)
        if goal.aim != "none":
            self.objectives.append(Objective(goal, self._names.quantity(goal.name)))
        ends = {">=": goal.low, "<=": goal.high}
        limits = replace(goal, aim="none").describe()
        if goal.low is not None and goal.low == goal.high and not self._names.predicts(tree):
            ends = {"=": goal.low}
            limits = [Message("part.fixed_input", "{name} fixed at {value}", name=goal.name, value=goal.low)]
        names = self.context.names
        unit = raw_units(self.context.inputs)[names.index(goal.name)] if goal.name in names else 1
        comparisons = [Comparison(tree, sign, Constant(end / unit)) for sign, end in ends.items() if end is not None]
        self._add_comparisons(goal.name, Message("part.limits", "{limits}", limits=limits), comparisons)

    def _add_comparisons(self, name: str, label: Message, comparisons: Sequence[Comparison]) -> None:
        """On inputs alone a comparison is a rule, which is always met. On a prediction it is a limit."""
        if certain := [each for each in comparisons if not self._names.predicts(each.gap)]:
            self._rules.append(self._maker.rule(label, certain))
        for each in comparisons:
            if each not in certain:
                self._add_limit(name, label, each)

    def _add_limit(self, name: str, label: Message, comparison: Comparison) -> None:
        """Limits on the same quantity are joined, since their chances are not independent."""
        tree, end, is_upper = comparison.gap, 0.0, comparison.sign[0] == "<"
        if not names_in(comparison.right):
            tree, end = comparison.left, constant_value(comparison.right)
        elif not names_in(comparison.left):
            tree, end, is_upper = comparison.right, constant_value(comparison.left), not is_upper
        key, limit = self._limit_on(name, quantity_of(self.context, tree), end, is_upper)
        if not limit.low < limit.high:
            raise BpdeskError(
                "conflict",
                "The limits on “{name}” conflict: it cannot be both over {low} and under {high}.",
                name=limit.name,
                low=limit.low,
                high=limit.high,
            )
        if limit.name in self.constraints.rules:
            before = self.limits.get(key, Limit(name, limit.quantity, -math.inf, math.inf))
            low, high = before.rules
            limit = replace(
                limit, rules=(label if limit.low > before.low else low, label if limit.high < before.high else high)
            )
        self.limits[key] = limit

    def _limit_on(self, name: str, quantity: Quantity, end: float, is_upper: bool) -> tuple[bytes | Node, Limit]:
        """With this end added, in the terms of any earlier limit on the quantity or on a multiple of it."""
        key: bytes | Node
        limit = Limit(name, quantity, -math.inf, math.inf)
        if isinstance(quantity, Formula):
            key = quantity.tree
            limit = self.limits.get(key, limit)
        else:
            used = np.flatnonzero(quantity.weights)
            weights = quantity.weights / quantity.weights[used[-1]] + 0.0
            if len(used) == 1:
                alone = sum_of(self.context, np.append(weights, 0))
                limit = replace(limit, name=self._names.columns.names[used[0]], quantity=alone)
            key = weights.tobytes()
            limit = self.limits.get(key, limit)
            assert isinstance(limit.quantity, WeightedSum)
            scale = quantity.weights[used[-1]] / limit.quantity.weights[used[-1]]
            end, is_upper = (end - quantity.constant) / scale + limit.quantity.constant, is_upper == (scale > 0)
        return key, replace(limit, high=min(end, limit.high)) if is_upper else replace(limit, low=max(end, limit.low))

    def _keep_sums(self, tied: bool) -> None:
        """Add the data's sums as rules. One that would conflict with the user's own rules is left out."""
        context = self.context
        totals = [(parts, context.mixture_sum(parts)) for parts in context.mixtures]
        sums = [Relation(tuple(parts), (1.0,) * len(parts), total, total) for parts, total in totals]
        if self.constraints.within_data:
            sums += [r for r in context.relations if r not in sums and (tied or r.low == r.high)]
        for relation in sums:
            weights = np.zeros(len(context.inputs))
            weights[list(relation.columns)] = relation.weights
            given = (bound.weights for rule in self.region.rules for bound in rule.bounds if bound.low == bound.high)
            if any(np.linalg.matrix_rank([weights, other]) == 1 for other in given):
                continue
            text = relation.rule(context.names)
            label = Message("part.rule", "“{rule}”", rule=text)
            rule = InputRule(label, [Bound(weights, relation.low, relation.high)], is_observed=True)
            with suppress(BpdeskError):
                region = Region(self.region.ranges, [*self.region.rules, rule])
                self.example, self.region = region.example(), region
                self.notes.append(Message("kept_sum", "This relation in the data is kept: {rule}.", rule=text))


def _with_level(constraints: Constraints, name: str, level: str, rule: str) -> Constraints:
    """A rule such as “supplier = A” narrows the values allowed."""
    allowed = constraints.input_range(name)
    if allowed.levels is not None and fold(level) not in map(fold, allowed.levels):
        raise conflict_error([Message("part.rule", "“{rule}”", rule=rule), *allowed.describe()])
    return constraints.with_input_range(name, levels=(level,))


def _resolver(context: AnalysisContext, constraints: Constraints) -> NameResolver:
    """With any goal that is written as “cost = 2 * a + b” among the rules. A class that is gone only looks so."""
    names = NameResolver(context, constraints)
    for goal in names.constraints.goals:
        with suppress(BpdeskError):
            defined, name = with_goal_defined(names.constraints, goal.name, names.columns)
            if name != goal.name:
                trial = NameResolver(context, defined.with_goal_renamed(goal.name, name), names.columns)
                names = trial if name in trial.value_names else names
    return names


def proposed_rules(context: AnalysisContext, constraints: Constraints) -> list[str]:
    """Sums that hardly change in the data, and that are neither among the rules nor kept without asking."""
    rules = (r.rule(context.names) for r in context.relations if r.low < r.high or not constraints.within_data)
    return [rule for rule in rules if rule not in constraints.rules]
