"""Algorithms, or ways to start, side by side over several seeds."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message, phrase
from bpdesk.core.settings import Settings, about
from bpdesk.core.settings.algorithm import MANUAL
from bpdesk.data.roles import Roles
from bpdesk.data.table import Table
from bpdesk.engine.history import History
from bpdesk.model.problem import Problem
from bpdesk.model.studies.problem import manual_problem
from bpdesk.model.studies.trials import Entry, SeedTrial, StartsTrial
from bpdesk.model.training.lifecycle import Computation
from bpdesk.model.validation.folds import make_folds
from bpdesk.model.validation.significance import beyond_chance

MOST_SEEDS = 100
START_NAMES = {"bp": phrase("BP"), "ga": phrase("GA-BP"), "pso": phrase("PSO-BP"), "restarts": phrase("Restarts")}


@dataclass(frozen=True, eq=False)
class Contender:
    """A line for each seed: `held_out` and `training` are seeds x targets, as RMSE or the share wrong.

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


class Comparison(Computation[ComparisonResult | None]):
    """Make one with `compare_algorithms` or `compare_starts`. Each of `groups` is one trial under each seed."""

    def __init__(self, problem: Problem, seeds: int, groups: list[dict[str, Settings]], kind: type[SeedTrial]) -> None:
        if not 2 <= seeds <= MOST_SEEDS:
            raise BpdeskError("comparison_seeds", "A comparison takes from 2 to {most} seeds.", most=MOST_SEEDS)
        super().__init__(problem)
        self._labels = START_NAMES if kind is StartsTrial else about("algorithm").choices
        folding = make_folds(problem)
        self._trials_by_seed = []
        for turn in range(seeds):
            settings = problem.settings.changed(seed=(problem.settings.seed + turn) % 2**32)
            seeded = replace(problem.bare(), settings=settings)
            fold = folding.folds[turn % len(folding.folds)]
            self._trials_by_seed.append([kind(seeded, folding, fold, group) for group in groups])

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
        for key in (key for key in self._labels if key in done[0]):
            entries, label = [turn[key] for turn in done], self._labels[key]
            if refusal := next((entry for entry in entries if isinstance(entry, Message)), None):
                notes.append(Message("left_out", "{name} was left out: {reason}", name=label, reason=refusal))
            else:
                contenders.append(_contender(key, label, entries))
        if not contenders:
            raise BpdeskError("no_contender", "Nothing could be compared. {reason}", reason=notes[0])
        targets = tuple(target.name for target in self.problem.targets)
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
    return Comparison(problem, seeds, [{name: each} for name, each in by_name.items()], SeedTrial)


def compare_starts(table: Table, roles: Roles, settings: Settings, seeds: int = 10) -> Comparison:
    """BP, GA-BP, PSO-BP and plain restarts, on equal work."""
    problem = manual_problem(table, roles, settings)
    own = problem.settings.changed(restarts=1, restart_use="best")
    plain = own.changed(init="nguyen-widrow") if own.init in ("ga", "pso") else own
    group = {"ga": own.changed(init="ga"), "pso": own.changed(init="pso"), "bp": plain, "restarts": plain}
    return Comparison(problem, seeds, [group], StartsTrial)


def _contender(key: str, label: Message, entries: list[Entry]) -> Contender:
    return Contender(
        key=key,
        label=label,
        settings=entries[0].settings,
        held_out=np.array([entry.held_error for entry in entries]),
        training=np.array([entry.tried.training_error for entry in entries]),
        epochs=np.array([entry.tried.outcome.epochs for entry in entries]),
        seconds=np.array([entry.seconds for entry in entries]),
        work=np.array([entry.work for entry in entries]),
        histories=tuple(entry.tried.history for entry in entries),
    )


def _summary(problem: Problem, contenders: list[Contender]) -> Message:
    """The leader, and those whose errors differ from its own, seed by seed, by no more than chance."""
    spans = [1.0 if problem.classifies else target.high - target.low for target in problem.targets]
    errors = {contender: np.nansum(contender.held_out / spans, axis=1) for contender in contenders}
    leader = min(contenders, key=lambda contender: errors[contender].mean())
    level = [
        other.label for other in contenders if other is not leader and not beyond_chance(errors[other] - errors[leader])
    ]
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
