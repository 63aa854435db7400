"""The simple fits that a network has to beat."""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np

from bpdesk.data.splits import subsample
from bpdesk.model.auto.features import FeatureSpec, fit_features
from bpdesk.model.problem import Problem
from bpdesk.model.training.ridge import apply_linear, fit_linear
from bpdesk.model.validation.folds import Folding

# These fits have few weights, and are settled long before they have seen so many rows.
MOST_LINEAR_ROWS = 10_000
_MOST_QUADRATIC_FEATURES = 25


@dataclass(eq=False)
class SimpleFits:
    """A work item. It predicts the held rows by `mean`, `linear` and, unless the table is wide, `quadratic`."""

    problem: Problem
    folding: Folding
    progress: float = 0.0

    @property
    def cost(self) -> float:
        rows = min(len(self.folding.folds[0].training), MOST_LINEAR_ROWS)
        return len(self.folding.folds) * (0.002 + rows * self.problem.width * 1e-6)

    def perform(self) -> Generator[None, None, dict[str, np.ndarray]]:
        problem = self.problem
        methods = ["mean", "linear", "quadratic"][: 3 if problem.width <= _MOST_QUADRATIC_FEATURES else 2]
        predictions = {method: np.full(problem.answers.shape, np.nan) for method in methods}
        for fold in self.folding.folds:
            rows = subsample(fold.training, MOST_LINEAR_ROWS)
            answers = problem.answers[rows]
            known = np.maximum((~np.isnan(answers)).sum(axis=0), 1)
            predictions["mean"][fold.held] = np.nansum(answers, axis=0) / known
            encoding, _ = fit_features(FeatureSpec("straight"), problem, rows, answers)
            training, held = encoding.apply(problem.raw, rows), encoding.apply(problem.raw, fold.held)
            for method in methods[1:]:
                if method == "quadratic":
                    training, held = _with_products(training), _with_products(held)
                layer = fit_linear(training, answers, problem.classifies)
                predictions[method][fold.held] = problem.bounded(apply_linear(held, layer, problem.classifies))
                yield
            self.progress += 1 / len(self.folding.folds)
        return predictions


def _with_products(features: np.ndarray) -> np.ndarray:
    """The products are halved, so that the penalty bears harder on them than on the straight terms."""
    first, second = np.triu_indices(features.shape[1])
    return np.hstack([features, features[:, first] * features[:, second] / 2])
