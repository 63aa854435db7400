"""Damped Gauss-Newton steps, solved among the weights or among the residuals, whichever are fewer.

J is the Jacobian of the residuals e, and Λ is the diagonal matrix of the objective's weight decay.
A weight that its bound holds fast is left out of J, so that the step is the best one for the others.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Generator
from functools import cached_property

import numpy as np

from bpdesk.engine.calls import Work
from bpdesk.engine.cholesky import add_gram, factorise, inverse_forms, solve, zeros
from bpdesk.engine.curvature import Curvature, JacobianBlock, curvature_of
from bpdesk.engine.objective import Objective

# Work that ends in an array, or in None where rounding has made the system singular.
Solving = Generator[None, None, np.ndarray | None]


def gauss_newton(objective: Objective) -> GaussNewton:
    architecture = objective.stack.architecture
    residuals = objective.table.longest * architecture.sizes[-1]
    return ResidualSpace(objective) if residuals < architecture.weight_count else WeightSpace(objective)


class GaussNewton(ABC):
    def __init__(self, objective: Objective) -> None:
        self._objective = objective

    @abstractmethod
    def linearise(self) -> Work:
        """Take J and e at the present weights, and set the objective's gradient."""

    @abstractmethod
    def step(self, weights: np.ndarray, mu: float) -> Solving:
        """(JᵀJ + Λ + μ)⁻¹ (Jᵀe + Λw)."""

    @abstractmethod
    def determined(self) -> Solving:
        """How far the data, rather than the decay, fixes each weight, from 0 to 1: the diagonal of (JᵀJ + Λ)⁻¹ JᵀJ."""


class WeightSpace(GaussNewton):
    def linearise(self) -> Work:
        self._curvature, self._gradient = yield from self._summing.sums()
        self._objective.gradient[0] = self._gradient
        self._objective.add_decay()
        if (active := self._objective.project_gradient(self._objective.gradient)) is not None:
            self._curvature[active[0]] = self._curvature[:, active[0]] = self._gradient[active[0]] = 0

    def step(self, weights: np.ndarray, mu: float) -> Solving:
        decay = 0.0 if self._objective.decay is None else self._objective.decay[0]
        factor = yield from factorise(self._curvature, decay + mu)
        return None if factor is None else solve(factor, self._gradient + decay * weights)

    def determined(self) -> Solving:
        assert self._objective.decay is not None
        decay = self._objective.decay[0]
        factor = yield from factorise(self._curvature, decay)
        return None if factor is None else 1 - decay * (yield from inverse_forms(factor))

    @cached_property
    def _summing(self) -> Curvature:
        return curvature_of(self._objective)


class ResidualSpace(GaussNewton):
    """Solves by Woodbury's identity: for a diagonal D and K = J D^-½, (JᵀJ + D)⁻¹ Jᵀ = D^-½ Kᵀ (KKᵀ + 1)⁻¹."""

    def linearise(self) -> Work:
        self._residuals = self._block.compute(0)
        self._transposed = self._block.transposed
        self._transposed.dot(self._residuals, self._objective.gradient[0])
        self._objective.add_decay()
        if (active := self._objective.project_gradient(self._objective.gradient)) is not None:
            self._transposed[active[0]] = 0
        if self._objective.decay is None:
            self._plain_gram = yield from self._gram(self._transposed)

    def step(self, weights: np.ndarray, mu: float) -> Solving:
        transposed, decay = self._transposed, self._objective.decay
        if decay is None:
            factor = yield from factorise(self._plain_gram, mu)
            return None if factor is None else transposed.dot(solve(factor, self._residuals))
        damping = decay[0] + mu
        shrinkage = decay[0] * weights / damping
        gram = yield from self._gram(transposed / np.sqrt(damping)[:, None])
        factor = yield from factorise(gram, 1.0)
        if factor is None:
            return None
        return shrinkage + transposed @ solve(factor, self._residuals - shrinkage @ transposed) / damping

    def determined(self) -> Solving:
        assert self._objective.decay is not None
        scaled = self._transposed / np.sqrt(self._objective.decay.T)
        gram = yield from self._gram(scaled)
        factor = yield from factorise(gram, 1.0)
        return None if factor is None else (yield from inverse_forms(factor, scaled.T))

    @staticmethod
    def _gram(transposed: np.ndarray) -> Generator[None, None, np.ndarray]:
        gram = zeros(transposed.shape[1])
        yield from add_gram(gram, transposed.T)
        return gram

    @cached_property
    def _block(self) -> JacobianBlock:
        return JacobianBlock(self._objective, self._objective.table.longest)
