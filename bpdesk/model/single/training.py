"""One network: train Auto's ensemble, cross-validate plain networks beside it, and train the best on all the rows."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.engine.history import History
from bpdesk.model.auto.training import AutoTraining
from bpdesk.model.predictor.model import Model
from bpdesk.model.prior_findings import Undeclared
from bpdesk.model.priors import undeclared
from bpdesk.model.problem import Problem
from bpdesk.model.run import Run
from bpdesk.model.single.choice import DesignChoice
from bpdesk.model.single.cost import with_cost
from bpdesk.model.single.designs import Design, designs_for
from bpdesk.model.single.examples import examples_around
from bpdesk.model.single.trials import DesignTrial, TaughtFold, TrainedStudent, held_outputs
from bpdesk.model.training.snapshot import Snapshot
from bpdesk.model.uncertainty.calibration import fit_temperature, tempered
from bpdesk.model.validation.folds import Fold, Partition
from bpdesk.model.validation.run_builder import checked_run
from bpdesk.model.validation.scoring import HeldOut

# Where the progress bar stands after the ensemble, and after the trials of the designs.
_ENSEMBLE_DONE, _TRIALS_DONE = 0.4, 0.8
_EXAMPLES_PER_ROW = 24
_FEWEST_EXAMPLES, _MOST_EXAMPLES = 2048, 32_768
_MOST_EXAMPLE_CELLS = 2_000_000
_FINAL_EXAMPLES = 2  # Times those of a fold.
_STREAM = 1 << 22


class SingleTraining(AutoTraining):
    """Each fold's networks are taught by that fold's ensemble, so neither was trained on the rows that score them.

    Until the network is ready, the model is the ensemble so far.
    """

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self._designs = designs_for(problem)
        self._stage: tuple[float, float] | None = None  # Its span of the progress bar, once the ensemble is done.
        self._taught: dict[Fold, TaughtFold] = {}
        self._free: dict[Fold, TaughtFold] = {}  # By the ensembles that were trained without the declared directions.
        self._trials: list[DesignTrial] = []
        self._choice: DesignChoice | None = None
        self._chosen: dict[Fold, Design] = {}
        self._watched: tuple[Model, History] | None = None

    def _work(self) -> Iterator[None]:
        yield from super()._work()
        self._stage = _ENSEMBLE_DONE, _ENSEMBLE_DONE
        # Like the ensemble's weights, the design goes by more rows of known groups, where that is a fair question.
        choosing = self._partitions[-1]
        for partition in self._partitions if self.judged else [choosing]:
            yield from self._teach(self._taught, partition, self._teachers(partition))
        trials = self._trials_of(dict.fromkeys(self._designs, choosing.folds), self._taught, self._bare)
        yield from self._perform(trials, _TRIALS_DONE)
        self._choice = choice = yield from self._choose(choosing)
        trials = [(yield from self._final_trial(choice.best))]
        if self.judged:
            trials += yield from self._verdict_trials(choice)
        yield from self._perform(trials, 1.0)

    @property
    def has_ensemble(self) -> bool:
        """From then until the work is finished, the model is the one that Auto alone would give."""
        return self._stage is not None

    def _teachers(self, partition: Partition) -> Sequence[Model]:
        assert self._ensemble
        return self._ensemble.fold_models(self._partitions.index(partition))

    def _teach(self, into: dict[Fold, TaughtFold], partition: Partition, teachers: Sequence[Model]) -> Iterator[None]:
        for number, (fold, teacher) in enumerate(zip(partition.folds, teachers, strict=True)):
            into[fold] = yield from self._taught_by(teacher, fold, (1 + self._partitions.index(partition), number))

    def _taught_by(
        self, teacher: Model, fold: Fold, place: tuple[int, int], factor: int = 1
    ) -> Generator[None, None, TaughtFold]:
        problem = self.problem
        count = min(factor * _EXAMPLES_PER_ROW * len(fold.training), _MOST_EXAMPLES)
        count = max(min(count, _MOST_EXAMPLE_CELLS // len(problem.inputs)), _FEWEST_EXAMPLES)
        random = np.random.default_rng((problem.settings.seed, _STREAM, *place))
        rows = random.permutation(fold.training)[:count]
        examples = yield from examples_around(teacher, problem.raw[rows], count, random)
        return TaughtFold(fold, examples, (_STREAM, *place))

    def _final_trial(self, design: Design) -> Generator[None, None, DesignTrial]:
        taught = yield from self._taught_by(self._ensemble_model(), self._everything, (0, 0), _FINAL_EXAMPLES)
        self._taught[self._everything] = taught
        return DesignTrial(self._bare, design.final(), [taught])

    def _verdict_trials(self, choice: DesignChoice) -> Generator[None, None, list[DesignTrial]]:
        """Each fold is scored with the design that other rows preferred, so its error is not one that was minimised."""
        for partition in self._partitions:
            for fold in partition.folds:
                self._chosen[fold] = choice.best_on(fold.training)
        cautious = self._partitions[0]
        wanted: dict[Design, list[Fold]] = {}
        for fold in cautious.folds:
            wanted.setdefault(self._chosen[fold], []).append(fold)
        trials = self._trials_of(wanted, self._taught, self._bare) if len(self._partitions) > 1 else []
        if without := super()._without_directions():
            yield from self._teach(self._free, cautious, without.models)
            trials += self._trials_of(wanted, self._free, undeclared(self._bare))
        return trials

    @staticmethod
    def _trials_of(
        wanted: Mapping[Design, Sequence[Fold]], taught: Mapping[Fold, TaughtFold], problem: Problem
    ) -> list[DesignTrial]:
        whole = (DesignTrial(problem, design, [taught[fold] for fold in folds]) for design, folds in wanted.items())
        return [trial for each in whole for trial in each.divided()]

    def _perform(self, trials: list[DesignTrial], progress_after: float) -> Iterator[None]:
        self._trials += trials
        self._stage = self.progress, progress_after
        yield from self._pool.perform({trial: trial for trial in trials})
        self._stage = progress_after, progress_after

    def _student(self, taught: TaughtFold, design: Design | None = None) -> TrainedStudent:
        """With no `design`, the fold has only one."""
        trial = next(each for each in self._trials if taught in each.folds and design in (None, each.design))
        return self._pool.results[trial][trial.folds.index(taught)]

    def _choose(self, partition: Partition) -> Generator[None, None, DesignChoice]:
        outputs = {
            design: np.vstack([self._student(self._taught[fold], design).held_outputs for fold in partition.folds])
            for design in self._designs
        }
        taught = []
        for fold, teacher in zip(partition.folds, self._teachers(partition), strict=True):
            taught.append((yield from held_outputs(teacher, self.problem, fold)))
        return DesignChoice(self.problem, partition.held, outputs, np.vstack(taught))

    def _cross_validated(
        self, partition: Partition, taught: Mapping[Fold, TaughtFold]
    ) -> tuple[list[Model], np.ndarray]:
        """Each fold's model, and their outputs by table row. Probabilities are calibrated on the other folds."""
        students = [self._student(taught[fold], self._chosen[fold]) for fold in partition.folds]
        plain = np.full(self.problem.answers.shape, np.nan)
        plain[partition.held] = np.vstack([student.held_outputs for student in students])
        outputs = plain.copy()
        models = []
        for fold, student in zip(partition.folds, students, strict=True):
            rows = np.intersect1d(partition.held, fold.training)
            temperature = self._temperature(plain[rows], rows)
            outputs[fold.held] = tempered(student.held_outputs, temperature)
            models.append(replace(student.model, temperature=temperature))
        return models, outputs

    def _temperature(self, outputs: np.ndarray, rows: np.ndarray) -> float:
        return fit_temperature(outputs, self.problem.answers[rows]) if self.problem.classifies and len(rows) else 1.0

    @property
    def progress(self) -> float:
        if self._stage is None:
            return _ENSEMBLE_DONE * super().progress
        start, end = self._stage
        return start + (end - start) * self._pool.progress

    def snapshot(self) -> Snapshot | None:
        if isinstance(self._pool.current, DesignTrial):
            self._watched = self._pool.current.live() or self._watched
        if self.finished or self._watched is None:
            return super().snapshot()
        model, history = self._watched
        design = model.parts[0].description
        if self._choice:
            status = Message("single_final", "Auto is training the chosen network: {design}", design=design)
        else:
            status = Message("single_trial", "Auto is trying a single network: {design}", design=design)
        return Snapshot.of(self.problem, model, history, self.progress, status)

    def model(self) -> Model:
        if not self.finished or self._choice is None:
            return self._ensemble_model()
        # The most cautious folds that the chosen design has been through in full.
        partition = self._partitions[0 if self.judged else -1]
        designs = [self._chosen.get(fold, self._choice.best) for fold in partition.folds]
        held = [self._student(self._taught[f], d).held_outputs for f, d in zip(partition.folds, designs, strict=True)]
        temperature = self._temperature(np.vstack(held), partition.held)
        return replace(self._student(self._taught[self._everything]).model, temperature=temperature)

    def _history(self) -> History:
        return self._student(self._taught[self._everything]).history if self.finished else super()._history()

    def _explanation(self) -> Message:
        if not self.finished:
            return Message(
                "cancelled.single",
                "Stopped by you before the single network was ready. The model is the ensemble so far; Auto can also "
                "continue.",
            )
        return Message(
            "auto.single",
            "Auto cross-validated {count} single-network designs, and trained the best on all the training rows.",
            count=len(self._designs),
        )

    def _choices(self) -> tuple[Message, ...]:
        return self._choice.summary() if self.finished and self._choice else super()._choices()

    def _without_directions(self) -> Undeclared | None:
        if not (self.finished and self._free):
            return super()._without_directions()
        return Undeclared(self._partitions[0], *self._cross_validated(self._partitions[0], self._free))

    def _checked(self, run: Run, held_outs: list[HeldOut], models: Sequence[Model]) -> Run:
        if not self.finished:
            return super()._checked(run, held_outs, models)
        found = [self._cross_validated(partition, self._taught) for partition in self._partitions]
        own = [replace(held_out, network=outputs) for held_out, (_, outputs) in zip(held_outs, found, strict=True)]
        return with_cost(
            self.problem, checked_run(self.problem, run, found[0][0], own), self._ensemble_model(), held_outs
        )
