"""The training of some networks, which can be paused, stopped and continued."""

import math
import time
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from contextvars import ContextVar
from functools import cache
from typing import Self, cast

import numpy as np

from bpdesk.core.settings import Settings
from bpdesk.engine.calls import Work, finish
from bpdesk.engine.defaults import resolved
from bpdesk.engine.early_stopping import Checkpoint
from bpdesk.engine.group import Group, Learner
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
    """Trains one network for each job. A network depends neither on pauses nor on the other jobs.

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
        self._rule = rule or cast(Rule, TRAINERS[settings.algorithm])
        self._learners = [Learner(architecture, self.settings, job, self._rule) for job in jobs]
        self._stoppings = [learner.stopping for learner in self._learners]
        self._groups = list(self._grouped(self._learners))
        self._queue = deque(self._groups)
        self._work: Work | None = None
        self._cancelled = False
        self._sse: dict[int, tuple[Checkpoint, float]] = {}

    def advance(self) -> Iterator[None]:
        """Train, yielding about every 20 ms, until every network has stopped. Between yields it is paused."""
        while self._queue and not self._cancelled:
            with computing():
                self._work_for(slice_seconds.get())
            yield

    def run(self) -> Self:
        finish(self.advance())
        return self

    def cancel(self) -> None:
        """Stop the networks that are still running."""
        self._cancelled = bool(self._queue)

    def extend(self) -> None:
        """Let a stopped fit go on: after `cancel` to the same limit, otherwise for up to `max_epochs` more."""
        self._cancelled = False
        if self._queue:
            return
        # A trainer has run on past any stop but the epoch limit. Those networks need a new one, and new random numbers.
        overrun = [learner for learner in self._learners if learner.stopping.reason != "max_epochs"]
        for learner in overrun:
            learner.random = learner.random.spawn(1)[0]
        for group in self._groups:
            group.learners = {place: each for place, each in group.learners.items() if each not in overrun}
        for stopping in self._stoppings:
            stopping.extend()
        self._groups = [*(group for group in self._groups if group.learners), *self._grouped(overrun)]
        self._queue.extend(self._groups)

    def stack(self) -> Stack:
        """The weights to keep: the best by validation, the best before divergence, or else the last."""
        return self._as_stack([stopping.kept for stopping in self._stoppings])

    def live_stack(self) -> Stack:
        """The weights after the last finished epoch."""
        return self._as_stack([stopping.last for stopping in self._stoppings])

    def history(self, network: int = 0) -> History:
        return self._stoppings[network].history()

    @property
    def epochs(self) -> np.ndarray:
        return np.array([stopping.last.epoch for stopping in self._stoppings])

    @property
    def epoch_limit(self) -> int:
        """The last epoch allowed. It grows with `extend`."""
        return max(stopping.limit for stopping in self._stoppings)

    @property
    def best_epochs(self) -> np.ndarray:
        """The epochs of the kept weights."""
        return np.array([stopping.kept.epoch for stopping in self._stoppings])

    @property
    def stop_reasons(self) -> list[str | None]:
        """Each is goal, max_epochs, validation, converged, diverged, cancelled, or None while running."""
        return [stopping.reason or ("cancelled" if self._cancelled else None) for stopping in self._stoppings]

    @property
    def validation_errors(self) -> np.ndarray:
        """Of the kept weights, in the history's measure. A network with no validation rows gives its training error."""
        return np.array([stopping.error for stopping in self._stoppings])

    @property
    def sse(self) -> np.ndarray:
        """The kept weights' plain sum of squared errors on the training rows. It costs a pass over them."""
        for index, job in enumerate(self.jobs):
            kept = self._stoppings[index].kept
            if index not in self._sse or self._sse[index][0] is not kept:
                residuals = self._as_stack([kept]).predict_mean(job.training.inputs) - job.training.targets
                with computing():
                    self._sse[index] = kept, float(np.nansum(residuals * residuals))
        return np.array([self._sse[index][1] for index in range(len(self.jobs))])

    @property
    def progress(self) -> float:
        """The share of the allowed epochs that is behind, from 0 to 1."""
        return sum(stopping.progress for stopping in self._stoppings) / len(self._stoppings)

    def _grouped(self, learners: list[Learner]) -> Iterator[Group]:
        """Groups of even size, each of networks that train in one stack as they would alone."""
        rule = self._rule
        stack_rows = cache(lambda rows: StackedRows(rows, rule.dtype))
        alike = defaultdict(list)
        for learner in learners:
            alike[learner.job.validated, learner.bounds is None, rule.stack_key(len(learner.job.training))].append(
                learner
            )
        for members in alike.values():
            longest = max(len(learner.job.training) for learner in members)
            count = math.ceil(len(members) / rule.stack_size(self.architecture, self.settings, longest))
            for first in range(count):
                yield Group(self.architecture, self.settings, members[first::count], rule, stack_rows)

    def _work_for(self, seconds: float) -> None:
        """The groups take turns, a piece of work each."""
        deadline = time.perf_counter() + seconds
        while self._queue:
            self._work = self._work or self._queue[0].work(min(seconds / _USUAL_SLICE, 1.0))
            for _ in self._work:
                if time.perf_counter() > deadline:
                    return
            self._work = None
            group = self._queue.popleft()
            if group.running:
                self._queue.append(group)
            if time.perf_counter() > deadline:
                return

    def _as_stack(self, checkpoints: list[Checkpoint]) -> Stack:
        weights = np.array([checkpoint.weights for checkpoint in checkpoints], float)
        return Stack(self.architecture, weights, np.array([checkpoint.steepness for checkpoint in checkpoints]))
