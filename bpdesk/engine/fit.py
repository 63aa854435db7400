"""Training as an object that advances."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextvars import ContextVar
from functools import cache
from typing import Self, cast

import numpy as np

from bpdesk.core.settings import Settings
from bpdesk.engine.calls import Work, finish
from bpdesk.engine.defaults import resolved
from bpdesk.engine.early_stopping import Checkpoint, EarlyStopping
from bpdesk.engine.group import Group
from bpdesk.engine.history import History
from bpdesk.engine.limits import check_request
from bpdesk.engine.network import Architecture, Stack
from bpdesk.engine.rows import Job, StackedRows
from bpdesk.engine.threads import computing
from bpdesk.engine.trainers import TRAINERS
from bpdesk.engine.trainers.base import Rule

_USUAL_SLICE = 0.02
# How long a fit works between yields. The window shortens it for slow motion.
slice_seconds = ContextVar("slice_seconds", default=_USUAL_SLICE)


class Fit:
    """Trains one network for each job. The results never depend on where it was paused or stopped.

    Use it from one thread at a time. What it returns are copies, which any thread may keep.
    `rule` stands in for the algorithm that the settings name.
    """

    def __init__(
        self, architecture: Architecture, settings: Settings, jobs: Sequence[Job], rule: Rule | None = None
    ) -> None:
        check_request(architecture, settings, jobs)
        self.architecture = architecture
        self.settings = resolved(settings)
        self.jobs = tuple(jobs)
        rule = rule or cast(Rule, TRAINERS[settings.algorithm])
        table = cache(lambda rows: StackedRows(rows, rule.dtype))
        together = rule.stack_size(architecture, self.settings, max(len(job.training) for job in jobs))
        self._groups: list[Group] = []
        watches: dict[int, EarlyStopping] = {}
        for members in _grouped(jobs, together):
            self._groups.append(Group(architecture, self.settings, [jobs[index] for index in members], rule, table))
            watches.update(zip(members, self._groups[-1].watches, strict=True))
        self._watches = [watches[index] for index in range(len(jobs))]
        self._turns = deque(self._groups)
        self._work: Work | None = None
        self._cancelled = False
        self._sse: dict[int, tuple[Checkpoint, float]] = {}

    def advance(self) -> Iterator[None]:
        """Train, yielding about every 20 ms, until every network has stopped. To pause, do not ask for more."""
        while self._turns and not self._cancelled:
            with computing():
                self._work_for(slice_seconds.get())
            yield

    def run(self) -> Self:
        finish(self.advance())
        return self

    def cancel(self) -> None:
        """Stop the networks that are still running."""
        self._cancelled = bool(self._turns)

    def extend(self) -> None:
        """Let a stopped fit go on: after `cancel` to the same limit, otherwise for up to `max_epochs` more."""
        if not self._turns:
            for group in self._groups:
                group.extend()
            self._turns.extend(self._groups)
        self._cancelled = False

    def stack(self) -> Stack:
        """The weights to keep: the best by validation, the best before divergence, or else the last."""
        return self._as_stack([watch.kept for watch in self._watches])

    def live_stack(self) -> Stack:
        """The weights after the last finished epoch."""
        return self._as_stack([watch.last for watch in self._watches])

    def history(self, network: int = 0) -> History:
        return self._watches[network].history()

    @property
    def epochs(self) -> np.ndarray:
        return np.array([watch.last.epoch for watch in self._watches])

    @property
    def epoch_limit(self) -> int:
        """The last epoch allowed. It grows with `extend`."""
        return max(watch.limit for watch in self._watches)

    @property
    def best_epochs(self) -> np.ndarray:
        """The epochs of the kept weights."""
        return np.array([watch.kept.epoch for watch in self._watches])

    @property
    def stop_reasons(self) -> list[str | None]:
        """Each is goal, max_epochs, validation, converged, diverged, cancelled, or None while running."""
        return [watch.reason or ("cancelled" if self._cancelled else None) for watch in self._watches]

    @property
    def validation_errors(self) -> np.ndarray:
        """Of the kept weights, in the history's measure. A network with no validation rows gives its training error."""
        return np.array([watch.error for watch in self._watches])

    @property
    def sse(self) -> np.ndarray:
        """The kept weights' plain sum of squared errors on the training rows. It costs a pass over them."""
        for index, (watch, job) in enumerate(zip(self._watches, self.jobs, strict=True)):
            if index not in self._sse or self._sse[index][0] is not watch.kept:
                residuals = self._as_stack([watch.kept]).predict_mean(job.training.inputs) - job.training.targets
                with computing():
                    self._sse[index] = watch.kept, float(np.nansum(residuals * residuals))
        return np.array([self._sse[index][1] for index in range(len(self.jobs))])

    @property
    def progress(self) -> float:
        """The share of the allowed epochs that is behind, from 0 to 1."""
        shares = [
            1.0 if watch.reason else (watch.last.epoch - watch.first_epoch) / self.settings.max_epochs
            for watch in self._watches
        ]
        return sum(shares) / len(shares)

    def _work_for(self, seconds: float) -> None:
        deadline = time.perf_counter() + seconds
        while self._turns:
            self._work = self._work or self._turns[0].work(min(seconds / _USUAL_SLICE, 1.0))
            for _ in self._work:
                if time.perf_counter() > deadline:
                    return
            self._next_turn()
            if time.perf_counter() > deadline:
                return

    def _next_turn(self) -> None:
        self._work = None
        group = self._turns.popleft()
        if group.running:
            self._turns.append(group)

    def _as_stack(self, checkpoints: list[Checkpoint]) -> Stack:
        weights = np.array([checkpoint.weights for checkpoint in checkpoints], float)
        return Stack(self.architecture, weights, np.array([checkpoint.steepness for checkpoint in checkpoints]))


def _grouped(jobs: Sequence[Job], most: int) -> Iterator[list[int]]:
    """The jobs' indices in even groups of at most `most`, those with validation rows apart from those without."""
    for validated in (True, False):
        alike = [index for index, job in enumerate(jobs) if job.validated == validated]
        if alike:
            yield from (part.tolist() for part in np.array_split(alike, -(-len(alike) // most)))
