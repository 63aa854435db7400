"""Training the networks of one design, a fold each."""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import dataclass, replace

import numpy as np

from bpdesk.data.encoding import Feature
from bpdesk.data.splits import subsample
from bpdesk.engine.fit import Fit
from bpdesk.engine.history import History
from bpdesk.engine.network import Architecture
from bpdesk.model.auto.features import FeatureSpec, fit_features
from bpdesk.model.predictor.model import Model
from bpdesk.model.priors import signs_of
from bpdesk.model.problem import Problem
from bpdesk.model.single.designs import Design
from bpdesk.model.single.examples import Examples
from bpdesk.model.single.student import Student, plain_encoding, student_fit
from bpdesk.model.validation.folds import Fold

_MOST_ROWS_FOR_SCALING = 10_000
_BLOCK_ROWS = 4096
# Networks share a work item until it holds about this many seconds of work. It sets the speed, never the result.
_ITEM_COST = 3.0


@dataclass(frozen=True, eq=False)
class TaughtFold:
    """A fold, and `examples` from a teacher that was trained on its training rows alone. `stream` seeds its network."""

    fold: Fold
    examples: Examples
    stream: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class TrainedStudent:
    model: Model
    history: History
    held_outputs: np.ndarray


def held_outputs(model: Model, problem: Problem, fold: Fold) -> Generator[None, None, np.ndarray]:
    blocks = []
    for start in range(0, max(len(fold.held), 1), _BLOCK_ROWS):
        blocks.append(model.predict_raw(problem.raw[fold.held[start : start + _BLOCK_ROWS]]))
        yield
    return np.concatenate(blocks)


class DesignTrial:
    """A work item: a network of one design for each fold."""

    def __init__(self, problem: Problem, design: Design, folds: list[TaughtFold]) -> None:
        self.problem = problem
        self.design = design
        self.folds = folds
        self._live: tuple[Student, Fit] | None = None
        self._trained: dict[TaughtFold, TrainedStudent] = {}

    def divided(self) -> list[DesignTrial]:
        """The same networks, in items small enough to share out among the workers."""
        count = min(len(self.folds), 1 + int(self.cost / _ITEM_COST))
        return [DesignTrial(self.problem, self.design, self.folds[i::count]) for i in range(count)]

    @property
    def cost(self) -> float:
        design = self.design
        values = design.most_examples * self.problem.answers.shape[1]
        return len(self.folds) * self.design.starts * design.rule.cost(design.weight_count(self.problem), values)

    @property
    def progress(self) -> float:
        running = self._live[1].progress * len(self._live[1].jobs) / self.design.starts if self._live else 0.0
        return (len(self._trained) + running) / len(self.folds)

    def live(self) -> tuple[Model, History] | None:
        """The first network in training, as it is now."""
        if self._live is None:
            return None
        student, fit = self._live
        return student.model(fit.live_stack().select([0]), self.design.describe()), fit.history()

    def perform(self) -> Generator[None, None, list[TrainedStudent]]:
        by_shape: dict[Architecture, dict[TaughtFold, Student]] = {}
        for taught in self.folds:
            student = self._student(taught)
            by_shape.setdefault(student.architecture, {})[taught] = student
            yield
        for students in by_shape.values():
            yield from self._train(students)
        return [self._trained[taught] for taught in self.folds]

    def _student(self, taught: TaughtFold) -> Student:
        problem, design = self.problem, self.design
        rows = subsample(taught.fold.training, _MOST_ROWS_FOR_SCALING)
        selected = self._most_telling(rows) if design.selected else None

        def wanted(feature: Feature) -> bool:
            return selected is None or (feature.source, feature.level) in selected

        encoding = plain_encoding(problem.raw[rows], problem.inputs, design.scaling, wanted)
        most = design.most_examples
        if design.taught:
            examples = taught.examples.first(most)
        else:
            own = subsample(taught.fold.training, most)
            examples = Examples(problem.raw[own], problem.answers[own])
        return Student.of(problem.model_of(()), encoding, examples, design.hidden, design.activation, signs_of(problem))

    def _most_telling(self, rows: np.ndarray) -> set[tuple[int, int | None]]:
        problem = self.problem
        transform = problem.target_transform(rows, range(problem.answers.shape[1]), "zscore")
        spec = FeatureSpec("straight", selected=self.design.selected)
        encoding, _ = fit_features(spec, problem, rows, transform.apply(problem.answers[rows]))
        return {(feature.source, feature.level) for feature in encoding.features}

    def _train(self, students: dict[TaughtFold, Student]) -> Generator[None, None, None]:
        """Networks of one shape are trained together."""
        starts = self.design.starts
        jobs = [
            replace(student.job, stream=(*taught.stream, start))
            for taught, student in students.items()
            for start in range(starts)
        ]
        first = next(iter(students.values()))
        fit = student_fit(first.architecture, self.design.rule, jobs, self.problem.settings.seed)
        self._live = first, fit
        yield from fit.advance()
        trained = {}
        for index, (taught, student) in enumerate(students.items()):
            own = range(index * starts, (index + 1) * starts)
            misfits = [student.misfit(fit.stack().select([each])) for each in own] if starts > 1 else [0.0]
            network = own[int(np.argmin(misfits))]
            model = student.model(fit.stack().select([network]), self.design.describe())
            outputs = yield from held_outputs(model, self.problem, taught.fold)
            trained[taught] = TrainedStudent(model, fit.history(network), outputs)
        self._trained |= trained
        self._live = None
