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
from bpdesk.model.validation.dependence import Dependence
from bpdesk.model.validation.folds import Fold, Partition
from bpdesk.model.validation.scoring import error_of
from bpdesk.model.validation.splitting import split_related

# About how many epochs pass before a validation stop.
_EARLY_STOP_EPOCHS = 300
_EARLY_STOP_EPOCHS_LEVENBERG = 30
_MOST_CELLS_FOR_LEVENBERG = 50_000
_MOST_INPUTS_FOR_LEVENBERG = 30


def manual_settings(table: Table, roles: Roles, settings: Settings) -> Settings:
    """Auto has no one size or algorithm to vary, so the usual one for the table stands in."""
    if settings.algorithm != "auto":
        return settings
    inputs = len(roles.inputs)
    small = table.rows * inputs <= _MOST_CELLS_FOR_LEVENBERG and inputs <= _MOST_INPUTS_FOR_LEVENBERG
    return settings.changed(algorithm="lm" if small else "adam")


def manual_problem(table: Table, roles: Roles, settings: Settings) -> Problem:
    """The problem to try with a manual network."""
    task_of(settings).require("studies")
    return build_problem(table, roles, manual_settings(table, roles, settings))


@dataclass(frozen=True, eq=False)
class TrainedNetwork:
    """`work` is in forward passes over the training rows."""

    settings: Settings
    model: Model
    history: History
    epochs: int
    seconds: float
    work: float

    @classmethod
    def of(cls, training: ManualTraining) -> "TrainedNetwork":
        problem = training.problem
        settings = problem.settings
        history = training.history()
        share_searched = min(1, MOST_SEARCH_ROWS / len(problem.rows(Split.TRAINING)))
        work = int(training.fit.epochs.sum()) * epoch_passes(problem)
        work += settings.restarts * settings.population * len(history.fitness_best) * share_searched
        return cls(settings, training.model(), history, training.ending()[0], training.seconds, work)


@dataclass(frozen=True, eq=False)
class FoldResult(TrainedNetwork):
    """The errors are per target, in the user's units."""

    held_outputs: np.ndarray
    held_error: np.ndarray
    training_error: np.ndarray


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
        problem = fold_problem(self.problem, self.partition.dependence, self.fold.training)
        training = ManualTraining(problem, self.start)
        for _ in training.advance():
            self.progress = training.progress
            yield
        return scored(problem, TrainedNetwork.of(training), self.fold.held)


def fold_problem(problem: Problem, dependence: Dependence, rows: np.ndarray) -> Problem:
    """The problem of learning from these rows alone. Its validation share, if it needs one, is taken from them."""
    settings = problem.settings
    split = np.full(len(problem.raw), Split.UNUSED, dtype=np.int8)
    shares = {Split.VALIDATION: settings.validation if settings.uses("validation") else 0.0}
    classes = problem.answers.argmax(axis=1) if problem.classifies else None
    split[rows] = split_related(dependence.among(rows), classes, shares, settings.seed)
    return replace(problem, split=split, measured=dependence)


def scored(problem: Problem, network: TrainedNetwork, held: np.ndarray) -> FoldResult:
    seen = problem.rows(Split.TRAINING)
    outputs = network.model.predict_raw(problem.raw[held])
    return FoldResult(
        **vars(network),
        held_outputs=outputs,
        held_error=error_of(problem, held, outputs),
        training_error=error_of(problem, seen, network.model.predict_raw(problem.raw[seen])),
    )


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
