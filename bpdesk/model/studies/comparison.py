"""Algorithms, or ways to start, side by side over several seeds."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message, phrase
from bpdesk.core.settings import Settings, about
from bpdesk.core.settings.algorithm import MANUAL
from bpdesk.data.roles import Roles
from bpdesk.data.table import Table
from bpdesk.engine.history import History
from bpdesk.model.predictor.scales import name_on_scale
from bpdesk.model.problem import Problem
from bpdesk.model.training.lifecycle import Computation
from bpdesk.model.validation.folds import Fold, Partition, make_partition
from bpdesk.model.validation.significance import beyond_chance
from bpdesk.model.validation.trials import FoldResult, FoldTrial, epoch_passes, manual_problem

MOST_SEEDS = 100
_MOST_RESTARTS = 100
_SEARCHES = ("ga", "pso")
START_NAMES = {"bp": phrase("BP"), "ga": phrase("GA-BP"), "pso": phrase("PSO-BP"), "restarts": phrase("Restarts")}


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
        self._running = self._base

    @property
    def cost(self) -> float:
        return sum(self._trial(settings).cost for settings in self._contenders.values())

    @property
    def progress(self) -> float:
        return (len(self._results) + self._running.progress) / len(self._contenders)

    def perform(self) -> Generator[None, None, dict[str, FoldResult | Message]]:
        for key, settings in self._contenders.items():
            try:
                self._results[key] = yield from self._train_contender(key, settings)
            except BpdeskError as refusal:
                self._results[key] = refusal.message
            self._running = self._base  # Whose progress is 0.
        return self._results

    def _train_contender(self, key: str, settings: Settings) -> Generator[None, None, FoldResult]:
        """After the searches for a start, plain BP and the restarts may do as much work as those did on average."""
        searches = [self._results.get(name) for name in _SEARCHES]
        spent = [search.work for search in searches if isinstance(search, FoldResult)]
        if key in _SEARCHES or not spent:
            return (yield from self._train(settings))
        budget = float(np.mean(spent))
        passes = epoch_passes(self._base.problem)
        if key == "bp":
            return (yield from self._train(settings.changed(max_epochs=max(1, round(budget / passes)))))
        restarts: list[FoldResult] = []
        for start in range(_MOST_RESTARTS):
            epochs = min(settings.max_epochs, max(1, round(budget / passes)))
            restarts.append((yield from self._train(settings.changed(max_epochs=epochs), start)))
            budget -= max(restarts[-1].work, passes)
            if budget < passes:
                break
        best = min(restarts, key=lambda restart: _final_error(restart.history))
        seconds, work = np.sum([(restart.seconds, restart.work) for restart in restarts], axis=0).tolist()
        return replace(best, settings=settings.changed(restarts=len(restarts)), seconds=seconds, work=work)

    def _train(self, settings: Settings, start: int = 0) -> Generator[None, None, FoldResult]:
        self._running = self._trial(settings, start)
        return self._running.perform()

    def _trial(self, settings: Settings, start: int = 0) -> FoldTrial:
        problem = self._base.problem
        seeded = replace(problem, settings=settings.changed(seed=problem.settings.seed))
        return replace(self._base, problem=seeded, start=start)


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
        return ComparisonResult(targets, tuple(contenders), _summary(self.problem, contenders), tuple(notes))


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
    """BP, GA-BP, PSO-BP and plain restarts, on equal work."""
    problem = manual_problem(table, roles, settings)
    own = problem.settings.changed(restarts=1, restart_use="best")
    plain = own.changed(init="nguyen-widrow") if own.init in _SEARCHES else own
    group = {"ga": own.changed(init="ga"), "pso": own.changed(init="pso"), "bp": plain, "restarts": plain}
    return Comparison(problem, seeds, [group], START_NAMES)


def _final_error(history: History) -> float:
    """The error of the kept weights: on the validation rows, if there are any."""
    curve = history.validation if len(history.validation) else history.training
    return float(np.interp(history.best_epoch, history.epochs, curve)) if len(curve) else np.inf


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


def _summary(problem: Problem, contenders: list[Contender]) -> Message:
    """The leader, and those whose errors differ from its own, seed by seed, by no more than chance."""
    spans = [1.0 if problem.classifies else target.high - target.low for target in problem.targets]
    errors = {contender: np.nansum(contender.held_out / spans, axis=1) for contender in contenders}
    leader = min(contenders, key=lambda contender: errors[contender].mean())
    others = [contender for contender in contenders if contender is not leader]
    level = [other.label for other in others if not beyond_chance(errors[other] - errors[leader])]
    facts = {"name": leader.label, "seeds": len(errors[leader])}
    if not level:
        return Message(
            "clear_lead", "Over {seeds} seeds, {name} has the lowest held-out error, by more than chance.", **facts
        )
    return Message(
        "shared_lead",
        "Over {seeds} seeds, {name} has the lowest held-out error, but these are within chance of it: {others}.",
        others=level,
        **facts,
    )
