"""Bayesian regularisation with several decays, for Auto's small networks of one hidden layer and one output."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from bpdesk.core.settings import Settings
from bpdesk.engine.calls import Work, run
from bpdesk.engine.network import Architecture
from bpdesk.engine.objective import Objective
from bpdesk.engine.trainers.base import Trainer

# The decays are first re-estimated once the network has found the rough shape, or they would flatten it.
_FIRST_ESTIMATE = 8
_STARTING_PRECISION = 50.0
# An input's decay is pulled towards that of all inputs as if by this many weights.
_SHARED_WEIGHTS = 0.1


@dataclass(frozen=True)
class Evidence:
    """With `per_input`, the weights from each input have a decay of their own, which quietens idle inputs."""

    epochs: int
    per_input: bool = False

    states: ClassVar[tuple[str, ...]] = ()
    dtype: ClassVar[type] = np.float64

    def stack_key(self, rows: int) -> None:
        """Any networks may share a stack. Padding their rows changes the weights only by rounding."""

    def stack_size(self, architecture: Architecture, settings: Settings, rows: int) -> int:
        return max(1, 100_000 // (rows * architecture.weight_count))

    def cost(self, weights: int, rows: int) -> float:
        """About the seconds that one network takes."""
        return self.epochs * (4e-5 + 1.5e-10 * weights * rows * (min(weights, rows) + 50))

    def start(self, architecture: Architecture, random: np.random.Generator) -> np.ndarray:
        return random.normal(0, np.sqrt(_starting_variances(architecture)))

    def __call__(self, objective: Objective, settings: Settings, randoms: list[np.random.Generator]) -> Trainer:
        return EvidenceTrainer(self, objective, settings, randoms)


class EvidenceTrainer(Trainer):
    """MacKay's (1992) evidence framework, with automatic relevance determination (MacKay 1994), on a whole stack.

    Levenberg-Marquardt steps lower β·SSE + Σ w²/s. Each group of weights has a prior variance s = Σ w² / γ, where γ
    counts those of its weights that the data determine; the noise precision is β = (rows - Σ γ) / SSE. The groups are
    the inputs' weights, the hidden biases and the output layer. The work is done in units of √s.
    """

    def __init__(
        self, rule: Evidence, objective: Objective, settings: Settings, randoms: list[np.random.Generator]
    ) -> None:
        self.rule = rule
        super().__init__(objective, settings, randoms)

    def prepare(self) -> None:
        architecture, networks = self.objective.stack.architecture, len(self.weights)
        inputs, hidden, _ = architecture.sizes
        self._groups = np.eye(inputs + 2)[np.repeat(np.arange(inputs + 2), [hidden] * (inputs + 1) + [hidden + 1])]
        self._variances = np.tile(4 * _starting_variances(architecture), (networks, 1))
        self._precision = np.full(networks, _STARTING_PRECISION)
        self._damping = np.full(networks, 10.0)
        self._epoch = 0

    def start(self) -> Work:
        table = self.objective.table
        batch = self.objective.batch(table.longest)
        batch.load(table.span(0, table.longest))
        run(batch.measure)
        yield

    def epoch(self) -> Work:
        yield from self.start()
        jacobian, residuals = self._linearised()
        self._epoch += 1
        scaled, gram = self._scaled(jacobian)
        if self._epoch >= _FIRST_ESTIMATE and self._epoch % 2 == 0:
            self._estimate(scaled, gram)
            yield
            scaled, gram = self._scaled(jacobian)
        self.gradient[:] = np.vecdot(jacobian, residuals[:, None])
        deviations = np.sqrt(self._variances)
        slope = (self._precision[:, None] * self.gradient * deviations + self.weights / deviations)[..., None]
        before, trying = self._penalised(), np.arange(len(gram))
        for _ in range(3):
            kept, loss = self.weights.copy(), self.objective.loss.copy()
            self.weights[trying] -= deviations[trying] * self._step(scaled, gram, slope, trying)
            run(self.objective.batch(self.objective.table.longest).measure)
            better = self._penalised()[trying] < before[trying]
            self._damping[trying] = np.where(better, self._damping[trying] / 3, self._damping[trying] * 5 + 0.1)
            np.minimum(self._damping, 1e8, out=self._damping)
            trying = trying[~better]
            self.weights[trying], self.objective.loss[trying] = kept[trying], loss[trying]
            if not len(trying):
                break

    def _linearised(self) -> tuple[np.ndarray, np.ndarray]:
        """The outputs' derivatives, (networks, weights, rows), and the residuals. Unknown targets count for 0."""
        batch = self.objective.batch(self.objective.table.longest)
        on, passes = batch.comparison, batch.passes
        residuals = on.delta[0].copy()
        on.delta[...] = 1 if on.importance is None else on.importance
        run(batch.backward)
        blocks = [
            (feed[:, :, None] * delta.transpose(1, 0, 2)[:, None]).reshape(len(feed), -1, feed.shape[2])
            for feed, delta in zip(passes.feeds, passes.deltas, strict=True)
        ]
        return np.concatenate(blocks, axis=1), residuals

    def _scaled(self, jacobian: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The Jacobian in the prior's and the noise's units, and the smaller of its two Gram matrices."""
        scaled = jacobian * np.sqrt(self._variances * self._precision[:, None])[..., None]
        return scaled, scaled.mT @ scaled if _few_rows(scaled) else scaled @ scaled.mT

    def _step(self, scaled: np.ndarray, gram: np.ndarray, slope: np.ndarray, networks: np.ndarray) -> np.ndarray:
        ridge = 1 + self._damping[networks, None, None]
        damped, slope = gram[networks] + ridge * np.eye(gram.shape[1]), slope[networks]
        if not _few_rows(scaled):
            return np.linalg.solve(damped, slope)[..., 0]
        scaled = scaled[networks]
        return ((slope - scaled @ np.linalg.solve(damped, scaled.mT @ slope)) / ridge)[..., 0]

    def _estimate(self, scaled: np.ndarray, gram: np.ndarray) -> None:
        inverse = np.linalg.inv(gram + np.eye(gram.shape[1]))
        determined = np.vecdot(scaled @ inverse, scaled) if _few_rows(scaled) else 1 - inverse.diagonal(0, 1, 2)
        counts, squares = np.clip(determined, 0, 1) @ self._groups, self.weights**2 @ self._groups
        noise_rows = self.objective.table.totals - counts.sum(axis=1)
        self._precision = np.clip(noise_rows / (self.objective.loss + 1e-12), 0.5, 1e7)
        shared = (squares[:, :-2].sum(axis=1, keepdims=True) + 1e-8) / (
            counts[:, :-2].sum(axis=1, keepdims=True) + 1e-8
        )
        own = (squares[:, :-2] + _SHARED_WEIGHTS * shared) / (counts[:, :-2] + _SHARED_WEIGHTS)
        # One imagined weight of size 1 keeps the biases and the output layer from vanishing.
        variances = (squares + 1) / (counts + 1)
        variances[:, :-2] = own if self.rule.per_input else shared
        self._variances = np.clip(variances, 1e-6, 1e3) @ self._groups.T

    def _penalised(self) -> np.ndarray:
        return self._precision * self.objective.loss + np.vecdot(self.weights, self.weights / self._variances)


def _few_rows(jacobian: np.ndarray) -> bool:
    return jacobian.shape[2] < jacobian.shape[1]


def _starting_variances(architecture: Architecture) -> np.ndarray:
    inputs, hidden, _ = architecture.sizes
    return np.repeat([0.25 / inputs, 0.25, 1 / hidden], [inputs * hidden, hidden, hidden + 1])
