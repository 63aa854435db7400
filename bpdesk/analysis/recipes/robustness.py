"""How one recipe's results spread over its batches, and what each tolerance costs."""

import math
from dataclasses import dataclass

import numpy as np

from bpdesk.analysis.constraints import Tolerance
from bpdesk.analysis.recipes.chance import Simulator
from bpdesk.analysis.recipes.objectives import Limit
from bpdesk.analysis.recipes.problem import OptimizationProblem
from bpdesk.analysis.recipes.results import chance_text
from bpdesk.core.messages import tr
from bpdesk.data.table import Table, table_of_lines
from bpdesk.engine.threads import computing

_TURNS = 8  # Each batch is paired with this many of the model's errors, for a smooth picture.
_NOTICEABLE = 0.005  # a gain in the chance
_MIDDLE = (0.05, 0.95)


@dataclass(frozen=True, eq=False)
class Spread:
    """One result. `values` are simulated with every cause of error, and `from_tolerances` with those alone.

    `chance` is that of keeping to its own `limit`, and NaN if it has only an aim.
    """

    limit: Limit
    predicted: float
    values: np.ndarray
    from_tolerances: np.ndarray
    chance: float
    unit: str = ""


@dataclass(frozen=True)
class ToleranceCost:
    """`gain` is what the chance would rise by without it; `share` its mean part in the variance from tolerances."""

    tolerance: Tolerance
    gain: float
    share: float


@dataclass(frozen=True, eq=False)
class Robustness:
    """The chance of meeting every limit, the same were every input exact, and the `costs`, greatest first."""

    chance: float
    chance_if_exact: float
    spreads: tuple[Spread, ...]
    costs: tuple[ToleranceCost, ...]

    @property
    def costs_chance(self) -> bool:
        """Whether any one tolerance lowers the chance noticeably."""
        return any(cost.gain >= _NOTICEABLE for cost in self.costs)

    def summary(self) -> str:
        sentences = []
        chance = chance_text(self.chance)
        if not math.isnan(self.chance) and self.costs:
            text = tr(
                "The probability that a batch meets all limits is {chance}. With exact inputs it would be {exact}.",
                chance=chance,
                exact=chance_text(self.chance_if_exact),
            )
            sentences.append(text)
        elif not math.isnan(self.chance):
            sentences.append(
                tr("The probability of meeting all limits is {chance}, if every input is exact.", chance=chance)
            )
        if self.costs_chance:
            sentences.append(
                tr(
                    "The tolerance that lowers this probability most is {tolerance}.",
                    tolerance=self.costs[0].tolerance.describe(),
                )
            )
        elif self.costs and self.costs[0].share:
            first = self.costs[0].tolerance.describe()
            sentences.append(tr("The tolerance that causes the most variation is {tolerance}.", tolerance=first))
        return " ".join(sentences)

    def spread_table(self) -> Table:
        names = [
            tr("Result"),
            tr("Limits"),
            tr("Predicted"),
            tr("5th percentile"),
            tr("95th percentile"),
            tr("Probability"),
        ]
        lines = [
            [
                each.limit.name,
                "; ".join(dict.fromkeys(map(str, each.limit.describe()))),
                each.predicted,
                *np.nanquantile(each.values, _MIDDLE),
                chance_text(each.chance),
            ]
            for each in self.spreads
        ]
        return table_of_lines(names, lines)

    def cost_table(self) -> Table:
        names = [tr("Tolerance"), tr("Probability if exact"), tr("Share of the variation from tolerances")]
        lines = [
            [str(each.tolerance.describe()), chance_text(self.chance + each.gain), f"{each.share:.0%}"]
            for each in self.costs
        ]
        return table_of_lines(names, lines)


def robustness(problem: OptimizationProblem, recipe: np.ndarray) -> Robustness:
    """Of a raw row, for each limit and each other aim that rests on a prediction. The chance is the search's own."""
    simulator, context = problem.in_plant, problem.context
    with computing():
        raw = context.model.derived.completed(recipe[None])
        outputs, spread, _ = context.assess(raw)
        known = problem.states_chance and (bool(spread.any()) or bool(simulator.tolerances))

        def chance(of: Simulator, slips: np.ndarray | None = None) -> float:
            return float(np.exp(of.simulate(raw, outputs, spread, slips).log_chance[0])) if known else math.nan

        def variances(slips: np.ndarray) -> np.ndarray:
            made, batches, _ = simulator.batches(raw, outputs, spread, slips)
            return np.array([np.nan_to_num(each.quantity.value(made, batches) - at).var() for each, at in results])

        results = [(each, float(each.quantity.value(raw, outputs)[0])) for each in problem.results]
        made, batches, own_spread = simulator.batches(raw, outputs, spread)
        batches, own_spread = simulator.without(simulator.luck(raw, outputs, spread), batches, own_spread)
        measured = np.array([simulator.measured(batches, own_spread, turn) for turn in range(_TURNS)])
        spreads = []
        for limit, predicted in results:
            values, alone = (limit.quantity.value(made, each).ravel() for each in (measured, batches))
            own = chance(simulator.of_limit(limit)) if limit.describe() else math.nan
            if np.isfinite(values).any():
                spreads.append(Spread(limit, predicted, values, alone, own, problem.context.unit_of(limit.name)))
        overall, slips = chance(simulator), simulator.slips
        singles = np.eye(len(simulator.tolerances))
        gains = np.nan_to_num([chance(simulator, slips * (1 - single)) - overall for single in singles])
        parts = np.array([variances(slips * single) for single in singles]).reshape(len(singles), len(results))
        shares = (parts / (parts.sum(axis=0) + 1e-300)).sum(axis=1) / max(len(results), 1)
        order = np.argsort(-(gains if gains.max(initial=0) >= _NOTICEABLE else shares), kind="stable")
        costs = (ToleranceCost(simulator.tolerances.given[i], float(gains[i]), float(shares[i])) for i in order)
        return Robustness(overall, chance(simulator, 0 * slips), tuple(spreads), tuple(costs))
