"""Networks that are trained in step by one trainer."""

from collections.abc import Callable, Sequence

import numpy as np

from bpdesk.core.settings import Settings
from bpdesk.engine.calls import Work
from bpdesk.engine.early_stopping import EarlyStopping
from bpdesk.engine.monotone import WeightBounds, weight_bounds
from bpdesk.engine.network import Architecture, Stack
from bpdesk.engine.objective import Objective, adapts_steepness
from bpdesk.engine.rows import Job, Rows, StackedRows
from bpdesk.engine.search import SEARCHES, Search
from bpdesk.engine.starts import draw_weights
from bpdesk.engine.steepness import EPOCHS_BETWEEN_CHECKS, SteepnessControl
from bpdesk.engine.trainers.base import Rule


class Learner:
    """What belongs to one network, whichever group trains it."""

    def __init__(self, architecture: Architecture, settings: Settings, job: Job, rule: Rule) -> None:
        self.job = job
        self.random = np.random.default_rng([settings.seed, *job.stream])
        start = draw_weights(architecture, settings, self.random) if job.start is None else job.start
        self.bounds = weight_bounds(architecture, job.signs)
        if self.bounds:
            start = self.bounds.reflected(start)
        self.stopping = EarlyStopping(architecture, settings, job, np.asarray(start, rule.dtype), rule.states)
        self.search: Search | None = None
        if job.start is None and settings.uses("population"):
            self.search = SEARCHES[settings.init](architecture, settings, job.training, self.random, self.bounds)


class Group:
    """Trains a stack in bursts of epochs, recording each epoch, and applies early stopping after each burst.

    On a small network, checking after each epoch would cost as much as the epoch. Epochs past a stop are thrown away.
    A burst's length has no effect on the weights. `learners` is keyed by the place in the stack.
    """

    def __init__(
        self,
        architecture: Architecture,
        settings: Settings,
        learners: Sequence[Learner],
        rule: Rule,
        stack_rows: Callable[[tuple[Rows, ...]], StackedRows],
    ) -> None:
        self.learners = dict(enumerate(learners))
        starts = [learner.stopping.last for learner in learners]
        weights: np.ndarray = np.array([start.weights for start in starts], rule.dtype)
        self._stack = Stack(architecture, weights, np.array([start.steepness for start in starts], rule.dtype))
        jobs = [learner.job for learner in learners]
        bounds = [learner.bounds for learner in learners if learner.bounds]
        self._bounds = WeightBounds.stacked(bounds, rule.dtype) if bounds else None
        self._training = Objective(self._stack, stack_rows(tuple(job.training for job in jobs)), settings, self._bounds)
        held_out = tuple(job.validation for job in jobs if job.validation and job.validated)
        self._validation = Objective(self._stack, stack_rows(held_out), settings) if held_out else None
        self._trainer = rule(self._training, settings, [learner.random for learner in learners])
        self._steepness = SteepnessControl(self._training, settings.steepness) if adapts_steepness(settings) else None
        self._started = False

    @property
    def running(self) -> dict[int, EarlyStopping]:
        """The networks that have not stopped, by their place in the stack."""
        return {place: each.stopping for place, each in self.learners.items() if each.stopping.reason is None}

    def work(self, share: float) -> Work:
        """The next piece of work: a generation of the searches, the start, or a `share` of the usual burst."""
        if any(learner.search for learner in self.learners.values()):
            yield from self._search()
        elif not self._started:
            yield from self._trainer.start()
            self._started = True
            # Epoch 0 is the start itself. Networks that are being continued have recorded theirs.
            if not any(stopping.continued for stopping in self.running.values()):
                yield from self._burst(lambda: iter(()), 1)
        else:
            length = max(1, round(self._trainer.burst * share))
            if self._steepness:
                yield from self._steepness.adjust()
                length = EPOCHS_BETWEEN_CHECKS
            left = max(stopping.limit - stopping.last.epoch for stopping in self.running.values())
            yield from self._burst(self._trainer.epoch, min(left, length))

    def _search(self) -> Work:
        """One generation for each network."""
        for place, learner in self.learners.items():
            if search := learner.search:
                yield from search.generation()
                self._stack.weights[place] = search.best
                learner.stopping.begin_at(search.best)
                learner.stopping.fitness = search.curve
                if search.finished:
                    learner.search = None

    def _burst(self, epoch: Callable[[], Work], length: int) -> Work:
        trainer, training, validation = self._trainer, self._training, self._validation
        score = (validation or training).loss
        sources = [self._stack.weights, training.gradient, training.loss, score, training.squares, *trainer.state]
        if self._steepness:
            sources.append(self._stack.steepness)
        # The three errors are often one array, which is then copied only once an epoch.
        records = {id(source): (np.empty((length, *source.shape), source.dtype), source) for source in sources}
        for done in range(length):
            yield from epoch()
            if self._bounds:  # An epoch may end in a step, with no pass after it.
                self._bounds.project(self._stack.weights)
            if validation:
                yield from validation.measure()
            for record, source in records.values():
                record[done] = source
            if trainer.converged:
                break
        weights, gradients, losses, scores, squares, *states = (records[id(each)][0][: done + 1] for each in sources)
        norms = np.sqrt(np.vecdot(gradients, gradients)) * trainer.to_mean
        readings = np.array([losses, scores, squares, norms, *states], float).T
        for place, stopping in self.running.items():
            stopping.observe(readings[place], weights[:, place], float(self._stack.steepness[place]))
            if trainer.converged and stopping.reason is None:
                stopping.reason = "converged"
