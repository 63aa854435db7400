"""The user's constraints, checked against a model and turned into a region to search, objectives and limits."""

import math
from contextlib import suppress
from dataclasses import replace

import numpy as np

from bpdesk.analysis.constraints import Constraints, Goal
from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.recipes.names import NameResolver
from bpdesk.analysis.recipes.objectives import Limit, Objective, Quantity
from bpdesk.analysis.recipes.ranges import open_ends, range_of
from bpdesk.analysis.recipes.region import InputRule, Region
from bpdesk.analysis.recipes.rules import Bound
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.model.tasks.registry import task_of
from bpdesk.model.uncertainty.sums import Relation

MOST_RECIPES = 50
_SHARE_OF_TOLERANCE = 0.1


class OptimizationProblem:
    """What a search must solve. Raises a `BpdeskError` if the constraints cannot be read, or allow no recipe at all.

    Sums that are constant in the data are kept while the search stays within it; with `tied`, nearly constant ones too.
    """

    def __init__(self, context: AnalysisContext, constraints: Constraints, tied: bool = False) -> None:
        task_of(context.run.settings).require("optimize")
        self.context = context
        self._names = NameResolver(context)
        self.constraints = constraints = constraints.in_terms_of(self._names.all)
        if not (0 <= constraints.chance < 1 and 1 <= constraints.count <= MOST_RECIPES):
            raise BpdeskError(
                "bad_constraints",
                "The chance required must be at least 0% and under 100%, and the number of recipes from 1 to {most}.",
                most=MOST_RECIPES,
            )
        self.notes: list[Message] = []
        self.objectives: list[Objective] = []
        self.limits: dict[bytes, Limit] = {}  # by the weights of their quantities
        self._rules: list[InputRule] = []
        self._absent = [given.name for given in constraints.input_ranges if given.name not in context.names]
        for goal in constraints.goals:
            self._add_goal(goal)
        for index in context.model.derived.order:
            given = constraints.input_range(context.names[index])
            self._add_goal(Goal(given.name, low=given.low, high=given.high))
        for rule in constraints.rules:
            self._add_bounds(rule, Message("part.rule", "“{rule}”", rule=rule), self._names.bounds(rule))
            if level := self._names.level(rule):
                constraints = constraints.with_input_range(level[0], levels=level[1:])
        if self._absent:
            self.notes.append(
                Message("absent", "Passed over, since this model has no such column: {names}.", names=self._absent)
            )
        ranges = [range_of(context, index, constraints.input_range(name)) for index, name in enumerate(context.names)]
        self.region = Region(ranges, self._rules)
        self.example = self.region.example()
        self._keep_sums(tied)

    @property
    def has_goals(self) -> bool:
        return bool(self.objectives or self.limits)

    @property
    def targets(self) -> tuple[str, ...]:
        """The targets that the objectives and limits rest on."""
        criteria: list[Objective | Limit] = [*self.objectives, *self.limits.values()]
        used = {0 if self.context.classifies else i for c in criteria for i in np.flatnonzero(c.quantity.on_responses)}
        return tuple(target.name for index, target in enumerate(self.context.model.targets) if index in used)

    @property
    def weak_targets(self) -> tuple[str, ...]:
        """Those of `targets` for which the model has no reliable signal."""
        judged = self.context.run.verdict.targets
        return tuple(target.name for target in judged if target.name in self.targets and not target.has_signal)

    def cost(self, raw: np.ndarray, outputs: np.ndarray, spread: np.ndarray | None = None) -> np.ndarray:
        """The weighted mean of the objectives' costs."""
        total = sum((each.cost(raw, outputs, spread) for each in self.objectives), np.zeros(outputs.shape[:-1]))
        return total / (sum(each.goal.weight for each in self.objectives) or 1)

    def miss(self, raw: np.ndarray, outputs: np.ndarray) -> np.ndarray:
        return sum((limit.miss(raw, outputs) for limit in self.limits.values()), np.zeros(outputs.shape[:-1]))

    def derived_miss(self, raw: np.ndarray, outputs: np.ndarray) -> np.ndarray:
        """By how much the limits that rest on no prediction are missed."""
        certain = (limit for limit in self.limits.values() if not limit.quantity.on_responses.any())
        return sum((np.nan_to_num(limit.miss(raw, outputs)) for limit in certain), np.zeros(len(raw)))

    def log_chance(self, raw: np.ndarray, outputs: np.ndarray, spread: np.ndarray) -> np.ndarray:
        """The log probability of meeting every limit, with the targets' errors taken as independent."""
        return sum((limit.log_chance(raw, outputs, spread) for limit in self.limits.values()), np.zeros(len(raw)))

    def _add_goal(self, goal: Goal) -> None:
        if not goal.describe():
            return
        try:
            form = self._names.form(goal.name)
        except BpdeskError as error:
            if error.message.code != "unknown_name":
                raise
            self._absent.append(goal.name)
            return
        if goal.aim == "match" and (goal.value is None or not math.isfinite(goal.value)):
            raise BpdeskError("no_value", "Give the value that “{name}” is to match.", name=goal.name)
        if not 0 < goal.weight < math.inf:
            raise BpdeskError("bad_weight", "The priority of “{name}” must be above 0.", name=goal.name)
        if goal.aim != "none":
            self.objectives.append(Objective(goal, Quantity.of(self.context, form)))
        if goal.low is not None or goal.high is not None:
            low, high = open_ends(goal)
            label = Message("part.limits", "{limits}", limits=replace(goal, aim="none").describe())
            self._add_bounds(goal.name, label, [Bound(form[:-1], low - form[-1], high - form[-1])])

    def _add_bounds(self, name: str, label: Message, bounds: list[Bound]) -> None:
        """On free inputs alone a bound is a rule, which is always met. On anything that is computed it is a limit."""
        inputs = len(self.context.inputs)
        computed = [*self.context.model.derived.order, *range(inputs, len(self._names.all))]
        rules = [replace(b, weights=b.weights[:inputs]) for b in bounds if not b.weights[computed].any()]
        if rules:
            self._rules.append(InputRule(label, rules))
        for bound in bounds:
            if bound.weights[computed].any():
                self._add_limit(name, self._with_room(bound))

    def _with_room(self, bound: Bound) -> Bound:
        """Rounded inputs seldom give a derived one exactly, so an equality is given a little room."""
        if bound.low != bound.high:
            return bound
        derived = self.context.model.derived.order
        room = sum(abs(bound.weights[index]) * derivation.tolerance for index, derivation in derived.items())
        room *= _SHARE_OF_TOLERANCE
        return replace(bound, low=bound.low - room, high=bound.high + room)

    def _add_limit(self, name: str, bound: Bound) -> None:
        """Limits on the same quantity are joined, since their chances are not independent."""
        scale = bound.weights[np.flatnonzero(bound.weights)[-1]]
        weights = bound.weights / scale + 0.0
        low, high = (bound.low / scale, bound.high / scale)[:: 1 if scale > 0 else -1]
        if np.count_nonzero(weights) == 1:
            name = self._names.all[weights.argmax()]
        if earlier := self.limits.get(weights.tobytes()):
            low, high = max(low, earlier.low), min(high, earlier.high)
        if not low < high:
            raise BpdeskError(
                "conflict",
                "The limits on “{name}” conflict: it cannot be both over {low} and under {high}.",
                name=name,
                low=low,
                high=high,
            )
        self.limits[weights.tobytes()] = Limit(name, Quantity.of(self.context, np.append(weights, 0)), low, high)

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
            rule = InputRule(Message("part.rule", "“{rule}”", rule=text), [Bound(weights, relation.low, relation.high)])
            with suppress(BpdeskError):
                region = Region(self.region.ranges, [*self.region.rules, rule])
                self.example, self.region = region.example(), region
                self.notes.append(Message("kept_sum", "Kept as it is in the data: {rule}.", rule=text))


def proposed_rules(context: AnalysisContext, constraints: Constraints) -> list[str]:
    """Sums that hardly change in the data, and that are neither among the rules nor kept without asking."""
    rules = (r.rule(context.names) for r in context.relations if r.low < r.high or not constraints.within_data)
    return [rule for rule in rules if rule not in constraints.rules]
