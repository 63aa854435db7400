"""Levenberg-Marquardt."""

from __future__ import annotations

from bpdesk.engine.calls import Work
from bpdesk.engine.gauss_newton import gauss_newton
from bpdesk.engine.trainers.base import SoloTrainer

_MU_FACTOR = 10.0
_LEAST_MU = 1e-20
_MOST_MU = 1e10


class LevenbergMarquardt(SoloTrainer):
    """Δw = -(JᵀJ + μ)⁻¹ Jᵀe (Hagan and Menhaj 1994).

    μ rises tenfold until the step lowers the error, and then falls tenfold. When no μ helps, the fit has converged.
    """

    states = ("mu",)

    def prepare(self) -> None:
        self.mu = 0.001
        self.system = gauss_newton(self.objective)
        self.burst = 1

    def start(self) -> Work:
        yield from self.objective.measure()
        yield from self.system.linearise()
        self.state[0][0] = self.mu

    def epoch(self) -> Work:
        objective, system = self.objective, self.system
        origin, error = self.weights.copy(), objective.loss[0]
        while self.mu <= _MOST_MU:
            yield from system.solve(self.mu)
            if system.step is not None:
                self.weights[...] = origin - system.step
                yield from objective.measure()
                if objective.loss[0] < error:
                    self.state[0][0] = self.mu = max(self.mu / _MU_FACTOR, _LEAST_MU)
                    yield from system.linearise()
                    return
            self.mu *= _MU_FACTOR
        self.weights[...] = origin
        yield from objective.measure()
        self.converged = True
