"""Damped Gauss-Newton steps, solved among the weights or among the residuals, whichever are fewer."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.engine.calls import Rebinding, Work
from bpdesk.engine.jacobian import JacobianBlock
from bpdesk.engine.objective import Objective

MOST_UNKNOWNS = 4000
_MOST_JACOBIAN_VALUES = 40_000_000
_BLOCK_VALUES = 65_536
_FEWEST_BLOCK_RESIDUALS = 256


def gauss_newton(objective: Objective) -> WeightSpace | ResidualSpace:
    architecture = objective.stack.architecture
    weights, residuals = architecture.weight_count, objective.pool.longest * architecture.sizes[-1]
    if min(weights, residuals) > MOST_UNKNOWNS or weights * min(weights, residuals) > _MOST_JACOBIAN_VALUES:
        raise BpdeskError(
            "too_large_for_algorithm",
            "This algorithm needs too much memory for {weights} weights and {values} target values. "
            "Use scg or adam instead, or a smaller network.",
            weights=weights,
            values=residuals,
        )
    return ResidualSpace(objective) if residuals < weights else WeightSpace(objective)


class _Space(Rebinding):
    """`linearise` sets the objective's gradient. `solve` then sets `step` to (JᵀJ + damping)⁻¹ Jᵀe, or to None."""

    def __init__(self, objective: Objective) -> None:
        from scipy.linalg import lapack  # noqa: F401  Loaded now, so that the thread limit covers its BLAS.

        self._objective = objective
        self._gradient = objective.gradient
        self.step: np.ndarray | None = None


class WeightSpace(_Space):
    """JᵀJ is summed over blocks of rows, so memory does not grow with the rows."""

    def linearise(self) -> Work:
        objective = self._objective
        architecture, rows = objective.stack.architecture, objective.pool.longest
        residuals = max(_FEWEST_BLOCK_RESIDUALS, _BLOCK_VALUES // architecture.weight_count)
        size = max(1, residuals // architecture.sizes[-1])
        self._curvature = np.zeros((architecture.weight_count,) * 2)
        self._gradient.fill(0)
        for start in range(0, rows, size):
            count = min(size, rows - start)
            if count not in self._blocks:
                self._blocks[count] = JacobianBlock(objective, count)
            block = self._blocks[count]
            self._gradient += block.transposed @ block.compute(start)
            self._curvature += block.transposed @ block.transposed.T
            yield

    def solve(self, damping: float) -> Work:
        self.step = _solve(self._curvature, damping, self._gradient[0])
        yield

    @cached_property
    def _blocks(self) -> dict[int, JacobianBlock]:
        return {}


class ResidualSpace(_Space):
    """(JᵀJ + μ)⁻¹ Jᵀe = Jᵀ (JJᵀ + μ)⁻¹ e."""

    def linearise(self) -> Work:
        self._residuals = self._block.compute(0)
        self._transposed = self._block.transposed
        self._transposed.dot(self._residuals, self._gradient[0])
        self._gram = self._transposed.T.dot(self._transposed)
        yield

    def solve(self, damping: float) -> Work:
        solution = _solve(self._gram, damping, self._residuals)
        self.step = None if solution is None else self._transposed.dot(solution)
        yield

    @cached_property
    def _block(self) -> JacobianBlock:
        return JacobianBlock(self._objective, self._objective.pool.longest)


def _solve(matrix: np.ndarray, damping: float, right: np.ndarray) -> np.ndarray | None:
    from scipy.linalg.lapack import dposv

    damped = matrix.copy()
    damped.ravel()[:: len(damped) + 1] += damping
    _, solution, failed = dposv(damped.T, right, 1, 1)
    return None if failed else solution
