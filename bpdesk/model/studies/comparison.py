"""Algorithms, or ways to start, side by side over several seeds."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.core.settings import Settings, about
from bpdesk.core.settings.algorithm import MANUAL
from bpdesk.data.roles import Roles
from bpdesk.data.table import Table
from bpdesk.engine.history import History
from bpdesk.model.predictor.scales import name_on_scale
from bpdesk.model.problem import Problem
from bpdesk.model.studies.ranking import Ranking, overlap_of
from bpdesk.model.studies.starts import limited_to, start_settings, train_start
from bpdesk.model.studies.study import START_NAMES
from bpdesk.model.training.lifecycle import Computation
from bpdesk.model.validation.folds import Fold, Partition, make_partition
from bpdesk.model.validation.trials import FoldResult, FoldTrial, fold_problem, manual_problem, scored

MOST_SEEDS = 100


@dataclass(frozen=True, eq=False)
class Contender:
    """One method's results by seed. `held_out` and `training` are seeds x targets, as RMSE or the share wrong.

    `work` is in forward passes over the training rows. `settings` train this contender on the whole table.
    """

    key: str
    label: Message
    settings: Settings
    held_out: np.ndarray
    training: np.ndarray
    epochs: np.ndarray
    seconds: np.ndarray
    work: np.ndarray
    histories: tuple[History, ...]


@dataclass(frozen=True, eq=False)
class ComparisonResult:
    """Each seed has its own starting weights and its own held-out rows, the same for every contender."""

    targets: tuple[str, ...]
    contenders: tuple[Contender, ...]
    summary: Message
    notes: tuple[Message, ...]


class _SeedTrial:
    """A work item: some contenders under one seed. One that the engine refuses gives the reason instead of a result."""

    def __init__(self, problem: Problem, partition: Partition, fold: Fold, contenders: dict[str, Settings]) -> None:
        self._base = FoldTrial(problem, partition, fold)
        self._contenders = contenders
        self._results: dict[str, FoldResult | Message] = {}

    @property
    def cost(self) -> float:
        trials = (replace(self._base, problem=self._with(settings)) for settings in self._contenders.values())
        return sum(trial.cost for trial in trials)

    @property
    def progress(self) -> float:
        return len(self._results) / len(self._contenders)

    def perform(self) -> Generator[None, None, dict[str, FoldResult | Message]]:
        fold = self._base.fold
        searched: list[float] = []
        for key, settings in self._contenders.items():
            problem = fold_problem(self._with(settings), self._base.partition.dependence, fold.training)
            if key == "bp" and searched:
                problem = limited_to(problem, float(np.mean(searched)))
            try:
                network = yield from train_start(key, problem, searched)
                self._results[key] = scored(problem, network, fold.held)
            except BpdeskError as refusal:
                self._results[key] = refusal.message
        return self._results

    def _with(self, settings: Settings) -> Problem:
        problem = self._base.problem
        return replace(problem, settings=settings.changed(seed=problem.settings.seed))


class Comparison(Computation[ComparisonResult | None]):
    """Make one with `compare_algorithms` or `compare_starts`. Each of `groups` is one trial under each seed."""

    def __init__(
        self, problem: Problem, seeds: int, groups: list[dict[str, Settings]], labels: Mapping[str, Message]
    ) -> None:
        if not 2 <= seeds <= MOST_SEEDS:
            raise BpdeskError("comparison_seeds", "A comparison takes from 2 to {most} seeds.", most=MOST_SEEDS)
        super().__init__(problem)
        self._labels = labels
        partition = make_partition(problem)
        self._overlap = overlap_of(partition.folds)
        self._trials_by_seed = []
        for turn in range(seeds):
            settings = problem.settings.changed(seed=(problem.settings.seed + turn) % 2**32)
            seeded = replace(problem.bare(), settings=settings)
            fold = partition.folds[turn % len(partition.folds)]
            self._trials_by_seed.append([_SeedTrial(seeded, partition, fold, group) for group in groups])

    def _work(self) -> Iterator[None]:
        yield from self._pool.perform({trial: trial for trials in self._trials_by_seed for trial in trials})

    def result(self) -> ComparisonResult | None:
        """For the seeds that every contender has finished. None until there is one."""
        results = self._pool.results
        done = [
            {key: entry for trial in trials for key, entry in results[trial].items()}
            for trials in self._trials_by_seed
            if all(trial in results for trial in trials)
        ]
        if not done:
            return None
        contenders, notes = [], []
        for key, label in self._labels.items():
            if key not in done[0]:
                continue
            entries = [turn[key] for turn in done]
            if refusal := next((entry for entry in entries if isinstance(entry, Message)), None):
                notes.append(Message("left_out", "{name} was left out: {reason}", name=label, reason=refusal))
            else:
                contenders.append(_contender(key, label, entries))
        if not contenders:
            raise BpdeskError("no_contender", "Nothing could be compared. {reason}", reason=notes[0])
        targets = tuple(name_on_scale(target.name, target.logarithmic) for target in self.problem.targets)
        return ComparisonResult(targets, tuple(contenders), _summary(targets, contenders, self._overlap), tuple(notes))


def compare_algorithms(
    table: Table, roles: Roles, settings: Settings, algorithms: Sequence[str] | None = None, seeds: int = 5
) -> Comparison:
    """The same network and limits under each algorithm. Rates and patience are each one's own defaults."""
    problem = manual_problem(table, roles, settings)
    own = problem.settings
    defaults = own.changed(learning_rate=None, momentum=None, patience=None, rate_basis="mean")
    others = [defaults.changed(algorithm=name) for name in algorithms or MANUAL["algorithm"]]
    if any(other.algorithm == "auto" for other in others):
        raise BpdeskError("auto_compared", "Auto is not a single algorithm. Compare it in the list of runs.")
    by_name = {str(other.algorithm): own if other.algorithm == own.algorithm else other for other in others}
    return Comparison(problem, seeds, [{name: each} for name, each in by_name.items()], about("algorithm").choices)


