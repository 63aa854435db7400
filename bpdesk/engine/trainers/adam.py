"""Adam on mini-batches."""

import math
from collections.abc import Callable
from functools import cached_property, partial

import numpy as np

from bpdesk.core.settings import Settings
from bpdesk.engine.calls import Call, Work, constant, run
from bpdesk.engine.defaults import adam_rate, batch_size_of
from bpdesk.engine.network import Architecture
from bpdesk.engine.trainers.base import Trainer

_BETA1 = 0.9
_BETA2 = 0.999
_EPSILON = 1e-8
_CLAMP_EVERY = 128
_BATCHES_AT_START = 8

# The share of the rate that is left, by the share of the epochs that is behind.
_SCHEDULES: dict[str, Callable[[float], float]] = {
    "constant": lambda done: 1.0,
    "linear": lambda done: 1 - done,
    "cosine": lambda done: (1 + math.cos(math.pi * done)) / 2,
}


def bias_correction(beta1: float, beta2: float, steps: int) -> float:
    """What turns m / √v of plain decaying sums into that of unbiased means."""
    return (1 - beta1) / (1 - beta1**steps) * math.sqrt((1 - beta2**steps) / (1 - beta2))


class Adam(Trainer):
    """Δw = -η (m / √v + λ w), where m and v are running means of the gradient and of its square.

    From Kingma and Ba (2015), with the decoupled decay λ of Loshchilov and Hutter (2019), in single precision.
    An epoch deals the shuffled rows into equal batches, the last filled up from the first. Its error is summed over
    them as they pass, which saves a pass over the rows, unless a goal needs the exact figure.
    """

    states = ("rate",)
    dtype = np.float32

    @classmethod
    def stack_size(cls, architecture: Architecture, settings: Settings, rows: int) -> int:
        return architecture.stack_size(min(rows, batch_size_of(settings, rows)))

    def prepare(self) -> None:
        table = self.objective.table
        self.batches = math.ceil(table.longest / batch_size_of(self.settings, table.longest))
        self.batch_rows = math.ceil(table.longest / self.batches)
        self._positions = np.arange(self.batches * self.batch_rows).reshape(self.batches, -1) % table.longest
        self.to_mean = self.to_mean * table.lengths / self.batch_rows
        self.mean, self.square = np.zeros_like(self.weights), np.zeros_like(self.weights)
        self.step_size, self.shrinkage = constant(0, self.weights), constant(0, self.weights)
        self.steps = 0
        self._planned = self.settings.max_epochs * self.batches
        self._full_rate = adam_rate(self.settings, self.objective.stack.architecture, self._planned)
        self.state[0][:] = self._full_rate

    def start(self) -> Work:
        batch = self.objective.batch(self.batch_rows)
        total = np.zeros(len(self.weights))
        sample = self._shuffled_batches()[:_BATCHES_AT_START]
        for index in sample:
            batch.load(index)
            run(batch.evaluate)
            total += self.objective.loss
            yield
        yield from self._report(total / len(sample))

    def epoch(self) -> Work:
        batch = self.objective.batch(self.batch_rows)
        loss = self.objective.loss
        schedule = _SCHEDULES[self.settings.rate_schedule]
        planned, full_rate, decay = self._planned, self._full_rate, self.settings.weight_decay
        losses = np.empty((self.batches, len(loss)), loss.dtype)
        for number, index in enumerate(self._shuffled_batches()):
            if self.steps % _CLAMP_EVERY == 0:
                self._clamp_moments()
            rate = full_rate * schedule(self.steps % planned / planned)
            self.steps += 1
            self.step_size[()] = rate * bias_correction(_BETA1, _BETA2, self.steps)
            if decay:
                self.shrinkage[()] = rate * decay
            batch.load(index)
            run(self._step)
            losses[number] = loss
            yield
        self.state[0][:] = rate
        yield from self._report(losses.sum(axis=0, dtype=float) / self.batches)

    @cached_property
    def _step(self) -> list[Call]:
        weights, gradient, mean, square = self.weights, self.gradient, self.mean, self.square
        change = np.empty_like(weights)
        calls = list(self.objective.batch(self.batch_rows).evaluate)
        if self.settings.weight_decay:
            calls += [
                partial(np.multiply, weights, self.objective.stack.architecture.connections(weights), change),
                partial(np.multiply, change, self.shrinkage, change),
                partial(np.subtract, weights, change, weights),
            ]
        return [
            *calls,
            partial(np.multiply, mean, constant(_BETA1, weights), mean),
            partial(np.add, mean, gradient, mean),
            partial(np.square, gradient, change),
            partial(np.multiply, square, constant(_BETA2, weights), square),
            partial(np.add, square, change, square),
            partial(np.sqrt, square, change),
            partial(np.divide, mean, change, change),
            partial(np.multiply, change, self.step_size, change),
            partial(np.subtract, weights, change, weights),
        ]

    def _clamp_moments(self) -> None:
        """A floor under v does the work of ε. Vanishing means are zeroed before they turn subnormal, and slow."""
        np.maximum(self.square, _EPSILON**2, out=self.square)
        self.mean *= np.abs(self.mean) > _EPSILON**3

    def _shuffled_batches(self) -> np.ndarray:
        """(batches, networks, rows) indices into the table."""
        table = self.objective.table
        order = np.empty((self.batches, len(self.randoms), self.batch_rows), np.intp)
        for network, random in enumerate(self.randoms):
            order[:, network] = random.permutation(table.longest).take(self._positions)
        order += table.starts[:, None]
        return order

    def _report(self, loss_per_batch: np.ndarray) -> Work:
        self.objective.loss[:] = loss_per_batch * self.objective.table.lengths / self.batch_rows
        if self.settings.goal:
            yield from self.objective.measure()
