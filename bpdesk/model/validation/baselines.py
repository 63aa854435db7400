"""The simple fits that a network has to beat."""

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np

from bpdesk.data.splits import subsample
from bpdesk.model.auto.features import FeatureSpec, fit_features
from bpdesk.model.predictor.bounds import bounded
from bpdesk.model.predictor.scales import in_units, on_scale
from bpdesk.model.problem import Problem
from bpdesk.model.training.quadratic import MOST_QUADRATIC_FEATURES, with_products
from bpdesk.model.training.ridge import apply_linear, fit_linear
from bpdesk.model.validation.folds import Partition
from bpdesk.model.validation.metrics import column_means

# These fits have few weights, and are settled long before they have seen so many rows.
MOST_LINEAR_ROWS = 10_000


@dataclass(eq=False)
class Baselines:
    """A work item. It predicts the held rows by `mean`, `linear` and, unless the table is wide, `quadratic`."""

    problem: Problem
    partition: Partition
    progress: float = 0.0

    @property
    def cost(self) -> float:
        rows = min(len(self.partition.folds[0].training), MOST_LINEAR_ROWS)
        return len(self.partition.folds) * (0.002 + rows * self.problem.width * 1e-6)

    def perform(self) -> Generator[None, None, dict[str, np.ndarray]]:
        problem = self.problem
        fits = ["linear", "quadratic"] if problem.width <= MOST_QUADRATIC_FEATURES else ["linear"]
        predictions = {method: np.full(problem.answers.shape, np.nan) for method in ("mean", *fits)}
        for fold in self.partition.folds:
            rows = subsample(fold.training, MOST_LINEAR_ROWS)
            answers = on_scale(problem.answers[rows], problem.targets)
            predictions["mean"][fold.held] = in_units(column_means(answers), problem.targets)
            encoding, _ = fit_features(FeatureSpec("straight"), problem, rows, answers)
            training, held = encoding.apply(problem.raw, rows), encoding.apply(problem.raw, fold.held)
            for method in fits:
                if method == "quadratic":
                    training, held = with_products(training), with_products(held)
                layer = fit_linear(training, answers, problem.classifies)
                outputs = in_units(apply_linear(held, layer, problem.classifies), problem.targets)
                predictions[method][fold.held] = bounded(outputs, problem.bounds)
                yield
            self.progress += 1 / len(self.partition.folds)
        return predictions
