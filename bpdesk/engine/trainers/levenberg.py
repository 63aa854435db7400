"""Levenberg-Marquardt, plain and with Bayesian regularisation."""

import numpy as np

from bpdesk.engine.calls import Work
from bpdesk.engine.losses import CrossEntropy
from bpdesk.engine.trainers.base import SoloTrainer

_MU_FACTOR = 10.0
_LEAST_MU = 1e-20
_MOST_MU = 1e10

_FIRST_DECAY = 0.01
_DECAY_RANGE = (1e-9, 1e6)
# The estimate of the decay assumes a finished fit. Early on it mistakes misfit for noise, and if it were followed at
# once it could flatten the network for good.
_MOST_DECAY_GROWTH = 1.5
# `br` has converged when an epoch changes the cost and the decay by less than these shares.
_SETTLED_COST = 1e-7
_SETTLED_DECAY = 1e-3


class LevenbergMarquardt(SoloTrainer):
    """Δw = -(JᵀJ + μ)⁻¹ Jᵀe (Hagan and Menhaj 1994).

    μ rises tenfold until the step lowers the error, and then falls tenfold. When no μ helps, the fit has converged.
    """

    states: tuple[str, ...] = ("mu",)
    mu = 0.001

    def prepare(self) -> None:
        from bpdesk.engine.gauss_newton import gauss_newton  # It brings SciPy, which is slow to import.

        self.system = gauss_newton(self.objective)
        self.state[0][0] = self.mu

    def epoch_work(self) -> int:
        return super().epoch_work() * 10 + 400_000

    def start(self) -> Work:
        yield from self.objective.measure()
        yield from self.system.linearise()

    def epoch(self) -> Work:
        objective, weights = self.objective, self.weights[0]
        origin = weights.copy()
        cost = objective.cost()[0]
        while self.mu <= _MOST_MU:
            step = yield from self.system.step(origin, self.mu)
            if step is not None:
                np.subtract(origin, step, weights)
                yield from objective.measure()
                if objective.cost()[0] < cost:
                    self.state[0][0] = self.mu = max(self.mu / _MU_FACTOR, _LEAST_MU)
                    yield from self.system.linearise()
                    return
            self.mu *= _MU_FACTOR
            yield
        yield from self.converge_at(origin)


class BayesianRegularisation(LevenbergMarquardt):
    """Levenberg-Marquardt on β Σe² + α Σw², with α and β estimated anew after each step.

    With γ the number of weights that the data determines, α = γ / Σw² and β = (N - γ) / Σe²; on cross-entropy β = 1
    (MacKay 1992; Foresee and Hagan 1997). Only the ratio α / β, the decay, affects the step.
    """

    states = ("mu", "effective_parameters")
    mu = 0.005

    def prepare(self) -> None:
        self.objective.decay = self.decay = np.full_like(self.weights, _FIRST_DECAY)
        super().prepare()

    def start(self) -> Work:
        yield from super().start()
        yield from self._count_parameters()

    def epoch(self) -> Work:
        objective = self.objective
        cost, decay = objective.cost()[0], self.decay[0, 0]
        yield from super().epoch()
        stalled = cost - objective.cost()[0] <= _SETTLED_COST * cost
        yield from self._count_parameters()
        gamma = self.state[1][0]
        estimate = gamma / np.vdot(self.weights, self.weights)
        if not isinstance(objective.loss_function, CrossEntropy):
            estimate *= objective.loss[0] / max(objective.table.totals[0] - gamma, 1e-3)  # The noise, 1 / β.
        estimate = np.clip(np.nan_to_num(estimate), *_DECAY_RANGE)
        self.decay.fill(min(estimate, decay * _MOST_DECAY_GROWTH))
        self.converged |= bool(stalled and abs(estimate / decay - 1) < _SETTLED_DECAY)

    def _count_parameters(self) -> Work:
        determined = yield from self.system.determined()
        if determined is not None:
            self.state[1][0] = max(determined.sum(), 0.0)
