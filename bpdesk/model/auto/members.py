"""Training the networks of one recipe, on some folds or on all the rows."""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import dataclass, replace

import numpy as np

from bpdesk.core.settings import Settings
from bpdesk.data.encoding import Encoding
from bpdesk.engine.fit import Fit
from bpdesk.engine.history import History
from bpdesk.engine.network import Architecture, Stack
from bpdesk.engine.rows import Job, Rows
from bpdesk.engine.threads import computing
from bpdesk.engine.trainers.evidence import Evidence
from bpdesk.model.auto.candidates import Candidate
from bpdesk.model.auto.features import fit_features
from bpdesk.model.predictor.part import Part
from bpdesk.model.predictor.transforms import TargetTransform, class_transform, fit_transform
from bpdesk.model.problem import Problem
from bpdesk.model.training.ridge import fit_linear
from bpdesk.model.uncertainty.extrapolation import subsample
from bpdesk.model.validation.baselines import MOST_LINEAR_ROWS
from bpdesk.model.validation.folds import Fold

_MOST_EVIDENCE_ROWS = 3000
_MOST_WATCHED_ROWS = 256
_BLOCK_ROWS = 4096
# Networks share a task, and so a stack, until it has this much work.
_TASK_COST = 0.3


@dataclass(frozen=True, eq=False)
class Member:
    """One trained network, and its outputs for the rows that its fold held."""

    part: Part
    held_outputs: np.ndarray
    history: History | None


@dataclass(frozen=True, eq=False)
class _Preprocessing:
    """How one fold's network sees the table."""

    encoding: Encoding
    projection: np.ndarray | None
    transform: TargetTransform

    @property
    def width(self) -> int:
        return len(self.encoding.features) if self.projection is None else self.projection.shape[1]

    def rows(self, problem: Problem, rows: np.ndarray, width: int, dtype: type) -> Generator[None, None, Rows]:
        """Padded with zeros to `width`, so that folds with fewer features can share a stack with the others."""
        inputs: np.ndarray = np.zeros((len(rows), width), dtype)
        for start in range(0, len(rows), _BLOCK_ROWS):
            block = self.encoding.apply(problem.raw, rows[start : start + _BLOCK_ROWS])
            with computing():
                block = block if self.projection is None else block @ self.projection
            inputs[start : start + _BLOCK_ROWS, : self.width] = block
            if start:
                yield
        targets = self.transform.apply(problem.answers[rows])
        return Rows(inputs, np.zeros_like(targets) if np.isnan(targets).all() else targets)

    def part(self, recipe: Candidate, network: Stack) -> Part:
        """The projection goes into the first layer's weights, and the padding is dropped."""
        first, *later = (layer[0] for layer in network.layers())
        with computing():
            fan_in = first[: self.width] if self.projection is None else self.projection @ first[: self.width]
        weights = np.concatenate([layer.ravel() for layer in (fan_in, first[-1], *later)])
        architecture = replace(network.architecture, sizes=(len(fan_in), *network.architecture.sizes[1:]))
        stack = Stack(architecture, weights[None], network.steepness)
        return Part(self.encoding, stack, self.transform, (1.0,) * len(recipe.outputs), recipe.describe())


