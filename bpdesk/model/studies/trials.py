"""The contenders of a comparison under one seed."""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.core.settings import Settings
from bpdesk.engine.history import History
from bpdesk.engine.search import MOST_SEARCH_ROWS
from bpdesk.model.problem import Problem
from bpdesk.model.validation.folds import Fold, Folding
from bpdesk.model.validation.judging import error_of
from bpdesk.model.validation.trials import FoldTrial, Tried, epoch_passes

_MOST_RESTARTS = 100


@dataclass(frozen=True, eq=False)
class Entry:
    """One contender under one seed."""

    settings: Settings
    tried: Tried
    held_error: np.ndarray
    seconds: float
    work: float


Entries = dict[str, Entry | Message]


class SeedTrial:
    """A work item: some contenders under one seed. One that the engine refuses gives the reason instead of an entry."""

    def __init__(self, problem: Problem, folding: Folding, fold: Fold, contenders: dict[str, Settings]) -> None:
        self.problem, self.folding, self.fold, self.contenders = problem, folding, fold, contenders
        self._entries: Entries = {}
        self._running: FoldTrial | None = None

    @property
    def cost(self) -> float:
        return sum(self._trial(settings).cost for settings in self.contenders.values())

    @property
    def progress(self) -> float:
        return (len(self._entries) + (self._running.progress if self._running else 0)) / len(self.contenders)

    def perform(self) -> Generator[None, None, Entries]:
        for key, settings in self.contenders.items():
            try:
                self._entries[key] = yield from self._compete(key, settings)
            except BpdeskError as refusal:
                self._entries[key] = refusal.message
        return self._entries

    def _compete(self, key: str, settings: Settings) -> Generator[None, None, Entry]:
        return self._train(settings)

    def _trial(self, settings: Settings, start: int = 0) -> FoldTrial:
        seeded = settings.changed(seed=self.problem.settings.seed)
        return FoldTrial(replace(self.problem, settings=seeded), self.folding, self.fold, start)

    def _train(self, settings: Settings, start: int = 0) -> Generator[None, None, Entry]:
        trial = self._running = self._trial(settings, start)
        tried = yield from trial.perform()
        self._running = None
        work = tried.outcome.epochs * epoch_passes(trial.problem) * settings.restarts
        work += (
            settings.population * len(tried.history.fitness_best) * min(1, MOST_SEARCH_ROWS / len(self.fold.training))
        )
        error = error_of(self.problem, self.fold.held, tried.held_outputs)
        return Entry(settings, tried, error, tried.outcome.seconds, work)


class StartsTrial(SeedTrial):
    """The searches go first. Plain BP and the restarts may then do as much work as they did on average."""

    def _compete(self, key: str, settings: Settings) -> Generator[None, None, Entry]:
        searched = [entry.work for name in ("ga", "pso") if isinstance(entry := self._entries.get(name), Entry)]
        if key in ("ga", "pso") or not searched:
            return (yield from self._train(settings))
        left, passes = float(np.mean(searched)), epoch_passes(self.problem)
        if key == "bp":
            return (yield from self._train(settings.changed(max_epochs=max(1, round(left / passes)))))
        entries: list[Entry] = []
        for start in count():
            epochs = min(settings.max_epochs, max(1, round(left / passes)))
            entries.append((yield from self._train(settings.changed(max_epochs=epochs), start)))
            left -= max(entries[-1].work, passes)
            if left < passes or len(entries) == _MOST_RESTARTS:
                break
        best = min(entries, key=lambda entry: _final_error(entry.tried.history))
        seconds, work = np.sum([(entry.seconds, entry.work) for entry in entries], axis=0).tolist()
        return replace(best, settings=settings.changed(restarts=len(entries)), seconds=seconds, work=work)


def _final_error(history: History) -> float:
    """Of the kept weights: on the validation rows, if there are any."""
    curve = history.validation if len(history.validation) else history.training
    return float(np.interp(history.best_epoch, history.epochs, curve)) if len(curve) else np.inf
