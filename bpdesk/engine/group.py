"""Networks that are trained in step by one trainer."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from bpdesk.core.settings import Settings
from bpdesk.engine.calls import Work
from bpdesk.engine.early_stopping import EarlyStopping
from bpdesk.engine.network import Architecture, Stack
from bpdesk.engine.objective import Objective
from bpdesk.engine.rows import Job, Rows, StackedRows
from bpdesk.engine.search import SEARCHES
from bpdesk.engine.starts import draw_weights
from bpdesk.engine.steepness import SteepnessControl
from bpdesk.engine.trainers.base import Rule


class Group:
    """Trains in bursts of epochs, noting the weights after each, and then lets every network's watch look them over.

    On a small network, looking after each epoch would cost as much as the epoch. Epochs past a stop are thrown away.
    A burst's length has no effect on the weights.
    """

    def __init__(
        self,
        architecture: Architecture,
        settings: Settings,
        jobs: Sequence[Job],
        rule: Rule,
        table: Callable[[tuple[Rows, ...]], StackedRows],
    ) -> None:
        self._rule = rule
        self._settings = settings
        self._randoms = [np.random.default_rng([settings.seed, *job.stream]) for job in jobs]
        starts = [
            draw_weights(architecture, settings, random) if job.start is None else job.start
            for job, random in zip(jobs, self._randoms, strict=True)
        ]
        self.stack = Stack(
            architecture, np.array(starts, rule.dtype), np.full(len(jobs), settings.steepness, rule.dtype)
        )
        self._training = Objective(self.stack, table(tuple(job.training for job in jobs)), settings)
        held_out = tuple(job.validation for job in jobs if job.validation and job.validated)
        self._validation = Objective(self.stack, table(held_out), settings) if held_out else None
        self._trainer = rule(self._training, settings, self._randoms)
        adapts = settings.adapt_steepness and settings.uses("adapt_steepness")
        self._steepness = SteepnessControl(self._training, settings.steepness) if adapts else None
        self._searches = {
            index: SEARCHES[settings.init](architecture, settings, job.training, self._randoms[index])
            for index, job in enumerate(jobs)
            if job.start is None and settings.uses("population")
        }
        states = ("gradient", *rule.states, *(["steepness"] if adapts else []))
        self.watches = [
            EarlyStopping(index, self._training, self._validation, settings, states) for index in range(len(jobs))
        ]
        self._started = False
        self._observed = False

    @property
    def running(self) -> bool:
        return any(watch.reason is None for watch in self.watches)

    def work(self, share: float) -> Work:
        """The next piece of work, with a `share` of the usual burst."""
        if self._searches:
            yield from self._search()
            return
        if not self._started:
            yield from self._trainer.start()
            self._started = True
        if self._observed:
            left = max(watch.limit - watch.last.epoch for watch in self.watches if watch.reason is None)
            if self._steepness:
                yield from self._steepness.adjust()
            length = (
                self._steepness.EPOCHS_BETWEEN_LOOKS if self._steepness else max(1, round(self._trainer.burst * share))
            )
            yield from self._burst(self._trainer.epoch, min(left, length))
        else:
            yield from self._burst(lambda: iter(()), 1)  # Epoch 0 is the start itself.
            self._observed = True

    def extend(self) -> None:
        """Go on from where each network stopped. The trainer's memory serves only if it stopped there too."""
        in_step = all(watch.reason == "max_epochs" for watch in self.watches)
        in_step &= len({watch.last.epoch for watch in self.watches}) == 1
        for index, watch in enumerate(self.watches):
            watch.extend()
            self.stack.weights[index] = watch.last.weights
            self.stack.steepness[index] = watch.last.steepness
        if not in_step:
            # New streams, since the old ones were drawn on by the epochs that were thrown away.
            self._randoms = [random.spawn(1)[0] for random in self._randoms]
            self._trainer = self._rule(self._training, self._settings, self._randoms)
            self._started = False

    def _search(self) -> Work:
        """One generation for each network."""
        for index, search in list(self._searches.items()):
            yield from search.generation()
            self.stack.weights[index] = search.best
            self.watches[index].begin_at(search.best, self._settings.steepness)
            self.watches[index].fitness = search.curve
            if search.finished:
                del self._searches[index]

    def _burst(self, epoch: Callable[[], Work], length: int) -> Work:
        trainer, training, validation = self._trainer, self._training, self._validation
        weights, gradient, loss = self.stack.weights, training.gradient, training.loss
        sources = [loss, validation.loss if validation else loss, training.squares]
        trail, gradients = np.empty((2, length, *weights.shape), weights.dtype)
        states = [*trainer.state, *([self.stack.steepness] if self._steepness else [])]
        readings = np.empty((4 + len(states), length, len(weights)))
        notes = [(trail, weights), (gradients, gradient), (readings[0], loss)]
        notes += [(readings[row], source) for row, source in enumerate(sources) if source is not loss]
        notes += zip(readings[4:], states, strict=True)
        for done in range(length):
            yield from epoch()
            if validation:
                yield from validation.measure()
            for note, source in notes:
                note[done] = source
            if trainer.converged:
                break
        for row, source in enumerate(sources):
            if row and source is loss:
                readings[row] = readings[0]
        readings[3] = np.sqrt(np.vecdot(gradients, gradients)) * trainer.to_mean
        for index, watch in enumerate(self.watches):
            if watch.reason is None:
                watch.observe(readings[:, : done + 1, index].T, trail[:, index], float(self.stack.steepness[index]))
                if trainer.converged and watch.reason is None:
                    watch.reason = "converged"