class Members:
    """A task: one network for each of `folds`. Its random numbers derive from the seed, `stream` and its `numbers`."""

    def __init__(
        self, problem: Problem, recipe: Candidate, folds: list[Fold], stream: tuple[int, ...], numbers: list[int]
    ) -> None:
        self.problem, self.recipe, self.folds = problem, recipe, folds
        self._streams = [(*stream, number) for number in numbers]
        self._live: tuple[_Preprocessing, Fit] | None = None

    @classmethod
    def tasks(cls, problem: Problem, recipe: Candidate, folds: list[Fold], stream: tuple[int, ...]) -> list[Members]:
        """In portions that depend on the work alone, never on the number of cores."""
        portions = min(len(folds), 1 + int(cls(problem, recipe, folds, stream, []).cost / _TASK_COST))
        return [
            cls(problem, recipe, [folds[number] for number in numbers], stream, numbers.tolist())
            for numbers in np.array_split(np.arange(len(folds)), portions)
        ]

    @property
    def cost(self) -> float:
        view, rule = self.recipe.view, self.recipe.rule
        rows = len(self._training_rows(self.folds[0]))
        width = (view.selected or view.components or self.problem.width) * (1 + view.bins)
        weights = self._architecture(width).weight_count
        return len(self.folds) * (0.002 + 1e-8 * rows * width + (rule.cost(weights, rows) if rule else 0))

    @property
    def progress(self) -> float:
        return self._live[1].progress if self._live else 0.0

    def live(self) -> Member | None:
        """The first network as it is now."""
        if self._live is None:
            return None
        lens, fit = self._live
        return Member(lens.part(self.recipe, fit.live_stack().select([0])), np.empty(0), fit.history())

    def perform(self) -> Generator[None, None, list[Member]]:
        problem, rule = self.problem, self.recipe.rule
        lenses: dict[Fold, _Preprocessing] = {}
        for fold in dict.fromkeys(self.folds):
            lenses[fold] = self._lens(self._training_rows(fold))
            yield
        architecture = self._architecture(max(lens.width for lens in lenses.values()))
        width, dtype = architecture.sizes[0], rule.dtype if rule else float
        jobs: dict[Fold, Job] = {}
        for fold, lens in lenses.items():
            training = yield from lens.rows(problem, self._training_rows(fold), width, dtype)
            # These rows draw the second curve of the error plot. They neither stop the training nor choose its weights.
            watched = fold.held[subsample(len(fold.held), _MOST_WATCHED_ROWS)]
            jobs[fold] = Job(training, (yield from lens.rows(problem, watched, width, dtype)) if len(watched) else None)
        stack, histories = yield from self._train(
            architecture, [jobs[fold] for fold in self.folds], lenses[self.folds[0]]
        )
        members = []
        for index, fold in enumerate(self.folds):
            part = lenses[fold].part(self.recipe, stack.select([index]))
            blocks = []
            for start in range(0, max(len(fold.held), 1), _BLOCK_ROWS):
                blocks.append(part.predict(problem.raw[fold.held[start : start + _BLOCK_ROWS]]))
                yield
            members.append(Member(part, np.concatenate(blocks), histories[index]))
        self._live = None
        return members

    def _train(
        self, architecture: Architecture, jobs: list[Job], first: _Preprocessing
    ) -> Generator[None, None, tuple[Stack, list[History | None]]]:
        rule, seed = self.recipe.rule, self.problem.settings.seed
        if rule is None:
            layers = []
            for job in jobs:
                layers.append(fit_linear(job.training.inputs, job.training.targets, self.problem.classifies).ravel())
                yield
            return Stack(architecture, np.array(layers), np.ones(len(jobs))), [None] * len(jobs)
        jobs = [
            replace(job, stream=stream, start=rule.start(architecture, np.random.default_rng((seed, *stream, 1))))
            for job, stream in zip(jobs, self._streams, strict=True)
        ]
        fit = Fit(architecture, Settings(algorithm="auto", seed=seed, max_epochs=rule.epochs), jobs, rule)
        self._live = first, fit
        yield from fit.advance()
        return fit.stack(), [fit.history(index) for index in range(len(jobs))]

    def _training_rows(self, fold: Fold) -> np.ndarray:
        rule = self.recipe.rule
        most = MOST_LINEAR_ROWS if rule is None else _MOST_EVIDENCE_ROWS if isinstance(rule, Evidence) else None
        return fold.training[subsample(len(fold.training), most)] if most else fold.training

    def _lens(self, rows: np.ndarray) -> _Preprocessing:
        problem, recipe, answers = self.problem, self.recipe, self.problem.answers[rows]
        if problem.classifies:
            transform = class_transform(answers.shape[1])
        else:
            transform = fit_transform(answers, recipe.outputs, "zscore", recipe.power)
        return _Preprocessing(*fit_features(recipe.view, problem, rows, transform.apply(answers)), transform)

    def _architecture(self, width: int) -> Architecture:
        recipe, last = self.recipe, "softmax" if self.problem.classifies else "linear"
        sizes = (width, *recipe.hidden, len(recipe.outputs))
        return Architecture(sizes, (*[recipe.activation] * len(recipe.hidden), last))