def compare_starts(table: Table, roles: Roles, settings: Settings, seeds: int = 10) -> Comparison:
    """BP, GA-BP, PSO-BP and plain restarts. The restarts do as much work as the searches; BP may, but can stop."""
    problem = manual_problem(table, roles, settings)
    group = {key: start_settings(key, problem.settings) for key in ("ga", "pso", "bp", "restarts")}
    return Comparison(problem, seeds, [group], START_NAMES)


def _contender(key: str, label: Message, results: list[FoldResult]) -> Contender:
    return Contender(
        key=key,
        label=label,
        settings=results[0].settings,
        held_out=np.array([result.held_error for result in results]),
        training=np.array([result.training_error for result in results]),
        epochs=np.array([result.epochs for result in results]),
        seconds=np.array([result.seconds for result in results]),
        work=np.array([result.work for result in results]),
        histories=tuple(result.history for result in results),
    )


def _summary(targets: tuple[str, ...], contenders: list[Contender], overlap: float) -> Message:
    """The lowest mean error, as in the table, and those that differ from it, seed by seed, by no more than chance."""
    errors = np.array([contender.held_out for contender in contenders])
    rankings = [Ranking(errors[:, :, target], overlap) for target in range(len(targets))]
    leaders = [contenders[ranking.leader].label for ranking in rankings]
    facts = {"name": leaders[0], "seeds": errors.shape[1]}
    if len(set(leaders)) > 1:
        return Message(
            "split_lead",
            "No method has the lowest mean error for every target. For {targets} the lowest are those of {names}.",
            targets=targets,
            names=leaders,
        )
    level = [each.label for place, each in enumerate(contenders) if any(place in own.level for own in rankings)]
    if not level:
        return Message(
            "clear_lead",
            "Over {seeds} seeds, {name} has a significantly lower held-out error than the others.",
            **facts,
        )
    return Message(
        "shared_lead",
        "Over {seeds} seeds, {name} has the lowest held-out error, but these are not significantly worse: {others}.",
        others=level,
        **facts,
    )
