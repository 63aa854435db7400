"""Mini-batch training with orthogonalised momentum, for Auto's deeper networks."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from bpdesk.core.settings import Settings
from bpdesk.engine.calls import Work, run
from bpdesk.engine.network import Architecture
from bpdesk.engine.objective import Objective
from bpdesk.engine.trainers.adam import bias_correction
from bpdesk.engine.trainers.base import Randoms, Trainer

_MOMENTUM = 0.9
_SQUARES_MOMENTUM = 0.99
_WARM_UP_STEPS = 20
_NEWTON_SCHULZ_STEPS = 4
_LONG_SIDE, _LONG_RATIO = 448, 6  # Of a layer with very many inputs or outputs.
# Drawing noise is slow, so each step takes a random stretch from a store of this many batches.
_NOISE_BATCHES = 6
# Few rows are repeated to fill a batch of a multiple of this, so that folds that differ by a row can share a stack.
_BATCH_MULTIPLE = 16
_MOST_STACK_VALUES = 150_000


@dataclass(frozen=True)
class Muon:
    """The rule for `MuonTrainer`: so many `steps`, reported as `epochs`, with normal `noise` on the inputs."""

    steps: int
    batch: int = 256
    noise: float = 0.0
    rate: float = 0.04
    decay: float = 0.25

    epochs: ClassVar[int] = 25
    states: ClassVar[tuple[str, ...]] = ()
    dtype: ClassVar[type] = np.float32

    def batch_rows(self, rows: int) -> int:
        return min(self.batch, math.ceil(rows / _BATCH_MULTIPLE) * _BATCH_MULTIPLE)

    def stack_key(self, rows: int) -> tuple[int, bool]:
        """The batches must have one size, as training magnifies even a difference in rounding. See also `_report`."""
        return self.batch_rows(rows), rows < self.batch

    def stack_size(self, architecture: Architecture, settings: Settings, rows: int) -> int:
        values = min(rows, self.batch) * sum(architecture.sizes) + 4 * architecture.weight_count
        return max(1, _MOST_STACK_VALUES // values)

    def cost(self, weights: int, rows: int) -> float:
        """About the seconds that one network takes."""
        return self.steps * (6e-5 + 4e-11 * weights * (min(rows, self.batch) + 200))

    def start(self, architecture: Architecture, random: np.random.Generator) -> np.ndarray:
        weights = random.uniform(-1.5, 1.5, (1, architecture.weight_count))
        for layer in architecture.layers(weights):
            layer /= math.sqrt(layer.shape[1])
        return weights[0]

    def __call__(self, objective: Objective, settings: Settings, randoms: Randoms) -> Trainer:
        return MuonTrainer(objective, settings, randoms, self)


class MuonTrainer(Trainer):
    """Muon (Jordan et al. 2024): a hidden layer steps along the orthogonal matrix nearest to its Nesterov momentum.

    So weak directions are learnt as fast as strong ones. The output layer takes Adam's steps. The weights decay apart
    from the gradient, and the rate falls linearly to 0.
    """

    rule: Muon

    def prepare(self) -> None:
        architecture = self.objective.stack.architecture
        self.burst = 1
        self._rows = self.rule.batch_rows(self.objective.table.longest)
        self._steps_per_epoch = math.ceil(self.rule.steps / self.rule.epochs)
        self._step = 0
        self._momentum, self._nesterov = np.zeros((2, *self.weights.shape), self.weights.dtype)
        arrays = (self.weights, self.gradient, self._momentum, self._nesterov)
        *self._hidden_layers, self._output_layer = zip(*map(architecture.layers, arrays), strict=True)
        self._squares = np.zeros_like(self._output_layer[0])
        shape = (_NOISE_BATCHES * self._rows if self.rule.noise else 0, architecture.sizes[0] + 1)
        self._noise = np.array([self.rule.noise * random.standard_normal(shape, np.float32) for random in self.randoms])
        self._noise[:, :, -1] = 0  # That input carries the bias.

    def start(self) -> Work:
        return self._report()

    def epoch(self) -> Work:
        table, rows, steps = self.objective.table, self._rows, self._steps_per_epoch
        batch = self.objective.batch(rows)
        order = np.array([_shuffled(*pair, rows * steps) for pair in zip(self.randoms, table.lengths, strict=True)])
        order += table.starts[:, None]
        noise_starts = np.array([random.integers((_NOISE_BATCHES - 1) * rows, size=steps) for random in self.randoms])
        noisy_inputs = list(zip(batch.passes.inputs, self._noise, noise_starts.tolist(), strict=True))
        for step in range(steps):
            batch.load(order[:, step * rows : (step + 1) * rows])
            if self.rule.noise:
                for inputs, noise, starts in noisy_inputs:
                    inputs += noise[starts[step] : starts[step] + rows]
            run(batch.differentiate)
            self._update()
            yield
        yield from self._report()

    def _update(self) -> None:
        remaining = 1 - self._step / (self._steps_per_epoch * self.rule.epochs)
        self._step += 1
        rate = self.rule.rate * min(remaining, self._step / _WARM_UP_STEPS)
        self._momentum *= _MOMENTUM
        self._momentum += self.gradient
        np.multiply(self._momentum, _MOMENTUM, self._nesterov)
        self._nesterov += self.gradient
        self.objective.project_gradient(self._nesterov)  # Or orthogonalising would spread it over the free weights.
        self.weights *= 1 - rate * self.rule.decay
        for weights, _, _, nesterov in self._hidden_layers:
            # This factor gives each weight a step of about the size that Adam's would have (Liu et al. 2025).
            weights -= rate * 0.2 * math.sqrt(max(weights.shape[1:])) * orthogonalised(nesterov)
        weights, gradient, momentum, _ = self._output_layer
        self._squares *= _SQUARES_MOMENTUM
        self._squares += gradient**2
        correction = bias_correction(_MOMENTUM, _SQUARES_MOMENTUM, self._step)
        weights -= rate * correction * momentum / (np.sqrt(self._squares) + 1e-6)

    def _report(self) -> Work:
        """Set the loss: from all the rows if they are fewer than a batch, or else from a fixed sample."""
        table = self.objective.table
        if table.longest < self.rule.batch:
            yield from self.objective.measure()
            return
        batch = self.objective.batch(self._rows)
        batch.load(table.starts[:, None] + np.arange(self._rows) * table.lengths[:, None] // self._rows)
        run(batch.measure)
        self.objective.loss *= table.lengths / self._rows


def orthogonalised(matrices: np.ndarray) -> np.ndarray:
    """Each matrix with its singular values brought near 1, by Jordan's quintic Newton-Schulz steps."""
    if matrices.shape[2] > matrices.shape[1]:
        return orthogonalised(np.ascontiguousarray(matrices.mT)).mT
    flat = matrices.reshape(len(matrices), -1)
    result = matrices / (np.sqrt(np.vecdot(flat, flat)) + 1e-12)[:, None, None]
    identity = np.eye(matrices.shape[2], dtype=matrices.dtype)
    cubic, linear = -4.775 * identity, 3.4445 * identity

    def step_for(gram: np.ndarray) -> np.ndarray:
        return gram @ (2.0315 * gram + cubic) + linear

    if matrices.shape[1] < max(_LONG_SIDE, _LONG_RATIO * matrices.shape[2]):
        for _ in range(_NEWTON_SCHULZ_STEPS):
            result = result @ step_for(result.mT @ result)
        return result
    # The same steps on the small Gram matrix alone, so that the long side is passed twice and not eight times.
    gram = result.mT @ result
    steps = step = step_for(gram)
    for _ in range(_NEWTON_SCHULZ_STEPS - 1):
        gram = step @ gram @ step
        step = step_for(gram)
        steps = steps @ step
    return result @ steps


def _shuffled(random: np.random.Generator, rows: int, count: int) -> np.ndarray:
    """`count` row numbers, with none repeated before all have come."""
    if count <= rows:
        return random.choice(rows, count, replace=False)
    return random.permuted(np.tile(np.arange(rows), (math.ceil(count / rows), 1)), axis=1).ravel()[:count]
