"""Ranking the recipes of a small table by what they can be counted on to give."""

import numpy as np

from bpdesk.analysis.recipes.belief import Belief
from bpdesk.analysis.recipes.problem import OptimizationProblem
from bpdesk.core.messages import Message
from bpdesk.model.predictor.scales import in_units, on_scale
from bpdesk.model.uncertainty.intervals import DEVIATIONS

_MOST_ROWS = 60


class Caution:
    """Makes a search of a model of few runs go by what a recipe can be counted on to give.

    The highest peak of such a model is often where no run could contradict it.
    """

    def __init__(self, problem: OptimizationProblem) -> None:
        self._problem, context = problem, problem.context
        # A value that is to be matched comes first as it is, and limits have their chance.
        self._aims = [each for each in problem.objectives if each.goal.aim != "match" and len(each.quantity.responses)]
        few = len(context.measured) <= _MOST_ROWS and context.model.intervals is not None
        self._belief = Belief(context, problem.targets, 1) if self._aims and few and Belief.suits(context) else None

    def cost(self, raw: np.ndarray, outputs: np.ndarray) -> np.ndarray | float:
        """What the aims lose at the poor end of the 90% range of the true results."""
        if self._belief is None:
            return 0.0
        targets = self._problem.context.model.targets
        steps = DEVIATIONS * self._belief.predict(raw)[1] * np.eye(len(targets))[:, None]
        ends = in_units(on_scale(outputs, targets) + np.array([steps, -steps]), targets)
        losses = sum(each.cost(raw, ends, None) - each.cost(raw, outputs, None) for each in self._aims)
        weights = sum(each.goal.weight for each in self._problem.objectives)
        return np.linalg.norm(np.fmax(np.max(losses, axis=0), 0), axis=0) / weights

    def remarks(self, raw: np.ndarray, outputs: np.ndarray) -> list[Message]:
        """On recipes in their order, if it is not that of their predictions."""
        if self._belief is None or self._problem.cost(raw, outputs).argmin() == 0:
            return []
        return [
            Message(
                "ranked_with_caution",
                "With so few runs, recipes close to measured runs are ranked above others with better predictions.",
            )
        ]
