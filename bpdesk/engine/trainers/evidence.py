"""Bayesian regularisation with several decays, for Auto's small networks of one output or two classes."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise
from typing import ClassVar

import numpy as np

from bpdesk.core.settings import Settings
from bpdesk.engine.calls import Work, run
from bpdesk.engine.network import Architecture
from bpdesk.engine.objective import Objective
from bpdesk.engine.trainers.base import Randoms, Trainer

# The decays are first re-estimated once the network has found the rough shape, or they would flatten it.
_FIRST_ESTIMATE = 8
_STARTING_PRECISION = 50.0
# An input's decay is pulled towards that of all inputs as if by this many weights.
_SHARED_WEIGHTS = 0.1
_PRECISION_RANGE = (0.5, 1e7)
_VARIANCE_RANGE = (1e-6, 1e3)
_LEAST_DEVIATION = 1e-150
_FIRST_DAMPING = 10.0
_MOST_DAMPING = 1e8
_TRIALS_PER_EPOCH = 3
_MOST_JACOBIAN_VALUES = 100_000


@dataclass(frozen=True)
class Evidence:
    """The rule for `EvidenceTrainer`. With `per_input`, each input's weights have a decay of their own."""

    epochs: int
    per_input: bool = False

    states: ClassVar[tuple[str, ...]] = ()
    dtype: ClassVar[type] = np.float64

    def stack_key(self, rows: int) -> None:
        """Any networks may share a stack. Padding their rows changes the weights only by rounding."""

    def stack_size(self, architecture: Architecture, settings: Settings, rows: int) -> int:
        return max(1, _MOST_JACOBIAN_VALUES // (rows * architecture.weight_count))

    def cost(self, weights: int, rows: int) -> float:
        """About the seconds that one network takes."""
        return self.epochs * (4e-5 + 1.5e-10 * weights * rows * (min(weights, rows) + 50))

    def start(self, architecture: Architecture, random: np.random.Generator) -> np.ndarray:
        return random.normal(0, np.sqrt(_starting_variances(architecture)))

    def __call__(self, objective: Objective, settings: Settings, randoms: Randoms) -> Trainer:
        return EvidenceTrainer(objective, settings, randoms, self)


class EvidenceTrainer(Trainer):
    """MacKay's (1992) evidence framework, with automatic relevance determination (MacKay 1994), on a whole stack.

    Levenberg-Marquardt steps lower β·SSE + Σ w²/s. Each group of weights has a prior variance s = Σ w² / γ, where γ
    counts those of its weights that the data determine; the noise precision is β = (rows - Σ γ) / SSE. The groups are
    the inputs' weights, the first layer's biases and all later layers. The work is done in units of √s.

    For two classes the cross-entropy stands for β·SSE, and the output is their log odds.
    """

    rule: Evidence

    def prepare(self) -> None:
        architecture = self.objective.stack.architecture
        networks = len(self.weights)
        inputs, hidden, *_ = architecture.sizes
        group_sizes = [hidden] * (inputs + 1) + [architecture.weight_count - (inputs + 1) * hidden]
        self._groups = np.repeat(np.eye(inputs + 2), group_sizes, axis=0)  # One-hot, (weights, groups).
        self._variances = np.tile(4 * _starting_variances(architecture), (networks, 1))
        self._classifies = architecture.activations[-1] == "softmax"
        self._precision = np.full(networks, 1.0 if self._classifies else _STARTING_PRECISION)
        self._damping = np.full(networks, _FIRST_DAMPING)
        self._epoch = 0

    def start(self) -> Work:
        table = self.objective.table
        self._batch = self.objective.batch(table.longest)
        self._batch.load(table.span(0, table.longest))
        run(self._batch.measure)
        yield

    def epoch(self) -> Work:
        run(self._batch.measure)
        yield
        jacobian, residuals = self._linearised()
        self.gradient[:] = np.vecdot(jacobian, residuals[:, None])
        if (active := self.objective.project_gradient(self.gradient)) is not None:
            jacobian[active] = 0
        self._epoch += 1
        scaled, gram = self._scaled(jacobian)
        if self._epoch >= _FIRST_ESTIMATE and self._epoch % 2 == 0:
            self._estimate(scaled, gram)
            yield
            scaled, gram = self._scaled(jacobian)
        deviations = np.sqrt(self._variances)
        slope = (self._precision[:, None] * self.gradient * deviations + self.weights / deviations)[..., None]
        before = self._penalised()
        trying = np.arange(len(gram))
        for _ in range(_TRIALS_PER_EPOCH):
            kept = self.weights.copy()
            loss = self.objective.loss.copy()
            self.weights[trying] -= deviations[trying] * self._step(scaled, gram, slope, trying)
            run(self._batch.measure)
            better = self._penalised()[trying] < before[trying]
            self._damping[trying] = np.where(better, self._damping[trying] / 3, self._damping[trying] * 5 + 0.1)
            np.minimum(self._damping, _MOST_DAMPING, out=self._damping)
            trying = trying[~better]
            self.weights[trying], self.objective.loss[trying] = kept[trying], loss[trying]
            if not len(trying):
                break

    def _linearised(self) -> tuple[np.ndarray, np.ndarray]:
        """The outputs' derivatives, (networks, weights, rows), and the residuals. Unknown targets count for 0."""
        buffers, passes = self._batch.buffers, self._batch.passes
        residuals = buffers.delta[0].copy()
        buffers.delta[...] = 1 if buffers.importance is None else buffers.importance
        if self._classifies:
            deviations = np.maximum(np.sqrt(buffers.outputs.prod(axis=0)), _LEAST_DEVIATION)
            buffers.delta[0] *= deviations
            buffers.delta[1] *= -deviations
            residuals /= deviations
        run(self._batch.backward)
        blocks = [
            (inputs[:, :, None] * delta.transpose(1, 0, 2)[:, None]).reshape(len(inputs), -1, inputs.shape[2])
            for inputs, delta in zip(passes.layer_inputs, passes.deltas, strict=True)
        ]
        return np.concatenate(blocks, axis=1), residuals

    def _scaled(self, jacobian: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The Jacobian in the prior's and the noise's units, and the smaller of its two Gram matrices."""
        scaled = jacobian * np.sqrt(self._variances * self._precision[:, None])[..., None]
        return scaled, scaled.mT @ scaled if _few_rows(scaled) else scaled @ scaled.mT

    def _step(self, scaled: np.ndarray, gram: np.ndarray, slope: np.ndarray, networks: np.ndarray) -> np.ndarray:
        ridge = 1 + self._damping[networks, None, None]
        damped = gram[networks] + ridge * np.eye(gram.shape[1])
        slope = slope[networks]
        if not _few_rows(scaled):
            return np.linalg.solve(damped, slope)[..., 0]
        scaled = scaled[networks]
        return ((slope - scaled @ np.linalg.solve(damped, scaled.mT @ slope)) / ridge)[..., 0]

    def _estimate(self, scaled: np.ndarray, gram: np.ndarray) -> None:
        inverse = np.linalg.inv(gram + np.eye(gram.shape[1]))
        determined = np.vecdot(scaled @ inverse, scaled) if _few_rows(scaled) else 1 - inverse.diagonal(0, 1, 2)
        counts = np.clip(determined, 0, 1) @ self._groups
        squares = self.weights**2 @ self._groups
        if not self._classifies:
            noise_rows = self.objective.table.totals - counts.sum(axis=1)
            self._precision = np.clip(noise_rows / (self.objective.loss + 1e-12), *_PRECISION_RANGE)
        input_squares, input_counts = squares[:, :-2], counts[:, :-2]
        shared = (input_squares.sum(axis=1, keepdims=True) + 1e-8) / (input_counts.sum(axis=1, keepdims=True) + 1e-8)
        own = (input_squares + _SHARED_WEIGHTS * shared) / (input_counts + _SHARED_WEIGHTS)
        # One imagined weight of size 1 keeps the biases and the output layer from vanishing.
        variances = (squares + 1) / (counts + 1)
        variances[:, :-2] = own if self.rule.per_input else shared
        self._variances = np.clip(variances, *_VARIANCE_RANGE) @ self._groups.T

    def _penalised(self) -> np.ndarray:
        return self._precision * self.objective.loss + np.vecdot(self.weights, self.weights / self._variances)


def _few_rows(jacobian: np.ndarray) -> bool:
    return jacobian.shape[2] < jacobian.shape[1]


def _starting_variances(architecture: Architecture) -> np.ndarray:
    inputs, hidden, *_ = architecture.sizes
    later = [np.full((fan_in + 1) * fan_out, 1 / fan_in) for fan_in, fan_out in pairwise(architecture.sizes[1:])]
    return np.concatenate([np.repeat([0.25 / inputs, 0.25], [inputs * hidden, hidden]), *later])
