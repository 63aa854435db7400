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
from bpdesk.engine.trainers.base import Trainer

_MOMENTUM, _SQUARES_MOMENTUM = 0.9, 0.99
_WARM_UP_STEPS = 20
_NOISE_BATCHES = 6


@dataclass(frozen=True)
class Muon:
    """A fixed number of `steps`, reported in `epochs` equal stretches. `noise` is added to the inputs at each step."""

    steps: int
    batch: int = 256
    noise: float = 0.0
    rate: float = 0.04
    decay: float = 0.25

    epochs: ClassVar[int] = 25
    states: ClassVar[tuple[str, ...]] = ()
    dtype: ClassVar[type] = np.float32

    def stack_size(self, architecture: Architecture, settings: Settings, rows: int) -> int:
        return max(1, 150_000 // (min(rows, self.batch) * sum(architecture.sizes) + 4 * architecture.weight_count))

    def cost(self, weights: int, rows: int) -> float:
        """About the seconds that one network takes."""
        return self.steps * (6e-5 + 4e-11 * weights * (min(rows, self.batch) + 200))

    def start(self, architecture: Architecture, random: np.random.Generator) -> np.ndarray:
        weights = random.uniform(-1.5, 1.5, (1, architecture.weight_count))
        for layer in architecture.layers(weights):
            layer /= math.sqrt(layer.shape[1])
        return weights[0]

    def __call__(self, objective: Objective, settings: Settings, randoms: list[np.random.Generator]) -> Trainer:
        return MuonTrainer(self, objective, settings, randoms)


class MuonTrainer(Trainer):
    """Muon (Jordan et al. 2024): a hidden layer steps along the orthogonal matrix nearest to its Nesterov momentum.

    So weak directions are learnt as fast as strong ones. The output layer takes Adam's steps. The weights decay apart
    from the gradient, and the rate falls linearly to 0. The loss is reported from a fixed sample of the rows.
    """

    def __init__(
        self, rule: Muon, objective: Objective, settings: Settings, randoms: list[np.random.Generator]
    ) -> None:
        self.rule = rule
        super().__init__(objective, settings, randoms)

    def prepare(self) -> None:
        architecture = self.objective.stack.architecture
        self.burst = 1
        self._rows = min(self.rule.batch, int(self.objective.table.lengths.min()))
        self._steps_per_epoch = math.ceil(self.rule.steps / self.rule.epochs)
        self._step = 0
        self._momentum = np.zeros_like(self.weights)
        self._squares = np.zeros_like(architecture.layers(self.weights)[-1])
        shape = _NOISE_BATCHES * self._rows if self.rule.noise else 0, architecture.sizes[0] + 1
        self._noise = self.rule.noise * self.randoms[0].standard_normal(shape, np.float32)
        self._noise[:, -1] = 0  # That input carries the bias.

    def start(self) -> Work:
        self._report()
        yield

    def epoch(self) -> Work:
        table, rows, steps = self.objective.table, self._rows, self._steps_per_epoch
        batch = self.objective.batch(rows)
        order = np.array([_shuffled(*pair, rows * steps) for pair in zip(self.randoms, table.lengths, strict=True)])
        order += table.starts[:, None]
        for step, noise in enumerate(self.randoms[0].integers((_NOISE_BATCHES - 1) * rows, size=steps)):
            batch.load(order[:, step * rows : (step + 1) * rows])
            if self.rule.noise:
                batch.passes.inputs += self._noise[noise : noise + rows]
            run(batch.differentiate)
            self._update()
            yield
        self._report()

    def _update(self) -> None:
        layers = self.objective.stack.architecture.layers
        remaining = 1 - self._step / (self._steps_per_epoch * self.rule.epochs)
        self._step += 1
        rate = self.rule.rate * min(remaining, self._step / _WARM_UP_STEPS)
        self._momentum *= _MOMENTUM
        self._momentum += self.gradient
        ahead = _MOMENTUM * self._momentum + self.gradient
        self.weights *= 1 - rate * self.rule.decay
        *hidden, last = layers(self.weights)
        for layer, direction in zip(hidden, layers(ahead), strict=False):
            # This factor gives each weight a step of about the size that Adam's would have (Liu et al. 2025).
            layer -= rate * 0.2 * math.sqrt(max(layer.shape[1:])) * orthogonalised(direction)
        self._squares *= _SQUARES_MOMENTUM
        self._squares += layers(self.gradient)[-1] ** 2
        unbiased = (1 - _MOMENTUM) / (1 - _MOMENTUM**self._step)
        unbiased *= math.sqrt((1 - _SQUARES_MOMENTUM**self._step) / (1 - _SQUARES_MOMENTUM))
        last -= rate * unbiased * layers(self._momentum)[-1] / (np.sqrt(self._squares) + 1e-6)

    def _report(self) -> None:
        table, batch = self.objective.table, self.objective.batch(self._rows)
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
    for _ in range(4):
        gram = result.mT @ result
        result = result @ (gram @ (2.0315 * gram - 4.775 * identity) + 3.4445 * identity)
    return result


def _shuffled(random: np.random.Generator, rows: int, count: int) -> np.ndarray:
    """`count` row numbers, with none repeated before all have come."""
    if count <= rows:
        return random.choice(rows, count, replace=False)
    return random.permuted(np.tile(np.arange(rows), (-(-count // rows), 1)), axis=1).ravel()[:count]
