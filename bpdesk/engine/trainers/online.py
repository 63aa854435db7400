"""Standard back-propagation."""

from functools import cached_property, partial

import numpy as np

from bpdesk.core.settings import Settings
from bpdesk.engine.calls import Call, Work, constant, run
from bpdesk.engine.network import Architecture
from bpdesk.engine.trainers.base import Trainer

# What the calls of one step cost before any arithmetic, in weights x rows.
_STEP_OVERHEAD = 5000
# A step passes one row, so a stack can be far larger than all the rows would allow.
_ROWS_FOR_STACK_SIZE = 16


class Online(Trainer):
    """Δw = -η g + α Δw, where g is the gradient of ½ Σ (d - y)² on one row (Rumelhart, Hinton and Williams 1986).

    An epoch is one random draw for each training row.
    """

    @classmethod
    def stack_size(cls, architecture: Architecture, settings: Settings, rows: int) -> int:
        return architecture.stack_size(min(rows, _ROWS_FOR_STACK_SIZE))

    def epoch_work(self) -> int:
        return (self.weights.size + _STEP_OVERHEAD) * self.objective.table.longest

    def prepare(self) -> None:
        self.change = np.zeros_like(self.weights)

    def epoch(self) -> Work:
        table = self.objective.table
        draws = np.array([random.random(table.longest) for random in self.randoms]).T
        rows = (draws * table.lengths).astype(np.intp) + table.starts
        for index in rows[:, :, None]:
            self.learn_row(index)
            yield
        yield from self.objective.evaluate()

    def learn_row(self, index: np.ndarray) -> None:
        """One step on the table's rows at a (networks, 1) index."""
        self.objective.batch(1).load(index)
        run(self._step)

    @cached_property
    def _step(self) -> list[Call]:
        weights, gradient, change = self.weights, self.gradient, self.change
        rate = constant(-(self.settings.learning_rate or 0.0), weights)
        update: list[Call] = [partial(np.multiply, gradient, rate, change)]
        if self.settings.momentum:
            update = [
                partial(np.multiply, change, constant(self.settings.momentum, weights), change),
                partial(np.multiply, gradient, rate, gradient),
                partial(np.add, change, gradient, change),
            ]
        if self.objective.decay is not None:
            share = self.objective.decay / self.objective.table.lengths[:, None]
            pull = np.empty_like(weights)
            update = [partial(np.multiply, weights, share, pull), partial(np.add, gradient, pull, gradient), *update]
        return [*self.objective.batch(1).differentiate, *update, partial(np.add, weights, change, weights)]
