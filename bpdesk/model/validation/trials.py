"""A manual network trained on one fold, as a work item."""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import dataclass, replace

import numpy as np

from bpdesk.core.settings import Settings
from bpdesk.data.splits import Split, split_at_random, split_in_order
from bpdesk.engine.history import History
from bpdesk.model.predictor.model import Model
from bpdesk.model.problem import Problem
from bpdesk.model.training.manual import ManualTraining
from bpdesk.model.training.outcome import Outcome
from bpdesk.model.training.plan import architecture_of
from bpdesk.model.validation.folds import Fold, Folding
from bpdesk.model.validation.judging import error_of


@dataclass(frozen=True, eq=False)
class Tried:
    """`training_error` is per target, in the user's units."""

    model: Model
    held_outputs: np.ndarray
    training_error: np.ndarray
    outcome: Outcome
    history: History


class FoldTrial:
    """The whole procedure is repeated inside the fold's training rows: scaling, the validation share and stopping."""

    def __init__(self, problem: Problem, folding: Folding, fold: Fold, start: int = 0) -> None:
        self.problem, self.folding, self.fold, self._start = problem, folding, fold, start
        self._training: ManualTraining | None = None

    @property
    def cost(self) -> float:
        return cost_of(self.problem, len(self.fold.training))

    @property
    def progress(self) -> float:
        return self._training.progress if self._training else 0.0

    def perform(self) -> Generator[None, None, Tried]:
        problem = replace(self.problem, split=self._inner_split())
        training = self._training = ManualTraining(problem, self._start)
        yield from training.advance()
        model, self._training = training.model(), None
        seen = problem.rows(Split.TRAINING)
        error = error_of(problem, seen, model.predict_raw(problem.raw[seen]))
        return Tried(
            model, model.predict_raw(problem.raw[self.fold.held]), error, training.outcome(), training.history()
        )

    def _inner_split(self) -> np.ndarray:
        problem, settings, rows = self.problem, self.problem.settings, self.fold.training
        split = np.full(len(problem.raw), Split.UNUSED, dtype=np.int8)
        shares = {Split.VALIDATION: settings.validation if settings.uses("validation") else 0.0}
        if self.folding.times is not None:
            split[rows] = split_in_order(self.folding.times.values[rows], shares)
        else:
            strata = problem.answers[rows].argmax(axis=1) if problem.classifies else np.zeros(len(rows), dtype=int)
            split[rows] = split_at_random(
                self.folding.units[rows], strata, shares, np.random.default_rng(settings.seed)
            )
        return split


def gather(problem: Problem, folding: Folding, trials: list[Tried]) -> np.ndarray:
    """The folds' held outputs, with a row for each row of the table."""
    outputs = np.full(problem.answers.shape, np.nan)
    outputs[folding.held] = np.concatenate([trial.held_outputs for trial in trials])
    return outputs


def weight_count(problem: Problem, settings: Settings) -> int:
    return architecture_of(settings, problem.width, problem.answers.shape[1]).weight_count


def epoch_passes(problem: Problem) -> float:
    """An epoch's arithmetic, in forward passes over the rows. A Gauss-Newton step also forms a large matrix."""
    if problem.settings.algorithm not in ("lm", "br"):
        return 3.0
    outputs = problem.answers.shape[1]
    side = min(weight_count(problem, problem.settings), len(problem.rows(Split.TRAINING)) * outputs)
    return 3.0 + outputs * side / 2


def cost_of(problem: Problem, rows: int) -> float:
    """About the seconds that one training takes. A validation stop is taken to come early."""
    settings = problem.settings
    stops_early = settings.uses("validation") and settings.validation
    epochs = min(settings.max_epochs, 30 if settings.algorithm == "lm" else 300) if stops_early else settings.max_epochs
    return epochs * (2e-5 + 1e-10 * rows * weight_count(problem, settings) * epoch_passes(problem))
