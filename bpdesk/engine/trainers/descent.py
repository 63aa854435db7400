"""Gradient descent on all the rows at once."""

import numpy as np

from bpdesk.engine.calls import Work, constant
from bpdesk.engine.trainers.base import Trainer

_RATE_GROWTH = 1.05
_RATE_CUT = 0.7
_MOST_RISE = 1.04


class Descent(Trainer):
    """Δw = -η g (Rumelhart, Hinton and Williams 1986)."""

    def prepare(self) -> None:
        basis = self.to_mean[:, None] if self.settings.rate_basis == "mean" else 1.0
        self.rate = np.full_like(self.weights, self.settings.learning_rate) * basis
        self.step = np.zeros_like(self.weights)

    def epoch(self) -> Work:
        np.multiply(self.gradient, self.rate, self.step)
        self.weights -= self.step
        return self.objective.evaluate()


class Momentum(Descent):
    """Δw = -η (1 - α) g + α Δw: the same paper's momentum, scaled as in MATLAB so that α leaves the speed unchanged."""

    def prepare(self) -> None:
        super().prepare()
        momentum = self.settings.momentum if self.settings.uses("momentum") else 0.0
        self.momentum = constant(momentum or 0.0, self.weights)
        self.rate *= 1 - self.momentum

    def epoch(self) -> Work:
        self.step *= self.momentum
        self.step += self.gradient * self.rate
        self.weights -= self.step
        return self.objective.evaluate()


class AdaptiveRate(Momentum):
    """Momentum with a self-adjusting rate (Vogl et al. 1988); `gda` is the case α = 0.

    A fall in the error raises the rate by 5%. A rise of more than 4% is undone, cuts the rate to 0.7 of what it was,
    and drops the momentum.
    """

    states = ("rate",)

    def prepare(self) -> None:
        super().prepare()
        self.state[0][:] = self.settings.learning_rate
        self.rate /= self.state[0][:, None]

    def epoch(self) -> Work:
        objective, rate = self.objective, self.state[0]
        changing = (objective.loss, objective.squares, self.weights, self.gradient)
        costs = objective.cost().tolist()
        before = [array.copy() for array in changing]
        self.step *= self.momentum
        self.step += self.gradient * self.rate * rate[:, None]
        self.weights -= self.step
        yield from objective.evaluate()
        for network, (old, new) in enumerate(zip(costs, objective.cost().tolist(), strict=True)):
            if new < old:
                rate[network] *= _RATE_GROWTH
            elif not new <= _MOST_RISE * old:
                rate[network] *= _RATE_CUT
                self.step[network] = 0
                for array, saved in zip(changing, before, strict=True):
                    array[network] = saved[network]
