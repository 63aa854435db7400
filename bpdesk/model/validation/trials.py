"""A manual network trained on one fold: the work item of checks, sweeps and comparisons."""

from collections.abc import Generator
from dataclasses import dataclass, replace

import numpy as np

from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.data.splits import Split
from bpdesk.data.table import Table
from bpdesk.engine.history import History
from bpdesk.engine.search import MOST_SEARCH_ROWS
from bpdesk.model.predictor.model import Model
from bpdesk.model.problem import Problem, build_problem
from bpdesk.model.tasks.registry import task_of
from bpdesk.model.training.manual import ManualTraining
from bpdesk.model.training.plan import architecture_of
from bpdesk.model.validation.folds import Fold, Partition
from bpdesk.model.validation.scoring import error_of
from bpdesk.model.validation.splitting import split_related

# About how many epochs pass before a validation stop.
_EARLY_STOP_EPOCHS = 300
_EARLY_STOP_EPOCHS_LEVENBERG = 30
_MOST_CELLS_FOR_LEVENBERG = 50_000
_MOST_INPUTS_FOR_LEVENBERG = 30


def manual_problem(table: Table, roles: Roles, settings: Settings) -> Problem:
    """The problem to try. Auto has no one size or algorithm to vary, so the usual one for the table stands in."""
    task_of(settings).require("studies")
    if settings.algorithm == "auto":
        inputs = len(roles.inputs)
        small = table.rows * inputs <= _MOST_CELLS_FOR_LEVENBERG and inputs <= _MOST_INPUTS_FOR_LEVENBERG
        settings = settings.changed(algorithm="lm" if small else "adam")
    return build_problem(table, roles, settings)


@dataclass(frozen=True, eq=False)
class FoldResult:
    """The errors are per target, in the user's units. `work` is in forward passes over the training rows."""

    settings: Settings
    model: Model
    held_outputs: np.ndarray
    held_error: np.ndarray
    training_error: np.ndarray
    history: History
    epochs: int
    seconds: float
    work: float


@dataclass(eq=False)
class FoldTrial:
    """A work item that repeats all of a training inside the fold: scaling, the validation share and stopping."""

    problem: Problem
    partition: Partition
    fold: Fold
    start: int = 0
    progress: float = 0.0

    @property
    def cost(self) -> float:
        settings = self.problem.settings
        epochs = settings.max_epochs
        if settings.uses("validation") and settings.validation:
            epochs = min(epochs, _EARLY_STOP_EPOCHS_LEVENBERG if settings.algorithm == "lm" else _EARLY_STOP_EPOCHS)
        products = len(self.fold.training) * _weight_count(self.problem) * epoch_passes(self.problem)
        return epochs * (2e-5 + 1e-10 * products)

    def perform(self) -> Generator[None, None, FoldResult]:
        problem = replace(self.problem, split=self._inner_split())
        settings = problem.settings
        training = ManualTraining(problem, self.start)
        for _ in training.advance():
            self.progress = training.progress
            yield
        model = training.model()
        history = training.history()
        epochs, _ = training.ending()
        seen = problem.rows(Split.TRAINING)
        training_error = error_of(problem, seen, model.predict_raw(problem.raw[seen]))
        outputs = model.predict_raw(problem.raw[self.fold.held])
        held_error = error_of(problem, self.fold.held, outputs)
        share_searched = min(1, MOST_SEARCH_ROWS / len(self.fold.training))
        work = epochs * epoch_passes(self.problem) * settings.restarts
        work += settings.population * len(history.fitness_best) * share_searched
        return FoldResult(settings, model, outputs, held_error, training_error, history, epochs, training.seconds, work)

    def _inner_split(self) -> np.ndarray:
        problem = self.problem
        settings = problem.settings
        rows = self.fold.training
        split = np.full(len(problem.raw), Split.UNUSED, dtype=np.int8)
        shares = {Split.VALIDATION: settings.validation if settings.uses("validation") else 0.0}
        classes = problem.answers.argmax(axis=1) if problem.classifies else None
        split[rows] = split_related(self.partition.dependence.among(rows), classes, shares, settings.seed)
        return split


def gather(problem: Problem, partition: Partition, results: list[FoldResult]) -> np.ndarray:
    """The folds' held outputs, with a row for each row of the table."""
    outputs = np.full(problem.answers.shape, np.nan)
    outputs[partition.held] = np.concatenate([result.held_outputs for result in results])
    return outputs


def epoch_passes(problem: Problem) -> float:
    """An epoch's arithmetic, in forward passes over the rows. A Gauss-Newton step also forms a large matrix."""
    if problem.settings.algorithm not in ("lm", "br"):
        return 3.0
    outputs = problem.answers.shape[1]
    side = min(_weight_count(problem), len(problem.rows(Split.TRAINING)) * outputs)
    return 3.0 + outputs * side / 2


def _weight_count(problem: Problem) -> int:
    return architecture_of(problem.settings, problem.width, problem.answers.shape[1]).weight_count
