"""Choosing among the designs by their held-out errors."""

from collections.abc import Mapping

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.model.predictor.scales import on_scale
from bpdesk.model.problem import Problem
from bpdesk.model.single.designs import Design
from bpdesk.model.validation.metrics import column_means
from bpdesk.model.validation.significance import NEGLIGIBLE_ERROR

# A smaller network is worth this much more error.
_TOLERANCE = 1.003


class DesignChoice:
    """`outputs` has each design's predictions for the `held` rows, each from a network that never saw the row.

    `taught` has those of the networks' teachers.
    """

    def __init__(
        self, problem: Problem, held: np.ndarray, outputs: Mapping[Design, np.ndarray], taught: np.ndarray
    ) -> None:
        self._problem = problem
        self._held = held
        errors = {design: problem.errors(held, own) for design, own in outputs.items()}
        self._squares = {design: own**2 for design, own in errors.items()}
        # A student's squared error is its teacher's, plus the square of their gap, plus a product of the two that is
        # mostly luck. Half of that product is left out.
        teacher = problem.errors(held, taught)
        self._steadied = {
            design: (own**2 + teacher**2 + (own - teacher) ** 2) / 2 for design, own in errors.items() if design.taught
        }
        answers = on_scale(problem.answers[held], problem.targets)
        self._floor = NEGLIGIBLE_ERROR * column_means((answers - column_means(answers)) ** 2) + np.finfo(float).tiny
        self.best = self.best_on(held)

    def best_on(self, rows: np.ndarray) -> Design:
        """The smallest design that is about as good as any, judged on these rows alone. With none, the first."""
        chosen = np.isin(self._held, rows)
        errors = self._errors(self._squares, chosen)
        if not errors:
            return next(iter(self._squares))
        students = self._errors(self._steadied, chosen)
        student = self._smallest_good(students) if students else None
        return self._smallest_good({each: errors[each] for each in errors if each == student or not each.taught})

    def _smallest_good(self, errors: Mapping[Design, float]) -> Design:
        good = [design for design, error in errors.items() if error <= _TOLERANCE * min(errors.values())]
        return min(good, key=lambda design: (design.weight_count(self._problem), errors[design]))

    def summary(self) -> tuple[Message, ...]:
        """The design that was kept, and then the others from good to bad."""
        errors = self._errors(self._squares, np.ones(len(self._held), bool))
        others = sorted((design for design in errors if design != self.best), key=errors.__getitem__)
        return (
            Message("choice.kept", "Kept: {design}.", design=self.best.describe()),
            *(
                Message(
                    "choice.tried",
                    "Also tried, with {ratio} times its held-out error: {design}.",
                    ratio=float(f"{errors[design] / errors[self.best]:.3g}"),
                    design=design.describe(),
                )
                for design in others
            ),
        )

    def _errors(self, by_design: Mapping[Design, np.ndarray], chosen: np.ndarray) -> dict[Design, float]:
        """The geometric mean of the targets' RMSEs, so that units do not matter. For classes, the root Brier score."""
        errors = {}
        for design, squares in by_design.items():
            if not np.isnan(squares[chosen]).all():
                means = column_means(squares[chosen]) + self._floor
                logs = np.log(np.nansum(means) if self._problem.classifies else means)
                errors[design] = float(np.exp(np.nanmean(logs) / 2))
        return errors
